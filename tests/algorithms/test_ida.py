import json
import math
from itertools import islice

import pytest

import idatui
from idatui.algorithms.ida.search import iter_ida_steps
from idatui.core import limits
from idatui.report.exporters import export_steps
from tests.oracle import (
    ANSWERS,
    CASES,
    compute_true_cost,
    create_random_board,
    create_random_case,
    iter_recursive_ida_steps,
    read_board,
)


def create_board_search(text):
    return read_board(text, "test").create_search()


@pytest.mark.parametrize("name", ANSWERS)
def test_known_answers(name):
    expected = ANSWERS[name]
    result = idatui.solve(idatui.load(CASES / name))
    for field in ("status", "steps", "visited", "pruned"):
        assert getattr(result, field) == expected[field]
    assert result.cost == pytest.approx(expected["cost"], abs=1e-9)
    assert result.best_cost == pytest.approx(expected["best_cost"], abs=1e-9)
    assert result.optimal == (not name.startswith(("dear", "sealed")))
    assert len(result.iterations) == expected["iteration_count"]
    cuts = expected.get("cuts") or expected["first_cuts"]
    assert [row.cut for row in result.iterations[: len(cuts)]] == pytest.approx(cuts, abs=1e-6)
    assert sum(row.steps for row in result.iterations) == expected["steps"]


def test_steps_match_the_recorded_trace():
    expected = (CASES / "wall-in-the-way.steps.jsonl").read_text().splitlines()
    search = idatui.load("wall-in-the-way")
    lines = list(export_steps("jsonl", search, "", idatui.trace(search)))
    assert len(lines) == 23
    for line, expected_line in zip(lines, expected, strict=True):
        step = json.loads(line)
        expected_step = json.loads(expected_line)
        assert step.pop("state") == expected_step.pop("state")
        assert step == pytest.approx(expected_step, abs=1e-9)


def test_steps_equal_those_of_a_recursive_ida():
    for seed in range(1500):
        document = create_random_case(seed)
        steps = [
            (
                step.kind.value,
                step.iteration,
                round(step.cut, 7),
                step.node.depth,
                step.state,
                round(step.node.g, 7),
            )
            for step in islice(iter_ida_steps(document.create_search()), 400)
        ]
        expected = [
            (kind, iteration, round(cut, 7), depth, state, round(g, 7))
            for kind, iteration, cut, depth, state, g in islice(
                iter_recursive_ida_steps(document), 400
            )
        ]
        assert steps == expected, seed


def test_cost_with_default_settings_matches_dijkstra():
    for seed in range(400):
        document = create_random_board(seed, use_default_settings=True)
        best_cost = compute_true_cost(document, document.definition.start)
        result = idatui.solve(document.create_search())
        if best_cost == math.inf:
            assert result.status == "no_path", seed
        else:
            assert result.cost == pytest.approx(best_cost), seed
            assert result.optimal


def test_suboptimal_path_is_reported_with_its_cause():
    suboptimal_count = 0
    for seed in range(900):
        document = create_random_case(seed)
        if (best_cost := compute_true_cost(document, document.definition.start)) < math.inf:
            result = idatui.solve(document.create_search(), max_seconds=0.05)
            assert result.best_cost == pytest.approx(best_cost)
            if result.status != "found":
                assert result.status == "stopped" or result.overestimate.h == math.inf
                continue
            assert result.optimal == (result.cost < best_cost + 1e-9)
            if not result.optimal:
                suboptimal_count += 1
                assert result.overestimate or document.settings.rounding != "exact"
            if overestimate := result.overestimate:
                assert (
                    overestimate.h
                    > overestimate.true_cost
                    == pytest.approx(compute_true_cost(document, overestimate.state))
                )
    assert suboptimal_count > 5


def test_lifo_takes_the_last_child_first():
    assert (3, 3) in idatui.solve(idatui.load("wall-in-the-way", style="lifo")).path
    for style, iterations in ("recursive", 15), ("lifo", 23):
        search = idatui.load("switchback", heuristic="euclidean", style=style)
        assert len(idatui.solve(search).iterations) == iterations


@pytest.mark.parametrize(("repeats", "status"), [("none", "stopped"), ("parent", "found")])
def test_zero_cost_cycle_stops_only_a_nonterminating_run(repeats, status):
    result = idatui.solve(idatui.load("free-cycle", repeats=repeats))
    assert (result.status, result.stopped_by) == (
        status,
        "free_cycle" if repeats == "none" else None,
    )


def test_depth_is_not_bounded_by_the_recursion_limit():
    search = create_board_search("S" + "." * 1998 + "G")
    assert list(iter_ida_steps(search))[-1].node.depth == 1999
    assert idatui.solve(search).peak_nodes == 2000


def test_start_equal_to_goal_is_found_at_cost_zero():
    search = create_board_search("goal: 0,0\nS.")
    assert [step.kind for step in iter_ida_steps(search)] == ["iteration", "visit", "found"]
    result = idatui.solve(search)
    assert (result.cost, result.path, result.optimal) == (0, [(0, 0)], True)


def test_start_with_infinite_h_is_pruned():
    search = create_board_search("heuristic: perfect\nweight: 0\nS#G")
    steps = list(iter_ida_steps(search))
    assert [step.kind for step in steps] == ["iteration", "prune", "no_path"]
    assert json.loads(list(export_steps("jsonl", search, "", steps))[1])["f"] is None


def test_unreachable_goal_is_reported_without_counting():
    rows = ["S" + "." * 39, *["." * 40] * 37, "." * 38 + "##", "." * 38 + "#G"]
    result = idatui.solve(create_board_search("\n".join(rows)))
    assert (result.status, result.steps, result.best_cost) == ("no_path", None, None)


class InfiniteChain:
    """An infinite chain of zero-cost moves, without a goal."""

    start = 0

    def successors(self, state):
        return [(state + 1, 0)]

    def is_goal(self, state):
        return False

    def estimate(self, state):
        return 0


def test_infinite_path_stops_at_max_depth(monkeypatch):
    monkeypatch.setattr(limits, "MAX_DEPTH", 50)
    last_step = list(iter_ida_steps(idatui.Search(InfiniteChain())))[-1]
    assert (last_step.kind, last_step.peak_nodes) == ("stopped", 51)


def test_timeout_is_reported_as_stopped():
    result = idatui.solve(
        idatui.load(CASES / "long/wall-15.board", repeats="parent"), max_seconds=0
    )
    assert (result.status, result.cost, result.best_cost) == ("stopped", None, 31)
