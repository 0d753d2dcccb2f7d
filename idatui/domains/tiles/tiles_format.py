"""Tile puzzles: a permutation in rows, on one line or as digits, and an optional goal."""

import math
import re
from contextlib import suppress
from typing import NamedTuple

from idatui.core.node_names import remove_invisible_characters
from idatui.documents.document import ENDPOINT_OPTIONS, Document
from idatui.documents.row_syntax import (
    parse_size_line,
    reject_key_without_colon,
    remove_comment,
    split_bracketed_rows,
    strip_assignment,
)
from idatui.documents.source_file import Line, SourceFile, format_header
from idatui.domains.tiles.problem import MAX_SIDE, TilesDefinition, parse_tiles, split_tiles
from idatui.errors import InputError
from idatui.i18n import _

_MAX_ROW_COUNT = 2 * MAX_SIDE**2 + 1
_MAX_DETECTED_LENGTH = 20_000
_MAX_RULE_LENGTH = 200
_EMPTY_CELL = re.compile(r"\w *[,;] *[,;][,; ]*+\w")
_SIZE_PRODUCT = re.compile(r"\s*([1-5])[xX×]([1-5])[,;]*")
_BLANKS = frozenset({"_", "__", ".", "x", "b", "*", "-", "-1"})
_DECORATION = re.compile(r"[-=+|,;\s]*[-=]{3}[-=+|,;\s]*|[,;\s]*|sep=.?")
_LABEL = re.compile(
    r"(?i)[\s#/]*(?:estado[ _])?"
    r"(?:start|initial|inicial|inicio|origen|(?P<goal>goal|final|target|objetivo|meta|destino))"
    r"(?:[ _]?(?:state|board|configuration))?\s*+(?:[:=]|[,;\s]*$)"
)


class _Row(NamedTuple):
    line: int
    tokens: list[str]


def is_tile_puzzle(source: SourceFile) -> bool:
    """Whether most of the tiles of a puzzle are present: the reader names any that is missing."""
    if len(source.text) > _MAX_DETECTED_LENGTH:
        return False
    sample = SourceFile(source.text, source.path)
    try:
        rows, _is_goal_first = _read_rows(sample)
    except InputError:
        return False
    tokens = [token for row in rows for token in row.tokens]
    if sample.has_header("wall") or not all(token.isdecimal() for token in tokens):
        return False
    tiles = {int(token) for token in tokens if len(token) < 3}
    last_tile = max(tiles, default=0)
    is_complete = last_tile >= 3 and len(tiles) >= last_tile
    # The tokens are one or two permutations, after a size line of up to two numbers.
    return is_complete and any(0 <= len(tokens) - count * (last_tile + 1) <= 2 for count in (1, 2))


def read_tiles(source: SourceFile) -> Document:
    rows, is_goal_first = _read_rows(source)
    if sum(len(row.tokens) for row in rows) < 2:
        raise InputError(_("there are no tiles: write rows of numbers, with 0 for the blank"))
    width, states = _parse_layout(source, rows)
    if is_goal_first:
        states.reverse()
    if len(states) > 1 and source.get_header("goal"):
        raise InputError(_("the goal is given twice: keep one of them"))
    default_goal = bytes([*range(1, len(states[0])), 0])
    goal = states[1] if len(states) > 1 else default_goal
    document = Document(TilesDefinition(width, states[0], (goal,)))
    for key in ENDPOINT_OPTIONS:
        if text := source.get_option(key):
            source.consume_option(key)
            option_rows = _normalize_tokens([_Row(0, split_tiles(text))])
            document = document.with_option(key, _join_tokens(option_rows))
    return source.apply_options(document)


def _read_rows(source: SourceFile) -> tuple[list[_Row], bool]:
    """Add the header to `source`. Return the rows, and whether a goal label precedes them all."""
    lines: list[Line] = []
    is_goal_first = False
    implicit_title = ""
    labels = []
    for line in source.iter_tracking_line(source.iter_lines()):
        line = remove_invisible_characters(line).removesuffix("\x1a")
        text = remove_comment(line)
        label = _LABEL.match(line)
        if not (lines or implicit_title or label) and _is_title(line):
            reject_key_without_colon(line)
            implicit_title = line.rstrip(",;")
            if not source.has_header("title"):
                continue
        is_goal_header = re.match(r"(?i)\s*goal\s*:\s*[^\s,;]", text)
        if label and not is_goal_header and not _is_start_header(source, text):
            labels.append("" if lines else line)
            if not lines:
                is_goal_first = label["goal"] is not None
            text = text[label.end() :]
        elif ":" in text:
            source.add_header(text if is_goal_header else line)
            continue
        if len(text) > _MAX_RULE_LENGTH or not _DECORATION.fullmatch(text):
            reject_key_without_colon(text)
            lines.append((source.line or 0, strip_assignment(text)))
        if len(lines) > 4 * _MAX_ROW_COUNT:
            raise _create_size_error()
    if len(labels) == 1 and not implicit_title and not re.search("[:=]", labels[0]):
        implicit_title = labels[0].rstrip(",;")  # The label of the only state is its title.
    if implicit_title and not source.has_header("title"):
        source.add_header(f"title: {implicit_title}")

    rows = []
    if lines and (size := _SIZE_PRODUCT.fullmatch(lines[0][1])):
        lines[0] = (lines[0][0], f"{size[1]} {size[2]}")
    for line in source.iter_tracking_line(split_bracketed_rows(source, lines)):
        if _EMPTY_CELL.search(line):
            raise InputError(_("this row has an empty cell: write 0 for the blank"))
        if tokens := split_tiles(line.replace("/", " ")):
            rows.append(_Row(source.line or 0, tokens))
        if len(rows) > _MAX_ROW_COUNT:
            raise _create_size_error()
    return _normalize_tokens(rows), is_goal_first


def _is_title(line: str) -> bool:
    """Whether `line` has a word, and is neither a header line nor a row with a comment."""
    text = strip_assignment(remove_comment(line) or line)
    return ":" not in line and re.search(r"[^\W\d_]{3}", text) is not None


def _is_start_header(source: SourceFile, line: str) -> bool:
    """Whether `line` overrides the rows below it, as a `.tiles` file's `start:` header does."""
    return source.path.suffix.lower() == TilesDefinition.SUFFIX and bool(
        re.match(r"(?i)\s*start\s*:\s*\S", line)
    )


def _normalize_tokens(rows: list[_Row]) -> list[_Row]:
    """Split tokens such as `724` into rows of digits, and write each blank as 0."""
    tokens = [token for row in rows for token in row.tokens]
    if any(len(token) > 2 and not re.fullmatch(r"0[012]\d|\d+\.0+", token) for token in tokens):
        body = [token for token in tokens if len(token) > 2]
        if len(tokens) - len(body) <= 2 and len(set(map(len, body))) == 1 and len(body[0]) <= 10:
            rows = [packed for row in rows for packed in _unpack_row(row)]
    has_zero = any(re.fullmatch("0+", token) for row in rows for token in row.tokens)
    blanks = frozenset("_.") if has_zero else _BLANKS
    return [
        _Row(
            line,
            [
                "0" if token.lower() in blanks else re.sub(r"(?<=\d)\.0+$", "", token)
                for token in tokens
            ],
        )
        for line, tokens in rows
    ]


def _unpack_row(row: _Row) -> list[_Row]:
    if all(re.fullmatch(r"(?i)[\d_.xb*-]{3,}", token) for token in row.tokens):
        return [_Row(row.line, list(token)) for token in row.tokens]
    return [row]


def _parse_layout(source: SourceFile, rows: list[_Row]) -> tuple[int, list[bytes]]:
    """Return the width, and the one or two states. The first row may be a size line."""
    size = parse_size_line(" ".join(rows[0].tokens))
    if size is None or len(rows) < 2:
        return _parse_states(source, rows, None)
    if len(rows[0].tokens) != len(rows[1].tokens):
        if sum(len(row.tokens) for row in rows[1:]) < 4:
            return _parse_states(source, rows, None)
    else:  # With one or two columns, the first row is a size line only if it has to be.
        try:
            return _parse_states(source, rows, None)
        except InputError as error:
            error.set_default_location(source.path, source.line)
            with suppress(InputError):
                return _parse_states(source, rows[1:], rows[0])
            raise
    return _parse_states(source, rows[1:], rows[0])


def _parse_states(
    source: SourceFile, rows: list[_Row], size_row: _Row | None
) -> tuple[int, list[bytes]]:
    for source.line, tokens in rows:
        if len(tokens) != len(rows[0].tokens):
            message = _("this row has {count} tiles but the first has {width}: make them equal")
            raise InputError(message.format(count=len(tokens), width=len(rows[0].tokens)))
    tokens = [token for row in rows for token in row.tokens]
    has_goal = len(rows) % 2 == 0 and len(tokens) >= 8 and 2 * len(set(tokens)) <= len(tokens) + 2
    height = len(rows) // 2 if has_goal else len(rows)
    width = len(rows[0].tokens)
    count = width * height

    side = math.isqrt(count)
    is_flat = 1 in (width, height)
    shape = (height, width)
    # In a `.tiles` file, up to MAX_SIDE tiles on a line are a puzzle with one row.
    is_linear = source.path.suffix.lower() == TilesDefinition.SUFFIX and count <= MAX_SIDE
    if is_flat and side**2 == count and not is_linear:
        shape = (side, side)
    if size_row:
        numbers = [int(token) for token in re.findall(r"\d+", " ".join(size_row.tokens))]
        if is_flat and math.prod((numbers * 2)[:2]) == count:
            shape = (numbers[0], numbers[-1])
        # A single number is the side, the number of tiles or the number of cells.
        if sorted((numbers * 2)[:2]) != sorted(shape) and numbers not in ([count - 1], [count]):
            source.line = size_row.line
            message = _("the size line does not match the {count} tiles below it")
            raise InputError(message.format(count=count))
    if max(shape) > MAX_SIDE:
        raise _create_size_error()

    states = []
    for offset in range(0, len(rows), height):
        source.line = rows[offset + height - 1].line
        states.append(parse_tiles(_join_tokens(rows[offset : offset + height]), count))
    return shape[1], states


def _join_tokens(rows: list[_Row]) -> str:
    return " ".join(token for row in rows for token in row.tokens)


def _create_size_error() -> InputError:
    return InputError(_("a puzzle has at most {limit} rows and columns").format(limit=MAX_SIDE))


def format_tiles(document: Document, tiles: TilesDefinition) -> str:
    rows = (
        tiles.start[offset : offset + tiles.width]
        for offset in range(0, len(tiles.start), tiles.width)
    )
    return format_header(document, ["goal"]) + "".join(
        " ".join(f"{tile:2}" for tile in row) + "\n" for row in rows
    )
