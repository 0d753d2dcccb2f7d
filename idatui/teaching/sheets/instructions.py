"""A sheet's text: the task, every convention that decides the answer, and the answer format."""

from typing import Any, NamedTuple

from idatui.documents.document import Document
from idatui.i18n import N_, _
from idatui.options import OPTIONS
from idatui.search import Search
from idatui.teaching.sheets.problem_descriptions import ProblemDescription, describe_problem

_NEXT_CUT_RULES = frozendict(
    {
        "exact": N_("The next cut is the least f that was pruned."),
        "ceil": N_("The next cut is the least f that was pruned, rounded up to an integer."),
        "plus-one": N_("The next cut is the previous cut plus 1."),
    }
)
_SKIP_ANCESTORS = N_("Skip a child whose state is already on the path from the start.")
_SKIP_NOTHING = N_("No child is skipped: a state may be visited any number of times.")
_REPEAT_RULES = frozendict(
    path=_SKIP_ANCESTORS,
    parent=N_("Skip a child only if it undoes the last move."),
    none=_SKIP_NOTHING,
    table=N_(
        "Record the least {value} of each generated state, across iterations. Skip a child whose "
        "{value} is greater than the record, or equal to one from the same iteration."
    ),
)
_AGENDA_RULES = frozendict(
    agenda=N_("All the children of a node are tested against the cut before any is visited."),
    lifo=N_(
        "All the children of a node, even repeated ones, are tested against the cut. Those within "
        "it are pushed onto a stack in order, so the last is visited first."
    ),
)
_PRIORITY_RULES = frozendict(
    oldest=N_("The frontier is a queue: visit its oldest node."),
    newest=N_("The frontier is a stack: visit its newest node. A node's first child is on top."),
    g=N_("Visit the frontier node with the least g, the cost of its path from the start."),
    h=N_("Visit the frontier node with the least h."),
    f=N_("Visit the frontier node with the least {f}, where g is the cost of its path."),
)
_TIE_RULES = frozendict(
    h=N_("The node with the least h is first; if that ties too, the oldest."),
    g=N_("The node with the least g is first; if that ties too, the oldest."),
    fifo=N_("The oldest node is first."),
    lifo=N_("The newest node is first."),
    name=N_("Take the nodes {order}; if that ties too, the oldest is first."),
)
_DUPLICATE_RULES = frozendict(
    reopen=N_(
        "Add a child only if its g is the least so far for its state, even if that was visited. "
        "It replaces any older entry, and counts as new."
    ),
    closed=N_(
        "A state is visited at most once, by the first of its entries to reach the front of the "
        "frontier. Discard the others."
    ),
    path=_SKIP_ANCESTORS,
    none=_SKIP_NOTHING,
)
_GOAL_TESTS = frozendict(
    expansion=N_("Stop when a goal is visited, not when it is generated."),
    generation=N_("Stop as soon as a goal is generated. It is not visited."),
)


class Instructions(NamedTuple):
    task: str
    conventions: list[tuple[str, str]]
    """(topic, rule)"""
    answer_format: str
    example: str


def create_instructions(document: Document, search: Search[Any]) -> Instructions:
    problem = describe_problem(document, search)
    task = _("Trace {algorithm} ({name}) by hand, {endpoints}.").format(
        algorithm=search.algorithm.label,
        name=_(search.algorithm.full_name),
        endpoints=problem.endpoints,
    )
    conventions = [(_("Moves"), problem.moves)]
    if search.capabilities.uses_heuristic:
        conventions.append((_("Heuristic"), problem.heuristic))
    if search.capabilities.has_frontier:
        conventions += _describe_frontier(document, search, problem)
        answer_format = _("List the visited nodes in order, beginning with the start.")
        example = problem.example_nodes
    else:
        conventions += _describe_iterations(document, search, problem)
        answer_format = _(
            "Write a line for each iteration: the cut, a colon, and the visited nodes in order, "
            "beginning with the start. Leave out pruned nodes and backtracking."
        )
        example = f"4: {problem.example_nodes}"
    return Instructions(task, conventions, f"{answer_format} {problem.notation}", example)


def _describe_iterations(
    document: Document, search: Search[Any], problem: ProblemDescription
) -> list[tuple[str, str]]:
    settings = search.settings
    if search.is_depth_bounded:
        pruning = _(
            "Search depth first. Prune a node whose depth exceeds the cut; the start's is 0."
        )
        cuts = _("The first cut is 0.") + " " + _(_NEXT_CUT_RULES["plus-one"])
        if search.capabilities.has_fixed_cut:
            cuts = _("There is one iteration, whose cut is {limit}.").format(limit=settings.limit)
    else:
        pruning = _(
            "Search depth first. A node's g is the cost of its path. "
            "Visit it if {f} is at most the cut, and otherwise prune it."
        ).format(f=_format_f(document))
        cuts = _("The first cut is the f of the start.")
        cuts += " " + _(_NEXT_CUT_RULES[settings.rounding])
    children = _describe_child_order(search, problem)
    if settings.style in _AGENDA_RULES:
        children += " " + _(_AGENDA_RULES[settings.style])
    repeats = _(_REPEAT_RULES[settings.repeats])
    repeats = repeats.format(value=_("depth") if search.is_depth_bounded else "g")
    if settings.repeats != "none" and settings.style != "lifo" and not search.is_depth_bounded:
        repeats += " " + _("A skipped child does not count as pruned.")
    return [
        (_("Search"), pruning),
        (_("Cuts"), cuts),
        (_("Child order"), children),
        (_("Repeated states"), repeats),
        (_("Goal test"), _("Stop when a goal is visited. A goal beyond the cut is pruned.")),
    ]


def _describe_frontier(
    document: Document, search: Search[Any], problem: ProblemDescription
) -> list[tuple[str, str]]:
    settings = search.settings
    priority = _(_PRIORITY_RULES[search.capabilities.priority or "f"])
    conventions = [
        (_("Search"), priority.format(f=_format_f(document))),
        (_("Child order"), _describe_child_order(search, problem)),
    ]
    if "ties" in document.options:
        ties = _(_TIE_RULES[settings.ties]).format(order=problem.name_order)
        conventions.append((_("Ties"), ties))
    conventions.append((_("Repeated states"), _(_DUPLICATE_RULES[settings.duplicates])))
    conventions.append((_("Goal test"), _(_GOAL_TESTS[settings.goal_test])))
    return conventions


def _describe_child_order(search: Search[Any], problem: ProblemDescription) -> str:
    if search.settings.order == "f":
        message = _("Take the children by increasing f, and those of equal f {order}.")
        return message.format(order=problem.given_order)
    order = problem.name_order if search.settings.order == "name" else problem.given_order
    return _("Take the children {order}.").format(order=order)


def _format_f(document: Document) -> str:
    if document.settings.weight == 1:
        return "f = g + h"
    return f"f = g + {OPTIONS['weight'].format_value(document.settings.weight)} · h"
