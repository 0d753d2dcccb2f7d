"""One row per iteration, with a bar for its visits."""

from collections.abc import Mapping, Set
from itertools import product

from rich.cells import cell_len
from textual.geometry import Size

from idatui.core.formatting import format_estimate
from idatui.core.result import Iteration
from idatui.i18n import N_, _
from idatui.report.result import (
    ITERATION_HEADERS,
    UNCOUNTED,
    compute_bar_length,
    format_iteration_cells,
)
from idatui.tui.segments import Line, format_columns, indent_line, make_line, wrap_text
from idatui.tui.theme import ACCENT, BOLD, DIM
from idatui.tui.widgets.list_panel import ListPanel

_MAX_BAR_WIDTH = 40
_WIDTH_WITHOUT_COUNTS = 50
_COLUMN_SETS = ((0, 1, 2, 3, 4, 5), (0, 1, 3, 4, 5), (0, 1, 3, 5), (0, 1, 3))
"""Indexes of `ITERATION_HEADERS`. The least pruned f goes first: the next row's cut implies it."""


class IterationTable(ListPanel):
    """Row `index` is iteration `index + 1`."""

    TITLE = N_("Iterations")
    SHORT_TITLE = N_("Iter.")
    HEADER_HEIGHT = 1

    _iterations: Mapping[int, Iteration] = frozendict()
    _estimated_numbers: Set[int] = frozenset()
    _has_current_row = True
    _finished_count = 0
    _is_counting_paused = False

    def set_position(self, iteration_number: int | None, iteration_count: int) -> None:
        """`iteration_number` is None in a last iteration whose number is unknown."""
        self.row_count = iteration_count
        self.current_index = min(iteration_number or iteration_count, iteration_count) - 1
        self._has_current_row = iteration_number is not None

    def get_required_numbers(self) -> range:
        """Return the numbers of the visible iterations, and of the one before for its growth."""
        indexes = self.get_visible_range()
        return range(max(1, indexes.start), indexes.stop + 1)

    def show_iterations(
        self,
        iterations: Mapping[int, Iteration],
        estimates: Mapping[int, Iteration],
        finished_count: int,
        is_counting_paused: bool,
    ) -> None:
        self._iterations = {**iterations, **estimates}
        self._estimated_numbers = estimates.keys()
        self._finished_count = finished_count
        self._is_counting_paused = is_counting_paused
        self.update_lines()

    def build_content(self, size: Size) -> list[Line]:
        numbers = [index + 1 for index in self.get_visible_range()]
        iterations = [self._iterations[number] for number in numbers if number in self._iterations]
        count_width = max(9, (size.width - _WIDTH_WITHOUT_COUNTS) // 2)
        table = [[_(header) for header in ITERATION_HEADERS]]
        for iteration in iterations:
            previous = self._iterations.get(iteration.number - 1)
            cells = format_iteration_cells(iteration, previous, count_width)
            if iteration.number in self._estimated_numbers:
                counts = iteration.visited, iteration.pruned
                cells[3:] = [*(format_estimate(count or 0) for count in counts), ""]
                if iteration.number == self.row_count:
                    cells[2] = UNCOUNTED  # A sample does not give the last iteration's next cut.
            elif iteration.number > self._finished_count and iteration.visited is not None:
                cells[-1] = _("so far")
            table.append(cells)
        header, *texts = _format_table(table, size.width - 1)
        table_width = cell_len(header)
        bar_width = max(0, min(_MAX_BAR_WIDTH, size.width - table_width - 4))
        if bar_width >= cell_len(_("log scale")):
            header += "  " + _("log scale")
        max_visit_count = max((iteration.visited or 0 for iteration in iterations), default=0)
        lines = [make_line(" " + header, DIM)]
        for iteration, text in zip(iterations, texts, strict=True):
            index = iteration.number - 1
            if index == self.current_index and self._has_current_row:
                line = make_line("▶" + text.ljust(table_width), BOLD)
            else:
                line = make_line(" " + text.ljust(table_width))
            bar = "━" * compute_bar_length(iteration.visited or 0, max_visit_count, bar_width)
            line = self.highlight_row(index, line, size.with_width(table_width + 1))
            lines.append(line + make_line("  " + bar, ACCENT))
        if self._is_counting_paused:
            explanation = _(
                "Counting skips each subtree that it has met before. This run has too many that "
                "differ, so the rest must be worked through."
            )
            lines += map(indent_line, wrap_text(explanation, size.width - 2, DIM))
        return lines

    def build_subtitle(self, width: int) -> Line:
        is_focused = self.screen.focused is self
        return make_line(_("↑↓ choose, enter goes there"), DIM) if is_focused else []


def _format_table(table: list[list[str]], max_width: int) -> list[str]:
    """Format as many of the columns of `table` as fit `max_width`."""
    for columns, gap in product(_COLUMN_SETS, (2, 1)):
        rows = [[cells[column] for column in columns] for cells in table]
        texts = format_columns(rows, ">" * len(columns), gap=gap)
        if max(map(cell_len, texts)) <= max_width:
            break
    return texts
