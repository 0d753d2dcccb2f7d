"""The goal that IDA* reaches, by the path that it takes, in about the time of one A* search."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush

from idatui.cooperative import SlicedTask
from idatui.core.problem import EnumerableProblem
from idatui.core.search_rules import SearchRules
from idatui.core.step import Node
from idatui.counting.direct.state_graph import StateGraph

MAX_STATES = 200_000
"""The most states to explore. Each takes about 700 bytes until the path is found."""
_STATES_PER_YIELD = 100


@dataclass(frozen=True)
class Solution[State]:
    goal: Node[State]
    cut: float
    """The cut of the last iteration."""


@dataclass
class _Region:
    """The states that the last iteration can visit."""

    cut: float = math.inf
    goals: set[int] = field(default_factory=set)
    predecessors: dict[int, list[tuple[int, float]]] = field(
        default_factory=lambda: defaultdict(list)
    )


def find_solution[State](graph: StateGraph[State]) -> SlicedTask[Solution[State] | None]:
    """Return the run's solution, or None if it has none or `MAX_STATES` is exceeded."""
    search = graph.search
    problem = search.problem
    get_required_budget: Callable[[State], SlicedTask[float]]
    if graph.size > MAX_STATES and problem.is_known_admissible and not search.is_depth_bounded:
        # The required budget is then h*, which a large board computes in flat arrays.
        assert isinstance(problem, EnumerableProblem)
        get_required_budget = problem.compute_true_cost
        required_cut = yield from get_required_budget(problem.start)
        if required_cut == math.inf:
            return None
        cut = _get_last_cut(search, required_cut)
    elif region := (yield from _explore_region(graph)):
        cut = region.cut
        budgets = yield from _compute_required_budgets(graph, region)

        def get_required_budget(state: State) -> SlicedTask[float]:
            yield from ()
            return budgets.get(graph.get_index(state), math.inf)
    else:
        return None
    goal = yield from _search_depth_first(search, cut, get_required_budget)
    return Solution(goal, cut) if goal else None


def _explore_region[State](graph: StateGraph[State]) -> SlicedTask[_Region | None]:
    """Expand states by the least cut that admits them, up to the first cut that admits a goal.

    States that the same cut admits are expanded by least g, so that an inconsistent heuristic
    causes few re-expansions (Martelli's algorithm B).
    """
    search = graph.search
    tolerance = search.tolerance
    start = graph.get_index(search.problem.start)
    region = _Region()
    predecessors = region.predecessors
    f_limit = search.get_f_limit(math.inf)
    min_g = {start: 0.0}
    expanded_states: set[int] = set()
    heap = [(graph.get_estimate(start), 0.0, start)]
    pop_count = 0
    while heap and heap[0][0] <= f_limit:
        required_cut, g, state = heappop(heap)
        if g > min_g[state]:
            continue
        edges = graph.get_edges(state)
        if not edges and graph.is_goal(state):
            if not region.goals:
                region.cut = _get_last_cut(search, required_cut)
                f_limit = search.get_f_limit(region.cut)
            region.goals.add(state)
        is_first_expansion = state not in expanded_states
        expanded_states.add(state)
        for child, cost, h in edges:
            if is_first_expansion:
                predecessors[child].append((state, cost))
            child_g = g + cost
            if child_g < min_g.get(child, math.inf) - tolerance:
                min_g[child] = child_g
                f = child_g + h
                heappush(
                    heap, (f if f > required_cut + tolerance else required_cut, child_g, child)
                )
        pop_count += 1
        if pop_count % _STATES_PER_YIELD == 0:
            if len(min_g) > MAX_STATES:
                return None
            yield
    return region if region.goals else None


def _get_last_cut[State](search: SearchRules[State], required_cut: float) -> float:
    """Return the run's first cut that is at least `required_cut`."""
    first_cut = search.create_first_step().cut
    if search.capabilities.has_fixed_cut or required_cut <= search.get_f_limit(first_cut):
        return first_cut
    if search.settings.rounding == "plus-one":
        return first_cut + math.ceil(required_cut - first_cut - search.tolerance)
    # No earlier iteration prunes only nodes above `required_cut`, so rounding that gives the cut.
    last_step = search.create_first_step()
    last_step.next_cut = required_cut
    return search.compute_next_cut(last_step)


def _compute_required_budgets[State](
    graph: StateGraph[State], region: _Region
) -> SlicedTask[dict[int, float]]:
    """Return for each state the least cut - g with which a goal is reachable from it."""
    budgets: dict[int, float] = {}
    heap = [(graph.get_estimate(goal), goal) for goal in region.goals]
    heapify(heap)
    while heap:
        budget, state = heappop(heap)
        if state in budgets:
            continue
        budgets[state] = budget
        for parent, cost in region.predecessors[state]:
            if parent not in budgets:
                heappush(heap, (max(graph.get_estimate(parent), cost + budget), parent))
        if len(budgets) % _STATES_PER_YIELD == 0:
            yield
    return budgets


def _search_depth_first[State](
    search: SearchRules[State],
    cut: float,
    get_required_budget: Callable[[State], SlicedTask[float]],
) -> SlicedTask[Node[State] | None]:
    """Run the last iteration, skipping the children whose subtrees cannot hold the first goal.

    A second arrival at a state with no less g can succeed only through a state that has failed.
    """
    expander = search.expander
    f_limit = search.get_f_limit(cut)
    min_g: dict[State, float] = {}
    top: Node[State] | None = None
    child_index = 0
    while True:
        # An ancestor is in `min_g` with no greater g, so no separate set is needed for the stack.
        child = expander.get_next_child(top, child_index, f_limit, ())
        if child is None:
            if top is None:
                return None
            child_index = top.child_index + 1
            top = top.parent
            continue
        child_index = child.child_index + 1
        state = child.state
        g = expander.get_consumed_budget(child)
        if child.f > f_limit or g >= min_g.get(state, math.inf) - search.tolerance:
            continue
        if g + (yield from get_required_budget(state)) <= f_limit:
            if search.problem.is_goal(state):
                return child
            min_g[state] = g
            top = child
            child_index = 0
            yield
