"""Adjacency matrices: the cell in row i and column j is the cost of the edge from i to j."""

import re

from idatui.core.node_names import fold_name, parse_node_name
from idatui.documents.cost_literals import is_number
from idatui.documents.document import Document
from idatui.documents.matrix import MatrixRow, has_cell_start, read_matrix, sample_matrix
from idatui.documents.row_syntax import parse_size_line
from idatui.documents.source_file import SourceFile
from idatui.documents.worker_thread import check_interruption
from idatui.domains.graph.builder import GraphBuilder
from idatui.errors import InputError, quote_value
from idatui.i18n import _

_NO_EDGE = frozenset({"0", "0.0", "", "-", "inf", "Inf", "INF", "infinity", "Infinity", "∞"})


def is_adjacency_matrix(source: SourceFile) -> bool:
    """Whether the rows are labeled like the columns, or else have a diagonal without edges."""
    rows = _remove_size_row(sample_matrix(source))
    if len(rows) < 2 or has_cell_start(source):
        return False
    if _has_column_names(rows):
        cells = {cell for row in rows[1:] for cell in row.cells[1:]}
        is_matrix = all(map(_is_cell, cells)) or _has_labels(rows[0], rows[1:])
        return is_matrix and any(map(is_number, cells))
    offset = int(_has_row_names(rows))
    return all(
        index + offset < len(row.cells) and _is_zero(row.cells[index + offset])
        for index, row in enumerate(rows)
    )


def read_adjacency_matrix(source: SourceFile) -> Document:
    rows = _remove_size_row(read_matrix(source))
    builder = GraphBuilder(source)
    is_undirected = builder.consume_direction(default=False)
    header = rows.pop(0) if _has_column_names(rows) else None
    row_names = [str(index) for index in range(len(rows))]
    has_row_names = _has_row_names(rows) or (header is not None and _has_labels(header, rows))
    if has_row_names:
        row_names = [parse_node_name(row.cells[0]) for row in rows]
        rows = [MatrixRow(line, cells[1:]) for line, cells in rows]
    column_names = row_names
    if header:
        source.line = header.line
        has_corner = has_row_names and (not header.cells[0] or len(header.cells) == len(rows) + 1)
        column_names = [parse_node_name(cell) for cell in header.cells[int(has_corner) :]]
        _validate_square(len(column_names), len(rows))
        if not has_row_names:
            row_names = column_names
        elif set(column_names) != set(row_names):  # The header may be in another case.
            spellings = {fold_name(name): name for name in row_names}
            column_names = [spellings.get(fold_name(name), name) for name in column_names]

    known_names = set(column_names)
    for row, name in zip(rows, row_names, strict=True):
        source.line = row.line
        if name in builder.nodes or name not in known_names:
            message = _("{name} must name one row and one column")
            raise InputError(message.format(name=quote_value(name)))
        builder.add_node(name)
    for (source.line, cells), name in zip(rows, row_names, strict=True):
        check_interruption()
        # With both kinds of names, a spreadsheet may leave a cell empty for no edge.
        if not (header and has_row_names and len(cells) < len(rows)):
            _validate_square(len(cells), len(rows))
        for target, cell in zip(column_names, cells, strict=False):
            if cell not in _NO_EDGE and (cost := builder.cost_parser.parse_cost(cell)):
                builder.add_edge(name, target, cost, is_undirected)
    builder.cost_parser.validate_separators(";" if ";" in source.text else "")
    source.line = None
    return builder.build_document()


def _validate_square(column_count: int, row_count: int) -> None:
    if column_count != row_count:
        message = _(
            "an adjacency matrix is square, but this one has {rows} rows and {columns} columns"
        )
        raise InputError(message.format(rows=row_count, columns=column_count))


def _remove_size_row(rows: list[MatrixRow]) -> list[MatrixRow]:
    """Remove a first row that has the number of nodes, once or twice."""
    size = parse_size_line(" ".join(rows[0].cells)) if len(rows) > 2 else None
    if (
        size
        and size[0] == size[1]
        and size[0] in range(len(rows[-1].cells) - 1, len(rows[-1].cells) + 1)
    ):
        return rows[1:]
    return rows


def _is_cell(text: str) -> bool:
    return text in _NO_EDGE or is_number(text)


def _is_zero(text: str) -> bool:
    return text in _NO_EDGE or re.fullmatch(r"0[.,]0*([eE]\+0+)?", text) is not None


def _has_column_names(rows: list[MatrixRow]) -> bool:
    """Whether the first row has names, or an empty corner cell followed by the row labels."""
    if len(rows) < 2:
        return False
    first_cells = rows[0].cells
    if not first_cells[0] and first_cells[1] == rows[1].cells[0]:
        return True
    return len(first_cells) > 1 and not any(map(_is_cell, first_cells[1:]))


def _has_row_names(rows: list[MatrixRow]) -> bool:
    return not any(_is_cell(row.cells[0]) for row in rows)


def _has_labels(header: MatrixRow, rows: list[MatrixRow]) -> bool:
    """Whether the first column repeats the names in `header`, which may be numbers."""
    return {row.cells[0] for row in rows} <= set(header.cells)
