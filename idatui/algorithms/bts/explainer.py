"""Explanations, counters and pseudocode for Budgeted Tree Search."""

import math
from collections.abc import Callable
from typing import Any

from idatui.algorithms.bts.search import MIN_GROWTH, get_bts_state
from idatui.algorithms.explainer import (
    CounterField,
    PseudocodeLine,
    StepContext,
    format_counter_value,
)
from idatui.algorithms.ida.explainer import IdaExplainer
from idatui.core.formatting import format_cost, round_for_json
from idatui.core.search_rules import SearchRules
from idatui.core.step import (
    ABORT,
    BACKTRACK,
    FOUND,
    ITERATION,
    NO_PATH,
    PRUNE,
    SOLUTION,
    STOPPED,
    VISIT,
    Step,
)
from idatui.i18n import N_, _, format_thousands

_PHASE_LABELS = frozendict(plain=N_("plain"), doubling=N_("doubling"), bisecting=N_("bisecting"))


def _is_pruned_by_best_cost(search: SearchRules[Any], step: Step[Any]) -> bool:
    return step.kind is PRUNE and step.node.f <= search.get_f_limit(step.cut)


class BtsExplainer(IdaExplainer):
    BREAKPOINT_KINDS = ITERATION, VISIT, PRUNE, BACKTRACK, SOLUTION, ABORT, FOUND
    ITERATION_LABELS = N_("Probe"), N_("Probe")

    def get_template_costs(self, context: StepContext) -> dict[str, float]:
        probe = get_bts_state(context.step)
        bounds = {
            "low": probe.low,
            "high": probe.high,
            "best": probe.best_cost,
            "max_f": probe.max_f,
        }
        return super().get_template_costs(context) | bounds

    def get_template_values(
        self, context: StepContext, format_number: Callable[[float], str]
    ) -> dict[str, object]:
        probe = get_bts_state(context.step)
        return super().get_template_values(context, format_number) | {
            "budget": format_thousands(probe.budget),
            "target": format_thousands(MIN_GROWTH * probe.base_expansions),
        }

    def get_explanation_templates(self, context: StepContext) -> list[str]:
        step = context.step
        if step.kind is ITERATION:
            return self._explain_probe_start(step)
        if step.kind is VISIT and self.search.problem.is_goal(step.state):
            return [_("Visit {node}: {sum} is within the cut of {cut}, and it is a goal.")]
        if step.kind is SOLUTION:
            return [
                _(
                    "This path costs {best}, and is the best so far. The proven lower bound is "
                    "only {low}, so the probe continues to search for a cheaper path."
                )
            ]
        if step.kind is ABORT:
            return [
                _("Abort at {node}: the budget of {budget} expansions is exhausted."),
                _("A cut of {max_f}, the greatest f reached, is too high."),
            ]
        if _is_pruned_by_best_cost(self.search, step):
            return [
                _("Prune {node}: {sum} cannot improve on the best path so far, which costs {best}.")
            ]
        if step.kind is PRUNE:
            return [_("Prune {node}: {sum} is over the cut of {cut}.")]
        if step.kind is BACKTRACK and self.search.problem.is_goal(step.state):
            return [_("Backtrack from {node}: extending a path past a goal cannot lower its cost.")]
        if step.kind is BACKTRACK and not step.top:
            return [_("Backtrack from the start. The probe is complete, so the lower bound rises.")]
        return super().get_explanation_templates(context)

    def _explain_probe_start(self, step: Step[Any]) -> list[str]:
        phase = get_bts_state(step).phase
        if step.iteration == 1:
            return [
                _("Budgeted Tree Search is IDA*, until raising the cut adds too few new nodes."),
                _("Probe 1 is an ordinary iteration, with a cut of h = {cut}."),
            ]
        if phase == "plain":
            return [
                _(
                    "Probe {iteration}. No path costs less than {low}, so that is the cut, "
                    "with no budget."
                )
            ]
        if phase == "doubling":
            reason = _(
                "Probe {iteration}. The previous probe made fewer than {target} expansions, "
                "so try twice {low}: {cut}."
            )
        else:
            reason = _(
                "Probe {iteration}. A good cut lies between {low} and {high}, so try the "
                "midpoint: {cut}."
            )
        return [reason, _("It will be aborted after {budget} expansions.")]

    def get_counter_fields(self, step: Step[Any], arrow: str) -> list[CounterField]:
        probe = get_bts_state(step)
        expansion_count = format_thousands(max(0, step.visited - probe.excluded_visits))
        return [
            CounterField("", "", _(_PHASE_LABELS[probe.phase])),
            CounterField(_("Cut"), _("Cut"), format_counter_value(step.cut, probe.low, probe.high)),
            CounterField(
                _("Interval"), "", f"[{format_cost(probe.low)},{format_cost(probe.high)}]"
            ),
            CounterField(_("Budget"), "", f"{expansion_count}/{format_thousands(probe.budget)}"),
        ]

    def summarize_step(self, step: Step[Any]) -> str:
        if _is_pruned_by_best_cost(self.search, step):
            return f"f {format_cost(step.node.f)} >= {format_cost(get_bts_state(step).best_cost)}"
        return super().summarize_step(step)

    def get_json_fields(self, step: Step[Any]) -> dict[str, object]:
        probe = get_bts_state(step)
        budget = probe.budget if probe.budget < math.inf else None
        return {
            "phase": probe.phase,
            "low": round_for_json(probe.low),
            "high": round_for_json(probe.high),
            "budget": budget,
        }

    def get_pseudocode(self) -> list[PseudocodeLine]:
        return [
            PseudocodeLine(0, N_("while low < best:"), (NO_PATH, STOPPED, FOUND)),
            PseudocodeLine(1, N_("probe(cut = low, no budget)"), (ITERATION,)),
            PseudocodeLine(1, N_("until the work has doubled:")),
            PseudocodeLine(2, N_("cut = 2 low, or (low + high)/2")),
            PseudocodeLine(2, N_("probe(cut, 8 times the work)")),
            PseudocodeLine(0, N_("probe, at each node:")),
            PseudocodeLine(1, N_("if f > cut or f >= best: prune"), (PRUNE,)),
            PseudocodeLine(1, N_("at a goal: best = g"), (SOLUTION,)),
            PseudocodeLine(1, N_("if over budget: lower high, stop"), (ABORT,)),
            PseudocodeLine(1, N_("else visit, and probe children"), (VISIT,)),
            PseudocodeLine(1, N_("backtrack; at the end raise low"), (BACKTRACK,)),
        ]
