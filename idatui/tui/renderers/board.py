"""A board at the largest zoom level that fits, scrolled to keep the focused cell visible."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from textual.geometry import Offset, Region, Size

from idatui.documents.document import Document
from idatui.domains.grid.board import Board
from idatui.domains.grid.distances import MoveCosts
from idatui.domains.grid.terrain import FREE, WALL, Cell
from idatui.i18n import N_, _
from idatui.tui.renderers.base import (
    DIRECTION_VECTORS,
    PAGE_KEY_DIRECTIONS,
    ProblemRenderer,
    format_pan_arrows,
)
from idatui.tui.renderers.board_blocks import ZoomLevel, iter_overview_rows, render_block
from idatui.tui.renderers.board_cells import TERRAIN_PREFIX, BoardCells, get_arrow
from idatui.tui.renderers.overlay import CellAppearance, SearchOverlay, make_legend_entry
from idatui.tui.segments import Line, make_line
from idatui.tui.theme import DIM, ENDPOINT

_ZOOM_LEVELS = tuple(
    ZoomLevel(*size)
    for size in ((11, 4), (8, 3), (7, 3), (6, 2), (5, 2), (4, 1), (3, 1), (2, 1), (1, 1))
)
_SCROLLING_ZOOM = ZoomLevel(2, 1)
_VALUE_ZOOM = ZoomLevel(6, 2)
_COMPACT_ZOOM = ZoomLevel(3, 1)


class BoardRenderer(ProblemRenderer):
    TITLE = N_("Board")
    STATE_NOUN = N_("Cell")

    def __init__(self, *, is_preview: bool = False) -> None:
        super().__init__(is_preview=is_preview)
        self._zoom_level = _SCROLLING_ZOOM
        self._rows = range(0)
        self._columns = range(0)
        self._origin = Offset()

    def get_column_widths(self, document: Document) -> tuple[int, int]:
        board = _get_board(document)
        settings = document.settings
        straight, diagonal = MoveCosts(*settings.move_costs)
        factors = [settings.weight, straight]
        if settings.moves == 8 or document.heuristic == "octile":
            factors.append(diagonal)
        has_integer_costs = (
            document.heuristic != "euclidean"
            and not settings.uses_user_heuristic
            and all(factor % 1 == 0 for factor in factors)
        )
        digit_count = len(str(int(straight * (board.height + board.width - 2))))
        cost_width = max(2, digit_count) if has_integer_costs else digit_count + 3
        last_cell = (board.height - 1, board.width - 1)
        return len(f"({document.format_states([last_cell])})"), cost_width

    def get_preferred_size(self, document: Document, available_size: Size) -> Size:
        board = _get_board(document)
        zoom = self._choose_zoom_level(document, available_size)
        width = _get_gutter_width(document) + math.ceil(board.width / zoom.columns) * zoom.width + 1
        height = 1 + math.ceil(board.height / zoom.rows) * zoom.height
        return Size(min(width, available_size.width), min(height, available_size.height))

    def render_lines(self, overlay: SearchOverlay, size: Size) -> list[Line]:
        board = _get_board(overlay.document)
        zoom = self._zoom_level = self._choose_zoom_level(overlay.document, size)
        self._update_viewport(overlay.document, overlay.focused_state or (0, 0), size)
        left, top = self._origin
        index_base = overlay.document.settings.index_base
        cells = BoardCells(board, overlay, shows_values=zoom.height > 1)
        appearances: Iterable[Iterable[CellAppearance]]
        if zoom.rows > 1:
            appearances = iter_overview_rows(cells, zoom)
        else:
            appearances = (cells.iter_row_appearances(row, self._columns) for row in self._rows)

        lines: list[Line] = [[] for _y in range(top - 1)]
        lines.append(make_line(" " * left + _format_ruler(self._columns, zoom, index_base), DIM))
        for row, row_appearances in zip(self._rows, appearances, strict=False):
            runs = [
                (render_block(appearance, zoom), len(list(run)))
                for appearance, run in groupby(row_appearances)
            ]
            for y in range(zoom.height):
                number = str(row * zoom.rows + index_base) if y == (zoom.height - 1) // 2 else ""
                line = make_line(f"{number:>{left - 1}} ", DIM)
                line += [Segment(block[y].text * count, block[y].style) for block, count in runs]
                lines.append(line)
        return lines

    def _update_viewport(self, document: Document, focus: Cell, size: Size) -> None:
        board = _get_board(document)
        zoom = self._zoom_level
        gutter_width = _get_gutter_width(document)
        width = size.width - gutter_width
        height = size.height - 1
        row_count = math.ceil(board.height / zoom.rows)
        column_count = math.ceil(board.width / zoom.columns)
        self._rows = _scroll_axis(
            self._rows, focus[0] // zoom.rows, row_count, height // zoom.height
        )
        self._columns = _scroll_axis(
            self._columns, focus[1] // zoom.columns, column_count, width // zoom.width
        )
        self._origin = Offset(
            gutter_width + max(0, width - len(self._columns) * zoom.width) // 2,
            1 + max(0, height - len(self._rows) * zoom.height) // 2,
        )

    def get_legend(self, overlay: SearchOverlay) -> list[Line]:
        entries = [
            make_legend_entry("S", ENDPOINT, _("start")),
            make_legend_entry("G", ENDPOINT, _("goal")),
            make_legend_entry("█", DIM, _("wall")),
        ]
        if _has_terrain(_get_board(overlay.document).rows):
            entries.insert(0, make_legend_entry(TERRAIN_PREFIX + "5", None, _("cost to enter")))
        return entries

    def get_caption(self, document: Document) -> str:
        board = _get_board(document)
        if self._zoom_level.rows > 1:
            part = _("overview")
        else:
            viewport = Region(
                self._columns.start, self._rows.start, len(self._columns), len(self._rows)
            )
            part = format_pan_arrows(viewport, Size(board.width, board.height))
        return part and _("{size} {part} · z zooms").format(size=board.format_size(), part=part)

    def get_state_at(self, point: Offset, document: Document) -> Cell | None:
        zoom = self._zoom_level
        x, y = point - self._origin
        row = self._rows.start + y // zoom.height
        column = self._columns.start + x // zoom.width
        cell = (row * zoom.rows, column * zoom.columns)
        is_visible = row in self._rows and column in self._columns
        return cell if is_visible and cell in _get_board(document) else None

    def move_selection(self, document: Document, state: Cell, key: str) -> Cell:
        down, right = DIRECTION_VECTORS[PAGE_KEY_DIRECTIONS.get(key, key)]
        if key in PAGE_KEY_DIRECTIONS:
            down *= len(self._rows)
            right *= len(self._columns)
        row = state[0] + down * self._zoom_level.rows
        column = state[1] + right * self._zoom_level.columns
        return _get_board(document).clamp_cell((row, column))

    def get_invalid_state_reason(self, document: Document, state: Cell) -> str:
        return _("The search never enters a wall.") if _get_board(document)[state] == WALL else ""

    def get_move_glyph(self, source: Cell, target: Cell) -> str:
        return get_arrow(source, target)

    def _choose_zoom_level(self, document: Document, size: Size) -> ZoomLevel:
        """`zoom` cycles through the best fit, an overview if that scrolls, and cells with f."""
        board = _get_board(document)
        width = max(1, size.width - _get_gutter_width(document))
        height = max(1, size.height - 1)
        for level in _ZOOM_LEVELS:
            if level.width * board.width <= width and level.height * board.height <= height:
                levels = [level, _VALUE_ZOOM if level.height == 1 else _COMPACT_ZOOM]
                break
        else:
            columns = max(math.ceil(board.width / width), math.ceil(board.height / height / 2))
            rows = max(2, columns, math.ceil(board.height / height))
            levels = [ZoomLevel(1, 1, rows, columns), _VALUE_ZOOM]
            if not self.is_preview:
                levels.insert(0, _SCROLLING_ZOOM)
        return levels[self.zoom % len(levels)]


def _get_board(document: Document) -> Board:
    assert isinstance(document.definition, Board)
    return document.definition


def _get_gutter_width(document: Document) -> int:
    return len(str(_get_board(document).height - 1 + document.settings.index_base)) + 1


@lru_cache(maxsize=2)
def _has_terrain(rows: tuple[str, ...]) -> bool:
    return any(row.count(FREE) + row.count(WALL) < len(row) for row in rows)


def _scroll_axis(visible: range, focus: int, length: int, capacity: int) -> range:
    """Scrolling repaints the whole board, so it happens only when `focus` is near an edge."""
    capacity = max(1, min(capacity, length))
    margin = capacity // 8
    start = visible.start
    if not start + margin <= focus < start + capacity - margin:
        start = focus - capacity // 2
    start = max(0, min(start, length - capacity))
    return range(start, start + capacity)


@lru_cache(maxsize=8)
def _format_ruler(columns: range, zoom: ZoomLevel, index_base: int) -> str:
    """Return the column numbers, at the smallest interval at which they do not touch."""
    digit_count = len(str(columns[-1] * zoom.columns + index_base))
    interval = next(count for count in (1, 2, 5, 10) if count * zoom.width > digit_count)
    ruler = ""
    for index, column in enumerate(columns):
        number = str(column * zoom.columns + index_base)
        x = index * zoom.width + max(0, zoom.width - len(number)) // 2
        is_labeled = (column + index_base) % interval == 0
        if is_labeled and x + len(number) <= len(columns) * zoom.width + 1:
            ruler = ruler.ljust(x) + number
    return ruler
