"""Finds the states where a heuristic is inadmissible and the edges where it is inconsistent."""

import math
from dataclasses import dataclass, field

from idatui.analysis.explored_graph import ExploredGraph
from idatui.cooperative import SlicedTask
from idatui.core.optimality import Overestimate
from idatui.core.problem import EnumerableProblem, ImplicitProblem, ProblemBase
from idatui.search import Search

MAX_STATE_COUNT = 500_000
"""An `ImplicitProblem` with more reachable states is sampled."""
SAMPLE_SIZE = 50_000
_STATES_PER_SLICE = 32


@dataclass(frozen=True, slots=True)
class Inconsistency[State]:
    """An edge with `h_source > cost + h_target`."""

    source: State
    target: State
    cost: float
    h_source: float
    h_target: float


@dataclass
class HeuristicAudit[State]:
    """The violations among `state_count` states. Each is certain, in a sample too."""

    problem: ProblemBase[State]
    state_count: int = 0
    is_exhaustive: bool = True
    has_exact_costs: bool = True
    """If False, each `true_cost` is the cost of some path to a goal, and so an upper bound."""
    is_near_goal: bool = True
    """False if no goal was found, so that the sample surrounds the start and has no true costs."""
    overestimates: list[Overestimate[State]] = field(default_factory=list)
    inconsistencies: list[Inconsistency[State]] = field(default_factory=list)

    @property
    def is_admissible(self) -> bool | None:
        """None if a sample has no overestimate."""
        return self._get_verdict(bool(self.overestimates))

    @property
    def is_consistent(self) -> bool | None:
        """None if a sample has no inconsistency."""
        return self._get_verdict(bool(self.inconsistencies))

    def _get_verdict(self, has_violation: bool) -> bool | None:
        if has_violation:
            return False
        return True if self.is_exhaustive else None

    def check_state(self, state: State, h: float, true_cost: float) -> None:
        self.state_count += 1
        if h > true_cost + self.problem.tolerance:
            self.overestimates.append(Overestimate(state, h, true_cost))

    def check_edge(
        self, source: State, target: State, cost: float, h_source: float, h_target: float
    ) -> None:
        if h_source > cost + h_target + self.problem.tolerance:
            self.inconsistencies.append(Inconsistency(source, target, cost, h_source, h_target))


def audit_heuristic[State](search: Search[State]) -> SlicedTask[HeuristicAudit[State]]:
    problem = search.problem
    if isinstance(problem, EnumerableProblem):
        return _audit_enumerable_problem(problem)
    assert isinstance(problem, ImplicitProblem)
    return _audit_implicit_problem(problem)


def _audit_enumerable_problem[State](
    problem: EnumerableProblem[State],
) -> SlicedTask[HeuristicAudit[State]]:
    audit = HeuristicAudit(problem)
    estimate = problem.get_estimator()
    for state in problem.iter_states():
        h = estimate(state)
        audit.check_state(state, h, (yield from problem.compute_true_cost(state)))
        for child, cost in problem.successors(state):
            audit.check_edge(state, child, cost, h, estimate(child))
        if audit.state_count % _STATES_PER_SLICE == 0:
            yield
    return audit


def _audit_implicit_problem[State](
    problem: ImplicitProblem[State],
) -> SlicedTask[HeuristicAudit[State]]:
    """List the violations in order of their distance to a goal: the nearest are the simplest."""
    audit = HeuristicAudit(problem)
    graph = yield from _explore_problem(problem, audit)
    costs = yield from graph.compute_goal_costs(
        MAX_STATE_COUNT if audit.is_exhaustive else SAMPLE_SIZE
    )
    estimate = problem.get_estimator()
    states = graph.states
    estimates = {}
    for index, true_cost in costs.items():
        h = estimates[index] = estimate(states[index])
        audit.check_state(states[index], h, true_cost)
        yield  # The user's `estimate` may be slow.
    for count, (target, h_target) in enumerate(estimates.items()):
        for source, cost in graph.iter_predecessors(target):
            if source in estimates:
                audit.check_edge(states[source], states[target], cost, estimates[source], h_target)
        if count % _STATES_PER_SLICE == 0:
            yield
    return audit


def _explore_problem[State](
    problem: ImplicitProblem[State], audit: HeuristicAudit[State]
) -> SlicedTask[ExploredGraph[State]]:
    """Return every state, or else some that include a goal. Record the coverage in `audit`."""
    graph = ExploredGraph(problem, MAX_STATE_COUNT)
    goal = problem.get_reversible_goal()
    if goal is not None:
        yield from graph.explore_breadth_first([goal], is_backward=True)
        # The start of an unsolvable puzzle is in another component.
        yield from graph.explore_breadth_first([problem.start], is_backward=True)
        audit.is_exhaustive = not graph.is_full
        return graph

    yield from graph.explore_breadth_first([problem.start])
    audit.is_exhaustive = audit.has_exact_costs = not graph.is_full
    if graph.is_full and not graph.goals:
        greedy_graph = ExploredGraph(problem, 2 * SAMPLE_SIZE)
        yield from greedy_graph.explore_best_first(problem.get_estimator())
        audit.is_near_goal = bool(greedy_graph.goals)
        if audit.is_near_goal:
            costs = yield from greedy_graph.compute_goal_costs(SAMPLE_SIZE)
            roots = [greedy_graph.states[index] for index in costs if costs[index] < math.inf]
            graph = ExploredGraph(problem, len(roots) + SAMPLE_SIZE)
            yield from graph.explore_breadth_first(roots)
    return graph
