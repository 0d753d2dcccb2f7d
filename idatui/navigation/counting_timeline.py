"""The timeline of IDA*, DLS and IDDFS, which seeks by skipping counted subtrees."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from operator import attrgetter

from idatui.algorithms.ida.search import iter_ida_steps
from idatui.cooperative import SlicedTask
from idatui.core.breakpoints import Breakpoints
from idatui.core.problem import EnumerableProblem
from idatui.core.step import Step
from idatui.counting.direct.outline import compute_visit_counts
from idatui.counting.direct.relaxed_graph import DirectMethodError
from idatui.counting.fast_forward import fast_forward
from idatui.counting.state_statistics import compute_min_f_by_state
from idatui.counting.stop_condition import StopCondition
from idatui.counting.subtree_cache import DEFAULT_CAPACITY_BYTES, SubtreeCache
from idatui.navigation.checkpoints import Checkpoints
from idatui.navigation.cursor import LOG_LENGTH, StackCursor
from idatui.navigation.timeline import Timeline
from idatui.search import Search

_MAX_CHECKPOINT_NODES = 100_000
_MAX_STEPPED_ITERATION_LENGTH = 50_000
"""Stepping through this many steps for a heat map takes less time than importing numpy."""
_get_number = attrgetter("number")


class CountingTimeline[State](Timeline[State]):
    def __init__(self, search: Search[State], capacity: int = DEFAULT_CAPACITY_BYTES) -> None:
        super().__init__(search)
        self.cache = SubtreeCache(search, capacity)
        # A seek recounts evicted subtrees, so it must start near its target.
        self._checkpoints = Checkpoints(
            self.first_step, _MAX_CHECKPOINT_NODES, lambda step: step.node.depth + 2
        )

    def _iter_counted_steps(self) -> Iterator[Step[State] | None]:
        steps_since_checkpoint = 0
        for step in fast_forward(self.cache, self.first_step):
            if step:
                steps_since_checkpoint += 1
                if steps_since_checkpoint >= self._checkpoints.spacing:
                    self._checkpoints.add_item(step)
                    steps_since_checkpoint = 0
            yield step

    def create_first_cursor(self) -> StackCursor[State]:
        return StackCursor(self.search, self.first_step, {})

    def create_cursor_at(self, number: int) -> SlicedTask[StackCursor[State]]:
        number = yield from self.clamp_step_number(number)
        step = yield from self.seek_step(number - 2 * LOG_LENGTH)
        f_values: dict[State, float] = {}
        if self.search.is_enumerable:
            f_values = yield from compute_min_f_by_state(self.search, step)
        cursor = StackCursor(self.search, step, f_values)
        while cursor.step.number < number:
            cursor.step_forward()
        return cursor

    def seek_step(self, number: int) -> SlicedTask[Step[State]]:
        number = yield from self.clamp_step_number(number)
        step_lists = self._checkpoints.items, self.iteration_ends, [self.last_counted_step]
        nearest = (
            steps[index - 1]
            for steps in step_lists
            if (index := bisect(steps, number, key=_get_number))
        )
        origin = max(nearest, key=_get_number)
        if origin.number == number:
            return origin
        return (
            yield from self._advance_to_stop(
                origin, StopCondition(self.cache, origin, until=number)
            )
        )

    def iter_steps_from(self, number: int) -> SlicedTask[Iterator[Step[State]]]:
        step = yield from self.seek_step(number)
        return chain([step], iter_ida_steps(self.search, step))

    def find_subtree_end(self, origin: Step[State], depth: int) -> SlicedTask[Step[State]]:
        return self._advance_to_stop(
            origin, StopCondition(self.cache, origin, backtrack_depth=depth)
        )

    def find_next_breakpoint(
        self, origin: Step[State], breakpoints: Breakpoints[State], until: float = math.inf
    ) -> SlicedTask[Step[State] | None]:
        stop = StopCondition(self.cache, origin, until=until, breakpoints=breakpoints)
        step = yield from self._advance_to_stop(origin, stop)
        return step if stop.has_hit_breakpoint else None

    def compute_iteration_visit_counts(self, step: Step[State]) -> SlicedTask[Counter[State]]:
        yield from self.count_steps(iterations=step.iteration)
        is_long = (self.get_iteration(step.iteration).steps or 0) > _MAX_STEPPED_ITERATION_LENGTH
        if is_long and isinstance(self.search.problem, EnumerableProblem):
            with suppress(DirectMethodError):
                end = self.iteration_ends[step.iteration - 1]
                return (yield from compute_visit_counts(self.search, end))
        return (yield from super().compute_iteration_visit_counts(step))

    def count_visited_states(self) -> SlicedTask[int]:
        # A complete iteration visits every state that the previous iteration visited.
        visited: set[State] = set()
        for step in [*self.iteration_ends[-2:], self.last_counted_step]:
            f_values = yield from compute_min_f_by_state(self.search, step)
            visited.update(
                state for state, f in f_values.items() if f <= self.search.get_f_limit(step.cut)
            )
        return len(visited)

    def _advance_to_stop(
        self, origin: Step[State], stop: StopCondition[State]
    ) -> SlicedTask[Step[State]]:
        step = origin
        for reached in fast_forward(self.cache, origin, stop):
            step = reached or step
            yield
        return step
