"""Standard input and shell completion."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.pty_process import COMMAND, PtyProcess, create_environment


def run_with_input(text, *args):
    environment = create_environment(Path.cwd())
    return subprocess.run(
        [*COMMAND, *args], input=text, env=environment, capture_output=True, text=True
    )


def test_command_reads_standard_input():
    assert '"cost": 2' in run_with_input("S.G", "solve", "-", "--json").stdout
    assert "<stdin>:2: this row" in run_with_input("S.G\n..", "solve", "-").stderr


def test_tracer_without_a_terminal_suggests_trace():
    process = run_with_input("S.G", "-")
    assert process.returncode == 2
    assert "idatui trace -" in process.stderr


def test_tracer_reads_a_pipe_and_then_keys(home_directory):
    pipeline = f"printf '0 4 9 0\\n4 0 3 8\\n9 3 0 2\\n0 8 2 0' | {shlex.join(COMMAND)} -"
    with PtyProcess(home_directory=home_directory, command=["sh", "-c", pipeline]) as terminal:
        terminal.wait_for_text("Which format", "cost-grid", "adjacency-matrix")
        terminal.send_keys("enter")
        terminal.wait_for_text("stdin", "4×4")


def get_completions(idatui, line, shell="bash"):
    words = line.split(" ")
    current_word = words[-1] if shell == "fish" else str(len(words) - 1)
    process = idatui(_IDATUI_COMPLETE=f"{shell}_complete", COMP_WORDS=line, COMP_CWORD=current_word)
    assert process.stderr == ""
    return process.stdout.splitlines()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("idatui sol", ["plain,solve"]),
        ("idatui roma", ["plain,romania", "plain,roman.txt"]),
        ("idatui --lang es solve roma", ["plain,romania", "plain,roman.txt"]),
        ("idatui solve data/", ["file,data/"]),
        ("idatui romania --ste", ["plain,--step"]),
        ("idatui solve x --algorithm as", ["plain,astar"]),
        ("idatui solve x --algorithm = as", ["plain,astar"]),
        ("idatui --heuristic manh", ["plain,manhattan"]),
        ("idatui solve --input-format adj", ["plain,adjacency-matrix"]),
        ("idatui trace x --format jso", ["plain,jsonl"]),
        ("idatui trace x --steps ", ["plain,all"]),
        ("idatui solve --estimates ", ["file,"]),
        ("idatui list --lang ", ["plain,en", "plain,es"]),
    ],
)
def test_bash_completions(idatui, line, expected):
    Path("roman.txt").touch()
    assert get_completions(idatui, line) == expected


def test_zsh_and_fish_completions(idatui):
    line = "idatui solve --algorithm=as"
    assert get_completions(idatui, line, "zsh") == ["plain", "--algorithm=astar", "_"]
    assert get_completions(idatui, line, "fish") == ["plain,--algorithm=astar"]


@pytest.mark.skipif(not shutil.which("bash"), reason="requires bash")
def test_bash_script_completes_a_command(idatui, home_directory):
    executable = home_directory / "idatui"
    executable.write_text(f"#!/bin/sh\nexec {shlex.join(COMMAND)}\n")
    executable.chmod(0o755)
    script = idatui(_IDATUI_COMPLETE="bash_source").stdout
    script += "COMP_WORDS=(idatui aud); COMP_CWORD=1; _idatui_completion ./idatui; echo $COMPREPLY"
    environment = create_environment(home_directory)
    assert subprocess.check_output(["bash", "-c", script], env=environment, text=True) == "audit\n"
