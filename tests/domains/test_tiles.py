import random
from itertools import permutations

import pytest

import idatui
from idatui.cooperative import run_to_completion
from idatui.core import limits
from idatui.domains.tiles.heuristics import TILES_HEURISTICS
from idatui.errors import InputError
from idatui.loading import format_document
from tests.oracle import create_random_puzzle, get_step_fields, read_text

HEURISTICS = [name for name in TILES_HEURISTICS if name != "zero"]


def create_problem(text, **options):
    return read_text(text, "a.tiles", **options).create_search().problem


def compute_distances(problem, max_depth=99):
    """Map each state to its distance from the start, by breadth-first search."""
    distances = {problem.start: 0}
    layer = [problem.start]
    for depth in range(1, max_depth + 1):
        layer = {
            child for state in layer for child, _ in problem.successors(state)
        } - distances.keys()
        distances |= dict.fromkeys(layer, depth)
    return distances


@pytest.fixture(scope="module")
def eight_puzzle_distances():
    return compute_distances(create_problem("1 2 3\n4 5 6\n7 8 0"))


def test_state_count_per_distance_matches_published_values(eight_puzzle_distances):
    counts = [
        list(eight_puzzle_distances.values()).count(distance) for distance in (*range(10), 31)
    ]
    assert len(eight_puzzle_distances) == 181_440
    assert counts == [1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 2]  # OEIS A089473


@pytest.mark.parametrize("heuristic", HEURISTICS)
def test_every_heuristic_is_admissible_on_every_8_puzzle(eight_puzzle_distances, heuristic):
    estimate = create_problem("1 2 3\n4 5 6\n7 8 0", heuristic=heuristic).estimate
    assert all(estimate(state) <= distance for state, distance in eight_puzzle_distances.items())
    assert sum(map(estimate, eight_puzzle_distances)) > 7 * len(eight_puzzle_distances)


@pytest.mark.parametrize(("height", "width"), [(2, 3), (3, 2), (1, 4), (4, 1), (2, 2)])
def test_heuristics_and_solvability_for_any_shape_and_goal(height, width):
    cell_count = height * width
    rng = random.Random(width)

    def format_rows(tiles):
        return "\n".join(" ".join(map(str, tiles[row * width :][:width])) for row in range(height))

    goal = rng.sample(range(cell_count), cell_count)
    options = {"goal": " ".join(map(str, goal))}
    reachable = compute_distances(create_problem(format_rows(goal), **options))
    for heuristic in HEURISTICS:
        problem = create_problem(format_rows(goal), heuristic=heuristic, **options)
        for state, distance in reachable.items():
            assert problem.estimate(state) <= distance
            moves = problem.generate_moves(state, problem.estimate(state))
            assert moves == [
                (child, 1, problem.estimate(child)) for child, _ in problem.successors(state)
            ]
    for tiles in list(permutations(range(cell_count)))[::7]:
        assert run_to_completion(
            create_problem(format_rows(tiles), **options).check_solvable()
        ) == (bytes(tiles) in reachable)


def test_linear_conflict_does_not_count_pairs():
    problem = create_problem("6 7 8\n5 4 3\n0 1 2", heuristic="linear-conflict")
    assert problem.estimate(problem.start) <= 26


@pytest.mark.parametrize(
    ("tiles", "length", "nodes"),
    [
        ("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", 45, 546_344),
        ("4 5 7 2 9 14 12 13 0 3 6 11 8 1 15 10", 42, 877_823),
        ("13 8 14 3 9 1 0 7 15 5 4 10 12 2 6 11", 41, 927_212),
        ("0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15", 42, 540_860),
    ],
)
def test_korfs_published_counts(tiles, length, nodes):
    """Instances 12, 42, 55 and 79 of Korf (1985)."""
    result = idatui.solve(idatui.load("korf-55", start=tiles))
    assert (result.cost, result.optimal) == (length, True)
    assert result.visited + result.pruned - len(result.iterations) + 1 == nodes


def test_seeking_to_the_last_step_matches_sequential_trace():
    for seed in range(60):
        search = create_random_puzzle(seed).create_search()
        *_, last = idatui.trace(search)
        assert get_step_fields(next(idatui.trace(search, last.number))) == get_step_fields(last)


def test_corrupt_pattern_database_is_rebuilt(cache_directory):
    assert idatui.solve(idatui.load("eight-hardest", heuristic="patterns")).cost == 31
    files = list(cache_directory.rglob("tiles-3x3-8-*"))
    expected_contents = [file.read_bytes() for file in files]
    files[0].write_bytes(expected_contents[0][:100])
    files[1].write_bytes(b"\x7f" * 50 + expected_contents[1][50:])
    assert idatui.solve(idatui.load("eight-hardest", heuristic="patterns")).cost == 31
    assert [file.read_bytes() for file in files] == expected_contents


@pytest.mark.parametrize("options", [{"algorithm": "astar"}, {"repeats": "table"}])
def test_node_retaining_searches_stop_at_the_memory_limit(monkeypatch, options):
    monkeypatch.setattr(limits, "MAX_RETAINED_NODES", 500)
    assert idatui.solve(idatui.load("eight-hardest", **options)).stopped_by == "memory"


def test_round_trip_and_parse_errors():
    document = read_text("My puzzle\n[1, 2]\n[_, 3]", "a.tiles")
    assert read_text(format_document(document), "a.tiles") == document
    assert idatui.solve(document.create_search()).path == [[1, 2, 0, 3], [1, 2, 3, 0]]
    for text, message in (
        ("1 2\n3 3", "0 missing"),
        ("1 2\n0", ":2: this row"),
        ("1 x\n2 0", "'x' is not a tile"),
    ):
        with pytest.raises(InputError, match=message):
            read_text(text, "a.tiles")
