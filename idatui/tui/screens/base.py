"""The screen that shows the problem beside a side panel."""

from collections.abc import Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.geometry import Size

from idatui.i18n import _
from idatui.report.result import format_preparation_status
from idatui.session.totals import format_step_count
from idatui.tui.base_app import SessionScreen
from idatui.tui.renderers.base import ProblemRenderer
from idatui.tui.renderers.overlay import SearchOverlay
from idatui.tui.segments import Line
from idatui.tui.widgets.counters import Counters, build_search_counters
from idatui.tui.widgets.footer import KeyFooter
from idatui.tui.widgets.line_view import LineView
from idatui.tui.widgets.panel import get_inner_size
from idatui.tui.widgets.problem_view import ProblemView
from idatui.tui.widgets.text_lines import Explanation, Legend, StatusLine
from idatui.tui.widgets.title_bar import TitleBar

MIN_TERMINAL_SIZE = Size(40, 12)
MIN_TWO_COLUMN_WIDTH = 64
_MAX_SIDE_WIDTH = 62
_SHORT_HEIGHT = 22
_VERY_SHORT_HEIGHT = 16


class ProblemScreen(SessionScreen[None]):
    """Subclasses compose the side panel, list their `BINDINGS`, and override the hooks."""

    AUTO_FOCUS = ""
    ESCAPE_TO_MINIMIZE = False

    def __init__(self) -> None:
        super().__init__()
        self.problem_view = ProblemView()
        self.side_panel = Vertical(id="side")
        self.status_line = StatusLine()
        self._title_bar = TitleBar()
        self._counters = Counters()
        self._legend = Legend()
        self._explanation = Explanation()
        self._size_warning = Explanation(id="size-warning")
        self._shown_document: object = None

    @property
    def renderer(self) -> ProblemRenderer:
        return self.app.renderer

    # Hooks

    def compose_side_panel(self) -> ComposeResult:
        yield from ()

    def update_side_panel(self) -> None:
        """Pass the current state to the widgets of `compose_side_panel`."""

    def create_overlay(self) -> SearchOverlay:
        session = self.session
        search_session = session.search_session
        if not search_session:
            return SearchOverlay(session.document)
        visit_counts = search_session.request_visit_counts() if session.is_heat_map_shown else None
        return SearchOverlay(
            session.document,
            search_session.cursor,
            visit_counts,
            session.breakpoints.states,
            search_session=search_session,
        )

    def build_counters(self, width: int) -> Line:
        search_session = self.session.search_session
        if not search_session:
            return []
        return build_search_counters(search_session, self.app.capabilities.arrow, width)

    def get_explanation(self) -> str:
        return ""

    def build_status(self, width: int) -> Line:
        """Return the status line for when there is no message."""
        return []

    def get_min_side_width(self) -> int:
        name_width, value_width = self.renderer.get_column_widths(self.session.document)
        return max(31, 12 + name_width + 3 * (value_width + 1))

    def update_layout(self, size: Size) -> None:
        """Divide `size`, the area between the counters and the legend, between the two columns."""
        self.side_panel.display = size.width >= MIN_TWO_COLUMN_WIDTH
        width = self.get_problem_width(size) if self.side_panel.display else size.width
        self.problem_view.styles.width = width

    def select_state(self, state: Any) -> None:
        """Handle a click on `state` in the problem view."""

    # Composition and updates

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield self._counters
        with Container(id="main"):
            yield from self.compose_main_area()
        with Vertical(id="messages"):
            yield self._legend
            yield self._explanation
            yield self.status_line
        yield KeyFooter()
        yield self._size_warning

    def compose_main_area(self) -> ComposeResult:
        yield self.problem_view
        with self.side_panel:
            yield from self.compose_side_panel()

    def on_mount(self) -> None:
        self._set_size_classes(self.app.size)
        self.app.update_screen(self)

    def on_screen_resume(self) -> None:
        self.app.draw_frame()

    def on_resize(self, event: events.Resize) -> None:
        self._set_size_classes(self.app.size)
        self.app.update_screen(self)

    def _set_size_classes(self, size: Size) -> None:
        is_too_small = (
            size.width < MIN_TERMINAL_SIZE.width or size.height < MIN_TERMINAL_SIZE.height
        )
        self.set_class(is_too_small, "-too-small")
        self.set_class(size.height < _SHORT_HEIGHT, "-short")
        self.set_class(size.height < _VERY_SHORT_HEIGHT, "-very-short")
        template = _(
            "idatui needs {least.width}×{least.height}, and has {size.width}×{size.height}."
        )
        self._size_warning.show_text(template.format(least=MIN_TERMINAL_SIZE, size=size))

    def update_view(self) -> None:
        session = self.session
        if self.has_class("-too-small"):
            return
        if session.document is not self._shown_document:
            self._shown_document = session.document
            self.refresh_bindings()
        self.update_layout(self._get_main_size())
        overlay = self.create_overlay()
        is_unsolvable = session.search_session and session.search_session.is_unsolvable
        warning = _("no path to a goal") if is_unsolvable and not overlay.hide_outcome else ""
        self._title_bar.show_document(session.document, session.is_edited)
        self._counters.show_line(self.build_counters)
        self.problem_view.show_problem(
            self.renderer,
            overlay,
            heading=_describe_heat_map(overlay),
            warning=warning,
            error_message=session.error_message,
        )
        legend = overlay.get_legend() if self.renderer.SHOWS_ALL_STATES else []
        self._legend.show_entries(legend + self.renderer.get_legend(overlay))
        self._explanation.show_text(self.get_explanation())
        self.status_line.show_status(self.get_status_message(), self.build_status)
        self.update_side_panel()

    def _get_main_size(self) -> Size:
        """Return the size that app.tcss gives `#main`, without waiting for the layout."""
        width, height = self.app.size
        return Size(width, height - 8 + (height < _SHORT_HEIGHT) + (height < _VERY_SHORT_HEIGHT))

    def get_problem_width(self, size: Size) -> int:
        """Return the width of the problem view when the side panel shares `size` with it."""
        side_width = max(self.get_min_side_width(), min(size.width // 3, 44))
        max_width = size.width - min(side_width, size.width * 3 // 5)
        min_width = min(max_width, max(size.width * 9 // 20, size.width - _MAX_SIDE_WIDTH))
        available_size = get_inner_size(Size(max_width, size.height))
        width = self.renderer.get_preferred_size(self.session.document, available_size).width + 2
        return max(min_width, min(max_width, width))

    def get_status_message(self) -> str:
        session = self.session
        search_session = session.search_session
        if search_session and search_session.is_seeking and not session.status_message:
            count = format_step_count(search_session.get_totals().step_count, 20)
            template = _("On the way there, with {steps} steps counted. Esc cancels.")
            message = template.format(steps=count)
            if offset := search_session.queued_step_offset:
                message += " " + _("Queued: {offset:+}.").format(offset=offset)
            return message
        if not search_session and session.preparing_search:
            return format_preparation_status(session.preparing_search)
        return session.status_message

    def on_problem_view_state_pressed(self, message: ProblemView.StatePressed) -> None:
        if message.state is not None:
            self.select_state(message.state)

    def on_line_view_render_failed(self, message: LineView.RenderFailed) -> None:
        self.session.abort_on_user_error(message.error)
        self.app.request_frame()

    # Shared actions

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.app.check_action(action, parameters)

    def action_zoom(self) -> None:
        self.renderer.zoom += 1

    def action_toggle_heat_map(self) -> None:
        self.session.is_heat_map_shown = not self.session.is_heat_map_shown

    def action_cycle_heuristic(self, offset: int) -> None:
        document = self.session.document
        name = get_cyclic_neighbor(document.heuristics, document.heuristic, offset)
        self.session.set_option("heuristic", name)


def _describe_heat_map(overlay: SearchOverlay) -> str:
    if not overlay.visit_counts or not overlay.cursor:
        return ""
    if not overlay.cursor.search.capabilities.has_iterations:
        return _("visits in the whole run")
    number = format_step_count(overlay.cursor.step.iteration)
    return _("visits in iteration {number}").format(number=number)


def get_cyclic_neighbor[T](items: Sequence[T], item: T, offset: int) -> T:
    """Return the element `offset` positions after `item`, wrapping around."""
    return items[(items.index(item) + offset) % len(items)]
