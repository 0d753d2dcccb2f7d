"""Diagnosis of misconceptions and of other conventions."""

import pytest

from idatui.core.formatting import format_state
from idatui.teaching.exercise_generator import generate_exercise
from tests.teaching.helpers import ROMANIA, format_model_answer, grade_text, load_example


def trace_with_misconception(
    problem, *, key=lambda f: f, early_goal=False, visited_set=False, plus_one=False, prunes=False
):
    """An independent IDA* with optional misconceptions. Return its answer text."""

    def visit_node(state, g, path):
        nonlocal next_cut
        f = g + problem.estimate(state)
        if f > cut and not (early_goal and problem.is_goal(state)):
            next_cut = min(next_cut, f)
            if prunes:
                line.append(state)
            return False
        line.append(state)
        moves = sorted(problem.successors(state), key=lambda m: key(m[1] + problem.estimate(m[0])))
        return problem.is_goal(state) or any(
            visit_node(child, g + cost, [*path, child])
            for child, cost in moves
            if child not in (line if visited_set else path)
        )

    cut = problem.estimate(problem.start)
    text = ""
    while True:
        line = []
        next_cut = float("inf")
        found = visit_node(problem.start, 0, [problem.start])
        text += f"{cut}: {', '.join(map(format_state, line))}\n"
        if found or next_cut == float("inf"):
            return text
        cut = cut + 1 if plus_one else next_cut


@pytest.mark.parametrize(
    ("misconception", "message"),
    [
        ({"key": lambda f: 0}, "not sorted"),
        ({"key": lambda f: -f}, "worst first"),
        ({"early_goal": True}, "beyond the cut"),
        ({"visited_set": True}, "visited set"),
        ({"plus_one": True}, "raised by one"),
        ({"prunes": True}, "Pruned nodes are listed"),
    ],
)
def test_a_classic_error_is_named(misconception, message):
    diagnoses = []
    for kind in "board", "graph":
        for seed in range(40):
            document = generate_exercise(str(seed), kind, {})
            problem = document.create_search().problem
            assert grade_text(document, trace_with_misconception(problem)).is_correct
            if not (
                result := grade_text(document, trace_with_misconception(problem, **misconception))
            ).is_correct:
                diagnoses.append(result.diagnosis.message)
    assert len(diagnoses) >= 10
    assert all(message in diagnosis for diagnosis in diagnoses)


@pytest.mark.parametrize(
    "flags",
    [
        {"style": "lifo"},
        {"order": "given", "style": "lifo"},
        {"directions": "down,left,up,right"},
        {"rounding": "exact", "order": "given"},
        {"heuristic": "chebyshev"},
    ],
)
def test_another_convention_is_named(flags):
    text = format_model_answer(load_example("wall-in-the-way", **flags))
    causes = grade_text(load_example("wall-in-the-way"), text).diagnosis.causes[-1].split(", ")
    assert (
        format_model_answer(
            load_example("wall-in-the-way", **dict(cause.split(": ") for cause in causes))
        )
        == text
    )


def test_an_isolated_mistake_gets_no_diagnosis():
    assert (
        grade_text(load_example("romania"), ROMANIA.replace("Bucharest", "Craiova")).diagnosis
        is None
    )


def test_every_matching_convention_is_named():
    answer = format_model_answer(generate_exercise("7", "board", {"style": "lifo"}))
    assert "style: lifo" in grade_text(generate_exercise("7", "board", {}), answer).diagnosis.causes
