"""Greedy reduction of a failing graph to a locally minimal one."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import batched
from typing import Any

from idatui.teaching.program_testing.graph_case import GraphCase
from idatui.teaching.program_testing.suite import is_tractable

_MAX_SECONDS = 20
_INNER_NAMES = "ABCDEFHIJKLMNOPQR"


def shrink_case(case: GraphCase, is_failing: Callable[[GraphCase], bool]) -> GraphCase:
    """Return a smaller case that `is_failing` accepts. Its estimates are admissible."""
    deadline = time.monotonic() + _MAX_SECONDS
    reducers = _remove_states, _merge_states, _remove_edges, _reduce_numbers, _rename_states
    previous_case = None
    while case is not previous_case:
        previous_case = case
        for iter_candidates in reducers:
            candidates = iter_candidates(case)
            while (candidate := next(candidates, None)) and time.monotonic() < deadline:
                if _is_fair_reduction(case, candidate) and is_failing(candidate):
                    case = candidate
                    candidates = iter_candidates(case)
    return case


def _is_fair_reduction(case: GraphCase, candidate: GraphCase) -> bool:
    """Reject a `candidate` that could fail for a new reason, or that no file can hold."""
    has_start_edge = any(candidate.start in edge[:2] for edge in candidate.iter_edges())
    if not (candidate.goals and has_start_edge):
        return False
    if bool(case.cheapest_path) != bool(candidate.cheapest_path):
        return False
    return is_tractable(candidate) or not is_tractable(case)


def _list_removable_states(case: GraphCase) -> list[Any]:
    return [state for state in case.edges if state != case.start and (state,) != case.goals]


def _remove_states(case: GraphCase) -> Iterator[GraphCase]:
    states = _list_removable_states(case)
    batch_size = len(states)
    while batch_size:
        for batch in batched(states, batch_size, strict=False):
            yield case.without_states(set(batch))
        batch_size //= 2


def _merge_states(case: GraphCase) -> Iterator[GraphCase]:
    """Bypass one state, or make a child of the start the new start."""
    for removed in _list_removable_states(case):
        edges = {}
        for state in case.edges:
            costs: dict[Any, float] = {}
            for child, cost in case.edges[state]:
                continuations = case.edges[removed] if child == removed else [(child, 0)]
                for target, extra_cost in continuations:
                    if target not in (state, removed):
                        costs[target] = min(cost + extra_cost, costs.get(target, math.inf))
            if state != removed:
                edges[state] = list(costs.items())
        yield case.with_edges(edges)
    for child, _cost in case.edges[case.start]:
        if child != case.start and not case.is_goal(child):
            yield replace(case, start=child).without_states({case.start})


def _remove_edges(case: GraphCase) -> Iterator[GraphCase]:
    for state, edges in case.edges.items():
        for index in range(len(edges)):
            yield case.with_edges({**case.edges, state: [*edges[:index], *edges[index + 1 :]]})


def _list_smaller_numbers(value: float, minimum: int) -> list[float]:
    if value == math.inf:
        return [minimum]
    numbers = minimum, int(value // 2), math.ceil(value) - 1
    return [number for number in dict.fromkeys(numbers) if minimum <= number < value]


def _reduce_numbers(case: GraphCase) -> Iterator[GraphCase]:
    for state, edges in case.edges.items():
        for h in _list_smaller_numbers(case.estimates[state], 0):
            yield replace(case, estimates={**case.estimates, state: h}).with_edges(case.edges)
        for index, (child, cost) in enumerate(edges):
            for smaller_cost in _list_smaller_numbers(cost, 1):
                new_edges = [*edges[:index], (child, smaller_cost), *edges[index + 1 :]]
                yield case.with_edges({**case.edges, state: new_edges})


def _rename_states(case: GraphCase) -> Iterator[GraphCase]:
    inner_states = sorted(_list_removable_states(case), key=str)
    if len(inner_states) > len(_INNER_NAMES):
        return
    names = dict(zip(inner_states, _INNER_NAMES, strict=False))
    names |= {case.goals[0]: "G", case.start: "S"}
    if set(names) != set(names.values()):
        edges = {
            names[state]: [(names[child], cost) for child, cost in state_edges]
            for state, state_edges in case.edges.items()
        }
        estimates = {names[state]: h for state, h in case.estimates.items()}
        goals = tuple(names[goal] for goal in case.goals)
        yield GraphCase("S", goals, edges, estimates).with_edges(edges)
