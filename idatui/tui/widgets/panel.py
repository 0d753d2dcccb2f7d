"""Line views with a border."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Size
from textual.message import Message

from idatui.tui.segments import Line, get_line_width, make_line, pad_or_truncate
from idatui.tui.theme import ACCENT, BOLD, DIM
from idatui.tui.widgets.line_view import LineView

CONTENT_OFFSET = Offset(1, 1)
"""The position of a panel's content within the widget."""


class Panel(LineView):
    """`build_title` and `build_subtitle` are called after `build_content`."""

    FOCUS_ON_CLICK = False

    @dataclass
    class Pressed(Message):
        """A click or the wheel has acted on `panel`. The screen decides about the focus."""

        panel: Panel

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Pressed(self))

    @property
    def inner_size(self) -> Size:
        return get_inner_size(self.outer_size)

    def build_content(self, size: Size) -> list[Line]:
        raise NotImplementedError

    def build_title(self, width: int) -> Line:
        return []

    def build_subtitle(self, width: int) -> Line:
        return []

    def get_border_style(self) -> Style:
        return ACCENT if self.screen.focused is self else DIM

    def build_lines(self, size: Size) -> list[Line]:
        width, height = inner_size = get_inner_size(size)
        content = self.build_content(inner_size)[:height]
        content += [[] for _y in range(height - len(content))]
        style = self.get_border_style()
        side = Segment("│", style)
        return [
            _build_rule("╭╮", self.build_title(width - 2), width, style),
            *([side, *pad_or_truncate(line, width), side] for line in content),
            _build_rule("╰╯", self.build_subtitle(width - 2), width, style),
        ]


class TextPanel(Panel):
    """A panel whose screen supplies the content."""

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._title = ""
        self._subtitle = ""
        self._build_content: Callable[[Size], list[Line]] = lambda _size: []

    def show_content(
        self, title: str, build_content: Callable[[Size], list[Line]], subtitle: str = ""
    ) -> None:
        """`build_content` receives the size inside the border, and must have no side effects."""
        self._title = title
        self._subtitle = subtitle
        self._build_content = build_content
        self.update_lines()

    def build_content(self, size: Size) -> list[Line]:
        return self._build_content(size)

    def build_title(self, width: int) -> Line:
        return make_line(self._title, BOLD)

    def build_subtitle(self, width: int) -> Line:
        return make_line(self._subtitle, DIM)


def get_inner_size(size: Size) -> Size:
    return Size(max(size.width - 2, 0), max(size.height - 2, 0))


def _build_rule(corners: str, label: Line, width: int, style: Style) -> Line:
    label_width = get_line_width(label)
    if label_width:
        label_width = min(width, label_width + 2)
        label = pad_or_truncate([Segment(" "), *label, Segment(" ")], label_width)
    rule = "─" * (width - label_width) + corners[1]
    return [Segment(corners[0], style), *label, Segment(rule, style)]
