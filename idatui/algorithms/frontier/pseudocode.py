"""The pseudocode of the frontier loop, specialized for an algorithm and its conventions."""

from typing import Any

from idatui.algorithms.explainer import PseudocodeLine
from idatui.core.search_rules import SearchRules
from idatui.core.step import FOUND, NO_PATH, OPEN, PRUNE, REOPEN, START, STOPPED, VISIT
from idatui.i18n import N_

_VISIT_LINES = frozendict(
    oldest=N_("close the oldest one"),
    newest=N_("close the top one"),
    g=N_("close the one with the least g"),
    h=N_("close the one with the least h"),
    f=N_("close the one with the least f"),
)
_SKIP_LINES = frozendict(
    reopen=N_("if no cheaper than before: skip"),
    closed=N_("if closed, or open sooner: skip"),
    path=N_("if it is an ancestor: skip"),
)


def create_pseudocode(search: SearchRules[Any]) -> list[PseudocodeLine]:
    priority = search.capabilities.priority
    assert priority
    duplicates = search.settings.duplicates
    goal_test = N_("if it is a goal: found")
    lines = [
        PseudocodeLine(0, N_("open the start"), (START,)),
        PseudocodeLine(0, N_("while any node is open:")),
        PseudocodeLine(1, _VISIT_LINES[priority], (VISIT,)),
    ]
    if search.settings.goal_test == "expansion":
        lines.append(PseudocodeLine(1, goal_test, (FOUND,)))
    lines.append(PseudocodeLine(1, N_("for each child:")))
    if duplicates in _SKIP_LINES:
        lines.append(PseudocodeLine(2, _SKIP_LINES[duplicates]))
    if search.settings.goal_test == "generation":
        lines.append(PseudocodeLine(2, goal_test, (FOUND,)))
    if search.capabilities.uses_heuristic:
        lines.append(PseudocodeLine(2, N_("if h = inf: prune it"), (PRUNE,)))
    if duplicates == "reopen":
        lines.append(PseudocodeLine(2, N_("if it is closed: reopen it"), (REOPEN,)))
        lines.append(PseudocodeLine(2, N_("else open it"), (OPEN,)))
    else:
        lines.append(PseudocodeLine(2, N_("open it"), (OPEN,)))
    return [*lines, PseudocodeLine(0, N_("no path"), (NO_PATH, STOPPED))]
