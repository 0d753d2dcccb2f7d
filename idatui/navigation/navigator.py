"""The moves of a cursor, each of which counts the run as far as its destination."""

from collections.abc import Iterator

from idatui.cooperative import SlicedTask
from idatui.core.breakpoints import Breakpoints
from idatui.core.step import Step
from idatui.navigation.cursor import Cursor
from idatui.navigation.position import Position
from idatui.navigation.timeline import Timeline


class Navigator[State]:
    """Every method returns a cursor, and leaves the one that it is given unchanged."""

    def __init__(self, timeline: Timeline[State]) -> None:
        self.timeline = timeline

    def create_cursor_at(self, number: int) -> SlicedTask[Cursor[State]]:
        return self.timeline.create_cursor_at(number)

    def create_cursor_at_end(self) -> SlicedTask[Cursor[State]]:
        yield from self.timeline.count_steps()
        return (yield from self.create_cursor_at(self.timeline.last_counted_step.number))

    def create_cursor_at_iteration(self, number: int) -> SlicedTask[Cursor[State]]:
        """Return a cursor at the first step of iteration `number`, or at the end if it has none."""
        yield from self.timeline.count_steps(iterations=number - 1)
        earlier_ends = self.timeline.iteration_ends[: number - 1]
        return (
            yield from self.create_cursor_at(earlier_ends[-1].number + 1 if earlier_ends else 1)
        )

    def create_cursor_at_iteration_start(self, cursor: Cursor[State]) -> SlicedTask[Cursor[State]]:
        return self.create_cursor_at_iteration(cursor.step.iteration)

    def create_cursor_before(self, cursor: Cursor[State]) -> SlicedTask[Cursor[State]]:
        """Return a cursor one step earlier, for when `cursor.step_back` has no history left."""
        return self.create_cursor_at_offset(cursor, -1)

    def create_cursor_at_offset(
        self, cursor: Cursor[State], offset: int
    ) -> SlicedTask[Cursor[State]]:
        """Return a cursor `offset` steps after `cursor`, clamped to the first and last step."""
        return self.create_cursor_at(cursor.step.number + offset)

    def get_position(self, cursor: Cursor[State]) -> Position:
        return cursor.step.number

    def create_cursor_at_position(self, position: Position) -> SlicedTask[Cursor[State]]:
        assert isinstance(position, int)
        return self.create_cursor_at(position)

    def create_cursor_at_breakpoint(
        self, cursor: Cursor[State], breakpoints: Breakpoints[State], *, is_forward: bool
    ) -> SlicedTask[Cursor[State] | None]:
        """Return a cursor at the nearest step that hits a breakpoint, or None."""
        origin = (yield from self.create_exact_cursor(cursor)).step
        if is_forward:
            step = yield from self.timeline.find_next_breakpoint(origin, breakpoints)
        else:
            step = yield from self.timeline.find_previous_breakpoint(origin, breakpoints)
        return (yield from self.create_cursor_at(step.number)) if step else None

    def create_cursor_after_subtree(
        self, cursor: Cursor[State], depth: int
    ) -> SlicedTask[Cursor[State]]:
        """Return a cursor at the step that finishes the stack's node at `depth`."""
        end = yield from self.timeline.find_subtree_end(cursor.step, depth)
        return (yield from self.create_cursor_at(end.number))

    def refine_cursor(self, cursor: Cursor[State]) -> SlicedTask[Cursor[State]]:
        """Return a cursor at the same position whose `accuracy` is higher, unless it is exact."""
        yield
        return cursor

    def create_exact_cursor(self, cursor: Cursor[State]) -> SlicedTask[Cursor[State]]:
        while not cursor.is_exact:
            cursor = yield from self.refine_cursor(cursor)
        return cursor

    def iter_steps_at_offset(
        self, cursor: Cursor[State], offset: int
    ) -> SlicedTask[Iterator[Step[State]]]:
        """Iterate from `offset` steps after `cursor`, with the same numbering as `cursor`."""
        return self.iter_displayed_steps_from(cursor.step.number + offset)

    def iter_displayed_steps_from(self, number: int) -> SlicedTask[Iterator[Step[State]]]:
        """As `Timeline.iter_steps_from`, but `peak_nodes` may be that of a later step."""
        return self.timeline.iter_steps_from(number)
