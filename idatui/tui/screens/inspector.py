"""The inspector: a cursor on the problem, and the values of the state under it."""

import math
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size

from idatui.core.formatting import (
    format_cost,
    format_count,
    format_state_name,
    get_required_precision,
    sanitize_text,
)
from idatui.errors import InputError
from idatui.i18n import N_, _, ngettext
from idatui.session.search_session import SearchSession
from idatui.tui import bindings
from idatui.tui.bindings import GENERAL, JUMPING, bind_key
from idatui.tui.renderers.overlay import SearchOverlay
from idatui.tui.screens.base import ProblemScreen
from idatui.tui.segments import Line, indent_line, make_line, wrap_text
from idatui.tui.theme import BOLD
from idatui.tui.widgets.panel import TextPanel

_PENDING = "…"


@dataclass(frozen=True)
class _StateValues:
    """`true_cost` and `visit_count` are None until their jobs are done."""

    h: float
    true_cost: float | None
    visit_count: int | None


class InspectorScreen(ProblemScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind_key("i,escape", "dismiss", N_("back to the tracer"), N_("done"), GENERAL),
        bind_key(
            "b,space",
            "toggle_breakpoint",
            N_("breakpoint here, on or off"),
            N_("breakpoint"),
            JUMPING,
        ),
        bindings.HEAT_MAP,
        bindings.ZOOM,
        *bindings.CURSOR_MOVEMENT,
        *bindings.COMMON,
    ]

    def __init__(self, state: Any) -> None:
        super().__init__()
        self.selected_state = state
        self._value_panel = TextPanel()

    def _get_invalid_state_reason(self) -> str:
        return self.renderer.get_invalid_state_reason(self.session.document, self.selected_state)

    def _request_values(self, search_session: SearchSession[Any]) -> _StateValues:
        state = self.selected_state
        visit_counts = search_session.request_visit_counts()
        return _StateValues(
            h=search_session.search.expander.estimate(state),
            true_cost=search_session.request_true_cost(state),
            visit_count=None if visit_counts is None else visit_counts[state],
        )

    def compose_side_panel(self) -> ComposeResult:
        yield self._value_panel

    def create_overlay(self) -> SearchOverlay:
        return replace(super().create_overlay(), selected_state=self.selected_state)

    def get_explanation(self) -> str:
        search_session = self.session.search_session
        reason = self._get_invalid_state_reason()
        if reason or not search_session:
            hint = _("Move the cursor with the arrows.")
            return hint if self.side_panel.display else f"{reason} {hint}"
        values = self._request_values(search_session)
        name = format_state_name(search_session.search.problem, self.selected_state)
        estimate = _describe_estimate(name, values, search_session.search.tolerance)
        return f"{estimate} {_describe_visits(values.visit_count, search_session)}"

    def update_side_panel(self) -> None:
        search_session = self.session.search_session
        title = _(self.renderer.STATE_NOUN)
        if search_session:
            title += " " + format_state_name(search_session.search.problem, self.selected_state)
        reason = self._get_invalid_state_reason()
        values = self._request_values(search_session) if search_session and not reason else None

        def build_content(size: Size) -> list[Line]:
            if search_session and values:
                lines = self._build_value_table(search_session, values, size.width)
            else:
                lines = wrap_text(reason, size.width - 2)
            return [[], *map(indent_line, lines)]

        self._value_panel.show_content(sanitize_text(title), build_content)

    def _build_value_table(
        self, search_session: SearchSession[Any], values: _StateValues, width: int
    ) -> list[Line]:
        state = self.selected_state
        least_f = search_session.cursor.f_values.get(state)
        node = search_session.cursor.on_stack.get(state)
        visits = _PENDING
        if values.visit_count is not None:
            visits = format_count(values.visit_count, width - 18)
        rows = {
            "h": format_cost(values.h),
            _("true cost"): _PENDING if values.true_cost is None else format_cost(values.true_cost),
            _("visits"): visits,
            _("least f so far"): "-" if least_f is None else format_cost(least_f),
            _("on the stack"): _("at depth {depth}").format(depth=node.depth) if node else _("no"),
            _("breakpoint"): _("yes") if state in self.session.breakpoints.states else _("no"),
        }
        label_width = max(map(len, rows)) + 2
        return [
            make_line(label.ljust(label_width)) + make_line(value, BOLD)
            for label, value in rows.items()
        ]

    def select_state(self, state: Any) -> None:
        self.selected_state = state

    def action_move_cursor(self, key: str) -> None:
        document = self.session.document
        self.selected_state = self.renderer.move_selection(document, self.selected_state, key)

    def action_toggle_breakpoint(self) -> None:
        if reason := self._get_invalid_state_reason():
            raise InputError(reason)
        session = self.session
        states = session.breakpoints.states ^ {self.selected_state}
        session.breakpoints = replace(session.breakpoints, states=states)
        if self.selected_state in states:
            session.status_message = _("Breakpoint set. Back in the tracer, c continues to it.")


def _describe_estimate(state_name: str, values: _StateValues, tolerance: float) -> str:
    true_cost = values.true_cost
    if true_cost is None:
        template = _("At {node}, h is {h}.")
    elif true_cost == math.inf:
        template = _("No goal can be reached from {node}.")
    elif values.h > true_cost + tolerance:
        template = _("At {node}, h = {h} overestimates: the true cost is {cost}.")
    elif values.h < true_cost - tolerance:
        template = _("At {node}, h = {h} falls short of the true cost, {cost}.")
    else:
        template = _("At {node}, h = {h} is exactly the true cost.")
    precision = get_required_precision(values.h, true_cost or 0)
    return template.format(
        node=state_name,
        h=format_cost(values.h, precision),
        cost=format_cost(true_cost or 0, precision),
    )


def _describe_visits(visit_count: int | None, search_session: SearchSession[Any]) -> str:
    if visit_count is None:
        return _("Its visits come when this iteration has been counted.")
    if not search_session.search.capabilities.has_iterations:
        template = ngettext(
            "The run visits it {times} time.", "The run visits it {times} times.", visit_count
        )
    elif visit_count > 1:
        template = _("Iteration {iteration} visits it {times} times, each by a different route.")
    elif visit_count == 1:
        template = _("Iteration {iteration} visits it once.")
    else:
        template = _("Iteration {iteration} never visits it.")
    iteration = search_session.cursor.step.iteration
    return template.format(iteration=iteration, times=format_count(visit_count, 60))
