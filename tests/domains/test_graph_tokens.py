"""The `.graph` and AIspace readers use, recognize or reject every token."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from idatui.core.node_names import format_name_literal, normalize_node_name, parse_node_name
from idatui.documents.source_file import SourceFile
from idatui.domains.graph.aispace_format import read_aispace
from idatui.domains.graph.edge_list_format import read_edge_list
from idatui.domains.graph.estimates_format import read_estimates
from idatui.domains.graph.graph_format import read_graph as read_graph_source
from idatui.errors import InputError
from idatui.loading import format_document, read_file
from tests.oracle import read_text

HEADER = "start: S\ngoal: G\n"
EXPECTED = {"S": [("A", 1)], "A": [("G", 2)], "G": []}
XML = """<?xml version="1.0"?>
<SEARCH><GRAPH>
<NODE><NAME>S</NAME><INDEX>0</INDEX><TYPE>START</TYPE></NODE>
<NODE><NAME>G</NAME><INDEX>1</INDEX><TYPE>GOAL</TYPE></NODE>
<EDGE><STARTINDEX>0</STARTINDEX><ENDINDEX>1</ENDINDEX><COST>2</COST></EDGE>
<EDGE><STARTINDEX>1</STARTINDEX><ENDINDEX>0</ENDINDEX><COST>3</COST></EDGE>
</GRAPH></SEARCH>"""


def read_graph(text, **flags):
    return read_text(text, "a.graph", **flags).definition


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_encodings_and_line_endings(home_directory, encoding, newline):
    path = home_directory / "a.graph"
    path.write_text("start: S\nS -> “Cádiz”: 1\n", encoding=encoding, newline=newline)
    assert read_file(path).definition.successors == {"S": [("Cádiz", 1)], "Cádiz": []}


def test_truncated_utf16_is_rejected(home_directory):
    (home_directory / "a.graph").write_bytes("S -> A".encode("utf-16")[:-1])
    with pytest.raises(InputError, match="cannot be decoded"):
        read_file(home_directory / "a.graph")


@pytest.mark.parametrize(
    "name",
    ["“A”", "„A“", "« A »", "\u2018A\u2019", '“A"', "A\u200b", "\ufeffA", "A\u200d", "A\u00ad"],
)
def test_names_are_normalized_in_files_and_flags(name):
    graph = read_graph(f"S -> {name}: 1\nA -> G: 2", start=name, goal=f"{name}, G")
    assert graph.successors == EXPECTED
    assert (graph.start, graph.goals) == ("A", ("A", "G"))


def test_typographic_quotes_protect_syntax():
    graph = read_graph("S -> “A, b: c -> d”: 1", goal="S, “A, b: c -> d”")
    assert graph.goals == ("S", "A, b: c -> d")


@pytest.mark.parametrize(
    "arrow",
    ["==>", "--->", "->>", "\u2013>", "—>", "⟶", "⇒", "➔", "➡\ufe0f", "\uf0e0"],
)
@pytest.mark.parametrize("filename", ["a.graph", "a.txt"])
def test_directed_arrows(arrow, filename):
    graph = read_text(f"{HEADER}S {arrow} A: 1\nA{arrow}G: 2", filename).definition
    assert graph.successors == EXPECTED


@pytest.mark.parametrize("arrow", ["<=>", "<\u2013>", "⟷", "\u2013", "—", "\u2212", "-", "---"])
def test_undirected_arrows(arrow):
    assert read_graph(f"S {arrow} A: 1\nA -> G: 2").successors["A"] == [("S", 1), ("G", 2)]


@pytest.mark.parametrize(
    "marker",
    ["- ", "-", "* ", "+ ", "•", "•\t", "\uf0b7\t", "o\t", "1. ", "2) ", "(a) ", "b. ", "B. ",
     "iv. ", "1.- ", "> ", "\u2013 ", "- [ ] "],
)  # fmt: skip
def test_list_markers_are_rejected(marker):
    with pytest.raises(InputError, match=":4: "):
        read_graph(f"{HEADER}S -> A: 1\n{marker}A -> G: 1\nS -> G: 5")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("A <-- G: 1", "part of an arrow"),
        ("A - > G: 1", "part of an arrow"),
        ("A -5-> G", "part of an arrow"),
        ("A ~-> G: 1", "part of an arrow"),
        ("A -> ↗ G: 1", "part of an arrow"),
        ('"A -> G: 1', "unbalanced quote"),
        ("A -> G #last", "could be the node 'G'"),
        ("Á -> G: 1", "nearly the same name"),
        ("A -> G: 1.200", "thousands separator"),
    ],
)
def test_ambiguous_lines_are_rejected(line, message):
    with pytest.raises(InputError, match=f":4: .*{message}"):
        read_graph(f"{HEADER}S -> A: 1,5\n{line}\nS -> G: 5")


def test_an_edge_from_an_unquoted_hash_name_is_not_a_comment():
    with pytest.raises(InputError, match=":2: '#1' could be a name or a comment"):
        read_graph("S -> #1: 1\n#1 -> G: 1\nS -> G: 5")


@pytest.mark.parametrize(
    "line",
    ["New York à G: 1", "New York to G", "New York ~ X: 1", "New York ← G", "• S A 3", "X - Y: 1"],
)
def test_an_edge_is_not_a_title(line):
    with pytest.raises(InputError, match=":1: "):
        read_graph(f"{line}\nS -> New York: 1\nS -> G: 5")


@pytest.mark.parametrize("title", ["Lab 2", "Lab 2 \u2013 search", "Práctica 3: búsqueda A*"])
@pytest.mark.parametrize("arrow", ["->", "\u2013"])
def test_titles(title, arrow):
    document = read_text(f"{title}\nS {arrow} A: 1\nA {arrow} G: 2", "a.graph")
    assert (document.title, document.definition.nodes) == (title, ("S", "A", "G"))


@pytest.mark.parametrize(
    ("text", "expected_nodes"),
    [
        ('"Leon" -> "León": 1\n"- a" -> "b ==> c": 1', ("Leon", "León", "- a", "b ==> c")),
        ("a -> A\nh(a) = 1\nh(A) = 0", ("a", "A")),
        (
            "-1 -> A*\nS. Pedro -> Cluj-Napoca\nA' -> A",
            ("-1", "A*", "S. Pedro", "Cluj-Napoca", "A'", "A"),
        ),
        ('start: "“S”"\n\n“S” -> G', ("S", "G")),
        ('"a “b”: c" -> 1.S: 1', ('a "b": c', "1.S")),
    ],
)
def test_unusual_names_are_accepted(text, expected_nodes):
    assert read_graph(text).nodes == expected_nodes


@pytest.mark.parametrize(
    ("first", "second"),
    [("\u200b", "A"), ("\u200b", "\u2060"), ("A\u200b", "A"), ("A\u200d", "A"), ("“A”", '"A"'),
     ("O\u2019Hare", "O'Hare"), ("A\u2010B", "A-B"), ("A\u2013B", "A-B"), ("\u3164", "A")],
)  # fmt: skip
def test_saved_names_stay_distinct(first, second):
    start = format_name_literal(first)
    goal = format_name_literal(second)
    text = f"start: {start}\ngoal: {goal}\n\n{start} -> {goal}: 2\n\nh({start}) = 1\n"
    document = read_text(text, "a.graph")
    graph = document.definition
    assert graph.successors == {first: [(second, 2)], second: []}
    assert (graph.start, graph.goals, graph.estimates) == (first, (second,), {first: 1})
    assert format_document(document) == text


def test_one_spelling_with_and_without_quotes_is_one_node():
    graph = read_graph('S -> "O\u2019Hare"\nO\u2019Hare -> G\nO\'Hare -> S')
    assert graph.nodes == ("S", "O'Hare", "G")


def test_saving_with_external_estimates_keeps_the_text(home_directory):
    body = "# Mine\nS -> A: 1,5  # toll\nA -> G: 2\nh(S) = 9  # guess\nh(A) = 2  # exact"
    (home_directory / "h.txt").write_text("S 1.125\nA 2\n")
    saved = format_document(read_text(HEADER + body, "a.graph", estimates="h.txt"))
    assert all(line in saved for line in body.splitlines())
    assert read_graph(saved).estimates == {"S": 1.125, "A": 2}
    assert format_document(read_text(saved, "a.graph", estimates="h.txt")) == saved


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("UTF-8", "Łódź"), ("UTF-16", "Łódź"), ("ISO-8859-1", "Cádiz"), ("ISO-8859-2", "Łódź"),
     ("windows-1251", "Киев"), ("Shift_JIS", "東京")],
)  # fmt: skip
def test_xml_declared_encodings(home_directory, encoding, name):
    text = XML.replace("?>", f' encoding="{encoding}"?>').replace(">S<", f">{name}<")
    (home_directory / "a.xml").write_text(text, encoding=encoding)
    assert read_file(home_directory / "a.xml").definition.start == name


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<COST>3</COST>", "<WEIGHT>3</WEIGHT>", ":6: unexpected '<WEIGHT>'"),
        ("<COST>3</COST>", "<COST>3</COST><COST>4</COST>", ":6: unexpected '<COST>'"),
        ("<COST>3</COST>", "3", ":6: unexpected '3'"),
        ("<COST>3</COST>", "", ":6: this EDGE has no COST"),
        ("<COST>3", "<COST>x", ":6: 'x' is not a number"),
        ("<EDGE>", '<EDGE cost="4">', ":5: unexpected 'cost='"),
        ("GOAL", "GAOL", ":4: 'GAOL' is not a node type"),
        ("<INDEX>1</INDEX>", "", ":4: this NODE has no INDEX"),
        ("</SEARCH>", "<GRAPH/></SEARCH>", ":7: unexpected '<GRAPH>'"),
        ("?>", ' encoding="unknown"?><!-- é -->', "declared encoding"),
    ],
)
def test_xml_content_is_not_discarded(old, new, message):
    with pytest.raises(InputError, match=message):
        read_text(XML.replace(old, new), "a.xml")


def test_xml_applet_settings_are_accepted():
    settings_xml = '<HEURISTIC value="AUTOMATIC"/><EDGECOSTS value="MANUAL"/></GRAPH>'
    graph = read_text(XML.replace("</GRAPH>", settings_xml), "a.xml").definition
    assert graph.successors == {"S": [("G", 2)], "G": [("S", 3)]}


def test_xml_generated_names_are_unique():
    nodes = "".join(
        f"<NODE><NAME>{name}</NAME><INDEX>{index}</INDEX></NODE>"
        for index, name in enumerate(["n", "n\u200b", "n #0"])
    )
    graph = read_text(f"<SEARCH><GRAPH>{nodes}</GRAPH></SEARCH>", "a.xml").definition
    assert graph.nodes == ("n #0 #0", "n #1", "n #0")


TOKENS = st.sampled_from(
    [
        *"SAGaá1 ,;:|=#\t\n\n\"'\\“”•→\u2013\u200b\u200d\u0301\0",
        *["->", "--", "h(", ")", "//", "1.200", "1,5", "inf", "sep=", "from", "to", "cost", "node"],
        *["start:", "goal:", "S,A,1\n", "S -> A: 1\n", "END OF INPUT", "<NODE>", "</NODE>", "<a/>"],
    ]
)
TEXTS = st.lists(TOKENS | st.text(max_size=2), max_size=25).map("".join)
PROPERTY_SETTINGS = settings(derandomize=True, database=None, deadline=None, max_examples=400)


@PROPERTY_SETTINGS
@given(TEXTS)
def test_quoted_names_round_trip(text):
    name = normalize_node_name(text)
    assert parse_node_name(format_name_literal(name)) == name


@PROPERTY_SETTINGS
@given(TEXTS, st.integers(0, len(XML)))
def test_readers_raise_only_input_errors(text, index):
    for read, content, flags in [
        (read_graph_source, text, {}),
        (read_edge_list, text, {"directed": ""}),
        (read_aispace, XML[:index] + text + XML[index:], {}),
    ]:
        with suppress(InputError):
            document = read(SourceFile(content, Path("a"), flags))
            assert document.definition.nodes
    with suppress(InputError):
        read_estimates(SourceFile(text, Path("a")), {"S", "A"})
