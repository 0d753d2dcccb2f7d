"""Cost grids: a digit from 1 to 9 is the cost of entering a cell, and 0 or -1 is a wall."""

import re
from functools import lru_cache

from idatui.documents.document import Document
from idatui.documents.matrix import (
    MatrixRow,
    read_matrix,
    remove_size_row,
    sample_matrix,
    validate_row_length,
)
from idatui.documents.row_syntax import parse_size_line
from idatui.documents.source_file import SourceFile
from idatui.domains.grid.board import MAX_SIDE, Board, check_size
from idatui.domains.grid.terrain import FREE, TERRAIN, WALL
from idatui.errors import InputError, quote_value
from idatui.i18n import _

_TERRAIN_BY_COST = frozendict({"-1": WALL, "0": WALL, "1": FREE} | {cost: cost for cost in TERRAIN})
_ZERO_FRACTION = re.compile(r"([.,]0+)?([eE]\+0+)?$")  # As numpy and spreadsheets save.


def is_cost_grid(source: SourceFile) -> bool:
    """Whether the first rows have only costs and walls. The first may be a size line."""
    rows = _split_packed_rows(sample_matrix(source))
    if (
        len(rows) > 1
        and len(rows[0].cells) != len(rows[1].cells)
        and parse_size_line(" ".join(rows[0].cells))
    ):
        del rows[0]
    if not rows or not all(_get_terrain(cell) for row in rows for cell in set(row.cells)):
        return False
    # With only 0 and 1 it is a maze, in which either digit may be the wall.
    body = source.text.split("\n", rows[0].line - 1)[-1]
    return any(cost in body for cost in (*TERRAIN, "-1"))


def read_cost_grid(source: SourceFile) -> Document:
    rows = remove_size_row(_split_packed_rows(read_matrix(source)))
    check_size(len(rows), len(rows[0].cells) if rows else 0)
    terrain_rows = []
    for source.line, cells in rows:
        validate_row_length(len(cells), len(rows[0].cells))
        terrain_rows.append("".join(map(_get_terrain, cells)))
        if len(terrain_rows[-1]) < len(cells):
            invalid_cell = next(cell for cell in cells if not _get_terrain(cell))
            message = _("{cell} is not a cell of a cost grid: use 1 to 9, or 0 or -1 for a wall")
            raise InputError(message.format(cell=quote_value(invalid_cell)))
    source.line = None
    return source.apply_options(Document(Board(tuple(terrain_rows))))


@lru_cache(maxsize=256)
def _get_terrain(cell: str) -> str:
    """Return the board symbol for `cell`, or "" if it is not a cost or a wall."""
    return _TERRAIN_BY_COST.get(_ZERO_FRACTION.sub("", cell[:99].replace("\u2212", "-")), "")


def _split_packed_rows(rows: list[MatrixRow]) -> list[MatrixRow]:
    """If the rows have no separators, as in `1911`, make each digit a cell."""
    if any(len(row.cells) > 1 for row in rows[1:] or rows):
        return rows
    has_size_line = len(rows) > 1 and rows[0].cells == [str(len(rows) - 1)]
    return [
        row
        if len(row.cells) > 1 or (has_size_line and row is rows[0])
        else MatrixRow(row.line, re.findall(r"-1|.", row.cells[0][: 2 * MAX_SIDE + 1]))
        for row in rows
    ]
