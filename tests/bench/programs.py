"""The time of `idatui test` for one program and for a class: `python -m tests.bench.programs`."""

import csv
import os
import subprocess
import tempfile
from itertools import cycle, islice

from tests.bench.timing import time_call
from tests.pty_process import COMMAND, ROOT, create_environment

PROGRAMS = ROOT / "tests/cases/programs"


def time_programs(directory, files):
    seconds, process = time_call(
        subprocess.run,
        [*COMMAND, "test", "--json", *files],
        env=create_environment(directory),
        capture_output=True,
    )
    assert process.returncode in (0, 1), process.stderr
    return seconds


def run_benchmarks(directory):
    for name in "recursive.py", "goal_before_cut_faulty.py":
        print(f"{name}: {time_programs(directory, [PROGRAMS / name]):.2f} s")
    rows = csv.DictReader((PROGRAMS / "expected.tsv").read_text().splitlines(), delimiter="\t")
    # Every class repeats the same 15 programs, correct and faulty.
    files = [PROGRAMS / row["file"] for row in rows if row["algorithm"] == "ida"][:15]
    small_class_seconds = time_programs(directory, files)
    print(f"15 programs: {small_class_seconds:.1f} s")
    seconds = time_programs(directory, islice(cycle(files), 60))
    print(f"60 programs: {seconds:.1f} s, {seconds / small_class_seconds:.1f}x the time of 15")
    if hasattr(os, "sched_setaffinity"):
        cpus = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(cpus)})
        speedup = time_programs(directory, islice(cycle(files), 60)) / seconds
        print(f"60 programs on {len(cpus)} CPUs: {speedup:.1f}x the speed on one")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        run_benchmarks(temporary_directory)
