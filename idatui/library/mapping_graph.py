"""Reads a graph from a mapping of mappings, whose nodes may be any hashable values."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import update_wrapper
from numbers import Number
from pathlib import Path
from typing import Any

from idatui.core.cost import validate_move_cost
from idatui.documents.document import Document
from idatui.documents.source_file import SourceFile
from idatui.domains.graph.builder import GraphBuilder
from idatui.domains.graph.networkx_format import COST_KEYS, create_unclear_cost_error
from idatui.domains.user_heuristic.facades import Problem
from idatui.domains.user_heuristic.loader import EstimateFunction
from idatui.errors import InputError


class MappingGraph:
    """A mapping from each node to a mapping from its children to their edges.

    Attributes:
        nodes: Maps the name that a node has in a `Graph` to the node.
    """

    def __init__(self, graph: Any) -> None:
        self._adjacency = getattr(graph, "adj", graph)
        self._is_multigraph = hasattr(graph, "is_multigraph") and graph.is_multigraph()
        if not isinstance(self._adjacency, Mapping):
            raise InputError(
                f"a problem is a path, a bundled name or a mapping, not a {type(graph).__name__}"
            )
        nodes = dict.fromkeys(self._adjacency)
        for node, children in self._adjacency.items():
            if not isinstance(children, Mapping):
                raise InputError(f"the children of {node!r} must be a mapping, such as {{'B': 3}}")
            nodes.update(dict.fromkeys(children))
        self.nodes = _index_nodes_by_name(list(nodes))
        self._names = {node: name for name, node in self.nodes.items()}

    def create_document(self, start: object, goal: object, flags: Mapping[str, str]) -> Document:
        """`goal` is a node, or else a collection of nodes."""
        builder = GraphBuilder(SourceFile("", Path(), flags))
        for name in self.nodes:
            builder.add_node(name)
        for source, children in self._adjacency.items():
            for target, value in children.items():
                for edge in value.values() if self._is_multigraph else [value]:
                    cost = _get_edge_cost(source, target, edge)
                    builder.add_edge(self._names[source], self._names[target], cost, False)
        goals = [goal]
        if isinstance(goal, Iterable) and not isinstance(goal, str) and not self._has_node(goal):
            goals = list(goal) or [None]
        goal_names = tuple(dict.fromkeys(self._get_name("goal", node) for node in goals))
        return builder.build_document(start=self._get_name("start", start), goals=goal_names)

    def _has_node(self, value: object) -> bool:
        with suppress(TypeError):  # It is not hashable.
            return value in self._names
        return False

    def _get_name(self, option: str, node: object) -> str:
        if self._has_node(node):
            return self._names[node]
        if node is None:
            raise InputError(f"a mapping has no {option}: pass {option}=NODE")
        raise InputError(f"{option}: there is no node {node!r}")

    def relabel_function(self, function: EstimateFunction) -> EstimateFunction:
        """Adapt a heuristic `function` of nodes to the names that a `Graph` passes."""
        nodes = self.nodes
        facade = None

        def estimate(name: str, problem: Any) -> object:
            nonlocal facade
            facade = facade or self._relabel_facade(problem)
            return function(nodes[name], facade)

        return update_wrapper(estimate, function, updated=())

    def _relabel_facade(self, problem: Any) -> Problem:
        nodes = self.nodes
        names = self._names
        goals = tuple(nodes[name] for name in problem.goals)
        facade = Problem(
            start=nodes[problem.start],
            goals=goals,
            nodes=tuple(names),
            is_goal=lambda node: problem.is_goal(names[node]),
            successors=lambda node: [
                (nodes[child], cost) for child, cost in problem.successors(names[node])
            ],
        )
        if len(goals) == 1:
            facade.goal = goals[0]
        return facade


def _index_nodes_by_name(nodes: Sequence[Hashable]) -> dict[str, Hashable]:
    """A name is `str(node)`, or `repr(node)` if that is needed to distinguish 1 from '1'."""
    for format_node in (str, repr):
        nodes_by_name = {format_node(node): node for node in nodes}
        if len(nodes_by_name) == len(nodes) and "" not in nodes_by_name:
            return nodes_by_name
    raise InputError("two nodes have the same repr: each node needs a distinct str or repr")


def _get_edge_cost(source: Hashable, target: Hashable, edge: object) -> float:
    """`edge` is a cost, or a mapping of attributes that is read as in a networkx edge list."""
    try:
        cost = validate_move_cost(_get_cost_attribute(edge) if isinstance(edge, Mapping) else edge)
        if cost == math.inf:
            raise InputError("the cost is infinite: omit the edge")
    except InputError as error:
        raise InputError(f"the edge from {source!r} to {target!r}: {error}") from None
    return cost


def _get_cost_attribute(attributes: Mapping[Any, object]) -> object:
    for key in COST_KEYS:
        if key in attributes:
            return attributes[key]
    for key, value in attributes.items():
        if isinstance(value, Number | Mapping) and not isinstance(value, bool):
            raise create_unclear_cost_error(str(key))
    return 1
