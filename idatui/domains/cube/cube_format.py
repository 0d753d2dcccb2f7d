"""The `.cube` format."""

import re
from itertools import islice

from idatui.documents.document import Document
from idatui.documents.row_syntax import reject_key_without_colon
from idatui.documents.source_file import SourceFile, format_header
from idatui.domains.cube.problem import TURNS, Cube
from idatui.errors import InputError, quote_value
from idatui.i18n import _, format_thousands

_MAX_SCRAMBLE_LENGTH = 10_000
_MOVE_SEQUENCE = re.compile(r"(?:[URFDLB]['2]*+[\s,]*+)++")


def read_cube(source: SourceFile) -> Document:
    side = None
    scramble: list[str] | None = None
    for line in source.iter_tracking_line(source.iter_lines()):
        key, colon, value = (part.strip() for part in line.partition(":"))
        if key.lower() == "size":
            if side is not None:
                raise InputError(_("size is given twice: keep one of the lines"))
            if not (size := re.fullmatch(r"([23])(\s*[x×]\s*\1){0,2}", value.lower())):
                raise InputError(
                    _("size cannot be {value}: choose from 2, 3").format(value=quote_value(value))
                )
            side = int(size[1])
        elif key.lower() == "scramble":
            scramble = scramble or []
            scramble += _parse_moves(value)
        elif colon:
            source.add_header(line)
        elif scramble is not None:  # A long scramble may continue on the next line.
            scramble += _parse_moves(line)
        elif _MOVE_SEQUENCE.fullmatch(_normalize_primes(key)):
            raise InputError(_("these moves precede the 'scramble:' line: put them after it"))
        else:
            reject_key_without_colon(line)
            source.add_header(f"title: {line}")
        if len(scramble or ()) > _MAX_SCRAMBLE_LENGTH:
            raise InputError(
                _("a scramble has at most {limit} moves").format(
                    limit=format_thousands(_MAX_SCRAMBLE_LENGTH)
                )
            )
    if side is None or scramble is None:
        raise InputError(_("a cube needs the lines 'size: 2' or 'size: 3', and 'scramble: R U2 F'"))
    return source.apply_options(Document(Cube(side, tuple(scramble))))


def format_cube(document: Document, cube: Cube) -> str:
    return f"{format_header(document, [])}size: {cube.side}\nscramble: {' '.join(cube.scramble)}"


def _normalize_primes(text: str) -> str:
    return re.sub("[\u2018\u2019\u2032\u00b4`]", "'", text).replace("2'", "2")


def _parse_moves(text: str) -> list[str]:
    """Case matters: in cube notation a lowercase letter turns two layers."""
    matches = re.finditer(r"[^\s,]['2]?", _normalize_primes(text))
    moves = [match[0] for match in islice(matches, _MAX_SCRAMBLE_LENGTH + 1)]
    if invalid_move := next((move for move in moves if move not in TURNS), None):
        raise InputError(
            _("{move} is not a move: use U, R, F, D, L or B, with ' or 2").format(
                move=quote_value(invalid_move)
            )
        )
    return moves
