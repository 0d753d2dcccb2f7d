"""Practice for the frontier algorithms."""

import math

import pytest

import idatui
from idatui.teaching.exercise_generator import generate_exercise
from idatui.teaching.frontier_quiz import CHILD_OUTCOME, NEXT_NODE, create_quiz
from tests.teaching.test_frontier_grader import FRONTIER_ALGORITHMS, iter_conventions, load_graph
from tests.tui.app_driver import open_tracer


def iter_answers(search, topic):
    """Yield each question on `topic` with the index of its only correct choice."""
    quiz = create_quiz(search)
    while question := quiz.question:
        (index,) = (index for index, choice in enumerate(question.choices) if not choice.feedback)
        if question.topic == topic:
            yield question, index
        quiz.advance_question()


def test_each_child_has_a_question_with_its_outcome():
    answers = iter_answers(load_graph().create_search(), CHILD_OUTCOME)
    labels = [(question.node.state, question.choices[index].label) for question, index in answers]
    opened = [(name, "open it") for name in "ABDC"]
    assert labels == [*opened, ("C", "replace its open entry"), ("G", "open it")]


@pytest.mark.parametrize("algorithm", FRONTIER_ALGORITHMS)
def test_the_children_that_are_not_discarded_are_the_steps(algorithm):
    for seed, flags in enumerate(iter_conventions(algorithm)):
        kind = "graph" if flags["duplicates"] in ("path", "none") else "board"
        search = generate_exercise(str(seed), kind, flags).create_search()
        kept_states = [
            question.node.state
            for question, index in iter_answers(search, CHILD_OUTCOME)
            if question.choices[index].label not in ("discard it", "stop: it is a goal")
        ]
        steps = idatui.trace(search)
        assert kept_states == [step.state for step in steps if step.kind in ("open", "reopen")][1:]


@pytest.mark.parametrize("algorithm", FRONTIER_ALGORITHMS)
def test_a_fixed_choice_index_scores_no_better_than_a_random_guess(algorithm):
    documents = [
        generate_exercise(str(seed), "board", {"algorithm": algorithm}) for seed in range(20)
    ]
    answers = [
        item for document in documents for item in iter_answers(document.create_search(), NEXT_NODE)
    ]
    probabilities = [1 / len(question.choices) for question, _index in answers]
    deviation = math.sqrt(sum(value * (1 - value) for value in probabilities))
    first_count = sum(index == 0 for _question, index in answers)
    last_count = sum(index == len(question.choices) - 1 for question, index in answers)
    assert len(answers) > 80
    assert max(first_count, last_count) <= sum(probabilities) + 3 * deviation


async def test_a_round_by_keys():
    quiz = create_quiz(idatui.load("romania", algorithm="astar"))
    async with open_tracer("romania", algorithm="astar") as driver:
        assert "Arad generates" in await driver.press("t")
        screen = await driver.press("2")
        assert "Wrong." in screen
        assert "joins the frontier" in screen
        screen = await driver.press("space")
        quiz.advance_question()
        while question := quiz.question:
            assert "Frontier" not in screen
            assert "Cut" not in screen
            index = [choice.feedback for choice in question.choices].index("")
            screen = await driver.press(str(index + 1))
            quiz.advance_question()
        assert "Next node 5 of 5" in " ".join(screen.split())
        assert "Visits: 6." in screen
