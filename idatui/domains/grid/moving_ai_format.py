"""Maps and scenario files from the Moving AI benchmarks."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import PureWindowsPath

from idatui.documents.document import Document
from idatui.documents.source_file import SourceFile, read_text
from idatui.domains.grid.board import Board, check_size
from idatui.domains.grid.terrain import FREE, WALL
from idatui.errors import AmbiguousFormatError, InputError, quote_value
from idatui.i18n import _, format_thousands
from idatui.settings import Settings

_LAND = ".GS"
_BLOCKED = "@OT"
_WATER = "W"
_SYMBOLS = _LAND + _BLOCKED + _WATER
_LAND_TRANSLATION = str.maketrans(_SYMBOLS, FREE * 3 + WALL * 4)
_WATER_TRANSLATION = str.maketrans(_SYMBOLS, WALL * 6 + FREE)
_DELETE_SYMBOLS = str.maketrans("", "", _SYMBOLS)
_SCENARIO = re.compile(r"\s*\d+\s+(\S.{0,300}?)" + r"\s+(\d{1,9})" * 6 + r"\s+(\d[\d.,]*)")
_MAX_SCENARIO_COUNT = 100_000
_MAX_ROW_LENGTH = 500


def read_map(source: SourceFile) -> Document:
    return _build_document(source, _read_map_rows(source))


def _read_map_rows(source: SourceFile) -> list[str]:
    sizes: dict[str, int] = {}
    rows: list[str] = []
    lines = source.iter_tracking_line(source.iter_lines())
    for line in lines:
        key, _space, value = " ".join(line[:200].lower().split()).partition(" ")
        if key == "map":
            break
        if key in ("height", "width") and key not in sizes and re.fullmatch(r"\d{1,9}", value):
            sizes[key] = int(value)
        elif key == "type" and value not in ("octile", ""):
            message = _("the map type {type} is not supported: only 'octile' is")
            raise InputError(message.format(type=quote_value(value)))
        elif key != "type":
            raise InputError(
                _("a map begins with the lines 'type', 'height H', 'width W' and 'map'")
            )
    check_size(sizes.get("height", 0), sizes.get("width", 0))
    size_error = InputError(
        _("the map is not {height} rows of {width}, as it says").format(**sizes)
    )
    for line in lines:
        row = line.strip().upper()
        if invalid_symbols := row.translate(_DELETE_SYMBOLS):
            raise InputError(
                _("{symbol} is not a cell of a map").format(symbol=quote_value(invalid_symbols[0]))
            )
        if len(row) != sizes["width"] or len(rows) == sizes["height"]:
            raise size_error
        rows.append(row)
    if len(rows) < sizes["height"]:
        raise size_error
    return rows


def _build_document(source: SourceFile, rows: list[str]) -> Document:
    # Water and land do not connect, so the start cell determines which of them is passable.
    table = _LAND_TRANSLATION
    raw_board = Board(tuple(rows))
    with suppress(InputError):  # `apply_options` reports an invalid start.
        start = source.apply_endpoint(Document(raw_board), "start").definition.start
        if start and raw_board[start] == _WATER:
            table = _WATER_TRANSLATION
    board = Board(tuple(row.translate(table) for row in rows))
    return source.apply_options(Document(board, Settings(moves=8)))


def _is_malformed_row(line: str) -> bool:
    """False for a version line or a citation. Skipping a row would renumber the later ones."""
    fields = re.split(r"[\s,;\"]+", line[:_MAX_ROW_LENGTH].strip())
    return line.lstrip()[0].isdigit() or sum(field.isdigit() for field in fields) >= 5


def read_scenario(source: SourceFile) -> Document:
    rows = []
    for line in source.iter_tracking_line(source.iter_lines()):
        if len(line) <= _MAX_ROW_LENGTH and (row := _SCENARIO.fullmatch(line)):
            rows.append((source.line, row))
        elif _is_malformed_row(line):
            raise InputError(_("a scenario has a bucket, a map, its size, two cells and a length"))
        if len(rows) > _MAX_SCENARIO_COUNT:
            raise InputError(
                _("a file has at most {limit} scenarios").format(
                    limit=format_thousands(_MAX_SCENARIO_COUNT)
                )
            )
    if not rows:
        raise InputError(_("the file has no scenarios"))
    choice = source.consume_option("scenario") or ("1" if len(rows) == 1 else "")
    if not (re.fullmatch(r"\d{1,9}", choice) and 1 <= int(choice) <= len(rows)):
        label = _("{number}: length {length}")
        raise AmbiguousFormatError(
            _("choose a scenario with --scenario N, from 1 to {count}").format(count=len(rows)),
            _("Which scenario?"),
            {
                label.format(number=number, length=row[8][:8]): {"scenario": str(number)}
                for number, (_line, row) in enumerate(rows, 1)
            },
        )

    source.line, row = rows[int(choice) - 1]
    name, width, height, start_x, start_y, goal_x, goal_y, length = row.groups()
    path = source.path.parent / PureWindowsPath(name.replace("\0", "")).name  # Splits at / and \.
    if not os.path.isfile(path):
        raise InputError(_("its map, {name}, is not beside it").format(name=quote_value(path.name)))
    flags = {key: value for key, value in source.flags.items() if key != "scenario"}
    map_source = SourceFile(read_text(path), path, flags)
    map_source.add_header(f"start: {start_y},{start_x}")
    map_source.add_header(f"goal: {goal_y},{goal_x}")
    with map_source.annotate_errors_with_location():
        map_rows = _read_map_rows(map_source)
    if (int(width), int(height)) != (len(map_rows[0]), len(map_rows)):
        message = _("this scenario is for a map of {expected}, but {name} is {actual}")
        raise InputError(
            message.format(
                expected=f"{width}×{height}",
                name=quote_value(path.name),
                actual=f"{len(map_rows[0])}×{len(map_rows)}",
            )
        )
    with map_source.annotate_errors_with_location():
        document = _build_document(map_source, map_rows)
    title = _("{map}, scenario {number}").format(map=path.stem, number=int(choice))
    note = _("The published length is {length}.").format(length=length)
    return replace(document, title=title, note=note)
