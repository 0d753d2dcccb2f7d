"""`--heuristic FILE.py`."""

import json
import math
import re
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

import idatui as library
from idatui.domains.user_defined import problem as user_problem
from idatui.loading import find_file, format_document, read_file
from tests.oracle import compute_true_cost, create_random_graph
from tests.pty_process import ROOT
from tests.tui.app_driver import open_tracer

JUGS = str(ROOT / "docs/jugs.py")
PROBLEMS = ["wall-in-the-way", "romania", "eight-easy", "pocket-cube", "ferry", JUGS]


def write_heuristic(expression, name="Mine.py"):
    Path(name).write_text(f"def estimate(state, problem):\n    return {expression}\n")
    return name


def capture_arguments(file):
    calls = []

    def estimate(state, problem):
        calls.append((state, problem))
        return 0

    next(library.trace(library.load(file, heuristic=estimate)))
    return calls[0]


@pytest.mark.parametrize("algorithm", ["ida", "astar", "rbfs", "bts"])
@pytest.mark.parametrize("file", PROBLEMS)
def test_every_kind_uses_the_file(file, algorithm):
    name = write_heuristic("0.125 if state == problem.start else 0.375")
    steps = library.trace(library.load(file, heuristic=name, algorithm=algorithm, weight=2))
    assert {next(steps).node.h for _ in range(6)} == {0.25, 0.75}


@pytest.mark.parametrize("file", PROBLEMS)
def test_the_facade_follows_a_solution(file):
    state, problem = capture_arguments(file)
    assert state == problem.start
    result = library.solve(library.load(file))
    path = [type(state)(item) for item in result.path]
    assert path[0] == state
    costs = [dict(problem.successors(parent))[child] for parent, child in pairwise(path)]
    assert sum(costs) == result.cost
    assert [problem.is_goal(item) for item in path] == [False] * len(costs) + [True]


def test_the_attributes_of_each_kind():
    state, tiles = capture_arguments("eight-easy")
    assert (type(state), tiles.goal, tiles.width) == (tuple, (1, 2, 3, 4, 5, 6, 7, 8, 0), 3)
    _, graph = capture_arguments("romania")
    assert (graph.goal, graph.estimates["Arad"]) == ("Bucharest", 366)
    _, board = capture_arguments("two-goals")
    assert (len(board.rows), len(board.goals)) == (board.height, 2)
    with pytest.raises(library.InputError, match="several goals"):
        _ = board.goal
    state, cube = capture_arguments("rubik")
    assert cube.goal == "".join(face * 9 for face in "URFDLB")
    assert len({child for child, _ in cube.successors(state)}) == 18
    state, plan = capture_arguments("ferry")
    children = {
        state - action.delete_effects | action.add_effects
        for action in plan.actions
        if action.preconditions <= state and not action.negative_preconditions & state
    }
    assert children - {state} == {child for child, _ in plan.successors(state)}
    assert not plan.goal <= state


def test_counting_does_not_use_the_incremental_heuristic():
    def estimate(state, problem):
        return 0.9 * sum(a not in (0, b) for a, b in zip(state, problem.goal, strict=True))

    search = library.load("eight-easy", heuristic=estimate)
    assert library.solve(search).steps == sum(1 for _ in library.trace(search))


def test_estimates_are_cached():
    states = []
    library.solve(library.load("eight-easy", heuristic=lambda state, _: states.append(state) or 1))
    assert len(states) == len(set(states)) > 10


def test_estimates_are_not_rounded_to_the_cost_quantum():
    Path("a.graph").write_text("start: S\ngoal: G\nS -> A: 1\nA -> G: 1\n")
    name = write_heuristic("{'S': 1.9, 'A': 0.95, 'G': 0}[state]")
    result = library.solve(library.load("a.graph", heuristic=name))
    assert [row.cut for row in result.iterations] == pytest.approx([1.9, 1.95, 2])


@pytest.mark.parametrize("algorithm", ["ida", "astar"])
def test_optimality_is_reported_truthfully(algorithm):
    suboptimal_count = 0
    for seed in range(150):
        document = create_random_graph(seed, 8)
        best_cost = compute_true_cost(document, document.definition.start)
        if best_cost == math.inf:
            continue
        Path("a.graph").write_text(format_document(document))
        search = library.load(
            "a.graph",
            algorithm=algorithm,
            heuristic=lambda state, _, seed=seed: Random(f"{seed}{state}").uniform(0, 20),
        )
        result = library.solve(search)
        if result.status == "found":
            assert result.optimal == math.isclose(result.cost, best_cost)
            suboptimal_count += not result.optimal
    assert suboptimal_count > 3


def test_a_puzzle_is_not_assumed_optimal(idatui):
    Path("a.tiles").write_text("0 1\n3 2\n")
    name = write_heuristic("100 * (state == (1, 0, 3, 2))")
    result = library.solve(library.load("a.tiles", heuristic=name))
    assert (result.cost, result.optimal, result.best_cost) == (10, False, 2)
    output = " ".join(idatui("solve", "a.tiles", "--heuristic", name).stdout.split())
    assert "at [1 0 / 3 2] it says 100 where the true cost is 1." in output


@pytest.mark.parametrize("file", ["eight-easy", "ferry"])
def test_an_optimal_path_is_verified(file):
    assert library.solve(library.load(file, heuristic=write_heuristic("0"))).optimal


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def estimate(s, p):\n    x = 0\n    return 1 / x", r"m.py:3: ZeroDivisionError"),
        ("\ndef estimate(s, p):\n    return -1", r"m.py:2: .* not -1"),
        ("def estimate(s, p):\n    return float('nan')", r"m.py:1: .* not nan"),
        ("def estimate(s, p):\n    pass", r"m.py:1: estimate returned None"),
        ("def estimate(s):\n    return 0", r"m.py:1: TypeError"),
        ("def estimate(s, p):\n    return p.size", r"m.py:2: .*'size': choose from .*width"),
        ("def estimate(s, p):\n    while True: pass", r"m.py:2: timed out"),
        ("\ndef estimate(s, p)\n    return 0", r"m.py:2: SyntaxError"),
        ("def h(s, p):\n    return 0", r"m.py: it needs a function"),
    ],
)
def test_errors_name_the_line(source, expected, monkeypatch):
    if "while True" in source:
        monkeypatch.setattr(user_problem, "CALL_TIMEOUT_SECONDS", 0.2)
    Path("m.py").write_text(source)
    with pytest.raises(library.InputError, match="^" + expected):
        library.solve(library.load("cup", heuristic="m.py"))


def test_a_header_never_runs_a_file(idatui):
    Path("m.py").write_text("open('executed', 'w').close()\ndef estimate(s, p): return 0")
    Path("a.board").write_text("heuristic: m.py\n\nS.G\n")
    for args in (["solve", "a.board"], ["exercise", "--seed", "1", "--heuristic", "m.py"]):
        process = idatui(*args)
        assert process.returncode == 2
        assert "heuristic cannot be 'm.py'" in process.stderr
    assert not Path("executed").exists()


def test_a_saved_file_keeps_its_built_in_heuristic():
    path = find_file("overestimate")
    document = read_file(path, {"heuristic": write_heuristic("0")})
    assert document.heuristic == "Mine.py"
    assert format_document(document) == format_document(read_file(path))


def test_compare_includes_the_file(idatui):
    name = write_heuristic("problem.estimates[state]")
    process = idatui("compare", "romania", "--by", "heuristic", "--heuristic", name, "--json")
    steps = {row["heuristic"]: row["steps"] for row in json.loads(process.stdout)}
    assert steps["Mine.py"] == steps["given"] != steps["zero"]


@pytest.mark.parametrize("file", PROBLEMS)
async def test_the_tracer_cycles_through_the_file(file):
    async with open_tracer(file, heuristic=write_heuristic("0.5"), algorithm="astar") as driver:
        assert "Mine.py" in driver.text.splitlines()[0]
        assert "Mine.py" not in (await driver.press("h", wait=False)).splitlines()[0]
        assert "Mine.py" in (await driver.press("H", wait=False)).splitlines()[0]


async def test_editing_a_graph_keeps_the_heuristic():
    async with open_tracer("lecture", heuristic=write_heuristic("0.5")) as driver:
        await driver.press("e ctrl+end enter")
        await driver.type_text("S -> G: 99")
        assert "Mine.py" in (await driver.press("escape")).splitlines()[0]
        assert ("G", 99) in driver.session.document.definition.successors["S"]


@pytest.mark.parametrize("file", ["romania", "eight-easy"])
async def test_the_tracer_shows_an_error_in_the_audit(file):
    name = write_heuristic("1 / (not problem.is_goal(state))")
    async with open_tracer(file, heuristic=name) as driver:
        assert "Mine.py:2: ZeroDivisionError" in await driver.press("d")


def test_the_documented_example(idatui):
    text = (ROOT / "docs/heuristics.md").read_text(encoding="utf-8")
    sources = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    transcripts = re.findall(r"```console\n\$ idatui (.*?)```", text, re.DOTALL)
    assert len(sources) == 2
    for source, transcript in zip(sources, transcripts, strict=True):
        Path("mine.py").write_text(source)
        command, expected = transcript.split("\n", 1)
        assert expected in idatui(*command.split()).stdout
