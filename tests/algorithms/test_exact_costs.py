"""Decimal costs across the accepted range, against the same algorithms on exact rationals."""

import math
from decimal import Decimal
from fractions import Fraction
from itertools import islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import idatui
from idatui.core.cost import ExactCost, to_decimal
from idatui.core.formatting import format_cost, get_required_precision
from tests.oracle import read_text

MAX_STEPS = 400


@st.composite
def decimal_graphs(draw):
    """Return (edges, estimates), with costs from a small pool so that sums tie."""
    exponents = draw(st.lists(st.integers(-40, 12), min_size=1, max_size=2))
    if draw(st.booleans()):
        exponents = [draw(st.integers(-4, 0)), draw(st.integers(0, 12))]
    terms = st.builds(
        lambda digits, exponent: digits * Fraction(10) ** exponent,
        st.sampled_from([1, 2, 3, 7, 11]),
        st.sampled_from(exponents),
    )
    costs = st.lists(terms, min_size=1, max_size=2).map(sum)
    nodes = st.sampled_from("SABCG")
    edges = draw(st.dictionaries(st.tuples(nodes, nodes), costs, min_size=3, max_size=12))
    estimates = {node: draw(st.just(Fraction(0)) | costs) for node in "SABC"}
    return edges, estimates | {"G": Fraction(0)}


def format_fraction(value):
    return f"{value:.60f}".rstrip("0").rstrip(".")


def create_search(edges, estimates, **options):
    lines = ["start: S", "goal: G", *(f"node: {node}" for node in estimates)]
    lines += [
        f"{source} -> {target}: {format_fraction(cost)}" for (source, target), cost in edges.items()
    ]
    lines += [f"h({node}) = {format_fraction(h)}" for node, h in estimates.items()]
    return read_text("\n".join(lines), "costs.graph", **options).create_search()


def iter_rational_ida(edges, estimates, weight, rounding):
    """Yield (kind, state) for each step of textbook IDA*."""

    def search_subtree(path, g, cut):
        node = path[-1]
        f = g + weight * estimates[node]
        if f > cut:
            yield "prune", node
            return f
        yield "visit", node
        if node == "G":
            yield "found", node
            return None
        children = [
            (target, cost)
            for (source, target), cost in edges.items()
            if source == node and target not in path
        ]
        next_cut = math.inf
        for child, cost in sorted(children, key=lambda move: move[1] + weight * estimates[move[0]]):
            pruned_f = yield from search_subtree([*path, child], g + cost, cut)
            if pruned_f is None:
                return None
            next_cut = min(next_cut, pruned_f)
        yield "backtrack", node
        return next_cut

    cut = weight * estimates["S"]
    while cut is not None and cut < math.inf:
        yield "iteration", "S"
        cut = yield from search_subtree(["S"], 0, cut)
        if cut == math.inf:
            yield "no_path", "S"
        elif cut is not None and rounding == "ceil":
            cut = math.ceil(cut)


def compute_best_cost(edges):
    costs = dict.fromkeys("ABCG", math.inf) | {"S": 0}
    for _round in costs:
        for (source, target), cost in edges.items():
            costs[target] = min(costs[target], costs[source] + cost)
    return costs["G"]


@settings(max_examples=250, deadline=None, derandomize=True)
@given(decimal_graphs(), st.sampled_from(["1", "1.1", "0.3"]), st.sampled_from(["exact", "ceil"]))
def test_stepping_counting_and_seeking_match_rational_arithmetic(graph, weight, rounding):
    expected = list(iter_rational_ida(*graph, Fraction(weight), rounding))
    search = create_search(*graph, weight=weight, rounding=rounding)
    actual = [(step.kind, step.state) for step in islice(idatui.trace(search), MAX_STEPS)]
    assert actual == expected[:MAX_STEPS]
    result = idatui.solve(search)
    assert result.steps == len(expected)
    number = 1 + 2 * len(expected) // 3
    step = next(idatui.trace(search, number))
    assert (step.kind, step.state) == expected[number - 1]
    if result.status == "found":
        edges = graph[0]
        path_cost = sum(edges[pair] for pair in pairwise(result.path))
        assert result.optimal == (path_cost == compute_best_cost(edges))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(decimal_graphs(), st.sampled_from(["zero", "perfect"]))
def test_every_optimal_algorithm_returns_an_exactly_cheapest_path(graph, heuristic):
    edges = graph[0]
    best_cost = compute_best_cost(edges)
    variants = [{"algorithm": name} for name in ("astar", "rbfs", "bts")]
    for options in [*variants, {"repeats": "table"}]:
        result = idatui.solve(create_search(*graph, heuristic=heuristic, **options))
        if best_cost == math.inf:
            assert result.status == "no_path"
        else:
            moves = pairwise(result.path)
            assert sum(edges[move] for move in moves) == best_cost
            assert result.optimal


def test_ordinary_decimals_stay_floats():
    search = read_text("start: S\ngoal: G\nS -> G: 140.25", "a.graph").create_search()
    assert type(idatui.solve(search).cost) is float


def test_digits_beyond_a_float_decide_the_path():
    text = "start: S\ngoal: G\nS -> G: 2.00000000000000000002\nS -> A: 1\nA -> G: 1.00000000000000000001"  # noqa: E501
    result = idatui.solve(read_text(text, "a.graph").create_search())
    assert result.path == ["S", "A", "G"]
    assert to_decimal(result.cost) == Decimal("2.00000000000000000001")


@pytest.mark.parametrize("literal", ["1e-101", "1e-99999999999999999999999"])
def test_too_many_decimals_are_rejected(literal):
    with pytest.raises(idatui.InputError, match="too many decimals"):
        read_text(f"S -> G: {literal}", "a.graph")


def test_library_problem_with_large_decimal_costs_terminates():
    class Chain:
        start = 0

        def successors(self, state):
            return [(state + 1, [7179678.1, 7179678.3, 7179677.8][state % 3])]

        def is_goal(self, state):
            return state == 30

        def estimate(self, state):
            return 0

    result = idatui.solve(idatui.Search(Chain()))
    assert (result.cost, len(result.iterations)) == (215390342, 31)


def test_different_costs_are_displayed_differently():
    first = ExactCost(Decimal("5.00000000000000000001"))
    decimals = get_required_precision(first, 5)
    assert format_cost(first, decimals) == "5.00000000000000000001"
    assert format_cost(ExactCost(2e-10)) == "2e-10"
    assert format_cost(0.1 + 0.2 + 0.7) == "1"
