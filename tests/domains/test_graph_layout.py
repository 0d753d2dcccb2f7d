"""Node positions: reading and writing them, and computing them for a graph that has none."""

import math
from itertools import combinations

import pytest

from idatui.domains.graph.layout import LayoutKind, compute_layout
from idatui.errors import InputError
from idatui.loading import format_document
from tests.oracle import create_random_graph, read_text

AISPACE_NODE = "<NODE><NAME>{}</NAME><INDEX>{}</INDEX><XPOS>{}</XPOS><YPOS>{}</YPOS></NODE>"


def read_layout(text):
    return compute_layout(read_text("start: S\n" + text, "a.graph").definition)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.graph", "S -> G\npos(S) = 0, 1.5\npos(G) = 2, -3"),
        ("a.graph", 'S -> G\nPOS("S"): (0,1.5)\npos( g ) = 2; -3,0  # A comment.'),
        ("a.dot", 'digraph { S [pos="0,-1.5!"]; G [pos="2,3,7"]; S -> G }'),
        (
            "a.xml",
            "<SEARCH><GRAPH>"
            + AISPACE_NODE.format("S", 0, 0, 1.5)
            + AISPACE_NODE.format("G", 1, 2, -3)
            + "</GRAPH></SEARCH>",
        ),
    ],
)
def test_positions_are_read_and_saved(name, text):
    document = read_text(text, name)
    expected = {"S": (0, 1.5), "G": (2, -3)}
    assert compute_layout(document.definition) == (LayoutKind.GIVEN, expected)
    assert read_text(format_document(document), "b.graph").definition.positions == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pos(S) = 1", "two numbers"),
        ("pos(S) = 1e999, 0", "two numbers"),
        ("pos(X) = 1, 2", "no node 'X'"),
        ("pos(G) = 1, 2", "another position"),
    ],
)
def test_invalid_position_is_rejected_at_its_line(line, message):
    with pytest.raises(InputError, match=f"a.graph:3: .*{message}"):
        read_text(f"S -> G\npos(G) = 0, 0\n{line}", "a.graph")


def test_edge_between_names_that_resemble_positions():
    graph = read_text("pos(1) -> pos(2): 3", "a.graph").definition
    assert graph.successors["pos(1)"] == [("pos(2)", 3)]


def test_node_without_position_is_between_its_neighbors():
    positions = read_layout("S -> A\nA -> G\npos(S) = 0, 0\npos(G) = 100, 0").positions
    assert positions["G"] == (100, 0)
    assert math.dist(positions["A"], (50, 0)) < 15


def test_tree_has_each_parent_centered_above_its_children():
    layout = read_layout("A -> C\nA -> D\nS -> A\nS -> B")
    expected = {"S": (1.25, 0), "A": (0.5, 1), "B": (2, 1), "C": (0, 2), "D": (1, 2)}
    assert layout == (LayoutKind.TREE, expected)


def test_acyclic_graph_is_layered_without_avoidable_crossings():
    kind, positions = read_layout("C -> G\nD -> G\nS -> A\nS -> B\nB -> C\nA -> D")
    assert kind is LayoutKind.LAYERED
    assert [positions[node].x for node in "SABCDG"] == [0, 1, 1, 2, 2, 3]
    assert (positions["A"].y < positions["B"].y) == (positions["D"].y < positions["C"].y)


def test_cyclic_graph_has_the_start_on_the_left():
    kind, positions = read_layout("A -- B\nB -- C\nC -- A\nC -- S")
    assert kind is LayoutKind.STRESS
    assert min(positions, key=positions.get) == "S"


@pytest.mark.parametrize("seed", range(40))
def test_positions_are_distinct(seed):
    graph = create_random_graph(seed, 10).definition
    positions = compute_layout(graph).positions
    assert set(positions) == set(graph.nodes)
    assert all(math.dist(*pair) > 0.01 for pair in combinations(positions.values(), 2))
