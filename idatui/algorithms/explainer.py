"""The base class that produces an algorithm's explanations, counters and pseudocode."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, NamedTuple

from idatui.algorithms.termination_messages import (
    describe_missed_path,
    describe_solution,
    describe_stop_reason,
)
from idatui.core.formatting import format_cost, format_node_name, get_required_precision
from idatui.core.optimality import OptimalityReference, get_suboptimality_cause
from idatui.core.search_rules import SearchRules
from idatui.core.step import (
    FOUND,
    ITERATION,
    NO_PATH,
    PRUNE,
    SOLUTION,
    STOPPED,
    VISIT,
    Kind,
    Node,
    Step,
)
from idatui.i18n import N_, _, format_thousands


class PseudocodeLine(NamedTuple):
    depth: int
    text: str
    kinds: tuple[Kind, ...] = ()
    """The kinds of step that highlight this line."""


class CounterField(NamedTuple):
    """One of the counters at the top of the screen."""

    name: str
    short_name: str
    value: str
    is_next_cut: bool = False


@dataclass(frozen=True)
class StepContext:
    step: Step[Any]
    previous_step: Step[Any]
    """The preceding step, or `step` itself if it is the first."""
    pending_children: Sequence[Node[Any]]
    """The next two untried children of the top of the stack."""
    has_iteration: bool = True
    has_next_cut: bool = True
    """If False, the steps' `next_cut` is invalid, as `iteration` is without `has_iteration`."""


class StepExplainer(ABC):
    BREAKPOINT_KINDS: ClassVar[tuple[Kind, ...]]
    """The kinds of step that the breakpoint menu offers."""
    ITERATION_LABELS: ClassVar[tuple[str, str]] = N_("Iteration"), N_("Iter.")
    NO_PATH_MESSAGE: ClassVar[str] = N_(
        "There is no path. The last iteration pruned nothing that could lead to a goal, so a "
        "higher cut would only repeat it: every route from the start has been tried."
    )

    def __init__(self, search: SearchRules[Any]) -> None:
        self.search = search

    @abstractmethod
    def get_explanation_templates(self, context: StepContext) -> list[str]:
        """Return the translated sentences that explain a non-terminal step.

        Placeholders are keys of `get_template_costs` and `get_template_values`. The result must
        fit three lines of an 80-column terminal in every language.
        """

    @abstractmethod
    def get_counter_fields(self, step: Step[Any], arrow: str) -> list[CounterField]: ...

    @abstractmethod
    def get_pseudocode(self) -> list[PseudocodeLine]:
        """Return the lines of the pseudocode panel, untranslated."""

    def get_template_costs(self, context: StepContext) -> dict[str, float]:
        """Return the cost placeholders, which are formatted with a common precision."""
        step = context.step
        return {
            "f": step.node.f,
            "cut": step.cut,
            "next_cut": step.next_cut,
            "old_cut": context.previous_step.cut,
            "old_next_cut": context.previous_step.next_cut,
        }

    def get_template_values(
        self, context: StepContext, format_number: Callable[[float], str]
    ) -> dict[str, object]:
        """Return the other placeholders. `format_number` applies the common precision."""
        node = context.step.node
        format_name = partial(format_node_name, self.search)
        start_label = _("the start")
        if self.search.is_enumerable:
            start_label += f", {format_name(node)}"
        g, h, f = map(format_number, (node.g, node.h, node.g + node.h))
        return {
            "node": format_name(node),
            "start": start_label,
            "g": g,
            "sum": f"f = {g} + {h} = {f}",
            "depth": node.depth,
            "iteration": context.step.iteration,
            "parent": node.parent and format_name(node.parent),
            "child": format_name(context.pending_children[0]) if context.pending_children else None,
        }

    def explain_step(self, context: StepContext, reference: OptimalityReference[Any] | None) -> str:
        """Return the explanation of `context.step`. `reference` is None until it is computed."""
        step = context.step
        if step.kind is FOUND:
            cause = get_suboptimality_cause(self.search, reference) if reference else None
            return describe_solution(
                self.search.problem, step.node.g, step.node.depth, reference, cause
            )
        if step.kind is NO_PATH:
            if reference and reference.best_cost < math.inf:
                return describe_missed_path(self.search.problem, reference)
            return _(self.NO_PATH_MESSAGE)
        if step.kind is STOPPED:
            return describe_stop_reason(self.search.limits.get_stop_reason(context.previous_step))
        costs = self.get_template_costs(context)
        format_number = partial(format_cost, decimals=get_required_precision(*costs.values()))
        values = self.get_template_values(context, format_number)
        formatted_costs = {name: format_number(cost) for name, cost in costs.items()}
        templates = self.get_explanation_templates(context)
        if step.kind is ITERATION and not context.has_iteration:
            templates = [_("The last iteration begins, with a cut of {cut}.")]
        elif step.kind is PRUNE and not context.has_next_cut:
            templates = templates[:1]  # The others describe the next cut.
        return " ".join(templates).format_map(formatted_costs | values)

    def summarize_step(self, step: Step[Any]) -> str:
        """Return a short summary of the values that decided `step`, such as `f 7 > 5`."""
        if step.kind is VISIT or step.kind is PRUNE:
            decimals = get_required_precision(step.node.f, step.cut)
            variable = "d" if self.search.is_depth_bounded else "f"
            operator = "<=" if step.kind is VISIT else ">"
            f = format_cost(step.node.f, decimals)
            return f"{variable} {f} {operator} {format_cost(step.cut, decimals)}"
        if step.kind is ITERATION:
            return _("cut {cut}").format(cut=format_cost(step.cut))
        if step.kind is FOUND or step.kind is SOLUTION:
            return _("cost {cost}").format(cost=format_cost(step.node.g))
        return ""

    def get_json_fields(self, step: Step[Any]) -> dict[str, object]:
        """Return the algorithm-specific fields of the JSON record of `step`."""
        return {}


def create_depth_counter(step: Step[Any]) -> CounterField:
    name = _("Depth")
    short_name = name if len(name) <= 5 else name[:4] + "."
    return CounterField(name, short_name, format_thousands(step.top.depth) if step.top else "-")


def format_counter_value(value: float, *compared_values: float) -> str:
    """Format `value` so that it is distinct from `compared_values`. Infinity becomes a dash."""
    if value == math.inf:
        return "-"
    return format_cost(value, get_required_precision(value, *compared_values))
