"""Tokenization of a matrix into rows of cells, for cost grids and adjacency matrices."""

import csv
import re
from itertools import islice
from typing import NamedTuple

from idatui.core.node_names import remove_invisible_characters
from idatui.documents.row_syntax import (
    parse_size_line,
    reject_key_without_colon,
    remove_comment,
    split_bracketed_rows,
    strip_assignment,
)
from idatui.documents.source_file import Line, SourceFile
from idatui.errors import InputError, quote_value
from idatui.i18n import _

_SAMPLE_LINE_COUNT = 20
_MAX_CELLS_PER_ROW = 4096
_PADDING = ",; \t"
_ROW_START = re.compile(r"""[\s,;\[({"']*[-\u2212]?\d""")
_NUMBER_FIELD = re.compile(r"""[,;\t ]["']?(\d[\d.]*+|inf|∞|-)["']?(?=[,;\t ]|$)""", re.IGNORECASE)


class MatrixRow(NamedTuple):
    line: int
    cells: list[str]
    """Without trailing empty cells."""


def read_matrix(source: SourceFile) -> list[MatrixRow]:
    """Add the header lines and the title to `source`, and return the other rows."""
    lines = split_bracketed_rows(source, _read_body_lines(source))
    if source.has_header("wall"):
        raise InputError(_("--{flag} does not apply to this kind of file").format(flag="wall"))
    sample = (lines[1:] or lines)[-_SAMPLE_LINE_COUNT:]
    delimiter = _detect_delimiter("\n".join(text for _number, text in sample))
    if lines and parse_size_line(lines[0][1]):  # It may have a delimiter of its own.
        lines[0] = (lines[0][0], (delimiter or " ").join(re.findall(r"\d+", lines[0][1])))
    rows = []
    for text in source.iter_tracking_line(lines):
        if cells := _split_cells(text, delimiter):
            rows.append(MatrixRow(source.line or 0, cells))
    margin = min((_count_leading_empty_cells(row.cells) for row in rows), default=0)
    return [MatrixRow(line, cells[margin:]) for line, cells in rows]


def sample_matrix(source: SourceFile) -> list[MatrixRow]:
    """Return the first rows for format detection, or no rows if `source` is not a matrix."""
    lines = [text for _number, text in islice(source.iter_lines(), _SAMPLE_LINE_COUNT)]
    try:
        return read_matrix(SourceFile("\n".join(lines), source.path))
    except InputError:
        return []


def remove_size_row(rows: list[MatrixRow]) -> list[MatrixRow]:
    """Remove the first row if it has the dimensions of the others, and is not as wide as they."""
    if len(rows) < 2:
        return rows
    size = parse_size_line(" ".join(rows[0].cells))
    width = len(rows[-1].cells)
    if size and sorted(size) == sorted((len(rows) - 1, width)) and len(rows[0].cells) != width:
        return rows[1:]
    return rows


def has_cell_start(source: SourceFile) -> bool:
    """Whether `--start` is a cell such as 0,0, which in a matrix of numbers is no node's name."""
    return re.fullmatch(r"\W*\d+ *, *\d+\W*", source.flags.get("start", "")) is not None


def validate_row_length(cell_count: int, width: int) -> None:
    if cell_count != width:
        message = _("this row has {count} cells but the first has {width}: make them equal")
        raise InputError(message.format(count=cell_count, width=width))


def _read_body_lines(source: SourceFile) -> list[Line]:
    lines: list[Line] = []
    for line in source.iter_tracking_line(source.iter_lines()):
        line = remove_invisible_characters(line).removesuffix("\x1a")
        text = remove_comment(line)
        if not text.strip(_PADDING) or re.fullmatch(r"sep=.?", text):
            continue
        if ":" in text:
            source.add_header(line.rstrip(_PADDING))
            continue
        reject_key_without_colon(text)
        lines.append((source.line or 0, strip_assignment(text)))
    while len(lines) > 1 and _is_title(lines[0][1], lines[1][1]):
        source.line, title = lines.pop(0)
        key = "note" if source.has_header("title") else "title"
        source.add_header(f"{key}: {title.strip(_PADDING)}")
        if key == "note":
            break
    return lines


def _is_title(line: str, next_line: str) -> bool:
    """Whether `line` has words, and is neither a labeled row nor the names of the columns."""
    if not re.search(r"[^\W\d_]{3}", line) or len(_NUMBER_FIELD.findall(line)) > 1:
        return False
    delimiter = _detect_delimiter(next_line)
    cells = _split_cells(line, delimiter)
    next_cells = _split_cells(next_line, delimiter)
    if _ROW_START.match(next_line):
        return len(cells) != len(next_cells)
    # If the next line is a labeled row, this one has the names of the columns.
    is_labeled_row = next(filter(None, next_cells), None) in cells[1:2] or _NUMBER_FIELD.search(
        next_line
    )
    return not is_labeled_row or len(list(filter(None, cells))) < 2


def _detect_delimiter(line: str) -> str | None:
    """Return None for whitespace, which also applies to `0 1,5 2` with its decimal comma."""
    delimiter = next((mark for mark in ";\t," if mark in line.strip()), None)
    return None if delimiter == "," and re.search(r"\d +\d", line) else delimiter


def _split_cells(text: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        text = " ".join(text.split())
    if '"' in text:
        try:
            cells = next(csv.reader([text], delimiter=delimiter or " ", skipinitialspace=True))
        except csv.Error:
            message = _("{name} has an unbalanced quote")
            raise InputError(message.format(name=quote_value(text.strip()))) from None
    else:
        cells = text.split(delimiter, _MAX_CELLS_PER_ROW)
    cells = list(map(str.strip, cells))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _count_leading_empty_cells(cells: list[str]) -> int:
    return next(index for index, cell in enumerate(cells) if cell)
