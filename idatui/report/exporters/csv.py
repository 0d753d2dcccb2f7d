"""A row for each step, with the columns of the JSON lines."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from idatui.algorithms.explainer import StepExplainer
from idatui.core.canonical_text import format_canonical_text
from idatui.core.formatting import sanitize_text
from idatui.core.step import Step
from idatui.report.exporters.jsonl import get_step_fields


def export_csv(explainer: StepExplainer, heading: str, steps: Iterable[Step[Any]]) -> Iterator[str]:
    return format_rows(explainer, steps, _escape_formula)


def format_rows(
    explainer: StepExplainer,
    steps: Iterable[Step[Any]],
    escape_fields: Callable[[dict[str, object]], dict[str, object]],
) -> Iterator[str]:
    """Yield the header, then each step's fields as `escape_fields` returns them."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="")

    def format_row(cells: Iterable[object]) -> str:
        buffer.seek(0)
        buffer.truncate()
        writer.writerow(cells)
        return buffer.getvalue()

    for index, step in enumerate(steps):
        fields = get_step_fields(explainer, step)
        fields["state"] = explainer.search.problem.to_display_state(fields["state"])
        if index == 0:
            yield format_row(fields)
        yield format_row(escape_fields(fields).values())


def format_state_cell(state: object) -> str:
    """Return a name unchanged and any other state as JSON: a spreadsheet reads (2,0) as -2."""
    return sanitize_text(
        state if isinstance(state, str) else json.dumps(state, default=format_canonical_text)
    )


def _escape_formula(fields: dict[str, object]) -> dict[str, object]:
    state = format_state_cell(fields["state"]).strip()
    if state.startswith(("=", "+", "-", "@")):
        state = "'" + state
    return fields | {"state": state}
