"""Third-party formats: course mazes, matrices, Moving AI, AIspace and edge lists."""

import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from idatui.errors import AmbiguousFormatError, InputError
from idatui.loading import format_document, read_file
from tests.oracle import read_text

MAZE = ["S.#", "...", "#.G"]
MAP = "type octile\nheight 2\nwidth 4\nmap\n.G@W\nSTOW\n"
XML = """<?xml version="1.0" ?><SEARCH><GRAPH>
<EDGE><STARTINDEX>4</STARTINDEX><ENDINDEX>7</ENDINDEX><COST>2.5</COST></EDGE>
<NODE><NAME>n</NAME><INDEX>4</INDEX><TYPE>START</TYPE><HEURISTICVALUE>2</HEURISTICVALUE></NODE>
<NODE><NAME>n</NAME><INDEX>7</INDEX><TYPE>GOAL</TYPE><HEURISTICVALUE>0</HEURISTICVALUE></NODE>
</GRAPH></SEARCH>"""
DOT = """digraph { edge [label=2]; 1 [label="Río\\nh=3"]; 1 -> {b c};
subgraph s { b:e -> c [label="1.5", dir=both] } b [h=1]; c [h=0];
c -> 1 [label="", weight=4, dir=back] }"""


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("A   #\n\n#   B", {}),
        ("I   #\n     \n#   M\n\n", {}),
        ("S   #\n\n#   M", {}),
        ("aox\nooo\nxob", {}),
        ("S - #\n- - -\n# - G", {}),
        ("P %\n\n% .", {}),
        ("S;;#\n;;\n#;;G", {}),
        ("S\t.\t#\n.\t.\t.\n#\t.\tG", {}),
        ("Laberinto uno\n\n[['S', '.', '#'],\n ['.', '.', '.'],\n ['#', '.', 'G']]", {}),
        ('[\n"S.#",\n"...",\n"#.G"\n]', {}),
        ("E.#\n...\n#.S", {"start": "e"}),
        ("G.#\n...\n#.S", {"start": "G"}),
        ("..#\n...\n#..", {"start": "0,0", "goal": "2,2"}),
        ("2,0,1,,\n0,0,0,,\n1,0,3,,\n,,,,", {"wall": "1"}),
        ("S 1 0\n1 1 1\n0 1 G", {"wall": "0"}),
        ("2.00e+00 0.00e+00 1.00e+00\n0.0 0.0 0.0\n1.0 0.0 3.0", {"wall": "1"}),
        ("wall: 1\n201\n000\n103", {}),
    ],
)
def test_course_mazes_and_matrices(text, flags):
    assert format_document(read_text(text, "maze.txt", **flags)).split()[-3:] == MAZE


@pytest.mark.parametrize(
    ("name", "text", "flag", "answers"),
    [
        ("a.txt", "S.E", "--start S", 2),
        ("a.csv", "2,0,1\n0,0,3", "--wall 1", 2),
        ("a.csv", "Arad, Sibiu, 140\nSibiu, Oradea, 151", "--directed", 2),
        ("a.scen", "version 1\n" + "0 a.map 4 2 0 0 1 0 1\n" * 3, "--scenario", 3),
    ],
)
def test_ambiguous_format_requires_a_flag(name, text, flag, answers):
    with pytest.raises(AmbiguousFormatError, match=flag) as error_info:
        read_text(text, name)
    assert len(error_info.value.interpretations) == answers


def test_a_map_and_its_scenario(home_directory):
    (home_directory / "a.map").write_text(MAP)
    (home_directory / "a.scen").write_text(
        "version 1.0\n3\tmaps/gone/a.map\t4\t2\t1\t0\t0\t1\t2\nA citation\n"
    )
    document = read_file(home_directory / "a.scen")
    assert format_document(document).endswith("moves: 8\n\n.S##\nG###\n")
    assert document.path is None
    assert read_file(home_directory / "a.map", {"start": "0,3"}).definition.rows == ("###.", "###.")


def test_aispace():
    graph = read_text(XML, "a.xml").definition
    assert (graph.start, graph.goals, graph.successors["n #4"]) == (
        "n #4",
        ("n #7",),
        [("n #7", 2.5)],
    )


@pytest.mark.parametrize(
    "text",
    [
        "a b,c,1.5\nc,d,2",
        "Roads\nfrom;to;km\na b;c;1,5\nc;d;2\n;;\n",
        '"a b" c 1.5\nc   d  2\nEND OF INPUT\nx',
        "a b\tc\t1.5\nc\td\t2\n",
    ],
)
def test_edge_lists_with_estimates(home_directory, text):
    (home_directory / "h.txt").write_text("node h\nA B 3\nc 2\n")
    graph = read_text(
        text, "a.csv", directed="", estimates="h.txt", start="a b", goal="d"
    ).definition
    assert graph.successors == {"a b": [("c", 1.5)], "c": [("d", 2)], "d": []}
    assert graph.estimates == {"a b": 3, "c": 2}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "S 0 5\n0 1 G", ":1: '5' is not a cell of a number matrix"),
        ("a.csv", "10,0,0,1\n0,1,1,1", ":1: '10' is not a cell"),
        ("a.csv", "NaN,0,0,1\n0,1,1,1", ":1: 'NAN' is not a cell"),
        ("a.txt", "%%%\n%Po\n%.%", ":2: 'O' is not a cell"),
        ("a.map", MAP[:-2], ":6: the map is not 2 rows of 4"),
        ("a.map", MAP.replace("2", "9999"), "from 1 to 2048"),
        (
            "a.scen",
            "version 1\n0 gone.map 4 2 0 0 1 0 1",
            ":2: its map, 'gone.map', is not beside it",
        ),
        ("a.xml", XML[:-3], ":5: this is not well-formed"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities are not allowed"),
        ("a.xml", XML.replace(">7</END", ">8</END"), "the index '8'"),
    ],
    ids=lambda text: text[:20],
)
def test_error_names_its_cause(name, text, message):
    with pytest.raises(InputError, match=message):
        read_text(text, name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Arad,Sibiu,1\nSIBIU.,Iasi,2", ":2: 'SIBIU.' and 'Sibiu'"),
        ("Arad,1\nIasi,2", "needs two names"),
    ],
)
def test_malformed_row_does_not_truncate_an_edge_list(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text, "a.csv", undirected="")


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.text('aAé ,;:"\\#->()h=3/', min_size=1, max_size=6), min_size=2, max_size=4))
def test_node_names_round_trip(names):
    rows = io.StringIO()
    csv.writer(rows, "excel-tab", quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(
        [names[0], name, 1] for name in names
    )
    try:
        document = read_text(rows.getvalue(), "a.tsv", undirected="")
    except InputError:
        return  # A name was only spaces.
    graph = document.definition.with_endpoints(
        document.definition.nodes[0], document.definition.nodes[1:]
    )
    again = read_text(format_document(type(document)(graph)), "a.graph").definition
    assert (again.successors, again.start, again.goals) == (
        graph.successors,
        graph.start,
        graph.goals,
    )


SAMPLES = {
    "a.board": "title: T\nS.#\n.2G",
    "a.graph": 'start: S\ngoal: G\nS -> "G": 1\nh(S) = 1',
    "a.txt": "2,0\n1,3",
    "a.csv": "a,b,1\nb,c,2",
    "a.map": MAP,
    "a.scen": "version 1\n0 a.map 4 2 0 0 1 0 1",
    "a.dot": DOT,
    "a.xml": XML,
    "a.tiles": "goal: 0 1 2 3\n1 2\n3 0",
    "a.cube": "heuristic: zero\nsize: 2\nscramble: R U2 F'",
}
TYPOS = st.text('SG.#01 ,;:"\\\n\t{}[]<>-=()\x00²é') | st.text(max_size=3)


@pytest.mark.parametrize("name", SAMPLES)
@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(data=st.data())
def test_reader_raises_only_input_error(name, data):
    text = SAMPLES[name]
    at = data.draw(st.integers(0, len(text)))
    text = text[:at] + data.draw(TYPOS) + text[at + data.draw(st.integers(0, 5)) :]
    flags = {"a.txt": {"wall": "1"}, "a.csv": {"directed": ""}}.get(name, {})
    with suppress(InputError):
        document = read_text(text, name, **flags)
        assert document.definition.format_size()
        document.create_search().create_first_step()
