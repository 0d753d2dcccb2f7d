"""Computes the result of a run, including whether its path is optimal."""

import math
from collections.abc import Callable
from itertools import pairwise
from time import monotonic
from typing import Any

from idatui.cooperative import SlicedJob, SlicedTask, run_to_completion, run_until_deadline
from idatui.core.limits import StopReason
from idatui.core.optimality import (
    OptimalityReference,
    Overestimate,
    get_suboptimality_cause,
    guarantees_optimality,
)
from idatui.core.problem import EnumerableProblem, ImplicitProblem, ProblemBase
from idatui.core.result import Result, Status
from idatui.core.search_rules import SearchRules
from idatui.core.step import FOUND, NO_PATH, STOPPED, Step
from idatui.counting.direct.outline import supports_direct_methods
from idatui.navigation import create_timeline
from idatui.navigation.timeline import Timeline
from idatui.search import Search

_UNSOLVABLE_TIMEOUT_SECONDS = 0.5
_REFERENCE_TIMEOUT_SECONDS = 2.0
_PROGRESS_INTERVAL_SECONDS = 0.25
_EARLY_RESULT_SECONDS = 0.05


def serialize_state[State](search: SearchRules[State], state: State) -> Any:
    if isinstance(search.problem, ImplicitProblem):
        return search.problem.serialize_state(state)
    return state


def _find_cheapest_path[State](
    problem: ProblemBase[State],
) -> SlicedTask[list[tuple[State, float]] | None]:
    """Return (state, h*) along a cheapest path, an empty list if there is none, or else None."""
    if isinstance(problem, EnumerableProblem):
        return (yield from problem.find_cheapest_path())
    if problem.runs_user_code or not problem.create_reference_problem:
        return None
    search = Search(problem.create_reference_problem())
    if not guarantees_optimality(search):
        return None
    deadline = monotonic() + _REFERENCE_TIMEOUT_SECONDS
    yield from run_until_deadline(search.prepare_heuristic(), deadline)
    if monotonic() >= deadline:
        return None
    timeline = create_timeline(search, is_single_pass=True)
    yield from run_until_deadline(timeline.count_steps(), deadline)
    step = timeline.last_counted_step
    if step.kind is FOUND:
        return [(node.state, step.node.g - node.g) for node in step.stack]
    return [] if step.kind is NO_PATH else None


def compute_optimality_reference[State](
    search: Search[State], last_step: Step[State]
) -> SlicedTask[OptimalityReference[State] | None]:
    """Return the optimal cost and the largest overestimate on an optimal path.

    Return None if `last_step` does not prove optimality and no cheapest path is found.
    """
    problem = search.problem
    if last_step.kind is FOUND and guarantees_optimality(search):
        return OptimalityReference(last_step.node.g)  # The search has proved this cost optimal.
    path = yield from _find_cheapest_path(problem)
    if path is None:
        return None
    overestimate = None
    max_excess = search.tolerance
    is_consistent = True
    previous_excess = -math.inf
    for index, (state, remaining_cost) in enumerate(path):
        h = search.expander.estimate(state)
        excess = h - remaining_cost
        if excess > max_excess:
            overestimate = Overestimate(state, h, remaining_cost)
            max_excess = excess
        if excess < previous_excess - search.tolerance:  # h fell by more than the edge cost.
            is_consistent = False
        previous_excess = excess
        if index % 500 == 0:
            yield
    best_cost = path[0][1] if path else math.inf
    if last_step.kind is FOUND and last_step.node.g <= best_cost + search.tolerance:
        best_cost = last_step.node.g  # The same cost, summed in the other direction.
    return OptimalityReference(best_cost, overestimate, is_consistent)


def find_stop_reason[State](timeline: Timeline[State]) -> SlicedTask[StopReason | None]:
    """Return the limit that stopped the run, `TIME` if it is not fully counted, or else None."""
    if timeline.last_counted_step.kind is not STOPPED:
        return None if timeline.is_fully_counted else StopReason.TIME
    previous_step = yield from timeline.seek_step(timeline.last_counted_step.number - 1)
    return timeline.search.limits.get_stop_reason(previous_step)


def solve_incrementally[State](
    timeline: Timeline[State], deadline: float
) -> SlicedTask[Result[State]]:
    """Count the run to its end, or until `time.monotonic()` reaches `deadline`."""
    search = timeline.search
    is_unsolvable = not (yield from search.problem.check_solvable())
    if is_unsolvable:
        deadline = min(deadline, monotonic() + _UNSOLVABLE_TIMEOUT_SECONDS)
    yield from run_until_deadline(timeline.count_steps(), deadline)

    solution = None if is_unsolvable else (yield from timeline.find_solution())
    last_step = solution or timeline.last_counted_step
    is_found = last_step.kind is FOUND
    reference = None
    if not is_unsolvable:
        reference_deadline = math.inf if is_found else monotonic() + _REFERENCE_TIMEOUT_SECONDS
        reference = yield from run_until_deadline(
            compute_optimality_reference(search, last_step), reference_deadline
        )

    status: Status
    stop_reason = None
    lower_bound = None
    if is_found:
        status = "found"
    elif is_unsolvable or last_step.kind is NO_PATH:
        status = "no_path"
    else:
        status = "stopped"
        stop_reason = yield from find_stop_reason(timeline)
        if search.capabilities.is_cost_bounded and guarantees_optimality(search):
            lower_bound = last_step.cut

    is_optimal = False
    suboptimality_cause = None
    if is_found and reference:
        is_optimal = reference.is_optimal(last_step.node.g)
        if not is_optimal:
            suboptimality_cause = get_suboptimality_cause(search, reference)

    has_totals = timeline.is_fully_counted or not (is_unsolvable or is_found)
    node_counts = search.algorithm.count_nodes(search, last_step) if has_totals else None
    iteration_count = 0
    if search.capabilities.has_iterations:
        iteration_count = timeline.known_iteration_count - (is_unsolvable and not has_totals)
    return Result(
        status=status,
        cost=last_step.node.g if is_found else None,
        path=[serialize_state(search, node.state) for node in last_step.stack]
        if is_found
        else None,
        optimal=is_optimal,
        best_cost=reference.best_cost if reference else None,
        steps=last_step.number if has_totals else None,
        visited=last_step.visited if has_totals else None,
        pruned=last_step.pruned if has_totals else None,
        expanded=node_counts.expanded if node_counts else None,
        generated=node_counts.generated if node_counts else None,
        peak_nodes=last_step.peak_nodes if has_totals else None,
        iterations=[timeline.get_iteration(index + 1) for index in range(iteration_count)],
        overestimate=reference.overestimate if reference else None,
        moves=_get_move_names(search, last_step) if is_found else None,
        lower_bound=lower_bound,
        stopped_by=stop_reason,
        why_not_optimal=suboptimality_cause,
        estimated_steps=timeline.estimated_step_count,
    )


def _get_move_names[State](search: Search[State], step: Step[State]) -> list[str] | None:
    """Return the moves along the stack of `step`, or None if the problem does not name moves."""
    if not isinstance(search.problem, ImplicitProblem):
        return None
    return [
        search.problem.get_move_name(parent.state, child.state)
        for parent, child in pairwise(step.stack)
    ]


def solve[State](
    search: Search[State],
    max_seconds: float | None = None,
    progress: Callable[[Step[State]], None] | None = None,
    on_path: Callable[[Result[State]], None] | None = None,
) -> Result[State]:
    """Run a search to its end, and return its path and totals.

    Args:
        search: The search to run, from `load` or `Search`.
        max_seconds: The timeout for counting the run, or None for no timeout.
        progress: Called with the last counted step about four times per second.
        on_path: Called with a result that has no totals, if the path is found before them.

    Returns:
        A `Result` whose `status` is `found`, `no_path` or `stopped`. A timeout is not an error.
        For IDA* on a board or graph, the path is still found and the uncounted totals are None,
        so `max_seconds=0` returns just the path. Otherwise `status` is `stopped`, `stopped_by` is
        `time`, and the totals cover the steps counted.

    Raises:
        InputError: If a problem that `load` read from a Python file raises an exception or returns
            an invalid value. Exceptions from a problem passed to `Search` propagate unchanged.

    Example:
        >>> import idatui
        >>> result = idatui.solve(idatui.load("five-walls"), max_seconds=60)
        >>> result.status, result.steps
        ('found', 400624730327)
    """
    timeline = create_timeline(search, is_single_pass=True)
    deadline = math.inf if max_seconds is None else monotonic() + max_seconds
    if on_path and supports_direct_methods(search):
        early_deadline = min(deadline, monotonic() + _EARLY_RESULT_SECONDS)
        early_result = run_to_completion(solve_incrementally(timeline, early_deadline))
        if early_result.status == "found" and early_result.steps is None:
            on_path(early_result)
    job = SlicedJob(solve_incrementally(timeline, deadline))
    while not job.run_slice(_PROGRESS_INTERVAL_SECONDS):
        if progress:
            progress(timeline.last_counted_step)
    return job.value
