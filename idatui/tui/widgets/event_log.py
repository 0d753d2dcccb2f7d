"""Every step of the run, one per row."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len
from textual.geometry import Size

from idatui.algorithms.explainer import StepExplainer
from idatui.core.formatting import format_node_name
from idatui.core.step import (
    ABORT,
    FOUND,
    ITERATION,
    NO_PATH,
    PRUNE,
    REOPEN,
    SOLUTION,
    STOPPED,
    TERMINAL_KINDS,
    Step,
)
from idatui.core.step_labels import KIND_LABELS
from idatui.i18n import N_, _
from idatui.navigation.cursor import Cursor
from idatui.session.totals import format_step_count, format_step_number
from idatui.tui.segments import Line, format_columns, make_line, truncate_text
from idatui.tui.theme import ACCENT, ALERT, DIM, GOOD, PRUNED
from idatui.tui.widgets.list_panel import ListPanel

_KIND_STYLES = {
    ITERATION: ACCENT,
    PRUNE: PRUNED,
    FOUND: GOOD,
    SOLUTION: GOOD,
    NO_PATH: ALERT,
    STOPPED: ALERT,
    ABORT: ALERT,
    REOPEN: ALERT,
}
_MIN_EVENT_WIDTH = 27
"""The width that a row needs after its step number."""
_MIN_NUMBER_WIDTH = 7
_WIDE_PANEL_WIDTH = 50
_UNCOUNTED_ROW_COUNT = 5000
"""The rows after a step whose number is not exact."""


class EventLog(ListPanel):
    """Row `index` is step `index + 1`. Steps after the current one appear only when scrolled to."""

    TITLE = N_("Log")

    _explainer: StepExplainer | None = None
    _steps: Sequence[Step[Any]] = ()
    _cursor: Cursor[Any] | None = None

    def set_position(self, cursor: Cursor[Any], step_count: int) -> None:
        """Unless `cursor.is_exact`, only the differences between row indexes are meaningful."""
        step = cursor.step
        self._cursor = cursor
        self.current_index = step.number - 1
        if cursor.is_exact:
            self.row_count = step_count
        elif step.kind in TERMINAL_KINDS:
            self.row_count = step.number
        else:
            self.row_count = step.number + _UNCOUNTED_ROW_COUNT

    def get_followed_range(self) -> range:
        return range(max(0, self.current_index + 1 - self.page_height), self.current_index + 1)

    def get_visible_numbers(self) -> range:
        indexes = self.get_visible_range()
        return range(indexes.start + 1, indexes.stop + 1)

    def show_steps(self, explainer: StepExplainer, steps: Sequence[Step[Any]] | None) -> None:
        """`steps` are those of `get_visible_numbers`, or None while they are being computed."""
        self._explainer = explainer
        self._steps = steps or ()
        if steps and steps[-1].kind in TERMINAL_KINDS:
            self.row_count = steps[-1].number
        self.update_lines()

    def _has_relative_numbers(self, width: int) -> bool:
        """Return whether whole step numbers are not exact, or leave no space for the events."""
        if self._cursor and not self._cursor.is_exact:
            return True
        number_width = len(format_step_count(self.get_visible_range().stop))
        return number_width > max(_MIN_NUMBER_WIDTH, width - _MIN_EVENT_WIDTH)

    def build_content(self, size: Size) -> list[Line]:
        if not self._explainer or not self._steps:
            return [make_line(" …")]
        texts = self._format_rows(self._explainer, size.width)
        lines = []
        for step, text in zip(self._steps, texts, strict=True):
            index = step.number - 1
            style = DIM if index > self.current_index else _KIND_STYLES.get(step.kind)
            lines.append(self.highlight_row(index, make_line(text, style), size))
        return lines

    def _format_rows(self, explainer: StepExplainer, width: int) -> list[str]:
        """Align the columns if they fit `width`. Otherwise remove spaces, then shorten names."""
        has_relative_numbers = self._has_relative_numbers(width)
        rows = []
        for step in self._steps:
            offset = step.number - 1 - self.current_index
            number = str(offset) if has_relative_numbers else format_step_count(step.number)
            name = truncate_text(format_node_name(explainer.search, step.node), width // 2)
            rows.append([number, _(KIND_LABELS[step.kind]), name, explainer.summarize_step(step)])
        number_width = max(2, *(len(row[0]) for row in rows))
        kind_width = max(len(_(label)) for label in KIND_LABELS.values())
        for step, row in zip(self._steps, rows, strict=True):
            is_marked = self.has_selection and step.number - 1 == self.current_index
            row[0] = ("▶" if is_marked else " ") + row[0].rjust(number_width)
        padded_rows = [[number, kind.ljust(kind_width), *rest] for number, kind, *rest in rows]
        texts = format_columns(padded_rows, "><<<", gap=2 if width >= _WIDE_PANEL_WIDTH else 1)
        if max(map(cell_len, texts)) <= width:
            return texts
        return [
            _format_narrow_row(number, kind, name, text, width) for number, kind, name, text in rows
        ]

    def build_subtitle(self, width: int) -> Line:
        if self._cursor and self._has_relative_numbers(width + 2):
            number = format_step_number(self._cursor, width - 4)
            return make_line(f"0 = {number}", DIM)
        if self.has_selection:
            return make_line(_("enter goes there, esc closes"), DIM)
        return []


def _format_narrow_row(number: str, kind: str, name: str, summary: str, width: int) -> str:
    """Shorten a summary such as "f 7 > 5" to "f 7>5" and then to "f 7", before the name."""
    prefix = f"{number} {kind} "
    label, *terms = summary.split(" ")
    for text in summary, f"{label} {''.join(terms)}", " ".join([label, *terms[:1]]):
        suffix = f" {text}".rstrip()
        if cell_len(prefix + name + suffix) <= width:
            break
    return prefix + truncate_text(name, max(2, width - cell_len(prefix + suffix))) + suffix
