"""The behaviour of commit 1d2fc85, through public interfaces only. See `generate.py`."""

import json
import shlex
import shutil

import pytest

import idatui
from tests.golden.capture import (
    GOLDEN_DIRECTORY,
    capture_json,
    capture_library,
    capture_trace,
    run_cli,
)
from tests.pty_process import PtyProcess


def parametrize_with_data(name):
    cases = json.loads((GOLDEN_DIRECTORY / "data" / f"{name}.json").read_text(encoding="utf-8"))
    return pytest.mark.parametrize(("arguments", "expected"), cases.items(), ids=list(cases))


def remove_added_keys(actual, expected):
    """Return `actual` without the object keys that `expected` lacks, at any depth."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {
            key: remove_added_keys(actual[key], expected[key]) for key in expected if key in actual
        }
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return list(map(remove_added_keys, actual, expected, strict=True))
    return actual


@parametrize_with_data("commands")
def test_json_output_keeps_the_released_fields(arguments, expected):
    assert remove_added_keys(capture_json(arguments), expected) == expected


@parametrize_with_data("traces")
def test_trace_keeps_the_released_fields(arguments, expected):
    assert capture_trace(arguments, expected["keys"]) == expected


@parametrize_with_data("texts")
def test_exercises_and_csv_are_byte_identical(arguments, expected):
    assert run_cli(arguments) == (0, expected)


@parametrize_with_data("answers")
def test_released_model_answer_is_graded_correct(arguments, expected, tmp_path):
    answer_path = tmp_path / "answer.txt"
    answer_path.write_text(expected, encoding="utf-8")
    captured = capture_json(f"check {arguments} {shlex.quote(str(answer_path))}")
    grade = {"correct": True, "seed": None, "first_mistake": None, "error": None}
    expected_capture = {"exit_status": 0, "output": [grade]}
    assert remove_added_keys(captured, expected_capture) == expected_capture


def test_released_exercise_answer_is_graded_by_its_seed(tmp_path):
    answer_path = tmp_path / "answer.txt"
    answer_path.write_text("seed: 1\nkind: graph\n6: S, C\n7: S, C, E, B\n8: S, C, E, G\n")
    command = f"check --exercises {shlex.quote(str(answer_path))}"
    assert capture_json(command)["output"][0]["correct"] is True
    answer_path.write_text(answer_path.read_text().replace("E, B", "B, E"))
    captured = capture_json(command)
    mistake = {"iteration": 2, "expected": "E", "given": "B"}
    expected = {"exit_status": 1, "output": [{"correct": False, "first_mistake": mistake}]}
    assert remove_added_keys(captured, expected) == expected


@parametrize_with_data("library")
def test_library_keeps_the_documented_attributes(arguments, expected):
    assert capture_library(*json.loads(arguments)) == expected


def test_library_exports_the_documented_names():
    names = "InputError Iteration Kind Node Problem Result Search Step load solve trace"
    assert set(names.split()) <= set(idatui.__all__) & set(dir(idatui))


@pytest.mark.parametrize(("file", "options"), [("missing.board", {}), ("romania", {"moves": 8})])
def test_load_raises_input_error(file, options):
    with pytest.raises(idatui.InputError):
        idatui.load(file, **options)


class Doubling:
    start = 1

    def successors(self, number):
        return [(number + 1, 1), (number * 2, 1)]

    def is_goal(self, number):
        return number == 10

    def estimate(self, number):
        return 0 if number <= 10 else float("inf")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"algorithm": "dls", "limit": 4},
        {"rounding": "ceil", "order": "given", "repeats": "parent", "style": "agenda"},
    ],
)
def test_search_accepts_a_user_defined_problem(options):
    result = idatui.solve(idatui.Search(Doubling(), **options))
    assert (result.status, result.path, result.cost) == ("found", [1, 2, 4, 5, 10], 4)
    assert (result.best_cost, result.optimal) == (None, False)


def test_version_1_draft_is_restored(home_directory):
    shutil.copytree(GOLDEN_DIRECTORY / "draft", home_directory / ".local/state/idatui/drafts")
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Restore")
        terminal.send_keys("y")
        terminal.wait_for_text("Step 3 of")
        terminal.send_keys("w")
        terminal.wait_for_text("wall-in-the-way.board")
        terminal.send_keys("enter")
        terminal.wait_for_text("Wrote")
    draft = json.loads((GOLDEN_DIRECTORY / "draft/draft.json").read_text(encoding="utf-8"))
    assert (home_directory / "wall-in-the-way.board").read_text(encoding="utf-8") == draft["text"]
