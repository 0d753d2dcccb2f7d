"""The status line of the tracer, which shows the position in the run when there is no message."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from textual import events
from textual.geometry import Size
from textual.message import Message

from idatui.session.totals import format_step_count
from idatui.tui.segments import Line, indent_line, make_line
from idatui.tui.theme import ACCENT, BOLD, DIM
from idatui.tui.widgets.text_lines import StatusLine

MAX_TICK_COUNT = 200
_MIN_BAR_WIDTH = 12


@dataclass(frozen=True)
class TimelinePosition:
    step_number: int
    step_count: int
    iteration_starts: Sequence[int]
    prefix: str = ""


class TimelineBar(StatusLine):
    """A bar from step 1 to the last step, with a tick where each iteration begins."""

    @dataclass
    class StepClicked(Message):
        step_number: int

    position: TimelinePosition | None = None
    """None shows the ordinary status line."""

    def _get_labels(self, position: TimelinePosition, width: int) -> tuple[str, str, int]:
        """Return the left label, the right label and the width of the bar between them."""
        available_width = width - 2 - cell_len(position.prefix)
        left = format_step_count(1) + " "
        right = " " + format_step_count(position.step_count, available_width // 2)
        return left, right, available_width - len(left) - len(right)

    def build_lines(self, size: Size) -> list[Line]:
        position = self.position
        if self.has_message or position is None:
            return super().build_lines(size)
        left, right, bar_width = self._get_labels(position, size.width)
        prefix = indent_line(make_line(position.prefix, BOLD))
        if bar_width < _MIN_BAR_WIDTH:
            return [prefix]

        def get_column(step_number: int) -> int:
            return (step_number - 1) * (bar_width - 1) // max(1, position.step_count - 1)

        column = get_column(position.step_number)
        glyphs = ["━"] * column + ["─"] * (bar_width - column)
        tick_columns = set(map(get_column, position.iteration_starts))
        if len(tick_columns) <= bar_width // 3:  # More would merge into a band.
            for tick_column in tick_columns:
                glyphs[tick_column] = "┼"
        past = make_line("".join(glyphs[:column]) + "●", ACCENT)
        future = make_line("".join(glyphs[column + 1 :]) + right, DIM)
        return [prefix + make_line(left, DIM) + past + future]

    def on_click(self, event: events.Click) -> None:
        position = self.position
        if self.has_message or position is None:
            return
        left, _right, bar_width = self._get_labels(position, self.outer_size.width)
        column = event.x - 1 - cell_len(position.prefix) - len(left)
        if bar_width >= _MIN_BAR_WIDTH and column >= -len(left):
            # Ceiling division gives the first step that is drawn at `column`.
            index = -(-column * (position.step_count - 1) // (bar_width - 1))
            self.post_message(self.StepClicked(1 + max(0, min(index, position.step_count - 1))))
