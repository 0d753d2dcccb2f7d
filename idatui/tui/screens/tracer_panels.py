"""The tracer's panels: their focus, their placement, and the data that each one shows."""

from typing import Any

from idatui.core.step import FOUND, Node
from idatui.session.document_session import DocumentSession
from idatui.session.search_session import SearchSession
from idatui.tui.renderers.base import ProblemRenderer
from idatui.tui.screens.tracer_layout import (
    CODE,
    ITERATIONS,
    LOG,
    PROBLEM,
    STACK,
    TREE,
    PanelName,
    Placement,
)
from idatui.tui.widgets.event_log import EventLog
from idatui.tui.widgets.iteration_table import IterationTable
from idatui.tui.widgets.list_panel import ListPanel
from idatui.tui.widgets.panel import Panel, get_inner_size
from idatui.tui.widgets.problem_view import ProblemView
from idatui.tui.widgets.pseudocode import Pseudocode
from idatui.tui.widgets.search_tree import SearchTree
from idatui.tui.widgets.stack_table import StackTable


class TracerPanels:
    def __init__(self, problem_view: ProblemView) -> None:
        self.event_log = EventLog()
        self.iteration_table = IterationTable()
        self.search_tree = SearchTree()
        self.pseudocode = Pseudocode()
        self.stack_table = StackTable()
        self.lists: dict[PanelName, ListPanel] = {
            LOG: self.event_log,
            ITERATIONS: self.iteration_table,
            TREE: self.search_tree,
            CODE: self.pseudocode,
            STACK: self.stack_table,
        }
        self.widgets: dict[PanelName, Panel] = {**self.lists, PROBLEM: problem_view}
        self._placements: dict[PanelName, Placement] = {}
        for widget in self.widgets.values():
            widget.can_focus = True

    def get_name(self, widget: object) -> PanelName | None:
        return next((name for name, panel in self.widgets.items() if panel is widget), None)

    def apply_layout(self, placements: dict[PanelName, Placement]) -> None:
        if placements == self._placements:
            return
        self._placements = placements
        for name, widget in self.widgets.items():
            widget.display = name in placements
        for name, (region, tabs) in placements.items():
            styles = self.widgets[name].styles
            styles.offset = region.offset
            styles.width = region.width
            styles.height = region.height
            if name in self.lists:
                self.lists[name].tabs = [self.lists[tab] for tab in tabs]
                self.lists[name].set_page_height(get_inner_size(region.size).height)

    def clear_selections(self) -> bool:
        """Make every list follow the current step. Return whether any had a selection."""
        had_selection = any(panel.has_selection for panel in self.lists.values())
        for panel in self.lists.values():
            panel.clear_selection()
        return had_selection

    def get_selected_node(self) -> Node[Any] | None:
        return self.stack_table.get_selected_node() or self.search_tree.get_selected_node()

    def update_lists(
        self,
        session: DocumentSession,
        search_session: SearchSession[Any],
        renderer: ProblemRenderer,
    ) -> None:
        """Request the visible rows of each visible list, and pass them to it."""
        cursor = search_session.cursor
        step = cursor.step
        totals = search_session.get_totals()
        self.event_log.set_position(cursor, totals.step_count)
        if LOG in self._placements:
            steps = search_session.request_steps(self.event_log.get_visible_numbers())
            self.event_log.show_steps(search_session.explainer, steps)
        else:
            search_session.cancel_request("steps")
        if ITERATIONS in self._placements:
            self._update_iteration_table(search_session)
        if TREE in self._placements:
            rows = search_session.request_tree_rows(self.search_tree.get_required_row_count())
            visit_count = search_session.get_visits_before_iteration()
            self.search_tree.show_rows(search_session.search, rows, visit_count, step.kind is FOUND)
        else:
            search_session.cancel_request("tree")
        if CODE in self._placements:
            width = get_inner_size(self._placements[CODE].region.size).width
            self.pseudocode.show_code(search_session.explainer.get_pseudocode(), step.kind, width)
        if STACK in self._placements:
            note = None
            # The stack is empty at step 1, which leaves space for an introduction.
            if cursor.is_at_first_step:
                note = session.document.note if session.is_unchanged else ""
            replayed_node = search_session.get_replayed_node()
            self.stack_table.show_stack(
                cursor,
                renderer,
                session.document,
                note=note,
                replay_depth=replayed_node.depth if replayed_node else None,
            )

    def _update_iteration_table(self, search_session: SearchSession[Any]) -> None:
        table = self.iteration_table
        cursor = search_session.cursor
        current_number = cursor.step.iteration if cursor.accuracy.has_iteration else None
        table.set_position(current_number, search_session.known_iteration_count)
        numbers = table.get_required_numbers()
        estimates = filter(None, map(search_session.get_estimated_iteration, numbers))
        is_exact = search_session.get_totals().is_exact
        table.show_iterations(
            {number: search_session.get_iteration(number) for number in numbers},
            {estimate.number: estimate for estimate in estimates},
            search_session.finished_iteration_count,
            is_counting_paused=not is_exact and not search_session.is_counting,
        )


def get_applicable_panels(search_session: SearchSession[Any] | None) -> list[PanelName]:
    """Return the panels that have something to show, in the order of the focus cycle."""
    if search_session is None:
        return [PROBLEM]
    names = list(PanelName)
    search = search_session.search
    if not search.capabilities.has_iterations:
        names.remove(ITERATIONS)
    if not (search.supports_subtree_counting or search.capabilities.has_frontier):
        names.remove(TREE)
    return names
