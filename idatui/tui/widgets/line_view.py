"""The base of the widgets that change at every step. They use the Line API for speed."""

from dataclasses import dataclass

from rich.segment import Segment
from textual.color import TRANSPARENT
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from idatui.errors import InputError
from idatui.tui.segments import Line, pad_or_truncate


class LineView(Widget):
    """Draws the lines of `build_lines`, and repaints only those that changed.

    CSS sets its size and position. CSS borders, padding and colors are not drawn.
    """

    DEFAULT_CSS = "LineView { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    @dataclass
    class RenderFailed(Message):
        """The problem's own code raised `error` within `build_lines`."""

        error: InputError

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._lines: list[Line] = []
        self._strips: dict[int, Strip] = {}
        self._built_size: Size | None = None

    def build_lines(self, size: Size) -> list[Line]:
        """Return the content for `size`. Missing lines are blank, and excess is cropped."""
        raise NotImplementedError

    def update_lines(self) -> None:
        """Call `build_lines` again, and repaint the differences."""
        size = self.outer_size
        if size != self._built_size or not self.region:
            self._built_size = None
            self.refresh()
            return
        previous_lines = self._lines
        self._lines = self._build_exact_lines(size)
        regions = []
        for y, line in enumerate(self._lines):
            if line != previous_lines[y]:
                self._strips.pop(y, None)
                regions.append(Region(0, y, size.width, 1))
        if regions:
            self.refresh(*regions)

    def _build_exact_lines(self, size: Size) -> list[Line]:
        try:
            lines = self.build_lines(size)[: size.height]
        except InputError as error:
            self.post_message(self.RenderFailed(error))
            lines = []
        return lines + [[] for _y in range(size.height - len(lines))]

    def render_lines(self, crop: Region) -> list[Strip]:
        # Bypasses the styles cache, which would take most of a step's time.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        size = self.outer_size
        if size != self._built_size:
            self._lines = self._build_exact_lines(size)
            self._built_size = size
            self._strips.clear()
        if y not in self._strips:
            segments = pad_or_truncate(self._lines[y] if y < size.height else [], size.width)
            for line_filter in self.get_line_filters():
                segments = line_filter.apply(segments, TRANSPARENT)
            self._strips[y] = Strip(Segment.simplify(segments), size.width)
        return self._strips[y]
