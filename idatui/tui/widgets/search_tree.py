"""The search tree of the current iteration, as an outline that grows downward."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from textual.geometry import Size

from idatui.core.formatting import format_cost, format_node_name
from idatui.core.search_rules import SearchRules
from idatui.core.step import Node
from idatui.i18n import N_, _
from idatui.navigation.search_tree import SearchTreeRow
from idatui.session.totals import UNKNOWN_VALUE, format_step_count
from idatui.tui import theme
from idatui.tui.segments import Line, format_columns, make_line, truncate_text
from idatui.tui.widgets.list_panel import ListPanel
from idatui.tui.widgets.stack_model import get_cost_columns

_MAX_SCROLLED_ROW_COUNT = 400
_MAX_NAME_WIDTH = 14
_MIN_INDENT_WIDTH = 4


class SearchTree(ListPanel):
    TITLE = N_("Tree")
    HEADER_HEIGHT = 1

    _search: SearchRules[Any] | None = None
    _rows: Sequence[SearchTreeRow[Any]] | None = None
    _earlier_visit_count: int | None = 0
    _is_path_found = False

    def get_required_row_count(self) -> int:
        """Return the number of rows to supply. More rows expand more of the finished subtrees."""
        return _MAX_SCROLLED_ROW_COUNT if self.has_selection else self.page_height

    def show_rows(
        self,
        search: SearchRules[Any],
        rows: Sequence[SearchTreeRow[Any]] | None,
        earlier_visit_count: int | None,
        is_path_found: bool,
    ) -> None:
        """`rows` is None while they are being computed."""
        self._search = search
        self._rows = rows
        self._earlier_visit_count = earlier_visit_count
        self._is_path_found = is_path_found
        if rows is not None:
            self.row_count = len(rows)
            current_indexes = (index for index, row in enumerate(rows) if row.is_current)
            self.current_index = next(current_indexes, max(0, len(rows) - 1))
        self.update_lines()

    def get_selected_node(self) -> Node[Any] | None:
        index = self.selected_index
        return self._rows[index].node if self._rows and index is not None else None

    def build_content(self, size: Size) -> list[Line]:
        if self._rows is None or self._search is None:
            return [make_line(" …")]
        if not self._rows:
            return [make_line(" " + _("Nothing is visited yet."), theme.DIM)]
        indexes = self.get_visible_range()
        rows = self._rows[indexes.start : indexes.stop]
        number_header, *numbers = format_columns(
            [["#"], *([self._format_visit_number(row)] for row in rows)], ">"
        )
        number_width = len(number_header) + 1
        labels = [_format_label(self._search, row) for row in rows]
        label_width = max(map(cell_len, labels))
        max_value_width = size.width - number_width - label_width - _MIN_INDENT_WIDTH - 2
        value_header, *values = _format_values(
            rows, get_cost_columns(self._search), max_value_width
        )
        value_width = max(map(cell_len, [value_header, *values]))
        outline_width = max(label_width, size.width - number_width - value_width - 2)
        depths = [row.node.depth for row in self._rows[indexes.start :]]
        branches = _format_branches(depths, len(rows), outline_width - label_width)
        outline_width = min(outline_width, max(map(len, branches)) + label_width + 2)
        header = f"{number_header:>{number_width}} {'':{outline_width}} {value_header}"
        lines = [make_line(header, theme.DIM)]
        for index, row, number, branch, label, text in zip(
            indexes, rows, numbers, branches, labels, values, strict=True
        ):
            label = set_cell_size(label, outline_width - len(branch))
            line = [
                *make_line(f"{number:>{number_width}} "),
                *make_line(branch, theme.DIM),
                *make_line(f"{label} {text}", self._get_row_style(row)),
            ]
            lines.append(self.highlight_row(index, line, size))
        return lines

    def build_subtitle(self, width: int) -> Line:
        if self._search and self._search.capabilities.has_frontier:
            return make_line(_("▶ path  + open  ∘ closed"), theme.DIM)
        return make_line(_("▶ on stack  ∘ done  × pruned"), theme.DIM)

    def _format_visit_number(self, row: SearchTreeRow[Any]) -> str:
        if row.visit_number is None:
            return ""
        if not row.is_counted or self._earlier_visit_count is None:
            return UNKNOWN_VALUE
        return format_step_count(row.visit_number - self._earlier_visit_count, 9)

    def _get_row_style(self, row: SearchTreeRow[Any]) -> Style | None:
        if row.is_on_stack:
            return theme.GOOD if self._is_path_found else theme.ACCENT + theme.BOLD
        if row.is_open:
            return theme.GOOD
        return theme.PRUNED if row.visit_number is None else None


def _format_label(search: SearchRules[Any], row: SearchTreeRow[Any]) -> str:
    marker = "×" if row.visit_number is None else "∘"
    if row.is_open:
        marker = "+"
    name = truncate_text(format_node_name(search, row.node), _MAX_NAME_WIDTH)
    return f"{'▶' if row.is_on_stack else marker} {name}"


def _is_uncounted_subtree(row: SearchTreeRow[Any]) -> bool:
    return not row.is_counted and not row.is_on_stack


def _format_values(
    rows: Sequence[SearchTreeRow[Any]], columns: Sequence[str], max_width: int
) -> list[str]:
    """Return a header and a text for each row. If `columns` do not fit, only the last is kept."""
    has_collapsed_rows = any(
        any(row.collapsed_counts) or _is_uncounted_subtree(row) for row in rows
    )
    table = [[*columns, _("folded") if has_collapsed_rows else ""]]
    for row in rows:
        collapsed = UNKNOWN_VALUE if _is_uncounted_subtree(row) else ""
        if any(row.collapsed_counts):
            visits, prunes = (format_step_count(count, 7) for count in row.collapsed_counts)
            collapsed = f"{visits}∘ {prunes}×"
        table.append([*(format_cost(getattr(row.node, name)) for name in columns), collapsed])
    texts = format_columns(table, ">" * len(columns) + "<")
    if max(map(cell_len, texts)) <= max_width:
        return texts
    return format_columns([cells[-2:] for cells in table], "><")


def _format_branches(depths: Sequence[int], row_count: int, max_width: int) -> list[str]:
    """Return the tree lines of the first `row_count` rows of `depths`, in `max_width` cells.

    A deep tree gets one cell per level, and then its shallowest levels are elided.
    """
    min_depth = min(depths[:row_count])
    max_depth = max(depths[:row_count])
    level_width = 2 if 2 * (max_depth - min_depth + 1) <= max_width else 1
    root_depth = max(min_depth - 1, 0, max_depth - max(1, max_width))
    branches = []
    continued_depths: set[int] = set()
    for depth in reversed(depths):
        parts = [
            "│ " if level in continued_depths else "  " for level in range(root_depth + 1, depth)
        ]
        if depth > root_depth:
            parts.append("├─" if depth in continued_depths else "╰─")
        elif depth:
            parts.append("… ")
        branches.append("".join(part[:level_width] for part in parts))
        continued_depths = {level for level in continued_depths if level < depth} | {depth}
    return branches[::-1][:row_count]
