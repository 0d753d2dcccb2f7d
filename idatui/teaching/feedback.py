"""Explanations of single decisions of the search, for grading and for practice.

Unlike a `StepExplainer`, each function explains one decision and reveals no later one.
"""

from typing import Any

from idatui.algorithms.ida.transposition_table import get_table_entry
from idatui.core.formatting import format_cost, format_node_name, get_required_precision
from idatui.core.step import Node, Step
from idatui.i18n import _
from idatui.search import Search


def _format_f(search: Search[Any], node: Node[Any], compared_value: float) -> str:
    if search.is_depth_bounded:
        return _("depth {depth}").format(depth=node.depth)
    g, h, f = (
        format_cost(value, get_required_precision(node.f, compared_value))
        for value in (node.g, node.h, node.f)
    )
    return f"f = {g} + {h} = {f}"


def explain_cut_test(search: Search[Any], node: Node[Any], cut: float) -> str:
    if node.f <= search.get_f_limit(cut):
        template = _("{node} is visited: {f} is within the cut of {cut}.")
    elif search.problem.is_goal(node.state):
        template = _("{node} is pruned, although it is a goal: {f} is over the cut of {cut}.")
    else:
        template = _("{node} is pruned: {f} is over the cut of {cut}.")
    formatted_cut = format_cost(cut, get_required_precision(node.f, cut))
    return template.format(
        node=format_node_name(search, node), f=_format_f(search, node, cut), cut=formatted_cut
    )


def explain_transposition(search: Search[Any], step: Step[Any]) -> str:
    return _(
        "The table rejects {node}: its path cost is {path_cost}, and the stored cost is {best}."
    ).format(
        node=format_node_name(search, step.node),
        path_cost=format_cost(search.expander.get_consumed_budget(step.node)),
        best=format_cost(get_table_entry(step).path_cost),
    )


def explain_stack_duplicate(search: Search[Any], node: Node[Any]) -> str:
    template = (
        _("{node} is already on the stack, so the search does not visit it again.")
        if search.is_enumerable
        else _("{node} leads back to a state on the stack, so it is not tried.")
    )
    return template.format(node=format_node_name(search, node))


def explain_child_order(search: Search[Any], first: Node[Any], other: Node[Any], cut: float) -> str:
    """Explain why `first` precedes its sibling `other`."""
    limit = search.get_f_limit(cut)
    if search.settings.style != "recursive" and other.f <= limit < first.f:
        template = _(
            "{first} comes before {other}: an agenda prunes at once, and its {f} is over the cut."
        )
    elif search.settings.style == "lifo" and other.f <= limit:
        template = _(
            "{first} comes before {other}: it is later in the order, so it is pushed on top."
        )
    elif search.settings.order == "name":
        template = _("{first} comes before {other} by name.")
    elif search.settings.order == "given":
        template = _("{first} comes before {other} in the given order, whatever their f.")
    elif other.f > first.f + search.tolerance:
        template = _("{first} comes before {other}: its {f} is less than {other_f}.")
    else:
        template = _("{first} has {f}. So has {other}, and a tie goes by the given order.")
    return template.format(
        first=format_node_name(search, first),
        other=format_node_name(search, other),
        f=_format_f(search, first, other.f),
        other_f=_format_f(search, other, first.f).removeprefix("f = "),
    )


def explain_new_cut(search: Search[Any], step: Step[Any], least_pruned: Node[Any] | None) -> str:
    """`step` opens an iteration, and `least_pruned` had the least f pruned in the previous one."""
    if least_pruned is None:
        template = (
            _("The first limit on depth is {cut}.")
            if search.is_depth_bounded
            else _("The first cut is the start's own estimate, h = {cut}.")
        )
        return template.format(cut=format_cost(step.cut))
    if search.settings.rounding == "plus-one" or search.is_depth_bounded:
        template = _("Each cut is the one before plus 1, so it is {cut}.")
    elif step.cut > least_pruned.f + search.tolerance:
        template = _("The least f pruned was that of {node}, {f}, which rounds up to {cut}.")
    else:
        template = _("The least f pruned was that of {node}, {f}, so the cut is {cut}.")
    return template.format(
        node=format_node_name(search, least_pruned),
        f=_format_f(search, least_pruned, step.cut),
        cut=format_cost(step.cut),
    )
