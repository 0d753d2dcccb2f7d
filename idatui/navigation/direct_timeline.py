"""The timeline of IDA* on a board or graph, whose path and cuts need no count."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from idatui.cooperative import SlicedJob, SlicedTask
from idatui.core.result import Iteration
from idatui.core.step import BACKTRACK, FOUND, Step
from idatui.counting.direct.outline import RunOutline, compute_visit_counts
from idatui.counting.direct.relaxed_graph import DirectMethodError
from idatui.counting.subtree_cache import DEFAULT_CAPACITY_BYTES
from idatui.navigation.counting_timeline import CountingTimeline
from idatui.navigation.timeline import create_iteration
from idatui.search import Search

_CACHE_TRIAL_SECONDS = 0.02
"""The subtree cache runs alone for this long, which is enough for most small boards."""
_MIN_CACHE_SECONDS = 0.25
_CACHE_SECONDS_PER_NODE = 80e-6
"""The layered pass starts once the cache has had a share of the least time that it would take."""
_OUTLINE_SHARE = 4
_EXACT_SHARE = 16
"""The seconds for the direct methods per second of the cache, before and after the estimate."""
_MIN_CACHE_BYTES = 6 << 20


class DirectTimeline[State](CountingTimeline[State]):
    """Counts with the subtree cache and the layered pass in turns, until either one finishes."""

    def __init__(self, search: Search[State], capacity: int = DEFAULT_CAPACITY_BYTES) -> None:
        super().__init__(search, capacity)
        self.outline = RunOutline(search)
        self.estimated_ends: list[Step[State]] = []
        self.is_counting_directly = True
        self.cached_step_count = 1
        """The number of steps through which the subtree cache has passed."""

    def _iter_counted_steps(self) -> Iterator[Step[State] | None]:
        cached_steps = super()._iter_counted_steps()
        direct_job = SlicedJob(self._count_directly())
        cache_seconds = 0.0
        direct_seconds = 0.0
        while not (direct_job.is_done and direct_job.value):
            start_time = perf_counter()
            if direct_job.is_done or direct_seconds >= self._get_direct_allowance(cache_seconds):
                step = next(cached_steps)
                cache_seconds += perf_counter() - start_time
                if step:
                    self.cached_step_count = step.number
                yield step
            else:
                direct_job.run_slice(0)
                direct_seconds += perf_counter() - start_time
                yield None
        for end in direct_job.value[len(self.iteration_ends) :]:
            yield end
            if end.kind is not FOUND:
                yield end.create_iteration_step(end.node, self.search.compute_next_cut(end))

    def _get_direct_allowance(self, cache_seconds: float) -> float:
        """Return the total seconds that the direct methods may use, given those of the cache."""
        if self.estimated_ends:
            return _EXACT_SHARE * cache_seconds
        min_cache_seconds = _CACHE_TRIAL_SECONDS
        if self.outline.has_all_cuts:
            node_count = self.outline.node_count
            min_cache_seconds = max(_MIN_CACHE_SECONDS, _CACHE_SECONDS_PER_NODE * node_count)
        return _OUTLINE_SHARE * cache_seconds if cache_seconds >= min_cache_seconds else 0

    def _count_directly(self) -> SlicedTask[list[Step[State]]]:
        """Return the last step of every iteration, or an empty list if only the cache can count."""
        outline = self.outline
        exact_ends = []
        capacity = self.cache.capacity
        min_capacity = min(capacity, _MIN_CACHE_BYTES)
        yield from outline.wait_for_cuts()
        yield  # The allowance changes here, before numpy is imported.
        with suppress(DirectMethodError):
            if outline.has_all_cuts:
                self.estimated_ends = yield from outline.count_iterations(is_sample=True)
                self.cache.capacity = min_capacity
                exact_ends = yield from outline.count_iterations(is_sample=False)
        # A heat map or a position repeats the pass, so the cache leaves that memory free.
        self.cache.capacity = max(min_capacity, capacity - outline.peak_table_bytes)
        self.is_counting_directly = False
        return exact_ends

    def wait_for_totals(self, iteration: int, *, accepts_estimate: bool) -> SlicedTask[None]:
        """Count until the direct methods end, or `iteration` is cached or acceptably estimated."""
        counting = self.count_steps()
        while self.is_counting_directly and not self.is_fully_counted:
            if self.is_cached(iteration) or (accepts_estimate and self.estimated_ends):
                return
            yield next(counting)

    def find_solution(self) -> SlicedTask[Step[State] | None]:
        if self.is_fully_counted:
            return (yield from super().find_solution())
        return (yield from self.outline.wait_for_solution())

    def find_cuts(self) -> SlicedTask[None]:
        if not self.is_fully_counted:
            yield from self.outline.wait_for_cuts()

    @property
    def iteration_count(self) -> int | None:
        if not self.is_fully_counted and self.outline.has_all_cuts:
            return len(self.outline.iteration_ends) + 1
        return super().iteration_count

    @property
    def known_iteration_count(self) -> int:
        if self.is_fully_counted:
            return super().known_iteration_count
        return max(len(self.iteration_ends), len(self.outline.iteration_ends)) + 1

    @property
    def known_solution(self) -> Step[State] | None:
        return super().known_solution if self.is_fully_counted else self.outline.solution

    @property
    def is_in_layered_pass(self) -> bool:
        return self.is_counting_directly and self.estimated_step_count is not None

    def get_iteration(self, number: int) -> Iteration:
        outline = self.outline
        if number <= len(self.iteration_ends) or outline.solution is None:
            return super().get_iteration(number)
        ends = max(self.iteration_ends, outline.iteration_ends, key=len)
        if number <= len(ends):
            return Iteration(number, None, ends[number - 1].cut, ends[number - 1].next_cut)
        cut = self.search.compute_next_cut(ends[-1]) if ends else self.first_step.cut
        return Iteration(number, None, cut, None)

    def get_estimated_iteration(self, number: int) -> Iteration | None:
        if number <= len(self.iteration_ends) or not self.estimated_ends:
            return None
        ends = self.estimated_ends
        return create_iteration(ends[number - 1], ends[number - 2] if number > 1 else None)

    @property
    def estimated_step_count(self) -> int | None:
        if self.is_fully_counted or not self.estimated_ends:
            return None
        return max(self.estimated_ends[-1].number, self.last_counted_step.number)

    def compute_iteration_visit_counts(self, step: Step[State]) -> SlicedTask[Counter[State]]:
        solution = None
        if not self.is_cached(step.iteration):
            solution = yield from self.outline.wait_for_solution()
        if solution:
            end = replace(step, kind=BACKTRACK, node=self.first_step.node)
            with suppress(DirectMethodError):
                last_step = solution if self.outline.is_last_iteration(step) else end
                return (yield from compute_visit_counts(self.search, last_step))
        return (yield from super().compute_iteration_visit_counts(step))

    def is_cached(self, iteration: int) -> bool:
        """Return whether the subtree cache has passed through all of `iteration`."""
        ends = self.iteration_ends
        return iteration <= len(ends) and ends[iteration - 1].number <= self.cached_step_count
