"""Adapts every widget's output to what the terminal can show."""

import os
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from idatui.tui import theme
from idatui.tui.encoding import supports_utf8

_MONOCHROME_STYLES = {theme.PATH: theme.BOLD, theme.CURRENT: theme.BOLD}
_CONSOLE_TRANSLATION = str.maketrans("╭╮╰╯∘▶◀━●↗↘↙↖‹›…▁▂▃▅▆▇▊▎≈", "┌┐└┘°><═■/\\/\\<>~▄▄▄▄▄▄││*")
_ASCII_TRANSLATION = str.maketrans(
    "\xa0¿¡═║╔╗╚╝◀▲▼«»█▓▒░·×∘▶━●→←↑↓↗↘↙↖╱╲╳‹›…–—−“”‘’≤≥≈",  # noqa: RUF001
    " ?!=H####<^v<>#%+:.xo>=O><^v/\\/\\/\\X<>~---\"\"''<>*",
)


@dataclass(frozen=True)
class TerminalCapabilities:
    is_ascii_only: bool = False
    has_console_font: bool = False
    has_color: bool = True

    @classmethod
    def detect_terminal(cls, ascii_only: bool) -> TerminalCapabilities:
        return cls(
            is_ascii_only=ascii_only or not supports_utf8(),
            has_console_font=os.environ.get("TERM") == "linux",
            has_color=not os.environ.get("NO_COLOR"),
        )

    @property
    def arrow(self) -> str:
        """The arrow to put between numbers, where a bare > would read as a comparison."""
        return "->" if self.is_ascii_only else "→"


class TerminalFilter(LineFilter):
    """Replaces unsupported glyphs at the same width, and removes default or unwanted colors."""

    def __init__(self, capabilities: TerminalCapabilities) -> None:
        super().__init__()
        self._capabilities = capabilities

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        has_color = self._capabilities.has_color
        return [
            Segment(self._filter_text(text), _filter_style(style, has_color) if style else style)
            for text, style, _control in segments
        ]

    def _filter_text(self, text: str) -> str:
        if self._capabilities.is_ascii_only and not text.isascii():
            return "".join(map(_convert_to_ascii, text.translate(_ASCII_TRANSLATION)))
        if self._capabilities.has_console_font:
            return text.translate(_CONSOLE_TRANSLATION)
        return text


@lru_cache(maxsize=4096)
def _filter_style(style: Style, has_color: bool) -> Style:
    # Stock widgets name the default colors in every segment, which doubles their output.
    color = _drop_default_color(style.color)
    background = _drop_default_color(style.bgcolor)
    result = style.without_color
    if has_color:
        result += Style(color=color, bgcolor=background)
    elif background:
        result += _MONOCHROME_STYLES.get(style, theme.SELECTED)
    if style.meta:  # Stock widgets locate mouse events by it.
        result += Style.from_meta(style.meta)
    return result


def _drop_default_color(color: RichColor | None) -> RichColor | None:
    return None if color is None or color.is_default else color


@lru_cache(maxsize=1024)
def _convert_to_ascii(character: str) -> str:
    name = unicodedata.name(character, "")
    if name.startswith("BOX DRAWINGS"):
        is_horizontal = any(word in name for word in ("HORIZONTAL", "LEFT", "RIGHT"))
        is_vertical = any(word in name for word in ("VERTICAL", " UP", "DOWN"))
        if is_horizontal and is_vertical:
            return "+"
        return "-" if is_horizontal else "|"
    if name.endswith("BLOCK"):
        return "#"
    base = unicodedata.normalize("NFD", character)[0]
    return (base if base.isascii() else "?") * cell_len(character)
