"""Explanations of single decisions of a frontier algorithm, for grading and for practice."""

from typing import Any

from idatui.core.formatting import format_cost, format_node_name, get_required_precision
from idatui.core.step import Node
from idatui.i18n import N_, _
from idatui.search import Search

_PRIORITY_RULES = frozendict(
    oldest=N_("The oldest open node is first."),
    newest=N_("The children of the latest visit are first, in their order."),
    g=N_("The least g is first."),
    h=N_("The least h is first."),
    f=N_("The least f = g + h is first."),
)
_TIE_RULES = frozendict(
    h=N_("Ties go to the least h, then to the oldest."),
    g=N_("Ties go to the least g, then to the oldest."),
    fifo=N_("Ties go to the oldest."),
    lifo=N_("Ties go to the newest."),
    name=N_("Ties go by name."),
)
_DUPLICATE_RULES = frozendict(
    reopen=N_("A known state is opened again only with a lower g."),
    closed=N_("A state is visited once, by its first entry to reach the front."),
    path=N_("Only a child that repeats an ancestor is discarded."),
    none=N_("No child is discarded as a duplicate."),
)


def describe_visit_order(search: Search[Any]) -> str:
    assert search.capabilities.priority
    rule = _(_PRIORITY_RULES[search.capabilities.priority])
    if "ties" in search.algorithm.options:
        rule += " " + _(_TIE_RULES[search.settings.ties])
    return rule


def describe_duplicate_rule(search: Search[Any]) -> str:
    return _(_DUPLICATE_RULES[search.settings.duplicates])


def _format_priority(search: Search[Any], node: Node[Any], other: Node[Any]) -> str:
    precision = get_required_precision(node.f, other.f)
    g, h, f = (format_cost(value, precision) for value in (node.g, node.h, node.f))
    priority = search.capabilities.priority
    return f"f = {g} + {h} = {f}" if priority == "f" else f"{priority} = {f}"


def explain_first_node(search: Search[Any], node: Node[Any]) -> str:
    """Explain why `node` is the first in the frontier."""
    name = format_node_name(search, node)
    if "ties" in search.algorithm.options:
        name += f" ({_format_priority(search, node, node)})"
    return _("{node} is next.").format(node=name) + " " + describe_visit_order(search)


def explain_precedence(search: Search[Any], first: Node[Any], other: Node[Any]) -> str:
    """Explain why the open node `first` precedes the open node `other`."""
    names = {"first": format_node_name(search, first), "other": format_node_name(search, other)}
    if "ties" not in search.algorithm.options:
        if search.capabilities.priority == "newest" and first.parent != other.parent:
            return _("{first} comes before {other}: its parent was visited later.").format(**names)
        return _("{first} comes before {other}: it was opened earlier.").format(**names)
    priority = _format_priority(search, first, other)
    if other.f > first.f + search.tolerance / 2:
        other_priority = _format_priority(search, other, first).partition(" = ")[2]
        template = _("{first} comes before {other}: its {f} is less than {other_f}.")
        return template.format(f=priority, other_f=other_priority, **names)
    tie = _("{first} has {f}, and ties with {other}.").format(f=priority, **names)
    return f"{tie} {_(_TIE_RULES[search.settings.ties])}"
