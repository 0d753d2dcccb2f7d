"""The appearance of each cell of a board."""

from collections.abc import Collection, Iterator
from itertools import islice

from idatui.domains.grid.board import Board
from idatui.domains.grid.terrain import FREE, WALL, Cell
from idatui.tui import theme
from idatui.tui.renderers.overlay import ON_PATH, CellAppearance, SearchOverlay

_ARROWS = frozendict({
    (-1, 0): "↑", (0, 1): "→", (1, 0): "↓", (0, -1): "←",
    (-1, 1): "↗", (1, 1): "↘", (1, -1): "↙", (-1, -1): "↖",
})  # fmt: skip
TERRAIN_PREFIX = "~"
"""Distinguishes a terrain cost from an f value."""
WALL_APPEARANCE = CellAppearance("█", theme.DIM)
FREE_APPEARANCE = CellAppearance("·", theme.DIM)
_TERRAIN_APPEARANCES = frozendict(
    {digit: CellAppearance(TERRAIN_PREFIX + digit, theme.DIM) for digit in "123456789"}
    | {FREE: FREE_APPEARANCE, WALL: WALL_APPEARANCE}
)
_MAX_OVERVIEW_CELL_COUNT = 2000


def get_arrow(source: Cell, target: Cell) -> str:
    return _ARROWS[target[0] - source[0], target[1] - source[1]]


class BoardCells:
    def __init__(self, board: Board, overlay: SearchOverlay, *, shows_values: bool) -> None:
        self.board = board
        self._overlay = overlay
        self._shows_values = shows_values
        self._endpoints = dict.fromkeys(board.goals, "G")
        if board.start:
            self._endpoints[board.start] = "S" + self._endpoints.get(board.start, "")
        self._decorated_cells = {
            *self._endpoints,
            *overlay.breakpoints,
            *overlay.line_preview_cells,
            overlay.highlighted_state,
        }

    def iter_row_appearances(self, row: int, columns: range) -> Iterator[CellAppearance]:
        terrain = self.board.rows[row]
        marked_cells = self._overlay.marked_states
        for column in columns:
            cell = (row, column)
            if cell in marked_cells or cell in self._decorated_cells:
                yield self.get_appearance(cell)
            else:
                yield _TERRAIN_APPEARANCES[terrain[column]]

    def get_appearance(self, cell: Cell) -> CellAppearance:
        overlay = self._overlay
        terrain = self.board[cell]
        endpoint = self._endpoints.get(cell, "")
        is_highlighted = cell == overlay.highlighted_state
        if cell in overlay.line_preview_cells and not endpoint:
            return CellAppearance("▒", theme.ACCENT, is_highlighted=is_highlighted)
        marker, style, value, _is_highlighted = overlay.get_appearance(cell)
        if marker == ON_PATH and (cursor := overlay.cursor):
            marker = get_arrow(cell, cursor.stack[cursor.on_stack[cell].depth + 1].state)
        elif overlay.visit_counts and marker and (endpoint or self._shows_values):
            marker = "" if endpoint else " "  # A heat level would be misread as a count.
        glyphs = marker + endpoint if marker == "@" else endpoint + marker
        if cell in overlay.breakpoints:
            glyphs += "!"
        if terrain == WALL or not glyphs:
            return _TERRAIN_APPEARANCES[terrain]._replace(is_highlighted=is_highlighted)
        if terrain != FREE and not overlay.visit_counts:
            glyphs += TERRAIN_PREFIX + terrain
        if endpoint and not (style and style.bgcolor):
            style = theme.ENDPOINT
        return CellAppearance(glyphs, style, value, is_highlighted)

    def iter_overview_cells(self) -> Iterator[Cell]:
        """Yield the cells for an overview, in increasing priority. Large sets are sampled."""
        overlay = self._overlay
        cursor = overlay.cursor
        marked_cells = _sample_cells(overlay.marked_states)
        if overlay.visit_counts:
            yield from sorted(marked_cells, key=overlay.visit_counts.__getitem__)
        else:
            yield from marked_cells
            yield from _sample_cells(cursor.on_stack if cursor else ())
        yield from self._endpoints
        if cursor and cursor.stack:
            yield cursor.stack[-1].state
        if overlay.displayed_node:
            yield overlay.displayed_node.state
        if overlay.selected_state:
            yield overlay.selected_state


def _sample_cells(cells: Collection[Cell]) -> Iterator[Cell]:
    return islice(cells, 0, None, 1 + len(cells) // _MAX_OVERVIEW_CELL_COUNT)
