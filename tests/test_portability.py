"""The commands and the library, in a process that lacks the POSIX-only modules and attributes."""

import subprocess
import sys

import pytest

from tests.pty_process import COMMAND, ROOT, create_environment

REMOVE_ATTRIBUTES = """
import os, signal, sys
for name in "SIGPIPE SIGALRM SIGHUP SIGQUIT SIGTSTP SIGWINCH ITIMER_REAL setitimer alarm".split():
    delattr(signal, name)
for name in "fchmod pread pwrite killpg O_NONBLOCK O_NOFOLLOW".split():
    delattr(os, name)
"""
REMOVE_MODULES = """
sys.modules.update(dict.fromkeys("fcntl termios tty pty pwd grp resource".split()))
"""
RUN_MAIN = "from idatui.cli import main; main()"


def create_command(code, *args, prelude=REMOVE_ATTRIBUTES + REMOVE_MODULES):
    return [sys.executable, "-c", prelude + code, *map(str, args)]


def run_process(command, home_directory):
    process = subprocess.run(
        command, env=create_environment(home_directory), capture_output=True, text=True, timeout=30
    )
    return process.returncode, process.stdout, process.stderr


@pytest.mark.parametrize(
    "args",
    [
        ["--help"],
        ["list"],
        ["solve", "romania"],
        ["solve", ROOT / "docs/jugs.py"],
        ["trace", "lecture", "--format", "latex"],
        ["compare", "lecture"],
        ["audit", "romania"],
        ["exercise", "--seed", "1"],
        ["check", "lecture", "answer.txt"],
    ],
    ids=lambda args: args[0],
)
def test_command_output_is_unchanged(idatui, home_directory, args):
    if "answer.txt" in args:
        (home_directory / "answer.txt").write_text(
            idatui("trace", "lecture", "--format", "answer").stdout
        )
    expected_output = run_process([*COMMAND, *args], home_directory)[1]
    assert expected_output
    assert run_process(create_command(RUN_MAIN, *args), home_directory) == (0, expected_output, "")


def test_library_solves_and_replaces_a_file(home_directory):
    path = home_directory / "cost.txt"
    path.write_text("old")
    path.chmod(0o640)
    code = (
        "import idatui, pathlib, idatui.session.autosave\n"
        "from idatui.atomic_write import write_atomically\n"
        "cost = idatui.solve(idatui.load('romania')).cost\n"
        "write_atomically(pathlib.Path('cost.txt'), f'{cost:g}'.encode())\n"
    )
    assert run_process(create_command(code), home_directory) == (0, "", "")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("418", 0o640)


def test_infinite_loop_in_user_code_times_out(home_directory):
    source = (ROOT / "docs/jugs.py").read_text()
    (home_directory / "jugs.py").write_text(
        source.replace("return state[0] == 2", "while True: pass")
    )
    status, _output, errors = run_process(
        create_command(RUN_MAIN, "solve", "jugs.py"), home_directory
    )
    assert status == 2
    assert "jugs.py:15: timed out" in errors


def test_broken_pipe_prints_no_error(home_directory):
    command = create_command(RUN_MAIN, "trace", "five-walls", "--steps", "all")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=create_environment(home_directory), **pipes) as process:
        assert b"step" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_draft_is_recovered_only_when_unlocked(home_directory):
    # `fcntl` stays, because filelock's alternative exists only on Windows.
    code = """
import fcntl
from idatui.loading import find_file, read_file
from idatui.session.autosave import AutosaveFile, find_latest_autosave

autosave = AutosaveFile()
autosave.save_session(read_file(find_file("lecture"), {}), 12, None)
print(find_latest_autosave())
step_path = autosave.acquire_lock().name
autosave.release_lock()
with open(step_path) as step_file:  # The lock that version 0.1.0 holds.
    fcntl.flock(step_file, fcntl.LOCK_EX)
    print(find_latest_autosave())
draft = find_latest_autosave()
print(draft.document.name, draft.step)
draft.autosave_file.delete_file()
print(os.listdir(os.path.dirname(step_path)))
"""
    command = create_command(code, prelude=REMOVE_ATTRIBUTES)
    assert run_process(command, home_directory) == (0, "None\nNone\nlecture 12\n[]\n", "")
