"""Correct programs are never blamed, whatever their conventions or their use of `problem`."""

from itertools import product
from pathlib import Path

import pytest

from idatui.teaching.program_testing.plan import Plan
from idatui.teaching.program_testing.tester import judge_program
from tests.pty_process import ROOT
from tests.teaching.helpers import grade_text, load_example

RECURSIVE = (ROOT / "tests/cases/programs/recursive.py").read_text()
SUCCESSORS = "problem.successors(node)"

# The library caches successors, so the adapter asks for them again at each visit.
LIBRARY_PROGRAM = """
import types
import idatui

def search(problem):
    edges = {{state: list(dict.items(children)) for state, children in problem.graph.items()}}
    unrecorded = types.SimpleNamespace(
        start=problem.start, successors=edges.get, is_goal=problem.is_goal, estimate=problem.h.get
    )
    for step in idatui.trace(idatui.Search(unrecorded, **{options})):
        if step.kind == "visit":
            problem.successors(step.state)
        elif step.kind == "found":
            return [node.state for node in step.node.get_path()]
"""
ORDERS = ("f", "given", "name")
REPEATS = ("path", "parent", "none", "table")
TIES = ("h", "fifo", "lifo", "g", "name")
GOAL_TESTS = ("expansion", "generation")
DUPLICATES = ("reopen", "closed", "path", "none")
CONVENTIONS = {
    "ida": {"order": ORDERS, "repeats": REPEATS, "style": ("recursive", "agenda", "lifo")},
    "iddfs": {"order": ORDERS[1:], "repeats": REPEATS},
    "astar": {"ties": TIES, "duplicates": ("reopen", "path", "none")},
    "ucs": {"ties": TIES, "duplicates": DUPLICATES},
    "bfs": {"order": ORDERS[1:], "duplicates": DUPLICATES[1:], "goal_test": GOAL_TESTS},
    "dfs": {"order": ORDERS[1:], "duplicates": DUPLICATES[:3], "goal_test": GOAL_TESTS},
    "greedy": {"ties": TIES, "duplicates": DUPLICATES[:3], "goal_test": GOAL_TESTS},
    "rbfs": {"order": ORDERS[1:]},
    "bts": {"order": ORDERS},
}
OPTION_SETS = [
    {"algorithm": algorithm, **dict(zip(choices, values, strict=True))}
    for algorithm, choices in CONVENTIONS.items()
    for values in product(*choices.values())
]


def find_failure(source, **flags):
    Path("program.py").write_text(source)
    flags = frozendict({name.replace("_", "-"): value for name, value in flags.items()})
    return judge_program("program.py", Plan(flags=flags), "en").failure


@pytest.mark.parametrize("options", OPTION_SETS, ids=lambda options: "-".join(options.values()))
def test_the_library_passes_under_each_convention_that_keeps_the_guarantee(options):
    source = LIBRARY_PROGRAM.format(options=options)
    assert find_failure(source, algorithm=options["algorithm"]) is None


@pytest.mark.parametrize(
    ("options", "flags", "causes"),
    [
        ({"order": "name"}, {"order": "name"}, None),
        ({"order": "name"}, {"order": "f"}, ["order: name"]),
        ({"order": "given", "style": "lifo"}, {"order": "given"}, ["child-order"]),
        ({"order": "given", "style": "lifo"}, {"order": "given", "style": "lifo"}, None),
        ({"repeats": "none"}, {"repeats": "path"}, ["repeats: none"]),
        ({"rounding": "plus-one"}, {}, ["rounding: plus-one"]),
        ({"rounding": "plus-one"}, {"rounding": "plus-one"}, None),
        ({"algorithm": "astar", "duplicates": "closed"}, {"duplicates": "closed"}, None),
    ],
)
def test_a_flag_requires_its_convention(options, flags, causes):
    source = LIBRARY_PROGRAM.format(options=options)
    failure = find_failure(source, algorithm=options.get("algorithm", "ida"), **flags)
    assert (failure and list(failure.causes)) == causes


def prepend_statement(statement):
    return RECURSIVE.replace("def search(problem):\n", f"def search(problem):\n    {statement}\n")


STYLES = {
    "shuffled": "import random\n"
    + RECURSIVE.replace(SUCCESSORS, f"sorted({SUCCESSORS}, key=lambda edge: random.random())"),
    "set order": RECURSIVE.replace(SUCCESSORS, f"set({SUCCESSORS})"),
    "cached": prepend_statement(
        "import functools; get = functools.cache(problem.successors)"
    ).replace(SUCCESSORS, "get(node)"),
    "precomputed": prepend_statement(
        "edges = {state: sorted(problem.graph[state].items()) for state in problem.graph}"
    ).replace(SUCCESSORS, "edges[node]"),
    "deep copy": prepend_statement("import copy; graph = copy.deepcopy(problem.graph)").replace(
        SUCCESSORS, "graph[node].items()"
    ),
    "look-ahead": RECURSIVE.replace(
        SUCCESSORS, f"sorted({SUCCESSORS}, key=lambda edge: len(problem.successors(edge[0])))"
    ),
    "before the cut": RECURSIVE.replace("        f = g", f"        {SUCCESSORS}\n        f = g"),
    "printed graph": prepend_statement("import json; print(json.dumps(problem.graph), problem.h)"),
    "numpy": "import numpy\n"
    + RECURSIVE.replace("append(child)", "append(numpy.str_(child))").replace(
        "return path", "return numpy.array(path)"
    ),
    "no cycle check": RECURSIVE.replace("child not in path", "True"),
    "parent check": RECURSIVE.replace("not in path", "not in path[-2:]"),
    "cached without a cycle check": prepend_statement(
        "import functools; get = functools.cache(problem.successors)"
    )
    .replace(SUCCESSORS, "get(node)")
    .replace("child not in path", "True"),
    "global cache": "cache = {}\n"
    + RECURSIVE.replace(SUCCESSORS, f"cache.setdefault(node, {SUCCESSORS})"),
}


@pytest.mark.parametrize("style", STYLES)
def test_an_unusual_correct_program_passes(style):
    assert find_failure(STYLES[style]) is None


@pytest.mark.parametrize("style", ["shuffled", "set order", "cached", "precomputed", "numpy"])
def test_a_bug_is_named_in_an_unusual_program(style):
    failure = find_failure(STYLES[style].replace("g + cost, bound", "cost, bound"))
    assert list(failure.causes) == ["g-not-accumulated"]


@pytest.mark.parametrize(
    ("correct_code", "faulty_code", "cause"),
    [
        ("g + cost, bound", "f + cost, bound", "h-accumulated"),
        ("g + cost, bound", "g, bound", "g-ignored"),
        ("g + cost, bound", "g := g + cost, bound", "g-shared-by-siblings"),
        ("bound = t", "pass", "cut-not-raised"),
        ("return path", "return path[1:]", "start-omitted"),
    ],
)
def test_a_mutation_gets_its_cause(correct_code, faulty_code, cause):
    assert list(find_failure(RECURSIVE.replace(correct_code, faulty_code)).causes) == [cause]


@pytest.mark.parametrize("flags", [{}, {"repeats": "path"}])
def test_a_path_check_must_terminate_on_a_cycle_without_a_path(flags):
    # A repeated child counts as pruned, so the cut rises forever.
    branch = "            else: minimum = min(minimum, bound + 1000)\n"
    source = RECURSIVE.replace("        return minimum", branch + "        return minimum")
    failure = find_failure(source, **flags)
    assert (failure.kind, list(failure.causes)) == ("timeout", ["no-exit"])
    assert failure.node_count <= 3
    assert "There is no path" in failure.message


def test_check_names_the_same_misconception():
    result = grade_text(load_example("goal-beyond-the-cut"), "2: S\n9: S, A, G\n")
    assert "greatest-pruned-cut" in result.diagnosis.causes
