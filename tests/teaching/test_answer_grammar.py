"""Verdicts on answers as students type them.

The answers in cases/student-answers.jsonl are model-written and model-labelled.
"""

import json
import random
import re
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from idatui.core.node_names import format_name_literal
from idatui.loading import read_file
from idatui.teaching.grade_report import format_grades_json, grade_submission
from idatui.teaching.submissions import read_submission
from tests.oracle import read_text
from tests.pty_process import ROOT
from tests.teaching.helpers import (
    JUGS,
    LECTURE,
    format_model_answer,
    get_grader,
    get_verdict,
    grade_text,
)


def test_student_answers_get_no_false_verdict():
    lines = (ROOT / "tests/cases/student-answers.jsonl").read_text("utf-8").splitlines()
    for case in map(json.loads, lines):
        Path("answer.txt").write_bytes(case["text"].encode(case["encoding"]))
        result = grade_submission(
            read_submission("answer.txt"), lambda _file, case=case: get_grader(case["problem"])
        )
        assert result.is_correct == case["right"], (case, result)


@pytest.mark.parametrize(
    ("footer", "verdict"),
    [
        ("Path: S, A, B, E, H, G", "wrong"),
        ("No solution", "wrong"),
        ("Path: none", "wrong"),
        ("## Cost: 12", "wrong"),
        ("Goal reached, cost 12", "wrong"),
        ("The cost is twelve", "unreadable"),
        ("Costt: 12", "unreadable"),
        ("cost: -11", "unreadable"),
        ("Goal: H", "unreadable"),
        ("next cut: 99", "unreadable"),
        ("Result: S, A, G", "unreadable"),
        ("Cut 11", "unreadable"),
        ("G is the goal", "unreadable"),
        ("Note: the cost is 99", "unreadable"),
        ("Number of iterations: 4", "correct"),
        ("Note: checked twice, 100%", "correct"),
        ("That was the whole search", "correct"),
    ],
)
def test_statements_after_the_trace_are_checked(footer, verdict):
    assert get_verdict(grade_text(get_grader("lecture"), LECTURE + footer)) == verdict


@pytest.mark.parametrize(
    "line",
    ["8: S, A, (F), (I)", "8: S, A [F, I]", "8: S (A)", "8: S, A, F*", "| 8 | S, A | F |",
     "8: S, A; F, I", "8: S, A / F, I",
     "8: S, A, ~~F", "8: S, A, F, I (pruned)", "8: S, A'", "8: S\nAa2"],
)  # fmt: skip
def test_an_ambiguous_list_is_unreadable(line):
    result = grade_text(get_grader("lecture"), LECTURE.replace("8: S, A", line))
    assert get_verdict(result) == "unreadable"


def test_an_unknown_token_is_reported_with_its_line():
    result = grade_text(get_grader("romania"), "366: Arad\n\n393: Arad, Sibiw")
    assert result.error.startswith("answer.txt:3: 'Sibiw' is not a node")


def test_ignored_lines_are_listed():
    result = grade_text(get_grader("lecture"), f"Name: Someone\n{LECTURE}# done\ncost: 11")
    assert json.loads(format_grades_json([result]))[0]["ignored_lines"] == [1, 6]


def test_model_answers_with_keyword_and_symbol_names_are_correct():
    names = [
        *[
            "cut",
            "next",
            "goal",
            "start",
            "path",
            "f",
            "g",
            "h",
            "y",
            "inf",
            "none",
            "0",
            "1",
            "2",
            "12",
            "1.5",
            "-1",
            "a",
            "A",
            "á",
            "_",
            "a_b",
            "a.b",
            "a-b",
            "A*",
        ],
        *["1 2", "1, 2", "a b", "Step 1", "cost 5", "f=5", "# x", "x: y", "(1,2)", 'a"b', "a\\b"],
        *["S'", "'", "|", "->", "Iteration 2", "seed", "日本", "हिंदी", ".", "1st", "a'b", "-"],
    ]
    rng = random.Random(0)
    for _index in range(150):
        chain = [format_name_literal(name, quote=True) for name in rng.sample(names, 8)]
        edges = [f"{source} -> {target}" for source, target in pairwise(chain)]
        text = "\n".join([f"start: {chain[0]}", f"goal: {chain[-1]}", *edges])
        document = read_text(text, "a.graph")
        assert (result := grade_text(document, format_model_answer(document))).is_correct, (
            format_model_answer(document),
            result,
        )


@pytest.mark.parametrize(
    "states",
    [
        "range(4)",
        "['a' + ' b' * (i // 59) + str(i % 59 or '') for i in range(60)]",
        "['a b', 'cost', 'start', '']",
        "[-1, 1.5, None, True]",
        "[(), (1,), 'x, y', 'z']",
    ],
)
def test_model_answers_of_python_problems_are_correct(states):
    Path("chain.py").write_text(
        f"states = list({states})\n"
        "class Chain:\n"
        "    start = states[0]\n"
        "    def successors(self, state): return [(states[states.index(state) + 1], 1)]\n"
        "    def is_goal(self, state): return state == states[-1]\n"
        "problem = Chain()\n"
    )
    document = read_file(Path("chain.py"), allow_execution=True)
    assert grade_text(document, format_model_answer(document)).is_correct


def test_set_states_match_in_any_element_order():
    Path("sets.py").write_text(
        "class Sets:\n"
        "    start = ('bank', frozenset(['wolf', 'goat', 'cabbage', 'farmer']))\n"
        "    def successors(self, s): return [((s[0], s[1] - {x}), 1) for x in sorted(s[1])]\n"
        "    def is_goal(self, s): return len(s[1]) == 2\n"
        "problem = Sets()\n"
    )

    document = read_file(Path("sets.py"), allow_execution=True)
    answer = format_model_answer(document)
    reordered = re.sub(
        r"(?<=\{).*?(?=\})", lambda match: ", ".join(match[0].split(", ")[::-1]), answer
    )
    assert reordered != answer
    assert get_verdict(grade_text(document, reordered)) == "correct"
    assert get_verdict(grade_text(document, answer.replace("wolf", "goat", 1))) == "wrong"


FRAGMENTS = [
    *[
        "7:",
        "8",
        "S",
        "A",
        "start",
        "cut",
        "next",
        "path",
        "cost",
        "pruned",
        "goal",
        "no",
        "iteration",
        "inf",
        "1e999",
        "f=",
        "(2,0)",
        "2,1",
    ],
    *"()[]{}<>|,;:=-#*\"'.\n\t ",
    *["7: S\n", "cut|visited\n", "123456780", "seed: ", "²", "\u0663", "\u0130nf", "\u0131nf"],
]


@settings(max_examples=300, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(["lecture", "wall-in-the-way", "eight-easy", "pocket-cube", JUGS]),
    st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=20).map("".join),
)
def test_no_text_raises_anything_but_an_input_error(name, text):
    result = grade_text(get_grader(name), text)  # It converts only InputError into a result.
    assert json.loads(format_grades_json([result]))[0]["correct"] == result.is_correct
