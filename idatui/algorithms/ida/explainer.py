"""Explanations and counters for IDA*, under every combination of options."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar

from idatui.algorithms.explainer import (
    CounterField,
    PseudocodeLine,
    StepContext,
    StepExplainer,
    create_depth_counter,
    format_counter_value,
)
from idatui.algorithms.ida.pseudocode import create_ida_pseudocode
from idatui.algorithms.ida.transposition_table import get_table_entry
from idatui.core.formatting import format_cost
from idatui.core.search_rules import SearchRules
from idatui.core.step import (
    BACKTRACK,
    FOUND,
    ITERATION,
    PRUNE,
    REPEAT,
    VISIT,
    Kind,
    Node,
    Step,
)
from idatui.i18n import _


class IdaExplainer(StepExplainer):
    BREAKPOINT_KINDS: ClassVar[tuple[Kind, ...]] = ITERATION, VISIT, PRUNE, BACKTRACK, FOUND

    def get_template_costs(self, context: StepContext) -> dict[str, float]:
        step = context.step
        costs = super().get_template_costs(context)
        if step.kind is REPEAT:
            costs["path_cost"] = self.search.expander.get_consumed_budget(step.node)
            costs["best"] = get_table_entry(step).path_cost
        return costs

    def get_explanation_templates(self, context: StepContext) -> list[str]:
        search = self.search
        step = context.step
        if step.kind is ITERATION:
            return _explain_iteration(search, step, context.previous_step)
        if step.kind is PRUNE:
            return _explain_prune(search, step, context.previous_step)
        if step.kind is BACKTRACK:
            return _explain_backtrack(step, context.pending_children)
        if step.kind is REPEAT:
            return _explain_repeat(search, step)
        if step.node.parent and search.settings.style != "recursive":
            action = _(
                "Visit {node}, from the top of the agenda: {sum} is within the cut of {cut}."
            )
        elif step.node.parent:
            action = _("Visit {node}: {sum} is within the cut of {cut}, so it goes on the stack.")
        else:
            action = _("Visit {start}: {sum} is within the cut of {cut}.")
        return [action, self.describe_next_action(context)]

    def describe_next_action(self, context: StepContext) -> str:
        """Return the template that says what follows a `visit` step."""
        search = self.search
        step = context.step
        pending_children = context.pending_children
        if search.problem.is_goal(step.state):
            consequence = _("It is a goal, so the search is over.")
        elif pending_children and search.settings.style == "agenda":
            consequence = _(
                "Its children are all tested now; those within the cut go on the agenda."
            )
        elif pending_children and search.settings.style == "lifo":
            consequence = _(
                "Its children are all tested now; those within the cut are pushed, the last on top."
            )
        elif len(pending_children) > 1:
            consequence = {
                "f": _("Its children are tried least f first, beginning with {child}."),
                "given": _("Its children are tried in the given order, beginning with {child}."),
                "name": _("Its children are tried by name, beginning with {child}."),
            }[search.settings.order]
        elif pending_children:
            consequence = _("It has one child to try, {child}.")
        elif search.expander.compute_moves(step.state):
            consequence = _("Every move from it leads back onto the stack, so it is a dead end.")
        else:
            consequence = _("No move leads from it, so it is a dead end.")
        return consequence

    def get_counter_fields(self, step: Step[Any], arrow: str) -> list[CounterField]:
        rounded_cut = self.search.compute_next_cut(step) if step.next_cut < math.inf else math.inf
        cuts = (step.cut, step.next_cut, rounded_cut)
        next_cut = format_counter_value(step.next_cut, *cuts)
        if format_counter_value(rounded_cut, *cuts) != next_cut:
            next_cut += f" {arrow} {format_counter_value(rounded_cut, *cuts)}"
        return [
            CounterField(_("Cut"), _("Cut"), format_counter_value(step.cut, *cuts)),
            CounterField(_("Next cut"), _("Next"), next_cut, is_next_cut=True),
            create_depth_counter(step),
        ]

    def summarize_step(self, step: Step[Any]) -> str:
        if step.kind is REPEAT:
            path_cost = self.search.expander.get_consumed_budget(step.node)
            return f"{format_cost(path_cost)} >= {format_cost(get_table_entry(step).path_cost)}"
        return super().summarize_step(step)

    def get_pseudocode(self) -> list[PseudocodeLine]:
        return create_ida_pseudocode(self.search.settings)


def _explain_repeat(search: SearchRules[Any], step: Step[Any]) -> list[str]:
    path_cost = search.expander.get_consumed_budget(step.node)
    if path_cost > get_table_entry(step).path_cost + search.tolerance:
        reason = _(
            "Reject {node} as a duplicate: this path costs {path_cost}, and the table has"
            " one that costs {best}."
        )
    else:
        reason = _(
            "Reject {node} as a duplicate: this iteration already reached it at the same "
            "cost, {path_cost}."
        )
    return [reason, _("It cannot lead to a cheaper path, so the next cut is not affected.")]


def _explain_iteration(
    search: SearchRules[Any], step: Step[Any], previous_step: Step[Any]
) -> list[str]:
    if step.iteration == 1:
        return [
            _("Iteration 1. The first cut is the start's own estimate, h = {cut}."),
            _("IDA* now searches depth first, and prunes any node whose f = g + h exceeds it."),
        ]
    if search.settings.rounding == "plus-one":
        reason = _(
            "The least f pruned was {old_next_cut}, but plus-one just adds 1: the cut is {cut}."
        )
    elif step.cut > previous_step.next_cut + search.tolerance:
        reason = _("The least f pruned was {old_next_cut}, which rounds up to a cut of {cut}.")
    else:
        reason = _("The least f pruned was {old_next_cut}, and that is the new cut.")
    if search.settings.repeats == "table":
        restart = _("The search begins again from the start, keeping only its table.")
    else:
        restart = _("The search discards its nodes and restarts from the start.")
    return [_("Iteration {iteration}. No goal lay within the cut of {old_cut}."), reason, restart]


def _explain_prune(
    search: SearchRules[Any], step: Step[Any], previous_step: Step[Any]
) -> list[str]:
    if step.node.h == math.inf:
        return [
            _("Prune {node}: its h is infinite, so no goal can be reached from it."),
            _("It exceeds every cut, so it does not affect the next cut."),
        ]
    if search.problem.is_goal(step.state):
        action = _(
            "Prune {node}, although it is a goal: {sum} is over the cut of {cut}, and a "
            "cheaper path may exist."
        )
    else:
        action = _("Prune {node}: {sum} is over the cut of {cut}.")
    if previous_step.next_cut == math.inf:
        consequence = _("It is this iteration's first prune, so the next cut starts at {next_cut}.")
    elif step.next_cut < previous_step.next_cut:
        consequence = _(
            "It is the least f pruned so far, "
            "so the next cut drops from {old_next_cut} to {next_cut}."
        )
    else:
        consequence = _("The next cut stays at {next_cut}, the least f pruned so far.")
    return [action, consequence]


def _explain_backtrack(step: Step[Any], pending_children: Sequence[Node[Any]]) -> list[str]:
    action = _("Backtrack from {node}: it has no children left to try, so it comes off the stack.")
    if pending_children:
        consequence = _("Back at {parent}, the next child is {child}.")
    elif step.node.parent:
        consequence = _("Its parent, {parent}, has none left either.")
    elif step.next_cut < math.inf:
        consequence = _(
            "The stack is empty: no goal lies within the cut of {cut}, so the cut must rise."
        )
    else:
        consequence = _("The stack is empty, and no node with a finite f was pruned.")
    return [action, consequence]
