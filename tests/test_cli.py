import json
import subprocess

import pytest

from idatui.algorithms import ALGORITHMS
from tests.oracle import CASES
from tests.pty_process import COMMAND, PtyProcess, create_environment


def test_solve_prints_the_result_and_the_iterations(idatui):
    process = idatui("solve", "wall-in-the-way")
    assert (process.returncode, process.stderr) == (0, "")
    assert "cost 7 in 7 moves. It is a cheapest path." in process.stdout
    assert "Cut  Min pruned f" in process.stdout
    assert [line.split()[:5] for line in process.stdout.splitlines()[-2:]] == [
        ["1", "5", "6.10", "3", "6"],
        ["2", "7", "-", "8", "0"],
    ]


def test_solve_json(idatui):
    result = json.loads(idatui("solve", "rounding-up", "--json").stdout)
    assert result["path"][0] == [2, 6]
    assert result["iterations"][1] == pytest.approx(
        {"cut": 8, "next_cut": 8.242640687, "steps": 24, "visited": 6, "pruned": 11}
    )
    assert (result["optimal"], result["why_not_optimal"], result["peak_nodes"]) == (
        False,
        "rounding",
        9,
    )


def test_flag_overrides_the_file_header(idatui):
    args = "solve", "rounding-up", "--json", "--rounding", "EXACT", "--goal", "0,0", "--goal", "4,0"
    result = json.loads(idatui(*args).stdout)
    assert (result["optimal"], result["path"][-1]) == (True, [4, 0])


def test_exit_statuses(idatui):
    assert idatui("solve", "walled-off").returncode == 1
    assert idatui("trace", "walled-off").returncode == 0
    stopped_process = idatui("solve", "korf-55", "--max-seconds", "0.001", "--json")
    assert stopped_process.returncode == 3
    assert json.loads(stopped_process.stdout)["status"] == "stopped"


def test_solve_reports_the_path_when_the_count_times_out(idatui):
    arguments = "solve", CASES / "hard/wall-19.board", "--max-seconds", "0.001"
    process = idatui(*arguments, "--json")
    result = json.loads(process.stdout)
    assert (process.returncode, result["status"], result["cost"]) == (0, "found", 35)
    assert result["optimal"]
    assert result["steps"] is result["visited"] is result["iterations"][-1]["steps"] is None
    text = idatui(*arguments).stdout
    assert "Found a path of cost 35" in text
    assert "not all counted" in text


def test_trace_stops_after_10000_steps_with_a_diagnostic(idatui):
    process = idatui("trace", "cup", "--format", "jsonl")
    assert (process.returncode, process.stdout.count("\n")) == (3, 10_000)
    assert "--steps all" in process.stderr


def test_trace_starts_at_a_large_step_number(idatui):
    process = idatui(
        "trace", "five-walls", "--from", "267,083,153,551", "--steps", "2", "--format", "jsonl"
    )
    first, _second = map(json.loads, process.stdout.splitlines())
    assert (process.returncode, first["kind"], first["state"]) == (0, "visit", [17, 14])


@pytest.mark.parametrize(
    ("args", "expected_text"),
    [
        ("solve nowhere.board", "no such file"),
        ("solve swichback", "did you mean 'switchback'?"),
        ("solve .", "directory"),
        ("solve cup --heuristic manhatan", "did you mean 'manhattan'?"),
        ("solve cup --weight nan", "weight"),
        ("solve cup --moves 6", "4, 8"),
        ("solve cup --start 3,8", "is a wall"),
        ("solve cup --goal 99,0", "off the board"),
        ("solve cup --max-seconds nan", "0 or more"),
        ("solve cup --colour", "--colour"),
        ("solve", "FILE"),
        ("solve cup --algorithm astar --rounding ceil", "rounding does not apply to astar"),
        ("slove cup", "did you mean 'solve'?"),
        ("solve romania --moves 8", "does not apply"),
        ("solve romania --start Arod", "did you mean 'Arad'?"),
        ("trace cup --steps 0", "1 or more"),
        ("trace wall-in-the-way --from 24", "only 23 steps"),
        ("cup --step x", "whole number"),
        ("solve \x1b[2J", "?[2J"),
    ],
)
def test_invalid_input_prints_one_error_line(idatui, args, expected_text):
    process = idatui(*args.split())
    assert (process.returncode, process.stdout, process.stderr.count("\n")) == (2, "", 1)
    assert expected_text in process.stderr


def test_list_help_and_version(idatui):
    assert idatui("list").stdout.startswith("wall-in-the-way")
    assert all(word in idatui("--help").stdout for word in ("solve", "--step", "--rounding"))
    assert idatui("--version").stdout.startswith("idatui 0.")


def test_solve_imports_only_what_it_uses(idatui):
    imports = idatui("solve", "cup", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "idatui.algorithms.ida.search" in imports
    for module in ("textual", "filelock", "idatui.domains.tiles", "idatui.teaching"):
        assert module not in imports


@pytest.mark.parametrize("args", [["--help"], ["solve", "--help"]])
def test_help_lists_each_heuristic_once(idatui, args):
    help_text = " ".join(idatui(*args).stdout.split())
    names = help_text.partition("--heuristic NAME ")[2].partition(".")[0].split(", ")
    assert len(names) == len(set(names))
    assert {"auto", "manhattan", "given", "patterns", "hmax"} <= set(names)


def test_broken_pipe_prints_no_error(home_directory):
    command = [*COMMAND, "trace", "five-walls", "--steps", "all"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=create_environment(home_directory), **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_solve_shows_progress_on_a_terminal(home_directory):
    (home_directory / "long.board").write_text(
        "heuristic: zero\nS" + "\n".join(["." * 30] * 30)[1:-1] + "G"
    )
    with PtyProcess("solve", "long.board", home_directory=home_directory) as terminal:
        terminal.wait_for_text("Counting:")
        terminal.send_keys("ctrl+c")
        assert terminal.wait_for_exit() == 130
        assert "Traceback" not in terminal.text


def test_audit(idatui):
    process = idatui("audit", "inconsistent", "--json")
    assert (process.returncode, json.loads(process.stdout)) == (
        1,
        {
            "admissible": True,
            "consistent": False,
            "exhaustive": True,
            "state_count": 5,
            "exact_costs": True,
            "overestimates": [],
            "inconsistent_edges": [{"from": "A", "to": "C"}],
        },
    )
    assert idatui("audit", "romania").returncode == 0
    assert "At (1,0), h is 2, but the true cost is 1.41." in idatui("audit", "overestimate").stdout


def test_a_path_hidden_by_an_infinite_estimate_is_reported(idatui, home_directory):
    (home_directory / "a.graph").write_text(
        "start: S\ngoal: G\nS -> A\nA -> G\nh(S) = 0\nh(A) = inf"
    )
    assert "but there is one, of cost 2" in idatui("solve", "a.graph").stdout


def test_flags_may_come_before_the_command(idatui):
    assert "zero" in idatui("--heuristic", "zero", "solve", "romania").stdout


def test_compare(idatui):
    rows = json.loads(idatui("compare", "wall-in-the-way", "--json", "--limit", "3").stdout)
    costs = {row["algorithm"]: row["cost"] for row in rows}
    assert list(costs) == ["ida", "ida+table", *list(ALGORITHMS)[1:]]
    assert costs.pop("dls") is None
    assert costs.pop("dfs") == 9
    assert set(costs.values()) == {7}
    rows = json.loads(idatui("compare", "rounding-up", "--json", "--by", "rounding").stdout)
    assert [(row["rounding"], row["optimal"]) for row in rows[:2]] == [
        ("exact", True),
        ("ceil", False),
    ]
    assert "Suboptimal path: dls, iddfs, bfs, dfs, greedy." in " ".join(
        idatui("compare", "romania").stdout.split()
    )


def test_solve_prints_the_start_of_a_python_problem(idatui, home_directory):
    (home_directory / "count.py").write_text(
        "class Count:\n"
        "    start = 7\n"
        "    def successors(self, number): return [(number + 1, 1)]\n"
        "    def is_goal(self, number): return number == 9\n"
        "problem = Count()\n"
    )
    assert "Path: 7, 8, 9\n" in idatui("solve", "count.py").stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [("2 1 3\n4 5 6\n7 8 0", "opposite parity"), ("2 3 1 0", "the order of the tiles")],
)
def test_solve_explains_why_a_tile_puzzle_has_no_path(idatui, home_directory, text, cause):
    (home_directory / "a.tiles").write_text(text)
    process = idatui("solve", "a.tiles")
    assert process.returncode == 1
    assert cause in " ".join(process.stdout.split())
