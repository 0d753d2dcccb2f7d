"""Key latency on large inputs, relative to a step on `cup`: `python -m tests.bench.latency`."""

import random
import sys
from time import perf_counter

from tests.bench import boards
from tests.bench.screen import HOME, open_terminal
from tests.oracle import CASES

_KEYS = ("space", "space", "space", "left", "h", "h", "h", "r", "r", "end", "x", "escape")


def write_inputs():
    rng = random.Random(1)
    edges = [(index // 4, rng.randrange(50_000), rng.randint(1, 99)) for index in range(200_000)]
    lines = ["start: n0", "goal: n49999", *("n{} -> n{}: {}".format(*edge) for edge in edges)]
    (HOME / "large.graph").write_text("\n".join(lines))
    lines = ["n{} -> n{} [label={}];".format(*edge) for edge in edges[:20_000]]
    (HOME / "large.dot").write_text("\n".join(["digraph {", *lines, "}"]))
    (HOME / "large.board").write_text(boards.create_random(1024))
    for name in "domain.pddl", "ferry-70.pddl":
        (HOME / name).write_text((CASES / "slow" / name).read_text())


def measure_key_latency(terminal, key):
    """Return the seconds until the app has handled `key` and answered a redraw that follows it."""
    while terminal.read_output(0):
        pass
    offset = len(terminal.output)
    start_time = perf_counter()
    # Escape followed by another byte would be decoded as one key.
    terminal.send_keys(key, "" if key == "escape" else "\x0c")
    min_byte_count = 1 if key == "escape" else 1000
    while len(terminal.output) < offset + min_byte_count and terminal.read_output(3):
        pass
    seconds = perf_counter() - start_time
    deadline = perf_counter() + 0.25
    while perf_counter() < deadline:
        terminal.read_output(0.02)
    return seconds


def measure_file(name):
    with open_terminal("cup", size=(100, 30)) as terminal:
        step_seconds = min(measure_key_latency(terminal, "space") for _index in range(5))
        measure_key_latency(terminal, "l")
        latencies = [("preview", measure_key_latency(terminal, name))]
        latencies.append(("enter", measure_key_latency(terminal, "enter")))
        start_time = perf_counter()
        loading_latencies = [0]
        while "Reading" in terminal.text:
            loading_latencies.append(measure_key_latency(terminal, ""))
        latencies.append(("while loading", max(loading_latencies)))
        load_seconds = perf_counter() - start_time
        if not name.endswith(".dot"):  # A DOT file has no goal, so it cannot be stepped.
            terminal.wait_for_text("Step 1 ")
            latencies += [(key, measure_key_latency(terminal, key)) for key in _KEYS]
    ratios = ", ".join(f"{key} {seconds / step_seconds:.1f}x" for key, seconds in latencies)
    print(f"{name} (step {step_seconds * 1000:.0f} ms, load {load_seconds:.1f} s): {ratios}")


if __name__ == "__main__":
    write_inputs()
    for file_name in sys.argv[1:] or ("large.graph", "large.dot", "large.board", "ferry-70.pddl"):
        measure_file(file_name)
