"""The table, the summary and the JSON of a comparison between searches."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from idatui.analysis.comparison import ComparisonEntry
from idatui.core.canonical_text import format_canonical_text
from idatui.core.formatting import (
    format_cost,
    format_count,
    format_estimate,
    get_required_precision,
)
from idatui.core.limits import StopReason
from idatui.core.optimality import is_optimal_algorithm
from idatui.core.result import Result
from idatui.i18n import N_, _
from idatui.report.result import UNCOUNTED, compute_bar_length, get_result_fields
from idatui.report.table import LINE_WIDTH, format_bar_table

COMPARISON_HEADERS = (
    "",
    N_("Cost"),
    N_("Optimal"),
    N_("Iter."),
    N_("Revisits"),
    N_("Visits"),
    N_("Held"),
)
_STOP_LABELS = frozendict(
    {
        StopReason.TIME: N_("timeout"),
        StopReason.DLS_LIMIT: N_("depth limit"),
        StopReason.MEMORY: N_("memory limit"),
        StopReason.DEPTH: N_("stack limit"),
        StopReason.ITERATIONS: N_("iter. limit"),
        StopReason.ZERO_COST_CYCLE: N_("0-cost cycle"),
    }
)
_TABLE_COUNT_WIDTH = 11
_SUMMARY_COUNT_WIDTH = 14


def format_entry_cells(entry: ComparisonEntry, count_width: int) -> list[str]:
    """Return a cell for each of `COMPARISON_HEADERS`. After a timeout, each count ends in +."""
    result = entry.result
    if result is None:
        return [entry.name, "…", *[""] * (len(COMPARISON_HEADERS) - 2)]
    suffix = "+" if result.stopped_by is StopReason.TIME else ""
    counts = len(result.iterations) or None, entry.revisit_count, result.visited, result.peak_nodes
    missing_text = UNCOUNTED if result.status == "found" and result.steps is None else "-"
    return [
        entry.name,
        _format_outcome(result),
        _format_optimality(result),
        *(
            missing_text if count is None else format_count(count, count_width) + suffix
            for count in counts
        ),
    ]


def _format_outcome(result: Result[Any]) -> str:
    """Return the cost, or the reason why there is none."""
    if result.cost is not None:
        return format_cost(result.cost, get_required_precision(result.cost, result.best_cost or 0))
    if result.stopped_by:
        return _(_STOP_LABELS[result.stopped_by])
    return _("no path")


def _format_optimality(result: Result[Any]) -> str:
    if result.cost is None:
        return ""
    if result.optimal:
        return _("yes")
    return "?" if result.best_cost is None else _("no")


def compute_bar_lengths(entries: Sequence[ComparisonEntry], width: int) -> list[tuple[int, int]]:
    """Return the bar lengths of each entry's visits and peak nodes, on a shared log scale."""
    results = [entry.result for entry in entries]
    counts = [
        (result.visited or 0, result.peak_nodes or 0) if result else (0, 0) for result in results
    ]
    max_count = max(map(max, counts))
    return [
        (compute_bar_length(visits, max_count, width), compute_bar_length(peak, max_count, width))
        for visits, peak in counts
    ]


def summarize_comparison(entries: Sequence[ComparisonEntry]) -> str:
    """Return a paragraph on the finished entries: their work, memory, optimality and limits."""
    results = {entry.name: entry.result for entry in entries if entry.result}
    # The others find a cheapest path only by coincidence, so they are not ranked.
    ranked_names = {entry.name for entry in entries if is_optimal_algorithm(entry.search)}
    optimal_names = [name for name, result in results.items() if result.optimal]
    ranked_results = {
        name: results[name]
        for name in optimal_names
        if name in ranked_names and results[name].visited is not None
    }
    suboptimal_names = [
        name
        for name, result in results.items()
        if result.cost is not None and result.best_cost is not None and not result.optimal
    ]
    sentences = []
    if ranked_results:
        sentences.append(_describe_tradeoff(ranked_results))
    if results and all(result.status == "no_path" for result in results.values()):
        sentences.append(_("No search finds a path; the visits are the work needed to prove that."))
    if suboptimal_names:
        sentences.append(_("Suboptimal path: {names}.").format(names=", ".join(suboptimal_names)))
    elif unranked_names := [name for name in optimal_names if name not in ranked_names]:
        template = _("A cheapest path is not guaranteed with {names}.")
        sentences.append(template.format(names=", ".join(unranked_names)))
    if uncounted_names := [
        _format_uncounted_name(name, result)
        for name, result in results.items()
        if result.path and not result.steps
    ]:
        sentences.append(
            _("Not counted in time: {names}.").format(names=", ".join(uncounted_names))
        )
    for reason, label in _STOP_LABELS.items():
        if names := ", ".join(name for name in results if results[name].stopped_by is reason):
            sentences.append(_("Stopped ({cause}): {names}.").format(cause=_(label), names=names))
    return " ".join(sentences)


def _format_uncounted_name(name: str, result: Result[Any]) -> str:
    if result.estimated_steps is None:
        return name
    steps = format_estimate(result.estimated_steps)
    return _("{name} ({steps} steps)").format(name=name, steps=steps)


def _describe_tradeoff(results: dict[str, Result[Any]]) -> str:
    """Compare the search with the fewest visits to the one with the least memory or most visits."""
    names = sorted(results, key=lambda name: (results[name].visited, results[name].peak_nodes))
    fastest_name = names[0]
    smallest_name = min(names, key=lambda name: results[name].peak_nodes or 0)
    other_name = names[-1] if smallest_name == fastest_name else smallest_name
    fastest = results[fastest_name]
    other = results[other_name]
    if other_name == fastest_name:
        template = _("Only {fastest} found a cheapest path.")
    elif other.visited == fastest.visited:
        template = _("Each search that found a cheapest path made {visits} visits.")
    elif other_name == smallest_name:
        template = _(
            "For a cheapest path, {fastest} makes {visits} visits but holds {nodes} nodes; "
            "{other} holds {other_nodes} but makes {other_visits}."
        )
    else:
        template = _(
            "For a cheapest path, {fastest} makes {visits} visits where {other} makes "
            "{other_visits}, and it holds no more."
        )
    return template.format(
        fastest=fastest_name,
        other=other_name,
        visits=format_count(fastest.visited or 0, _SUMMARY_COUNT_WIDTH),
        nodes=format_count(fastest.peak_nodes or 0, _SUMMARY_COUNT_WIDTH),
        other_visits=format_count(other.visited or 0, _SUMMARY_COUNT_WIDTH),
        other_nodes=format_count(other.peak_nodes or 0, _SUMMARY_COUNT_WIDTH),
    )


def format_comparison_lines(entries: Sequence[ComparisonEntry]) -> Iterator[str]:
    rows = [
        [_(header) for header in COMPARISON_HEADERS],
        *(format_entry_cells(entry, _TABLE_COUNT_WIDTH) for entry in entries),
    ]
    yield from format_bar_table(
        rows, lambda width: [visits for visits, _peak in compute_bar_lengths(entries, width)]
    )
    yield ""
    yield from textwrap.wrap(summarize_comparison(entries), LINE_WIDTH)


def format_comparison_json(entries: Sequence[ComparisonEntry], varied_option: str) -> str:
    objects = [
        {
            "algorithm": entry.search.settings.algorithm,
            varied_option: entry.name,
            **get_result_fields(entry.result),
            "repeated": entry.revisit_count,
        }
        for entry in entries
        if entry.result
    ]
    return json.dumps(objects, default=format_canonical_text)
