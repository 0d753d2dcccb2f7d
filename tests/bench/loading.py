"""Loading time relative to startup and to input size: `python -m tests.bench.loading`."""

import random
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import idatui
from tests.bench import boards
from tests.bench.timing import measure_durations
from tests.pty_process import COMMAND


def time_first_step(*args):
    command = [*COMMAND, "trace", *args, "--steps", "1"]
    return median(measure_durations(9, subprocess.check_output, command))


def measure_map_loading(path):
    rows = boards.create_random(1024).translate(str.maketrans("#SG", "@.."))
    path.write_text("type octile\nheight 1024\nwidth 1024\nmap\n" + rows)
    startup_seconds = time_first_step("wall-in-the-way")
    seconds = time_first_step(path, "--start", "0,0", "--goal", "1023,1023")
    print(f"a 1024x1024 map: {seconds * 1000:.0f} ms, {seconds / startup_seconds:.2f}x startup")


def measure_graph_loading(path):
    rng = random.Random(1)
    for edge_count in 10_000, 100_000:
        lines = [
            f"n{index // 4} -> n{rng.randrange(edge_count // 4)}: {rng.randint(1, 99)}"
            for index in range(edge_count)
        ]
        path.write_text("start: n0\ngoal: n1\n" + "\n".join(lines))
        seconds = median(measure_durations(3, idatui.load, path))
        microseconds = seconds / edge_count * 1e6
        print(f"{edge_count:,} edges: {seconds:.2f} s, {microseconds:.1f} microseconds each")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        measure_map_loading(Path(directory, "a.map"))
        measure_graph_loading(Path(directory, "a.graph"))
