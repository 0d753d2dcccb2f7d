"""Times the path, cuts, estimate and totals: `python -m tests.bench.direct [FILE...]`.

It runs the hard cases, seeded fields and each FILE. For a `.scen` FILE it times only the path, on
every scenario. Each time is from the start of a new search, and is also given as a multiple of
A*'s time on the same problem.
"""

import sys
from itertools import islice
from pathlib import Path
from time import monotonic

import idatui
from idatui.cooperative import run_to_completion, run_until_deadline
from idatui.loading import read_file
from idatui.navigation import create_timeline
from tests.bench.boards import iter_fields
from tests.bench.timing import time_call
from tests.oracle import CASES, read_board

TIMEOUT_SECONDS = 15


def report_document(name, document):
    astar_search = document.with_option("algorithm", "astar").create_search()
    astar_seconds = time_call(idatui.solve, astar_search)[0]
    path_seconds = time_call(idatui.solve, document.create_search(), 0)[0]
    cuts_task = create_timeline(document.create_search()).find_cuts()
    cuts_task = run_until_deadline(cuts_task, monotonic() + TIMEOUT_SECONDS)
    cuts_seconds = time_call(run_to_completion, cuts_task)[0]
    timeline = create_timeline(document.create_search())
    start_time = monotonic()
    estimate = None
    estimate_seconds = 0
    for _slice in run_until_deadline(timeline.count_steps(), start_time + TIMEOUT_SECONDS):
        if not estimate and (estimate := timeline.estimated_step_count):
            estimate_seconds = monotonic() - start_time
    total_seconds = monotonic() - start_time
    step_count = timeline.last_counted_step.number
    line = f"{name:26} {step_count:8.2g}{' ' if timeline.is_fully_counted else '+'}"
    for label, seconds in ("path", path_seconds), ("cuts", cuts_seconds), ("all", total_seconds):
        line += f"  {label} {seconds:.3f} s ({seconds / astar_seconds:.1f}x)"
    if estimate:
        line += f"  estimate {estimate:.2g} in {estimate_seconds:.2f} s"
    if estimate and timeline.is_fully_counted:
        line += f" ({estimate / step_count - 1:+.1%})"
    print(line, flush=True)


def report_scenarios(path):
    scenario_count = len(path.read_text().strip().splitlines()) - 1
    durations = [
        time_call(idatui.solve, idatui.load(path, scenario=index + 1), 0)[0]
        for index in range(scenario_count)
    ]
    print(f"{path.name}: the slowest of {scenario_count} paths takes {max(durations):.3f} s")


if __name__ == "__main__":
    for file in [*sorted((CASES / "hard").glob("*.board")), *map(Path, sys.argv[1:])]:
        if file.suffix == ".scen":
            report_scenarios(file)
        else:
            report_document(file.name, read_file(file))
    for field_name, text in islice(iter_fields(), 16):
        report_document(field_name, read_board(text))
