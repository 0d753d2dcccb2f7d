"""A sliding-tile puzzle: the start, the state of the current step, and the goal."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from idatui.documents.document import Document
from idatui.i18n import _
from idatui.navigation.cursor import Cursor
from idatui.report.figures.drawing import (
    Drawing,
    create_label,
    draw_box,
    draw_text,
    stack_horizontally,
    stack_vertically,
)
from idatui.report.figures.text import create_path_label
from idatui.search import Search

_TILE_SIZE = 52


def draw_tiles(document: Document, search: Search[Any], cursor: Cursor[Any] | None) -> Drawing:
    states = [(_("Start"), search.problem.start), (_("Goal"), document.definition.goals[0])]
    if cursor:
        states.insert(1, (_("This step"), cursor.step.state))
    panels = [
        stack_vertically(
            [draw_grid(search.problem.get_state_grid(state), _TILE_SIZE), create_label(label, 14)],
            6,
        )
        for label, state in states
    ]
    drawing = stack_horizontally(panels, 56)
    if cursor:
        return stack_vertically([drawing, create_path_label(search, cursor.step.node)], 10)
    return drawing


def draw_grid(rows: Sequence[Sequence[str]], cell_size: int) -> Drawing:
    """Draw the result of `get_state_grid`. An empty cell is shaded."""
    parts = [
        _draw_cell(row, col, text, cell_size)
        for row, cells in enumerate(rows)
        for col, text in enumerate(cells)
    ]
    parts.append(_draw_grid_lines(len(rows), len(rows[0]), cell_size))
    return Drawing(cell_size * complex(len(rows[0]), len(rows)), "".join(parts))


@cache  # A class's key has thousands of grids, and few distinct cells.
def _draw_cell(row: int, col: int, text: str, cell_size: int) -> str:
    center = cell_size * complex(col + 0.5, row + 0.5)
    if text:
        return draw_text(center, text, max(9, cell_size // 2))
    return draw_box(center, cell_size * (1 + 1j), 'fill="#bbb"')


@cache
def _draw_grid_lines(height: int, width: int, cell_size: int) -> str:
    lines = [f"M0 {cell_size * row}h{cell_size * width}" for row in range(height + 1)]
    lines += [f"M{cell_size * col} 0v{cell_size * height}" for col in range(width + 1)]
    style = f'stroke="#000" stroke-width="{cell_size / 32:.1f}" stroke-linecap="square"'
    return f'<path d="{"".join(lines)}" {style}/>'
