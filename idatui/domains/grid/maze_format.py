"""Boards: `.board` files, course mazes and number matrices, which differ only in their symbols."""

import re
from typing import NamedTuple

from idatui.documents.document import ENDPOINT_OPTIONS, Document
from idatui.documents.source_file import Line, SourceFile, format_header
from idatui.domains.grid.board import Board, check_size
from idatui.domains.grid.maze_tokenizer import EMPTY, read_maze_rows
from idatui.domains.grid.terrain import FREE, TERRAIN, WALL, Cell
from idatui.errors import AmbiguousFormatError, InputError, quote_value
from idatui.i18n import _, format_thousands

MAX_GOALS = 10_000
_LETTER_PAIRS = ("SG", "AB", "IM", "SM", "SE")
_DIGIT_MARKERS = "23"


class MazeDialect(NamedTuple):
    walls: str
    free: str
    terrain: str
    markers: str
    """The start symbol and the goal symbol."""


def read_maze(source: SourceFile) -> Document:
    rows = read_maze_rows(source)
    symbols = _collect_symbols("".join(row for _number, row in rows))
    dialect = _detect_dialect(symbols, source.path.suffix == ".board")
    marker_cells = _validate_rows(source, rows, symbols, dialect)
    if dialect.markers == _DIGIT_MARKERS:
        _reject_unused_markers(source, rows, marker_cells)
    if dialect.walls == "01":
        wall = _get_wall_digit(source)
        dialect = dialect._replace(walls=wall, free="01".replace(wall, "") + dialect.free)

    width = max(len(row) for _number, row in rows)
    terrain = dict.fromkeys(dialect.free + dialect.markers, FREE) | dict.fromkeys(
        dialect.walls, WALL
    )
    table = str.maketrans(terrain)
    board = Board(tuple(row.translate(table).ljust(width, FREE) for _number, row in rows))

    start, goal = _choose_markers(source, dialect.markers, marker_cells)
    if len(marker_cells.get(start, ())) > 1:
        source.line = rows[marker_cells[start][1][0]][0]
        raise InputError(_("a second start: a board has only one {symbol}").format(symbol=start))
    board = board.with_endpoints(
        next(iter(marker_cells.get(start, ())), None), marker_cells.get(goal, ())
    )
    return source.apply_options(Document(board))


def _collect_symbols(text: str) -> set[str]:
    """Return `set(text)`. Deleting the common symbols first is faster on large boards."""
    common = {symbol for symbol in "#.01 " if symbol in text}
    return common | set(text.translate(str.maketrans("", "", "#.01 ")))


def _detect_dialect(symbols: set[str], is_board_file: bool) -> MazeDialect:
    # The pair with the most letters present, and of those the earliest.
    letters = max(_LETTER_PAIRS, key=lambda pair: len(symbols & set(pair)))
    if "%" in symbols and ("P" in symbols or not symbols & set(letters)):
        return MazeDialect("%", " ", "", "P.")
    if symbols & set("01") and not symbols & set("#.%"):
        markers = letters if symbols & set(letters) else _DIGIT_MARKERS
        return MazeDialect("01", EMPTY if EMPTY in symbols else "", "", markers)
    # In a .board file, an x among dots is more likely a typo than the wall symbol.
    walls = "#%" if is_board_file and FREE in symbols else "#%X"
    wall = next((symbol for symbol in walls if symbol in symbols), WALL)
    free = next((symbol for symbol in ".O-" if symbol in symbols), " ")
    return MazeDialect(wall, free, TERRAIN, letters)


def _validate_rows(
    source: SourceFile, rows: list[Line], symbols: set[str], dialect: MazeDialect
) -> dict[str, list[Cell]]:
    """Reject invalid symbols and unequal row lengths. Return the cells of each marker."""
    invalid_symbols = symbols - set("".join(dialect))
    marker_cells: dict[str, list[Cell]] = {}
    for index, row in enumerate(source.iter_tracking_line(rows)):
        check_size(len(rows), len(row) or 1)
        if invalid_symbols and not invalid_symbols.isdisjoint(row):
            symbol = next(symbol for symbol in row if symbol in invalid_symbols)
            raise InputError(_describe_invalid_symbol(symbol, dialect))
        if dialect.free != " " and len(row) != len(rows[0][1]):
            message = _("this row has {count} cells but the first has {width}: make them equal")
            raise InputError(message.format(count=len(row), width=len(rows[0][1])))
        for marker in filter(row.__contains__, dialect.markers):
            cells = marker_cells.setdefault(marker, [])
            cells += [(index, match.start()) for match in re.finditer(re.escape(marker), row)]
            if len(cells) > MAX_GOALS:
                raise InputError(
                    _("a board has at most {limit} goals").format(limit=format_thousands(MAX_GOALS))
                )
    return marker_cells


def _reject_unused_markers(
    source: SourceFile, rows: list[Line], marker_cells: dict[str, list[Cell]]
) -> None:
    """If both endpoints are given as coordinates, a 2 or a 3 is no marker and may be a cost."""
    if marker_cells and all("," in (source.get_option(key) or "") for key in ENDPOINT_OPTIONS):
        digit = min(marker_cells, key=marker_cells.__getitem__)
        row_index = marker_cells[digit][0][0]
        source.line = rows[row_index][0]
        message = _(
            "{digit} is not an endpoint marker when start and goal are both given: "
            "replace it with 0 or 1, or omit --start and --goal"
        )
        raise InputError(message.format(digit=quote_value(digit)))


def _describe_invalid_symbol(symbol: str, dialect: MazeDialect) -> str:
    if dialect.walls == "01":
        message = _(
            "{symbol} is not a cell of a number matrix: use 0, 1, {start} start or {goal} goal"
        )
    else:
        message = _(
            "{symbol} is not a cell here: use {wall} wall, {free} free, "
            "{start} start or {goal} goal"
        )
    free = _("space") if dialect.free == " " else dialect.free
    start = dialect.markers[0]
    goal = dialect.markers[1]
    return message.format(
        symbol=quote_value(symbol), wall=dialect.walls, free=free, start=start, goal=goal
    )


def _get_wall_digit(source: SourceFile) -> str:
    if (wall := source.consume_option("wall")) is None:
        raise AmbiguousFormatError(
            _("either digit could be the wall: give --wall 1 or --wall 0"),
            _("Which digit is the wall?"),
            {_("{digit} is a wall").format(digit=digit): {"wall": digit} for digit in "10"},
        )
    if wall not in ("0", "1"):
        raise InputError(
            _("wall cannot be {value}: choose from 0, 1").format(value=quote_value(wall))
        )
    return wall


def _choose_markers(
    source: SourceFile, markers: str, marker_cells: dict[str, list[Cell]]
) -> tuple[str, str]:
    """Return the (start, goal) symbols. If an option names one, the other is implied."""
    chosen = {}
    for key in ("start", "goal"):
        if (symbol := (source.get_option(key) or "").strip().upper()) in marker_cells:
            chosen[key] = symbol
            source.consume_option(key)
    source.line = None
    if "start" in chosen:
        return chosen["start"], chosen.get("goal", markers.replace(chosen["start"], ""))
    if "goal" in chosen:
        return markers.replace(chosen["goal"], ""), chosen["goal"]
    if markers == "SE" and not (source.get_option("start") and source.get_option("goal")):
        raise AmbiguousFormatError(
            _("S and E may be start and end, or salida and entrada: give --start S or --start E"),
            _("Which letter is the start?"),
            {_("S starts, E ends"): {"start": "S"}, _("E starts, S ends"): {"start": "E"}},
        )
    return markers[0], markers[1]


def format_board(document: Document, board: Board) -> str:
    starts = [board.start] if board.start else []
    header_endpoints = []
    # An endpoint goes in the header if its marker would overwrite terrain or another marker.
    if any(board[cell] != FREE or cell in board.goals for cell in starts):
        header_endpoints.append("start")
    else:
        board = board.with_terrain(starts, "S")
    if any(board[cell] != FREE for cell in board.goals):
        header_endpoints.append("goal")
    else:
        board = board.with_terrain(board.goals, "G")
    return format_header(document, header_endpoints) + "\n".join(board.rows) + "\n"
