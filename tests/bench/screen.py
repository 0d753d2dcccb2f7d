"""Measures the screen on a real pty, beside stock widgets: `python -m tests.bench.screen` (Linux).

Arguments select measurements by name, such as `steps` or `dialogs`.
"""

import os
import random
import re
import resource
import select
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter
from typing import NamedTuple

from tests.bench import boards
from tests.oracle import CASES
from tests.pty_process import COMMAND, PtyProcess

HOME = Path(tempfile.mkdtemp())
BASELINE_COMMAND = [sys.executable, "-m", "tests.bench.baseline"]
SLOW_BYTES_PER_SECOND = 32_000


class Response(NamedTuple):
    milliseconds: float
    """From the keys to the last byte."""
    cpu_milliseconds: float
    byte_count: float


@contextmanager
def open_terminal(*args, ready_text="Step", **options):
    with PtyProcess(*args, home_directory=HOME, **options) as terminal:
        terminal.wait_for_text(ready_text)
        terminal.wait_until_quiet(0.6)
        yield terminal


def read_cpu_seconds(terminal):
    """Return the user and system time. It advances in clock ticks, so average many responses."""
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def read_megabytes(terminal, field="Rss"):
    rollup = Path(f"/proc/{terminal.process.pid}/smaps_rollup").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", rollup)[1]) / 1024


def measure_response(terminal, *keys, quiet_seconds=0.08):
    start_cpu_seconds = read_cpu_seconds(terminal)
    start_time = last_time = perf_counter()
    byte_count = 0
    terminal.send_keys(*keys)
    while data := terminal.read_output(quiet_seconds if byte_count else 2):
        last_time = perf_counter()
        byte_count += len(data)
    cpu_seconds = read_cpu_seconds(terminal) - start_cpu_seconds
    return Response((last_time - start_time) * 1000, cpu_seconds * 1000, byte_count)


def compute_medians(rows):
    return tuple(map(median, zip(*rows, strict=True)))


def format_response(response):
    return "{:.1f} ms, {:.1f} ms CPU, {:.0f} B".format(*response)


def measure_median_step(command, size):
    with open_terminal("cup", size=size, command=command) as terminal:
        responses = [
            measure_response(terminal, "space", quiet_seconds=0.12) for _index in range(80)
        ]
    cpu_milliseconds = mean(response.cpu_milliseconds for response in responses)
    return Response(*compute_medians(responses))._replace(cpu_milliseconds=cpu_milliseconds)


def measure_steps():
    for size in (80, 24), (120, 40):
        actual = measure_median_step(COMMAND, size)
        stock = measure_median_step(BASELINE_COMMAND, size)
        print(
            f"step at {size}: {format_response(actual)}; stock {format_response(stock)}; "
            f"{stock.milliseconds / actual.milliseconds:.1f}x, "
            f"{stock.cpu_milliseconds / actual.cpu_milliseconds:.1f}x in CPU"
        )


def measure_dialogs():
    with open_terminal("cup") as terminal:
        for name, key in [*zip("gsbl?xWL", "gsbl?xWL", strict=True), ("ctrl+p", "\x10")]:
            response = measure_response(terminal, key, quiet_seconds=0.5)
            print(f"dialog {name}: {format_response(response)}")
            measure_response(terminal, "escape", quiet_seconds=0.5)
        print(f"100 keys in one write: {format_response(measure_response(terminal, ' ' * 100))}")
        print(f"idle for 2 s: {format_response(measure_response(terminal, ''))}")


def measure_jumps():
    rng = random.Random(1)
    for name in "cup", "wall-15", "cup-euclidean", "pocket-40", "corridors":
        with open_terminal(CASES / f"long/{name}.board", ready_text="●") as terminal:
            step_count = int(terminal.text.split("\n")[-2].split()[-1].replace(",", ""))
            rows = []
            for _index in range(15):
                measure_response(terminal, "g")
                terminal.send_keys(str(rng.randrange(1, step_count)))
                terminal.wait_until_quiet(0.3)
                keys = ("enter", "space", "left")
                rows.append([measure_response(terminal, key).milliseconds for key in keys])
            jump, step, back = compute_medians(rows)
            worst_jump = max(row[0] for row in rows)
            print(
                f"{name}: a jump costs {jump / step:.1f} steps (worst {worst_jump / step:.1f}), "
                f"a step back {back / step:.1f}"
            )


def time_textual_import():
    """Return the elapsed and CPU seconds."""
    start_cpu_seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    start_time = perf_counter()
    subprocess.run([sys.executable, "-c", "import os, textual.app; os._exit(0)"], check=True)
    seconds = perf_counter() - start_time
    return seconds, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start_cpu_seconds


def time_first_frame():
    """Return the elapsed and CPU seconds."""
    start_time = perf_counter()
    with PtyProcess("cup", home_directory=HOME) as terminal:
        while b"quit" not in terminal.output:
            terminal.read_output(5)
        return perf_counter() - start_time, read_cpu_seconds(terminal)


def measure_startup():
    rows = [(*time_textual_import(), *time_first_frame()) for _index in range(15)]
    import_seconds, import_cpu_seconds, seconds, cpu_seconds = compute_medians(rows)
    with open_terminal() as terminal:
        print(
            f"first frame: {seconds * 1000:.0f} ms, {seconds / import_seconds:.2f}x the import, "
            f"{cpu_seconds / import_cpu_seconds:.2f}x in CPU; {read_megabytes(terminal):.0f} MB"
        )


def measure_lag(terminal, start_keys, held_key, stop_keys):
    """Return the seconds from stopping to the last byte, behind an unbounded slow buffer."""
    terminal.send_keys(start_keys)
    drain_time = press_time = perf_counter()
    stop_time = press_time + 3
    is_stopped = False
    while (now := perf_counter()) < stop_time + 1:
        if now >= stop_time and not is_stopped:
            terminal.send_keys(stop_keys)
            is_stopped = True
        if now >= press_time and not is_stopped:
            terminal.send_keys(held_key)
            press_time += 1 / 30
        if data := terminal.read_output(0.002):
            drain_time = max(drain_time, perf_counter()) + len(data) / SLOW_BYTES_PER_SECOND
    return max(0, drain_time - stop_time)


def measure_slow_link():
    for size in (80, 24), (120, 40):
        with open_terminal("five-walls", size=size) as terminal:
            pause_lag = measure_lag(terminal, "++++++r", "", "r")
        with open_terminal("cup", size=size) as terminal:
            release_lag = measure_lag(terminal, "", "space", "")
        print(
            f"at 32 kB/s and {size}, pause shows in {pause_lag:.2f} s, "
            f"a held key's release in {release_lag:.2f} s"
        )


def measure_max_speed():
    with open_terminal("five-walls") as terminal:
        terminal.send_keys("++++++")
        latencies = []
        for _index in range(15):
            terminal.send_keys("r")
            deadline = perf_counter() + 0.3 + random.random() / 10
            while perf_counter() < deadline:
                terminal.read_output(0.005)
            latencies.append(measure_response(terminal, "r").milliseconds)
        print(
            f"at maximum speed, pause is answered in {median(latencies):.0f} ms "
            f"(worst {max(latencies):.0f})"
        )


def measure_lab():
    with ExitStack() as stack:
        terminals = [
            stack.enter_context(PtyProcess("cup", home_directory=HOME)) for _index in range(30)
        ]
        for terminal in terminals:
            terminal.wait_for_text("612,405", seconds=60)
        time.sleep(1)
        latencies = []
        for terminal in terminals * 20:
            while terminal.read_output(0):
                pass
            start_time = perf_counter()
            terminal.send_keys("space")
            select.select([terminal.master], [], [], 2)
            latencies.append((perf_counter() - start_time) * 1000)
            time.sleep(max(0, start_time + 1 / 60 - perf_counter()))
        megabytes = sum(read_megabytes(terminal, "Pss") for terminal in terminals)
        print(
            f"30 copies: {median(latencies):.1f} ms, "
            f"99% within {quantiles(latencies, n=100)[-1]:.0f} ms; {megabytes:.0f} MB in all"
        )


def measure_large_board():
    (HOME / "large.board").write_text(boards.create_random(1024))
    start_time = perf_counter()
    with PtyProcess("large.board", home_directory=HOME) as terminal:
        terminal.wait_for_text("Step 1")
        print(f"1024x1024: opens in {perf_counter() - start_time:.2f} s", end="")
        terminal.send_keys("n")  # Progress frames would otherwise count as part of each response.
        terminal.wait_until_quiet(0.6)
        for name, key, count in (
            ("step", "space", 30),
            ("zoom", "z", 1),
            ("step", "space", 30),
            ("scroll", "pagedown", 10),
        ):
            if name == "scroll":
                measure_response(terminal, "zze", quiet_seconds=0.6)
            latencies = [measure_response(terminal, key).milliseconds for _index in range(count)]
            print(f", {name} {median(latencies):.0f} ms", end="")
        print(f"; {read_megabytes(terminal):.0f} MB")


MEASUREMENTS = {
    "steps": measure_steps,
    "dialogs": measure_dialogs,
    "jumps": measure_jumps,
    "startup": measure_startup,
    "slow_link": measure_slow_link,
    "max_speed": measure_max_speed,
    "lab": measure_lab,
    "large_board": measure_large_board,
}

if __name__ == "__main__":
    for measurement_name in sys.argv[1:] or MEASUREMENTS:
        MEASUREMENTS[measurement_name]()
