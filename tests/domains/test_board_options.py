"""Move costs, corner cutting and the order of the blank's moves, against the plain oracle."""

import math
from dataclasses import replace
from itertools import islice, permutations

import pytest

import idatui
from idatui.errors import InputError
from idatui.loading import format_document, reject_inapplicable_flags
from tests.oracle import (
    compute_true_cost,
    create_random_board,
    create_random_case,
    get_neighbors,
    iter_recursive_ida_steps,
    read_text,
    with_random_geometry,
)
from tests.tui.app_driver import open_tracer

MAX_STEPS = 300


def get_events(document):
    steps = islice(idatui.trace(document.create_search()), MAX_STEPS)
    return [(step.kind, step.iteration, step.node.depth, step.state) for step in steps]


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        ("S#.\n#.#\n.#G", {"corner-cutting": "always"}, 2 * math.sqrt(2)),
        ("S#.\n#.#\n.#G", {"corner-cutting": "one"}, None),
        ("S#\n.G", {"corner-cutting": "one"}, math.sqrt(2)),
        ("S#\n.G", {}, 2),
        ("S...\n....\n...G", {"move-costs": "5,7"}, 19),
        ("S.G\n...", {"move-costs": "3,1"}, 2),
        ("S.\n.G", {"move-costs": "1,5"}, 2),
        ("S3G", {"move-costs": "10,14"}, 40),
    ],
)
def test_known_costs(text, flags, expected):
    search = read_text(text, "a.board", moves="8", **flags).create_search()
    assert idatui.solve(search).cost == pytest.approx(expected)


def test_steps_equal_the_oracle():
    for seed in range(1, 600, 2):
        document = with_random_geometry(create_random_case(seed), seed)
        expected = islice(iter_recursive_ida_steps(document), MAX_STEPS)
        assert get_events(document) == [
            (kind, iteration, depth, state) for kind, iteration, _cut, depth, state, _g in expected
        ], seed


@pytest.mark.parametrize("algorithm", ["ida", "astar", "ucs", "rbfs", "bts"])
def test_default_heuristic_gives_a_cheapest_path(algorithm):
    for seed in range(150):
        document = with_random_geometry(create_random_board(seed, 4, True), seed)
        expected = compute_true_cost(document, document.definition.start)
        if expected < math.inf:
            result = idatui.solve(document.with_option("algorithm", algorithm).create_search())
            assert float(result.cost) == pytest.approx(expected), seed


def test_cached_transitions_equal_the_oracle():
    for seed in range(150):
        document = with_random_geometry(create_random_board(seed, side=9), seed)
        problem = document.create_search().problem
        state_index = problem.create_state_index()
        for cell in problem.iter_states():
            index = state_index.get_index(cell)
            assert [
                (state_index.get_state(index + offset), round(float(cost), 7))
                for _child_index, offset, cost in state_index.get_transitions(index)
            ] == [(child, round(cost, 7)) for child, cost in get_neighbors(document, cell)]


@pytest.mark.parametrize("algorithm", ["ida", "astar", "rbfs"])
@pytest.mark.parametrize(
    ("decimal_costs", "integer_costs"),
    [
        ((0.1, 0.3), (1, 3)),
        ((0.007, 0.011), (7, 11)),
        ((1, 1.000000000001), (10**12, 10**12 + 1)),
        ((999.9999999, 1000), (9_999_999_999, 10**10)),
    ],
)
def test_decimal_costs_take_the_steps_of_integer_costs(algorithm, decimal_costs, integer_costs):
    for seed in range(40):
        document = create_random_board(seed, use_default_settings=True)
        document = document.with_option("heuristic", ["auto", "perfect", "zero"][seed % 3])
        settings = replace(document.settings, algorithm=algorithm, moves=8)
        decimal_events, integer_events = (
            get_events(replace(document, settings=replace(settings, move_costs=costs)))
            for costs in (decimal_costs, integer_costs)
        )
        assert decimal_events == integer_events, seed


def test_corner_cutting_flag_requires_8_moves():
    flags = {"corner-cutting": "one"}
    with pytest.raises(InputError, match="corner-cutting does not apply to 4 moves"):
        reject_inapplicable_flags(read_text("S.G", "a.board", **flags), flags)


@pytest.mark.parametrize("moves", ["4", "8"])
async def test_settings_list_corner_cutting_only_with_8_moves(moves):
    async with open_tracer(size=(100, 40), moves=moves) as driver:
        text = (await driver.press("s")).lower().replace("-", " ")
        assert "move costs" in text
        assert ("corner cutting" in text) == (moves == "8")


@pytest.mark.parametrize("heuristic", ["manhattan", "linear-conflict"])
def test_blank_moves_in_the_given_order(heuristic):
    blank_cells = {"up": 1, "left": 3, "right": 5, "down": 7}
    for names in [(), *permutations(blank_cells)]:
        text = f"directions: {','.join(names) or 'auto'}\n1 2 3\n4 0 5\n6 7 8"
        saved_text = format_document(read_text(text, "a.tiles", heuristic=heuristic))
        problem = read_text(saved_text, "a.tiles").create_search().problem
        for moves in (problem.successors(problem.start), problem.generate_moves(problem.start, 0)):
            expected = [blank_cells[name] for name in names or blank_cells]
            assert [move[0].index(0) for move in moves] == expected


def test_tiles_ignore_diagonal_directions():
    header = "directions: up-left,down,up,left,right,up-right,down-right,down-left\n"
    problem = read_text(header + "1 2 3\n4 0 5\n6 7 8", "a.tiles").create_search().problem
    assert [child.index(0) for child, _cost in problem.successors(problem.start)] == [7, 1, 3, 5]
