"""The panel in which a `ProblemRenderer` draws the problem."""

from dataclasses import dataclass
from typing import Any

from textual import events
from textual.geometry import Size
from textual.message import Message

from idatui.i18n import _
from idatui.tui.renderers.base import ProblemRenderer
from idatui.tui.renderers.overlay import SearchOverlay
from idatui.tui.segments import Line, indent_line, make_line, wrap_text
from idatui.tui.theme import ALERT, BOLD, DIM
from idatui.tui.widgets.panel import CONTENT_OFFSET, Panel


class ProblemView(Panel):
    @dataclass
    class StatePressed(Message):
        """The left button went down, on `state` or (None) on no state."""

        state: Any

    @dataclass
    class StateDragged(Message):
        """The pointer moved over `state` with the left button down."""

        state: Any

    _renderer: ProblemRenderer | None = None
    _overlay: SearchOverlay | None = None
    _error_message = ""
    _warning = ""
    _heading = ""

    def show_problem(
        self,
        renderer: ProblemRenderer,
        overlay: SearchOverlay,
        *,
        heading: str = "",
        warning: str = "",
        error_message: str = "",
    ) -> None:
        """`heading` and `warning` follow the title, and `error_message` replaces the drawing."""
        self._renderer = renderer
        self._overlay = overlay
        self._heading = heading
        self._warning = warning
        self._error_message = error_message
        self.update_lines()

    def build_content(self, size: Size) -> list[Line]:
        if self._error_message:
            return [[], *map(indent_line, wrap_text(self._error_message, size.width - 2, ALERT))]
        if not self._renderer or not self._overlay:
            return []
        return self._renderer.render_lines(self._overlay, size)

    def build_title(self, width: int) -> Line:
        if self._error_message:
            return make_line(_("A mistake in the problem"), BOLD)
        title = make_line(_(self._renderer.TITLE), BOLD) if self._renderer else []
        if self._heading:
            title += make_line(" · " + self._heading)
        if self._warning:
            title += make_line(" · " + self._warning, ALERT)
        return title

    def build_subtitle(self, width: int) -> Line:
        if self._error_message or not self._renderer or not self._overlay:
            return []
        return make_line(self._renderer.get_caption(self._overlay.document), DIM)

    def _get_state_at(self, event: events.MouseEvent) -> Any:
        if self._error_message or not self._renderer or not self._overlay:
            return None
        return self._renderer.get_state_at(event.offset - CONTENT_OFFSET, self._overlay.document)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self.post_message(self.StatePressed(self._get_state_at(event)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1 and (state := self._get_state_at(event)) is not None:
            self.post_message(self.StateDragged(state))
