"""Statements about the result, marks on pruned nodes, and signatures."""

import pytest

from idatui.teaching.exercise_generator import generate_exercise
from idatui.teaching.grader import Grader
from tests.teaching.helpers import get_verdict, grade_text

TRACE = "4: S, C\n6: S, C, E, A\n7: S, C, E, G\n"


@pytest.fixture(scope="module")
def grader():
    return Grader(generate_exercise("7", "graph", {}))


@pytest.mark.parametrize(
    "template",
    [
        "\nGoal reached with g={}",
        "\nGoal reached with f = {}",
        "\nGoal found (g={})",
        "\nGoal: G (g={}, h=0)",
        "\nGoal G reached with g = {}",
        "\nPath: S, C, E, G (g={}, h=0)",
        "\nDestino alcanzado con g={}",
        "\ng = {}",
        "\ng={}.",
        "\ng(G) = {}",
        "\ng(goal) = {}",
        "\nf(G) = {} + 0",
        "\nf(G) = g + h = {0} + 0 = {0}",
        "\nCost: {} km",
        "\nCoste: {} pasos",
        "\nPath length: {}",
        "\nPath length: {} miles",
        " (g={})",
    ],
)
def test_a_stated_cost_is_checked(grader, template):
    assert get_verdict(grade_text(grader, TRACE.strip() + template.format(7))) == "correct"
    assert get_verdict(grade_text(grader, TRACE.strip() + template.format(9))) != "correct"


@pytest.mark.parametrize(
    ("footer", "verdict"),
    [
        ("Goal reached with g=9", "wrong"),
        ("The goal is unreachable", "wrong"),
        ("El destino es inalcanzable", "wrong"),
        ("The goal can't be reached", "unreadable"),
        ("The goal is out of reach", "unreadable"),
        ("The search fails", "unreadable"),
        ("Note: the goal is unreachable", "unreadable"),
        ("Note: g(G) = 9", "unreadable"),
        ("f(A) = 6", "correct"),
        ("Path length: 3 edges", "correct"),
        ("Path length: 4 edges", "wrong"),
        ("Path length: 4 nodes", "correct"),
        ("Path length: 3", "correct"),
        ("Path length: 4", "unreadable"),
        ("Path: G <- E <- C <- S", "correct"),
        ("Path: G ← D ← A ← S", "wrong"),
        ("Path: G <- E -> C <- S", "unreadable"),
        ("Thanks,\nJohn", "correct"),
        ("Best regards,\nAna Ruiz", "correct"),
        ("Saludos, Ana", "correct"),
        ("\nAna Ruiz", "correct"),
        ("\nSibiw", "unreadable"),
        ("Thanks,\nAda", "correct"),
        ("Thanks,\nCost: 9", "wrong"),
    ],
)
def test_lines_after_the_trace(grader, footer, verdict):
    assert get_verdict(grade_text(grader, TRACE + footer)) == verdict


@pytest.mark.parametrize(
    "mark",
    ["{}(9>4)", "{} (f=9 > 4)", "{} f=5+4=9>4", "~~{}~~", "~~{}(9>4)~~", "{}(9>4) (pruned)", "{}*"],
)
def test_a_node_that_is_marked_as_pruned_is_no_visit(grader, mark):
    legend = "* = pruned" if "*" in mark else ""
    correct = TRACE.replace("4: S, C", f"4: S, C, {mark.format('E')}, {mark.format('F')}")
    assert get_verdict(grade_text(grader, correct + legend)) == "correct"
    wrong = TRACE.replace("A", mark.format("A"))
    assert get_verdict(grade_text(grader, wrong + legend)) != "correct"


@pytest.mark.parametrize(
    "note", ["(backtrack)", "(back to S)", "backtrack to S,", "[retrocede a S]", "backtrack,"]
)
def test_a_backtrack_note_is_no_visit(grader, note):
    assert get_verdict(grade_text(grader, TRACE.replace("A", f"{note} A"))) == "correct"
    assert get_verdict(grade_text(grader, TRACE.replace("A", f"{note} B"))) != "correct"


def test_an_unknown_cut_label_precedes_concatenated_names(grader):
    assert get_verdict(grade_text(grader, "T=4: sc\nT=6: scea\nT=7: sceg")) == "correct"
    assert get_verdict(grade_text(grader, "T=4: sc\nT=6: sce\nT=7: sceg")) != "correct"


def test_a_value_of_g_before_the_goal_is_visited_is_not_a_cost(grader):
    assert get_verdict(grade_text(grader, TRACE.replace("C\n", "C\ng = 7\n"))) == "unreadable"


@pytest.mark.parametrize(
    ("line", "token"),
    [
        ("6: S, C, E, A (pruned)", "A (pruned)"),
        ("6: S, C, E, G*, A", "G*"),
        ("6: S, C, E, G(6<7), A", "G(6<7)"),
        ("6: S, C, E; G, A", ";"),
    ],
)
def test_the_ambiguous_token_is_named(grader, line, token):
    error = grade_text(grader, TRACE.replace("6: S, C, E, A", line)).error
    assert f"answer.txt:2: the meaning of '{token}'" in error
