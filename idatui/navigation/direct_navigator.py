"""Moves to a position from its stack alone, with counters that become exact later."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from operator import attrgetter
from time import monotonic

from idatui.algorithms.ida.search import iter_ida_steps
from idatui.cooperative import SlicedTask, run_until_deadline
from idatui.core.breakpoints import Breakpoints
from idatui.core.step import BACKTRACK, FOUND, ITERATION, Step
from idatui.counting.direct.outline import UNKNOWN_STEP_NUMBER
from idatui.counting.direct.relaxed_graph import DirectMethodError
from idatui.navigation.cursor import EXACT, Accuracy, Cursor, Precision
from idatui.navigation.direct_timeline import DirectTimeline
from idatui.navigation.navigator import Navigator
from idatui.navigation.position import Position, StackPosition
from idatui.navigation.position_builder import PositionBuilder
from idatui.navigation.step_numbering import (
    count_step_number,
    find_number_near_iteration_end,
    is_path_prefix,
)

_SUBTREE_TRIAL_SECONDS = 0.01
"""A subtree that the cache counts within this time keeps the cursor's counters exact."""
_CUTS_TIMEOUT_SECONDS = 0.05
_MAX_REWOUND_STEPS = 5000


class DirectNavigator[State](Navigator[State]):
    """Tries a direct method for each move, and falls back on `Navigator`, which counts.

    The fallback applies to a position that the subtree cache has already passed, and whenever a
    direct method raises `DirectMethodError`.
    """

    timeline: DirectTimeline[State]

    def __init__(self, timeline: DirectTimeline[State]) -> None:
        super().__init__(timeline)
        self._outline = timeline.outline
        self._builder = PositionBuilder(timeline)

    def create_cursor_at(self, number: int) -> SlicedTask[Cursor[State]]:
        number = yield from self.timeline.clamp_step_number(number)
        if number > self.timeline.cached_step_count:
            with suppress(DirectMethodError):
                step = yield from self._seek_backward(number)
                step = step or (yield from self.timeline.seek_step(number))
                return (yield from self._builder.create_cursor(step, EXACT))
        return (yield from super().create_cursor_at(number))

    def iter_displayed_steps_from(self, number: int) -> SlicedTask[Iterator[Step[State]]]:
        number = yield from self.timeline.clamp_step_number(number)
        with suppress(DirectMethodError):
            if step := (yield from self._seek_backward(number)):
                return chain([step], iter_ida_steps(self.timeline.search, step))
        return (yield from self.timeline.iter_steps_from(number))

    def create_cursor_at_end(self) -> SlicedTask[Cursor[State]]:
        timeline = self.timeline
        if not timeline.is_fully_counted and (yield from self._outline.wait_for_solution()):
            yield from run_until_deadline(timeline.find_cuts(), monotonic() + _CUTS_TIMEOUT_SECONDS)
            assert self._outline.solution
            step = (timeline.estimated_ends or [self._outline.solution])[-1]
            accuracy = Accuracy(self._get_precision(), has_iteration=self._outline.has_all_cuts)
            with suppress(DirectMethodError):
                return (yield from self._builder.create_cursor(step, accuracy))
        return (yield from super().create_cursor_at_end())

    def create_cursor_at_iteration(self, number: int) -> SlicedTask[Cursor[State]]:
        timeline = self.timeline
        outline = self._outline
        earlier_count = number - 1
        if earlier_count > len(timeline.iteration_ends) and not timeline.is_fully_counted:
            yield from outline.wait_for_cuts(earlier_count)
            if earlier_count <= len(outline.iteration_ends):
                end = (timeline.estimated_ends or outline.iteration_ends)[earlier_count - 1]
                step = end.create_iteration_step(end.node, timeline.search.compute_next_cut(end))
                accuracy = Accuracy(self._get_precision())
                with suppress(DirectMethodError):
                    return (yield from self._builder.create_cursor(step, accuracy))
            elif outline.has_all_cuts:
                return (yield from self.create_cursor_at_end())
        return (yield from super().create_cursor_at_iteration(number))

    def create_cursor_at_iteration_start(self, cursor: Cursor[State]) -> SlicedTask[Cursor[State]]:
        if cursor.accuracy.has_iteration:
            return (yield from super().create_cursor_at_iteration_start(cursor))
        step = replace(cursor.step, kind=ITERATION, node=self.timeline.first_step.node)
        return (yield from self._builder.create_cursor(step, cursor.accuracy))

    def create_cursor_at_offset(
        self, cursor: Cursor[State], offset: int
    ) -> SlicedTask[Cursor[State]]:
        if offset < 0 and cursor.step.kind is ITERATION and not cursor.accuracy.has_iteration:
            cursor = yield from self.refine_cursor(cursor)
        with suppress(DirectMethodError):
            if step := (yield from self._find_step_at_offset(cursor, offset)):
                return (yield from self._builder.create_cursor(step, cursor.accuracy))
        cursor = yield from self._count_with_cache(cursor)
        return (yield from super().create_cursor_at_offset(cursor, offset))

    def iter_steps_at_offset(
        self, cursor: Cursor[State], offset: int
    ) -> SlicedTask[Iterator[Step[State]]]:
        with suppress(DirectMethodError):
            if step := (yield from self._find_step_at_offset(cursor, offset)):
                return chain([step], iter_ida_steps(self.timeline.search, step))
        if not cursor.is_exact:
            return iter(())
        return (yield from super().iter_steps_at_offset(cursor, offset))

    def get_position(self, cursor: Cursor[State]) -> Position:
        if cursor.is_at_first_step:
            return 1
        step = cursor.step
        child_indexes = tuple(node.child_index for node in step.node.get_path())
        return StackPosition(step.kind, step.cut, child_indexes, step, cursor.accuracy)

    def create_cursor_at_position(self, position: Position) -> SlicedTask[Cursor[State]]:
        if isinstance(position, int):
            return (yield from self.create_cursor_at(position))
        step = position.step
        accuracy = position.accuracy
        if not self._is_cached(step, accuracy) and (yield from self._outline.wait_for_solution()):
            with suppress(DirectMethodError):
                return (yield from self._builder.create_cursor(step, accuracy))
        number = yield from count_step_number(self.timeline, step, accuracy)
        return (yield from super().create_cursor_at(number))

    def create_cursor_at_breakpoint(
        self, cursor: Cursor[State], breakpoints: Breakpoints[State], *, is_forward: bool
    ) -> SlicedTask[Cursor[State] | None]:
        if breakpoints.next_cut and not cursor.has_next_cut:
            number = (yield from self.create_exact_cursor(cursor)).step.number
            cursor = yield from super().create_cursor_at(number)
        is_cached = self._is_cached(cursor.step, cursor.accuracy)
        if is_forward and not is_cached and self._outline.solution:
            step = yield from self.timeline.find_next_breakpoint(cursor.step, breakpoints)
            if step is None:
                return None
            with suppress(DirectMethodError):
                return (yield from self._builder.create_cursor(step, cursor.accuracy))
        task = super().create_cursor_at_breakpoint(cursor, breakpoints, is_forward=is_forward)
        return (yield from task)

    def create_cursor_after_subtree(
        self, cursor: Cursor[State], depth: int
    ) -> SlicedTask[Cursor[State]]:
        origin = cursor.step
        outline = self._outline
        deadline = monotonic() + _SUBTREE_TRIAL_SECONDS
        end = yield from run_until_deadline(self.timeline.find_subtree_end(origin, depth), deadline)
        if end and self._is_cached(end, cursor.accuracy):
            return (yield from self.create_cursor_at(end.number))
        if solution := (yield from outline.wait_for_solution()):
            accuracy = cursor.accuracy
            if end is None:
                node = origin.stack[depth]
                if outline.is_last_iteration(origin) and is_path_prefix(node, solution.node):
                    return (yield from self.create_cursor_at_end())
                end = replace(origin, number=UNKNOWN_STEP_NUMBER, kind=BACKTRACK, node=node)
                accuracy = replace(accuracy, counters=Precision.UNKNOWN)
            with suppress(DirectMethodError):
                return (yield from self._builder.create_cursor(end, accuracy))
        counted_cursor = yield from self._count_with_cache(cursor)
        return (yield from super().create_cursor_after_subtree(counted_cursor, depth))

    def refine_cursor(self, cursor: Cursor[State]) -> SlicedTask[Cursor[State]]:
        if cursor.is_exact:
            return cursor
        refine = self._refine_counters if cursor.accuracy.has_iteration else self._refine_iteration
        with suppress(DirectMethodError):
            if refined_cursor := (yield from refine(cursor)):
                return refined_cursor
        return (yield from self._count_with_cache(cursor))

    def _refine_iteration(self, cursor: Cursor[State]) -> SlicedTask[Cursor[State] | None]:
        """Number the last iteration, which contains `cursor`. Return None if a cut is unknown."""
        yield from self._outline.wait_for_cuts()
        if not self._outline.has_all_cuts:
            return None
        step = replace(cursor.step, iteration=len(self._outline.iteration_ends) + 1)
        accuracy = replace(cursor.accuracy, has_iteration=True)
        return (yield from self._builder.create_cursor(step, accuracy))

    def _refine_counters(self, cursor: Cursor[State]) -> SlicedTask[Cursor[State] | None]:
        """Estimate or count the counters of `cursor`. Return None if the cache must count them."""
        timeline = self.timeline
        step = cursor.step
        needs_estimate = cursor.accuracy.counters is Precision.UNKNOWN
        yield from timeline.wait_for_totals(step.iteration, accepts_estimate=needs_estimate)
        if step.kind is FOUND and timeline.is_fully_counted:
            return (yield from self.create_cursor_at_end())
        if number := find_number_near_iteration_end(timeline, step):
            return (yield from self.create_cursor_at(number))
        is_sample = needs_estimate and bool(timeline.estimated_ends)
        if timeline.is_cached(step.iteration) or not (is_sample or timeline.is_fully_counted):
            return None
        ends = timeline.iteration_ends if timeline.is_fully_counted else timeline.estimated_ends
        step = yield from self._outline.count_position(step, ends, is_sample=is_sample)
        accuracy = Accuracy(Precision.ESTIMATED) if is_sample else EXACT
        return (yield from self._builder.create_cursor(step, accuracy))

    def _get_precision(self) -> Precision:
        """Return the precision of the counters at the end of an uncounted iteration."""
        return Precision.ESTIMATED if self.timeline.estimated_ends else Precision.UNKNOWN

    def _is_cached(self, step: Step[State], accuracy: Accuracy) -> bool:
        return accuracy == EXACT and step.number <= self.timeline.cached_step_count

    def _find_step_at_offset(
        self, cursor: Cursor[State], offset: int
    ) -> SlicedTask[Step[State] | None]:
        """Step from `cursor` by `offset`. Return None if a seek by number is the better method."""
        step = cursor.step
        is_distant = cursor.is_exact and abs(offset) > _MAX_REWOUND_STEPS
        if is_distant or self._is_cached(step, cursor.accuracy):
            return None
        if not (yield from self._outline.wait_for_solution()):
            return None
        if offset < 0:
            return (yield from self._builder.rewind_step(step, -offset, cursor.accuracy))
        for later_step in islice(iter_ida_steps(self.timeline.search, step), offset):
            step = later_step
            yield
        return step

    def _seek_backward(self, number: int) -> SlicedTask[Step[State] | None]:
        """Return step `number` if it is uncached and just before the end of its iteration."""
        ends = self.timeline.iteration_ends
        index = bisect_left(ends, number, key=attrgetter("number"))
        if number <= self.timeline.cached_step_count or index == len(ends):
            return None
        distance = ends[index].number - number
        if distance > _MAX_REWOUND_STEPS:
            return None
        step = yield from self._builder.rewind_step(ends[index], distance, EXACT)
        return replace(step, next_cut=(yield from self._outline.compute_next_cut(step)))

    def _count_with_cache(self, cursor: Cursor[State]) -> SlicedTask[Cursor[State]]:
        """Return an exact cursor at the position of `cursor`, by skipping earlier subtrees."""
        if cursor.is_exact:
            return cursor
        number = yield from count_step_number(self.timeline, cursor.step, cursor.accuracy)
        return (yield from super().create_cursor_at(number))
