"""The rows of a maze, without the separators, quotes and brackets around its cells."""

import re
from contextlib import suppress
from itertools import pairwise

from idatui.documents.row_syntax import (
    parse_size_line,
    reject_key_without_colon,
    split_bracketed_rows,
    strip_assignment,
)
from idatui.documents.source_file import MAX_LINE_COUNT, Line, SourceFile, create_line_limit_error
from idatui.domains.grid.board import check_size
from idatui.errors import InputError, quote_value
from idatui.i18n import _

EMPTY = " "
"""A space in a drawn maze, or an empty spreadsheet cell."""

_QUOTES = "'\"\u2018\u2019\u201c\u201d"
_DELETE_QUOTES = str.maketrans("", "", _QUOTES)
_QUOTED_ROW = re.compile(rf"\s*[{_QUOTES}]([^{_QUOTES}]{{2,}})[{_QUOTES}][,;\s]*")
_PADDING = ",; \t"
_ZERO_FRACTION = re.compile(r"(?<=\d)(\.0+(E\+0+)?|E\+0+)\b")  # As numpy and spreadsheets save.
_CELL_LETTERS = "SGXOPABIME"
_MAX_CHARACTERS_PER_CELL = 32


def read_maze_rows(source: SourceFile) -> list[Line]:
    """One uppercase character per cell. A row is short if it ends in `EMPTY` cells."""
    lines = _read_grid_lines(source)
    size = parse_size_line(lines[0][1]) if lines else None
    if size and sum(not _is_blank(line) for _number, line in lines[1:]) in size:
        with suppress(InputError):
            rows = _tokenize_rows(source, lines[1:])
            width = max(len(row) for _number, row in rows)
            digit_count = sum(map(str.isdigit, lines[0][1]))
            # A line with a digit for each column is a row, even if it also matches the size.
            if sorted(size) == sorted((len(rows), width)) and digit_count != width:
                return rows
    return _tokenize_rows(source, lines)


def _tokenize_rows(source: SourceFile, grid_lines: list[Line]) -> list[Line]:
    lines = split_bracketed_rows(source, grid_lines)
    rows = _normalize_rows(source, lines)
    is_bracketed = lines != grid_lines
    if all(_is_blank(row) for _number, row in rows):
        raise InputError(_("there is no grid: write rows such as S..#.G"))

    text = "\n".join(row for _number, row in rows)
    separator = next((mark for mark in ",;\t" if mark in text), None)
    if separator and _is_table(rows, separator, _has_free_symbol(text)):
        return _parse_table(source, rows, separator, is_bracketed)

    if _has_free_symbol(text) or _is_spaced_board_file(source, rows):
        return _remove_spacing(source, rows)
    if is_bracketed or all(_QUOTED_ROW.fullmatch(line) for _number, line in lines):
        return _remove_alternate_spaces(rows)  # Brackets or quotes delimit each row.
    return _parse_drawing(rows)


def _read_grid_lines(source: SourceFile) -> list[Line]:
    """Add the header lines to `source` and return the others, with their whitespace."""
    if source.text.count("\n") > MAX_LINE_COUNT:
        raise create_line_limit_error()
    lines: list[Line] = []
    has_grid = False
    for line in source.iter_tracking_line(enumerate(source.text.split("\n"), 1)):
        if not line or re.fullmatch(r"sep=.\s*", line):  # Excel's separator declaration.
            continue
        if ":" in line:
            if has_grid:
                raise InputError(_("header lines go above the grid: move this one up"))
            is_padded = source.path.suffix != ".board" or line.endswith((",,", ";;"))
            source.add_header(_get_first_cell(line) if is_padded else line)
            lines.clear()
            continue
        reject_key_without_colon(line)
        if not has_grid:
            line = strip_assignment(line)
            if _is_title(line):
                key = "note" if source.has_header("title") else "title"
                source.add_header(f"{key}: {_get_first_cell(line)}")
                lines.clear()
                continue
            has_grid = not _is_blank(line)
        lines.append((source.line or 0, line))
    return lines


def _get_first_cell(line: str) -> str:
    """A header line without the quotes and the empty cells that a spreadsheet adds."""
    match = _QUOTED_ROW.fullmatch(line)
    return match[1] if match else line.rstrip(_PADDING)


def _is_blank(line: str) -> bool:
    return not re.search(rf"[^\s,;{_QUOTES}]", line)


def _is_title(line: str) -> bool:
    """Whether `line` is a title, rather than a row with an invalid symbol."""
    text = line[:200].translate(_DELETE_QUOTES).upper()
    words = [word for word in re.findall(r"[^\W\d_]{3,}", text) if len(set(word)) > 1]
    has_other_letter = set(re.findall(r"[^\W\d_]", text)) - set(_CELL_LETTERS)
    is_drawn = re.search(r"[#%.]{3}|\..*\..*\.", text.lstrip("# ").rstrip(". "))
    has_cells = re.search(r"([,;\t] ?[^\s,;](?=[,;\t]|$)){2}|( [01]){3}", text)
    return bool(words and has_other_letter and not is_drawn and not has_cells)


def _normalize_rows(source: SourceFile, lines: list[Line]) -> list[Line]:
    """Convert to uppercase, remove quotes, and write `1.0` as `1`."""
    rows = []
    row_count = 0
    for line in source.iter_tracking_line(lines):
        row_count += not _is_blank(line)
        check_size(row_count or 1, len(line) // _MAX_CHARACTERS_PER_CELL or 1)
        match = _QUOTED_ROW.fullmatch(line)
        row = (match[1] if match else line).upper().translate(_DELETE_QUOTES)
        if ("0." in row or "1." in row or "E+" in row) and not row.strip("0123.,;E+ \t"):
            row = _ZERO_FRACTION.sub("", row)
        rows.append((source.line or 0, row))
    return rows


def _has_free_symbol(text: str, digits: str = "01") -> bool:
    """Whether free cells have a symbol, so that a space or an empty cell is not a free cell."""
    is_pacman = "%" in text and "P" in text
    return not is_pacman and any(symbol in text for symbol in ".O-" + digits)


def _is_spaced_board_file(source: SourceFile, rows: list[Line]) -> bool:
    widths = {len("".join(row.split())) for _number, row in rows} - {0}
    return source.path.suffix == ".board" and len(widths) == 1


def _is_table(rows: list[Line], separator: str, has_free_symbol: bool) -> bool:
    """Whether `separator` delimits cells, rather than terminating or spacing out drawn rows."""
    texts = [row for _number, row in rows if row.strip()]
    has_long_cell = any(re.search(rf"[^\s{separator}] *[^\s{separator}]", row) for row in texts)
    if separator == "\t" and has_free_symbol:
        return not has_long_cell and len({row.count("\t") for row in texts}) == 1
    return not has_long_cell or any(separator in row.rstrip(_PADDING) for row in texts)


def _parse_table(
    source: SourceFile, rows: list[Line], separator: str, is_bracketed: bool
) -> list[Line]:
    table = []
    nonblank_rows = [(number, row) for number, row in rows if row.strip() or separator in row]
    for row in source.iter_tracking_line(nonblank_rows):
        cells = [cell.strip() or EMPTY for cell in row.split(separator)]
        if len(text := "".join(cells)) > len(cells):
            raise _create_long_cell_error(max(cells, key=len))
        table.append((source.line or 0, text))

    text = "".join(row for _number, row in table)
    wall = source.get_option("wall")
    source.line = None
    if wall is None and not ("0" in text and "1" in text):
        free_digits = ""
    else:
        free_digits = "01".replace(wall or "", "")
    if _has_free_symbol(text, free_digits):
        return _remove_margins(source, table)
    return table if is_bracketed else _resolve_empty_rows(source, table)


def _create_long_cell_error(cell: str) -> InputError:
    message = _("{cell} is not a cell: each is one symbol, such as # or 0")
    return InputError(message.format(cell=quote_value(cell)))


def _remove_margins(source: SourceFile, table: list[Line]) -> list[Line]:
    """Where free cells have a symbol, empty cells are valid only as margins and spacing rows."""
    table = [(number, row.rstrip()) for number, row in table if row.strip()]
    margin = min(len(row) - len(row.lstrip()) for _number, row in table)
    for row in source.iter_tracking_line(table):
        if (index := row.find(EMPTY, margin)) >= 0:
            message = _("column {column} is empty, but other free cells have a symbol: fill it in")
            raise InputError(message.format(column=index + 1))
    return [(number, row[margin:]) for number, row in table]


def _resolve_empty_rows(source: SourceFile, table: list[Line]) -> list[Line]:
    """Where an empty cell is a free cell, reject the empty rows that could be spacing instead."""
    first_index = next(index for index, (_number, row) in enumerate(table) if row.strip())
    if first_index and (source.has_header("title") or ":" in source.text):
        if table[first_index][1].strip("#%X"):
            source.line = table[0][0]
            raise InputError(
                _(
                    "an empty row below the header may be spacing or free cells: "
                    "delete the row, or write . in every free cell"
                )
            )
        table = table[first_index:]  # A row of walls makes the rows above it unreachable.
    if not _are_blank_lines_spacing(table):
        for (above, _row), (below, _next_row) in pairwise(table):
            if below - above > 1:
                source.line = above + 1
                raise InputError(
                    _(
                        "a blank line may be spacing or a row of free cells: "
                        "delete it, or write its separators"
                    )
                )
    return table


def _remove_spacing(source: SourceFile, rows: list[Line]) -> list[Line]:
    packed = []
    for row in source.iter_tracking_line(rows):
        words = row.rstrip(_PADDING).split()
        cells = "".join(words)
        if len(cells) > len(words) and any(len(word) == 1 for word in words):
            numbers = [word for word in words if len(word) > 1 and word.isdigit()]
            if numbers:  # Among separated cells, 10 is one number.
                raise _create_long_cell_error(numbers[0])
        if cells:
            packed.append((source.line or 0, cells))
    return packed


def _parse_drawing(lines: list[Line]) -> list[Line]:
    """A maze in which a space is a free cell, and so a blank line may be a row of free cells."""
    texts = {number: re.sub(r"\s", EMPTY, line) for number, line in lines}
    rows = [(number, text.rstrip(_PADDING)) for number, text in texts.items()]
    rows = [(number, row) for number, row in rows if row]
    blank_row = EMPTY * max(len(row) for _number, row in rows)
    rows = _remove_alternate_spaces(rows)

    # Above or below the drawing, only a line of spaces of the exact width is a row.
    first = rows[0][0]
    last = rows[-1][0]
    while texts.get(first - 1) == blank_row:
        first -= 1
    while texts.get(last + 1) == blank_row:
        last += 1
    numbers = set(range(first, last + 1))
    if _are_blank_lines_spacing(rows):
        numbers -= set(range(rows[0][0], rows[-1][0]))
    return sorted((dict.fromkeys(numbers, "") | dict(rows)).items())


def _remove_alternate_spaces(rows: list[Line]) -> list[Line]:
    """If every second character is a space, those spaces separate the cells."""
    if any("%" in row or row[1::2].strip() for _number, row in rows):
        return rows
    return [(number, row[::2]) for number, row in rows]


def _are_blank_lines_spacing(rows: list[Line]) -> bool:
    """True if the maze is enclosed by walls or is double-spaced."""
    gaps = [below - above - 1 for (above, _row), (below, _next_row) in pairwise(rows)]
    is_enclosed = EMPTY not in rows[0][1] and all(row[0] != EMPTY for _number, row in rows)
    return is_enclosed or (len(gaps) > 1 and all(gaps))
