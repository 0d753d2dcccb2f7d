"""The borderless rows around the panels."""

import re
from collections.abc import Callable, Sequence

from textual.geometry import Size

from idatui.tui.segments import Line, get_line_width, indent_line, join_lines, wrap_text
from idatui.tui.theme import BOLD
from idatui.tui.widgets.line_view import LineView

_MAX_EXPLANATION_WIDTH = 110
_DOUBLED_FULL_STOP = re.compile(r"(?<=[^\W\d]\.)\.(?= [^\sa-z]|$)")
"""The full stop of a sentence that ends with an abbreviation."""


class SingleLineView(LineView):
    """One line with a margin of one cell, built for the available width."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._build_line: Callable[[int], Line] = lambda _width: []

    def show_line(self, build_line: Callable[[int], Line]) -> None:
        self._build_line = build_line
        self.update_lines()

    def build_lines(self, size: Size) -> list[Line]:
        return [indent_line(self._build_line(size.width - 2))]


class Legend(LineView):
    _entries: Sequence[Line] = ()

    def show_entries(self, entries: Sequence[Line]) -> None:
        self._entries = entries
        self.update_lines()

    def build_lines(self, size: Size) -> list[Line]:
        entries = list(self._entries)
        while len(entries) > 1 and get_line_width(join_lines(entries, "  ")) > size.width - 2:
            entries.pop()
        return [indent_line(join_lines(entries, "  "))]


class Explanation(LineView):
    """Plain text, wrapped to a readable width."""

    _text = ""

    def show_text(self, text: str) -> None:
        self._text = _DOUBLED_FULL_STOP.sub("", text)
        self.update_lines()

    def build_lines(self, size: Size) -> list[Line]:
        width = min(size.width - 2, _MAX_EXPLANATION_WIDTH)
        return [indent_line(line) for line in wrap_text(self._text, width, max_lines=size.height)]


class StatusLine(SingleLineView):
    """A message of one or two lines or, when there is none, the line given to `show_line`."""

    DEFAULT_CSS = "StatusLine { height: 1; }"
    _message = ""

    @property
    def has_message(self) -> bool:
        return bool(self._message)

    def show_status(self, message: str, build_default_line: Callable[[int], Line]) -> None:
        self._message = message
        self.styles.height = max(1, len(self._wrap_message(self.app.size.width)))
        self.show_line(build_default_line)

    def _wrap_message(self, width: int) -> list[Line]:
        return wrap_text(self._message, width - 2, BOLD, max_lines=2)

    def build_lines(self, size: Size) -> list[Line]:
        if not self._message:
            return super().build_lines(size)
        return [indent_line(line) for line in self._wrap_message(size.width)]
