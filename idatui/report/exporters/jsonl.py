"""A JSON object for each step."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from idatui.algorithms.explainer import StepExplainer
from idatui.analysis.solve import serialize_state
from idatui.core.canonical_text import format_canonical_text
from idatui.core.formatting import round_for_json
from idatui.core.step import Step


def export_jsonl(
    explainer: StepExplainer, heading: str, steps: Iterable[Step[Any]]
) -> Iterator[str]:
    return (
        json.dumps(get_step_fields(explainer, step), default=format_canonical_text)
        for step in steps
    )


def get_step_fields(explainer: StepExplainer, step: Step[Any]) -> dict[str, object]:
    return {
        "step": step.number,
        "kind": step.kind.value,
        "iteration": step.iteration,
        "cut": round_for_json(step.cut),
        "next_cut": round_for_json(step.next_cut),
        "depth": step.node.depth,
        "state": serialize_state(explainer.search, step.state),
        "g": round_for_json(step.node.g),
        "h": round_for_json(step.node.h),
        "f": round_for_json(step.node.f),
        **explainer.get_json_fields(step),
    }
