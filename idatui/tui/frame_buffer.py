"""Reduces Textual's output to the cells that changed.

Textual repaints the whole screen whenever a dialog opens, the focus moves or the layout changes,
and whole rows otherwise. Over SSH that is most of the traffic.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from rich.cells import cell_len, split_graphemes

type Cell = tuple[str, str]
"""A grapheme and its SGR parameters. The right half of a wide grapheme is an empty string."""

_CURSOR_POSITION = re.compile(r"\x1b\[(\d+);(\d+)H")
_TEXT_RUN = re.compile(r"(?:\x1b\[([\d;]*)m)*([^\x1b\n]*)")
_UNKNOWN_CELL = (" ", "unknown")
_MAX_REWRITTEN_GAP = 5
"""Rewriting this many unchanged cells takes fewer bytes than moving the cursor over them."""


class FrameBuffer:
    """The cells that the terminal is known to show."""

    def __init__(self) -> None:
        self.resize(0, 0)

    def resize(self, width: int, height: int) -> None:
        self._width = width
        self._height = height
        self.invalidate()

    def invalidate(self) -> None:
        """Forget the content, so that the next frame is sent in full."""
        self._rows = [[_UNKNOWN_CELL] * self._width for _y in range(self._height)]

    def minimize_output(self, output: str) -> str:
        """Return output with the same effect as `output`. Anything but a frame is unchanged."""
        prefix, *fields = _CURSOR_POSITION.split(output)
        new_rows: dict[int, list[Cell]] = {}
        for row_number, column_number, content in zip(
            fields[::3], fields[1::3], fields[2::3], strict=True
        ):
            y = int(row_number) - 1
            x = int(column_number) - 1
            if y < self._height and x < self._width and content:
                cells = _parse_cells(content)[: self._width - x]
                if y not in new_rows:
                    new_rows[y] = self._rows[y].copy()
                new_rows[y][x : x + len(cells)] = cells
        return prefix + "".join(self._replace_rows(new_rows))

    def _replace_rows(self, new_rows: dict[int, list[Cell]]) -> Iterator[str]:
        current_style = ""
        for y, row in new_rows.items():
            for start, stop in _find_changed_spans(self._rows[y], row):
                yield f"\x1b[{y + 1};{start + 1}H"
                for grapheme, style in row[start:stop]:
                    if style != current_style:
                        yield _format_style_change(current_style, style)
                        current_style = style
                    yield grapheme
            self._rows[y] = row
        if current_style:
            yield _format_style_change(current_style, "")


FRAME_BUFFER = FrameBuffer()


def _format_style_change(old_style: str, new_style: str) -> str:
    if not new_style:
        return "\x1b[0m"
    return f"\x1b[0;{new_style}m" if old_style else f"\x1b[{new_style}m"


@lru_cache(maxsize=512)
def _parse_cells(content: str) -> tuple[Cell, ...]:
    """Parse text in which each styled run is followed by a reset, as Textual writes it."""
    cells: list[Cell] = []
    for parameters, text in _TEXT_RUN.findall(content):
        style = "" if parameters == "0" else parameters
        if text.isascii() or all(cell_len(character) == 1 for character in set(text)):
            cells += [(character, style) for character in text]
            continue
        for start, stop, width in split_graphemes(text)[0]:
            cells += [(text[start:stop], style), ("", style)][:width]
    return tuple(cells)


def _find_changed_spans(old_row: list[Cell], new_row: list[Cell]) -> list[tuple[int, int]]:
    """Return the start and stop columns to write. No span has an unknown cell or half a glyph."""
    spans: list[tuple[int, int]] = []
    if old_row == new_row:
        return spans
    for x, (old_cell, new_cell) in enumerate(zip(old_row, new_row, strict=True)):
        if old_cell == new_cell:
            continue
        start = x - 1 if x and not new_cell[0] else x
        if spans and start - spans[-1][1] <= _MAX_REWRITTEN_GAP:
            gap = new_row[spans[-1][1] : start]
            if _UNKNOWN_CELL not in gap:
                start = spans.pop()[0]
        spans.append((start, x + 1))
    return spans
