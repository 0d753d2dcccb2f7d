import json
import random

import pytest

import idatui
from idatui.core.formatting import format_state
from idatui.teaching.exercise_generator import generate_exercise
from idatui.teaching.grader import Grader
from tests.teaching.helpers import (
    ROMANIA,
    create_graph_exercise,
    format_model_answer,
    grade_text,
    load_example,
)


def test_model_answer_format():
    assert format_model_answer(load_example("romania")) == ROMANIA
    assert format_model_answer(load_example("wall-in-the-way")).startswith(
        "5: (2,0) (2,1) (2,2)\n7: (2,0) "
    )


def iter_single_mutations(rows, states, rng):
    """Yield each mutated answer, with the iteration, expected and given value of its mismatch."""
    for row_index, (cut, nodes) in enumerate(rows):

        def replace_row(new_cut, new_nodes, row_index=row_index):
            return [*rows[:row_index], (new_cut, new_nodes), *rows[row_index + 1 :]]

        yield replace_row(cut + 0.01, nodes), row_index + 1, cut, cut + 0.01
        later = rows[row_index + 1 :]
        yield rows[:row_index] + later, row_index + 1, cut, later[0][0] if later else None
        for node_index, node in enumerate([*nodes, None]):
            other = rng.choice([state for state in states if state != node])
            before = nodes[:node_index]
            after = nodes[node_index + 1 :]
            yield (
                replace_row(cut, [*before, other, *nodes[node_index:]]),
                row_index + 1,
                node,
                other,
            )
            if node:
                yield replace_row(cut, [*before, other, *after]), row_index + 1, node, other
                yield (
                    replace_row(cut, before + after),
                    row_index + 1,
                    node,
                    after[0] if after else None,
                )
            if after:
                yield (
                    replace_row(cut, [*before, after[0], node, *after[1:]]),
                    row_index + 1,
                    node,
                    after[0],
                )
    yield [*rows, (99, nodes)], len(rows) + 1, None, 99


@pytest.mark.parametrize("kind", ["board", "graph"])
def test_the_model_answer_is_correct_and_each_mutation_is_located(kind):
    rng = random.Random(1)
    conventions = [{}, {"style": "lifo"}, {"order": "given", "repeats": "table"}, {"weight": "0.9"}]
    for seed in range(16):
        document = generate_exercise(str(seed), kind, conventions[seed % 4])
        grader = Grader(document)
        rows = []
        assert grade_text(grader, format_model_answer(document)).is_correct
        for step in idatui.trace(grader.search):
            if step.kind == "iteration":
                rows.append((step.cut, []))
            elif step.kind == "visit":
                rows[-1][1].append(step.state)
        states = list(grader.search.problem.iter_states())
        for mutated_rows, *location in iter_single_mutations(rows, states, rng):
            text = "".join(
                f"{cut:.2f}: {', '.join(map(format_state, nodes))}\n" for cut, nodes in mutated_rows
            )
            result = grade_text(grader, text)
            mistake = result.mismatch
            assert mistake, (text, result)
            for found, expected in zip(
                (mistake.iteration, mistake.expected, mistake.given), location, strict=True
            ):
                assert found == (
                    pytest.approx(expected) if isinstance(expected, float) else expected
                )
            assert mistake.explanation


@pytest.mark.parametrize("name", ["eight-easy", "pocket-cube", "ferry", "walled-off", "free-cycle"])
def test_the_model_answer_holds_for_every_kind_and_ending(name):
    assert grade_text(load_example(name), format_model_answer(load_example(name))).is_correct


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("366:", "365:", "h = 366"),
        ("413:", "415:", "that of Rimnicu Vilcea, f = 220 + 193 = 413"),
        (
            "393: Arad, Sibiu",
            "393: Arad, Zerind",
            "Zerind is pruned: f = 75 + 374 = 449 is over the cut of 393",
        ),
        (
            "Rimnicu Vilcea, Fagaras",
            "Fagaras, Rimnicu Vilcea",
            "f = 220 + 193 = 413 is less than 239 + 176 = 415",
        ),
        ("Pitesti, Fagaras", "Fagaras, Pitesti", "Fagaras must wait"),
        ("Vilcea, Fagaras", "Vilcea, Sibiu, Fagaras", "already on the stack"),
        ("393: Arad, Sibiu", "393: Sibiu", "begins again from the start"),
        ("393: Arad, Sibiu", "393: Arad, Iasi", "No node on the stack has Iasi"),
        ("Bucharest", "Bucharest, Fagaras", "the search is over"),
    ],
)
def test_the_first_mistake_is_explained(old, new, message):
    assert (
        message
        in grade_text(load_example("romania"), ROMANIA.replace(old, new)).mismatch.explanation
    )


def test_a_long_run_is_generated_no_further_than_the_answer():
    assert grade_text(load_example("five-walls"), "34: (0,0) (0,1)").mismatch.expected == (0, 2)


def test_each_answer_is_graded_against_its_own_exercise(idatui, home_directory):
    for name, seed, kind in ("a", 1, "board"), ("b", 2, "graph"):
        (home_directory / f"{name}.{kind}").write_text(
            idatui("exercise", "--seed", seed, "--kind", kind).stdout
        )
        answer = idatui("trace", f"{name}.{kind}", "--format", "answer").stdout
        (home_directory / name).write_text(f"Seed: {seed}\nKind: {kind.title()}\n{answer}")
    (home_directory / "c").write_text("seed: 1\n" + "0: (0,0)")
    (home_directory / "d").write_bytes(b"\xff")
    assert idatui("check", "--exercises", "a", "b").returncode == 0
    assert idatui("check", "a.board", "a", "c").returncode == 1
    process = idatui(
        "check", "--exercises", "d", "missing", "a", "b", "c", "--json", "--lang", "es"
    )
    results = json.loads(process.stdout)
    assert (process.returncode, [result["correct"] for result in results]) == (
        2,
        [False, False, True, True, False],
    )
    assert "names no exercise" in results[0]["error"]
    assert (results[4]["first_mistake"]["given"], results[4]["first_mistake"]["why"][:13]) == (
        0,
        "The first cut",
    )
    assert "Correct: 2. Wrong: 1. Unreadable: 1." in idatui("check", "--exercises", *"abcd").stdout


def test_flags_apply_to_the_matching_exercise_kind(idatui, home_directory):
    (home_directory / "a").write_text("Semilla: 1\n" + format_model_answer(create_graph_exercise()))
    flags = "--kind", "graph", "--heuristic", "manhattan", "--moves", "4"
    assert idatui("check", "--exercises", "a", *flags).returncode == 0
    assert "sideways" in idatui("check", "--exercises", "a", "--order", "sideways").stderr
    (home_directory / "b.graph").write_text(
        idatui("exercise", "--seed", 2, "--kind", "graph").stdout
    )
    assert "another exercise" in idatui("check", "b.graph", "a").stdout
