"""The renderers, called directly: graph diagrams, boards, tiles and cubes."""

from collections import Counter
from itertools import combinations, pairwise

import pytest
from rich.cells import cell_len
from textual.geometry import Offset, Size

from idatui.core.formatting import format_cost
from idatui.core.step import FOUND
from idatui.domains.graph.layout import merge_opposite_edges
from idatui.examples import get_bundled_examples
from idatui.loading import read_file
from idatui.session.search_session import SearchSession
from idatui.teaching.exercise_generator import generate_exercise
from idatui.tui.renderers import get_renderer_class
from idatui.tui.renderers.graph_diagram import get_diagram
from idatui.tui.renderers.overlay import SearchOverlay
from tests.oracle import create_random_graph, read_text

SMALL_PANE = Size(45, 15)
LARGE_PANE = Size(136, 36)
LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
CONNECTIONS = {
    "─": {LEFT, RIGHT}, "◀": {LEFT, RIGHT}, "▶": {LEFT, RIGHT},
    "│": {UP, DOWN}, "▲": {UP, DOWN}, "▼": {UP, DOWN},
    "╭": {RIGHT, DOWN}, "╮": {LEFT, DOWN}, "╰": {RIGHT, UP}, "╯": {LEFT, UP},
}  # fmt: skip


def join_text(lines):
    return "\n".join("".join(segment.text for segment in line) for line in lines)


class Drawing:
    """A renderer, and the search that it draws."""

    def __init__(self, document):
        self.document = document
        self.session = SearchSession(document.create_search())
        self.cursor = self.session.cursor
        self.renderer = get_renderer_class(document)()

    @classmethod
    def load_example(cls, name, **flags):
        return cls(read_file(get_bundled_examples()[name], flags))

    def run_to_end(self):
        while self.cursor.step_forward():
            pass

    def render_text(self, size=SMALL_PANE, **fields):
        overlay = SearchOverlay(self.document, self.cursor, search_session=self.session, **fields)
        return join_text(self.renderer.render_lines(overlay, size))

    def map_states(self, size=SMALL_PANE):
        self.render_text(size)
        points = (Offset(x, y) for x in range(size.width) for y in range(size.height))
        return {point: self.renderer.get_state_at(point, self.document) for point in points}


def assert_valid_diagram(graph, diagram):
    assert set(diagram.routes) == set(merge_opposite_edges(graph))
    assert not any(a.overlaps(b) for a, b in combinations(diagram.boxes.values(), 2))
    for edge, route in diagram.routes.items():
        cells = list(route.glyphs)
        assert all(diagram.size.region.contains(*cell) for cell in cells)
        assert not any(box.contains(*cell) for box in diagram.boxes.values() for cell in cells)
        for first, second in pairwise(cells):
            assert second - first in CONNECTIONS[route.glyphs[first]]
            assert first - second in CONNECTIONS[route.glyphs[second]]
        for node, cell in ((edge.source, cells[0]), (edge.target, cells[-1])):
            neighbors = (cell + delta for delta in CONNECTIONS[route.glyphs[cell]])
            assert any(diagram.boxes[node].contains(*neighbor) for neighbor in neighbors)
        assert (route.glyphs[cells[-1]] in "◀▶▲▼") != edge.is_undirected
        assert route.cost_region.width == len(format_cost(edge.cost))
        assert any(route.cost_region.contains(*cell) for cell in cells)
    for first, second in combinations(diagram.routes.values(), 2):
        for cell in first.glyphs.keys() & second.glyphs.keys():
            assert {first.glyphs[cell], second.glyphs[cell]} == {"─", "│"}
            assert diagram.line_glyphs[cell] == "┼"
        assert not any(first.cost_region.contains(*cell) for cell in second.glyphs)
        assert not any(second.cost_region.contains(*cell) for cell in first.glyphs)


@pytest.mark.parametrize("size", [SMALL_PANE, LARGE_PANE])
def test_edges_are_continuous_and_carry_their_costs(size):
    graphs = [create_random_graph(seed, 10).definition for seed in range(60)]
    diagrams = [(graph, diagram) for graph in graphs if (diagram := get_diagram(graph, size))]
    assert len(diagrams) >= 57
    for graph, diagram in diagrams:
        assert_valid_diagram(graph, diagram)


@pytest.mark.parametrize("seed", range(20))
def test_exercise_fits_a_small_pane(seed):
    graph = generate_exercise(str(seed), "graph", {}).definition
    diagram = get_diagram(graph, SMALL_PANE)
    assert_valid_diagram(graph, diagram)
    assert SMALL_PANE.region.contains_region(diagram.size.region)


@pytest.mark.parametrize(("name", "size"), [("lecture", SMALL_PANE), ("romania", LARGE_PANE)])
def test_example_is_drawn_whole_without_crossings(name, size):
    drawing = Drawing.load_example(name)
    text = drawing.render_text(size).replace("*", "")
    assert drawing.renderer.get_caption(drawing.document) == ""
    assert "┼" not in text
    for node, h in drawing.document.definition.estimates.items():
        assert f"{node}({h:g})" in text


@pytest.mark.parametrize(
    "flags", [{"algorithm": "iddfs"}, {"heuristic": "perfect"}, {"weight": "1.5"}]
)
def test_nodes_keep_their_positions_under_any_setting(flags):
    drawing = Drawing.load_example("lecture", **flags)
    drawing.run_to_end()
    assert drawing.map_states() == Drawing.load_example("lecture").map_states()


def test_estimate_wider_than_its_label_is_drawn_next_to_it():
    assert "(11)" in Drawing.load_example("lecture", heuristic="perfect").render_text()


def test_map_follows_the_search_and_seldom_pans():
    drawing = Drawing.load_example("romania")
    state_maps = []
    while drawing.cursor.step_forward() and drawing.cursor.step.kind is not FOUND:
        assert drawing.cursor.step.state in drawing.render_text()
        state_maps.append(drawing.map_states())
    assert 0 < sum(a != b for a, b in pairwise(state_maps)) < len(state_maps) / 3
    assert "←" in drawing.renderer.get_caption(drawing.document)


def test_selection_moves_geographically():
    drawing = Drawing.load_example("romania")
    drawing.render_text()
    moves = [
        drawing.renderer.move_selection(drawing.document, "Arad", key) for key in ("up", "down")
    ]
    assert moves == ["Zerind", "Timisoara"]


def test_self_loop_and_wide_characters():
    drawing = Drawing(read_text("start: 東京\ngoal: G\n東京 -> 東京: 7\n東京 -> G: 2", "a.graph"))
    assert "7" in drawing.render_text()
    for width in range(1, 20):
        assert set(map(cell_len, drawing.render_text(Size(width, 5)).split("\n"))) == {width}


def test_large_graph_shows_a_neighborhood():
    edges = "\n".join(f"n{index} -> n{index + 1}: 7" for index in range(500))
    drawing = Drawing(read_text(f"start: n0\ngoal: n500\n{edges}", "a.graph"))
    assert "╰─7─▶" in drawing.render_text()
    assert drawing.renderer.get_caption(drawing.document) == "part of 501 nodes"


@pytest.mark.parametrize(
    ("name", "expected"), [("romania", "[@Sibiu(253)]"), ("wall-in-the-way", "[@]")]
)
def test_replay_marks_the_displayed_node(name, expected):
    drawing = Drawing.load_example(name)
    drawing.run_to_end()
    assert "@" not in drawing.render_text()
    assert expected in drawing.render_text(displayed_node=drawing.cursor.stack[1])


def test_replay_of_tiles_shows_the_displayed_state():
    drawing = Drawing.load_example("eight-easy")
    start_grid = drawing.render_text().split("\n")[1:]
    drawing.run_to_end()
    assert drawing.render_text().split("\n")[1:] != start_grid
    assert drawing.render_text(displayed_node=drawing.cursor.stack[0]).split("\n")[1:] == start_grid


@pytest.mark.parametrize(("name", "expected"), [("eight-easy", "7 8 ·"), ("pocket-cube", "LL FF")])
def test_goal_state_is_shown_where_it_fits(name, expected):
    drawing = Drawing.load_example(name)
    size = drawing.renderer.get_preferred_size(drawing.document, LARGE_PANE)
    assert size.area < LARGE_PANE.area / 4
    assert expected in drawing.render_text(size)
    assert expected not in drawing.render_text(Size(20, 10))


def test_terrain_cost_has_a_prefix():
    assert "~9" in Drawing.load_example("swamp").render_text()


def test_heat_legend_names_the_iteration():
    document = Drawing.load_example("swamp").document
    legend = SearchOverlay(document, visit_counts=Counter({(0, 0): 40})).get_legend()
    assert "this iteration, from 1 to 40" in join_text(legend)
