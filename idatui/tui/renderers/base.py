"""The interface between the screens and the drawing of each kind of problem."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from textual.geometry import Offset, Region, Size

from idatui.documents.document import Document
from idatui.tui.renderers.overlay import SearchOverlay
from idatui.tui.segments import Line

DIRECTION_VECTORS = frozendict(up=(-1, 0), down=(1, 0), left=(0, -1), right=(0, 1))
PAGE_KEY_DIRECTIONS = frozendict(pageup="up", pagedown="down", home="left", end="right")


class ProblemRenderer(ABC):
    """Lives as long as its problem is open, and keeps the zoom level and the last viewport."""

    TITLE: ClassVar[str]
    STATE_NOUN: ClassVar[str]
    SHOWS_ALL_STATES: ClassVar[bool] = True
    """Whether it draws the state space, whose states can be selected, or only the current state."""

    def __init__(self, *, is_preview: bool = False) -> None:
        """With `is_preview`, prefer a coarse view of the whole problem to a scrolling one."""
        self.zoom = 0
        self.is_preview = is_preview

    @abstractmethod
    def get_preferred_size(self, document: Document, available_size: Size) -> Size:
        """Return the part of `available_size` that the drawing uses. It is the same at any step."""

    @abstractmethod
    def get_column_widths(self, document: Document) -> tuple[int, int]:
        """Return the widths of a table's columns for a state's name and for a cost."""

    @abstractmethod
    def render_lines(self, overlay: SearchOverlay, size: Size) -> list[Line]: ...

    @abstractmethod
    def get_legend(self, overlay: SearchOverlay) -> list[Line]:
        """Return the entries for the renderer's own symbols, without those of `overlay`."""

    @abstractmethod
    def get_caption(self, document: Document) -> str:
        """Describe what the last drawing omitted, if anything."""

    @abstractmethod
    def get_state_at(self, point: Offset, document: Document) -> Any:
        """Return the state that was last drawn at `point`, or None."""

    @abstractmethod
    def move_selection(self, document: Document, state: Any, key: str) -> Any:
        """Return the selection after `key`, of `DIRECTION_VECTORS` or `PAGE_KEY_DIRECTIONS`."""

    def get_invalid_state_reason(self, document: Document, state: Any) -> str:
        """Explain why the selectable `state` is not in the state space, or return ''."""
        return ""

    def get_move_glyph(self, source: Any, target: Any) -> str:
        """Return one character for the move, or '' if this kind of problem has none."""
        return ""


def format_pan_arrows(viewport: Region, content_size: Size) -> str:
    """Return an arrow for each direction in which the content extends beyond `viewport`."""
    is_clipped = {
        "←": viewport.x > 0,
        "↑": viewport.y > 0,
        "↓": viewport.bottom < content_size.height,
        "→": viewport.right < content_size.width,
    }
    return "".join(filter(is_clipped.__getitem__, is_clipped))
