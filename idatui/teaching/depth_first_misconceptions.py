"""Runs of the IDA* loop with an injected fault. `misconceptions.py` has their table."""

import math
import sys
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from idatui.algorithms.ida.search import iter_ida_steps, iter_run_steps
from idatui.core.expansion import Expander
from idatui.core.policies import sort_by_f
from idatui.core.problem import Move
from idatui.core.search_rules import SearchRules
from idatui.core.step import BACKTRACK, FOUND, ITERATION, NO_PATH, PRUNE, VISIT, Node, Step

type Steps = Iterator[Step[Any]]
type CostRule = Callable[[SearchRules[Any], Node[Any], float], float]
"""Maps (search, parent, edge cost) to the g of the child."""


class _TransformedExpander(Expander[Any]):
    def __init__(
        self, search: SearchRules[Any], transform_node: Callable[[Node[Any], float], None]
    ) -> None:
        super().__init__(
            search.problem, search.policies, search.settings.style, search.capabilities
        )
        self._transform_node = transform_node

    def _create_node(
        self, parent: Node[Any] | None, child_index: int, move: Move[Any]
    ) -> Node[Any]:
        node = super()._create_node(parent, child_index, move)
        self._transform_node(node, move[1])
        return node


def _iter_with_nodes(
    search: SearchRules[Any], transform_node: Callable[[Node[Any], float], None]
) -> Steps:
    """`transform_node` modifies each new node. Its second argument is the edge cost."""
    rules = search.with_policies()
    rules.expander = _TransformedExpander(search, transform_node)
    return iter_run_steps(rules)


def iter_with_cost_rule(search: SearchRules[Any], compute_g: CostRule) -> Steps:
    def update_costs(node: Node[Any], cost: float) -> None:
        if node.parent:
            node.g = compute_g(search, node.parent, cost)
            node.f = node.g + node.h

    return _iter_with_nodes(search, update_costs)


def iter_sharing_g(search: SearchRules[Any]) -> Steps:
    """Reproduce `g += cost` in the loop over the children."""

    def update_parent(node: Node[Any], cost: float) -> None:
        if node.parent:
            node.parent.g = node.g

    return _iter_with_nodes(search, update_parent)


def compute_path_cost(search: SearchRules[Any], node: Node[Any]) -> float:
    """Return the true g of `node`, whose own g may be faulty."""
    return sum(
        min(cost for state, cost in search.problem.successors(parent.state) if state == child.state)
        for parent, child in pairwise(node.get_path())
    )


def iter_ignoring_h(search: SearchRules[Any], keeps_first_cut: bool) -> Steps:
    def remove_estimate(node: Node[Any], cost: float) -> None:
        if node.parent or not keeps_first_cut:
            node.f = node.g

    return _iter_with_nodes(search, remove_estimate)


def iter_with_cut_rule(
    search: SearchRules[Any],
    select_cut: Callable[[list[float]], float],
    counts_dead_ends: bool = False,
) -> Steps:
    """`select_cut` maps the pruned f values to the next cut. A dead end may count as infinity."""
    f_values: list[float] = []
    rules = search.with_policies(compute_next_cut=lambda step, tolerance: select_cut(f_values))
    previous_kind = ITERATION
    for step in iter_run_steps(rules):
        if step.kind is ITERATION:
            if f_values and step.cut == math.inf:
                yield replace(step, kind=NO_PATH)
                return
            f_values.clear()
        elif step.kind is PRUNE and step.node.f < math.inf:
            f_values.append(step.node.f)
        elif counts_dead_ends and step.kind is BACKTRACK and previous_kind is VISIT:
            f_values.append(math.inf)
        previous_kind = step.kind
        yield step


def iter_without_raising_cut(search: SearchRules[Any]) -> Steps:
    return iter_run_steps(search.with_policies(compute_next_cut=lambda step, tolerance: step.cut))


def iter_pruning_at_cut(search: SearchRules[Any], tests_start: bool, raises_cut: bool) -> Steps:
    """Prune f = cut too. Unless `raises_cut`, that f becomes the next cut, in an infinite loop."""
    cut = math.inf
    higher_f_values: list[float] = []

    def exceed_cut(node: Node[Any], cost: float) -> None:
        if node.f > search.get_f_limit(cut):
            higher_f_values.append(node.f)
        elif (node.parent or tests_start) and node.f >= cut - search.tolerance:
            node.f = sys.float_info.max

    def compute_next_cut(step: Step[Any], tolerance: float) -> float:
        if raises_cut:
            return min(higher_f_values, default=math.inf)
        return cut if has_pruned_at_cut else step.next_cut

    has_pruned_at_cut = False
    for step in _iter_with_nodes(
        search.with_policies(compute_next_cut=compute_next_cut), exceed_cut
    ):
        if step.kind is ITERATION:
            if step.cut == math.inf:
                yield replace(step, kind=NO_PATH)
                return
            cut = step.cut
            higher_f_values.clear()
            has_pruned_at_cut = False
        elif step.kind is PRUNE and step.node.f == sys.float_info.max:
            has_pruned_at_cut = True
        yield step


def iter_with_visited_set(
    search: SearchRules[Any], marks_pruned: bool = False, is_persistent: bool = False
) -> Steps:
    """Exclude each visited state until the iteration ends or, if `is_persistent`, for good."""
    visited_states = set[Any]()

    def get_excluded_states(parent: Node[Any] | None, on_stack: Container[Any]) -> Container[Any]:
        return visited_states if parent else ()

    for step in iter_ida_steps(search.with_policies(get_excluded_states=get_excluded_states)):
        if step.kind is ITERATION and not is_persistent:
            visited_states.clear()
        elif step.kind is VISIT or (marks_pruned and step.kind is PRUNE):
            visited_states.add(step.state)
        yield step


def iter_marking_on_push(search: SearchRules[Any], marks_pruned: bool) -> Steps:
    """Add all the children of a node to one visited set, before the first of them is visited."""
    generated_states = set[Any]()
    excluded_states: dict[Node[Any] | None, Container[Any]] = {None: ()}
    rules = search.with_policies(get_excluded_states=lambda parent, stack: excluded_states[parent])
    for step in iter_ida_steps(rules):
        if step.kind is ITERATION:
            generated_states = {step.state}
        elif step.kind is VISIT:
            children = list(search.expander.iter_children(step.node, 0, math.inf, ()))
            excluded_states[step.node] = generated_states & {child.state for child in children}
            f_limit = math.inf if marks_pruned else search.get_f_limit(step.cut)
            generated_states.update(child.state for child in children if child.f <= f_limit)
        elif step.kind is BACKTRACK:
            del excluded_states[step.node]
        yield step


def iter_worst_first(search: SearchRules[Any]) -> Steps:
    """Sort by descending f, with ties in the given order. The style `lifo` reverses ties too."""

    def order_children(problem: object, state: Any, moves: list[Move[Any]]) -> list[Move[Any]]:
        negated_moves = [(index, 0.0, 0 - (cost + h)) for index, (_, cost, h) in enumerate(moves)]
        return [moves[move[0]] for move in sort_by_f(search.problem, state, negated_moves)]

    return iter_run_steps(search.with_policies(order_children=order_children))


def iter_accepting_pruned_goal(search: SearchRules[Any]) -> Steps:
    for step in iter_run_steps(search):
        if step.kind is PRUNE and search.problem.is_goal(step.state):
            yield from _iter_goal_steps(step, step.node)
            return
        yield step


def iter_accepting_generated_goal(search: SearchRules[Any]) -> Steps:
    for step in iter_run_steps(search):
        yield step
        if step.kind is VISIT and not search.problem.is_goal(step.state):
            for child in search.expander.iter_children(step.node, 0, math.inf, ()):
                if search.problem.is_goal(child.state) and child.f > step.cut:
                    yield from _iter_goal_steps(step, child)
                    return


def _iter_goal_steps(step: Step[Any], goal: Node[Any]) -> Steps:
    yield step.create_next_step(VISIT, goal)
    yield step.create_next_step(FOUND, goal)


def iter_prunes_as_visits(search: SearchRules[Any]) -> Steps:
    return (
        step.create_next_step(VISIT, step.node) if step.kind is PRUNE else step
        for step in iter_run_steps(search)
    )
