"""The timeline of algorithms without subtree counting. It seeks by replaying from checkpoints."""

import math
from collections.abc import Callable, Iterator
from itertools import chain

from idatui.algorithms.stepper import YIELD_INTERVAL, Stepper
from idatui.cooperative import SlicedTask
from idatui.core.breakpoints import Breakpoints
from idatui.core.step import ITERATION, Node, Step
from idatui.navigation.checkpoints import Checkpoints
from idatui.navigation.cursor import LOG_LENGTH, Cursor
from idatui.navigation.timeline import Timeline
from idatui.search import Search

_BYTES_PER_ENTRY = 100
_CHECKPOINT_OVERHEAD_ENTRIES = 200


class ReplayCursor[State](Cursor[State]):
    def __init__(self, stepper: Stepper[State]) -> None:
        super().__init__(stepper.search, stepper.step)
        self.stepper = stepper
        self.f_values = stepper.f_values
        self._steps = stepper.iter_steps()

    def has_visited(self, state: State) -> bool:
        return self.stepper.has_visited(state)

    def peek_frontier(self, max_count: int) -> list[Node[State]]:
        return self.stepper.peek_frontier(max_count)

    def get_closed_states(self) -> list[State]:
        return self.stepper.get_closed_states()

    def iter_pending_children(self, node: Node[State]) -> Iterator[Node[State]]:
        children = self.stepper.get_pending_children(node, self.stack)
        return super().iter_pending_children(node) if children is None else iter(children)

    def step_forward(self) -> bool:
        if (step := next(self._steps, None)) is None:
            return False
        self._history.append(self.step)
        self.step = step
        return True


class ReplayTimeline[State](Timeline[State]):
    def __init__(self, search: Search[State], capacity: int) -> None:
        """The checkpoints use about `capacity` bytes at most."""
        super().__init__(search)
        self._max_entries = capacity // _BYTES_PER_ENTRY
        self._counting_stepper = search.create_stepper()
        self._checkpoints = Checkpoints(
            self._counting_stepper.copy(),
            self._max_entries,
            lambda stepper: len(stepper) + _CHECKPOINT_OVERHEAD_ENTRIES,
        )
        self._recent_stepper = self._checkpoints.items[0]
        """A stepper shortly before the last seek target, which makes stepping back fast."""

    def _iter_counted_steps(self) -> Iterator[Step[State] | None]:
        stepper = self._counting_stepper
        previous_step = self.first_step
        next_checkpoint_number = YIELD_INTERVAL
        for step in stepper.iter_steps(skip_to=math.inf):
            if step.kind is ITERATION:
                if previous_step is not self.last_counted_step:
                    yield previous_step
                yield step
            elif step.number % YIELD_INTERVAL == 0:
                if step.number >= next_checkpoint_number and len(stepper) < self._max_entries:
                    self._checkpoints.add_item(stepper.copy())
                    interval = self._checkpoints.spacing * YIELD_INTERVAL
                    interval = max(interval, len(stepper) // 8)  # Amortizes the copy.
                    next_checkpoint_number = step.number + interval
                yield step
            previous_step = step
        yield previous_step

    def create_first_cursor(self) -> ReplayCursor[State]:
        return ReplayCursor(self._checkpoints.items[0].copy())

    def create_cursor_at(self, number: int) -> SlicedTask[ReplayCursor[State]]:
        number = yield from self.clamp_step_number(number)
        recent_number = self._recent_stepper.step.number
        if not number - 8 * LOG_LENGTH <= recent_number <= max(1, number - LOG_LENGTH):
            self._recent_stepper = yield from self.replay_to(number - 4 * LOG_LENGTH)
        cursor = ReplayCursor(self._recent_stepper.copy())
        while cursor.step.number < number:
            cursor.step_forward()
        return cursor

    def seek_step(self, number: int) -> SlicedTask[Step[State]]:
        number = yield from self.clamp_step_number(number)
        stepper = yield from self.replay_to(number)
        return stepper.step

    def iter_steps_from(self, number: int) -> SlicedTask[Iterator[Step[State]]]:
        stepper = yield from self.replay_to(number)
        return chain([stepper.step], stepper.iter_steps())

    def find_subtree_end(self, origin: Step[State], depth: int) -> SlicedTask[Step[State]]:
        stepper = yield from self.replay_to(origin.number)
        yield from _advance_until(
            stepper, lambda step, previous_step: stepper.is_subtree_end(step, depth)
        )
        return stepper.step

    def find_next_breakpoint(
        self, origin: Step[State], breakpoints: Breakpoints[State], until: float = math.inf
    ) -> SlicedTask[Step[State] | None]:
        stepper = yield from self.replay_to(origin.number)
        is_hit = yield from _advance_until(stepper, breakpoints.matches_step, until)
        return stepper.step if is_hit else None

    def count_visited_states(self) -> SlicedTask[int]:
        yield
        return self._counting_stepper.count_visited_states()

    def replay_to(self, number: int) -> SlicedTask[Stepper[State]]:
        """Return a new stepper at step `number`, clamped to the first and last step."""
        steppers = (*self._checkpoints.items, self._recent_stepper, self._counting_stepper)
        candidates = (stepper for stepper in steppers if stepper.step.number <= max(1, number))
        stepper = max(candidates, key=lambda stepper: stepper.step.number).copy()
        yield from _advance_until(
            stepper, lambda step, previous_step: False, number, skip_to=number
        )
        return stepper


def _advance_until[State](
    stepper: Stepper[State],
    should_stop: Callable[[Step[State], Step[State]], bool],
    last_number: float = math.inf,
    skip_to: float = 0,
) -> SlicedTask[bool]:
    """Advance `stepper` to `last_number` at most. Return whether `should_stop` matched a step."""
    previous_step = stepper.step
    if previous_step.number >= last_number:
        return False
    for step in stepper.iter_steps(skip_to):
        if should_stop(step, previous_step):
            return True
        if step.number >= last_number:
            break
        if step.number % YIELD_INTERVAL == 0:
            yield
        previous_step = step
    return False
