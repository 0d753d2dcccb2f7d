"""A test case with explicit edges: a graph of the suite, a counterexample, or a board."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import heappop, heappush
from pathlib import Path
from typing import Any

from idatui.core.node_names import format_name_literal
from idatui.documents.document import Document
from idatui.documents.source_file import SourceFile
from idatui.loading import format_document, read_source
from idatui.settings import Settings
from idatui.teaching.program_testing.cases import Case, Edges, StatePath, simplify_number
from idatui.teaching.program_testing.conventions import copy_conventions


@dataclass(eq=False)
class GraphCase(Case):
    start: Any
    goals: tuple[Any, ...]
    edges: Mapping[Any, Edges]
    """It has a key for every state, as `estimates` has."""
    estimates: Mapping[Any, float]
    source: Document | None = None
    """The user's problem, if this case is that problem unchanged."""

    def __post_init__(self) -> None:
        if self.source:
            self.suffix = self.source.definition.SUFFIX

    def successors(self, state: Any) -> Edges:
        return self.edges.get(state, ())

    def is_goal(self, state: Any) -> bool:
        return state in self.goals

    def compute_heuristic(self, state: Any) -> float:
        return self.estimates[state]

    def iter_edges(self) -> Iterator[tuple[Any, Any, float]]:
        for state, edges in self.edges.items():
            for child, cost in edges:
                yield state, child, cost

    @cached_property
    def true_costs(self) -> dict[Any, float]:
        predecessors: dict[Any, list[tuple[int, float]]] = {state: [] for state in self.edges}
        states = list(self.edges)
        for index, state in enumerate(states):
            for child, cost in self.edges[state]:
                predecessors[child].append((index, cost))
        costs = dict.fromkeys(states, math.inf)
        heap: list[tuple[float, int]] = [
            (0, index) for index, state in enumerate(states) if state in self.goals
        ]
        while heap:
            distance, index = heappop(heap)
            if distance < costs[states[index]]:
                costs[states[index]] = distance
                for source_index, cost in predecessors[states[index]]:
                    heappush(heap, (distance + cost, source_index))
        return costs

    @cached_property
    def is_admissible(self) -> bool:
        return all(
            h <= self.true_costs[state] + self.tolerance for state, h in self.estimates.items()
        )

    @cached_property
    def is_consistent(self) -> bool:
        return self.is_admissible and all(
            self.estimates[state] <= cost + self.estimates[child] + self.tolerance
            for state, child, cost in self.iter_edges()
        )

    def with_edges(self, edges: Mapping[Any, Edges]) -> GraphCase:
        """Return a copy with `edges`, whose estimates are lowered to stay admissible.

        States without any edge are dropped, except the start, because a file cannot hold them.
        """
        targets = {child for children in edges.values() for child, _cost in children}
        edges = {
            state: children
            for state, children in edges.items()
            if children or state in targets or state == self.start
        }
        goals = tuple(goal for goal in self.goals if goal in edges)
        case = GraphCase(self.start, goals, edges, {})
        estimates = {state: min(self.estimates[state], case.true_costs[state]) for state in edges}
        return replace(case, estimates=estimates)

    def without_states(self, states: Collection[Any]) -> GraphCase:
        return self.with_edges(
            {
                state: [(child, cost) for child, cost in edges if child not in states]
                for state, edges in self.edges.items()
                if state not in states
            }
        )

    def serialize_for_worker(self) -> Mapping[str, Any]:
        return {
            "start": self.start,
            # A program that knows only one goal is correct if it finds the nearest.
            "goal": (self.cheapest_path or self.goals)[-1],
            "goals": self.goals,
            "edges": self.edges,
            "estimates": self.estimates,
        }

    def format_edge_lines(self) -> list[str]:
        return [
            f"{self._format_name(state)} -> {self._format_name(child)}: {simplify_number(cost)}"
            for state, child, cost in self.iter_edges()
        ]

    def format_estimate_lines(self) -> list[str]:
        return [
            f"h({self._format_name(state)}) = {simplify_number(h)}"
            for state, h in self.estimates.items()
        ]

    def create_document(self, settings: Settings) -> Document:
        document = self.source or self._graph_document
        return replace(document, settings=copy_conventions(settings, document.settings))

    def format_file(self, settings: Settings) -> str:
        return format_document(self.create_document(settings))

    def resolve_visits(self, entries: Sequence[Any]) -> StatePath:
        return tuple(map(self.convert_state, entries))

    def convert_state(self, internal_state: Any) -> Any:
        return self._states_by_name.get(internal_state, internal_state)

    @cached_property
    def _states_by_name(self) -> dict[str, Any]:
        return {self.format_states([state]): state for state in self.edges}

    @cached_property
    def _graph_document(self) -> Document:
        lines = [
            f"start: {self._format_name(self.start)}",
            f"goal: {', '.join(map(self._format_name, self.goals))}",
            "",
            *self.format_edge_lines(),
            *self.format_estimate_lines(),
        ]
        return read_source(SourceFile("\n".join(lines) + "\n", Path("counterexample.graph")))

    def _format_name(self, state: Any) -> str:
        return format_name_literal(self.format_states([state]))
