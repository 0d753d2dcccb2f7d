"""`expanded` and `generated` of the depth-first algorithms, against a count of their steps."""

from itertools import islice

import pytest

import idatui
from idatui.core.step import TERMINAL_KINDS
from tests.oracle import create_random_case, get_neighbors, read_text


@pytest.mark.parametrize("name", ["ida", "ida+table", "dls", "iddfs", "rbfs", "bts"])
def test_node_counts_equal_a_count_of_the_steps(name):
    for seed in range(80):
        document = create_random_case(seed, side=4).get_variants("algorithm")[name]
        search = document.create_search()
        expanded_count = 0
        generated_count = 0
        for step in islice(idatui.trace(search), 1000):
            is_expansion = step.kind == "visit" and not search.problem.is_goal(step.state)
            expanded_count += is_expansion
            if name != "rbfs":
                is_child = (
                    step.kind in ("visit", "prune", "repeat", "abort") and step.node.depth > 0
                )
                generated_count += is_child
            elif is_expansion:
                ancestors = {node.state for node in step.stack}
                neighbors = get_neighbors(document, step.state)
                generated_count += sum(child not in ancestors for child, _cost in neighbors)
            if step.kind not in TERMINAL_KINDS:
                continue
            result = idatui.solve(search)
            assert (result.expanded, result.generated) == (expanded_count, generated_count), seed


def test_uncounted_totals_are_none():
    result = idatui.solve(idatui.load("five-walls"), max_seconds=0)
    assert (result.status, result.expanded, result.generated) == ("found", None, None)


@pytest.mark.parametrize("algorithm", ["dls", "iddfs", "rbfs", "bfs", "dfs", "ucs", "astar"])
def test_order_f_means_given_where_children_are_not_sorted_by_f(algorithm):
    text = "start: S\ngoal: G\nS -> B: 1\nS -> A: 1\nB -> G: 1\nA -> G: 1"
    document = read_text(text, "diamond.graph").with_option("algorithm", algorithm)
    for order, expected_state in ("f", "B"), ("given", "B"), ("name", "A"):
        search = document.with_option("order", order).create_search()
        assert search.settings.order == ("name" if order == "name" else "given")
        visits = [step.state for step in idatui.trace(search) if step.kind == "visit"]
        assert next(state for state in visits if state != "S") == expected_state
