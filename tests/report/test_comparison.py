from idatui import load, solve
from idatui.analysis.comparison import ComparisonEntry
from idatui.report.comparison import format_entry_cells, summarize_comparison


def test_each_stop_reason_is_named():
    limited_search = load("romania", algorithm="dls", limit=1)
    long_search = load("five-walls", repeats="parent")
    entries = [
        ComparisonEntry("dls", limited_search, solve(limited_search)),
        ComparisonEntry("ida", long_search, solve(long_search, max_seconds=0)),
    ]
    assert [format_entry_cells(entry, 11)[1] for entry in entries] == ["depth limit", "timeout"]
    assert summarize_comparison(entries) == "Stopped (timeout): ida. Stopped (depth limit): dls."
