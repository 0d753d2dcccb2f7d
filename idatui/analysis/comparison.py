"""Runs several searches of one problem round-robin, so that a slow one blocks no other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

from idatui.analysis.solve import solve_incrementally
from idatui.cooperative import SlicedJob, SlicedTask
from idatui.core.optimality import guarantees_optimality
from idatui.core.problem import ImplicitProblem
from idatui.core.result import Result
from idatui.counting.subtree_cache import DEFAULT_CAPACITY_BYTES
from idatui.navigation import create_timeline
from idatui.navigation.timeline import Timeline
from idatui.search import Search

DEFAULT_TIMEOUT_SECONDS = 5
IMPLICIT_TIMEOUT_SECONDS = 10
_SLICE_SECONDS = 0.002
_TIMEOUT_MARGIN = 100
"""A search stops early only if its projected time exceeds the remaining time by this factor."""
_MIN_PROJECTION_STEP_COUNT = 2000
"""Smaller iterations give an unreliable growth rate."""


@dataclass
class ComparisonEntry:
    name: str
    search: Search[Any]
    result: Result[Any] | None = None
    revisit_count: int | None = None
    """The number of visits to previously visited states."""


def project_work_ratio(timeline: Timeline[Any], best_cost: float) -> float:
    """Project the steps before the cut reaches `best_cost`, as a multiple of the steps counted.

    Return 0 unless the problem has unit costs, its time is proportional to its steps, and the
    search cannot find a goal at a lower cut.
    """
    search = timeline.search
    problem = search.problem
    if not (
        isinstance(problem, ImplicitProblem)
        and problem.has_integer_heuristic
        and not problem.has_many_transpositions
        and (search.is_depth_bounded or guarantees_optimality(search))
        and len(timeline.iteration_ends) >= 2
    ):
        return 0
    previous = timeline.get_iteration(len(timeline.iteration_ends) - 1)
    last = timeline.get_iteration(len(timeline.iteration_ends))
    if not previous.steps or not last.steps or last.cut <= previous.cut:
        return 0
    if not _MIN_PROJECTION_STEP_COUNT <= previous.steps < last.steps:
        return 0
    # The iteration whose cut is `best_cost` may end at once, so it is excluded.
    iteration_count = (best_cost - last.cut) / (last.cut - previous.cut) - 1
    try:
        step_count = last.steps * math.pow(last.steps / previous.steps, iteration_count)
    except OverflowError:
        return math.inf
    return step_count / timeline.last_counted_step.number


def _get_slice_count(search: Search[Any]) -> int:
    """Return the number of time slices that `search` gets in each round."""
    capabilities = search.capabilities
    if search.is_enumerable or (capabilities.has_frontier and not capabilities.uses_heuristic):
        return 1  # On an implicit problem, an uninformed search mostly fills memory.
    if capabilities.priority == "f":
        return 21  # A* is the baseline for IDA*, so it gets about half of the time.
    return 3


def _get_best_cost(entries: Sequence[ComparisonEntry]) -> float | None:
    costs = [entry.result.best_cost for entry in entries if entry.result]
    return next((cost for cost in costs if cost is not None), None)


def _share_best_cost(entries: Sequence[ComparisonEntry]) -> None:
    """Rate each path of unknown optimality against the cost that another search has proved."""
    best_cost = _get_best_cost(entries)
    for entry in entries:
        result = entry.result
        if best_cost is None or not result or result.cost is None or result.best_cost is not None:
            continue
        is_optimal = result.cost <= best_cost + entry.search.tolerance
        entry.result = replace(result, best_cost=best_cost, optimal=is_optimal)
        if not is_optimal and entry.search.capabilities.ignores_costs:
            entry.result = replace(entry.result, why_not_optimal="algorithm")


def run_comparison(
    entries: Sequence[ComparisonEntry], seconds: float | None = None
) -> SlicedTask[None]:
    """Set each entry's result. The timeout is `seconds`, excluding heuristic preparation.

    If `seconds` is None, a search that is projected to far exceed the default timeout stops early.
    """
    is_implicit = not entries[0].search.is_enumerable
    default_timeout = IMPLICIT_TIMEOUT_SECONDS if is_implicit else DEFAULT_TIMEOUT_SECONDS
    deadline = monotonic() + (seconds or default_timeout)
    cache_count = sum(entry.search.supports_subtree_counting for entry in entries)
    capacity = DEFAULT_CAPACITY_BYTES // max(1, cache_count)

    def will_time_out(timeline: Timeline[Any], start_time: float, entry_deadline: float) -> bool:
        best_cost = _get_best_cost(entries)
        if seconds is not None or best_cost is None:
            return False
        now = monotonic()
        projected_seconds = (now - start_time) * project_work_ratio(timeline, best_cost)
        return projected_seconds > _TIMEOUT_MARGIN * (entry_deadline - now)

    def solve_entry(entry: ComparisonEntry) -> SlicedTask[None]:
        search = entry.search
        start_time = monotonic()
        yield from search.prepare_heuristic()
        timeline = create_timeline(search, capacity, is_single_pass=True)
        entry_deadline = deadline + monotonic() - start_time
        start_time = monotonic()
        job = SlicedJob(solve_incrementally(timeline, entry_deadline))
        while not job.run_slice(_SLICE_SECONDS):
            if entry_deadline and will_time_out(timeline, start_time, entry_deadline):
                entry_deadline = 0
                job = SlicedJob(solve_incrementally(timeline, entry_deadline))
            yield
        result = job.value
        if result.visited is not None and search.is_enumerable:
            entry.revisit_count = result.visited - (yield from timeline.count_visited_states())
        entry.result = result
        _share_best_cost(entries)

    jobs = []
    for entry in entries:
        jobs += [SlicedJob(solve_entry(entry))] * _get_slice_count(entry.search)
    while jobs := [job for job in jobs if not job.is_done]:
        for job in jobs:
            job.run_slice(_SLICE_SECONDS)
            yield
