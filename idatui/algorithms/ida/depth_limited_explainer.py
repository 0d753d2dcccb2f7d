"""Explanations, counters and pseudocode for depth-limited search and iterative deepening."""

import math
from typing import Any

from idatui.algorithms.explainer import (
    CounterField,
    PseudocodeLine,
    StepContext,
    create_depth_counter,
    format_counter_value,
)
from idatui.algorithms.ida.explainer import IdaExplainer
from idatui.algorithms.ida.pseudocode import create_recursive_pseudocode
from idatui.core.step import BACKTRACK, ITERATION, NO_PATH, PRUNE, STOPPED, VISIT, Step
from idatui.i18n import N_, _


class DepthLimitedExplainer(IdaExplainer):
    def get_explanation_templates(self, context: StepContext) -> list[str]:
        step = context.step
        if step.kind is ITERATION and self.search.capabilities.has_fixed_cut:
            return [
                _("Depth-limited search goes depth first, but no more than {cut} moves deep."),
                _("It ignores costs and estimates, and accepts the first goal that it visits."),
            ]
        if step.kind is ITERATION and step.iteration == 1:
            return [
                _(
                    "Iteration 1. Iterative deepening searches to depth 0, then 1, then 2, "
                    "and so on."
                ),
                _("So it finds a path of the fewest moves, whatever they cost."),
            ]
        if step.kind is ITERATION:
            return [
                _(
                    "Iteration {iteration}. No goal lay within {old_cut} moves, "
                    "so it begins again with {cut}."
                )
            ]
        if step.kind is VISIT:
            return [
                _("Visit {node}: its depth, {depth}, is within the limit of {cut}."),
                self.describe_next_action(context),
            ]
        if step.kind is PRUNE:
            return [_("Prune {node}: it is {depth} moves deep, and the limit is {cut}.")]
        if step.kind is BACKTRACK and not step.top and step.next_cut < math.inf:
            return [
                _("Backtrack from the start. The stack is empty: no goal lies within {cut} moves.")
            ]
        return super().get_explanation_templates(context)

    def get_counter_fields(self, step: Step[Any], arrow: str) -> list[CounterField]:
        return [
            CounterField(_("Limit"), _("Limit"), format_counter_value(step.cut)),
            create_depth_counter(step),
        ]

    def get_pseudocode(self) -> list[PseudocodeLine]:
        if not self.search.capabilities.has_fixed_cut:
            main_loop = [
                PseudocodeLine(0, N_("for limit = 0, 1, 2, ...:")),
                PseudocodeLine(1, N_("search(start)"), (ITERATION,)),
                PseudocodeLine(1, N_("if nothing was pruned: no path"), (NO_PATH, STOPPED)),
            ]
        else:
            main_loop = [
                PseudocodeLine(0, N_("search(start)"), (ITERATION,)),
                PseudocodeLine(0, N_("if nothing was pruned: no path"), (NO_PATH,)),
                PseudocodeLine(0, N_("else: stopped at the limit"), (STOPPED,)),
            ]
        return main_loop + create_recursive_pseudocode(
            self.search.settings, N_("if depth > limit: prune it")
        )
