"""The list of the current screen's keys, grouped by task."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from idatui.i18n import N_, _
from idatui.tui.bindings import HELP, bind_key, get_declared_keys
from idatui.tui.key_help import HelpRow, group_bindings
from idatui.tui.modals.base import convert_lines
from idatui.tui.modals.page import SCROLL_BINDINGS, PageModal
from idatui.tui.segments import Line, join_lines, make_line, pad_or_truncate, wrap_text
from idatui.tui.theme import ACCENT, BOLD, DIM

_MIN_COLUMN_WIDTH = 36
_MAX_COLUMN_WIDTH = 46
_MAX_COLUMN_COUNT = 3
_GAP = "  "
_FRAME_WIDTH = 5
"""The border, the padding and the scrollbar."""
_FRAME_HEIGHT = 3


class HelpModal(PageModal[str]):
    """Returns the key that closed it, unless that is one of its own."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *SCROLL_BINDINGS,
        bind_key(
            "escape,?,f1,q,enter,ctrl+c", "cancel", label=N_("close; any other key acts at once")
        ),
    ]

    def __init__(self, bindings: Sequence[Binding]) -> None:
        super().__init__(_("Keys"))
        self._groups = group_bindings(bindings)
        self._help_keys = {binding.key for binding in bindings if binding.id == HELP.id}
        self._table = Static()

    def compose_page(self) -> ComposeResult:
        yield self._table

    def on_mount(self) -> None:
        self._update_table()

    def on_resize(self) -> None:
        self._update_table()

    def _update_table(self) -> None:
        available_width = self.app.size.width - _FRAME_WIDTH + len(_GAP)
        max_count = min(_MAX_COLUMN_COUNT, len(self._groups))
        column_count = max(1, min(max_count, available_width // (_MIN_COLUMN_WIDTH + len(_GAP))))
        column_width = min(_MAX_COLUMN_WIDTH, available_width // column_count - len(_GAP))
        width = column_count * (column_width + len(_GAP)) - len(_GAP)
        blocks = [_build_group(*group, column_width) for group in self._groups.items()]
        lines = [
            join_lines((pad_or_truncate(cell or [], column_width) for cell in cells), _GAP)
            for cells in zip_longest(*_fill_columns(blocks, column_count))
        ]
        primer = _(
            "f = g + h: the cost so far, plus an estimate of the rest. A node whose f is over "
            "the cut is pruned, and the least f pruned becomes the next cut."
        )
        lines += wrap_text(primer, width, DIM)
        self._table.update(convert_lines(lines))
        dialog = self.query_one("#dialog")
        dialog.styles.width = width + _FRAME_WIDTH + 1
        dialog.styles.height = len(lines) + _FRAME_HEIGHT

    def on_key(self, event: events.Key) -> None:
        if event.key not in get_declared_keys(self):
            event.stop()
            self.dismiss(None if event.key in self._help_keys else event.key)


def _build_group(heading: str, rows: Sequence[HelpRow], width: int) -> list[Line]:
    key_width = max(cell_len(row.keys) for row in rows) + 2
    lines = [make_line(heading, ACCENT + BOLD)]
    for row in rows:
        help_lines = wrap_text(row.help_text, width - key_width)
        for keys, help_line in zip_longest([row.keys], help_lines):
            lines.append(pad_or_truncate(make_line(keys or "", BOLD), key_width) + help_line)
    return [*lines, []]


def _fill_columns(blocks: Sequence[list[Line]], column_count: int) -> list[list[Line]]:
    """Append each block to the column that is shortest so far."""
    columns: list[list[Line]] = [[] for _index in range(column_count)]
    for block in blocks:
        min(columns, key=len).extend(block)
    return columns
