"""The audit of problems whose states are discovered by search."""

import json
import math
from itertools import count
from pathlib import Path
from random import Random

import pytest

import idatui as library
from idatui.analysis import heuristic_audit
from idatui.cooperative import run_to_completion
from idatui.report.heuristic_audit import format_audit_json, format_audit_lines
from tests.pty_process import ROOT
from tests.tui.app_driver import open_tracer

TABLE_PROBLEM = """
class Table:
    start = 0
    def successors(self, state):
        assert not self.is_goal(state)
        return {edges}[state]
    def is_goal(self, state):
        return state in {goals}
    def estimate(self, state):
        return {estimates}[state]
problem = Table()
"""
INFINITE_PROBLEM = """
class Plane:
    start = (0, 0)
    def successors(self, state):
        x, y = state
        return [((x + 1, y), 1), ((x - 1, y), 1), ((x, y + 1), 1), ((x, y - 1), 1)]
    def is_goal(self, state):
        return state == {goal}
    def estimate(self, state):
        return {factor} * (abs(state[0] - 60) + abs(state[1]))
problem = Plane()
"""


def run_audit(file, **options):
    return run_to_completion(heuristic_audit.audit_heuristic(library.load(file, **options)))


@pytest.fixture
def set_limits(monkeypatch):
    def set_values(max_state_count, sample_size):
        monkeypatch.setattr(heuristic_audit, "MAX_STATE_COUNT", max_state_count)
        monkeypatch.setattr(heuristic_audit, "SAMPLE_SIZE", sample_size)

    return set_values


def compute_expected(start, get_successors, is_goal, estimate):
    """Return the true costs, overestimated states and inconsistent edges, by Bellman-Ford."""
    states = [start]
    edges = []
    for state in states:
        for child, cost in get_successors(state):
            edges.append((state, child, cost))
            if child not in states:
                states.append(child)
    costs = {state: 0 if is_goal(state) else math.inf for state in states}
    for _ in states:
        for source, target, cost in edges:
            costs[source] = min(costs[source], cost + costs[target])
    overestimated = {state for state in states if estimate(state) > costs[state]}
    inconsistent = {(a, b) for a, b, cost in edges if estimate(a) > cost + estimate(b)}
    return costs, overestimated, inconsistent


def write_random_problem(seed):
    rng = Random(seed)
    size = rng.randint(2, 25)
    edges = [
        [(rng.randrange(size), rng.randint(0, 12) / 4) for _ in range(rng.randint(0, 4))]
        for _ in range(size)
    ]
    goals = rng.sample(range(size), 2)
    estimates = [rng.randint(0, 24) / 8 for _ in range(size)]
    Path("p.py").write_text(TABLE_PROBLEM.format(edges=edges, goals=goals, estimates=estimates))
    return compute_expected(
        0, lambda s: [] if s in goals else edges[s], goals.__contains__, estimates.__getitem__
    )


@pytest.mark.parametrize("max_state_count", [8, 1000])
def test_the_audit_matches_the_oracle(max_state_count, set_limits):
    set_limits(max_state_count, 6)
    sampled_violation_count = 0
    for seed in range(300):
        costs, overestimated, inconsistent = write_random_problem(seed)
        audit = run_audit("p.py")
        actual_costs = {item.state: item.true_cost for item in audit.overestimates}
        actual_edges = {(edge.source, edge.target) for edge in audit.inconsistencies}
        assert audit.is_exhaustive == (len(costs) <= max_state_count)
        if audit.is_exhaustive:
            assert audit.state_count == len(costs)
            assert actual_costs == {state: costs[state] for state in overestimated}
            assert actual_edges == inconsistent
        else:
            assert actual_costs.keys() <= overestimated
            assert all(cost >= costs[state] for state, cost in actual_costs.items())
            assert actual_edges <= inconsistent
            assert True not in (audit.is_admissible, audit.is_consistent)
            sampled_violation_count += len(actual_costs)
    assert (sampled_violation_count > 20) == (max_state_count == 8)


@pytest.mark.parametrize("max_state_count", [100, 360])
def test_tiles_match_the_oracle(max_state_count, set_limits):
    set_limits(max_state_count, 50)
    Path("a.tiles").write_text("1 2 3\n0 4 5\n")
    problems = []

    def estimate(state, problem=None):
        problems.append(problem)
        return Random(str(state)).randint(0, 12)

    audit = run_audit("a.tiles", heuristic=estimate)
    problem = problems[0]
    costs, overestimated, inconsistent = compute_expected(
        problem.start, problem.successors, problem.is_goal, estimate
    )
    actual_costs = {tuple(item.state): item.true_cost for item in audit.overestimates}
    actual_edges = {(tuple(edge.source), tuple(edge.target)) for edge in audit.inconsistencies}
    assert len(actual_costs) > 10
    assert actual_costs.items() <= {state: costs[state] for state in overestimated}.items()
    assert actual_edges <= inconsistent
    is_complete = (actual_costs.keys(), actual_edges) == (overestimated, inconsistent)
    assert audit.is_exhaustive == is_complete == (max_state_count == 360)


def test_an_unsolvable_puzzle_has_both_components_audited():
    Path("a.tiles").write_text("2 1 3\n4 5 0\n")
    assert run_audit("a.tiles").state_count == 720


def test_cube_costs_match_the_published_distribution(set_limits):
    set_limits(3000, 2232)
    audit = run_audit("pocket-cube", heuristic=lambda state, problem: 99)
    costs = [item.true_cost for item in audit.overestimates]
    assert [costs.count(cost) for cost in range(5)] == [1, 9, 54, 321, 1847]


@pytest.mark.parametrize("file", ["korf-55", "rubik"])
def test_a_sample_never_claims_admissibility(file, set_limits):
    set_limits(2000, 500)
    audit = run_audit(file, heuristic="zero")
    fields = json.loads(format_audit_json(audit))
    assert [fields[key] for key in ("admissible", "consistent", "exhaustive")] == [
        None,
        None,
        False,
    ]
    text = "\n".join(format_audit_lines(audit))
    assert "sample of 500 near the goal" in text
    assert "Admissibility is unknown" in text


def test_a_distant_goal_is_sampled(set_limits):
    set_limits(1000, 500)
    Path("p.py").write_text(INFINITE_PROBLEM.format(goal=(60, 0), factor=2))
    lines = list(format_audit_lines(run_audit("p.py")))
    assert "  At (59, 0), h is 2, but the true cost is at most 1." in lines
    assert len(lines) < 25
    Path("p.py").write_text(INFINITE_PROBLEM.format(goal=None, factor=2))
    audit = run_audit("p.py")
    assert (audit.is_admissible, audit.is_consistent) == (None, False)
    assert "no goal was found" in next(format_audit_lines(audit))


def test_the_command_audits_small_problems(idatui):
    process = idatui("audit", ROOT / "docs/jugs.py", "--json")
    assert (process.returncode, json.loads(process.stdout)["state_count"]) == (0, 14)
    assert idatui("audit", "ferry").returncode == 0
    process = idatui("audit", "ferry", "--weight", "9", "--json")
    assert process.returncode == 1
    assert all(
        isinstance(fact, str) for fact in json.loads(process.stdout)["overestimates"][0]["state"]
    )


def test_the_audit_yields_often():
    Path("a.tiles").write_text("1 2 3\n0 4 5\n")
    calls = count()
    search = library.load("a.tiles", heuristic=lambda state, problem: next(calls) * 0)
    assert sum(1 for _ in heuristic_audit.audit_heuristic(search)) >= next(calls) == 360


async def test_the_screen_draws_the_selected_state():
    Path("a.tiles").write_text("1 2 3\n0 4 5\n")
    Path("m.py").write_text("def estimate(state, problem):\n    return 9.5 * (state[2] == 0)")
    async with open_tracer("a.tiles", heuristic="m.py") as driver:
        screen = await driver.press("d")
        assert "At [1 2 0 / 4 5 3], h is 9.50, but the true cost is 1." in screen
        assert "m.py: 9.50" in screen
        assert "At [1 2 0 / 4 5 3]" not in await driver.press("down")


@pytest.mark.parametrize("file", ["ferry", "pocket-cube", ROOT / "docs/jugs.py"])
async def test_the_screen_audits_every_kind(file, set_limits):
    set_limits(2000, 500)
    async with open_tracer(file, weight="9") as driver:
        assert "Not admissible" in await driver.press("d down")
