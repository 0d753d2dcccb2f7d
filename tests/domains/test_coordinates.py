"""Cells written as (x,y) from 1, in flags, files, output, answers and on the screen."""

import json
import re
from itertools import permutations, product
from pathlib import Path

import pytest

import idatui
from idatui.errors import InputError
from idatui.loading import format_document, read_file
from idatui.report.exporters import EXPORTERS, export_steps
from tests.oracle import create_random_board, read_text
from tests.teaching.helpers import format_model_answer, grade_text, load_example
from tests.tui.app_driver import open_tracer

X_Y_FROM_1 = {"coordinates": "x-y", "index-base": "1"}
FLAGS = ["--coordinates", "x-y", "--index-base", "1"]
ROWS = "...\n.#.\n...\n...\n"


def convert_cells(text):
    """Rewrite each (row,col) or [row, col] from 0 as x and y from 1."""
    return re.sub(
        r"(?<=[(\[])(\d)(, ?)(\d)(?=[)\]])",
        lambda match: f"{int(match[3]) + 1}{match[2]}{int(match[1]) + 1}",
        text,
    )


def get_endpoints(document):
    return document.definition.start, document.definition.goals


def test_keys_and_flags_apply_in_any_order():
    for items in permutations({**X_Y_FROM_1, "start": "1,4", "goal": "3,1"}.items()):
        header = "".join(f"{key}: {value}\n" for key, value in items)
        for document in (
            read_text(header + ROWS, "a.board"),
            read_text(ROWS, "a.board", **dict(items)),
        ):
            assert get_endpoints(document) == ((3, 0), ((0, 2),))


def test_flags_do_not_move_the_endpoints_of_a_header():
    document = read_text(
        "index-base: 1\nstart: 4,1\n" + ROWS, "a.board", coordinates="x-y", goal="3,1"
    )
    assert get_endpoints(document) == ((3, 0), ((0, 2),))


def test_flags_do_not_move_the_endpoints_of_a_scenario():
    Path("a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n..W\n..W\n")
    Path("a.scen").write_text("version 1\n0 a.map 3 2 2 0 2 1 1\n")
    for flags in (X_Y_FROM_1, X_Y_FROM_1 | {"start": "3,1"}):
        assert get_endpoints(read_file(Path("a.scen"), flags)) == ((0, 2), ((1, 2),))


def test_saved_board_has_no_header_line_for_a_marked_endpoint():
    text = "coordinates: x-y\nindex-base: 1\n\nS.G\n"
    assert format_document(read_text(text, "a.board")) == text


def test_saved_board_reads_back_the_same():
    for seed, coordinates, base in product(range(60), ["row-col", "x-y"], "01"):
        document = create_random_board(seed).with_option("coordinates", coordinates)
        document = document.with_option("index-base", base).with_option("move-costs", "0.5,7")
        assert read_text(format_document(document), "a.board") == document


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("0,1", "0,1 is off the board, whose first cell is 1,1"),
        ("4,3", "4,3 is off the board, whose last cell is 3,4"),
        ("2,2", "2,2 is a wall"),
        ("corner", "write X,Y"),
    ],
)
def test_errors_use_the_coordinates(goal, expected):
    with pytest.raises(InputError, match=expected):
        read_text(ROWS, "a.board", goal=goal, **X_Y_FROM_1)


@pytest.mark.parametrize(
    ("format_name", "algorithm"),
    [*product(EXPORTERS, ["ida"]), ("text", "astar"), ("markdown", "astar")],
)
def test_exports_use_the_coordinates_except_json(format_name, algorithm):
    def export_text(**flags):
        search = load_example("wall-in-the-way", algorithm=algorithm, **flags).create_search()
        return "\n".join(export_steps(format_name, search, "", idatui.trace(search)))

    default_text = export_text()
    assert convert_cells(default_text) != default_text
    expected = default_text if format_name == "jsonl" else convert_cells(default_text)
    assert export_text(**X_Y_FROM_1) == expected


@pytest.mark.parametrize("command", ["solve", "audit"])
def test_commands_use_the_coordinates_except_in_json(idatui, command):
    def get_cells(*flags):
        return re.findall(r"\(\d,\d\)", idatui(command, "overestimate", *flags).stdout)

    assert get_cells(*FLAGS) == list(map(convert_cells, get_cells())) != []
    default_result, result = (
        json.loads(idatui(command, "overestimate", "--json", *flags).stdout)
        for flags in ([], FLAGS)
    )
    key = "path" if command == "solve" else "overestimates"
    assert result[key] == default_result[key]


def test_frontier_answers_are_graded_in_the_coordinates(idatui):
    Path("a.board").write_text("...\nS#G\n")
    arguments = ["--algorithm", "astar", *FLAGS]
    answer = idatui("trace", "a.board", "--format", "answer", *arguments).stdout
    assert "(1,2) (1,1) (2,1) (3,1) (3,2)" in answer
    Path("answer.txt").write_text(answer.replace("(2,1)", "(3,1)"))
    output = idatui("check", "a.board", "answer.txt", *arguments).stdout
    assert "after (1,1) comes (2,1), not (3,1)" in output
    assert "(3,1) is not in the frontier" in output


def test_name_order_sorts_cells_as_written():
    search = read_text("S.\n.G", "a.board", order="name", **X_Y_FROM_1).create_search()
    assert idatui.solve(search).path == [(0, 0), (1, 0), (1, 1)]


def test_answers_are_graded_in_the_coordinates():
    document = read_text("...\nS#G", "a.board", **X_Y_FROM_1)
    answer = "2: (1,2)\n4: (1,2) (1,1) (2,1) (3,1) (3,2)\n"
    assert format_model_answer(document) == answer
    assert grade_text(document, answer).is_correct
    mismatch = grade_text(document, answer.replace("(2,1)", "(3,1)")).mismatch
    assert mismatch.summary == "after (1,1) comes (2,1), not (3,1)"
    assert (mismatch.expected, mismatch.given) == ((0, 1), (0, 2))
    for cell in ("(1,0)", "(2,1)"):
        assert "(x,y), from 1" in grade_text(document, f"2: {cell}").mismatch.explanation


@pytest.mark.parametrize(
    ("file", "algorithm", "keys"),
    [
        ("wall-in-the-way", "ida", ""),
        ("wall-in-the-way", "astar", ""),
        ("wall-in-the-way", "ida", "i right"),
        ("wall-in-the-way", "ida", "e right"),
        ("overestimate", "ida", "end"),
        ("overestimate", "ida", "d"),
    ],
)
async def test_screen_uses_the_coordinates(file, algorithm, keys):
    cell_lists = []
    for flags in ({}, X_Y_FROM_1):
        async with open_tracer(file, (120, 40), 8, algorithm=algorithm, **flags) as driver:
            cell_lists.append(re.findall(r"\(\d,\d\)", await driver.press(keys)))
    assert cell_lists[1] == list(map(convert_cells, cell_lists[0])) != []


async def test_rulers_and_breakpoints_use_the_coordinates():
    Path("a.board").write_text("S..\n..G\n")
    async with open_tracer("a.board", **X_Y_FROM_1) as driver:
        assert re.search(r" 1 +2 +3 ", await driver.get_text())
        await driver.press("b enter")
        assert "3,1" in await driver.submit_text("3,1")
        assert driver.session.breakpoints.states == {(0, 2)}
