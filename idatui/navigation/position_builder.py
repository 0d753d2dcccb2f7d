"""Builds a cursor at a step that was not reached by counting."""

import math
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from time import monotonic

from idatui.cooperative import SlicedTask, run_until_deadline
from idatui.core.step import ITERATION, Step
from idatui.counting.direct.previous_steps import iter_previous_steps
from idatui.counting.direct.relaxed_graph import DirectMethodError
from idatui.counting.state_statistics import compute_min_f_by_state
from idatui.navigation.cursor import EXACT, LOG_LENGTH, Accuracy, Cursor, StackCursor
from idatui.navigation.direct_timeline import DirectTimeline

_NEXT_CUT_TIMEOUT_SECONDS = 0.1


class PositionBuilder[State]:
    def __init__(self, timeline: DirectTimeline[State]) -> None:
        self._timeline = timeline
        self._search = timeline.search
        self._outline = timeline.outline

    def create_cursor(self, step: Step[State], accuracy: Accuracy) -> SlicedTask[Cursor[State]]:
        """Return a cursor at `step`, with the history and the f values that stepping would give.

        Raises:
            DirectMethodError: If the next cut of an iteration before the last is out of reach.
        """
        origin = yield from self.rewind_step(step, 2 * LOG_LENGTH, accuracy)
        step_count = step.number - origin.number
        task = self._outline.compute_next_cut(origin)
        next_cut: float | None = None
        if self._outline.is_last_iteration(origin):
            # No iteration follows, so the value is only displayed, and can be left unknown.
            with suppress(DirectMethodError):
                deadline = monotonic() + _NEXT_CUT_TIMEOUT_SECONDS
                next_cut = yield from run_until_deadline(task, deadline)
        else:
            next_cut = yield from task
        origin = replace(origin, next_cut=math.inf if next_cut is None else next_cut)
        if origin.kind is ITERATION and origin.iteration == 1 and accuracy.has_iteration:
            origin = self._timeline.first_step
            accuracy = EXACT
        f_values = yield from compute_min_f_by_state(self._search, origin)
        cursor = StackCursor(self._search, origin, f_values)
        cursor.accuracy = accuracy
        cursor.has_next_cut = next_cut is not None
        for _step in range(step_count):
            cursor.step_forward()
        return cursor

    def rewind_step(
        self, step: Step[State], step_count: int, accuracy: Accuracy
    ) -> SlicedTask[Step[State]]:
        """Return the step `step_count` before `step`, or the earliest that can be identified."""
        number = step.number - step_count
        while True:
            for previous_step in islice(
                iter_previous_steps(self._search, step), step.number - number
            ):
                step = previous_step
                yield
            if step.number == number or step.iteration == 1 or not accuracy.has_iteration:
                return step
            ends = self._timeline.iteration_ends
            if len(ends) < step.iteration - 1:
                yield from self._outline.wait_for_cuts(step.iteration - 1)
                ends = self._outline.iteration_ends
            if len(ends) < step.iteration - 1:
                raise DirectMethodError
            step = replace(
                ends[step.iteration - 2],
                number=step.number - 1,
                visited=step.visited,
                pruned=step.pruned,
                peak_nodes=step.peak_nodes,
            )
