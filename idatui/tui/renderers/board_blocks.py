"""Blocks: the rectangles of characters that show one cell of a board, or several in an overview."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from idatui.core.formatting import format_cost
from idatui.domains.grid.terrain import WALL
from idatui.tui.renderers.board_cells import (
    FREE_APPEARANCE,
    TERRAIN_PREFIX,
    WALL_APPEARANCE,
    BoardCells,
)
from idatui.tui.renderers.overlay import CellAppearance
from idatui.tui.theme import DIM, SELECTED

_SHADES = (FREE_APPEARANCE, *(CellAppearance(glyph, DIM) for glyph in "░▒▓"), WALL_APPEARANCE)


class ZoomLevel(NamedTuple):
    """A block is `width` by `height` characters, and shows `rows` by `columns` cells."""

    width: int
    height: int
    rows: int = 1
    columns: int = 1


@lru_cache(maxsize=4096, typed=True)
def render_block(appearance: CellAppearance, zoom: ZoomLevel) -> list[Segment]:
    """Return a segment for each line of the block."""
    glyphs, style, value, is_highlighted = appearance
    width = zoom.width
    is_solid = glyphs in "█▒" and zoom.rows == 1
    texts = [glyphs * width if is_solid else " " * width] * zoom.height
    middle = (zoom.height - 1) // 2
    if is_highlighted and width >= 3:
        content = glyphs * (width - 2) if is_solid else _truncate_glyphs(glyphs, width - 2)
        texts[middle] = f"{f'[{content}]':^{width}}"
        style = (style or Style()) + Style(bold=True, dim=False)
    elif is_highlighted:
        texts[middle] = ("#" if is_solid else _truncate_glyphs(glyphs, width)).ljust(width)
        style = SELECTED
    elif not is_solid:
        texts[middle] = f"{_truncate_glyphs(glyphs, width):^{width}}"
    if value is not None and zoom.height > 1:
        texts[middle + 1] = f"{_format_value(value, width - 1):^{width}}"
    return [Segment(text, style) for text in texts]


def _truncate_glyphs(glyphs: str, width: int) -> str:
    """In a single character, unmarked terrain shows its cost rather than its prefix."""
    return glyphs.removeprefix(TERRAIN_PREFIX)[0] if width == 1 else glyphs[:width]


def _format_value(value: float, width: int) -> str:
    """Return the most precise notation that fits in `width` and does not round to zero."""
    notations = (
        format_cost(value),
        format_cost(value, 1),
        f"{value / 1e3:.0f}k",
        f"{value / 1e6:.1f}M",
        re.sub(r"e\+0?", "e", f"{value:.0e}"),
    )
    for text in notations:
        if len(text) <= width and not re.match(r"0[.0]*[kM]", text):
            return text
    return ""


def iter_overview_rows(cells: BoardCells, zoom: ZoomLevel) -> Iterator[list[CellAppearance]]:
    """Each block shows its cell of the highest priority, or else its proportion of walls."""
    cells_by_block = {
        (row // zoom.rows, column // zoom.columns): (row, column)
        for row, column in cells.iter_overview_cells()
    }
    for y, shades in enumerate(_compute_wall_shades(cells.board.rows, zoom)):
        yield [
            cells.get_appearance(cells_by_block[y, x]) if (y, x) in cells_by_block else shade
            for x, shade in enumerate(shades)
        ]


@lru_cache(maxsize=2)
def _compute_wall_shades(rows: tuple[str, ...], zoom: ZoomLevel) -> list[list[CellAppearance]]:
    return [
        _compute_band_shades(rows[top : top + zoom.rows], zoom.columns)
        for top in range(0, len(rows), zoom.rows)
    ]


@lru_cache(maxsize=256)  # An edit changes only one band.
def _compute_band_shades(band: tuple[str, ...], column_count: int) -> list[CellAppearance]:
    shades = []
    for left in range(0, len(band[0]), column_count):
        block = "".join([row[left : left + column_count] for row in band])
        wall_ratio = block.count(WALL) / len(block)
        shades.append(_SHADES[-1 if wall_ratio == 1 else math.ceil(3 * wall_ratio)])
    return shades
