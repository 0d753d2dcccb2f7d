"""SVG figures: well-formed, faithful to the problem, and without overlapping labels."""

import random
import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from idatui.algorithms import ALGORITHMS
from idatui.errors import InputError
from idatui.loading import read_file
from idatui.report.figures import render_problem_svg, render_step_svg, render_tree_svg
from idatui.report.figures.overlay import MARKER_STYLES, PLAIN_STYLE, Marker
from idatui.teaching.exercise_generator import generate_exercise
from idatui.teaching.exercise_id import DIFFICULTIES
from tests.teaching.helpers import JUGS, load_example
from tests.tui.app_driver import open_tracer


def load_text(name, text, **flags):
    Path(name).write_text(text, encoding="utf-8")
    return read_file(Path(name), flags)


def render_problem(document):
    return render_problem_svg(document, document.create_search())


def find_elements(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def get_texts(svg):
    return [element.text for element in find_elements(svg, "text")]


def get_text_positions(svg):
    elements = find_elements(svg, "text")
    return [(text.text, float(text.get("x")), float(text.get("y"))) for text in elements]


def get_boxes(svg):
    """Return (left, top, width, height) of each rounded rectangle."""
    rectangles = [box for box in find_elements(svg, "rect") if float(box.get("rx", 0))]
    keys = "x", "y", "width", "height"
    return [
        [float(box.get(key)) for key in keys] for box in rectangles if box.get("fill") != "none"
    ]


def assert_disjoint(boxes):
    for first, second in combinations(boxes, 2):
        assert any(
            first[axis] + first[axis + 2] <= second[axis]
            or second[axis] + second[axis + 2] <= first[axis]
            for axis in (0, 1)
        ), (first, second)


def count_arrowheads(svg):
    return sum(path.get("d").endswith("Z") for path in find_elements(svg, "path"))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("name", ["swamp", "romania", "eight-easy", "ferry"])
def test_every_algorithm_has_a_figure(name, algorithm):
    texts = get_texts(render_step_svg(load_example(name, algorithm=algorithm), 5))
    assert any(text.startswith("Step 5: ") for text in texts)


def test_graph_has_costs_estimates_and_arrows():
    text = "start: S\ngoal: G\nS -> A: 1.125\nA -- G: 7\nh(S) = 3\nh(A) = 2.5\nh(G) = 0"
    svg = render_problem(load_text("a.graph", text))
    assert get_texts(svg) == ["1.125", "7", "S", "h = 3", "A", "h = 2.5", "G", "h = 0"]
    assert count_arrowheads(svg) == 2  # One marks the start.
    assert "h = " not in render_problem(load_text("a.graph", text, algorithm="ucs"))


def test_loops_and_parallel_edges_have_separate_labels():
    edges = "S -> S: 1\nS -> S: 2\nS -> G: 3\nS -> G: 4\nG -> S: 5\nG -> G: 6"
    svg = render_problem(load_text("a.graph", f"start: S\ngoal: G\n{edges}"))
    assert set("123456") <= set(get_texts(svg))
    assert count_arrowheads(svg) == 7
    assert_disjoint(get_boxes(svg))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_exercise_graphs_have_no_overlapping_labels(difficulty):
    for seed in range(40):
        document = generate_exercise(str(seed), "graph", {}, difficulty=difficulty)
        boxes = get_boxes(render_problem(document))
        assert len(boxes) == len(document.definition.nodes) + len(document.definition.edges)
        assert_disjoint(boxes)


def test_random_graphs_show_every_node_and_cost():
    rng = random.Random(1)
    for _trial in range(40):
        names = rng.sample(["A", "B", "C", "Long name", "東京", "F", "H"], rng.randint(2, 7))
        pairs = [names[:2], *(rng.choices(names, k=2) for _edge in range(rng.randrange(12)))]
        lines = [f'"{source}" -> "{target}": {cost}' for cost, (source, target) in enumerate(pairs)]
        document = load_text("a.graph", "\n".join(lines), start=names[0], goal=names[1])
        expected = {*document.definition.nodes, *map(str, range(len(pairs)))}
        assert expected <= set(get_texts(render_step_svg(document, 2)))


def test_node_names_stay_text():
    name = "</text><script>&amp;"
    document = load_text("a.graph", f'title: <b>\nstart: S\ngoal: G\nS -> "{name}": 1\nS -> G: 2')
    svg = render_step_svg(document, 3)
    assert name in get_texts(svg)
    assert find_elements(svg, "title")[0].text == "<b>"


@pytest.mark.parametrize(
    ("flags", "axes", "row_label", "column_label"),
    [
        ({}, {"row", "column"}, "1", "2"),
        ({"coordinates": "x-y", "index-base": "1"}, {"x", "y"}, "2", "3"),
    ],
)
def test_board_rulers_name_the_goal_cell(flags, axes, row_label, column_label):
    svg = render_problem(load_text("a.board", "S#5.\n..G.\n", **flags))
    positions = get_text_positions(svg)
    [(goal_x, goal_y)] = [(x, y) for text, x, y in positions if text == "G"]
    assert [text for text, x, y in positions if abs(y - goal_y) < 4 and x < 60] == [row_label]
    assert [text for text, x, y in positions if x == goal_x and y < 45] == [column_label]
    assert axes | {"×5"} <= set(get_texts(svg))
    assert '"M1 0H2v1H1z" fill="#333"' in svg


def test_step_overlay_marks_each_state():
    svg = render_step_svg(load_example("lecture"), 12)

    def get_node_style(name):
        return re.search(rf'<rect [^>]*?(fill=[^>]*)/>\n<text [^>]*"bold">{name}<', svg)[1]

    assert get_node_style("S") == MARKER_STYLES[Marker.CURRENT]
    assert get_node_style("A") == MARKER_STYLES[Marker.VISITED]
    assert get_node_style("D") == MARKER_STYLES[Marker.GENERATED]
    assert get_node_style("H") == PLAIN_STYLE
    assert {"f = 11", "Step 12: backtrack A, 2 + 6 = 8; cut 8"} <= set(get_texts(svg))


def test_tiles_show_the_start_the_step_and_the_goal():
    texts = get_texts(render_step_svg(load_example("eight-easy"), 3))
    assert "".join(texts[:27]) == "13572684Start13572684This step12345678Goal"
    assert "Path: start, 8 right" in texts


def test_other_kinds_and_large_graphs_are_text():
    jugs = read_file(Path(JUGS), allow_execution=True)
    assert "Path: start" in get_texts(render_problem(jugs))
    chain = "\n".join(f"n{index} -> n{index + 1}: 1" for index in range(500))
    document = load_text("a.graph", chain, start="n0", goal="n500")
    assert get_texts(render_problem(document)) == ["n0", "Path: n0"]


def test_tree_numbers_the_visits():
    search = generate_exercise("1", "graph", {}).create_search()
    steps = [step for step in search.create_stepper().iter_steps() if step.iteration == 2]
    names = get_texts(render_tree_svg(search, steps, ""))[::2]
    assert [name for name in names if "#" in name] == ["#1 S", "#2 C", "#3 E", "#4 B"]
    assert len(names) == sum(step.kind in ("visit", "prune") for step in steps)


@pytest.mark.parametrize("kind", ["board", "graph", "tiles"])
def test_tree_nodes_are_disjoint(kind):
    for seed in range(10):
        search = generate_exercise(str(seed), kind, {}, difficulty="hard").create_search()
        steps = list(search.create_stepper().iter_steps())
        steps = [step for step in steps if step.iteration == steps[-1].iteration - 1]
        assert_disjoint(get_boxes(render_tree_svg(search, steps, "")))


def test_trace_prints_one_figure(idatui):
    process = idatui("trace", "lecture", "--format", "svg", "--from", "12")
    assert process.returncode == 0
    assert process.stdout == render_step_svg(load_example("lecture"), 12) + "\n"
    assert "has only" in idatui("trace", "lecture", "--format", "svg", "--from", "999").stderr
    assert "one step" in idatui("trace", "lecture", "--format", "svg", "--steps", "2").stderr
    with pytest.raises(InputError, match="has only"):
        render_step_svg(load_example("lecture"), 999)


def test_dot_tree_shows_each_board(idatui):
    labels = re.findall(r"label=<(.*)>,", idatui("trace", "eight-easy", "--format", "dot").stdout)
    cells = ElementTree.fromstring(labels[1]).findall(".//table//td")
    assert [cell.text or "_" for cell in cells] == list("135726_84")


async def test_export_dialog_writes_the_current_step(home_directory):
    async with open_tracer("lecture") as driver:
        await driver.press()
        screen = await driver.press("right right W down down down down enter enter")
        assert "Wrote lecture-step-3.svg" in screen
    expected = render_step_svg(load_example("lecture"), 3) + "\n"
    assert (home_directory / "lecture-step-3.svg").read_text() == expected
