"""The registry of export formats. Each exporter's module is imported when it is first used."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from idatui.algorithms.explainer import StepExplainer
from idatui.core.step import Step
from idatui.i18n import N_
from idatui.search import Search
lazy from idatui.report.exporters.csv import export_csv
lazy from idatui.report.exporters.dot import export_dot
lazy from idatui.report.exporters.jsonl import export_jsonl
lazy from idatui.report.exporters.latex import export_latex
lazy from idatui.report.exporters.markdown import export_markdown
lazy from idatui.report.exporters.model_answer import export_model_answer
lazy from idatui.report.exporters.spreadsheet import export_spreadsheet
lazy from idatui.report.exporters.text import export_text, export_text_with_lists

DEFAULT_STEPS = 10_000
_FRONTIER_TABLE = N_("OPEN and CLOSED at each expansion")

type ExportFunction = Callable[[StepExplainer, str, Iterable[Step[Any]]], Iterator[str]]
"""Yields the output lines for an explainer, a heading and the steps."""


@dataclass(frozen=True)
class ExportFormat:
    """An output format of `trace` and of the export dialog.

    Attributes:
        name: The value of `--format`.
        label: The untranslated display name.
        description: The untranslated one-line summary.
        suffix: The file name extension.
        frontier_description: Replaces `description` for a frontier algorithm, unless it is empty.
    """

    name: str
    label: str
    description: str
    suffix: str
    frontier_description: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Exporter(ExportFormat):
    """A format for a sequence of steps.

    Attributes:
        get_function: Imports and returns the export function.
        get_spreadsheet_function: The same for the variant that a spreadsheet opens, if any.
        get_lists_function: The same for the variant that adds OPEN and CLOSED, if any.
    """

    get_function: Callable[[], ExportFunction]
    get_spreadsheet_function: Callable[[], ExportFunction] | None = None
    get_lists_function: Callable[[], ExportFunction] | None = None


EXPORTERS = frozendict(
    (exporter.name, exporter)
    for exporter in (
        Exporter(
            "text",
            N_("Text"),
            N_("A line for each step"),
            ".txt",
            lambda: export_text,
            get_lists_function=lambda: export_text_with_lists,
            frontier_description=N_("Each step, with OPEN and CLOSED"),
        ),
        Exporter(
            "jsonl", "JSON Lines", N_("A JSON object for each step"), ".jsonl", lambda: export_jsonl
        ),
        Exporter(
            "csv",
            "CSV",
            N_("A spreadsheet row for each step"),
            ".csv",
            lambda: export_csv,
            get_spreadsheet_function=lambda: export_spreadsheet,
        ),
        Exporter(
            "markdown",
            "Markdown",
            N_("A table for each iteration"),
            ".md",
            lambda: export_markdown,
            frontier_description=_FRONTIER_TABLE,
        ),
        Exporter(
            "latex",
            "LaTeX",
            N_("A table for each iteration"),
            ".tex",
            lambda: export_latex,
            frontier_description=_FRONTIER_TABLE,
        ),
        Exporter(
            "dot",
            "Graphviz",
            N_("The search tree of each iteration"),
            ".dot",
            lambda: export_dot,
            frontier_description=N_("The search tree"),
        ),
        Exporter(
            "answer",
            N_("Model answer"),
            N_("The cut and the visits of each iteration"),
            ".txt",
            lambda: export_model_answer,
            frontier_description=N_("The visited nodes in order"),
        ),
    )
)
SVG_FORMAT = ExportFormat("svg", "SVG", N_("A figure of the current step"), ".svg")
"""It shows a single step, so `figures` renders it from a cursor."""
EXPORT_FORMATS = frozendict[str, ExportFormat]({**EXPORTERS, SVG_FORMAT.name: SVG_FORMAT})


def export_steps(
    format_name: str,
    search: Search[Any],
    heading: str,
    steps: Iterable[Step[Any]],
    *,
    for_spreadsheet: bool = False,
    with_lists: bool = False,
) -> Iterator[str]:
    """Return a lazy iterator of the lines of `steps` in the format `EXPORTERS[format_name]`.

    `for_spreadsheet` and `with_lists` each select that variant, if the format has one.
    """
    exporter = EXPORTERS[format_name]
    get_function = exporter.get_function
    if for_spreadsheet and exporter.get_spreadsheet_function:
        get_function = exporter.get_spreadsheet_function
    if with_lists and exporter.get_lists_function:
        get_function = exporter.get_lists_function
    return get_function()(search.create_explainer(), heading, steps)
