"""A line of aligned text for each step."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from idatui.algorithms.explainer import StepExplainer
from idatui.core.formatting import format_cost, format_node_name, get_required_precision
from idatui.core.step import BACKTRACK, ITERATION, PRUNE, Step
from idatui.core.step_labels import KIND_LABELS
from idatui.i18n import _
from idatui.report.exporters.frontier_lists import (
    FrontierRow,
    iter_steps_with_rows,
    require_frontier,
)
from idatui.report.table import create_row_template


def export_text(
    explainer: StepExplainer, heading: str, steps: Iterable[Step[Any]]
) -> Iterator[str]:
    return _iter_lines(explainer, ((None, step) for step in steps))


def export_text_with_lists(
    explainer: StepExplainer, heading: str, steps: Iterable[Step[Any]]
) -> Iterator[str]:
    """Add OPEN and CLOSED after each expansion."""
    require_frontier(explainer.search)
    return _iter_lines(explainer, iter_steps_with_rows(explainer.search, steps))


def _iter_lines(
    explainer: StepExplainer, steps: Iterable[tuple[FrontierRow | None, Step[Any]]]
) -> Iterator[str]:
    template = None
    for row, step in steps:
        if template is None:
            template = _create_template(step.number)
            yield template.format(_("step"), _("kind"), _("depth"), _("node"), "g", "h", _("why"))
        if row:
            yield f"  {_('OPEN')}: {row.open_list}".rstrip()
            yield f"  {_('CLOSED')}: {row.closed_list}".rstrip()
            yield ""
        node = step.node
        yield template.format(
            step.number,
            _(KIND_LABELS[step.kind]),
            node.depth,
            format_node_name(explainer.search, node),
            format_cost(node.g),
            format_cost(node.h),
            _describe_reason(explainer, step),
        ).rstrip()


def _create_template(first_step_number: int) -> str:
    """Fix the column widths in advance, because the steps are streamed."""
    step_width = len(str(first_step_number)) + 4
    kind_width = max(len(_(label)) for label in KIND_LABELS.values())
    leading_columns = create_row_template("><>", (step_width, kind_width, len(_("depth"))))
    return leading_columns + "  {:<14} {:>6} {:>6}  {}"


def _describe_reason(explainer: StepExplainer, step: Step[Any]) -> str:
    search = explainer.search
    summary = explainer.summarize_step(step)
    if step.kind is ITERATION:
        return _("number {iteration}, {cut}").format(iteration=step.iteration, cut=summary)
    if step.kind is PRUNE and step.next_cut < math.inf and not search.is_depth_bounded:
        next_cut = format_cost(step.next_cut, get_required_precision(step.next_cut, step.cut))
        return summary + _(", next cut {cut}").format(cut=next_cut)
    if step.kind is BACKTRACK and not summary and not search.problem.is_goal(step.state):
        return _("no children left")
    return summary
