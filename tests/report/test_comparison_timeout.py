"""The early stop of a search that cannot finish, and the estimate of an uncounted one."""

from dataclasses import replace
from itertools import islice

import idatui
from idatui.analysis import comparison
from idatui.analysis.comparison import ComparisonEntry, run_comparison
from idatui.cooperative import run_to_completion
from idatui.core.limits import StopReason
from idatui.report.comparison import summarize_comparison


def create_entries():
    return [
        ComparisonEntry(name, idatui.load("korf-55", algorithm=name)) for name in ("ida", "iddfs")
    ]


def test_infeasible_search_stops_before_the_default_timeout(monkeypatch):
    monkeypatch.setattr(comparison, "IMPLICIT_TIMEOUT_SECONDS", 3600)
    ida, iddfs = entries = create_entries()
    run_to_completion(run_comparison(entries))
    assert ida.result.cost == 41
    assert iddfs.result.stopped_by is StopReason.TIME


def test_explicit_timeout_disables_the_early_stop():
    ida, iddfs = entries = create_entries()
    task = run_comparison(entries, 3600)
    while ida.result is None:
        next(task)
    assert len(list(islice(task, 100))) == 100
    assert iddfs.result is None


def test_summary_shows_the_estimate_of_an_uncounted_run():
    search = idatui.load("wall-in-the-way")
    result = replace(idatui.solve(search), steps=None, visited=None, estimated_steps=1200)
    assert "ida (≈1,200 steps)" in summarize_comparison([ComparisonEntry("ida", search, result)])
