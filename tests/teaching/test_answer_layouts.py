"""Generated answers in many layouts, correct and mutated."""

import json
import random

import pytest

import idatui
from idatui.core.formatting import format_state
from idatui.teaching.exercise_generator import generate_exercise
from idatui.teaching.grade_report import format_grades_json
from idatui.teaching.grader import Grader
from tests.teaching.helpers import get_grader, get_verdict, grade_text

# Each layout is a header, the text of an iteration and a footer.
LAYOUTS = [
    ("", "{cut}: {nodes}", "Path: {path}\nCost: {cost}"),
    ("IDA* homework\nStudent 4471", "{n}) {cut}: {nodes}.", "Solution: {path} (cost {cost})"),
    ("", "Iteration {n} (f-limit = {cut}): {nodes}; next f-limit = {next}", "Total cost = {cost}"),
    ("", "## Iteration {n}\n- **Bound:** {cut}\n- **Expanded:** {nodes}\n- Pruned: {pruned}", ""),
    ("", "Iteración nº {n}\nUmbral: {cut}\nNodos visitados: {nodes}\nNuevo umbral: {next}", "Fin"),
    ("", "{n}.ª iteración \u2014 cota {cut} \u2014 {nodes}", "Camino óptimo: {path}, coste {cost}"),
    ("", "Corte {cut}: {nodes} (podados: {pruned})", "El camino es {path} con coste {cost}."),
    ("", "With threshold {cut} we visit {nodes}", "The goal is found with a cost of {cost}."),
    ("", "cut={cut} visited=[{nodes}] pruned=[{pruned}] next={next}", "path=[{path}]"),
    ("", "\u2022\tLimit {cut} \u2192 {nodes}", "Final path:\n{path}"),
    ("```", "It. {n} [cut {cut}]: {nodes}  # checked", "```\nPath cost: {cost}"),
    ("", "Round {n}: bound {cut}\n  Nodes not expanded: {pruned}\n  Order: {nodes}", ""),
    ("", "Threshold {n} = {cut}: {nodes}", ""),
    ("", "[{cut}] {nodes}", ""),
    ("", "{cut}:\n{nodes}\nFrontier: {pruned}\n-----", "Path: {path} = {cost}"),
    ("", "Iteration #{n}: f \u2264 {cut}: {nodes}\nCut for next iteration: {next}", ""),
    (
        "| Iteration | Threshold | Pruned nodes | Visited nodes | Next threshold |\n|--|--|:-:|",
        "| {n} | {cut} | {pruned} | {nodes} | {next} |",
        "**Path:** {path}",
    ),
    ("Iteración\tCota\tNodos expandidos\tPodados", "{n}\t{cut}\t{nodes}\t{pruned}", ""),
    ("iteration,cut,visited,next cut", '{n},{cut},"{nodes}",{next}', ""),
]


SEPARATORS = [", ", " ", " -> ", "\u2192", " \u2013 ", "; ", " => ", ",\u00a0", " / ", "-"]


ANNOTATIONS = ["", "", "", "({f})", " [f={f}]", " (f = {f})", " f={f}"]


def create_rows(grader):
    rows = []
    for step in idatui.trace(grader.search):
        if step.kind == "iteration":
            rows.append({"cut": step.cut, "nodes": [], "pruned": []})
        elif step.kind in ("visit", "prune"):
            rows[-1]["nodes" if step.kind == "visit" else "pruned"].append(step.node)
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        row["next"] = following and following["cut"]
    return rows, {"path": list(step.stack), "cost": step.node.g}


def format_answer(rows, result, layout, separator, annotation):
    def format_nodes(nodes):
        names = [format_state(node.state) + annotation.format(f=f"{node.f:.4g}") for node in nodes]
        return separator.join(names) or "none"

    header, body, footer = layout
    lines = [
        body.format(
            n=index,
            cut=f"{row['cut']:g}",
            nodes=format_nodes(row["nodes"]),
            pruned=format_nodes(row["pruned"]),
            next=f"{row['next']:g}" if row["next"] else "-",
        )
        for index, row in enumerate(rows, 1)
    ]
    path = separator.join(format_state(node.state) for node in result["path"])
    return "\n".join([header, *lines, footer.format(path=path, cost=f"{result['cost']:g}")])


def mutate_answer(rows, result, rng):
    row = rng.choice(rows)
    nodes = row["nodes"]
    index = rng.randrange(len(nodes))
    match rng.randrange(8):
        case 0:
            row["cut"] += 1
        case 1:
            row["pruned"].append(nodes.pop(index))
        case 2:
            nodes.insert(index + 1, rng.choice(row["pruned"] or nodes))
        case 3:
            nodes.reverse()
        case 4:
            rows.remove(row)
        case 5:
            row["next"] = 99
        case 6:
            result["cost"] += 1
        case 7:
            del result["path"][rng.randrange(1, len(result["path"]))]


@pytest.mark.parametrize("layout", LAYOUTS, ids=range(len(LAYOUTS)))
def test_mutated_answers_get_no_false_verdict(layout):
    rng = random.Random(layout[1])
    graders = [get_grader(name) for name in ("lecture", "romania", "wall-in-the-way")]
    graders += [
        Grader(generate_exercise(str(rng.randrange(99)), kind, {})) for kind in ("graph", "board")
    ]
    verdicts = []
    for grader in graders * 12:
        notation = layout, rng.choice(SEPARATORS), rng.choice(ANNOTATIONS)
        rows, result = create_rows(grader)
        text = format_answer(rows, result, *notation)
        assert (graded := grade_text(grader, text)).is_correct, (text, graded)
        mutate_answer(rows, result, rng)
        if (mutated := format_answer(rows, result, *notation)) != text:
            verdicts.append(get_verdict(grade_text(grader, mutated)))
            assert verdicts[-1] != "correct", mutated
    assert verdicts.count("wrong") >= 0.7 * len(verdicts)


def test_tile_states_replace_moves():
    grader = get_grader("eight-easy")
    rows, _result = create_rows(grader)
    formats = [
        lambda tiles: "".join(map(str, tiles)),
        lambda tiles: " ".join(map(str, tiles)).replace("0", "_"),
        lambda tiles: str(tuple(tiles)),
        lambda tiles: str([list(tiles[index : index + 3]) for index in (0, 3, 6)]),
    ]
    for format_tiles in formats:
        lines = [
            f"{row['cut']:g}: " + " -> ".join(format_tiles(node.state) for node in row["nodes"])
            for row in rows
        ]
        assert grade_text(grader, "\n".join(lines)).is_correct
        lines[0] += " -> " + format_tiles(rows[0]["nodes"][0].state)
        assert json.loads(format_grades_json([grade_text(grader, "\n".join(lines))]))[0][
            "first_mistake"
        ]
