"""The editors' table of a run's totals, before and after the latest edit."""

from dataclasses import dataclass

from textual.geometry import Size

from idatui.core.formatting import format_cost
from idatui.i18n import _
from idatui.session.totals import RunTotals
from idatui.tui.segments import Line, format_columns, indent_line, make_line
from idatui.tui.theme import BOLD, DIM
from idatui.tui.widgets.panel import Panel

_LABEL_COLUMN_WIDTH = 16


@dataclass(frozen=True)
class RunSummary:
    totals: RunTotals | None = None
    """None if there is no search."""
    is_unsolvable: bool = False

    def format_steps(self, max_width: int) -> str:
        return self.totals.format_steps(max_width, is_compact=True) if self.totals else "-"

    def format_iterations(self) -> str:
        return self.totals.format_iterations() if self.totals else "-"

    def format_cost(self) -> str:
        if not self.totals:
            return "-"
        if self.totals.path_cost is not None:
            return format_cost(self.totals.path_cost)
        return _("no path") if self.is_unsolvable else "?"


class RunSummaryPanel(Panel):
    DEFAULT_CSS = "RunSummaryPanel { height: 6; }"

    _current = RunSummary()
    _previous: RunSummary | None = None

    def show_summaries(self, current: RunSummary, previous: RunSummary | None) -> None:
        self._current = current
        self._previous = previous
        self.update_lines()

    def build_title(self, width: int) -> Line:
        return make_line(_("The run"), BOLD)

    def build_content(self, size: Size) -> list[Line]:
        max_width = (size.width - _LABEL_COLUMN_WIDTH) // 2
        columns = [["", _("Steps"), _("Iterations"), _("Cost")]]
        for heading, summary in ((_("now"), self._current), (_("before"), self._previous)):
            if summary:
                steps = summary.format_steps(max_width)
                columns.append([heading, steps, summary.format_iterations(), summary.format_cost()])
        gap = 1 if size.width < 36 else 3
        header, *rows = format_columns(list(zip(*columns, strict=True)), "<>>", gap)
        return [indent_line(line) for line in [make_line(header, DIM), *map(make_line, rows)]]
