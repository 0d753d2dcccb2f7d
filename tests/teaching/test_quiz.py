"""The index of a choice does not reveal the answer to a practice question."""

import math

import pytest

import idatui
from idatui.teaching.exercise_generator import generate_exercise
from idatui.teaching.quiz import CHILD, VERDICT, QuizSession


def iter_questions(search, topic):
    session = QuizSession(search)
    while question := session.question:
        if question.topic == topic:
            yield question
        session.advance_question()


@pytest.mark.parametrize("kind", ["board", "graph"])
@pytest.mark.parametrize("flags", [{}, {"order": "given"}, {"order": "name"}, {"style": "lifo"}])
def test_a_fixed_choice_index_scores_no_better_than_a_random_guess(kind, flags):
    searches = [generate_exercise(str(seed), kind, flags).create_search() for seed in range(30)]
    questions = [question for search in searches for question in iter_questions(search, CHILD)]
    assert len(questions) > 150
    for index in range(4):
        eligible = [question for question in questions if index < len(question.choices)]
        score = sum(not question.choices[index].feedback for question in eligible)
        # A guess among the children; the last choice is to backtrack.
        probabilities = [1 / (len(question.choices) - 1) for question in eligible]
        deviation = math.sqrt(sum(value * (1 - value) for value in probabilities))
        assert score <= sum(probabilities) + 3 * deviation


def test_verdict_choices_have_the_same_order_whatever_the_answer():
    questions = iter_questions(idatui.load("lecture", repeats="table"), VERDICT)
    orders = {tuple(choice.label for choice in question.choices) for question in questions}
    assert orders == {("visit", "prune", "repeat")}


def test_the_rule_states_the_order_that_shuffling_hides():
    tied = next(iter_questions(idatui.load("wall-in-the-way"), CHILD))
    assert tied.rule.endswith("Order of ties: (1,0), (3,0).")
    unsorted = next(iter_questions(idatui.load("romania", order="given"), CHILD))
    search = idatui.load("romania")
    names = ", ".join(state for state, _cost in search.problem.successors("Arad"))
    assert unsorted.rule.endswith(f"Given order: {names}.")
