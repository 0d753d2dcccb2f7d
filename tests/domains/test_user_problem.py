import math
import re
from collections import namedtuple
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import pytest

import idatui
from idatui.algorithms import ALGORITHMS
from idatui.core.canonical_text import format_canonical_text
from idatui.domains.user_defined import problem as user_problem
from tests.pty_process import ROOT

JUGS = (ROOT / "docs/jugs.py").read_text()


def test_documented_example_is_solved():
    result = idatui.solve(idatui.load(ROOT / "docs/jugs.py"))
    assert (result.cost, result.path[-1][0]) == (6, 2)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("big, small = state", "big, small = stat", ":8: NameError"),
        ("class Jugs:", "class Jugs", ":4: SyntaxError"),
        ("return state[0] == 2", "state[0] == 2", ":14: is_goal returned None"),
        ("return state[0] == 2", "raise SystemExit", ":15: SystemExit"),
        ("return state[0] == 2", "while True: pass", ":15: .* infinite loop"),
        ("(child, 1) for", "(list(child), 1) for", ":7: a state cannot be a list"),
        ("(child, 1) for", "(child, -1) for", ":7: a cost or an estimate is a number of 0 or more"),
        ("problem = Jugs()", "", "needs a line such as"),
        ("def is_goal", "def isgoal", "has no 'is_goal'"),
    ],
)
def test_error_is_reported_at_its_source_line(home_directory, monkeypatch, old, new, message):
    if "while True" in new:
        monkeypatch.setattr(user_problem, "CALL_TIMEOUT_SECONDS", 0.2)
    (home_directory / "jugs.py").write_text(JUGS.replace(old, new))
    with pytest.raises(idatui.InputError, match=f"^jugs.py.*{message}"):
        idatui.solve(idatui.load("jugs.py"))


def test_print_is_redirected_to_standard_error(home_directory, capsys):
    (home_directory / "jugs.py").write_text(JUGS + "print('hello')\n")
    idatui.load("jugs.py")
    assert capsys.readouterr() == ("", "hello\n")


@pytest.mark.parametrize("cost", ["Decimal('0.1')", "Fraction(1, 10)", "Decimal('1000.1')"])
def test_exact_number_types_are_valid_costs(home_directory, cost):
    imports = "from decimal import Decimal\nfrom fractions import Fraction\n"
    source = JUGS.replace("(child, 1) for", f"(child, {cost}) for")
    (home_directory / "jugs.py").write_text(imports + source)
    result = idatui.solve(idatui.load("jugs.py", heuristic="zero"))
    assert result.cost == pytest.approx(6000.6 if "1000" in cost else 0.6)


@pytest.mark.parametrize("text", ["-1", "NaN"])
def test_invalid_decimal_cost_is_rejected(home_directory, text):
    source = JUGS.replace("(child, 1) for", f"(child, Decimal('{text}')) for")
    (home_directory / "jugs.py").write_text("from decimal import Decimal\n" + source)
    with pytest.raises(idatui.InputError, match="a number of 0 or more"):
        idatui.solve(idatui.load("jugs.py"))


LETTERS = frozenset("fedcba")
SORTED_LETTERS = "frozenset({'a', 'b', 'c', 'd', 'e', 'f'})"
Pair = namedtuple("Pair", "left right")


@dataclass(frozen=True, slots=True)
class Bank:
    items: frozenset


class CustomText:
    def __init__(self):
        self.items = set(LETTERS)

    def __str__(self):
        return f"<{self.items}> {{z, y}}"


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (LETTERS, SORTED_LETTERS),
        ((1, LETTERS, frozenset()), f"(1, {SORTED_LETTERS}, frozenset())"),
        (Pair(LETTERS, "x"), f"Pair(left={SORTED_LETTERS}, right='x')"),
        (Bank(LETTERS), f"Bank(items={SORTED_LETTERS})"),
        (CustomText(), "<{'a', 'b', 'c', 'd', 'e', 'f'}> {z, y}"),
        (frozenset({LETTERS, "z", 16, 9}), f"frozenset({{9, 16, 'z', {SORTED_LETTERS}}})"),
        ("{'b', 'a'}", "{'b', 'a'}"),
        ((2, 1), "(2, 1)"),
    ],
    ids=range(8),
)
def test_canonical_text_sorts_only_sets(state, expected):
    assert format_canonical_text(state) == expected


@pytest.mark.parametrize(
    "args", ["trace --format answer", "trace --format jsonl", "trace --format csv", "solve --json"]
)
def test_output_is_independent_of_the_hash_seed(idatui, home_directory, args):
    (home_directory / "sets.py").write_text(
        "class Sets:\n"
        "    start = frozenset(['fox', 'goat', 'cabbage', 'farmer'])\n"
        "    def successors(self, items): return [(items - {item}, 1) for item in items]\n"
        "    def is_goal(self, items): return len(items) == 2\n"
        "problem = Sets()\n"
    )
    command = [*args.split(), "sets.py", "--order", "name"]
    [output] = {idatui(*command, PYTHONHASHSEED=seed).stdout for seed in "123"}
    assert "frozenset({'cabbage', 'farmer', 'fox'})" in output


@dataclass
class SingleEdgeProblem:
    cost: object = 1
    h: object = 0
    start = "S"

    def successors(self, state):
        return [("G", self.cost)]

    def is_goal(self, state):
        return state == "G"

    def estimate(self, state):
        return self.h


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("cost", [-1, math.nan, Decimal("NaN"), "1", None, 1e-12])
def test_library_problem_rejects_an_invalid_cost(algorithm, cost):
    with pytest.raises(idatui.InputError, match=re.escape(repr(cost))):
        idatui.solve(idatui.Search(SingleEdgeProblem(cost), algorithm=algorithm))


@pytest.mark.parametrize("h", [-1, math.nan, None])
def test_library_problem_rejects_an_invalid_estimate(h):
    with pytest.raises(idatui.InputError, match=re.escape(repr(h))):
        list(idatui.trace(idatui.Search(SingleEdgeProblem(h=h))))


@pytest.mark.parametrize("cost", [0, Fraction(1, 2), Fraction(1001, 2), Decimal("300.5")])
def test_library_problem_accepts_any_numeric_type(cost):
    assert idatui.solve(idatui.Search(SingleEdgeProblem(cost))).cost == float(cost)
