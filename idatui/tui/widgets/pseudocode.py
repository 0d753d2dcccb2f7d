"""The algorithm's pseudocode, with the current step's line marked."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Size

from idatui.algorithms.explainer import PseudocodeLine
from idatui.core.step import Kind
from idatui.i18n import N_, _
from idatui.tui.segments import Line, make_line
from idatui.tui.theme import CURRENT
from idatui.tui.widgets.list_panel import ListPanel

_MIN_TEXT_WIDTH = 10


class _Row(NamedTuple):
    prefix: str
    text: str
    is_current: bool


class Pseudocode(ListPanel):
    TITLE = N_("Code")

    _rows: Sequence[_Row] = ()

    def show_code(self, code: Sequence[PseudocodeLine], kind: Kind, width: int) -> None:
        """A line that is longer than `width` continues on further rows."""
        current_line = next(line for line in code if kind in line.kinds)
        max_width = max(1 + 2 * line.depth + cell_len(_(line.text)) for line in code)
        indent_width = 2 if max_width <= width else 1
        self._rows = []
        for line in code:
            indent = " " * (indent_width * line.depth)
            text_width = max(_MIN_TEXT_WIDTH, width - 1 - len(indent))
            first, *rest = textwrap.wrap(_(line.text), text_width, subsequent_indent="   ")
            is_current = line is current_line
            if is_current:
                self.current_index = len(self._rows)
            self._rows.append(_Row(("▶" if is_current else " ") + indent, first, is_current))
            self._rows += [_Row(f" {indent}   ", text.lstrip(), is_current) for text in rest]
        self.row_count = len(self._rows)
        self.update_lines()

    def build_content(self, size: Size) -> list[Line]:
        lines = []
        for index in self.get_visible_range():
            prefix, text, is_current = self._rows[index]
            line = make_line(prefix) + make_line(text, CURRENT if is_current else None)
            lines.append(self.highlight_row(index, line, size))
        return lines
