"""The seeded suite: small graphs on which every legal convention terminates quickly."""

import math
from functools import cache
from graphlib import CycleError, TopologicalSorter
from random import Random

from idatui.teaching.program_testing.cases import simplify_number
from idatui.teaching.program_testing.graph_case import GraphCase

_CASE_COUNT = 150
_MAX_WALK_COUNT = 100
_MAX_CHILD_COUNT = 3
_FIXED_CASES: tuple[tuple[str, dict[str, int]], ...] = (
    # (edges as source, target and cost; estimates)
    ("SG1", {"S": 1}),
    ("SG9 SA2 AG3", {"S": 2, "A": 3}),  # A goal is generated beyond the cut.
    ("SA2 SG9 AG3", {"S": 2, "A": 1}),
    ("SA1 GS1", {"S": 1}),  # No path.
    ("SA1 SB2 AB2 GA1", {}),
    ("SA1 AS1 AG3", {"S": 1}),  # A cycle.
    ("SA1 AB1 BS1 BG3", {"A": 2}),
    ("SA1 SB1 AG1 BG1", {"S": 2, "A": 1, "B": 1}),  # A tie.
    ("SB3 SA1 AB1 BG3", {"A": 4}),  # Inconsistent estimates.
    ("SA1 SB3 AB1 BG3", {"A": 4}),
    ("SB3 SA1 AB1 BG3 SG6", {}),  # A state is first reached by its costlier path.
    ("SG6 SA1 SB3 AB1 BG3", {}),
    ("SA1 SB1 AB1 BC1 CG1", {}),  # A state is first reached by its longer path.
    ("SB1 SA1 AB1 BC1 CG1", {}),
    ("SA1 SB1 AG1 BC1 CG1", {}),  # Two branches of different lengths.
    ("SB1 SA1 AG1 BC1 CG1", {}),
    ("SA1 SB1 AC1 BG1 CG1", {"B": 1}),
    ("SA5 SB1 AG1 BC1 CG3", {"A": 1, "B": 2, "C": 2}),  # The least h is not the least f.
    ("SG2 SA.5 AG1", {}),  # Fractional costs.
    ("SA.5 SG2 AG1", {}),
)


def _create_fixed_case(text: str, estimates: dict[str, int]) -> GraphCase:
    states = dict.fromkeys(filter(str.isalpha, f"S{text}G"))
    edges = {
        state: [
            (edge[1], simplify_number(float(edge[2:]))) for edge in text.split() if edge[0] == state
        ]
        for state in states
    }
    return GraphCase("S", ("G",), edges, {state: estimates.get(state, 0) for state in states})


def create_cyclic_unsolvable_cases() -> list[GraphCase]:
    """Return cases that are not in the suite, because only some repeat rules terminate on them."""
    return [_create_fixed_case(text, {}) for text in ("SA1 AS1 GS1", "SA1 AB1 BC1 CA1 GS1")]


def _create_random_case(random: Random) -> GraphCase:
    states = ["S", *"ABCD"[: random.choice((2, 3, 3, 3, 4))], "G"]
    max_cost = random.choice((2, 5, 9, 9))
    unit = random.choice((1, 1, 1, 1, 0.5))  # Sums of halves have no rounding error.
    edges = {}
    for state in states:
        others = [other for other in states if other != state]
        children = random.sample(others, random.randint(state == "S", _MAX_CHILD_COUNT))
        edges[state] = [
            # A costly edge to the goal makes the paths longer, and an early goal test wrong.
            (child, simplify_number(unit * random.randint(1, max_cost * (1 + (child == "G")))))
            for child in children
        ]
    true_costs = GraphCase("S", ("G",), edges, {}).true_costs
    scale = random.choice((None, None, None, 0, 0.5, 1))  # A uniform scale is consistent.
    estimates: dict[str, float] = {}
    for state, true_cost in true_costs.items():
        factor = random.choice((0, 1, random.random())) if scale is None else scale
        estimates[state] = math.floor(factor * min(true_cost, 2 * max_cost))
    return GraphCase("S", ("G",), edges, estimates)


def is_tractable(case: GraphCase) -> bool:
    """Return whether a tree search without any duplicate detection finishes `case` quickly."""
    best_cost = case.true_costs[case.start]
    if best_cost == math.inf:
        children = {state: [child for child, _cost in case.edges[state]] for state in case.edges}
        try:
            TopologicalSorter(children).prepare()
        except CycleError:
            return False
        return True
    walks: list[tuple[str, float]] = [(case.start, 0)]
    for state, g in walks:
        walks += [(child, g + cost) for child, cost in case.edges[state] if g + cost <= best_cost]
        if len(walks) > _MAX_WALK_COUNT:
            return False
    return True


@cache
def generate_suite() -> tuple[GraphCase, ...]:
    cases = [_create_fixed_case(*arguments) for arguments in _FIXED_CASES]
    cases.append(GraphCase("S", ("S",), {"S": [("A", 1)], "A": [("S", 1)]}, {"S": 0, "A": 1}))
    random = Random(0)
    while len(cases) < _CASE_COUNT:
        case = _create_random_case(random)
        min_path_length = (2, 3, 3, 4)[len(cases) % 4]
        if len(case.cheapest_path or ()) >= min_path_length and is_tractable(case):
            cases.append(case.with_edges(case.edges))
    return tuple(cases)
