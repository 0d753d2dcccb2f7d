"""The heuristic audit: its violations, marked on the problem and listed beside it."""

from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size

from idatui.analysis.heuristic_audit import HeuristicAudit
from idatui.core.optimality import Overestimate
from idatui.i18n import N_, _
from idatui.options import OPTIONS
from idatui.report.heuristic_audit import (
    describe_admissibility,
    describe_consistency,
    describe_coverage,
    describe_violation,
    format_audited_state,
)
from idatui.tui import bindings
from idatui.tui.bindings import GENERAL, VIEWING
from idatui.tui.bindings import bind_key as bind
from idatui.tui.renderers.overlay import INCONSISTENT, OVERESTIMATE, SearchOverlay
from idatui.tui.screens.base import ProblemScreen
from idatui.tui.segments import Line, indent_line, make_line, wrap_text
from idatui.tui.theme import ALERT, BOLD, DIM, GOOD
from idatui.tui.widgets.panel import TextPanel
from idatui.tui.widgets.violation_list import Violation, ViolationList

_MIN_LIST_HEIGHT = 3
_VERDICT_STYLES = frozendict({True: GOOD, False: ALERT, None: None})


class AuditScreen(ProblemScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("d,escape", "close", N_("back to the tracer"), N_("done"), GENERAL),
        bind(
            "up",
            "move_selection(-1)",
            N_("choose a violation"),
            N_("choose"),
            VIEWING,
            key_display="↑↓",
        ),
        bind("down", "move_selection(1)"),
        bind("pageup", "move_selection(-10)", N_("previous page"), "", VIEWING),
        bind("pagedown", "move_selection(10)", N_("next page"), "", VIEWING),
        *bindings.HEURISTIC,
        bindings.ZOOM,
        *bindings.COMMON,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._audit: HeuristicAudit[Any] | None = None
        self._markers: dict[Any, str] = {}
        self._verdict_panel = TextPanel()
        self._violation_list = ViolationList(self.app.capabilities.arrow)

    def _request_audit(self) -> None:
        """Load the audit when its job is done, and again after the heuristic changes."""
        search_session = self.session.search_session
        audit = search_session.request_audit() if search_session else None
        if audit is self._audit:
            return
        self._audit = audit
        self._markers = {}
        if not audit:
            self._violation_list.set_violations([], str)
            return
        self._violation_list.set_violations(
            [*audit.overestimates, *audit.inconsistencies], partial(format_audited_state, audit)
        )
        if self.renderer.SHOWS_ALL_STATES:
            self._markers = {edge.source: INCONSISTENT for edge in audit.inconsistencies}
            self._markers |= {item.state: OVERESTIMATE for item in audit.overestimates}

    def compose_side_panel(self) -> ComposeResult:
        yield self._verdict_panel
        yield self._violation_list

    def update_view(self) -> None:
        self._request_audit()
        super().update_view()

    def update_layout(self, size: Size) -> None:
        super().update_layout(size)
        inner_size = Size(size.width - self.get_problem_width(size) - 2, size.height)
        height = len(self._build_verdicts(inner_size)) + 2
        has_violations = bool(self._violation_list.violations)
        has_list = has_violations and size.height >= height + _MIN_LIST_HEIGHT
        self._violation_list.display = has_list
        self._verdict_panel.styles.height = height if has_list else size.height

    def update_side_panel(self) -> None:
        self._verdict_panel.show_content(_("Audit"), self._build_verdicts)
        self._violation_list.update_lines()

    def _build_verdicts(self, size: Size) -> list[Line]:
        if not (audit := self._audit):
            return []
        lines = []
        if coverage := describe_coverage(audit):
            lines += wrap_text(coverage, size.width - 2, DIM)
        for text, verdict in (
            (describe_admissibility(audit), audit.is_admissible),
            (describe_consistency(audit), audit.is_consistent),
        ):
            lines += wrap_text(text, size.width - 2, _VERDICT_STYLES[verdict])
        return [indent_line(line) for line in lines]

    def create_overlay(self) -> SearchOverlay:
        violation = self._violation_list.selected_violation
        return SearchOverlay(
            self.session.document,
            selected_state=_get_state(violation) if violation else None,
            violations=self._markers,
            search_session=self.session.search_session,
        )

    def build_counters(self, width: int) -> Line:
        name = OPTIONS["heuristic"].format_label(self.session.document.heuristic)
        return make_line(_("Audit of the heuristic: {name}").format(name=name), BOLD)

    def get_explanation(self) -> str:
        if self.session.error_message:
            return ""
        if not self._audit:
            return _("Comparing h with the true cost at every state…")
        violation = self._violation_list.selected_violation
        if not violation and not self._audit.is_exhaustive:
            return _("A sample can show a violation, but cannot prove that there is none.")
        if not violation:
            return _("With this heuristic and exact rounding, IDA* always finds a cheapest path.")
        if isinstance(violation, Overestimate):
            consequence = _("A cheapest path through it may be pruned, and a costlier one found.")
        else:
            consequence = _(
                "So f falls along that move. That alone never makes IDA*'s path costlier."
            )
        return f"{describe_violation(self._audit, violation)} {consequence}"

    def select_state(self, state: Any) -> None:
        states = [_get_state(violation) for violation in self._violation_list.violations]
        if state in states:
            self._violation_list.select_row(states.index(state))

    def action_move_selection(self, distance: int) -> None:
        self._request_audit()  # Within a burst of keys, `update_view` has not run yet.
        self._violation_list.move_selection(distance)

    def action_cycle_heuristic(self, offset: int) -> None:
        super().action_cycle_heuristic(offset)
        self.session.status_message = ""  # It names backspace, which only the tracer binds.

    def action_close(self) -> None:
        if search_session := self.session.search_session:
            search_session.cancel_request("audit")
        self.dismiss()


def _get_state(violation: Violation) -> Any:
    return violation.state if isinstance(violation, Overestimate) else violation.source
