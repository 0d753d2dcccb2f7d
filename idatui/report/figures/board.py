"""A board: its walls, terrain costs and endpoints, with rulers in the chosen coordinates."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from idatui.documents.document import Document
from idatui.domains.grid.board import Board
from idatui.domains.grid.coordinates import Coordinates
from idatui.domains.grid.terrain import TERRAIN, WALL, Cell
from idatui.i18n import _
from idatui.navigation.cursor import Cursor
from idatui.report.figures.drawing import (
    Drawing,
    create_label,
    draw_box,
    draw_polyline,
    draw_text,
    estimate_text_width,
    format_point,
    stack_vertically,
)
from idatui.report.figures.overlay import MARKER_STYLES, get_marked_states
from idatui.search import Search

_CELL_SIZE = 52
_RULER_SIZE = complex(58, 42)
_MAX_LABELED_CELL_COUNT = 10_000
"""On a larger board a terrain cost is only a shade, and the markers have no labels."""
_FILLS = frozendict(
    {WALL: "#333"} | {digit: "#" + f"{255 - 9 * int(digit):x}" * 3 for digit in TERRAIN}
)
_AXIS_STYLE = 'font-style="italic"'


def draw_board(document: Document, search: Search[Any], cursor: Cursor[Any] | None) -> Drawing:
    board = document.definition
    assert isinstance(board, Board)
    has_labels = board.height * board.width <= _MAX_LABELED_CELL_COUNT
    parts = [*_draw_terrain(board), *_draw_grid(board)]
    parts += _draw_rulers(board, Coordinates.from_settings(document.settings))
    if cursor:
        for node, child in pairwise(cursor.stack):
            centers = _get_center(node.state), _get_center(child.state)
            parts.append(draw_polyline(centers, 'stroke="#000" stroke-width="5"'))
    marked_states = get_marked_states(cursor)
    for cell, (marker, label) in marked_states.items():
        center = _get_center(cell)
        parts.append(draw_box(center, (_CELL_SIZE - 10) * (1 + 1j), MARKER_STYLES[marker], 6))
        if has_labels and label:
            label = label.replace(" ", "")
            font_size = min(11, round((_CELL_SIZE - 12) / estimate_text_width(label, 1), 1))
            offset = 12j if board.is_endpoint(cell) else 0
            parts.append(draw_text(center + offset, label, font_size))
    if has_labels:
        parts += _draw_terrain_costs(board)
    endpoints = dict.fromkeys(board.goals, "G") | {search.problem.start: "S"}
    for cell, letter in endpoints.items():
        center = _get_center(cell)
        if cell in marked_states:
            center -= 4j
        parts.append(draw_text(center, letter, 20, 'font-weight="bold"'))
    size = _RULER_SIZE + _CELL_SIZE * complex(board.width, board.height)
    drawing = Drawing(size + _RULER_SIZE.real, "\n".join(parts))  # Equal margins center the grid.
    if has_labels or not set(TERRAIN).intersection("".join(board.rows)):
        return drawing
    return stack_vertically([drawing, create_label(_("Darker terrain costs more."))], 8)


def _get_corner(row: int, col: int) -> complex:
    return _RULER_SIZE + _CELL_SIZE * complex(col, row)


def _get_center(cell: Cell) -> complex:
    return _get_corner(*cell) + _CELL_SIZE * (0.5 + 0.5j)


def _draw_terrain(board: Board) -> Iterator[str]:
    """Yield a path for each terrain, with a rectangle for each horizontal run of its cells."""
    for terrain, fill in _FILLS.items():
        rectangles = [
            f"M{run.start()} {row}H{run.end()}v1H{run.start()}z"
            for row, text in enumerate(board.rows)
            if terrain in text
            for run in re.finditer(f"{terrain}+", text)
        ]
        if rectangles:
            transform = f"translate({format_point(_RULER_SIZE)}) scale({_CELL_SIZE})"
            yield f'<path d="{"".join(rectangles)}" fill="{fill}" transform="{transform}"/>'


def _draw_terrain_costs(board: Board) -> Iterator[str]:
    for row, text in enumerate(board.rows):
        for match in re.finditer(f"[{TERRAIN}]", text):
            yield draw_text(_get_center((row, match.start())) + (11 - 13j), f"×{match[0]}", 10)


def _draw_grid(board: Board) -> Iterator[str]:
    size = _CELL_SIZE * complex(board.width, board.height)
    lines = [f"M{format_point(_get_corner(row, 0))}h{size.real:g}" for row in range(board.height)]
    lines += [f"M{format_point(_get_corner(0, col))}v{size.imag:g}" for col in range(board.width)]
    yield f'<path d="{"".join(lines)}" stroke="#777"/>'
    yield draw_box(_RULER_SIZE + size / 2, size, 'fill="none" stroke="#000" stroke-width="2"')


def _draw_rulers(board: Board, coordinates: Coordinates) -> Iterator[str]:
    for row in range(board.height):
        yield draw_text(_get_center((row, -1)) + 10, str(row + coordinates.index_base), 16)
    for col in range(board.width):
        yield draw_text(_get_center((-1, col)) + 14j, str(col + coordinates.index_base), 16)
    row_axis = "y" if coordinates.is_column_first else _("row")
    col_axis = "x" if coordinates.is_column_first else _("column")
    center = (_get_corner(0, 0) + _get_corner(board.height, board.width)) / 2
    yield draw_text(complex(center.real, 7), col_axis, 14, _AXIS_STYLE)
    row_center = complex(8, center.imag)
    rotation = f' transform="rotate(-90 {format_point(row_center)})"' if len(row_axis) > 1 else ""
    yield draw_text(row_center, row_axis, 14, _AXIS_STYLE + rotation)
