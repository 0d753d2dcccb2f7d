"""Grading a class's archive, at two sizes: `python -m tests.bench.gradebook [OPTION VALUE]...`."""

import random
import re
import resource
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from idatui.teaching.exercise_generator import EXERCISE_KINDS, generate_exercise
from tests.pty_process import COMMAND, create_environment
from tests.teaching.helpers import format_model_answer

STUDENT_COUNTS = 300, 1200


def create_answer(document, rng):
    """Return the model answer, with one node deleted with probability 1/2."""
    answer = format_model_answer(document)
    if rng.random() < 0.5:
        node = rng.choice(list(re.finditer(r" \(.*?\)|, [^,\n]+", answer)))
        return answer[: node.start()] + answer[node.end() :]
    return answer


def write_class(directory, student_count, kind, flags):
    """Write a roster and a Moodle archive, in which half of the answers lack a node."""
    rng = random.Random(1)
    student_ids = [str(10_000 + index) for index in range(student_count)]
    Path(directory, "roster.csv").write_text("\n".join(["id", *student_ids]))
    options = dict(flags)
    difficulty = options.pop("difficulty", "normal")
    with zipfile.ZipFile(Path(directory, "answers.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for student_id in student_ids:
            document = generate_exercise(student_id, kind, options, difficulty=difficulty)
            name = f"Participant_{student_id}_assignsubmission_file/answer.txt"
            archive.writestr(name, create_answer(document, rng))


def time_command(directory, *args):
    """Return the CPU seconds of the command, which other processes affect less than wall time."""
    start_seconds = get_child_cpu_seconds()
    process = subprocess.run(
        [*COMMAND, *args], cwd=directory, env=create_environment(directory), capture_output=True
    )
    assert not process.stderr, process.stderr
    return get_child_cpu_seconds() - start_seconds


def get_child_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_benchmarks(directory, arguments):
    names = [name.removeprefix("--") for name in arguments[::2]]
    flags = dict(zip(names, arguments[1::2], strict=True))
    startup_seconds = min(time_command(directory, "solve", "wall-in-the-way") for _ in range(3))
    print(f"startup: {startup_seconds * 1000:.0f} ms")
    command = "check", "--exercises", "--roster", "roster.csv", "--csv", "answers.zip", *arguments
    for kind in EXERCISE_KINDS:
        for student_count in STUDENT_COUNTS:
            write_class(directory, student_count, kind, flags)
            seconds = time_command(directory, *command, "--kind", kind)
            ratio = seconds / startup_seconds
            print(f"{kind}, {student_count} students: {seconds:.2f} s, {ratio:.1f}x startup")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        run_benchmarks(temporary_directory, sys.argv[1:])
