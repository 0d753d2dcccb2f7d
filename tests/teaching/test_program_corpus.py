"""Programs in many styles: each correct one passes, and each faulty one gets its cause."""

import csv
from pathlib import Path

import pytest

import idatui
from idatui.loading import read_file
from idatui.teaching.program_testing.plan import Plan, load_plan
from idatui.teaching.program_testing.tester import judge_program
from tests.pty_process import ROOT

DIRECTORY = ROOT / "tests/cases/programs"
ROWS = list(csv.DictReader((DIRECTORY / "expected.tsv").read_text().splitlines(), delimiter="\t"))
CAUSES = {
    ">= for >": "pruned-at-cut",
    "closed set never reopens": "duplicates: closed",
    "g added to the priority": "g-included",
    "g counted twice": "g-counted-twice",
    "g ignored": "g-ignored",
    "g not accumulated": "g-not-accumulated",
    "g replaced by the depth": "depth-as-g",
    "goal tested before the cut": "goal-beyond-cut",
    "goal tested on generation": "goal-test: generation",
    "greatest pruned f as the next cut": "greatest-pruned-cut",
    "h ignored": "h-ignored",
    "last pruned f as the next cut": "last-pruned-cut",
    "missing pop": "missing-pop",
    "no exit without a path": "no-exit",
    "one visited set for all branches": "visited-set",
    "queue in place of a stack": "queue-for-stack",
    "stack in place of a queue": "stack-for-queue",
}
IDA_CAUSES = CAUSES | {"goal tested on generation": "goal-beyond-cut"}


def parametrize_rows(verdict):
    rows = [row for row in ROWS if row["verdict"] == verdict]
    return pytest.mark.parametrize("row", rows, ids=lambda row: row["file"])


def judge_row(row, *problem_files):
    plan = Plan(problem_files, frozendict(algorithm=row["algorithm"]))
    return judge_program(str(DIRECTORY / row["file"]), plan, "en")


@parametrize_rows("passes")
def test_a_correct_program_passes(row):
    assert judge_row(row).failure is None


@parametrize_rows("fails")
def test_a_faulty_program_gets_its_cause_and_a_small_counterexample(row):
    failure = judge_row(row).failure
    causes = IDA_CAUSES if row["algorithm"] == "ida" else CAUSES
    assert list(failure.causes) == [causes[row["bug"]]]
    path = Path("counterexample.graph").absolute()
    path.write_text(failure.problem)
    assert len(read_file(path).definition.nodes) == failure.node_count <= 5
    assert load_plan(Plan((path,)))[1][0].is_admissible
    assert 1 <= failure.step <= idatui.solve(idatui.load(path)).steps
    if failure.kind != "timeout":
        assert judge_row(row, path).failure.kind == failure.kind
