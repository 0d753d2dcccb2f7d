"""Grading of the frontier algorithms: verdicts, notations and diagnoses."""

from itertools import product
from pathlib import Path
from random import Random

import pytest

import idatui
from idatui.algorithms import ALGORITHMS
from idatui.errors import InputError
from idatui.loading import read_file
from idatui.options import OPTIONS
from idatui.report.exporters import export_steps
from idatui.teaching.exercise_generator import generate_exercise, require_short_run
from idatui.teaching.grade_report import create_grader
from tests.teaching.helpers import JUGS, format_model_answer, get_verdict, grade_text, load_example

FRONTIER_ALGORITHMS = [name for name in ALGORITHMS if ALGORITHMS[name].capabilities.has_frontier]
# A* visits S, A, B, C, G, and finds S, B, C, G at a cost of 7.
GRAPH = """start: S
goal: G

S -> A: 1
S -> B: 2
S -> D: 3
A -> C: 5
B -> C: 2
D -> G: 9
C -> G: 3
h(S) = 4
h(A) = 3
h(B) = 4
h(C) = 3
h(D) = 6
h(G) = 0
"""


def load_graph(text=GRAPH, **flags):
    Path("a.graph").write_text(text, encoding="utf-8")
    return read_file(Path("a.graph"), {"algorithm": "astar"} | flags)


def iter_conventions(algorithm):
    names = sorted({"ties", "duplicates", "goal-test", "order"} & ALGORITHMS[algorithm].options)
    choices = [
        [value for value in OPTIONS[name].choices if value not in ("auto", "f")] for name in names
    ]
    for values in product(*choices):
        yield {"algorithm": algorithm, **dict(zip(names, values, strict=True))}


@pytest.mark.parametrize("algorithm", FRONTIER_ALGORITHMS)
def test_model_answers_are_correct_and_mutated_ones_are_wrong(algorithm):
    rng = Random(algorithm)
    for seed, flags in enumerate(iter_conventions(algorithm)):
        document = generate_exercise(str(seed), "graph", flags)
        grader = create_grader(document)
        grader.diagnose_answer = lambda entries: None  # It is slow, and has its own tests.
        visits = format_model_answer(document).strip().removesuffix(", G").split(", ")
        accepted = [visits, [*visits, "G"]]
        index = rng.randrange(len(visits))
        mutations = [
            visits[:index] + visits[index + 1 :],
            [*visits[:index], rng.choice("SABCDEFG"), *visits[index:]],
            [*visits[:index], rng.choice("SABCDEFG"), *visits[index + 1 :], "G"],
            rng.sample(visits, len(visits)),
            [*visits, "G", "G"],
        ]
        for nodes in filter(None, accepted + mutations):
            expected = "correct" if nodes in accepted else "wrong"
            numbered = "\n".join(f"{number}. {node}" for number, node in enumerate(nodes, 1))
            for text in ", ".join(nodes), numbered:
                assert get_verdict(grade_text(grader, text)) == expected, (flags, text)


@pytest.mark.parametrize("algorithm", FRONTIER_ALGORITHMS)
@pytest.mark.parametrize("name", ["romania", "wall-in-the-way", "walled-off", "inconsistent", JUGS])
def test_the_model_answer_and_the_markdown_table_are_correct(algorithm, name):
    flags = {"algorithm": algorithm}
    if name == JUGS:
        document = read_file(Path(JUGS), flags, allow_execution=True)
    else:
        document = load_example(name, **flags)
    search = document.create_search()
    table = "\n".join(export_steps("markdown", search, "Title", idatui.trace(search)))
    for text in format_model_answer(document), table:
        result = grade_text(document, text)
        assert result.is_correct, (result, text)


NOTATIONS = [
    "S, A, {x}, C, G",
    "s a {x} c",
    "Visited: S -> A -> {x} -> C -> G\nPath: S -> B -> C -> G\nCost: 7",
    "Name: Ada\nExpansion order:\nS\nA\n{x}\nC\n\npath: S, B, C, G",
    "S, A,\n{x}, C, G",
    "S(4), A(4), {x}(6), C(7), G(7)",
    "1. S, cost 0\n2. A, cost 1\n3. {x}, cost 2\n4. C, cost 4\n5. G, cost 7",
    "1. S (path S)\n2. A (path S-A)\n3. {x} (path S-{x})\n4. C (path S-B-C)",
    "- S, g = 0, f = 4\n- A, g = 1, f = 4\n- {x}, g = 2, f = 6\n- C, g = 4, f = 7",
    "1º S\n2º A\n3º {x}\n4º C",
    "Paso 1: visito S con f = 4\nPaso 2: visito A\nPaso 3: visito {x}\nPaso 4: visito C",
    "1. S 2. A 3. {x} 4. C 5. G",
    "1: S\n2: A\n3: {x}\n4: C\n5: G",
    "Step 1: S\nStep 2: A\nStep 3: {x}\nStep 4: C (g=4)",
    "## Step 1: S\n## Step 2: A\n## Step 3: {x}\n## Step 4: C",
    "1. Pop S; queue: A, B, D\n2. Pop A; queue: B, C, D\n3. Pop {x}; queue: C, D\n4. Pop C",
    "Expand S\nOPEN: A(4), B(6)\nCLOSED: S\nExpand A\nCLOSED: A, S\nExpand {x}\nExpand C",
    "closed: S\nclosed: A, S\nclosed: A, {x}, S\nclosed: A, {x}, C, S",
    "1. S\n2. A\n3. {x}\n4. C\n5. G\nExpanded: S, A, {x}, C",
    "| Step | Node | OPEN | CLOSED |\n|-|-|-|-|\n| 0 | - | S | |\n| 1 | S | A(4), B(6) | S |\n"
    "| 2 | A | B | S, A |\n| 3 | {x} | C | |\n| 4 | C | G | |\n\ncost = 7",
    "OPEN\tCLOSED\nS\t-\nA B D\tS\nB C D\tS A\nC D\tS A {x}\nG D\tS A {x} C",
    "Node,g,h,f\nS,0,4,4\nA,1,3,4\n{x},2,4,6\nC,4,3,7\nG,7,0,7",
    "Step  Current  Frontier   Closed\n0              S\n1     S        A, B, D    S\n"
    "2     A        B, C, D    S, A\n3     {x}        C, D\n4     C        G, D",
    "Paso;Nodo;Abiertos;Cerrados\n1;S;A B;S\n2;A;B;\n3;{x};C;\n4;C;G;\nCamino: S, B, C, G",
]


@pytest.mark.parametrize("template", NOTATIONS)
def test_each_notation_is_graded(template):
    grader = create_grader(load_graph())
    result = grade_text(grader, template.format(x="B"))
    assert result.is_correct, result
    result = grade_text(grader, template.format(x="D"))
    assert result.mismatch, result
    assert (result.mismatch.visit_number, result.mismatch.expected) == (3, "B")
    assert not grade_text(grader, template.format(x="Q")).mismatch


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("S, A, B, C, G\ncost: 8", "wrong"),
        ("S, A, B, C, G\npath: S, A, C, G", "wrong"),
        ("S, A, B, C, G\nno path", "wrong"),
        ("S, A, B", "wrong"),
        ("S, A, B, C, G, D", "wrong"),
        ("1. S\n2. S, A\n3. S, B\n4. S, B, C\n5. S, B, C, G", "correct"),
        ("S, A, Q, C", "unreadable"),
        ("path: S, B, C, G", "unreadable"),
        ("closed: A, B, C, S", "unreadable"),
        ("explored: {A, B, C, S}", "unreadable"),
        ("S, A, B, C, G\nS, B, C, G", "unreadable"),
        ("1. S\n2. A\n3. B\n4. C\nPath:\n1. S\n2. B\n3. C\n4. G", "unreadable"),
        ("1. S -> A, B, D\n2. A -> C\n3. B -> C\n4. C -> G", "unreadable"),
        ("1. S, cost 0\n2. A, cost 1\n3. B, cost 2\n4. C, cost 4", "correct"),
        ("1. S, cost 0\n2. A, cost 1\n3. B, cost 2\n4. C, cost 4\n5. G, cost 9", "unreadable"),
        ("1. S, cost 0\n2. A, cost 1\n3. B, cost 2\n4. C, cost 4\nCost: 9", "unreadable"),
        ("Answer: S, A, B, C, G", "correct"),
        ("Answer: S, B, C, G", "unreadable"),
        ("1. S\n2. A\n3. B\n4. C\nExpanded: S, A, B", "unreadable"),
        ("Start: S\nExpanded: A, B, C", "unreadable"),
        ("4: S, A\n6: S, A, B", "unreadable"),
        ("S\nOPEN: A, B\nD\nA\nB\nC", "unreadable"),
    ],
)
def test_an_uncertain_reading_is_never_wrong(text, verdict):
    result = grade_text(load_graph(), text)
    assert get_verdict(result) == verdict, result


@pytest.mark.parametrize(
    ("flags", "text", "cause"),
    [
        ({}, "S, A, B, D, C, G", "h-ignored"),
        ({}, "S, A, C, G", "g-ignored"),
        ({}, "S, A, C, G", "algorithm: greedy"),
        ({}, "S, A, B, D, C, C, G", "generated-listed"),
        ({}, "S, B, C, G", "path-listed"),
        ({"algorithm": "ucs"}, "S, A, B, C, D, G", "g-not-accumulated"),
        ({"algorithm": "dfs"}, "S, D, G", "last-child-first"),
        ({"algorithm": "bfs"}, "S, A, B, D", "goal-test: generation"),
        ({"algorithm": "bfs"}, "S, A, B, D, C, C, G", "duplicates: none"),
        ({"algorithm": "ucs"}, "S, A, B, D, C, C, G", "duplicates: path"),
    ],
)
def test_the_cause_of_a_wrong_answer_is_named(flags, text, cause):
    assert cause in grade_text(load_graph(**flags), text).diagnosis.causes


def test_another_tie_rule_is_named_and_explained():
    answer = format_model_answer(load_example("wall-in-the-way", algorithm="astar", ties="fifo"))
    result = grade_text(load_example("wall-in-the-way", algorithm="astar"), answer)
    assert "ties: fifo" in result.diagnosis.causes
    assert "Ties go to the least h" in result.mismatch.explanation


@pytest.mark.parametrize(
    ("text", "explanation"),
    [
        ("S, B", "A comes before B: its f = 1 + 3 = 4 is less than 2 + 4 = 6."),
        ("S, C", "C is not in the frontier. A (f = 1 + 3 = 4) is next."),
        ("S, A, S", "S is already closed."),
        ("A", "The start is visited first."),
        ("S, A, B, C, G, D", "G is a goal, so the search is over when it is visited."),
    ],
)
def test_the_first_mistake_is_explained(text, explanation):
    assert grade_text(load_graph(), text).mismatch.explanation.startswith(explanation)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("1 2 3", "correct"),
        ("1. 1\n2. 2\n3. 3", "correct"),
        ("Step 1: 1\nStep 2: 3", "wrong"),
        ("1:0\n2:1\n3:2\n4:3", "unreadable"),
    ],
)
def test_an_index_is_not_taken_for_a_numeric_name(text, verdict):
    graph = "start: 1\ngoal: 4\n1 -> 2: 1\n1 -> 3: 2\n2 -> 4: 5\n3 -> 4: 1"
    assert get_verdict(grade_text(load_graph(graph, algorithm="ucs"), text)) == verdict


def test_a_run_without_visits_has_a_model_answer():
    document = load_graph(goal="S", **{"goal-test": "generation"})
    assert grade_text(document, format_model_answer(document)).is_correct


def test_an_endless_tree_search_is_no_exercise():
    document = generate_exercise("1", "board", {"algorithm": "dfs", "duplicates": "none"})
    with pytest.raises(InputError, match="over 100 visits"):
        require_short_run(document.create_search())


def test_the_diagnosis_timeout_omits_only_the_causes(monkeypatch):
    expected = grade_text(load_graph(), "S, A, C, G")
    monkeypatch.setattr("idatui.teaching.grader.DIAGNOSIS_TIMEOUT_SECONDS", 0)
    result = grade_text(load_graph(), "S, A, C, G")
    assert expected.diagnosis
    assert not result.diagnosis
    assert (result.mismatch, result.score) == (expected.mismatch, expected.score)


@pytest.mark.parametrize("flags", [{"ties": "fifo"}, {"directions": "down,right,left,up"}])
def test_a_convention_is_named_for_tiles(flags):
    document = generate_exercise("1", "tiles", {"algorithm": "astar"}, difficulty="hard")
    variant = generate_exercise("1", "tiles", {"algorithm": "astar"} | flags, difficulty="hard")
    causes = grade_text(document, format_model_answer(variant)).diagnosis.causes
    assert set(flags) <= {cause.partition(":")[0] for cause in causes}
