"""Grading and export times, as multiples of the startup time: `python -m tests.bench.lab`."""

import random
import subprocess
import tempfile
from pathlib import Path

import idatui
from idatui.report.exporters import EXPORTERS, export_steps
from idatui.teaching.exercise_generator import generate_exercise
from tests.bench.timing import measure_durations
from tests.pty_process import COMMAND, create_environment


def time_command(directory, *args):
    def run_command():
        process = subprocess.run(
            [*COMMAND, *args], cwd=directory, env=create_environment(directory), capture_output=True
        )
        assert process.returncode in (0, 1), process.stderr

    return min(measure_durations(5, run_command))


def create_answer(search, rng):
    """Return the model answer, with one node deleted with probability 1/2."""
    lines = [line.split() for line in export_steps("answer", search, "", idatui.trace(search))]
    if rng.random() < 0.5:
        line = rng.choice(lines)
        del line[rng.randrange(1, len(line))]
    return "\n".join(map(" ".join, lines))


def run_benchmarks(directory):
    rng = random.Random(1)
    startup_seconds = time_command(directory, "solve", "wall-in-the-way")
    print(f"startup: {startup_seconds * 1000:.0f} ms")
    print(f"exercise: {time_command(directory, 'exercise', '--seed', '1') / startup_seconds:.1f}x")
    for answer_count in 300, 3000:
        files = [f"{number}.txt" for number in range(answer_count)]
        for problem in "lecture", "switchback":
            for file in files:
                Path(directory, file).write_text(create_answer(idatui.load(problem), rng))
            duration = time_command(directory, "check", problem, *files)
            print(f"{answer_count} answers to {problem}: {duration / startup_seconds:.1f}x")
        for seed, file in enumerate(files):
            kind = rng.choice(["board", "graph"])
            text = create_answer(generate_exercise(str(seed), kind, {}).create_search(), rng)
            Path(directory, file).write_text(f"seed: {seed}\nkind: {kind}\n{text}")
        duration = time_command(directory, "check", "--exercises", *files)
        print(f"{answer_count} answers, one exercise each: {duration / startup_seconds:.1f}x")
    for format_name in EXPORTERS:
        times = (
            time_command(directory, "trace", "cup", "--format", format_name, "--steps", steps)
            for steps in ("1e4", "1e5")
        )
        print(
            f"{format_name}, 10,000 and 100,000 steps:",
            ", ".join(f"{time / startup_seconds:.1f}x" for time in times),
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        run_benchmarks(temporary_directory)
