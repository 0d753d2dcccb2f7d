"""The breakpoints dialog."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from idatui.core.breakpoints import Breakpoints
from idatui.core.formatting import parse_count
from idatui.core.step import REPEAT, Kind
from idatui.core.step_labels import KIND_LABELS
from idatui.i18n import N_, _
from idatui.session.document_session import DocumentSession
from idatui.tui.bindings import bind_key
from idatui.tui.modals.form import TEXT_BINDINGS, Field, FormModal
from idatui.tui.modals.menu import MOVE_BINDINGS, TAB_BINDINGS

_UNCHECKED = "[ ]"
_CHECKED = "[x]"


class BreakpointsModal(FormModal[bool]):
    """Returns whether to continue forward or backward, or None to stay at the current step."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *MOVE_BINDINGS,
        *TAB_BINDINGS,
        bind_key("space,enter", "select", label=N_("change")),
        bind_key("x", "clear", label=N_("clear all")),
        bind_key("c", "dismiss(True)", label=N_("continue")),
        bind_key("C", "dismiss(False)"),
        *TEXT_BINDINGS,
        bind_key("escape,b,q,ctrl+c", "cancel", label=N_("done")),
    ]

    def __init__(self, session: DocumentSession) -> None:
        super().__init__(_("Breakpoints"))
        kinds: list[Kind] = []
        if search_session := session.search_session:
            kinds += search_session.explainer.BREAKPOINT_KINDS
            if search_session.search.settings.repeats == "table":
                kinds.append(REPEAT)
        self._kinds = list(dict.fromkeys([*kinds, *sorted(session.breakpoints.kinds)]))

    def build_fields(self) -> list[Field]:
        breakpoints = self.session.breakpoints
        states = self.session.document.format_states(sorted(breakpoints.states))
        depth = "" if breakpoints.depth is None else str(breakpoints.depth)
        states_help = _(
            "Stop when the search reaches one of these: cells such as 2,5 0,1 or nodes such as "
            "A, B. You can also pick them with i."
        )
        depth_help = _("Stop when a visit reaches this depth. The start is at depth 0.")
        return [
            Field(_("states"), states_help, states, states or _("none"), self._set_states),
            Field(_("depth"), depth_help, depth, depth or _("none"), self._set_depth),
            _create_checkbox(
                _("next cut changes"),
                _("Stop when a prune lowers the next cut."),
                breakpoints.next_cut,
                self._toggle_next_cut,
            ),
            *(
                _create_checkbox(
                    _(KIND_LABELS[kind]),
                    _("Stop at every step of this kind."),
                    kind in breakpoints.kinds,
                    partial(self._toggle_kind, kind),
                )
                for kind in self._kinds
            ),
        ]

    def _set_states(self, text: str) -> None:
        states = self.session.document.parse_states(text) if text else ()
        self.session.breakpoints = replace(self.session.breakpoints, states=frozenset(states))

    def _set_depth(self, text: str) -> None:
        depth = parse_count(text, minimum=0) if text else None
        self.session.breakpoints = replace(self.session.breakpoints, depth=depth)

    def _toggle_next_cut(self) -> None:
        breakpoints = self.session.breakpoints
        self.session.breakpoints = replace(breakpoints, next_cut=not breakpoints.next_cut)

    def _toggle_kind(self, kind: Kind) -> None:
        breakpoints = self.session.breakpoints
        self.session.breakpoints = replace(breakpoints, kinds=breakpoints.kinds ^ {kind})

    def action_clear(self) -> None:
        self.session.breakpoints = Breakpoints()
        self.update_fields()


def _create_checkbox(
    name: str, help_text: str, is_checked: bool, toggle: Callable[[], None]
) -> Field:
    value = _CHECKED if is_checked else _UNCHECKED
    return Field(name, help_text, value, value, lambda _value: toggle(), (_UNCHECKED, _CHECKED))
