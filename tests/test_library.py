"""The public functions of the package."""

import doctest
import importlib
import inspect
import pkgutil
import subprocess
import sys
from itertools import islice
from random import Random
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import idatui
from idatui import library
from idatui.algorithms import ALGORITHMS
from tests.pty_process import ROOT

GRAPH = {"S": {"A": 1, "B": 4}, "A": {"B": 1, "G": 5}, "B": {"G": 1}}
ENDPOINTS = {"start": "S", "goal": "G"}


class Countdown:
    start = 5

    def successors(self, number):
        return [(number - size, 1) for size in (1, 2) if number >= size]

    def is_goal(self, number):
        return number == 0

    def estimate(self, number):
        return number


def test_docstring_examples_are_correct():
    modules = [
        importlib.import_module(f"idatui.library.{entry.name}")
        for entry in pkgutil.iter_modules(library.__path__)
    ]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results) > 20
    assert not any(result.failed for result in results)


def test_every_public_name_is_documented_and_is_not_a_submodule():
    manual = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    assert not {entry.name for entry in pkgutil.iter_modules(idatui.__path__)} & {*idatui.__all__}
    for name in idatui.__all__:
        value = getattr(idatui, name)
        assert f"`{name}" in manual
        assert ">>>" in value.__doc__ if inspect.isfunction(value) else value.__doc__


def test_importing_the_package_imports_no_submodule():
    code = "import idatui, sys; print([name for name in sys.modules if 'idatui.' in name])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "[]\n"


@pytest.mark.parametrize("text", ["S.#\n..G\n", "\ufeffS.#\r\n..G\r\n", "\n    S.#\n    ..G\n    "])
def test_parse_reads_text_as_a_file(text):
    assert idatui.solve(idatui.parse(text)).cost == 3


def test_parse_reports_the_line_of_an_error():
    with pytest.raises(idatui.InputError) as error:
        idatui.parse("start: S\ngoal: G\nS -> G: -1", input_format="graph")
    assert error.value.line == 3


@pytest.mark.parametrize("options", [{}, {"input_format": "python"}])
def test_parse_never_executes_text(tmp_path, options):
    marker = tmp_path / "marker"
    with pytest.raises(idatui.InputError):
        idatui.parse(f"open({str(marker)!r}, 'w').close()\nproblem = 1", **options)
    assert not marker.exists()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_mapping_has_the_same_run_as_its_file(algorithm):
    for seed in range(15):
        rng = Random(seed)
        graph = {
            node: {child: rng.choice([0.1, 0.2, 1, 3]) for child in rng.sample(range(12), 2)}
            for node in range(12)
        }
        text = "\n".join(
            f"{node} -> {child}: {cost}" for node in graph for child, cost in graph[node].items()
        )
        options = {"start": 0, "goal": 11, "algorithm": algorithm}
        if "order" in ALGORITHMS[algorithm].options:
            options["order"] = "name"
        actual = idatui.load(graph, **options)
        expected = idatui.parse(text, **options)
        assert [(step.kind, step.state) for step in idatui.trace(actual)] == [
            (step.kind, int(step.state)) for step in idatui.trace(expected)
        ]
        result = idatui.solve(actual)
        reference = idatui.solve(expected)
        assert (result.cost, result.optimal) == (reference.cost, reference.optimal)
        assert result.iterations == reference.iterations


@pytest.mark.parametrize(
    "nodes",
    [(0, "0", 1), ((0, 0), (0, 1), (1, 1)), ("a", "A", ""), ("<b>", "x; y", frozenset({1}))],
)
def test_nodes_are_returned_unchanged(nodes):
    first, second, third = nodes
    graph = {first: {second: 1}, second: {third: 2}}
    estimates = {first: 9, second: 1, third: 0}
    search = idatui.load(graph, start=first, goal=third, heuristic=estimates.get, order="name")
    assert idatui.solve(search).path == list(nodes)
    assert idatui.compare(search)["astar"].path == list(nodes)
    assert idatui.audit(search).overestimates == [idatui.Overestimate(first, 9, 3)]
    assert idatui.solve(idatui.load(graph, start=first, goal=[third, second])).cost == 1
    ElementTree.fromstring(list(idatui.trace(search))[-1].render_svg())


def test_a_networkx_graph_is_read_by_its_interface():
    graph = SimpleNamespace(adj={1: {2: {"weight": 2, "age": 9}}, 2: {3: {"color": "red"}}})
    assert idatui.solve(idatui.load(graph, start=1, goal=3)).cost == 3
    multigraph = SimpleNamespace(
        adj={1: {2: {0: {"weight": 7}, 1: {"weight": 4}}}}, is_multigraph=lambda: True
    )
    assert idatui.solve(idatui.load(multigraph, start=1, goal=2)).cost == 4


@pytest.mark.parametrize(
    ("graph", "options", "message"),
    [
        (GRAPH, {"goal": "G"}, "no start"),
        (GRAPH, {"start": "S", "goal": []}, "no goal"),
        (GRAPH, {"start": "S", "goal": "AB"}, "no node 'AB'"),
        (GRAPH, {**ENDPOINTS, "moves": 8}, "moves does not apply"),
        (GRAPH, {**ENDPOINTS, "algorithm": "bfs", "heuristic": len}, "heuristic does not apply"),
        (GRAPH, {**ENDPOINTS, "heuristic": {"S": 1}}, "no estimate for the state 'A'"),
        ({"S": ["G"]}, ENDPOINTS, "children of 'S'"),
        ({"S": {"G": -1}}, ENDPOINTS, "from 'S' to 'G'"),
        ({"S": {"G": float("inf")}}, ENDPOINTS, "infinite"),
        ({"S": {"G": {"km": 3}}}, ENDPOINTS, "could be the cost"),
        ([("S", "G")], ENDPOINTS, "not a list"),
    ],
)
def test_an_invalid_mapping_is_rejected(graph, options, message):
    with pytest.raises(idatui.InputError, match=message):
        idatui.solve(idatui.load(graph, **options))


@pytest.mark.parametrize(
    "heuristic",
    [
        lambda node: 2 * node,
        lambda node, factor=2: factor * node,
        lambda node, problem: 2 * (node - problem.goal),
        lambda node, problem=None: problem.successors(node)[0][1] * node if node else 0,
        {2: 4, 1: 2},
        (2).__mul__,
    ],
)
def test_each_form_of_heuristic_gets_the_nodes(heuristic):
    search = idatui.load({2: {1: 2}, 1: {0: 2}}, start=2, goal=0, heuristic=heuristic, weight=0.5)
    assert [node.h for node in list(idatui.trace(search))[-1].stack] == [2, 1, 0]


def test_audit_finds_the_violations():
    audit = idatui.audit(idatui.load(GRAPH, **ENDPOINTS, heuristic={"S": 3, "A": 1, "B": 1}))
    assert (audit.admissible, audit.consistent, audit.state_count) == (True, False, 4)
    assert audit.inconsistencies == [idatui.Inconsistency("S", "A", 1, 3, 1)]
    own = idatui.audit(idatui.Search(Countdown()))
    assert {entry.state: entry.true_cost for entry in own.overestimates} == {2: 1, 3: 2, 4: 2, 5: 3}
    puzzle = idatui.parse("1 2\n0 3", input_format="tiles", heuristic=lambda tiles: 5 * tiles[3])
    tiles = idatui.audit(puzzle)
    assert idatui.Overestimate([1, 2, 0, 3], 15, 1) in tiles.overestimates
    with pytest.raises(idatui.InputError, match="does not apply to bfs"):
        idatui.audit(idatui.load("romania", algorithm="bfs"))


def test_compare_equals_separate_runs():
    results = idatui.compare(idatui.load("romania", goal="Iasi"), by="heuristic")
    assert list(results) == ["given", "zero", "perfect"]
    for name, result in results.items():
        assert result == idatui.solve(idatui.load("romania", goal="Iasi", heuristic=name))
    assert idatui.compare(idatui.Search(Countdown()))["bfs"].cost == 3


@pytest.mark.parametrize("arguments", [{"by": "color"}, {"by": "heuristic"}, {"max_seconds": 0}])
def test_compare_rejects_invalid_arguments(arguments):
    with pytest.raises(idatui.InputError, match=next(iter(arguments))):
        idatui.compare(idatui.Search(Countdown()), **arguments)


@pytest.mark.parametrize("algorithm", ["ida", "astar"])
@pytest.mark.parametrize("kind", ["board", "graph", "tiles"])
def test_an_exercise_and_its_file_accept_its_answer(tmp_path, kind, algorithm):
    task = idatui.exercise("007", kind, "hard", algorithm=algorithm)
    (tmp_path / task.file_name).write_text(task.text)
    (tmp_path / "answer.txt").write_text(f"seed: 7\n{task.answer}")
    for search in task, idatui.load(tmp_path / task.file_name):
        assert idatui.check(search, tmp_path / "answer.txt") == idatui.Grade("correct", 100, "", [])
        for header in "seed: 8", "difficulty: easy", "kind: cube":
            grade = idatui.check(search, f"{header}\n{task.answer * 2}")
            assert (grade.status, grade.score) == ("unreadable", None)
            assert header in grade.feedback


def test_check_and_exercise_reject_arguments_of_other_types():
    with pytest.raises(idatui.InputError, match="answer must be"):
        idatui.check(idatui.exercise(1), ["S", "G"])
    with pytest.raises(idatui.InputError, match="seed must be"):
        idatui.exercise(None)


def test_check_explains_a_wrong_answer():
    search = idatui.load({1: {2: 1, 3: 5}, 2: {3: 1}}, start=1, goal=3, algorithm="ucs")
    assert idatui.check(search, "1, 2, 3").status == "correct"
    grade = idatui.check(search, "1, 3")
    assert (grade.status, grade.score) == ("wrong", 33)
    assert grade.feedback.startswith("Visit 2:")


@pytest.mark.parametrize("file", ["romania", "wall-in-the-way", "eight-easy"])
def test_a_notebook_displays_each_step(file):
    search = idatui.load(file)
    ElementTree.fromstring(search._repr_svg_())
    for step in islice(idatui.trace(search, first=3), 2):
        assert isinstance(step, idatui.Step)
        assert f"Step {step.number}:" in "".join(
            ElementTree.fromstring(step._repr_svg_()).itertext()
        )


def test_a_search_of_a_problem_object_is_not_drawn_or_graded():
    search = idatui.Search(Countdown())
    assert next(idatui.trace(search))._repr_svg_() is None
    with pytest.raises(idatui.InputError, match="check requires"):
        idatui.check(search, "5: 5")
