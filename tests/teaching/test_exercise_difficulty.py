"""The exercises other than normal boards and graphs."""

from functools import cache
from hashlib import sha256
from itertools import combinations, pairwise, permutations, product

import pytest

import idatui
from idatui.cli.commands import idatui as command_group
from idatui.domains.graph.layout import compute_layout
from idatui.teaching.exercise_id import DIFFICULTIES, parse_title

KINDS = "board", "graph", "tiles"
VISIT_RANGES = {"easy": range(5, 13), "normal": range(10, 31), "hard": range(20, 46)}
DIGESTS = {
    ("board", "easy"): "f31018193bcb96e9",
    ("board", "hard"): "4ae31a3f9d971199",
    ("graph", "easy"): "d3468956b83a89ae",
    ("graph", "hard"): "db06b6fec65ad794",
    ("tiles", "easy"): "a630db770a008f66",
    ("tiles", "normal"): "49cc1182a7b69029",
    ("tiles", "hard"): "d8ddd368d0f8830d",
}


@cache
def get_exercises(kind, difficulty):
    return [idatui.exercise(seed, kind, difficulty) for seed in range(60)]


def get_visits(search):
    return [step.state for step in idatui.trace(search) if step.kind == "visit"]


@pytest.mark.parametrize(("kind", "difficulty"), DIGESTS)
def test_files_never_change(kind, difficulty):
    """An answer names only a seed, so a change would grade it against a different exercise."""
    text = "".join(task.text for task in get_exercises(kind, difficulty))
    assert sha256(text.encode()).hexdigest()[:16] == DIGESTS[kind, difficulty]


@pytest.mark.parametrize(("kind", "difficulty"), DIGESTS)
def test_the_file_identifies_the_exercise_and_has_its_run(kind, difficulty):
    tasks = get_exercises(kind, difficulty)
    assert len({task.document.definition for task in tasks}) >= 50
    for seed, task in enumerate(tasks):
        search = idatui.parse(task.text)
        expected_fields = {"seed": str(seed), "kind": kind, "difficulty": difficulty}
        assert parse_title(search.document.title) == expected_fields
        assert get_visits(search) == get_visits(task)
        result = idatui.solve(search)
        assert result.optimal
        assert result.visited in VISIT_RANGES[difficulty]
        assert 2 <= len(result.iterations) <= 5
        assert kind == "tiles" or idatui.audit(search).admissible


@pytest.mark.parametrize("kind", KINDS)
def test_the_conventions_change_a_hard_answer(kind):
    for task in get_exercises(kind, "hard"):
        variants = [{"order": "given"}, {"repeats": "none"}]
        if kind == "graph":
            variants.append({"repeats": "parent"})
            lines = task.text.splitlines()
            edges = [line for line in lines if " -- " in line]
            reversed_text = task.text.replace("\n".join(edges), "\n".join(edges[::-1]))
            reversed_ties = idatui.parse(reversed_text)
        else:
            directions = task.document.get_option("directions").split(",")
            reversed_ties = idatui.parse(task.text, directions=directions[::-1])
        for search in reversed_ties, *(idatui.parse(task.text, **options) for options in variants):
            assert get_visits(search) != get_visits(task)


@pytest.mark.parametrize(("difficulty", "sizes"), [("easy", {5, 6, 7}), ("hard", {7, 8, 9, 10})])
def test_graphs_vary_in_size_and_no_edges_cross(difficulty, sizes):
    def get_side(start, end, point):
        return (end.x - start.x) * (point.y - start.y) - (end.y - start.y) * (point.x - start.x)

    graphs = [task.document.definition for task in get_exercises("graph", difficulty)]
    assert {len(graph.nodes) for graph in graphs} == sizes
    for graph in graphs:
        positions = compute_layout(graph).positions
        segments = [(positions[edge.source], positions[edge.target]) for edge in graph.edges]
        for pair in combinations(segments, 2):
            assert not all(
                get_side(*line, start) * get_side(*line, end) < 0
                for line, (start, end) in permutations(pair)
            )
        for moves in graph.successors.values():
            assert all(first < second for first, second in pairwise(moves))


@pytest.mark.parametrize(("kind", "difficulty"), list(product(KINDS, DIFFICULTIES)))
def test_frontier_algorithms_have_short_runs(kind, difficulty):
    algorithms = (
        ["astar", "greedy"] if kind == "tiles" else ["astar", "greedy", "bfs", "dfs", "ucs"]
    )
    for seed, algorithm in product(range(8), algorithms):
        task = idatui.exercise(seed, kind, difficulty, algorithm=algorithm)
        assert task.document.definition == get_exercises(kind, difficulty)[seed].document.definition
        assert len(get_visits(task)) <= 45


def test_the_note_states_the_conventions_that_apply():
    assert "order: f; repeats: none" in idatui.exercise(1, "graph", "hard", repeats="none").text
    text = idatui.exercise(1, "tiles", algorithm="astar").text
    assert "directions: up,left,right,down" in text
    assert "ties: h; duplicates: reopen" in text
    assert "rounding" not in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"difficulty": "harder"}, "difficulty cannot be"),
        ({"kind": "cube"}, "kind cannot be"),
        ({"kind": "tiles", "algorithm": "bfs"}, "over 100 visits"),
        ({"heuristic": len}, "built-in"),
    ],
)
def test_invalid_options_are_rejected(options, message):
    with pytest.raises(idatui.InputError, match=message):
        idatui.exercise(1, **options)


def test_the_command_prints_the_same_file(capsys):
    arguments = ["exercise", "--seed", "3", "--kind", "Tiles", "--difficulty", "HARD"]
    command_group.main(arguments, standalone_mode=False)
    assert capsys.readouterr().out == idatui.exercise(3, "tiles", "hard").text
