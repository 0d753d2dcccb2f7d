import random

import pytest

import idatui
from idatui.domains.cube.problem import TURNS
from idatui.errors import InputError
from tests.oracle import read_text


def create_cube_search(side, scramble, **options):
    return read_text(f"size: {side}\nscramble: {scramble}", "a.cube", **options).create_search()


def generate_layers(problem, depth):
    layers = [[problem.start]]
    for _ in range(depth):
        layers.append([child for state in layers[-1] for child, _cost in problem.successors(state)])
    return layers


def test_2x2x2_state_counts_and_admissibility():
    problem = create_cube_search(2, "").problem
    seen = set()
    counts = []
    for distance, layer in enumerate(generate_layers(problem, 6)):
        new_states = {state[:-1] for state in layer} - seen
        seen |= new_states
        counts.append(len(new_states))
        assert max(map(problem.estimate, layer)) <= distance
    assert counts == [1, 9, 54, 321, 1847, 9992, 50136]  # OEIS A079761


def test_move_pruning():
    problem = create_cube_search(3, "").problem
    layers = generate_layers(problem, 4)
    assert [len(layer) for layer in layers[1:]] == [18, 243, 3240, 43254]
    assert max(map(problem.estimate, layers[4])) == 4


def test_turns_are_those_of_a_real_cube():
    problem = create_cube_search(3, "R").problem
    assert (
        problem.serialize_state(problem.start)
        == "UUFUUFUUF" + "R" * 9 + "FFDFFDFFD" + "DDBDDBDDB" + "L" * 9 + "UBBUBBUBB"
    )
    assert idatui.solve(create_cube_search(3, "R U R' U' " * 6)).cost == 0
    assert idatui.solve(create_cube_search(2, "R L'")).cost == 0  # A rotation of the whole cube.


@pytest.mark.parametrize(("side", "length", "max_cost"), [(2, 30, 11), (3, 7, 7)])
def test_solution_inverts_the_scramble(side, length, max_cost):
    rng = random.Random(side)
    names = [name for name in TURNS if side == 3 or name[0] in "URF"]
    for _ in range(3):
        scramble = " ".join(rng.choices(names, k=length))
        result = idatui.solve(create_cube_search(side, scramble))
        assert result.optimal
        assert result.cost <= max_cost
        assert idatui.solve(create_cube_search(side, " ".join([scramble, *result.moves]))).cost == 0


def test_timeout_reports_the_proven_lower_bound():
    result = idatui.solve(create_cube_search(3, "R U F D L B " * 4), max_seconds=0.1)
    assert (result.status, result.cost) == ("stopped", None)
    assert result.lower_bound == result.iterations[-1].cut >= 7


def test_scramble_syntax_and_parse_errors():
    assert (
        create_cube_search("3x3x3", "RU\u2019F2").problem.start
        == create_cube_search(3, "R U' F2").problem.start
    )
    for side, scramble, message in (
        (4, "R", ":1: size cannot be"),
        (3, "R u", ":2: 'u' is not a move"),
    ):
        with pytest.raises(InputError, match=message):
            create_cube_search(side, scramble)
