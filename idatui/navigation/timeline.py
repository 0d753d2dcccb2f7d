"""The interface for counting a run and seeking in it. Steps are recomputed, not recorded."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from idatui.cooperative import SlicedTask
from idatui.core.breakpoints import Breakpoints
from idatui.core.result import Iteration
from idatui.core.step import FOUND, ITERATION, TERMINAL_KINDS, VISIT, Step
from idatui.errors import InputError
from idatui.i18n import _, format_thousands
from idatui.navigation.cursor import Cursor
from idatui.search import Search

_STEPS_PER_YIELD = 256


def create_iteration[State](last_step: Step[State], previous_end: Step[State] | None) -> Iteration:
    """Return the totals of the steps after `previous_end`, up to `last_step`."""
    base = previous_end or replace(last_step, number=0, visited=0, pruned=0)
    return Iteration(
        number=last_step.iteration,
        first_step=base.number + 1,
        cut=last_step.cut,
        next_cut=last_step.next_cut,
        steps=last_step.number - base.number,
        visited=last_step.visited - base.visited,
        pruned=last_step.pruned - base.pruned,
    )


def require_step[State](reached_step: Step[State], step_number: int) -> None:
    """Raise `InputError` if a seek of `step_number` ended at the earlier `reached_step`."""
    if reached_step.number < step_number:
        step_count = format_thousands(reached_step.number)
        raise InputError(_("the run has only {steps} steps").format(steps=step_count))


class Timeline[State](ABC):
    """Counts a run lazily, as far as its callers need."""

    def __init__(self, search: Search[State]) -> None:
        self.search = search
        self.first_step = self.last_counted_step = search.create_first_step()
        self.iteration_ends: list[Step[State]] = []
        """The last step of each iteration that has been counted to its end."""
        self._counter = self._iter_counted_steps()

    @abstractmethod
    def _iter_counted_steps(self) -> Iterator[Step[State] | None]:
        """Yield None or a step periodically, including each iteration's first and last step."""

    @abstractmethod
    def create_first_cursor(self) -> Cursor[State]: ...

    @abstractmethod
    def create_cursor_at(self, number: int) -> SlicedTask[Cursor[State]]:
        """Return a cursor at step `number`, clamped to the first and last step."""

    @abstractmethod
    def seek_step(self, number: int) -> SlicedTask[Step[State]]:
        """Return step `number`, clamped to the first and last step."""

    @abstractmethod
    def iter_steps_from(self, number: int) -> SlicedTask[Iterator[Step[State]]]:
        """Return an iterator that starts at step `number`, clamped to the first and last step."""

    @abstractmethod
    def find_subtree_end(self, origin: Step[State], depth: int) -> SlicedTask[Step[State]]:
        """Return the step that ends the subtree of the node at `depth`, or the run's last step."""

    @abstractmethod
    def find_next_breakpoint(
        self, origin: Step[State], breakpoints: Breakpoints[State], until: float = math.inf
    ) -> SlicedTask[Step[State] | None]:
        """Return the first step after `origin`, up to number `until`, that hits a breakpoint."""

    @abstractmethod
    def count_visited_states(self) -> SlicedTask[int]:
        """Return the number of distinct states visited up to `last_counted_step`."""

    @property
    def is_fully_counted(self) -> bool:
        return self.last_counted_step.kind in TERMINAL_KINDS

    @property
    def iteration_count(self) -> int | None:
        """The number of iterations in the run, or None while that is unknown."""
        return self.last_counted_step.iteration if self.is_fully_counted else None

    @property
    def known_iteration_count(self) -> int:
        """The number of iterations whose cuts are known."""
        return self.last_counted_step.iteration

    @property
    def estimated_step_count(self) -> int | None:
        """An estimate of the run's steps; None if there is none, or the exact number is known."""
        return None

    @property
    def known_solution(self) -> Step[State] | None:
        """The `found` step if it has been computed. Only its node and cut are always valid."""
        return self.last_counted_step if self.last_counted_step.kind is FOUND else None

    @property
    def is_in_layered_pass(self) -> bool:
        """Whether the exact layered pass has begun and has not ended."""
        return False

    def get_iteration(self, number: int) -> Iteration:
        """Return iteration `number` (from 1), with totals up to `last_counted_step` or none."""
        ends = self.iteration_ends
        last_step = ends[number - 1] if number <= len(ends) else self.last_counted_step
        return create_iteration(last_step, ends[number - 2] if number > 1 else None)

    def get_estimated_iteration(self, number: int) -> Iteration | None:
        """Return estimated totals for an iteration that is not counted yet, if there are any."""
        return None

    def find_solution(self) -> SlicedTask[Step[State] | None]:
        """Return the `found` step if it can be had without more counting, perhaps uncounted."""
        yield from ()
        return self.known_solution

    def find_cuts(self) -> SlicedTask[None]:
        """Find as many of the cuts as can be had without counting."""
        yield from ()

    def compute_iteration_visit_counts(self, step: Step[State]) -> SlicedTask[Counter[State]]:
        """Return how often the whole iteration of `step` visits each state."""
        yield from self.count_steps(iterations=step.iteration)
        iteration = self.get_iteration(step.iteration)
        assert iteration.first_step and iteration.steps
        steps = yield from self.iter_steps_from(iteration.first_step)
        visit_counts: Counter[State] = Counter()
        for current_step in steps:
            if current_step.kind is VISIT:
                visit_counts[current_step.state] += 1
            if current_step.number >= iteration.first_step + iteration.steps - 1:
                break
            if current_step.number % _STEPS_PER_YIELD == 0:
                yield
        return visit_counts

    def count_steps(
        self, steps: float | None = None, iterations: int | None = None
    ) -> SlicedTask[None]:
        """Count to the end, or until at least `steps` steps or `iterations` are complete."""
        while not (
            self.is_fully_counted
            or (steps is not None and self.last_counted_step.number >= steps)
            or (iterations is not None and len(self.iteration_ends) >= iterations)
        ):
            if step := next(self._counter):
                if step.kind is ITERATION:
                    self.iteration_ends.append(self.last_counted_step)
                elif step.kind in TERMINAL_KINDS:
                    self.iteration_ends.append(step)
                self.last_counted_step = step
            yield

    def clamp_step_number(self, number: int) -> SlicedTask[int]:
        yield from self.count_steps(steps=number)
        return max(1, min(number, self.last_counted_step.number))

    def find_previous_breakpoint(
        self, origin: Step[State], breakpoints: Breakpoints[State]
    ) -> SlicedTask[Step[State] | None]:
        """Return the last step before `origin` that hits a breakpoint, by exponential search."""

        def find_first_hit(after: int, until: int) -> SlicedTask[Step[State] | None]:
            start = yield from self.seek_step(after)
            return (yield from self.find_next_breakpoint(start, breakpoints, until))

        hit = None
        high = origin.number - 1
        stride = 16
        while not hit and high > 1:
            low = max(1, high - stride)
            if not (hit := (yield from find_first_hit(low, high))):
                high = low
                stride *= 16
        while hit and hit.number < high:
            middle = (hit.number + high) // 2
            if later_hit := (yield from find_first_hit(middle, high)):
                hit = later_hit
            else:
                high = middle
        if not hit and origin.number > 1 and self.first_step.kind in breakpoints.kinds:
            return self.first_step
        return hit
