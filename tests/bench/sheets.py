"""The time of `idatui sheet`, and its growth with the class: `python -m tests.bench.sheets`."""

import subprocess
import tempfile
from itertools import product
from pathlib import Path

from idatui.teaching.exercise_generator import EXERCISE_KINDS, generate_exercise
from idatui.teaching.exercise_id import DIFFICULTIES
from tests.bench.timing import time_call
from tests.pty_process import COMMAND, create_environment

STUDENT_COUNT = 300


def time_sheets(student_count, kind, difficulty):
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "roster.csv").write_text("\n".join(["id", *map(str, range(student_count))]))
        command = [*COMMAND, "sheet", "roster.csv", "--output", "lab", "--kind", kind]
        command += ["--difficulty", difficulty]
        environment = create_environment(directory)
        options = {"cwd": directory, "env": environment, "capture_output": True, "check": True}
        return time_call(subprocess.run, command, **options)[0]


def generate_exercises(kind, difficulty):
    for seed in range(STUDENT_COUNT):
        generate_exercise(str(seed), kind, {}, difficulty=difficulty)


def run_benchmarks():
    for kind, difficulty in product(EXERCISE_KINDS, DIFFICULTIES):
        seconds = time_sheets(STUDENT_COUNT, kind, difficulty)
        generation_share = time_call(generate_exercises, kind, difficulty)[0] / seconds
        print(f"{STUDENT_COUNT} sheets, {kind}, {difficulty}: {seconds:.2f} s", end=", ")
        print(f"of which exercise generation is {generation_share:.0%}")
    small, large = (time_sheets(count, "graph", "normal") for count in (300, 3000))
    print(f"10 times the students: {large / small:.1f}x")


if __name__ == "__main__":
    run_benchmarks()
