"""The maze, Moving AI, tiles and cube readers use every token or reject it."""

import csv
import io
import json
import random
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from idatui.documents.source_file import SourceFile
from idatui.domains.cube.cube_format import read_cube
from idatui.domains.grid.maze_format import read_maze
from idatui.domains.grid.moving_ai_format import read_map, read_scenario
from idatui.domains.tiles.tiles_format import read_tiles
from idatui.errors import InputError
from tests.oracle import read_text

MAP = "type octile\nheight 2\nwidth 4\nmap\n..T.\n....\n"
SCENARIO = "0 a.map 4 2 0 0 3 0 5\n"


def write_table(rows, **options):
    output = io.StringIO()
    csv.writer(output, lineterminator="\n", **options).writerows(rows)
    return output.getvalue()


SERIALIZERS = {
    "csv": write_table,
    "semicolons": lambda rows: write_table(rows, delimiter=";"),
    "tsv": lambda rows: write_table(rows, delimiter="\t"),
    "quoted": lambda rows: write_table(rows, quoting=csv.QUOTE_ALL),
    "one-line list": repr,
    "assigned list": lambda rows: "maze = " + repr(rows).replace("], ", "],\n"),
    "indented json": lambda rows: json.dumps(rows, indent=2),
}


@pytest.mark.parametrize("serializer", SERIALIZERS)
@pytest.mark.parametrize(("wall", "free"), [("#", ""), ("X", " "), ("1", ""), ("1", "0")])
def test_a_table_keeps_every_cell(serializer, wall, free):
    flags = {"wall": "1"} if wall == "1" else {}
    for seed in range(60):
        rng = random.Random(seed)
        height = rng.randint(2, 5)
        width = rng.randint(2, 5)
        positions = [(row, column) for row in range(height) for column in range(width)]
        start, goal, *walls = rng.sample(positions, rng.randint(3, 4))
        symbols = {start: "S", goal: "G"} | dict.fromkeys(walls, wall)
        rows = [[symbols.get((y, x), free) for x in range(width)] for y in range(height)]
        text = SERIALIZERS[serializer](rows)

        board = read_text(text, "maze.csv", **flags).definition

        assert (board.height, board.width) == (height, width), text
        assert (board.start, board.goals) == (start, (goal,)), text
        assert {cell for cell in positions if board[cell] == "#"} == set(walls), text


@pytest.mark.parametrize(
    ("text", "expected_rows"),
    [
        ("   \nS#G\n # \n", ("...", ".#.", ".#.")),
        ("\nS#G\n # \n \n", (".#.", ".#.")),
        ('[\n  "  #",\n  "S#G",\n  "   ",\n]', ("..#", ".#.", "...")),
        ("[['S' ' ' '#']\n [' ' '#' 'G']]", ("..#", ".#.")),
        ("  #,,\nS#G,,", ("..#", ".#.")),
        ("My maze,,\n,,\n#,#,#\nS,,G", ("###", "...")),
        ('sep=,\n"goal: 0,2",,\nS,#,\n,,', (".#.", "...")),
        (",,,\n,S,.,#\n,.,.,G\n,,,", ("..#", "...")),
        ('grid = [["S",".","#"],\n[".",".","G"]]', ("..#", "...")),
    ],
)
def test_cells_are_distinguished_from_padding(text, expected_rows):
    assert read_text(text, "maze.txt").definition.rows == expected_rows


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "My maze,,\n,,\nS,#,G", ":2: an empty row below the header"),
        ("a.csv", "S,#,G\n\n,#,", ":2: a blank line may be"),
        ("a.tsv", "S\t\t.\n.\tG\t", ":1: column 2 is empty"),
        ("a.txt", "S 10 1\n0 10 G", ":1: '10' is not a cell"),
        ("a.txt", "#WWW#\nS...G", ":1: 'W' is not a cell"),
        ("a.txt", "S.[].G\n....", r":1: '\[' is not a cell"),
        ("a.txt", "[[S,.],\n[.,G] #]", ":2: '#' is outside the brackets"),
        ("a.txt", "goal 0, 1\nS.G", ":1: a header line needs a colon"),
        ("a.tiles", "goal 0 1 2 3\n1 2\n0 3", ":1: a header line needs a colon"),
        ("a.tiles", "1,,2\n0,,3", ":1: this row has an empty cell"),
        ("a.tiles", "1 2" + " " * 2000 + "7\n0 3", ":2: this row has 2 tiles"),
        ("a.cube", "R U\nsize: 2\nscramble: F", ":1: these moves precede"),
        ("a.cube", "heuristic zero\nsize: 2\nscramble: F", ":1: a header line needs a colon"),
        ("a.cube", "size: 2\nsize: 3\nscramble: F", ":2: size is given twice"),
        ("a.cube", "size: 2\nscramble: F" + " " * 60_000 + "x", ":2: 'x' is not a move"),
        ("a.map", MAP.replace("width", "height 3\nwidth"), ":3: a map begins with"),
        ("a.scen", "version 1\n" + SCENARIO[2:] + SCENARIO, ":2: a scenario has a bucket"),
        ("a.scen", SCENARIO.replace("4 2", "8 4"), ":1: .* map of 8×4, but 'a.map' is 4×2"),
        ("a.scen", SCENARIO.replace("4 2", "2 4"), ":1: .* map of 2×4, but 'a.map' is 4×2"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unused_token_is_rejected(home_directory, name, text, message):
    (home_directory / "a.map").write_text(MAP)
    with pytest.raises(InputError, match=message):
        read_text(text, name)


def test_a_digit_is_no_marker_if_both_endpoints_are_coordinates():
    text = "1 1 1\n0 2 3"
    with pytest.raises(InputError, match=":2: '2' is not an endpoint marker"):
        read_text(text, "a.txt", wall="0", start="0,0", goal="0,2")
    with pytest.raises(InputError, match=":4: '2' is not an endpoint marker"):
        read_text(f"start: 0,0\ngoal: 0,2\n{text}", "a.txt", wall="0")
    assert read_text(text, "a.txt", wall="0", goal="0,2").definition.start == (1, 1)
    assert read_text(text, "a.txt", wall="0", start="3", goal="2").definition.start == (1, 2)


@pytest.mark.parametrize(
    "text",
    [
        "[[1, 2, 3], [4, 0, 5]]",
        "start_state = ((1, 2, 3),\n(4, 0, 5))",
        "Start state\n1 2 3\n4 _ 5",
        '"1","2","3"\n"4","0","5"\n,,',
    ],
)
def test_tiles_keep_their_rows(text):
    tiles = read_text(text, "a.tiles").definition
    assert (tiles.width, list(tiles.start)) == (3, [1, 2, 3, 4, 0, 5])


TOKENS = [
    *"SGEPX#%.-_0123 ,;:\t\n\n\n[]()'\"=\x00\x0c\u00a0²٣ß",
    *["1.0", "Maze", "start: ", "goal: ", "0,0", "wall: ", "size: 2\n", "scramble: ", "R'", "L2"],
    *["version 1\n", "height 1\n", "width 2\n", "map\n", MAP, SCENARIO, "1 2\n3 0\n", "S,,G\n"],
]
FLAG_VALUES = {
    "wall": st.sampled_from(["0", "1", "01", ""]),
    "start": st.sampled_from(["0,0", "9,9", "S", "2", ""]),
    "goal": st.sampled_from(["0,1", "E", "3", "1 2 3 0"]),
}


@pytest.mark.parametrize("reader", [read_maze, read_map, read_scenario, read_tiles, read_cube])
@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=300,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    text=st.text() | st.lists(st.sampled_from(TOKENS)).map("".join),
    flags=st.fixed_dictionaries({}, optional=FLAG_VALUES),
    name=st.sampled_from(["a.txt", "a.board"]),
)
def test_readers_raise_only_input_error(home_directory, reader, text, flags, name):
    (home_directory / "a.map").write_text(MAP)
    with suppress(InputError):
        reader(SourceFile(text, home_directory / name, flags))
