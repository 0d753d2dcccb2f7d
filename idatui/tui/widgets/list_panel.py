"""The tracer's panels: virtual lists with a selection, and tabs in their titles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.geometry import Size
from textual.message import Message

from idatui.i18n import _
from idatui.tui.segments import (
    Line,
    get_line_width,
    get_visible_range,
    join_lines,
    make_line,
)
from idatui.tui.theme import BOLD, DIM, SELECTED
from idatui.tui.widgets.panel import CONTENT_OFFSET, Panel

_WHEEL_ROW_COUNT = 3
_TITLE_X = 2
_TAB_FORMATS = ((" · ", False), (" ", False), (" · ", True), (" ", True))
"""The separator, and whether to use `SHORT_TITLE`. The first format that fits is used."""


class ListPanel(Panel):
    """Follows the row at `current_index` until a row is selected. Only visible rows are built."""

    TITLE: ClassVar[str]
    SHORT_TITLE: ClassVar[str] = ""
    HEADER_HEIGHT: ClassVar[int] = 0

    @dataclass
    class RowClicked(Message):
        panel: ListPanel

    def __init__(self) -> None:
        super().__init__()
        self.tabs: Sequence[ListPanel] = (self,)
        """The panels that the title names."""
        self.row_count = 0
        self.current_index = 0
        self.page_height = 1
        # Both are relative to `current_index`, so they survive rows being added at the top.
        self._selection_offset: int | None = None
        self._stop_offset = 0

    # Rows

    def set_page_height(self, inner_height: int) -> None:
        self.page_height = max(1, inner_height - self.HEADER_HEIGHT)

    @property
    def has_selection(self) -> bool:
        return self._selection_offset is not None

    @property
    def selected_index(self) -> int | None:
        if self._selection_offset is None or not self.row_count:
            return None
        return self._clamp_index(self.current_index + self._selection_offset)

    def get_followed_range(self) -> range:
        """Return the indexes to show while no row is selected."""
        return get_visible_range(self.row_count, self.current_index, self.page_height)

    def get_visible_range(self) -> range:
        index = self.selected_index
        if index is None:
            return self.get_followed_range()
        stop = max(index + 1, min(self.current_index + self._stop_offset, index + self.page_height))
        stop = min(max(stop, self.page_height), self.row_count)
        return range(max(0, stop - self.page_height), stop)

    def select_row(self, index: int, scroll_distance: int = 0) -> None:
        stop = self.get_visible_range().stop + scroll_distance
        self._stop_offset = stop - self.current_index
        self._selection_offset = self._clamp_index(index) - self.current_index

    def move_selection(self, distance: int, *, should_scroll: bool = False) -> None:
        index = self.current_index if self.selected_index is None else self.selected_index
        self.select_row(index + distance, distance if should_scroll else 0)

    def clear_selection(self) -> None:
        self._selection_offset = None

    def _clamp_index(self, index: int) -> int:
        return max(0, min(index, self.row_count - 1))

    def highlight_row(self, index: int, line: Line, size: Size) -> Line:
        """Return `line`, in reverse video if `index` is selected."""
        if index != self.selected_index:
            return line
        padding = " " * (size.width - get_line_width(line))
        return make_line("".join(segment.text for segment in line) + padding, SELECTED)

    # Tabs

    def get_title(self) -> str:
        return _(self.TITLE)

    def _build_tabs(self, width: int) -> tuple[list[Line], str]:
        for separator, is_short in _TAB_FORMATS:
            labels = [
                make_line(
                    _(tab.SHORT_TITLE) if is_short and tab.SHORT_TITLE else tab.get_title(),
                    BOLD if tab is self else DIM,
                )
                for tab in self.tabs
            ]
            if get_line_width(join_lines(labels, separator)) <= width:
                break
        return labels, separator

    def build_title(self, width: int) -> Line:
        return join_lines(*self._build_tabs(width))

    # Mouse

    def on_click(self, event: events.Click) -> None:
        if event.y == 0:
            event.prevent_default()
            self._click_tab(event.x)
            return
        visible_range = self.get_visible_range()
        index = visible_range.start + event.y - CONTENT_OFFSET.y - self.HEADER_HEIGHT
        if index in visible_range:
            self.select_row(index)
            self.post_message(self.RowClicked(self))

    def _click_tab(self, x: int) -> None:
        labels, separator = self._build_tabs(self.inner_size.width - 2)
        left = _TITLE_X
        for tab, label in zip(self.tabs, labels, strict=True):
            if left <= x < left + get_line_width(label):
                self.post_message(self.Pressed(tab))
            left += get_line_width(label) + len(separator)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by_wheel(-_WHEEL_ROW_COUNT)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by_wheel(_WHEEL_ROW_COUNT)

    def _scroll_by_wheel(self, distance: int) -> None:
        self.move_selection(distance, should_scroll=True)
        self.post_message(self.Pressed(self))
