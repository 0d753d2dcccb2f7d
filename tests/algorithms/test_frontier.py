"""The frontier algorithms under every convention, against a plain implementation with lists."""

import math
import random
import textwrap
from itertools import islice, pairwise, product
from typing import NamedTuple

import pytest

import idatui
from idatui.algorithms.explainer import StepContext
from idatui.algorithms.frontier import search as frontier_search
from idatui.analysis.comparison import ComparisonEntry, run_comparison
from idatui.analysis.solve import compute_optimality_reference
from idatui.cooperative import run_to_completion
from idatui.core import limits
from idatui.i18n import LANGUAGES, _, override_language
from idatui.navigation import create_timeline, replay_timeline
from idatui.report.comparison import summarize_comparison
from tests.oracle import (
    compute_estimate,
    compute_true_cost,
    create_random_board,
    create_random_graph,
    get_neighbors,
    read_text,
)
from tests.pty_process import ROOT

BERKELEY_MAZE = ROOT.parent / "shared/public/ascii/berkeley/mediumMaze.lay"
MAX_NODE_COUNT = 60
ORDERINGS = [
    {"algorithm": "bfs"},
    {"algorithm": "dfs"},
    *(
        {"algorithm": algorithm, "ties": ties}
        for algorithm in ("ucs", "greedy", "astar")
        for ties in ("h", "fifo", "lifo", "g", "name")
    ),
]
CONVENTIONS = [
    ordering | {"duplicates": duplicates, "goal-test": goal_test}
    for ordering, duplicates, goal_test in product(
        ORDERINGS, ("reopen", "closed", "path", "none"), ("expansion", "generation")
    )
]
for_each_convention = pytest.mark.parametrize(
    "options", CONVENTIONS, ids=lambda options: "-".join(options.values())
)


class OracleNode(NamedTuple):
    path: tuple
    g: float
    h: float
    number: int

    @property
    def state(self):
        return self.path[-1]


class OracleRun(NamedTuple):
    visited_paths: list
    open_lists: list
    """The paths that can still be visited, in order, after each visit."""
    goal_path: tuple | None
    generated_count: int


def sort_frontier(frontier, settings):
    if settings.algorithm in ("bfs", "dfs"):
        return frontier

    def get_key(node):
        priority = node.h if settings.algorithm == "greedy" else node.g + node.h
        tie_breakers = {
            "h": round(node.h, 7),
            "g": round(node.g, 7),
            "fifo": 0,
            "lifo": -node.number,
            "name": node.state,
        }
        return round(priority, 7), tie_breakers[settings.ties], node.number

    return sorted(frontier, key=get_key)


def run_oracle(document, max_visit_count):
    """Search as a textbook does. With `closed`, duplicates are dropped only at the front."""
    settings = document.settings
    goals = document.definition.goals
    is_informed = settings.algorithm in ("greedy", "astar")
    frontier = []
    visited_paths = []
    open_lists = []
    min_g = {}
    generated_count = -1
    children = [((document.definition.start,), 0)]
    while len(visited_paths) < max_visit_count:
        new_nodes = []
        for path, g in children:
            generated_count += 1
            state = path[-1]
            if settings.goal_test == "generation" and state in goals:
                return OracleRun(visited_paths, open_lists, path, generated_count)
            h = compute_estimate(document, state) if is_informed else 0
            if h == math.inf:
                continue
            if settings.duplicates == "reopen":
                if g >= min_g.get(state, math.inf) - 1e-7:
                    continue
                min_g[state] = g
                frontier = [node for node in frontier if node.state != state]
                new_nodes = [node for node in new_nodes if node.state != state]
            new_nodes.append(OracleNode(path, g, h, generated_count))
        frontier = new_nodes + frontier if settings.algorithm == "dfs" else frontier + new_nodes
        frontier = sort_frontier(frontier, settings)
        if settings.duplicates == "closed":
            first_nodes = dict.fromkeys(path[-1] for path in visited_paths)
            for node in frontier:
                first_nodes.setdefault(node.state, node)
            frontier = [node for node in first_nodes.values() if node]
        if not frontier:
            break
        node = frontier.pop(0)
        visited_paths.append(node.path)
        open_lists.append([other.path for other in frontier])
        if node.state in goals:
            return OracleRun(visited_paths, open_lists, node.path, generated_count)
        neighbors = get_neighbors(document, node.state)
        if settings.order == "name":
            neighbors = sorted(neighbors, key=lambda neighbor: neighbor[0])
        children = [
            ((*node.path, child), node.g + cost)
            for child, cost in neighbors
            if settings.duplicates != "path" or child not in node.path
        ]
    return OracleRun(visited_paths, open_lists, None, generated_count)


def create_document(seed, options):
    document = create_random_graph(seed, 9) if seed % 4 else create_random_board(seed)
    for name, value in (options | {"order": "given" if seed % 3 else "name"}).items():
        document = document.with_option(name, value)
    return document


def get_path(node):
    return tuple(ancestor.state for ancestor in node.get_path())


def describe_position(cursor):
    step = cursor.step
    return (
        (step.number, step.kind, get_path(step.node), step.visited, step.pruned, step.detail),
        [get_path(node) for node in cursor.peek_frontier(1000)],
        cursor.stepper.get_closed_states(),
        dict(cursor.f_values),
    )


@pytest.fixture
def small_memory_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_RETAINED_NODES", MAX_NODE_COUNT)


@for_each_convention
@pytest.mark.usefixtures("small_memory_limit")
def test_visits_lists_and_result_equal_the_oracle(options):
    for seed in range(40):
        document = create_document(seed, options)
        search = document.create_search()
        stepper = search.create_stepper()
        visited_paths = []
        open_lists = []
        closed_states = []
        for step in stepper.iter_steps():
            if step.kind == "reopen":
                closed_states.remove(step.state)
            elif step.kind == "visit":
                closed_states.append(step.state)
                visited_paths.append(get_path(step.node))
                open_lists.append([get_path(node) for node in stepper.peek_frontier(1000)])
                assert step.detail.open_count == len(open_lists[-1])
            assert stepper.get_closed_states() == closed_states
            assert step.detail.closed_count == len(closed_states)

        result = idatui.solve(search)
        is_stopped = stepper.step.kind == "stopped"
        expected = run_oracle(document, len(visited_paths) if is_stopped else 10 * MAX_NODE_COUNT)
        assert visited_paths == expected.visited_paths, seed
        assert open_lists == expected.open_lists, seed
        assert (result.path and tuple(result.path)) == expected.goal_path, seed
        assert result.generated == expected.generated_count, seed
        goals = document.definition.goals
        assert result.expanded == sum(path[-1] not in goals for path in visited_paths)
        if result.path:
            best_cost = compute_true_cost(document, document.definition.start)
            assert result.optimal == (result.cost < best_cost + 1e-7), seed
            assert result.why_not_optimal != "rounding", seed


@for_each_convention
@pytest.mark.usefixtures("small_memory_limit")
def test_seeking_equals_stepping(options, monkeypatch):
    for module in frontier_search, replay_timeline:
        monkeypatch.setattr(module, "YIELD_INTERVAL", 3)
    monkeypatch.setattr(replay_timeline, "LOG_LENGTH", 1)
    for seed in range(8):
        timeline = create_timeline(create_document(seed, options).create_search())
        cursor = timeline.create_first_cursor()
        positions = {1: describe_position(cursor)}
        while cursor.step_forward():
            positions[cursor.step.number] = describe_position(cursor)
        for number in random.Random(seed).sample(list(positions), min(10, len(positions))):
            cursor = run_to_completion(timeline.create_cursor_at(number))
            assert describe_position(cursor) == positions[number], (seed, number)


@for_each_convention
@pytest.mark.usefixtures("small_memory_limit")
def test_explanations_fit_and_each_step_has_a_pseudocode_line(options):
    keywords = {name.replace("-", "_"): value for name, value in options.items()}
    for file in "romania", "inconsistent", "eight-easy":
        search = idatui.load(file, **keywords)
        explainer = search.create_explainer()
        pseudocode = explainer.get_pseudocode()
        steps = list(islice(idatui.trace(search), 150))
        reference = run_to_completion(compute_optimality_reference(search, steps[-1]))
        assert {step.kind for step in steps} <= {kind for line in pseudocode for kind in line.kinds}
        for language in LANGUAGES:
            with override_language(language):
                for previous_step, step in pairwise([steps[0], *steps]):
                    text = explainer.explain_step(StepContext(step, previous_step, []), reference)
                    assert len(textwrap.wrap(text, 78, break_on_hyphens=False)) <= 3, text
                for line in pseudocode:
                    assert 1 + 2 * line.depth + len(_(line.text)) <= 38, _(line.text)


@pytest.mark.parametrize(
    ("file", "options", "expected_cause"),
    [
        ("romania", {"algorithm": "bfs"}, "algorithm"),
        ("romania", {"algorithm": "greedy"}, "algorithm"),
        ("romania", {"algorithm": "ucs", "goal_test": "generation"}, "goal_test"),
        ("romania", {"algorithm": "astar", "goal_test": "generation"}, "goal_test"),
        ("romania", {"algorithm": "astar", "duplicates": "closed"}, None),
        ("inconsistent", {"algorithm": "astar", "duplicates": "closed"}, "duplicates"),
        ("inconsistent", {"algorithm": "ucs", "duplicates": "closed"}, None),
        ("eight-easy", {"algorithm": "bfs"}, None),
    ],
)
def test_suboptimal_path_reports_its_cause(file, options, expected_cause):
    result = idatui.solve(idatui.load(file, **options))
    assert result.why_not_optimal == expected_cause
    assert result.optimal == (expected_cause is None)


def test_greedy_path_of_a_puzzle_is_not_reported_optimal():
    result = idatui.solve(idatui.load("eight-hardest", algorithm="greedy"))
    assert result.cost > 31
    assert not result.optimal


@pytest.mark.parametrize("algorithm", ["dfs", "ucs", "greedy", "astar"])
@pytest.mark.usefixtures("small_memory_limit")
def test_tree_search_of_a_zero_cost_cycle_stops_at_the_memory_limit(algorithm):
    text = "start: S\ngoal: G\nS -- A: 0\nS -> B: 1\nB -> G: 1\nh(B) = 1\nh(A) = 0\nh(S) = 0"
    document = read_text(text, "cycle.graph").with_option("algorithm", algorithm)
    result = idatui.solve(document.with_option("duplicates", "none").create_search())
    assert (result.status, result.stopped_by) == ("stopped", "memory")
    assert idatui.solve(document.with_option("duplicates", "path").create_search()).cost == 2


@pytest.mark.skipif(not BERKELEY_MAZE.exists(), reason="the data sets are not installed")
@pytest.mark.parametrize(
    ("options", "expected_count"),
    [
        ({"algorithm": "bfs"}, 269),
        ({"algorithm": "ucs"}, 269),
        ({"algorithm": "astar", "ties": "fifo"}, 221),
    ],
)
def test_expanded_equals_the_published_count_for_the_berkeley_maze(options, expected_count):
    result = idatui.solve(idatui.load(BERKELEY_MAZE, directions="up,down,right,left", **options))
    assert (result.cost, result.expanded) == (68, expected_count)


def test_comparison_rates_a_puzzle_path_by_the_cost_that_another_search_proves():
    entries = [
        ComparisonEntry(name, idatui.load("eight-hardest", algorithm=name))
        for name in ("greedy", "astar")
    ]
    run_to_completion(run_comparison(entries, seconds=50))
    assert summarize_comparison(entries) == (
        "Only astar found a cheapest path. Suboptimal path: greedy."
    )


def test_comparison_does_not_rank_a_search_that_is_optimal_by_coincidence():
    entries = [
        ComparisonEntry(name, idatui.load("cup", algorithm=name)) for name in ("greedy", "astar")
    ]
    run_to_completion(run_comparison(entries, seconds=50))
    assert summarize_comparison(entries) == (
        "Only astar found a cheapest path. A cheapest path is not guaranteed with greedy."
    )
