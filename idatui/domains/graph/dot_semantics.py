"""The semantics of Graphviz DOT: evaluates statements into nodes and edges with attributes."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise, product

from idatui.core.node_names import normalize_node_name
from idatui.documents.source_file import SourceFile
from idatui.documents.worker_thread import check_interruption
from idatui.domains.graph.dot_syntax import (
    Attributes,
    CompoundStatement,
    DefaultsStatement,
    Id,
    Statement,
    Subgraph,
    parse_dot,
)
from idatui.domains.graph.problem import MAX_EDGES
from idatui.errors import InputError, quote_value
from idatui.i18n import _, format_thousands

MAX_ATTRIBUTE_CHARACTERS = 30_000_000
"""Bounds the work when a long attribute list applies to many nodes or edges."""


@dataclass(slots=True)
class DotNode:
    id: Id
    """The first occurrence of the node's ID."""
    attributes: Attributes


@dataclass(slots=True)
class DotEdge:
    tail: str
    head: str
    line: int | None
    attributes: Attributes


@dataclass
class DotGraph:
    is_strict: bool
    is_directed: bool
    nodes: dict[str, DotNode] = field(default_factory=dict)
    """By normalized ID, in order of first occurrence."""
    edges: list[DotEdge] = field(default_factory=list)


@dataclass(slots=True)
class _Scope:
    """The state of a graph or subgraph. It persists, since a named subgraph can be reopened."""

    parent: _Scope | None = None
    defaults: dict[str, Attributes] = field(default_factory=lambda: {"node": {}, "edge": {}})
    """Only those that this scope sets; the others are inherited at the time of use."""
    members: dict[str, None] = field(default_factory=dict)
    """An ordered set of node IDs, including those of nested subgraphs."""
    subgraphs: dict[str, _Scope] = field(default_factory=dict)

    def add_member(self, node_id: str) -> None:
        if self.parent and node_id not in self.members:
            self.members[node_id] = None
            self.parent.add_member(node_id)

    def get_defaults(self, kind: str) -> Attributes:
        """Return a new dictionary of the defaults in effect for `kind`, `node` or `edge`."""
        defaults = self.parent.get_defaults(kind) if self.parent else {}
        defaults.update(self.defaults[kind])
        return defaults

    def open_subgraph(self, name: str | None) -> _Scope:
        if name is None:
            return _Scope(self)
        return self.subgraphs.setdefault(name, _Scope(self))


def evaluate_dot(source: SourceFile) -> DotGraph:
    """Return the nodes and edges that Graphviz creates for `source.text`."""
    tree = parse_dot(source)
    graph = DotGraph(tree.is_strict, tree.is_directed)
    _Evaluator(source, graph).evaluate_statements(tree.statements, _Scope())
    return graph


class _Evaluator:
    def __init__(self, source: SourceFile, graph: DotGraph) -> None:
        self._source = source
        self._graph = graph
        self._edges_by_identity: dict[tuple[str, str, str], DotEdge] = {}
        self._edge_count = 0
        self._attribute_character_count = 0

    def evaluate_statements(self, statements: list[Statement], scope: _Scope) -> None:
        for statement in statements:
            if not isinstance(statement, DefaultsStatement):
                self._evaluate_compound(statement, scope)
            elif statement.kind != "graph":
                scope.defaults[statement.kind].update(statement.attributes)

    def _evaluate_compound(self, statement: CompoundStatement, scope: _Scope) -> None:
        groups = [self._evaluate_operand(operand, scope) for operand in statement.operands]
        if not statement.operators and not isinstance(statement.operands[0], Subgraph):
            self._count_attributes(statement.attributes, len(groups[0]))
            for node_id in groups[0]:
                self._graph.nodes[node_id].attributes.update(statement.attributes)
        for operator, (tails, heads) in zip(statement.operators, pairwise(groups), strict=True):
            self._source.line = operator.line
            self._check_operator(operator.value)
            if tails and heads:
                self._add_edges(tails, heads, scope.get_defaults("edge"), statement.attributes)

    def _evaluate_operand(self, operand: list[Id] | Subgraph, scope: _Scope) -> Collection[str]:
        if not isinstance(operand, Subgraph):
            return [self._add_node(node, scope) for node in operand]
        subgraph = scope.open_subgraph(operand.name)
        self.evaluate_statements(operand.statements, subgraph)
        return subgraph.members

    def _add_node(self, node: Id, scope: _Scope) -> str:
        node_id = normalize_node_name(node.text)
        self._source.line = node.line
        if node_id not in self._graph.nodes:
            defaults = scope.get_defaults("node")
            self._count_attributes(defaults, 1)
            self._graph.nodes[node_id] = DotNode(node, defaults)
        scope.add_member(node_id)
        return node_id

    def _check_operator(self, operator: str) -> None:
        expected = "->" if self._graph.is_directed else "--"
        if operator != expected:
            keyword = "digraph" if self._graph.is_directed else "graph"
            message = _("{operator} is not allowed in a {keyword}: write {expected}")
            raise InputError(
                message.format(
                    operator=quote_value(operator),
                    keyword=quote_value(keyword),
                    expected=quote_value(expected),
                )
            )

    def _add_edges(
        self,
        tails: Collection[str],
        heads: Collection[str],
        defaults: Attributes,
        attributes: Attributes,
    ) -> None:
        pair_count = len(tails) * len(heads)
        self._edge_count += pair_count
        if self._edge_count > MAX_EDGES:
            raise InputError(
                _("a graph has at most {limit} edges").format(limit=format_thousands(MAX_EDGES))
            )
        self._count_attributes(defaults | attributes, pair_count)
        for tail, head in product(tails, heads):
            check_interruption()
            identity = self._get_edge_identity(tail, head, attributes)
            if identity and (edge := self._edges_by_identity.get(identity)):
                edge.attributes.update(attributes)
                continue
            edge = DotEdge(tail, head, self._source.line, defaults | attributes)
            self._graph.edges.append(edge)
            if identity:
                self._edges_by_identity[identity] = edge

    def _get_edge_identity(
        self, tail: str, head: str, attributes: Attributes
    ) -> tuple[str, str, str] | None:
        """Return the value that statements for the same edge share, or None for a new edge."""
        if self._graph.is_strict:
            key = ""
        elif "key" in attributes:
            key = attributes["key"].text
        else:
            return None
        if self._graph.is_directed or tail < head:
            return tail, head, key
        return head, tail, key

    def _count_attributes(self, attributes: Attributes, element_count: int) -> None:
        size = sum(len(name) + len(value.text) for name, value in attributes.items())
        self._attribute_character_count += size * element_count
        if self._attribute_character_count > MAX_ATTRIBUTE_CHARACTERS:
            message = _("the attributes of all nodes and edges exceed {limit} characters")
            raise InputError(message.format(limit=format_thousands(MAX_ATTRIBUTE_CHARACTERS)))
