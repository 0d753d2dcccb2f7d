"""Tile layouts, matrices, dictionaries and state spaces, and how a file's format is detected."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import idatui
from idatui.domains import INPUT_FORMATS
from idatui.errors import AmbiguousFormatError, InputError
from idatui.loading import format_document, read_file
from tests.oracle import CASES, read_text

START = bytes([1, 4, 2, 6, 3, 5, 0, 7, 8])
BLANK_LAST = bytes([1, 2, 3, 4, 5, 6, 7, 8, 0])
BLANK_FIRST = bytes(range(9))
ROWS = "1 4 2\n6 3 5\n0 7 8\n"
GOAL_ROWS = "0 1 2\n3 4 5\n6 7 8\n"


def get_edges(text, name="input.txt", **flags):
    graph = read_text(text, name, **flags).definition
    return [(edge.source, edge.target, edge.cost) for edge in graph.edges]


@pytest.mark.parametrize("name", ["input", "input.txt", "input.csv", "input.tiles"])
@pytest.mark.parametrize(
    ("text", "goal"),
    [
        (ROWS, BLANK_LAST),
        *((f"{size}\n{ROWS}", BLANK_LAST) for size in ["3", "3 3", "3x3", "8", "9", "3 # side"]),
        *((ROWS.replace("0", blank), BLANK_LAST) for blank in "_xXb*-"),
        *((ROWS.replace(" ", separator), BLANK_LAST) for separator in [",", ";", "\t", " | ", ""]),
        (ROWS.replace("\n", " "), BLANK_LAST),
        (ROWS.replace(" ", "\n"), BLANK_LAST),
        ("3\n 1\t4  2 \n 6  3  5 \n 0  7  8", BLANK_LAST),
        ("142635078", BLANK_LAST),
        ("142 635 b78", BLANK_LAST),
        ("board = [[1, 4, 2], [6, 3, 5], [0, 7, 8]]", BLANK_LAST),
        (f"Puzzle 4\n# depth: 4\n{ROWS}", BLANK_LAST),
        (f"{ROWS}\n{GOAL_ROWS}", BLANK_FIRST),
        ("142635078 012345678", BLANK_FIRST),
        (f"Initial state:\n{ROWS}-----\nGoal state:\n{GOAL_ROWS}", BLANK_FIRST),
        (f"Goal\n{GOAL_ROWS}Start\n{ROWS}", BLANK_FIRST),
        ("start = [1,4,2,6,3,5,0,7,8]\ngoal = [0,1,2,3,4,5,6,7,8]", BLANK_FIRST),
        (f"goal: _12345678\n{ROWS}", BLANK_FIRST),
    ],
)
def test_tile_layouts_give_the_same_puzzle(text, goal, name):
    tiles = read_text(text, name).definition
    assert (tiles.width, tiles.start, tiles.goals) == (3, START, (goal,))


@pytest.mark.parametrize(
    ("text", "name", "width"),
    [
        ("1 2 0 3", "a.tiles", 4),
        ("3 2\n1 0\n4 5", "a.txt", 2),
        ("3 2\n3 2\n1 0\n4 5", "a.txt", 2),
        ("2 3\n1 2 3 4 0 5", "a.txt", 3),
    ],
)
def test_tile_puzzle_has_the_expected_width(text, name, width):
    assert read_text(text, name).definition.width == width


@pytest.mark.parametrize(
    "text",
    ["191\n025", "1 9 1\n-1 2 5", "2 3\n1,9,1\n0,2,5", "Costs\n[[1.0, 9.0, 1.0], [0.0, 2.0, 5.0]]"],
)
def test_cost_grid_digits_are_costs(text):
    board = read_text(text, "a.txt", start="0,0", goal="1,2").definition
    assert board.rows == (".9.", "#25")


def test_digits_are_markers_only_without_endpoints():
    text = "2 1 1 1\n0 0 1 3"
    assert read_text(text, "a.txt", wall="0").definition.rows == ("....", "##..")
    assert read_text(text, "a.txt", start="0,0", goal="1,3").definition.rows == ("2...", "##.3")


@pytest.mark.parametrize("size", ["2 4", "4 2", "2,4", "2x4"])
def test_maze_may_have_a_size_line(size):
    assert read_text(f"{size}\nS010\n000G", "a.txt", wall="1").definition.rows == ("..#.", "....")


def test_row_of_terrain_is_not_a_size_line():
    assert read_text("2 2\nS .\n. G", "a.board").definition.rows == ("22", "..", "..")


@pytest.mark.parametrize(
    "text",
    [
        ",Ayr,Bath,Cork\nAyr,0,1.5,0\nBath,0,0,2\nCork,4,0,0",
        "Distances,,,\nfrom,Ayr,Bath,Cork\nAyr,0,1.5,0\nBath,0,0,2\nCork,4,0,0",
        ";Ayr;Bath;Cork\nAyr;;1,5;\nBath;;;2\nCork;4;;",
        "     Ayr Bath Cork\nAyr 0 1.5 inf\nBath - 0 2\nCork 4 0 0",
        "```\n,AYR,BATH,CORK\nAyr,0,1.5,0\nBath,0,0,2\nCork,4,0,0\n```",
        '// Roads\n{"Ayr": {"Bath": 1.5}, "Bath": {"Cork": 2}, "Cork": {"Ayr": 4}}',
        "Ayr Bath Cork\n0 1.5 0\n0 0 2\n4 0 0",
        "3\nAyr 0 1.5 0\nBath 0 0 2\nCork 4 0 0",
        "Ayr\nCork\nAyr: Bath,1.5\nBath: Cork, 2 # ferry\nCork: Ayr,4",
        '{"Ayr": {"Bath": 1.5}, "Bath": {"Cork": 2}, "Cork": {"Ayr": 4}}',
        "graph = {'Ayr': [('Bath', 1.5)], 'Bath': [['Cork', 2]], 'Cork': {'Ayr': {'weight': 4}}}",
    ],
)
def test_graph_formats_give_the_same_edges(text):
    expected = [("Ayr", "Bath", 1.5), ("Bath", "Cork", 2), ("Cork", "Ayr", 4)]
    assert get_edges(text, start="Ayr", goal="Cork") == expected
    saved_text = format_document(read_text(text, "input.txt"))
    assert get_edges(saved_text, "saved.graph") == expected


@given(st.dictionaries(st.text("abñ/😀", min_size=1), st.integers(0, 99), min_size=1))
def test_json_names_and_costs_are_preserved(children):
    expected = [("S", child, cost) for child, cost in children.items()]
    assert get_edges(json.dumps({"S": children}).replace("/", "\\/")) == expected


def test_node_link_direction_comes_from_the_file_or_a_flag():
    data = {
        "nodes": [{"id": 1, "h": 2}, {"id": 2, "h": 0}],
        "edges": [{"source": 2, "target": 1, "weight": 3}],
    }
    with pytest.raises(AmbiguousFormatError, match="--directed"):
        read_text(json.dumps(data), "a.json")
    for is_directed in (True, False):
        graph = read_text(json.dumps(data | {"directed": is_directed}), "a.json").definition
        assert graph.edges == (("2", "1", 3, not is_directed),)
        assert graph.estimates == {"1": 2, "2": 0}


def test_python_file_with_only_literals_is_not_executed():
    Path("roads.py").write_text(
        "import missing_module\n"
        "roads = dict(S=dict(A=1, G=5), A=dict(G=2))\n"
        "positions = {'S': (0, 0), 'A': (1, 0), 'G': (2, 0)}\n"
        "h = {'S': 3, 'A': float('inf'), 'G': 0}\n"
        "start = 'S'\n"
        "goal = 'G'\n"
    )
    graph = read_file(Path("roads.py")).definition
    assert (graph.start, graph.goals) == ("S", ("G",))
    assert graph.estimates == {"S": 3, "A": float("inf"), "G": 0}


def test_computed_dictionary_requires_execution():
    Path("chain.py").write_text("chain = {n: {n + 1: 2} for n in range(4)}\ndist = {0: 99}")
    with pytest.raises(InputError, match="named on the command line"):
        read_file(Path("chain.py"))
    assert idatui.solve(idatui.load("chain.py", start=0, goal=4)).cost == 8


def test_several_dictionaries_require_a_variable():
    text = "first = {'S': {'G': 1}}\nsecond = {'S': {'G': 2}}"
    with pytest.raises(AmbiguousFormatError, match="--variable"):
        read_text(text, "a.py")
    assert get_edges(text, "a.py", variable="second") == [("S", "G", 2)]


def test_ambiguous_matrix_lists_its_formats_and_flags_decide_it():
    text = "0 4 9\n4 0 3\n9 3 0"
    with pytest.raises(AmbiguousFormatError, match="--input-format cost-grid") as error_info:
        read_text(text, "a.txt")
    assert set(error_info.value.interpretations) == {"cost-grid", "edge-list", "adjacency-matrix"}
    assert len(get_edges(text, **error_info.value.interpretations["adjacency-matrix"])) == 6
    assert len(get_edges(text, directed="")) == 3
    assert read_text(text, "a.txt", start="0,1", goal="2,1").definition.KIND == "board"


def test_edge_list_of_a_permutation_is_selected_by_its_flag():
    assert get_edges(ROWS, directed="") == [("1", "4", 2), ("6", "3", 5), ("0", "7", 8)]


def test_table_of_puzzles_is_not_an_edge_list():
    text = (
        "id\ttiles\tlength\ttotal_nodes\n1\t1 4 2 6 3 5 0 7 8\t4\t276\n2\t1 2 3 4 5 6 7 0 8\t1\t2"
    )
    with pytest.raises(InputError, match="format is unknown"):
        read_text(text, "a.tsv")


def test_label_of_the_only_puzzle_is_its_title():
    assert read_text(f"Start\n{ROWS}", "a.tiles").title == "Start"


def test_signature_applies_if_the_suffix_is_wrong():
    assert get_edges('{"S": {"G": 2}}', "a.graph") == [("S", "G", 2)]
    assert read_text("size: 2\nscramble: R U", "a.txt").definition.KIND == "cube"


@pytest.mark.parametrize("name", ["sokoban.txt", "small.graphml"])
def test_unknown_format_lists_every_format(name):
    with pytest.raises(InputError, match=", ".join(INPUT_FORMATS)):
        read_file(CASES / "formats" / name)


@pytest.mark.parametrize(
    ("format_name", "text", "message"),
    [
        ("tiles", f"4\n{ROWS}", ":1: the size line"),
        ("tiles", f"goal: 012345678\n{ROWS}{GOAL_ROWS}", "given twice"),
        ("tiles", ROWS + GOAL_ROWS.replace("8", "7"), ":6: .* 8 missing"),
        ("cost-grid", "1 2\n3 10", ":2: '10' is not a cell"),
        ("cost-grid", "1,2,3\n3,,1", ":2: '' is not a cell"),
        ("cost-grid", "12\n345", ":2: this row has 3"),
        ("adjacency-matrix", "0 1 2\n1 0 2", ":1: .* 2 rows and 3 columns"),
        ("adjacency-matrix", ",A,B\nA,0,1\nC,1,0", ":3: 'C' must name"),
        ("adjacency-matrix", "0 1\n-2 0", ":2: '-2' is negative"),
        ("state-space", "S\nG\nS: G", ":3: 'G' does not match"),
        ("state-space", "S\nH\nS: G,1", ":2: there is no node 'H'"),
        ("dictionary", '{"S": {"G": 1},\n"S": {}}', ":2: the key 'S' is repeated"),
        ("dictionary", '{"S": {\n"G": -1}}', ":2: '-1' is negative"),
        ("dictionary", '{"S": {"G": {"km": 1}}}', "'km' could be the cost"),
        ("dictionary", '{"S": [["G", 1, 2]]}', "not a .child, cost. pair"),
        ("dictionary", '{"S": {"G": 1}', ":1: SyntaxError"),
        ("dictionary", '{"graph": {"S": {"G": 1}}, "end": "G"}', "'end' is not a known key"),
        ("jsn", "{}", "choose from maze"),
    ],
)
def test_error_names_its_line_and_cause(format_name, text, message):
    with pytest.raises(InputError, match=message):
        read_text(text, "a.txt", **{"input-format": format_name})


SAMPLES = [path.read_text() for path in sorted((CASES / "formats").glob("*.*"))]
FRAGMENTS = st.sampled_from(
    [*"0139x_-#:;,. \t\n\"'[]{}()=\\\0²٣é", "-1", "null", "goal", "1e999", ""]
)


@st.composite
def mutate_sample(draw):
    text = draw(st.sampled_from(SAMPLES))
    for fragment in draw(st.lists(FRAGMENTS, max_size=4)):
        index = draw(st.integers(0, len(text)))
        text = text[:index] + fragment + text[index + draw(st.sampled_from([0, 1, 3, 99])) :]
    return text


@settings(max_examples=300, deadline=None)
@given(mutate_sample() | st.lists(FRAGMENTS).map("".join) | st.text())
def test_no_text_raises_anything_but_input_error(text):
    for flags in [{}, *({"input-format": name} for name in INPUT_FORMATS)]:
        with suppress(InputError):
            assert read_text(text, "a.txt", **flags).definition.KIND
