"""Budgeted Tree Search (IBEX; Helmert, Lattimore, Lelis, Orseau and Sturtevant, 2019).

When raising the cut to the next f adds too few nodes, exponential search and then bisection find
a cut that at least doubles the expansion count. Each candidate cut is tested by a probe: a
depth-first search that is aborted when it exhausts its budget of expansions.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from idatui.algorithms.node_counts import NodeCounts, count_started_iterations
from idatui.algorithms.stepper import DepthFirstStepper
from idatui.core.search_rules import SearchRules
from idatui.core.step import (
    ABORT,
    BACKTRACK,
    FOUND,
    NO_PATH,
    PRUNE,
    SOLUTION,
    TERMINAL_KINDS,
    VISIT,
    Node,
    Step,
    StepDetail,
)

MIN_GROWTH = 2
"""The factor by which the expansion count must grow for a cut to be accepted."""
MAX_GROWTH = 8
"""The budget of a probe, as a multiple of the base expansion count."""


@dataclass(frozen=True, slots=True)
class BtsIterationState[State](StepDetail):
    """The detail of a step: the bounds proven so far, and the state of the current probe."""

    phase: Literal["plain", "doubling", "bisecting"]
    low: float
    """A lower bound on the cost of every path."""
    high: float = math.inf
    """The lowest cut that is known to exceed the budget."""
    base_expansions: int = 0
    """The expansion count that the next accepted cut must multiply by `MIN_GROWTH`."""
    excluded_visits: int = 0
    """The visits that are not expansions of this probe: earlier visits, and visits of goals."""
    goal_visit_count: int = 0
    abort_count: int = 0
    max_f: float = 0
    best_goal: Node[State] | None = None

    @property
    def budget(self) -> float:
        return math.inf if self.phase == "plain" else MAX_GROWTH * self.base_expansions

    @property
    def best_cost(self) -> float:
        return self.best_goal.g if self.best_goal else math.inf


def get_bts_state[State](step: Step[State]) -> BtsIterationState[State]:
    probe: BtsIterationState[State] | None = step.get_detail(BtsIterationState)
    return probe or BtsIterationState("plain", low=step.cut)


def count_bts_nodes[State](step: Step[State]) -> NodeCounts:
    probe = get_bts_state(step)
    node_count = step.visited + step.pruned + probe.abort_count
    return NodeCounts(
        step.visited - probe.goal_visit_count, node_count - count_started_iterations(step)
    )


def iter_bts_steps[State](search: SearchRules[State], step: Step[State]) -> Iterator[Step[State]]:
    """Yield every step that follows `step`."""
    on_stack = {node.state for node in step.stack}
    probe = get_bts_state(step)
    is_goal = search.problem.is_goal

    while step.kind not in TERMINAL_KINDS:
        top = step.top
        f_limit = search.get_f_limit(step.cut)
        if step.kind is VISIT and is_goal(step.node.state):
            probe = replace(
                probe,
                best_goal=step.node,
                excluded_visits=probe.excluded_visits + 1,
                goal_visit_count=probe.goal_visit_count + 1,
            )
            is_optimal = step.node.g <= probe.low + search.tolerance
            step = step.create_next_step(FOUND if is_optimal else SOLUTION, step.node)

        elif search.limits.get_stop_reason(step):
            step = search.create_stopped_step(step)

        elif step.kind not in (SOLUTION, ABORT) and (
            child := search.expander.get_next_child(top, step.next_child_index, f_limit, on_stack)
        ):
            if child.f > f_limit:
                step = step.create_next_step(PRUNE, child, search.tolerance)
            elif child.f >= probe.best_cost - search.tolerance:  # It cannot improve the best path.
                step = replace(step.create_next_step(PRUNE, child), next_cut=step.next_cut)
            else:
                if child.f > probe.max_f:
                    probe = replace(probe, max_f=child.f)
                expansion_count = step.visited - probe.excluded_visits
                if expansion_count >= probe.budget and not is_goal(child.state):
                    on_stack.clear()
                    probe = replace(probe, abort_count=probe.abort_count + 1)
                    step = step.create_next_step(ABORT, child)
                else:
                    on_stack.add(child.state)
                    step = step.create_next_step(VISIT, child)

        elif top:
            on_stack.remove(top.state)
            step = step.create_next_step(BACKTRACK, top)

        else:
            probe, cut = _plan_next_probe(probe, step, search.tolerance)
            if probe.low < probe.best_cost - search.tolerance:
                step = step.create_iteration_step(search.expander.create_start_node(), cut)
            elif probe.best_goal:
                step = step.create_next_step(FOUND, probe.best_goal)
            else:
                step = step.create_next_step(NO_PATH, search.expander.create_start_node())
        step.detail = probe
        yield step


class BtsStepper[State](DepthFirstStepper[State]):
    def _resume_search(self) -> Iterator[Step[State]]:
        return iter_bts_steps(self.search, self.step)


def _plan_next_probe[State](
    probe: BtsIterationState[State], last_step: Step[State], tolerance: float
) -> tuple[BtsIterationState[State], float]:
    """Return the state and cut of the next probe, after `probe` has ended at `last_step`."""
    low = probe.low
    high = probe.high
    expansion_count = last_step.visited - probe.excluded_visits
    if last_step.kind is ABORT:
        high = min(high, probe.max_f)
    else:
        low = max(low, min(last_step.next_cut, probe.best_cost))
    next_probe = replace(probe, low=low, high=high, excluded_visits=last_step.visited, max_f=0)

    has_reached_target = (
        last_step.kind is not ABORT and expansion_count >= MIN_GROWTH * probe.base_expansions
    )
    midpoint = (low + high) / 2
    has_converged = high < math.inf and not low + tolerance < midpoint < high - tolerance
    if has_reached_target or has_converged:
        base_expansions = max(expansion_count, MIN_GROWTH * probe.base_expansions)
        next_probe = replace(next_probe, high=math.inf, base_expansions=base_expansions)
        return replace(next_probe, phase="plain"), low
    if high == math.inf:
        return replace(next_probe, phase="doubling"), 2 * low
    return replace(next_probe, phase="bisecting"), midpoint
