"""A file being read: its lines, its header, and the flags that override the header."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

lazy import ftfy

from idatui.documents.document import COORDINATE_OPTIONS, ENDPOINT_OPTIONS, Document
from idatui.documents.worker_thread import check_interruption
from idatui.errors import InputError, get_error_reason, quote_value, suggest_alternative
from idatui.i18n import N_, _, format_thousands
from idatui.options import OPTIONS
from idatui.settings import Settings

MAX_MEGABYTES = 16
STANDARD_INPUT = Path("<stdin>")
"""The path that the argument `-` resolves to."""
READING_FLAGS = frozendict(
    {
        "input-format": (
            N_("NAME"),
            N_("The file's format: detected from its content by default."),
        ),
        "variable": (N_("NAME"), N_("Which dictionary of a Python file is the graph.")),
        "wall": ("0|1", N_("Which digit is the wall in a number matrix.")),
        "scenario": ("N", N_("Which row of a Moving AI scenario file, from 1.")),
        "directed": ("", N_("An edge list's edges go one way.")),
        "undirected": ("", N_("An edge list's edges go both ways.")),
        "domain": (N_("FILE"), N_("A PDDL problem's domain: domain.pddl beside it by default.")),
        "estimates": (N_("FILE"), N_("A graph's estimates: a name and a number on each line.")),
    }
)
"""Maps each flag that controls how a file is read to its (metavar, help text)."""
HEADER_KEYS = ("title", "note", "wall", *OPTIONS)
_REPEATABLE_KEY_SEPARATORS = frozendict({"note": " ", "goal": "; "})
MAX_LINE_COUNT = 700_000
_MAX_HEADER_LINE_COUNT = 20_000
_INTERRUPTION_INTERVAL = 256

type Line = tuple[int, str]
"""(1-based line number, text)"""


def create_line_limit_error() -> InputError:
    message = _("a file may hold at most {limit} lines")
    return InputError(message.format(limit=format_thousands(MAX_LINE_COUNT)))


@cache
def _read_standard_input(max_bytes: int) -> bytes:
    """Cached, since a pipe can be read only once, and the tracer previews each interpretation."""
    return sys.stdin.buffer.read(max_bytes) if sys.stdin else b""


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path), path)


def read_bytes(path: Path) -> bytes:
    max_bytes = MAX_MEGABYTES << 20
    try:
        if path == STANDARD_INPUT:
            data = _read_standard_input(max_bytes + 1)
        else:
            with path.open("rb") as file:
                data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: {get_error_reason(error)}") from None
    if len(data) > max_bytes:
        raise InputError(
            _("{file}: a file may hold at most {limit} MB").format(file=path, limit=MAX_MEGABYTES)
        )
    return data


def decode_text(data: bytes, path: Path) -> str:
    """Return the text of the file `path`, without a byte-order mark and with LF line endings."""
    try:
        text, _encoding = ftfy.guess_bytes(data)
    except UnicodeDecodeError:
        raise InputError(
            _("{file}: the text cannot be decoded: save it as UTF-8").format(file=path)
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@dataclass
class SourceFile:
    text: str
    path: Path
    flags: Mapping[str, str] = field(default_factory=dict)
    allow_execution: bool = False
    line: int | None = field(default=None, init=False)
    """The current line number, for error messages."""
    _header: dict[str, list[Line]] = field(default_factory=dict, init=False)
    _consumed_keys: set[str] = field(default_factory=set, init=False)

    def iter_lines(self) -> Iterator[Line]:
        """Yield the non-blank lines, without trailing whitespace."""
        number = 1
        offset = 0
        for index, match in enumerate(re.finditer(r"^[^\S\n]*\S.*", self.text, re.MULTILINE)):
            if index == MAX_LINE_COUNT:
                raise create_line_limit_error()
            if index % _INTERRUPTION_INTERVAL == 0:
                check_interruption()
            number += self.text.count("\n", offset, match.start())
            offset = match.start()
            yield number, match[0].rstrip()

    def iter_tracking_line(self, lines: Iterable[Line]) -> Iterator[str]:
        """Yield the text of each of `lines`, with `self.line` set to its number."""
        for self.line, text in lines:
            check_interruption()
            yield text
        self.line = None

    @contextmanager
    def annotate_errors_with_location(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            error.set_default_location(self.path, self.line)
            raise

    def has_header(self, key: str) -> bool:
        return key in self._header

    def add_header(self, text: str) -> None:
        key, _colon, value = text.partition(":")
        key = key.strip().lower()
        if key not in HEADER_KEYS:
            hint = suggest_alternative(key, HEADER_KEYS)
            raise InputError(
                _("{key} is not a header key: {hint}").format(key=quote_value(key), hint=hint)
            )
        lines = self._header.setdefault(key, [])
        if lines and (key not in _REPEATABLE_KEY_SEPARATORS or len(lines) > _MAX_HEADER_LINE_COUNT):
            message = _("{key} was already given on line {line}: keep one of them")
            raise InputError(message.format(key=key, line=lines[0][0]))
        lines.append((self.line or 0, value.strip()))

    def get_header(self, key: str) -> str:
        return _REPEATABLE_KEY_SEPARATORS.get(key, "").join(
            text for _line, text in self._header.get(key, ())
        )

    def get_option(self, key: str) -> str | None:
        """Return the flag `key`, or else the header value, and set `self.line` to its origin."""
        lines = [] if key in self.flags else self._header.get(key, [])
        self.line = lines[0][0] if lines else None
        return self.get_header(key) if lines else self.flags.get(key)

    def consume_option(self, key: str) -> str | None:
        """Like `get_option`, but `apply_options` will then skip `key`."""
        self._consumed_keys.add(key)
        return self.get_option(key)

    def apply_endpoint(self, document: Document, key: str) -> Document:
        """Return `document` with the endpoint `key`, and the coordinates in which it is written.

        A header's endpoint is in the header's coordinates, so that no flag moves it.
        """
        document = replace(document, settings=Settings())
        for name in filter(document.problem_options.__contains__, COORDINATE_OPTIONS):
            if key in self.flags and name in self.flags:
                document = document.with_option(name, self.get_option(name) or "")
            elif self.has_header(name):
                self.line = self._header[name][0][0]
                document = document.with_option(name, self.get_header(name))
        return document.with_option(key, self.get_option(key) or "")

    def apply_options(self, document: Document) -> Document:
        """Return `document` with the header values and flags that have not been consumed."""
        title = self.consume_option("title") or document.title
        note = self.consume_option("note") or document.note
        document = replace(document, title=title, note=note)
        for key in [*self._header, *self.flags]:
            if key in self._consumed_keys:
                continue
            # Unlike a flag, a header key that does not apply to this kind of problem is ignored.
            # Files saved with the release may have one (`moves: 8` in a graph) and must open.
            if key not in self.flags and key not in document.problem_options:
                continue
            value = self.consume_option(key) or ""
            if not value and key in ENDPOINT_OPTIONS and key not in self.flags:
                continue  # An empty `start:` or `goal:` line leaves the endpoint unset.
            if key in READING_FLAGS:
                raise InputError(_("--{flag} does not apply to this kind of file").format(flag=key))
            if key in ENDPOINT_OPTIONS:
                definition = self.apply_endpoint(document, key).definition
                document = replace(document, definition=definition)
            else:
                document = document.with_option(key, value)
        self.line = None
        return document


def format_header(document: Document, endpoint_options: Iterable[str] = ENDPOINT_OPTIONS) -> str:
    """Format the title, note, non-default settings and `endpoint_options`, and a blank line."""
    default = Document(document.definition)
    changed = [
        name
        for name in document.problem_options
        if name not in ENDPOINT_OPTIONS and document.get_option(name) != default.get_option(name)
    ]
    values = {"title": document.title, "note": document.note}
    values |= {name: document.get_option(name) for name in [*changed, *endpoint_options]}
    lines = [f"{key}: {' '.join(value.split())}\n" for key, value in values.items() if value]
    return "".join(lines) + "\n" if lines else ""
