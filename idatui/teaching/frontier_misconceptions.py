"""Runs of the frontier loop with an injected fault. `misconceptions.py` has their table."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from idatui.algorithms.frontier.stepper import FrontierStepper
from idatui.core.capabilities import Priority
from idatui.core.search_rules import SearchRules
from idatui.core.state_index import StateIndex
from idatui.core.step import FOUND, OPEN, REOPEN, TERMINAL_KINDS, VISIT, Node, Step

type Steps = Iterator[Step[Any]]
type Edges = list[tuple[Any, float]]
type EdgeTransform = Callable[[Node[Any], Edges], Edges]
"""Maps (expanded node, its children with their costs) to the edges that the faulty search uses."""


class _TransformedRules(SearchRules[Any]):
    def __init__(self, search: SearchRules[Any], transform_edges: EdgeTransform) -> None:
        super().__init__(search.problem, search.settings, search.capabilities, search.policies)
        self._transform_edges = transform_edges
        self.expanded_node = search.expander.create_start_node()

    def create_state_index(self) -> StateIndex[Any]:
        return StateIndex(self._get_edges)

    def _get_edges(self, state: Any) -> Edges:
        edges = [(child, cost) for child, cost, _h in self.expander.compute_moves(state)]
        return self._transform_edges(self.expanded_node, edges)


def iter_with_edges(search: SearchRules[Any], transform_edges: EdgeTransform) -> Steps:
    rules = _TransformedRules(search, transform_edges)
    for step in FrontierStepper(rules).iter_steps():
        if step.kind is VISIT:  # The loop expands the node only after this step is consumed.
            rules.expanded_node = step.node
        yield step


def iter_with_priority(search: SearchRules[Any], priority: Priority) -> Steps:
    capabilities = replace(search.capabilities, priority=priority)
    rules = SearchRules(search.problem, search.settings, capabilities, search.policies)
    return FrontierStepper(rules).iter_steps()


def iter_last_child_first(search: SearchRules[Any]) -> Steps:
    return iter_with_edges(search, lambda node, edges: edges[::-1])


def iter_closing_on_generation(search: SearchRules[Any]) -> Steps:
    generated_states = {search.problem.start}

    def remove_generated(node: Node[Any], edges: Edges) -> Edges:
        new_edges = [(child, cost) for child, cost in edges if child not in generated_states]
        generated_states.update(child for child, _cost in edges)
        return new_edges

    return iter_with_edges(search, remove_generated)


def iter_generated_as_visits(search: SearchRules[Any]) -> Steps:
    """List each node when it is opened. The list ends with the run, after any goal in it."""
    for step in FrontierStepper(search).iter_steps():
        if step.kind in (OPEN, REOPEN):
            yield replace(step, kind=VISIT)
        elif step.kind in TERMINAL_KINDS:
            yield step


def iter_path_as_visits(search: SearchRules[Any], max_visit_count: int = 10_000) -> Steps:
    for step in FrontierStepper(search).iter_steps():
        if step.kind is FOUND:
            yield from (replace(step, kind=VISIT, node=node) for node in step.node.get_path())
        if step.kind in TERMINAL_KINDS:
            yield step
        elif step.visited > max_visit_count:
            yield search.create_stopped_step(step)
            return
