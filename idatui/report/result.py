"""A result and its iterations, as text and as JSON."""

import math
import textwrap
from collections.abc import Iterator
from typing import Any
lazy import json

from idatui.algorithms import ALGORITHMS
from idatui.algorithms.termination_messages import (
    describe_missed_path,
    describe_solution,
    describe_stop_reason,
    explain_no_path,
)
from idatui.core.formatting import (
    format_cost,
    format_count,
    format_estimate,
    format_state,
    format_state_name,
    get_required_precision,
    round_for_json,
    sanitize_text,
)
from idatui.core.optimality import OptimalityReference
from idatui.core.problem import ImplicitProblem
from idatui.core.result import Iteration, Result
from idatui.documents.document import COORDINATE_OPTIONS, Document
from idatui.i18n import N_, _, format_thousands, ngettext
from idatui.options import OPTIONS
from idatui.report.table import LINE_WIDTH, format_bar_table
from idatui.search import Search
from idatui.settings import Settings
lazy from idatui.core.canonical_text import format_canonical_text

# The third column is `Iteration.next_cut`, which a rounding rule may raise before it is used.
ITERATION_HEADERS = ("#", N_("Cut"), N_("Min pruned f"), N_("Visits"), N_("Prunes"), N_("Growth"))
UNCOUNTED = "?"
_PROGRESS_BAR_WIDTH = 30


def format_heading(document: Document) -> str:
    settings_text = ", ".join(format_settings(document))
    return sanitize_text(f"{document.title or document.name} ({settings_text})")


def format_settings(document: Document) -> list[str]:
    """Return a label for each applicable option, omitting the less important defaults."""
    settings = document.settings
    labels = {
        "algorithm": ALGORITHMS[settings.algorithm].label,
        "limit": _("limit {depth}").format(depth=settings.limit),
        "heuristic": document.heuristic,
        "rounding": settings.rounding,
        "moves": _("{count} moves").format(count=settings.moves),
    }
    if settings.weight != 1:
        labels["heuristic"] += f" x{settings.weight:g}"
    if settings.order != Settings.order:
        labels["order"] = f"{_('order')} {settings.order}"
    if settings.repeats != Settings.repeats:
        labels["repeats"] = f"{_('repeats')} {settings.repeats}"
    if settings.style != Settings.style:
        labels["style"] = settings.style
    for name in (
        "ties",
        "duplicates",
        "goal-test",
        "move-costs",
        "corner-cutting",
        *COORDINATE_OPTIONS,
    ):
        if getattr(settings, OPTIONS[name].field) != getattr(Settings, OPTIONS[name].field):
            labels[name] = f"{_(name)} {document.get_option(name)}"
    options = document.options
    return [label for name, label in labels.items() if label and name in options]


def format_preparation_status(search: Search[Any]) -> str:
    progress = search.problem.progress
    if progress is None:
        return _("Preparing the heuristic...")
    return _("Building pattern databases: [{bar:.<30}] {done:.0%}").format(
        bar="#" * round(_PROGRESS_BAR_WIDTH * progress), done=progress
    )


def format_iteration_cells(
    iteration: Iteration, previous: Iteration | None, count_width: int = 1000
) -> list[str]:
    """Return a cell for each of `ITERATION_HEADERS`. Growth is the visit ratio to `previous`."""
    next_cut = math.inf if iteration.next_cut is None else iteration.next_cut
    decimals = get_required_precision(iteration.cut, next_cut, (previous or iteration).cut)
    cells = [format_thousands(iteration.number), format_cost(iteration.cut, decimals)]
    if iteration.next_cut is None:
        cells.append(UNCOUNTED)
    else:
        cells.append(format_cost(next_cut, decimals) if next_cut < math.inf else "-")
    if iteration.visited is None or iteration.pruned is None:
        return [*cells, UNCOUNTED, UNCOUNTED, ""]
    growth = ""
    if previous and previous.visited:
        growth = f"x{round(iteration.visited / previous.visited, 2):.3g}"
    counts = [format_count(count, count_width) for count in (iteration.visited, iteration.pruned)]
    return [*cells, *counts, growth]


def compute_bar_length(count: int, max_count: int, width: int) -> int:
    """Return the length of a log-scale bar for `count`, where `max_count` fills `width`."""
    return math.ceil(width * math.log(count + 1) / math.log(max(max_count, 1) + 1) - 1e-9)


def format_outcome_lines(search: Search[Any], result: Result[Any]) -> Iterator[str]:
    yield from textwrap.wrap(_describe_outcome(search, result), LINE_WIDTH)
    if result.path:
        line = _("Path: {path}").format(path=_format_path(search, result.path, result.moves))
        yield from textwrap.wrap(line, LINE_WIDTH, subsequent_indent=" " * 6)


def format_totals_lines(result: Result[Any]) -> Iterator[str]:
    if result.steps is not None:
        yield from textwrap.wrap(_describe_totals(result), LINE_WIDTH)
        node_counts = _("Nodes expanded: {expanded}; generated: {generated}.").format(
            expanded=format_thousands(result.expanded or 0),
            generated=format_thousands(result.generated or 0),
        )
        yield from textwrap.wrap(node_counts, LINE_WIDTH)
    elif result.estimated_steps is not None:
        message = _("The steps were not all counted in time. The estimate is {steps}.")
        yield message.format(steps=format_estimate(result.estimated_steps))
    elif result.status == "found":
        yield _("The steps were not all counted in time.")
    if result.iterations:
        yield ""
        yield from _format_iteration_table(result.iterations)


def _describe_outcome(search: Search[Any], result: Result[Any]) -> str:
    reference = None
    if result.best_cost is not None:
        reference = OptimalityReference(result.best_cost, result.overestimate)
    if result.cost is not None and result.path:
        move_count = len(result.path) - 1
        return describe_solution(
            search.problem, result.cost, move_count, reference, result.why_not_optimal
        )
    if result.status == "stopped":
        text = describe_stop_reason(result.stopped_by)
        if result.best_cost is not None:
            text += " " + _("A cheapest path costs {cost}.").format(
                cost=format_cost(result.best_cost)
            )
        elif result.lower_bound is not None:
            text += " " + _("It has proved that no path costs less than {cost}.").format(
                cost=format_cost(result.lower_bound)
            )
        return text
    if reference is not None:
        return describe_missed_path(search.problem, reference)
    text = explain_no_path(search.problem)
    if result.steps is None:
        text += " " + _("The search needs too many steps to prove that, so they were not counted.")
    return text


def _format_path(search: Search[Any], path: list[Any], moves: list[str] | None) -> str:
    problem = search.problem
    if not isinstance(problem, ImplicitProblem):
        separator = " " if isinstance(path[0], tuple) else ", "
        return separator.join(format_state_name(problem, state) for state in path)
    names = list(moves or ())
    if problem.MOVES_ARE_STATE_NAMES:
        names.insert(0, problem.get_move_name(problem.start, problem.start))
    return ", ".join(format_state(problem.translate_move_name(name)) for name in names)


def _describe_totals(result: Result[Any]) -> str:
    run_length = _("{steps} steps").format(steps=format_thousands(result.steps or 0))
    if iteration_count := len(result.iterations):
        template = ngettext("in {count} iteration", "in {count} iterations", iteration_count)
        run_length += " " + template.format(count=format_thousands(iteration_count))
    return _("{run}: {visited} visited, {pruned} pruned, {peak_nodes} held at most.").format(
        run=run_length,
        visited=format_thousands(result.visited or 0),
        pruned=format_thousands(result.pruned or 0),
        peak_nodes=format_thousands(result.peak_nodes or 0),
    )


def _format_iteration_table(iterations: list[Iteration]) -> Iterator[str]:
    rows = [
        [_(header) for header in ITERATION_HEADERS],
        *map(format_iteration_cells, iterations, [None, *iterations], strict=False),
    ]
    visit_counts = [iteration.visited or 0 for iteration in iterations]
    max_count = max(visit_counts)
    return format_bar_table(
        rows, lambda width: [compute_bar_length(count, max_count, width) for count in visit_counts]
    )


def format_result_json(result: Result[Any]) -> str:
    return json.dumps(get_result_fields(result), default=format_canonical_text)


def get_result_fields(result: Result[Any]) -> dict[str, Any]:
    """Return the fields of `solve --json`."""
    fields = dict(vars(result))
    for name in ("cost", "best_cost", "lower_bound"):
        if fields[name] is not None:
            fields[name] = round_for_json(fields[name])
    fields["iterations"] = [
        {
            "cut": round_for_json(iteration.cut),
            "next_cut": iteration.next_cut and round_for_json(iteration.next_cut),
            "steps": iteration.steps,
            "visited": iteration.visited,
            "pruned": iteration.pruned,
        }
        for iteration in result.iterations
    ]
    del fields["overestimate"]
    return fields
