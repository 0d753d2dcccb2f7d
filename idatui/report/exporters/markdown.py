"""A Markdown table for each iteration, or one of OPEN and CLOSED."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from idatui.algorithms.explainer import StepExplainer
from idatui.core.step import Step
from idatui.report.exporters.frontier_lists import (
    describe_result,
    get_frontier_headers,
    iter_steps_with_rows,
)
from idatui.report.exporters.iteration_tables import (
    COLUMN_ALIGNMENTS,
    get_column_headers,
    iter_tables,
)

# Dots and dashes are markup only when doubled, or in a URL.
_MARKUP = re.compile(r"""[\\`*_\[\]{}<>|$~^&@#!:"']|(?<=[.-])[.-]|(?<=www)\.""")


def export_markdown(
    explainer: StepExplainer, heading: str, steps: Iterable[Step[Any]]
) -> Iterator[str]:
    yield f"# {_escape_text(heading)}"
    if explainer.search.capabilities.has_frontier:
        yield from _iter_frontier_table(explainer, steps)
        return
    for caption, rows in iter_tables(explainer, steps):
        yield ""
        if caption:
            yield f"## {caption}"
            yield ""
        yield _format_row(get_column_headers(explainer))
        yield "|" + "".join("---:|" if align == "r" else ":---|" for align in COLUMN_ALIGNMENTS)
        yield from map(_format_row, rows)


def _iter_frontier_table(explainer: StepExplainer, steps: Iterable[Step[Any]]) -> Iterator[str]:
    yield from ["", f"| {' | '.join(get_frontier_headers())} |", "|---:|:---|:---|:---|"]
    for row, step in iter_steps_with_rows(explainer.search, steps):
        if row:
            yield _format_row(row)
        for label, text in describe_result(explainer.search, step):
            yield from ["", f"{label}: {_escape_text(text)}"]


def _format_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_escape_text, cells))} |"


def _escape_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
