"""The main screen: the run, one step at a time."""

from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.geometry import Size

from idatui.core.formatting import format_cost, format_node_name
from idatui.core.optimality import guarantees_optimality
from idatui.core.step import Node
from idatui.i18n import _
from idatui.session.navigation_commands import NavigationCommands
from idatui.session.search_session import SearchSession
from idatui.session.totals import format_step_count
from idatui.tui.renderers.overlay import SearchOverlay
from idatui.tui.screens.base import get_cyclic_neighbor
from idatui.tui.screens.tracer_actions import TracerActions
from idatui.tui.screens.tracer_bindings import TRACER_BINDINGS
from idatui.tui.screens.tracer_layout import (
    PROBLEM,
    LayoutRequest,
    PanelName,
    Placement,
    arrange_panels,
)
from idatui.tui.screens.tracer_panels import TracerPanels, get_applicable_panels
from idatui.tui.segments import Line, make_line
from idatui.tui.theme import BOLD
from idatui.tui.widgets.list_panel import ListPanel
from idatui.tui.widgets.panel import Panel, get_inner_size
from idatui.tui.widgets.timeline_bar import MAX_TICK_COUNT, TimelineBar, TimelinePosition


class TracerScreen(TracerActions):
    BINDINGS = TRACER_BINDINGS
    DEFAULT_CSS = "TracerScreen Panel { position: absolute; }"

    def __init__(self) -> None:
        super().__init__()
        self.status_line = self._timeline_bar = TimelineBar()
        self._panels = TracerPanels(self.problem_view)
        self._focus_history = list(PanelName)
        """Every panel, most recently focused first."""
        self._is_maximized = False
        self._shown_position: object = None
        self._shown_renderer: object = None

    def compose_main_area(self) -> ComposeResult:
        yield from self._panels.widgets.values()

    # Focus and layout

    def _get_panels_by_recency(self) -> list[PanelName]:
        applicable = get_applicable_panels(self.session.search_session)
        return [name for name in self._focus_history if name in applicable]

    def _focus_panel(self, name: PanelName) -> None:
        self._focus_history.remove(name)
        self._focus_history.insert(0, name)
        for other_name, panel in self._panels.lists.items():
            if other_name is not name:
                panel.clear_selection()

    def update_layout(self, size: Size) -> None:
        search_session = self.session.search_session
        if not search_session:
            self._panels.apply_layout({PROBLEM: Placement(size.region, [PROBLEM])})
            return
        if self._shown_renderer not in (None, self.renderer):  # Another problem was loaded.
            self._is_maximized = False
        self._shown_renderer = self.renderer
        position = (search_session, search_session.position, search_session.replay_depth)
        if position != self._shown_position:
            self._shown_position = position
            self._panels.clear_selections()
        request = LayoutRequest(
            size=size,
            panels=self._get_panels_by_recency(),
            is_maximized=self._is_maximized,
            is_log_scrolled=self._panels.event_log.has_selection,
            stack_row_count=_get_stack_row_count(search_session),
            min_side_width=self.get_min_side_width(),
            get_problem_size=self._get_problem_size,
            get_compact_problem_width=self.get_problem_width,
        )
        self._panels.apply_layout(arrange_panels(request))
        self.set_focus(self._panels.widgets[request.panels[0]], scroll_visible=False)
        # Before the problem view, which shows the node that a list has selected.
        self._panels.update_lists(self.session, search_session, self.renderer)

    def _get_problem_size(self, available_size: Size) -> Size:
        inner_size = get_inner_size(available_size)
        width, height = self.renderer.get_preferred_size(self.session.document, inner_size)
        return Size(min(width, inner_size.width) + 2, min(height, inner_size.height) + 2)

    # Content

    def update_view(self) -> None:
        search_session = self.session.search_session
        self._timeline_bar.position = None
        if search_session:
            search_session.cancel_request("audit")
            if not self.session.is_heat_map_shown:
                search_session.cancel_request("visit_counts")
            self._timeline_bar.position = self._get_timeline_position(search_session)
        super().update_view()

    def _get_displayed_node(self) -> Node[Any] | None:
        search_session = self.session.search_session
        if not search_session:
            return None
        return self._panels.get_selected_node() or search_session.get_replayed_node()

    def create_overlay(self) -> SearchOverlay:
        overlay = super().create_overlay()
        node = self._get_displayed_node()
        return replace(overlay, displayed_node=node) if node else overlay

    def get_explanation(self) -> str:
        search_session = self.session.search_session
        if not search_session:
            return _("Correct the file, and restart idatui.") if self.session.error_message else ""
        if node := self._get_displayed_node():
            return _describe_node(search_session, node)
        return search_session.explainer.explain_step(
            search_session.get_step_context(), search_session.request_optimality_reference()
        )

    def get_status_message(self) -> str:
        message = super().get_status_message()
        search_session = self.session.search_session
        if message or not search_session:
            return message
        if search_session.replay_depth is not None:
            return _("Replaying the path: space and ← move along it, and esc ends the replay.")
        if self.session.is_heat_map_shown and search_session.request_visit_counts() is None:
            if search_session.scheduler.is_paused:
                return _("The heat map is paused: n counts on, and v hides it.")
            return _("The heat map comes when this iteration has been counted; v hides it.")
        return ""

    def _format_playback(self) -> str:
        playback = self.session.playback
        if not playback.is_playing:
            return ""
        return _("Running: {speed} (+ -) ").format(speed=playback.format_speed())

    def _get_timeline_position(self, search_session: SearchSession[Any]) -> TimelinePosition | None:
        totals = search_session.get_totals()
        cursor = search_session.cursor
        if not totals.is_exact or not cursor.is_exact:
            return None
        starts = search_session.get_iteration_starts(MAX_TICK_COUNT)
        step_number = cursor.step.number
        return TimelinePosition(step_number, totals.step_count, starts, self._format_playback())

    def build_status(self, width: int) -> Line:
        search_session = self.session.search_session
        if self.session.playback.is_playing:
            return make_line(self._format_playback(), BOLD)
        return make_line(_describe_counting(search_session)) if search_session else []

    # Panel actions. The view is not updated within a burst of keys, so they update it first.

    def _get_focused_list(self) -> ListPanel | None:
        self.update_view()
        return self._panels.lists.get(self._get_panels_by_recency()[0])

    def action_cycle_panel(self, offset: int) -> None:
        names = get_applicable_panels(self.session.search_session)
        self._focus_panel(get_cyclic_neighbor(names, self._get_panels_by_recency()[0], offset))

    def action_toggle_maximize(self) -> None:
        self._is_maximized = not self._is_maximized

    def action_move_selection(self, direction: int) -> None:
        self.session.playback.pause()
        if panel := self._get_focused_list():
            panel.move_selection(direction)

    def action_scroll_page(self, direction: int) -> None:
        self.session.playback.pause()
        if panel := self._get_focused_list():
            panel.move_selection(direction * panel.page_height, should_scroll=True)

    def action_activate_row(self) -> None:
        if panel := self._get_focused_list():
            self._activate_row(panel)

    def _activate_row(self, panel: ListPanel) -> None:
        index = panel.current_index if panel.selected_index is None else panel.selected_index
        if panel is self._panels.event_log and panel.has_selection:
            self.run_command(NavigationCommands.jump_by_offset, index - panel.current_index)
            panel.clear_selection()
        elif panel is self._panels.iteration_table:
            self.run_command(NavigationCommands.jump_to_iteration, index + 1)
            panel.clear_selection()

    def action_cancel(self) -> None:
        """Undo the innermost of: an activity, a selection, a maximized panel."""
        session = self.session
        search_session = session.search_session
        is_active = session.playback.is_playing or (search_session and search_session.is_seeking)
        if not is_active and self._panels.clear_selections():
            return
        if not is_active and self._is_maximized:
            self._is_maximized = False
        else:
            self.run_command(NavigationCommands.cancel_activity)

    # Mouse

    def select_state(self, state: Any) -> None:
        self.app.call_later(self.app.run_action, ("app", "inspect_state", (state,)))

    def on_list_panel_row_clicked(self, message: ListPanel.RowClicked) -> None:
        self._activate_row(message.panel)

    def on_panel_pressed(self, message: Panel.Pressed) -> None:
        if name := self._panels.get_name(message.panel):
            self._focus_panel(name)
        if isinstance(message.panel, ListPanel) and message.panel.has_selection:
            self.session.playback.pause()

    def on_timeline_bar_step_clicked(self, message: TimelineBar.StepClicked) -> None:
        self.run_command(NavigationCommands.jump_to_step, message.step_number)


def _get_stack_row_count(search_session: SearchSession[Any]) -> int | None:
    """Return None if the panel also holds text: the introduction, or a footnote."""
    capabilities = search_session.search.capabilities
    has_footnote = capabilities.has_frontier or capabilities.has_stored_values
    if has_footnote or search_session.cursor.is_at_first_step:
        return None
    return search_session.get_peak_node_count()


def _describe_node(search_session: SearchSession[Any], node: Node[Any]) -> str:
    values = {
        "node": format_node_name(search_session.search, node),
        "depth": format_step_count(node.depth),
        "g": format_cost(node.g),
        "h": format_cost(node.h),
    }
    if search_session.replay_depth is None:
        template = _("Showing {node}, at depth {depth}, with g = {g} and h = {h}. Esc goes back.")
        return template.format(**values)
    move_count = format_step_count(search_session.cursor.step.node.depth)
    template = _("Move {depth} of {count}: {node}. The cost so far is g = {g}, and h = {h}.")
    return template.format(count=move_count, **values)


def _describe_counting(search_session: SearchSession[Any]) -> str:
    """Describe a count that has not reached the end of the run, or the cursor."""
    search = search_session.search
    totals = search_session.get_totals()
    is_cost_bounded = search.capabilities.is_cost_bounded
    if totals.is_exact and search_session.is_counting:
        template = _("Counting up to this step. You can carry on; n pauses.")
    elif totals.is_exact:
        template = _("Counting up to this step is paused. n counts on.")
    elif totals.estimated_step_count and search_session.is_counting:
        template = _("{estimate} steps, by estimate. Counting exactly; n pauses.")
    elif totals.estimated_step_count:
        template = _("{estimate} steps, by estimate. n counts on.")
    elif search_session.is_counting:
        template = _("Counting: at least {steps} steps. You can carry on; n pauses.")
    elif not search.is_enumerable and is_cost_bounded and guarantees_optimality(search):
        template = _("At least {steps} steps; no path costs under {bound}. n counts on.")
    elif search.supports_subtree_counting:
        template = _("At least {steps} steps: out of reach. n counts on; T adds a repeat table.")
    else:
        template = _("At least {steps} steps: this search has to be walked. n counts on.")
    steps = format_step_count(totals.step_count, 13)
    return template.format(
        steps=steps, estimate=totals.format_steps(), bound=format_cost(totals.last_cut)
    )
