"""Explanations, counters and pseudocode for recursive best-first search."""

import math
from typing import Any

from idatui.algorithms.explainer import (
    CounterField,
    PseudocodeLine,
    StepContext,
    StepExplainer,
    create_depth_counter,
    format_counter_value,
)
from idatui.algorithms.rbfs.search import get_stored_value
from idatui.core.formatting import format_cost, round_for_json
from idatui.core.step import BACKTRACK, FOUND, NO_PATH, START, STOPPED, VISIT, Step
from idatui.i18n import N_, _


class RbfsExplainer(StepExplainer):
    BREAKPOINT_KINDS = VISIT, BACKTRACK, FOUND
    NO_PATH_MESSAGE = N_("There is no path. Every child of the start has backed up an infinite F.")

    def get_template_costs(self, context: StepContext) -> dict[str, float]:
        step = context.step
        return {
            "f": step.node.f,
            "F": get_stored_value(step),
            "bound": step.cut,
            "old_bound": context.previous_step.cut,
        }

    def get_explanation_templates(self, context: StepContext) -> list[str]:
        step = context.step
        stored_value = get_stored_value(step)
        if step.kind is START:
            return [
                _(
                    "Recursive best-first search follows the child with the lowest stored value, "
                    "F, while that is within a bound: the F of the best alternative path."
                ),
            ]
        if step.kind is BACKTRACK and stored_value == math.inf:
            return [
                _("Backtrack from {node}: no child of it can lead to a goal, so its F is infinite.")
            ]
        if step.kind is BACKTRACK:
            return [
                _(
                    "Backtrack from {node}: its best child has F = {F}, "
                    "over its bound of {old_bound}."
                ),
                _("Its subtree is discarded, but {F} is backed up as its own F."),
            ]
        if not step.node.parent:
            action = _("Visit {start}, with F = {F}.")
        elif stored_value > step.node.f + self.search.tolerance:
            action = _(
                "Visit {node}: its F of {F} is the lowest. That was backed up, so no child "
                "has a lower F."
            )
        else:
            action = _("Visit {node}: its F of {F} is the lowest of the children of {parent}.")
        if self.search.problem.is_goal(step.state):
            return [action, _("It is a goal, so the search is over.")]
        if step.cut == math.inf:
            return [action, _("There is no alternative yet, so there is no bound.")]
        return [action, _("The best alternative is {bound}, which is its bound.")]

    def get_counter_fields(self, step: Step[Any], arrow: str) -> list[CounterField]:
        return [
            CounterField(
                _("Top's bound"), _("Bound"), format_counter_value(step.cut, step.next_cut)
            ),
            CounterField(
                _("Its lowest child"), _("Lowest"), format_counter_value(step.next_cut, step.cut)
            ),
            create_depth_counter(step),
        ]

    def summarize_step(self, step: Step[Any]) -> str:
        if step.kind in (VISIT, BACKTRACK):
            return f"F {format_cost(get_stored_value(step))}"
        return super().summarize_step(step)

    def get_json_fields(self, step: Step[Any]) -> dict[str, object]:
        return {"stored": round_for_json(get_stored_value(step))}

    def get_pseudocode(self) -> list[PseudocodeLine]:
        return [
            PseudocodeLine(0, N_("search(start, F = f, bound = inf)"), (START,)),
            PseudocodeLine(0, N_("no path"), (NO_PATH, STOPPED)),
            PseudocodeLine(0, N_("search(node, F, bound):"), (VISIT,)),
            PseudocodeLine(1, N_("if it is a goal: found"), (FOUND,)),
            PseudocodeLine(1, N_("each child's F = its f,")),
            PseudocodeLine(2, N_("or F, if that was backed up")),
            PseudocodeLine(1, N_("while the lowest F <= bound:")),
            PseudocodeLine(2, N_("b = min(bound, second lowest)")),
            PseudocodeLine(2, N_("its F = search(it, its F, b)")),
            PseudocodeLine(1, N_("return the lowest F"), (BACKTRACK,)),
        ]
