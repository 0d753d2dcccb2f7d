"""Collects and validates the nodes, edges, estimates and positions that a reader finds."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace
from pathlib import Path

from idatui.core.node_names import fold_name, format_name_literal, needs_quotes
from idatui.documents.cost_literals import format_cost_literal
from idatui.documents.document import Document
from idatui.documents.source_file import SourceFile, read_text
from idatui.domains.graph.cost_parser import CostParser
from idatui.domains.graph.positions import format_point
from idatui.domains.graph.problem import MAX_EDGES, Edge, Graph, Point
from idatui.errors import (
    AmbiguousFormatError,
    InputError,
    format_name_list,
    quote_value,
    suggest_alternative,
)
from idatui.i18n import _, format_thousands
lazy from idatui.domains.graph.estimates_format import read_estimates


class GraphBuilder:
    def __init__(self, source: SourceFile) -> None:
        self._source = source
        self.cost_parser = CostParser(source)
        self.nodes: dict[str, int | None] = {}
        """The line number of the first occurrence of each node."""
        self._edges: list[Edge] = []
        self._estimates: list[tuple[SourceFile, int | None, str, float]] = []
        self._positions: list[tuple[int | None, str, Point]] = []

    def consume_direction(self, default: bool | None) -> bool:
        """Return whether edges are undirected. If `default` is None, a flag is required."""
        is_directed = self._source.consume_option("directed") is not None
        is_undirected = self._source.consume_option("undirected") is not None
        if is_directed != is_undirected:
            return is_undirected
        if default is None or is_directed:
            raise AmbiguousFormatError(
                _("an edge list does not say which way edges go: give --directed or --undirected"),
                _("Which way do the edges go?"),
                {_("both ways"): {"undirected": ""}, _("one way"): {"directed": ""}},
            )
        return default

    def require_node(self, name: str) -> str:
        """Return `name`, or raise `InputError` if it has not been added."""
        if name not in self.nodes:
            hint = suggest_alternative(name, self.nodes)
            message = _("there is no node {name}: {hint}")
            raise InputError(message.format(name=quote_value(name), hint=hint))
        return name

    def add_node(self, name: str) -> None:
        if not name:
            raise InputError(_("a node's name is missing"))
        self.nodes.setdefault(name, self._source.line)
        self._check_size()

    def add_edge(self, source: str, target: str, cost: float, is_undirected: bool) -> None:
        self._edges.append(Edge(source, target, cost, is_undirected))
        for name in (source, target):
            if name not in self.nodes:
                self.add_node(name)
        if len(self._edges) > MAX_EDGES:
            self._check_size()

    def add_estimate(self, name: str, text: str) -> float:
        """Record the estimate `text` for the node `name`, and return its value."""
        value = self.cost_parser.parse_cost(text, may_be_infinite=True)
        self._estimates.append((self._source, self._source.line, name, value))
        self._check_size()
        return value

    def add_position(self, name: str, point: Point) -> None:
        self._positions.append((self._source.line, name, point))

    def check_spellings(self, explicit_names: Container[str]) -> None:
        """Reject two names with the same `fold_name` key, unless both are explicit."""
        spellings: dict[str, str] = {}
        for node, line in self.nodes.items():
            other = spellings.setdefault(fold_name(node), node)
            if other != node and not are_distinguished(node, other, explicit_names):
                self._source.line = line
                message = _(
                    "{name} and {other} are nearly the same name: use one spelling, or quote both"
                )
                raise InputError(message.format(name=quote_value(node), other=quote_value(other)))

    def _check_size(self) -> None:
        if (
            len(self._edges) > MAX_EDGES
            or max(len(self.nodes), len(self._estimates)) > 2 * MAX_EDGES
        ):
            raise InputError(
                _("a graph has at most {limit} edges").format(limit=format_thousands(MAX_EDGES))
            )

    def build_document(
        self,
        body: str | None = None,
        start: str | None = None,
        goals: tuple[str, ...] = (),
        note: str = "",
    ) -> Document:
        """`body` is the text of a `.graph` file. For another format it is None, and generated."""
        source = self._source
        if not self.nodes:
            raise InputError(_("there are no edges: write lines such as 'S -> A: 3'"))
        self.cost_parser.validate_separators()
        if (file := source.consume_option("estimates")) is not None:
            self._read_estimates(Path(file))
        graph = Graph(tuple(self.nodes), tuple(self._edges), {}, "", start, goals)
        estimates = self._resolve_estimates(graph)
        document = source.apply_options(Document(graph, note=note))
        all_goals = {*goals, *document.definition.goals}
        if "goal" in source.flags and source.get_header("goal"):
            all_goals |= set(graph.parse_states(source.get_header("goal")))
        missing = [node for node in self.nodes if node not in estimates and node not in all_goals]
        if estimates and missing and all_goals:
            self._check_malformed_cost(missing)
            message = _("there is no estimate for {nodes}: add lines such as 'h({node}) = 0'")
            raise InputError(message.format(nodes=format_name_list(missing), node=missing[0][:40]))
        graph = replace(graph, estimates=estimates, positions=self._resolve_positions(graph))
        graph = replace(graph, body=body or _format_body(graph))
        return replace(
            document,
            definition=graph.with_endpoints(document.definition.start, document.definition.goals),
        )

    def _check_malformed_cost(self, names: list[str]) -> None:
        """Reject a name such as 'G 1x', which is another node's name and a malformed cost."""
        for name in names:
            node, _space, cost = name.rpartition(" ")
            if node in self.nodes and cost[:1].isdigit():
                self._source.line = self.nodes[name]
                message = _("{cost} is not a cost: write a number after a colon, as in 'A -> B: 3'")
                raise InputError(message.format(cost=quote_value(cost)))

    def _read_estimates(self, path: Path) -> None:
        source = SourceFile(read_text(path), path)
        with source.annotate_errors_with_location():
            self._estimates = list(read_estimates(source, self.nodes))

    def _resolve_estimates(self, graph: Graph) -> dict[str, float]:
        estimates: dict[str, float] = {}
        for source, line, name, value in self._estimates:
            source.line = line
            with source.annotate_errors_with_location():
                if estimates.setdefault(node := graph.resolve_node_name(name), value) != value:
                    raise InputError(
                        _("{name} already has another estimate").format(name=quote_value(node))
                    )
        return estimates

    def _resolve_positions(self, graph: Graph) -> dict[str, Point]:
        positions: dict[str, Point] = {}
        for line, name, point in self._positions:
            self._source.line = line
            node = graph.resolve_node_name(name)
            if positions.setdefault(node, point) != point:
                message = _("{name} already has another position")
                raise InputError(message.format(name=quote_value(node)))
        self._source.line = None
        return positions


def are_distinguished(name: str, other: str, explicit_names: Container[str]) -> bool:
    """Both names must be in `explicit_names`, or the only one whose punctuation needs quotes."""
    names = [node for node in (name, other) if needs_quotes(node)] or [name, other]
    return all(node in explicit_names for node in names)


def _format_body(graph: Graph) -> str:
    key_counts = Counter(map(fold_name, graph.nodes))
    names = {
        node: format_name_literal(node, quote=key_counts[fold_name(node)] > 1)
        for node in graph.nodes
    }
    lines = []
    for source, target, cost, is_undirected in graph.edges:
        arrow = "--" if is_undirected else "->"
        lines.append(f"{names[source]} {arrow} {names[target]}: {format_cost_literal(cost)}")
    connected = {node for edge in graph.edges for node in (edge.source, edge.target)}
    lines += [f"node: {names[node]}" for node in graph.nodes if node not in connected]
    if graph.estimates:
        lines.append("")
    for node, estimate in graph.estimates.items():
        lines.append(f"h({names[node]}) = {format_cost_literal(estimate)}")
    if graph.positions:
        lines.append("")
    for node, point in graph.positions.items():
        lines.append(f"pos({names[node]}) = {format_point(point)}")
    return "\n".join(lines)
