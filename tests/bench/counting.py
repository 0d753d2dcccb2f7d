"""Counting time relative to stepping, and memory: `python -m tests.bench.counting [SECONDS]`."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice

from idatui.algorithms.ida.search import iter_ida_steps
from idatui.cooperative import SlicedJob
from idatui.navigation import create_timeline
from tests.bench import boards
from tests.oracle import CASES, read_board

BOARDS = {
    "corridors": (CASES / "long/corridors.board").read_text(),
    "maze 61": boards.create_maze(61),
    "maze 127": boards.create_maze(127),
    "maze 255": boards.create_maze(255),
    "maze 255, perfect": "heuristic: perfect\n" + boards.create_maze(255),
    "pocket 100": boards.create_pocket(100),
    "pocket 256": boards.create_pocket(256),
    "scattered 256": boards.create_random(256),
    "unsolvable 256, 8 moves": "moves: 8\n" + boards.create_unsolvable(256),
    "unsolvable 256, weight 1000": "moves: 8\nweight: 1000\n" + boards.create_unsolvable(256),
}


def measure_board(name, timeout_seconds):
    document = read_board(BOARDS[name], name)
    start_time = time.perf_counter()
    timeline = create_timeline(document.create_search())
    is_done = SlicedJob(timeline.count_steps()).run_slice(timeout_seconds)
    counting_seconds = time.perf_counter() - start_time
    step_count = timeline.last_counted_step.number
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    del timeline
    start_time = time.perf_counter()
    executed_count = sum(
        1 for _step in islice(iter_ida_steps(document.create_search()), min(step_count, 1_000_000))
    )
    stepping_seconds = (time.perf_counter() - start_time) / executed_count * step_count
    status = "counted" if is_done else "timeout"
    return (
        f"{name:28} {step_count:9.3g} steps {status:7} {counting_seconds:6.2f} s  "
        f"{counting_seconds / stepping_seconds:8.2g} of stepping {megabytes:4} MB"
    )


if __name__ == "__main__":
    timeout = float(sys.argv[1]) if sys.argv[1:] else 10
    for name in BOARDS:
        with ProcessPoolExecutor(1) as executor:  # A new process has its own peak memory.
            print(executor.submit(measure_board, name, timeout).result(), flush=True)
