import math

import pytest

from idatui.domains.graph import builder as graph_builder
from idatui.errors import InputError
from idatui.loading import format_document
from tests.oracle import create_random_graph, read_text

CLEAN = "start: S\ngoal: Río 2\n\nS -> A: 1.5\nA -- Río 2: 2\nS -> Río 2\nh(S) = 2\nh(A) = 1\n"


def get_semantics(document):
    graph = document.definition
    return (
        graph.successors,
        graph.start,
        graph.goals,
        {n: h for n, h in graph.estimates.items() if h},
    )


@pytest.mark.parametrize(
    "text",
    [
        "Lab 2\n" + CLEAN,
        "Lab 2 - search\n" + CLEAN,
        "START:s\nGoal :  río  2\nS->A:1,5\nA--Río 2 :2.0\n S → Río 2\nH( s )=2\nh(a): 1",
        "# mine\nS --> A: 1.5;\nA <-> Ri\u0301o 2: "
        "2  # both\nS -> Río 2\nh(S) = 2\nh(A) = 1\nstart: S\ngoal: Río 2",
        CLEAN.replace("--", "\u2014").replace("Río 2", '"Río 2"'),
        CLEAN + "Río 2 -- A: 2\n",
    ],
)
def test_equivalent_notations(text):
    assert get_semantics(read_text(text, "a.graph")) == get_semantics(read_text(CLEAN, "a.graph"))


def test_graph_semantics():
    graph = read_text(CLEAN, "a.graph").definition
    assert graph.successors == {
        "S": [("A", 1.5), ("Río 2", 1)],
        "A": [("Río 2", 2)],
        "Río 2": [("A", 2)],
    }
    assert read_text("A -> B\nh(A) = ∞\nh(B) = 0", "a.graph").definition.estimates["A"] == math.inf


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A -> B 3", ":1: is 'B 3' a node, or a cost"),
        ("A -> B (3)\nB -> C: 1", ":1: is 'B \\(3\\)' a node"),
        ("A -> B, C", ":1: 'B, C' is not one node"),
        ("A -> B -> C", ":1: give each edge a line"),
        ("A -> B: -1", ":1: '-1' is negative"),
        ("A -> B: 1,000", ":1: '1,000' could be read two ways"),
        ("A -> B: nan", ":1: 'nan' is not a number"),
        ("A -> B: 1e999", ":1: '1e999' is too large"),
        ("A -> : 1", ":1: a node's name is missing"),
        ("S -> a\nA -> G", ":2: 'A' and 'a' are nearly the same name"),
        (
            "start: S\ngoal: G\nS -> Sibiu\nSibui -> G",
            ":3: nothing leaves 'Sibiu', and nothing leads",
        ),
        ("start: S\ngoal: G\nS -> A3\nA -> G", ":3: nothing leaves 'A3'"),
        ("start: S\ngoal: G\nS -> A B\nA -> G\nB -> G", ":3: nothing leaves 'A B'"),
        ("A -> B\nh(A)=2, h(B)=1", ":2: give each estimate a line"),
        ("A -> B:", ":1: a number is missing"),
        ("S A 3\nS -> B\nA -> B", ":1: is this an edge or a title"),
        ("S - A\nS -> B", ":1: is this an edge or a title"),
        ("A -> B\nB C", ":2: write an edge as"),
        ("strat: A\nA -> B", ":1: 'strat' is not a header key: did you mean 'start'"),
        ("start: Arod\nArad -> B", ":1: start: there is no node 'Arod': did you mean 'Arad'"),
        ("Arad -> B\nh(Arod) = 1", ":2: there is no node 'Arod': did you mean 'Arad'"),
        ("A -> B\nh(A) = 1\nh(A) = 2", ":3: 'A' already has another estimate"),
        ("goal: C\nA -> B\nB -> C\nh(A) = 1", "no estimate for B:"),
        ("heuristic: octile\nA -> B", ":1: heuristic cannot be 'octile'"),
        ("title: nothing", "no edges"),
    ],
)
def test_error_has_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text, "a.graph")


def test_inapplicable_option_is_ignored_as_a_key_and_rejected_as_a_flag():
    assert read_text("moves: 8\nA -> B", "a.graph").settings.moves == 4
    for flag in ("moves", "wall", "directed"):
        with pytest.raises(InputError, match=f"{flag} does not apply"):
            read_text("A -> B", "a.graph", **{flag: "8"})


def test_too_many_edges(monkeypatch):
    monkeypatch.setattr(graph_builder, "MAX_EDGES", 3)
    with pytest.raises(InputError, match=":4: a graph has at most 3 edges"):
        read_text("A -> B\n" * 9, "a.graph")


def test_round_trip_preserves_comments():
    for document in [
        *map(create_random_graph, range(100)),
        read_text("# why\n\n" + CLEAN, "a.graph"),
    ]:
        assert read_text(format_document(document), "a.graph") == document
    assert "# why" in format_document(document)


def test_goal_without_estimate_can_be_replaced():
    by_flag = read_text(CLEAN, "a.graph", goal="A")
    on_screen = read_text(CLEAN, "a.graph").with_option("goal", "A")
    for document in by_flag, on_screen:
        assert get_semantics(read_text(format_document(document), "a.graph")) == get_semantics(
            document
        )
