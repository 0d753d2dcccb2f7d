"""Explanations, counters and pseudocode for the frontier algorithms."""

from collections.abc import Callable
from typing import Any

from idatui.algorithms.explainer import (
    CounterField,
    PseudocodeLine,
    StepContext,
    StepExplainer,
    create_depth_counter,
)
from idatui.algorithms.frontier.pseudocode import create_pseudocode
from idatui.algorithms.frontier.search import get_frontier_counts
from idatui.core.formatting import format_cost
from idatui.core.optimality import OptimalityReference
from idatui.core.step import FOUND, NO_PATH, OPEN, PRUNE, REOPEN, START, STOPPED, VISIT, Step
from idatui.i18n import N_, _, format_thousands

_INTRODUCTIONS = frozendict(
    oldest=N_("Breadth-first search keeps a queue of open nodes, and always expands the oldest."),
    newest=N_("Depth-first search keeps a stack of open nodes, and always expands the top one."),
    g=N_("Uniform-cost search always expands the open node with the least cost so far, g."),
    h=N_("Greedy search always expands the open node with the least estimate, h."),
    f=N_("A* keeps a frontier of open nodes, and always expands the one with the least f."),
)
_DUPLICATE_RULES = frozendict(
    reopen=N_("It stores every node that it generates, so it rarely expands a node twice."),
    closed=N_("It closes each state that it visits, and never visits one twice."),
    path=N_("As a tree search, it skips only a child that is its own ancestor."),
    none=N_("As a tree search, it skips no repeated state, so it may follow a cycle."),
)
_VISIT_REASONS = frozendict(
    oldest=N_("Visit {node}, at depth {depth}: it is the oldest node on the frontier."),
    newest=N_("Visit {node}, at depth {depth}: it is the first of the newest open nodes."),
)
_TIE_RULES = frozendict(
    h=N_("Visit {node}: {priority} is the least on the frontier (ties go to the least h)."),
    g=N_("Visit {node}: {priority} is the least on the frontier (ties go to the least g)."),
    fifo=N_("Visit {node}: {priority} is the least on the frontier (ties go to the oldest)."),
    lifo=N_("Visit {node}: {priority} is the least on the frontier (ties go to the newest)."),
    name=N_("Visit {node}: {priority} is the least on the frontier (ties go by name)."),
)
_EXPANSION_RULES = frozendict(
    reopen=N_("It is closed, and each child that is new, or cheaper than before, is opened."),
    closed=N_("It is closed, and each child that is new, or would now come sooner, is opened."),
    path=N_("Each child that is not one of its ancestors is opened."),
    none=N_("Each child is opened, even if its state was seen before."),
)


class FrontierExplainer(StepExplainer):
    BREAKPOINT_KINDS = VISIT, OPEN, REOPEN, FOUND
    NO_PATH_MESSAGE = N_(
        "There is no path. The frontier is empty: all that can be reached is closed."
    )

    @property
    def _priority(self) -> str:
        assert self.search.capabilities.priority
        return self.search.capabilities.priority

    @property
    def _is_ordered_by_age(self) -> bool:
        return self._priority in _VISIT_REASONS

    def get_template_costs(self, context: StepContext) -> dict[str, float]:
        node = context.step.node
        previous_g = get_frontier_counts(context.step).previous_g
        return {"f": node.f, "g": node.g, "old_g": node.g if previous_g is None else previous_g}

    def get_template_values(
        self, context: StepContext, format_number: Callable[[float], str]
    ) -> dict[str, object]:
        values = super().get_template_values(context, format_number)
        if self._priority == "f":
            values["priority"] = values["sum"]
        elif self._priority == "h":
            values["priority"] = f"h = {format_number(context.step.node.h)}"
        else:
            values["priority"] = f"g = {values['g']}"
        return values

    def explain_step(self, context: StepContext, reference: OptimalityReference[Any] | None) -> str:
        explanation = super().explain_step(context, reference)
        step = context.step
        if step.kind is STOPPED and self.search.is_tree_search:
            return f"{explanation} {_('Setting duplicates to closed skips repeated states.')}"
        # The cause of a suboptimal path takes the remaining space.
        has_space = reference is None or reference.is_optimal(step.node.g)
        if step.kind is FOUND and self.search.settings.goal_test == "generation" and has_space:
            return f"{_('The generated node is a goal.')} {explanation}"
        return explanation

    def get_explanation_templates(self, context: StepContext) -> list[str]:
        step = context.step
        duplicates = self.search.settings.duplicates
        if step.kind is START:
            rule = _DUPLICATE_RULES[duplicates]
            if duplicates == "reopen" and self.search.capabilities.ignores_costs:
                rule = N_("It reopens a closed state whenever it finds a cheaper path to it.")
            return [_(_INTRODUCTIONS[self._priority]), _(rule)]
        if step.kind is VISIT:
            reason = _VISIT_REASONS.get(self._priority) or _TIE_RULES[self.search.settings.ties]
            if self.search.problem.is_goal(step.state):
                return [_(reason), _("It is a goal, so the search is over.")]
            return [_(reason), _(_EXPANSION_RULES[duplicates])]
        if step.kind is PRUNE:
            return [_("Prune {node}: its h is infinite, so no goal can be reached from it.")]
        if step.kind is REOPEN:
            return self._explain_reopening()
        return self._explain_opening(step)

    def _explain_reopening(self) -> list[str]:
        action = _(
            "Reopen {node}: it was closed at g = {old_g}, but through {parent} it costs {g}."
        )
        if self.search.capabilities.ignores_costs:
            return [action, _("This search ignores g, so it can close a node too soon.")]
        return [action, _("Only an inconsistent heuristic lets a node be closed too soon.")]

    def _explain_opening(self, step: Step[Any]) -> list[str]:
        if get_frontier_counts(step).previous_g is not None:
            if self.search.settings.duplicates == "closed":
                return [
                    _(
                        "{node} is open already at g = {old_g}. Through {parent}, at g = {g}, it "
                        "reaches the front sooner, so this entry replaces the older one."
                    )
                ]
            templates = [
                _("{node} is open already at g = {old_g}, but through {parent} it costs {g}.")
            ]
            if self._priority == "f":
                return [*templates, _("Now {sum}.")]
            return [*templates, _("This entry replaces the older one.")]
        is_goal = self.search.problem.is_goal(step.state)
        if is_goal and not self.search.capabilities.ignores_costs:
            return [
                _(
                    "Open {node}, at {priority}. It is a goal, but it stays on the frontier: a "
                    "cheaper path may exist."
                )
            ]
        if self._priority == "oldest":
            action = _("Open {node}: it joins the back of the queue, at depth {depth}.")
        elif self._priority == "newest":
            action = _("Open {node}: it joins the stack at depth {depth}, above shallower nodes.")
        else:
            action = _("Open {node}: it joins the frontier at {priority}.")
        if is_goal:
            return [action, _("It is a goal, but a node is tested only when it is visited.")]
        return [action]

    def get_counter_fields(self, step: Step[Any], arrow: str) -> list[CounterField]:
        counts = get_frontier_counts(step)
        return [
            CounterField(_("Open"), _("Open"), format_thousands(counts.open_count)),
            CounterField(_("Closed"), _("Closed"), format_thousands(counts.closed_count)),
            create_depth_counter(step),
        ]

    def summarize_step(self, step: Step[Any]) -> str:
        if step.kind in (START, FOUND, NO_PATH):
            return super().summarize_step(step)
        if self._is_ordered_by_age:
            return f"d {step.node.depth}"
        return f"{self._priority} {format_cost(step.node.f)}"

    def get_json_fields(self, step: Step[Any]) -> dict[str, object]:
        counts = get_frontier_counts(step)
        return {"open": counts.open_count, "closed": counts.closed_count}

    def get_pseudocode(self) -> list[PseudocodeLine]:
        return create_pseudocode(self.search)
