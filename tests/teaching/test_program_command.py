"""`idatui test`: its limits, its reports and its manual page."""

import csv
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from idatui.teaching.misconceptions import MISCONCEPTIONS
from idatui.teaching.program_testing.result_misconceptions import NO_EXIT, PATH_MISCONCEPTIONS
from tests.pty_process import COMMAND, ROOT, PtyProcess, create_environment

PROGRAMS = ROOT / "tests/cases/programs"
CORRECT = PROGRAMS / "recursive.py"
FAULTY = PROGRAMS / "goal_before_cut_faulty.py"
HEADER = "def search(problem):\n    "
BROKEN_PROGRAMS = {
    "exception": (HEADER + "x = 1\n    problem.successors('?')", "crash", "exception.py:3"),
    "syntax": ("x = 1\ndef search(problem)\n", "crash", "syntax.py:2"),
    "no_function": ("x = 1", "crash", "no function search"),
    "prompt": ("name = input('Name? ')", "crash", "standard input"),
    "exits": (HEADER + "import sys; sys.exit(0)", "crash", "sys.exit"),
    "aborts": (HEADER + "import os; os._exit(7)", "crash", "exit status 7"),
    "imports": ("import absent_module", "crash", "absent_module"),
    "memory": (HEADER + "return bytearray(1 << 33)", "crash", "memory limit"),
    "recursion": (HEADER + "return search(problem)", "crash", "recursion limit"),
    "loop": (HEADER + "while True: pass", "timeout", "time limit"),
    "bare_except": (
        "import time\nwhile True:\n    try: time.sleep(9)\n    except: pass",
        "timeout",
        "time limit",
    ),
    "output": (HEADER + "while True: print('x' * 99999)", "timeout", "output limit"),
    "pair": (HEADER + "return ['S', 'G'], 1", "invalid_path", "not a list of states"),
    "none": (HEADER + "return None", "missed_path", "returns no path"),
}


def run_json(idatui, *args):
    process = idatui("test", "--json", *args)
    verdicts = json.loads(process.stdout)
    assert process.returncode == (not all(verdict["passed"] for verdict in verdicts))
    assert not process.stderr
    return verdicts


def test_each_broken_program_gets_a_verdict_and_stops_no_other(idatui):
    for name, (source, _kind, _text) in BROKEN_PROGRAMS.items():
        Path(f"{name}.py").write_text(source)
    files = [f"{name}.py" for name in BROKEN_PROGRAMS]
    *verdicts, absent, correct = run_json(idatui, *files, "absent.py", CORRECT, "--max-seconds=0.5")
    for verdict, (_source, kind, text) in zip(verdicts, BROKEN_PROGRAMS.values(), strict=True):
        assert verdict["failure"]["kind"] == kind
        assert text in verdict["failure"]["message"]
        assert verdict["failure"]["causes"] == []
        assert ("Step" in verdict["failure"]["message"]) == (kind == "missed_path")
    assert "cannot be run" in absent["failure"]["message"]
    assert correct == {"file": str(CORRECT), "passed": True, "case_count": 150, "failure": None}


def is_running(process_id):
    try:
        os.kill(process_id, 0)
        return ") Z " not in Path(f"/proc/{process_id}/stat").read_text()
    except OSError:
        return False


def test_a_child_process_is_terminated(idatui):
    id_path = Path("child_id").absolute()
    Path("parent.py").write_text(
        "import pathlib, subprocess\n"
        f"pathlib.Path('{id_path}').write_text(str(subprocess.Popen(['sleep', '60']).pid))\n"
    )
    run_json(idatui, "parent.py")
    wait_until(lambda: not is_running(int(id_path.read_text())))


def wait_until(predicate):
    deadline = time.monotonic() + 30
    while not predicate():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("program_count", [1, 8])
def test_an_interrupt_terminates_every_program(idatui, home_directory, program_count):
    id_directory = Path("process_ids").absolute()
    id_directory.mkdir()
    Path("sleeper.py").write_text(
        "import os, time\n"
        f"for id in os.getpid(), os.getppid(): open(f'{id_directory}/{{id}}', 'w')\n"
        "time.sleep(100)\n"
    )
    with subprocess.Popen(
        [*COMMAND, "test", "--max-seconds=100", *["sleeper.py"] * program_count],
        env=create_environment(home_directory),
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            process_count = 2 * min(program_count, os.process_cpu_count())
            wait_until(lambda: len(os.listdir(id_directory)) == process_count)
            os.killpg(process.pid, signal.SIGINT)
            assert not process.communicate(timeout=30)[1].strip()
        finally:
            process.kill()
    assert process.returncode == 130
    wait_until(lambda: not any(is_running(int(name)) for name in os.listdir(id_directory)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_program_runs_in_any_common_encoding(idatui, encoding):
    source = "# búsqueda\n" + CORRECT.read_text()
    Path("mi búsqueda.py").write_text(source, encoding, newline="\r\n")
    Path("faulty.py").write_text(HEADER + "return año", encoding)
    correct, faulty = run_json(idatui, "mi búsqueda.py", "faulty.py")
    assert correct["passed"]
    assert "faulty.py:2: return año" in faulty["failure"]["message"]


def test_a_program_imports_and_reads_its_siblings_but_replaces_no_file(idatui):
    directory = Path("student")
    directory.mkdir()
    (directory / "solver.py").write_text(CORRECT.read_text())
    (directory / "notes.txt").write_text("original")
    (directory / "main.py").write_text(
        "from solver import search\nopen('notes.txt').read()\nopen('notes.txt', 'w').write('new')\n"
    )
    assert run_json(idatui, "student/main.py")[0]["passed"]
    assert (directory / "notes.txt").read_text() == "original"
    assert sorted(os.listdir(directory)) == ["main.py", "notes.txt", "solver.py"]
    (directory / "solver.py").write_text(HEADER + "return 1 / 0")
    assert "solver.py:2" in run_json(idatui, "student/main.py")[0]["failure"]["message"]


def test_the_printed_command_opens_a_new_file_at_the_step(idatui, home_directory):
    Path("counterexample.graph").write_text("original")
    output = idatui("test", FAULTY).stdout
    assert idatui("test", FAULTY).stdout == output
    assert Path("counterexample.graph").read_text() == "original"
    _name, file, flag, step = shlex.split(output.partition("See it: ")[2])
    assert file == "counterexample-2.graph"
    trace = idatui("trace", file, "--from", step, "--steps", 1, "--format", "jsonl").stdout
    assert (json.loads(trace)["kind"], json.loads(trace)["state"]) == ("prune", "G")
    with PtyProcess(file, flag, step, home_directory=home_directory) as tracer:
        tracer.wait_for_text(f"Step {step}")


def test_a_class_gets_a_table_or_csv(idatui):
    table = idatui("test", CORRECT, FAULTY, "--save", "saved").stdout
    assert re.search(r"suboptimal path +goal-beyond-cut +idatui saved/\S+ --step \d", table)
    assert table.endswith("Passed: 1. Failed: 1.\n")
    rows = csv.DictReader(idatui("test", CORRECT, FAULTY, "--csv").stdout.splitlines())
    assert [(row["passed"], row["causes"]) for row in rows] == [
        ("true", ""),
        ("false", "goal-beyond-cut"),
    ]
    assert "Causa probable" in idatui("test", CORRECT, FAULTY, "--lang", "es").stdout


def test_a_directory_stands_for_its_python_files(idatui):
    directory = Path("class")
    directory.mkdir()
    assert "no .py file" in idatui("test", directory).stderr
    for name, source in ("b.py", FAULTY), ("a.py", CORRECT), ("._a.py", FAULTY), ("c.txt", FAULTY):
        source.copy(directory / name)
    verdicts = [(verdict["file"], verdict["passed"]) for verdict in run_json(idatui, directory)]
    assert verdicts == [("class/a.py", True), ("class/b.py", False)]


def test_results_only_skips_the_expansions(idatui):
    assert run_json(idatui, PROGRAMS / "ida_generator_h_ignored_faulty.py", "--results-only")[0][
        "passed"
    ]


@pytest.mark.parametrize(
    "problem",
    ["romania", "wall-in-the-way", "two-goals", "overestimate", "eight-easy", "ferry", "jugs"],
)
def test_any_problem_file(idatui, problem):
    file = ROOT / "docs/jugs.py" if problem == "jugs" else problem
    faulty = Path("reversed.py")
    faulty.write_text(CORRECT.read_text().replace("return path", "return path[::-1]"))
    verdicts = run_json(idatui, CORRECT, PROGRAMS / "dictionaries.py", faulty, "--problem", file)
    assert [verdict["passed"] for verdict in verdicts] == [True, True, False]
    assert verdicts[2]["failure"]["causes"] == ["path-reversed"]
    assert verdicts[2]["failure"]["problem"].count("h(") <= 5


def test_a_slow_correct_program_is_given_no_cause(idatui):
    failure = run_json(idatui, CORRECT, "--problem", "korf-55", "--max-seconds=0.3")[0]["failure"]
    assert (failure["kind"], failure["causes"]) == ("timeout", [])


PATH_PRINTER = """
import sys
edges = [line.replace(":", "").split() for line in open(sys.argv[1]) if "->" in line]
goal = next(line.split()[1] for line in open(sys.argv[1]) if line.startswith("goal:"))
paths = [(0, ["S"])]
for cost, path in paths:
    for source, _, target, edge_cost in edges:
        if source == path[-1] and target not in path:
            paths.append((cost + float(edge_cost), path + [target]))
solutions = [pair for pair in paths if pair[1][-1] == goal]
print("path:", ", ".join({select}(solutions)[1]) if solutions else "none")
"""


@pytest.mark.parametrize(("select", "kind"), [("min", None), ("max", "suboptimal")])
def test_a_command_that_prints_a_path(idatui, select, kind):
    Path("solver").write_text(PATH_PRINTER.format(select=select))
    failure = run_json(idatui, "--command", f"{sys.executable} -S solver {{}}")[0]["failure"]
    assert (failure and failure["kind"]) == kind


def test_a_command_that_prints_an_answer(idatui):
    Path("solver").write_text("echo '2: S'; echo '5: S, A, G'")
    arguments = "--problem", "goal-beyond-the-cut", "--results-only"
    assert run_json(idatui, "--command", "sh solver {}", *arguments)[0]["passed"]
    command = shlex.join([*COMMAND, "trace", "{}", "--format", "answer"])
    for problem in "romania", "wall-in-the-way":
        verdicts = run_json(idatui, "--command", command, "--problem", problem, "--results-only")
        assert verdicts[0]["passed"]


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("absent-program {}", "cannot be run"),
        ("yes {}", "output limit"),
        ("sh -c 'echo failed >&2; exit 3' {}", "exit status 3"),
    ],
)
def test_a_broken_command(idatui, command, text):
    verdicts = run_json(idatui, "--command", command, "--problem", "lecture")
    assert text in verdicts[0]["failure"]["message"]


@pytest.mark.parametrize(
    ("args", "text"),
    [
        ([], "give either"),
        (["absent.py"], "no such file"),
        (["--command", "solver"], "must contain {}"),
        ([CORRECT, "--weight", "2"], "requires --problem"),
        ([CORRECT, "--ties", "h"], "does not apply"),
        ([CORRECT, "--algorithm", "dls"], "cannot be tested"),
    ],
)
def test_bad_arguments(idatui, args, text):
    process = idatui("test", *args)
    assert process.returncode == 2
    assert text in process.stderr


def test_the_manual_page_leads_from_the_failure_to_the_fix(idatui):
    page = (ROOT / "docs/testing-programs.md").read_text(encoding="utf-8")
    (program,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (patch,) = re.findall(r"```diff\n(.*?)```", page, re.DOTALL)
    failure, success = re.findall(r"```console\n\$ idatui test mine.py\n(.*?)```", page, re.DOTALL)
    Path("mine.py").write_text(program)
    assert idatui("test", "mine.py").stdout == failure
    lines = patch.splitlines(keepends=True)
    before, after = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    Path("mine.py").write_text(program.replace(before, after))
    assert idatui("test", "mine.py").stdout == success


def test_the_manual_page_lists_every_misconception():
    page = (ROOT / "docs/testing-programs.md").read_text(encoding="utf-8")
    for misconception in (*MISCONCEPTIONS, *PATH_MISCONCEPTIONS, NO_EXIT):
        assert f"`{misconception.name}`" in page
