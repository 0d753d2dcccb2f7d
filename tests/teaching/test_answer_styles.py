"""Labels, separators and node notations as students type them."""

import re

import pytest

from idatui.loading import find_file, read_file
from tests.oracle import read_text
from tests.pty_process import ROOT
from tests.teaching.helpers import (
    ROMANIA,
    create_graph_exercise,
    format_model_answer,
    grade_text,
    load_example,
)


@pytest.mark.parametrize(
    "transform",
    [
        str.lower,
        str.upper,
        lambda text: "\ufeff" + text.replace("\n", " \r\n\r\n"),
        lambda text: text.replace(", ", " -> "),
        lambda text: text.replace(", ", "→"),
        lambda text: text.replace(", ", " - "),
        lambda text: text.replace(", ", "-"),
        lambda text: text.replace(", ", ";\t"),
        lambda text: text.replace(", ", "  ").replace(":", " :"),
        lambda text: text.replace(":", ",00:").replace("\n", ".\n"),
        lambda text: text.replace(": ", ": [").replace("\n", "]\n"),
        lambda text: text.replace("Fagaras", "Făgăraș").replace(", Pitesti", ",\n   Pitesti"),
        lambda text: (
            f"Lab 3 answers\nName: Someone\nGroup 2: B\n20231234\n# Mine\n\n{text}Cost: 418\n"
        ),
        lambda text: "".join(
            f"Iteration {n}, cut = {line}" for n, line in enumerate(text.splitlines(True), 1)
        ),
        lambda text: "".join(
            f"Iteración {n}: corte {line}" for n, line in enumerate(text.splitlines(True), 1)
        ),
        lambda text: "".join(f"{n}. {line}" for n, line in enumerate(text.splitlines(True), 1)),
        lambda text: "".join(f"- {line}" for line in text.splitlines(True)),
    ],
)
def test_a_graphs_answer_as_students_type_it(transform):
    assert grade_text(load_example("romania"), transform(ROMANIA)).is_correct


@pytest.mark.parametrize(
    "line",
    [
        "6,10: (2,0) (2,1) (2,2) (1,0) (3,0)",
        "6.099: 2,0 2,1 2,2 1,0 3,0",
        "6.1:s->[2, 1]->(2;2),(1 0),(3,0)",
        "6.10: (2,0) (2,1)\n 2,2 1,0\n(3,0)",
    ],
)
def test_a_boards_answer_as_students_type_it(line):
    document = load_example("wall-in-the-way", rounding="exact")
    first, second, *rest = format_model_answer(document).splitlines()
    assert second == "6.10: (2,0) (2,1) (2,2) (1,0) (3,0)"
    assert grade_text(document, "\n".join([first, line, *rest])).is_correct
    assert grade_text(document, "\n".join([first, second.replace("6.10", "6.11"), *rest])).mismatch


def test_quoted_and_concatenated_names():
    text = 'start: 1\ngoal: "x: y"\n1 -> "a, b"\n"a, b" -> New York\nNew York -> New\nNew -> "x: y"'
    document = read_text(text, "a.graph")
    assert grade_text(document, format_model_answer(document)).is_correct
    lecture = load_example("lecture")
    assert grade_text(lecture, format_model_answer(lecture).replace(", ", "").lower()).is_correct


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5: (2,0)\nIteration 2: (2,0) (2,1)", "answer.txt:2"),
        ("5: (2,0)\n(2,0) -> (2,1)", "answer.txt:2"),
        ("5: (2,0)\nalso: (2,1)", "answer.txt:2"),
        ("", "answer.txt: there is no iteration"),
        ("5: (2,0)\n7 (2,0) (2,1)", "answer.txt:2: the meaning of '7'"),
        ("5: (2,0) (2,x)", "answer.txt:1: '2' is not a node"),
    ],
    ids=range(6),
)
def test_an_unreadable_answer_names_its_line(text, message):
    assert message in grade_text(load_example("wall-in-the-way"), text).error


@pytest.mark.parametrize(
    "template",
    [
        "New cut = {cut}: {nodes}",
        "Iteration {n} (cut {cut}):\nVisited: {nodes}",
        "Cota {cut}:\nNodos: {nodes}",
        "Cota: {cut}\n{nodes}",
        "Iteration {n}:\n{cut}: {nodes}",
        "Iteration {n}\n{cut}: {nodes}  # ok",
        "## Iteration {n}: cut = {cut}\n{nodes}",
        "Iteration {n}: cut = {cut}\n{nodes}\nPruned: A, D",
        "Iteration {n} \u2013 cut {cut}: visited {nodes} (goal)",
        "{n}ª iteración, con cota {cut}: {nodes}",
        "{n}ª iteración ({cut}): {nodes}",
        "{n}.ª iteración: {cut}: {nodes}",
        "{n}th iteration, f = {cut}: {nodes}",
        "Cut {cut}, iteration {n}: {nodes}",
        "Paso {n}, nuevo corte {cut}: {nodes}",
        "Iteration {n}: {cut}: {nodes}",
        "f <= {cut}: {nodes}",
        "f_limit={cut}: {nodes}",
        "• **{cut}:** {nodes}",
    ],
)
def test_labels_as_students_write_them(template):
    rows = [(6, "S(6), C(f=6)"), (7, "['S', 'C', 'E', 'B']"), (8, "S/C, E y G")]
    lines = [template.format(n=n, cut=cut, nodes=nodes) for n, (cut, nodes) in enumerate(rows, 1)]
    text = "\n".join(["12/03/2025", "12.345.678-9", *lines, "Path: S C E G", "Goal found!"])
    result = grade_text(create_graph_exercise(), text)
    assert result.is_correct, result
    assert grade_text(create_graph_exercise(), text.replace("'B'", "'A'")).mismatch.iteration == 2


@pytest.mark.parametrize(
    "extra", ["New cut = 9: S C", "c=5: S", "Round 1 cut 5: S", "visited: A, B", "A"]
)
def test_no_part_of_a_trace_is_ignored(extra):
    lines = format_model_answer(create_graph_exercise()).splitlines()
    for row_index in range(0 if "5" in extra else 1, len(lines) + 1):
        assert not grade_text(
            create_graph_exercise(), "\n".join([*lines[:row_index], extra, *lines[row_index:]])
        ).is_correct


@pytest.mark.parametrize(
    ("name", "transform"),
    [
        ("eight-easy", lambda text: text.replace(",", "").replace("\n", ".\n")),
        ("eight-easy", lambda text: re.sub(" (up|down|left|right)", "", text)),
        ("eight-easy", lambda text: text.replace("start", "Origen").replace("right", "derecha")),
        ("eight-easy", lambda text: text.replace(", 4 left", ",\n4 izq.")),
        ("pocket-cube", lambda text: re.sub('[",]', "", text).replace("'", "\u2019")),
        ("ferry", lambda text: re.sub(", ([^,\n]+)", r" (\1)", text)),
        (str(ROOT / "docs/jugs.py"), lambda text: text.replace('"', "")),
        (
            "wall-in-the-way",
            lambda text: text.replace("(2,0)", "S(2,0) f=5").replace("(2,5)", "(2,5)=G"),
        ),
        ("romania", lambda text: text.replace("Rimnicu V", "RimnicuV")),
    ],
)
def test_each_kind_of_node_as_students_type_it(name, transform):
    document = read_file(find_file(name), allow_execution=True)
    assert grade_text(document, format_model_answer(document)).is_correct
    assert transform(format_model_answer(document)) != format_model_answer(document)
    assert grade_text(document, transform(format_model_answer(document))).is_correct


def test_a_tile_with_the_wrong_direction_is_wrong():
    document = load_example("eight-easy")
    assert grade_text(document, format_model_answer(document).replace("8 right", "8 left")).mismatch
