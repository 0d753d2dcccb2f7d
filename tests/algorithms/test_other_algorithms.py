import math
import random
from dataclasses import replace
from itertools import islice

import pytest

import idatui
from idatui.algorithms.explainer import StepContext
from idatui.algorithms.rbfs.search import get_stored_value
from idatui.analysis.comparison import ComparisonEntry, run_comparison
from idatui.cooperative import run_to_completion
from idatui.examples import get_bundled_examples
from idatui.loading import read_file
from idatui.navigation import create_timeline
from tests.oracle import (
    compute_true_cost,
    create_random_board,
    create_random_case,
    create_random_graph,
    get_neighbors,
    read_text,
)

OPTIMAL_VARIANTS = [
    ("algorithm", "astar"),
    ("algorithm", "rbfs"),
    ("algorithm", "bts"),
    ("repeats", "table"),
]


def create_admissible_graph(seed):
    """Return a graph whose h is a random fraction of the true cost, so rarely consistent."""
    document = create_random_graph(seed, 9)
    rng = random.Random(seed)
    costs = {node: compute_true_cost(document, node) for node in document.definition.nodes}
    estimates = {
        node: min(cost, rng.choice([9, math.inf])) * rng.choice([1, rng.random()])
        for node, cost in costs.items()
    }
    return replace(document, definition=replace(document.definition, estimates=estimates))


def get_last_step(search):
    *_, last_step = idatui.trace(search)
    return last_step


def test_optimal_algorithms_match_dijkstra():
    kinds = set()
    for seed in range(2000):
        document = create_admissible_graph(seed)
        best_cost = compute_true_cost(document, document.definition.start)
        for option in OPTIMAL_VARIANTS:
            steps = list(idatui.trace(document.with_option(*option).create_search()))
            kinds |= {step.kind for step in steps}
            assert steps[-1].kind == ("found" if best_cost < math.inf else "no_path"), (
                seed,
                option,
            )
            if best_cost < math.inf:
                assert steps[-1].node.g == pytest.approx(best_cost), (seed, option)
    assert kinds >= {"reopen", "repeat", "solution", "no_path"}


def test_astar_equals_dijkstra_on_boards_and_counts_the_steps_that_it_skips():
    for seed in range(300):
        document = create_random_board(seed, side=14).with_option("algorithm", "astar")
        document = document.with_option("heuristic", "auto").with_option("weight", "1")
        result = idatui.solve(document.create_search())
        last_step = get_last_step(document.create_search())
        best_cost = compute_true_cost(document, document.definition.start)
        assert (math.inf if result.cost is None else result.cost) == pytest.approx(best_cost), seed
        assert (result.steps, result.visited) == (last_step.number, last_step.visited), seed


def test_astar_parent_is_a_previously_visited_node():
    visited = set()
    for step in idatui.trace(idatui.load("cup", algorithm="astar")):
        assert step.node.parent is None or step.node.parent in visited
        if step.kind == "visit":
            assert step.node not in visited
            visited.add(step.node)


def compute_min_move_count(document):
    layer = {document.definition.start}
    seen = set()
    move_count = 0
    while layer and not layer & set(document.definition.goals):
        seen |= layer
        layer = {child for state in layer for child, _ in get_neighbors(document, state)} - seen
        move_count += 1
    return move_count if layer else None


def test_iddfs_finds_the_fewest_moves_and_dls_any_within_its_limit():
    suboptimal_count = 0
    for seed in range(400):
        document = create_random_graph(seed, 9)
        move_count = compute_min_move_count(document)
        repeats = "table" if seed % 2 else "path"
        document = document.with_option("repeats", repeats).with_option("limit", "2")
        iddfs_result = idatui.solve(document.with_option("algorithm", "iddfs").create_search())
        last_dls_step = get_last_step(document.with_option("algorithm", "dls").create_search())
        assert (iddfs_result.path and len(iddfs_result.path) - 1) == move_count
        assert (last_dls_step.kind == "found") == (move_count is not None and move_count <= 2)
        assert last_dls_step.kind != "no_path" or move_count is None
        if move_count is not None:
            assert iddfs_result.optimal == (
                iddfs_result.cost < compute_true_cost(document, document.definition.start) + 1e-9
            )
            suboptimal_count += iddfs_result.why_not_optimal == "algorithm"
    assert suboptimal_count > 10


def test_rbfs_on_romania():
    steps = list(idatui.trace(idatui.load("romania", algorithm="rbfs")))
    assert [
        (step.state, get_stored_value(step), step.cut) for step in steps if step.kind == "visit"
    ] == [
        ("Arad", 366, math.inf),
        ("Sibiu", 393, 447),
        ("Rimnicu Vilcea", 413, 415),
        ("Fagaras", 415, 417),
        ("Rimnicu Vilcea", 417, 447),
        ("Pitesti", 417, 447),
        ("Bucharest", 418, 447),
    ]
    assert [get_stored_value(step) for step in steps if step.kind == "backtrack"] == [417, 450]


def create_chain(length):
    lines = [f"s{i} -> s{i + 1}\nh(s{i}) = {int(i == length)}" for i in range(1, length + 1)]
    return read_text(f"start: s1\ngoal: s{length + 1}\n" + "\n".join(lines), "chain.graph")


@pytest.mark.parametrize(
    ("length", "algorithm", "expansions"),
    [(100, "ida", 5050), (100, "astar", 100), (100, "bts", 386), (1000, "bts", 3511)],
)
def test_expansion_count_on_a_chain(length, algorithm, expansions):
    search = create_chain(length).with_option("algorithm", algorithm).create_search()
    assert idatui.solve(search).visited == expansions + 1


@pytest.mark.parametrize(
    ("options", "expansions"),
    [({}, 2_100_224), ({"repeats": "table"}, 90), ({"algorithm": "astar"}, 12)],
)
def test_expansion_count_with_many_transpositions(options, expansions):
    assert idatui.solve(idatui.load("many-paths", **options)).visited == expansions + 1


def test_comparison_counts_revisits_and_times_out_only_slow_entries():
    options = [{}, {"algorithm": "dls", "limit": 8}, {"algorithm": "rbfs"}, {"algorithm": "bts"}]
    entries = [ComparisonEntry("", idatui.load("switchback", **variant)) for variant in options]
    slow_entry = ComparisonEntry("", idatui.load("five-walls", algorithm="rbfs"))
    run_to_completion(run_comparison([slow_entry, *entries], 0.5))
    assert slow_entry.result.stopped_by == "time"
    for entry in entries:
        visits = [step.state for step in idatui.trace(entry.search) if step.kind == "visit"]
        assert (entry.result.visited, entry.revisit_count) == (
            len(visits),
            len(visits) - len(set(visits)),
        )


def test_every_step_has_an_explanation_and_a_pseudocode_line():
    explained_kinds = set()
    for seed in range(150):
        if seed == 0:
            document = read_file(get_bundled_examples()["cup"], {"heuristic": "euclidean"})
        else:
            document = create_random_case(seed)
        for variant in document.get_variants("algorithm").values():
            search = variant.create_search()
            explainer = search.create_explainer()
            cursor = create_timeline(search).create_first_cursor()
            for _ in range(2000 if seed == 0 else 40):
                step = cursor.step
                pending_children = []
                if cursor.stack:
                    pending_children = list(
                        islice(cursor.iter_pending_children(cursor.stack[-1]), 2)
                    )
                explanation = explainer.explain_step(
                    StepContext(step, cursor.previous_step or step, pending_children), None
                )
                assert explanation.endswith(".")
                assert "None" not in explanation
                assert sum(step.kind in line.kinds for line in explainer.get_pseudocode()) == 1
                assert explainer.get_counter_fields(step, "->")
                explained_kinds.add(step.kind)
                if not cursor.step_forward():
                    break
    assert explained_kinds == set(idatui.Kind)
