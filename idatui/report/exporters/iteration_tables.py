"""The table of steps for each iteration, shared by the Markdown and LaTeX exports."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from idatui.algorithms.explainer import StepExplainer
from idatui.core.formatting import format_cost, format_node_name, get_required_precision
from idatui.core.step import ITERATION, Step
from idatui.core.step_labels import KIND_LABELS
from idatui.i18n import _

COLUMN_ALIGNMENTS = "rllrrrrr"
"""One letter for each column: l for left, r for right."""


def get_column_headers(explainer: StepExplainer) -> list[str]:
    has_iterations = explainer.search.capabilities.has_iterations
    last_header = _("Next cut") if has_iterations else _("why").capitalize()
    return [_("Step"), _("Kind"), _("Node"), _("Depth"), "g", "h", "f", last_header]


def group_by_iteration(
    explainer: StepExplainer, steps: Iterable[Step[Any]]
) -> Iterator[tuple[str, Iterator[Step[Any]]]]:
    """Yield (caption, steps) for each iteration; without iterations, one pair with no caption."""
    if not explainer.search.capabilities.has_iterations:
        yield "", iter(steps)
        return
    for (number, cut), group in groupby(steps, lambda step: (step.iteration, step.cut)):
        cut_label = _("cut {cut}").format(cut=format_cost(cut))
        yield f"{_(explainer.ITERATION_LABELS[0])} {number}: {cut_label}", group


def iter_tables(
    explainer: StepExplainer, steps: Iterable[Step[Any]]
) -> Iterator[tuple[str, Iterator[list[str]]]]:
    for caption, group in group_by_iteration(explainer, steps):
        yield (
            caption,
            (_format_step_cells(explainer, step) for step in group if step.kind is not ITERATION),
        )


def _format_step_cells(explainer: StepExplainer, step: Step[Any]) -> list[str]:
    node = step.node
    decimals = get_required_precision(node.f, step.cut, step.next_cut)
    if explainer.search.capabilities.has_iterations:
        last_cell = format_cost(step.next_cut, decimals) if step.next_cut < math.inf else ""
    else:
        last_cell = explainer.summarize_step(step)
    return [
        str(step.number),
        _(KIND_LABELS[step.kind]),
        format_node_name(explainer.search, node),
        str(node.depth),
        *(format_cost(value, decimals) for value in (node.g, node.h, node.f)),
        last_cell,
    ]
