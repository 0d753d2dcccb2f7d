"""A graph of named nodes with given estimates."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from idatui.cooperative import SlicedTask, run_to_completion
from idatui.core.cost import Arithmetic, CostRange, choose_arithmetic
from idatui.core.goal_distance import GoalDistanceTable
from idatui.core.limits import MAX_DEPTH
from idatui.core.node_names import (
    QUOTED_NAME,
    TYPOGRAPHIC_QUOTED_NAME,
    format_name_literal,
    parse_node_name,
    read_verbatim_name,
)
from idatui.core.problem import EnumerableProblem
from idatui.core.problem_definition import ProblemDefinition
from idatui.documents.worker_thread import check_interruption
from idatui.errors import InputError, quote_value, suggest_alternative
from idatui.i18n import _, format_thousands, ngettext
from idatui.settings import Settings

MAX_EDGES = 200_000


class Point(NamedTuple):
    x: float
    y: float
    """Increases downward."""


class Edge(NamedTuple):
    source: str
    target: str
    cost: float
    is_undirected: bool


@dataclass(frozen=True)
class Graph(ProblemDefinition[str]):
    KIND = "graph"
    SUFFIX = ".graph"
    OPTIONS = frozenset({"start", "goal"})
    HEURISTICS = ("given", "zero", "perfect")

    nodes: tuple[str, ...]
    edges: tuple[Edge, ...]
    estimates: Mapping[str, float] = field(hash=False)
    body: str
    """The source text of the edges, estimates and positions, kept verbatim with its comments."""
    start: str | None = None
    goals: tuple[str, ...] = ()
    positions: Mapping[str, Point] = field(default=frozendict(), hash=False)
    """The coordinates that the file gives, for some or all of the nodes."""

    def create_problem(self, settings: Settings) -> GraphProblem:
        if self.start is None:
            raise InputError(_("the graph has no start: give --start NAME"))
        if not self.goals:
            raise InputError(_("the graph has no goal: give --goal NAME"))
        max_depth = MAX_DEPTH if settings.repeats in ("parent", "none") else len(self.nodes)
        arithmetic = choose_arithmetic(
            *self._cost_ranges, settings.weight, max_depth, settings.uses_user_heuristic
        )
        return GraphProblem(
            self, self.start, self.resolve_heuristic(settings), settings.weight, arithmetic
        )

    @cached_property
    def _cost_ranges(self) -> tuple[CostRange, CostRange]:
        """The ranges of the edge costs and of the estimates."""
        edge_costs = (edge.cost for edge in self.edges)
        return CostRange.from_values(edge_costs), CostRange.from_values(self.estimates.values())

    @cached_property
    def successors(self) -> dict[str, list[tuple[str, float]]]:
        """The (target, cost) pairs of each node, in file order and without duplicates."""
        moves: dict[str, dict[tuple[str, float], None]] = {node: {} for node in self.nodes}
        for source, target, cost, is_undirected in self.edges:
            moves[source][target, cost] = None
            if is_undirected:
                moves[target][source, cost] = None
        return {node: list(pairs) for node, pairs in moves.items()}

    @cached_property
    def node_indexes(self) -> dict[str, int]:
        return {node: index for index, node in enumerate(self.nodes)}

    @cached_property
    def predecessors(self) -> list[list[tuple[int, float]]]:
        """The (source index, cost) pairs of each node, by node index."""
        indexes = self.node_indexes
        predecessors: list[list[tuple[int, float]]] = [[] for _node in indexes]
        for source, source_index in indexes.items():
            check_interruption()
            for target, cost in self.successors[source]:
                predecessors[indexes[target]].append((source_index, cost))
        return predecessors

    @cached_property
    def _nodes_by_folded_name(self) -> dict[str, list[str]]:
        folded: dict[str, list[str]] = {}
        for node in self.nodes:
            folded.setdefault(node.casefold(), []).append(node)
        return folded

    def find_case_variants(self, name: str) -> list[str]:
        """Return the nodes that equal `name` in a case-insensitive comparison."""
        return self._nodes_by_folded_name.get(name.casefold(), [])

    def resolve_node_name(self, name: str) -> str:
        variants = self.find_case_variants(name)
        if name in variants:
            return name
        if len(variants) == 1:
            return variants[0]
        # A header may quote a name whose own quotes are removed in the body: "'A'" for 'A'.
        if len(unquoted := self.find_case_variants(parse_node_name(name))) == 1:
            return unquoted[0]
        raise InputError(
            _("there is no node {name}: {hint}").format(
                name=quote_value(name), hint=suggest_alternative(name, variants or self.nodes)
            )
        )

    def _read_name(self, text: str) -> str:
        """Normalize `text`, unless it is a node that only its verbatim spelling identifies."""
        name = read_verbatim_name(text)
        return name if name in self.find_case_variants(name) else parse_node_name(text)

    def parse_states(self, text: str, settings: Settings | None = None) -> tuple[str, ...]:
        if self.find_case_variants(single_name := self._read_name(text)):
            return (self.resolve_node_name(single_name),)
        parts = re.findall(rf"\s*(?:{QUOTED_NAME}|{TYPOGRAPHIC_QUOTED_NAME})|[^,;]+", text)
        names = [name for part in parts if (name := self._read_name(part))] or [""]
        return tuple(dict.fromkeys(map(self.resolve_node_name, names)))

    def format_states(self, states: Iterable[str], settings: Settings | None = None) -> str:
        names = [format_name_literal(state) for state in states]
        text = ", ".join(names)
        # If the comma-separated list is itself a node's name, semicolons disambiguate it.
        return "; ".join(names) if self.find_case_variants(text) else text

    def with_endpoints(self, start: str | None, goals: Iterable[str]) -> Graph:
        """Return a copy. A former goal without an estimate gets an explicit estimate of 0."""
        graph = replace(self, start=start, goals=tuple(goals))
        if not graph.goals or not self.estimates:
            return graph
        covered = {*self.estimates, *graph.goals}
        missing = [node for node in self.nodes if node not in covered]
        return replace(
            graph,
            estimates={**self.estimates, **dict.fromkeys(missing, 0.0)},
            body=self.body + "".join(f"\nh({format_name_literal(node)}) = 0" for node in missing),
        )

    def format_size(self) -> str:
        return ngettext("{count} node", "{count} nodes", len(self.nodes)).format(
            count=format_thousands(len(self.nodes))
        )


class GraphProblem(EnumerableProblem[str]):
    """A graph as a search problem."""

    def __init__(
        self, graph: Graph, start: str, heuristic: str, weight: float, arithmetic: Arithmetic
    ) -> None:
        self._arithmetic = arithmetic
        self.tolerance = arithmetic.tolerance
        self.graph = graph
        self.start = start
        self.weight = weight
        self._goals = frozenset(graph.goals)
        self._heuristic = heuristic

    def successors(self, state: str) -> list[tuple[str, float]]:
        return self._arithmetic.convert_moves(self.graph.successors[state])

    def is_goal(self, state: str) -> bool:
        return state in self._goals

    def compute_heuristic(self, state: str) -> float:
        if self._heuristic == "perfect":
            h = run_to_completion(self.compute_true_cost(state))
        else:
            h = self.graph.estimates.get(state, 0.0) if self._heuristic == "given" else 0.0
        return self._arithmetic.convert_cost(h) if h < math.inf else h

    def iter_states(self) -> Iterable[str]:
        return self.graph.nodes

    def check_solvable(self) -> SlicedTask[bool]:
        return (yield from self.compute_true_cost(self.start)) < math.inf

    def compute_true_cost(self, state: str) -> SlicedTask[float]:
        return self._distance_table.compute_distance(self.graph.node_indexes[state])

    def find_cheapest_path(self) -> SlicedTask[list[tuple[str, float]]]:
        path = yield from self._distance_table.find_path(self.graph.node_indexes[self.start])
        return [(self.graph.nodes[index], distance) for index, distance in path]

    def prepare_heuristic(self) -> SlicedTask[None]:
        if self._heuristic == "perfect":
            yield from self._distance_table.compute_all()

    @cached_property
    def _distance_table(self) -> GoalDistanceTable:
        indexes = self.graph.node_indexes
        predecessors = self.graph.predecessors
        convert_moves = self._arithmetic.convert_moves
        return GoalDistanceTable(
            len(indexes),
            map(indexes.__getitem__, self.graph.goals),
            lambda index: convert_moves(predecessors[index]),
            lambda index: 0.0,
        )
