"""The model answer: the visited nodes in order, with the cut of each iteration, if any."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from idatui.algorithms.explainer import StepExplainer
from idatui.core.formatting import (
    format_cost,
    get_required_precision,
    get_untranslated_node_name,
)
from idatui.core.node_names import format_name_literal
from idatui.core.search_rules import SearchRules
from idatui.core.step import VISIT, Node, Step
from idatui.errors import InputError
from idatui.i18n import _


def export_model_answer(
    explainer: StepExplainer, heading: str, steps: Iterable[Step[Any]]
) -> Iterator[str]:
    search = explainer.search
    require_hand_traceable(search)
    if search.capabilities.has_frontier:
        visits = [step.node for step in steps if step.kind is VISIT]
        yield _format_visits(search, visits) or "visited: none"
        return
    previous_cut = math.inf
    for (_number, cut), group in groupby(steps, lambda step: (step.iteration, step.cut)):
        nodes = _format_visits(search, [step.node for step in group if step.kind is VISIT])
        yield f"{format_cost(cut, get_required_precision(cut, previous_cut))}: {nodes}".rstrip()
        previous_cut = cut


def _format_visits(search: SearchRules[Any], visits: list[Node[Any]]) -> str:
    names = (get_untranslated_node_name(search, node) for node in visits)
    if search.is_enumerable and isinstance(search.problem.start, tuple):
        return " ".join(names)
    return ", ".join(map(format_name_literal, names))


def require_hand_traceable(search: SearchRules[Any]) -> None:
    if not (search.capabilities.is_cut_driven or search.capabilities.has_frontier):
        message = _(
            "an answer is a trace of ida, dls, iddfs or a frontier algorithm, "
            "and not of {algorithm}"
        )
        raise InputError(message.format(algorithm=search.settings.algorithm))
