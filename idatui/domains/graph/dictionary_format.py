"""Graphs as JSON or Python data: adjacency dictionaries, and networkx node-link data."""

import re
from collections.abc import Mapping

from idatui.core.node_names import normalize_node_name
from idatui.documents.document import Document
from idatui.documents.literals import Dictionary, Literal, Number, parse_variables
from idatui.documents.source_file import SourceFile
from idatui.documents.worker_thread import check_interruption
from idatui.domains.graph.builder import GraphBuilder
from idatui.domains.graph.networkx_format import COST_KEYS, create_unclear_cost_error
from idatui.domains.graph.positions import parse_point
from idatui.errors import (
    AmbiguousFormatError,
    InputError,
    format_name_list,
    quote_value,
    suggest_alternative,
)
from idatui.i18n import _

_ESTIMATE_NAME = re.compile(r"(?i)(^|_)h\d*($|_)|heur|estim|sld|straight")
_START_NAME = re.compile(r"(?i)(start|initial|inicio|origen)(_?(node|state))?")
_GOAL_NAME = re.compile(r"(?i)(goal|destino|objetivo|meta)(_?(node|state))?s?")
_GRAPH_KEYS = ("graph", "grafo", "edges", "adjacency")
_TEXT_KEYS = ("name", "title", "note", "description")
_NODE_LINK_KEYS = ("nodes", "links", "edges", "directed", "multigraph", "graph")


def read_dictionary(source: SourceFile) -> Document:
    return read_variables(source, parse_variables(source))


def has_graph(variables: Mapping[str, Literal]) -> bool:
    return any(map(_is_graph, variables.values()))


def read_variables(source: SourceFile, variables: Mapping[str, Literal]) -> Document:
    """Build a graph from one of `variables`, with the estimates and endpoints in the others."""
    return _DictionaryReader(source).read_document(variables)


def _is_graph(literal: Literal) -> bool:
    """Whether it is a dictionary of collections, and not one of names to (x, y) positions."""
    if not isinstance(literal.value, Dictionary):
        return False
    return any(
        isinstance(item.value, Dictionary | list)
        and (isinstance(key.value, Number) or not _is_point(item))
        for key, item in literal.value.items
    )


def _is_point(literal: Literal) -> bool:
    items = literal.value
    return (
        isinstance(items, list)
        and len(items) == 2
        and all(isinstance(item.value, Number) for item in items)
    )


class _DictionaryReader:
    def __init__(self, source: SourceFile) -> None:
        self._source = source
        self._builder = GraphBuilder(source)

    def read_document(self, variables: Mapping[str, Literal]) -> Document:
        graph = self._select_graph(variables)
        fields = self._parse_fields(graph)
        if "nodes" in fields and ("links" in fields or "edges" in fields):
            variables = {**variables, **self._get_extra_fields(fields, _NODE_LINK_KEYS)}
            self._add_node_link_data(fields)
        elif key := next(
            (key for key in _GRAPH_KEYS if key in fields and _is_graph(fields[key])), ""
        ):
            variables = self._get_extra_fields(fields, (key,))
            self._add_adjacency(self._parse_fields(fields[key]))
        else:
            self._add_adjacency(fields)
        if "estimates" not in self._source.flags:
            self._add_estimates(variables)
        starts = self._parse_endpoints(variables, _START_NAME)
        if len(starts) > 1:
            raise InputError(_("there is only one start: give one"))
        goals = self._parse_endpoints(variables, _GOAL_NAME)
        self._source.line = None
        return self._builder.build_document(start=next(iter(starts), None), goals=goals)

    def _select_graph(self, variables: Mapping[str, Literal]) -> Literal:
        graphs = {name: literal for name, literal in variables.items() if _is_graph(literal)}
        if not graphs:
            raise InputError(_("there is no dictionary such as {'S': {'A': 3}, 'A': {}}"))
        name = self._source.consume_option("variable")
        if name is None and len(graphs) > 1:
            message = _("there are several graphs: give --variable with one of {names}")
            raise AmbiguousFormatError(
                message.format(names=format_name_list(graphs)),
                _("Which variable is the graph?"),
                {name: {"variable": name} for name in graphs},
            )
        if name is not None and name not in graphs:
            message = _("{option} cannot be {value}: {hint}")
            hint = suggest_alternative(name, graphs)
            raise InputError(message.format(option="variable", value=quote_value(name), hint=hint))
        return graphs[next(iter(graphs)) if name is None else name]

    def _get_extra_fields(
        self, fields: dict[str, Literal], graph_keys: tuple[str, ...]
    ) -> dict[str, Literal]:
        """Return the estimates and endpoints beside the graph, and reject any unknown key."""
        extra_fields = {}
        for key, literal in fields.items():
            if (
                _ESTIMATE_NAME.search(key)
                or _START_NAME.fullmatch(key)
                or _GOAL_NAME.fullmatch(key)
            ):
                extra_fields[key] = literal
            elif key not in (*graph_keys, *_TEXT_KEYS):
                self._source.line = literal.line
                hint = suggest_alternative(key, [*graph_keys, "heuristic", "start", "goal"])
                message = _("{key} is not a known key: {hint}")
                raise InputError(message.format(key=quote_value(key), hint=hint))
        return extra_fields

    def _add_adjacency(self, fields: dict[str, Literal]) -> None:
        is_undirected = self._builder.consume_direction(default=False)
        for name, children in fields.items():
            check_interruption()
            self._source.line = children.line
            self._builder.add_node(name)
            if isinstance(children.value, Dictionary):
                edges = [
                    (child, self._parse_cost(cost))
                    for child, cost in self._parse_fields(children).items()
                ]
            elif children.value is None and children.line:
                edges = []
            else:
                edges = [self._parse_list_edge(item, fields) for item in self._parse_list(children)]
            for child, cost in edges:
                self._builder.add_edge(name, child, cost, is_undirected)

    def _parse_list_edge(self, item: Literal, nodes: Mapping[str, Literal]) -> tuple[str, float]:
        """Parse a (child, cost) pair, or a child alone, which may be a tuple such as (0, 1)."""
        if (
            isinstance(item.value, list)
            and len(item.value) == 2
            and self._parse_name(item) not in nodes
        ):
            return self._parse_name(item.value[0]), self._parse_cost(item.value[1])
        name = self._parse_name(item)
        if isinstance(item.value, list) and name not in nodes:
            raise InputError(_("{name} is not a (child, cost) pair").format(name=quote_value(name)))
        return name, 1.0

    def _add_node_link_data(self, fields: dict[str, Literal]) -> None:
        directed = fields.get("directed", Literal(None, None)).value
        is_undirected = self._builder.consume_direction(
            default=not directed if isinstance(directed, bool) else None
        )
        for node in self._parse_list(fields["nodes"]):
            attributes = (
                self._parse_fields(node) if isinstance(node.value, Dictionary) else {"id": node}
            )
            name = self._pop_name(attributes, "id")
            self._builder.add_node(name)
            for key, literal in attributes.items():
                if _ESTIMATE_NAME.search(key):
                    self._builder.add_estimate(name, self._parse_name(literal))
                elif key == "pos" and (point := parse_point(self._parse_name(literal))):
                    self._builder.add_position(
                        name, point._replace(y=-point.y)
                    )  # Upward in networkx.
        for key in ("links", "edges"):
            for link in self._parse_list(fields.get(key, Literal(None, []))):
                check_interruption()
                attributes = self._parse_fields(link)
                source = self._builder.require_node(self._pop_name(attributes, "source"))
                target = self._builder.require_node(self._pop_name(attributes, "target"))
                attributes.pop("key", None)  # Distinguishes the parallel edges of a multigraph.
                cost = self._parse_cost_attribute(attributes)
                self._builder.add_edge(source, target, cost, is_undirected)

    def _add_estimates(self, variables: Mapping[str, Literal]) -> None:
        tables = {
            name: literal
            for name, literal in variables.items()
            if self._is_estimate_table(name, literal)
        }
        names = list(filter(_ESTIMATE_NAME.search, tables)) or list(tables)
        if len(names) > 1:
            self._source.line = tables[names[1]].line
            message = _("each of {names} could be the estimates: keep one, or give --estimates")
            raise InputError(message.format(names=format_name_list(names)))
        for name in names:
            for node, literal in self._parse_fields(tables[name]).items():
                self._builder.add_estimate(node, self._parse_name(literal))

    def _is_estimate_table(self, name: str, literal: Literal) -> bool:
        if not isinstance(literal.value, Dictionary) or _is_graph(literal):
            return False
        if _ESTIMATE_NAME.search(name):
            return True
        # A computed table, which has no line, is more likely the result of a search.
        return bool(literal.line and literal.value.items) and all(
            isinstance(item.value, Number) and key.value in self._builder.nodes
            for key, item in literal.value.items
            if not isinstance(key.value, list | Dictionary)
        )

    def _parse_endpoints(
        self, variables: Mapping[str, Literal], pattern: re.Pattern[str]
    ) -> tuple[str, ...]:
        names = []
        for variable, literal in variables.items():
            if not pattern.fullmatch(variable) or literal.value is None:
                continue
            items = [literal]
            if (
                isinstance(literal.value, list)
                and self._parse_name(literal) not in self._builder.nodes
            ):
                items = literal.value
            names += [self._builder.require_node(self._parse_name(item)) for item in items]
        return tuple(dict.fromkeys(names))

    def _pop_name(self, attributes: dict[str, Literal], key: str) -> str:
        if key not in attributes:
            raise InputError(_("the key {key} is missing").format(key=quote_value(key)))
        return self._parse_name(attributes.pop(key))

    def _parse_cost(self, literal: Literal) -> float:
        if isinstance(literal.value, Dictionary):
            return self._parse_cost_attribute(self._parse_fields(literal))
        return self._builder.cost_parser.parse_cost(self._parse_name(literal))

    def _parse_cost_attribute(self, attributes: dict[str, Literal]) -> float:
        for key in COST_KEYS:
            if key in attributes:
                return self._builder.cost_parser.parse_cost(self._parse_name(attributes[key]))
        for key, literal in attributes.items():
            if isinstance(literal.value, Number):
                raise create_unclear_cost_error(key)
        return 1.0

    def _parse_fields(self, literal: Literal) -> dict[str, Literal]:
        self._source.line = literal.line
        if not isinstance(literal.value, Dictionary):
            raise InputError(_("a dictionary is expected here"))
        fields = {}
        for key, item in literal.value.items:
            if (name := self._parse_name(key)) in fields:
                raise InputError(
                    _("the key {key} is repeated: keep one").format(key=quote_value(name))
                )
            fields[name] = item
        return fields

    def _parse_list(self, literal: Literal) -> list[Literal]:
        self._source.line = literal.line
        if not isinstance(literal.value, list):
            raise InputError(_("a list is expected here"))
        return literal.value

    def _parse_name(self, literal: Literal) -> str:
        """Return the text of a string, a number or a tuple of them."""
        self._source.line = literal.line
        if isinstance(literal.value, list):
            return f"({', '.join(map(self._parse_name, literal.value))})"
        if not isinstance(literal.value, str):
            raise InputError(_("a name or a number is expected here"))
        return normalize_node_name(literal.value)
