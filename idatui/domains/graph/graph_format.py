"""`.graph` files."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product
lazy from difflib import SequenceMatcher, get_close_matches

from idatui.core.node_names import (
    format_name_literal,
    parse_name,
    parse_node_name,
    read_verbatim_name,
    remove_invisible_characters,
    validate_unquoted_name,
)
from idatui.documents.cost_literals import is_number
from idatui.documents.document import Document
from idatui.documents.source_file import HEADER_KEYS, Line, SourceFile, format_header
from idatui.documents.table import MAX_LINE_LENGTH
from idatui.domains.graph.builder import GraphBuilder, are_distinguished
from idatui.domains.graph.cost_parser import format_unambiguous_cost
from idatui.domains.graph.graph_syntax import (
    ARROW,
    EdgeTokens,
    find_verbatim_names,
    parse_statement,
    remove_unquoted_invisible_characters,
    split_edge,
    split_estimate,
    split_position,
)
from idatui.domains.graph.positions import parse_point
from idatui.domains.graph.problem import Graph
from idatui.domains.graph.titles import resembles_data
from idatui.errors import InputError, quote_value
from idatui.i18n import _, format_thousands

_MAX_TYPO_CHECK_NODE_COUNT = 100
_TRAILING_NUMBER = re.compile(r"[\s=(\[]\s*[-+]?[\d.]+[)\]]?$")
_NOT_IN_TITLE = re.compile(r"[=<>\u2190-\u21ff\uf000-\uf0ff]|h\(")
_SYMBOL_AND_COST = re.compile(r"[^\w\s][^:]*:\s*\d[\d.,]*$")
_AFFIX = re.compile(r"^[A-Z]\. | (#|//).*")
"""A list marker or a comment that could also be part of a name, as in 'S. Pedro' or 'Gate #2'."""


def read_graph(source: SourceFile) -> Document:
    return _GraphReader(source).read_document()


def format_graph(document: Document, graph: Graph) -> str:
    return format_header(document) + graph.body + "\n"


class _GraphReader:
    def __init__(self, source: SourceFile) -> None:
        self._source = source
        self._builder = GraphBuilder(source)
        self._body: list[str] = []
        self._estimates_by_body_index: dict[int, tuple[str, float]] = {}
        self._comments: list[Line] = []
        self._implicit_title: Line | None = None
        self._explicit_names: set[str] = set()
        """Names that are quoted or have an estimate, and so are exempt from the typo checks."""
        self._nodes_by_token: dict[str, str] = {}
        self._sources: set[str] = set()
        self._targets: set[str] = set()
        self._targets_with_cost: set[str] = set()

    def read_document(self) -> Document:
        previous_number = 0
        for number, line in self._source.iter_lines():
            self._source.line = number
            if self._read_header(line):
                continue
            if self._body and number != previous_number + 1:
                self._body.append("")
            if self._read_statement(number, line):
                self._body.append(line)
                previous_number = number
        self._validate_title()
        self._validate_comments()
        self._validate_names()
        self._builder.check_spellings(self._explicit_names)
        self._source.line = None
        document = self._builder.build_document("\n".join(self._body))
        graph = document.definition
        assert isinstance(graph, Graph)
        if pair := _find_misspelled_pair(graph, self._explicit_names):
            self._source.line = self._builder.nodes[pair[0]]
            message = _(
                "nothing leaves {end}, and nothing leads to {name}: "
                "correct the typo, or quote both names"
            )
            raise InputError(message.format(end=quote_value(pair[0]), name=quote_value(pair[1])))
        if "estimates" in self._source.flags:
            return replace(document, definition=replace(graph, body=self._merge_estimates(graph)))
        return document

    def _read_header(self, line: str) -> bool:
        key = _get_header_key(line)
        if key is None:
            return False
        self._source.add_header(f"{key}:{line.partition(':')[2]}")
        return True

    def _read_statement(self, number: int, line: str) -> bool:
        """Read a line that is not a header line, and return whether it is part of the body."""
        text = remove_unquoted_invisible_characters(line)
        if text.lstrip().startswith(("#", "//")):
            self._comments.append((number, text.strip()))
            return True
        if len(line) > MAX_LINE_LENGTH:
            message = _("a line has at most {limit} characters")
            raise InputError(message.format(limit=format_thousands(MAX_LINE_LENGTH)))
        statement = parse_statement(text)
        if not statement.text:
            return True
        key, colon, value = statement.text.partition(":")
        key = key.strip().lower()
        if estimate := split_estimate(statement):
            self._add_estimate(*estimate)
        elif position := split_position(statement):
            self._add_position(*position)
        elif colon and key == "node":
            self._builder.add_node(self._parse_node(value))
        elif (edge := split_edge(statement)) and not self._is_title(edge):
            self._add_edge(edge)
        elif colon and "<-" not in key and get_close_matches(key, HEADER_KEYS, n=1):
            self._source.add_header(line)  # Raises, with the nearest key as a suggestion.
        elif self._accepts_title() and not _NOT_IN_TITLE.search(statement.text):
            self._source.add_header(f"title: {line}")
            self._implicit_title = (number, statement.text)
            return False
        else:
            raise InputError(
                _("write an edge as 'A -> B: 3' or 'A -- B: 3', an estimate as 'h(A) = 2'")
            )
        return True

    @cached_property
    def _verbatim_names(self) -> set[str]:
        source = SourceFile(self._source.text, self._source.path)
        lines = (
            line
            for line in source.iter_tracking_line(source.iter_lines())
            if len(line) <= MAX_LINE_LENGTH and _get_header_key(line) is None
        )
        with source.annotate_errors_with_location():
            return find_verbatim_names(lines)

    def _parse_name(self, text: str) -> tuple[str, bool]:
        name, is_quoted = parse_name(text)
        if is_quoted and not text.isascii():
            verbatim_name = read_verbatim_name(text)
            if verbatim_name != name and verbatim_name in self._verbatim_names:
                return verbatim_name, True
        return name, is_quoted

    def _parse_node(self, text: str) -> str:
        if (name := self._nodes_by_token.get(text)) is not None:
            return name
        name, is_quoted = self._parse_name(text)
        if is_quoted:
            self._explicit_names.add(name)
        elif "," in name:
            message = _(
                "{name} is not one node: give each edge a line, with a colon before its cost"
            )
            raise InputError(message.format(name=quote_value(name)))
        elif name not in self._builder.nodes:
            validate_unquoted_name(text)
        self._nodes_by_token[text] = name
        return name

    def _add_edge(self, edge: EdgeTokens) -> None:
        source = self._parse_node(edge.source)
        target = self._parse_node(edge.target)
        cost = 1.0
        if edge.cost is not None:
            cost = self._builder.cost_parser.parse_cost(edge.cost)
            self._targets_with_cost.add(target)
        self._builder.add_edge(source, target, cost, is_undirected=not edge.arrow["one_way"])
        self._sources.add(source)
        self._targets.add(target)

    def _add_estimate(self, name: str, value: str) -> None:
        name, _is_quoted = self._parse_name(name)
        self._explicit_names.add(name)
        estimate = self._builder.add_estimate(name, value)
        self._estimates_by_body_index[len(self._body)] = (name, estimate)

    def _add_position(self, name: str, coordinates: str) -> None:
        point = parse_point(coordinates)
        if point is None:
            raise InputError(_("write a position as two numbers, as in 'pos(A) = 2, 1.5'"))
        self._builder.add_position(self._parse_name(name)[0], point)

    def _accepts_title(self) -> bool:
        return not (self._builder.nodes or self._source.has_header("title"))

    def _is_title(self, edge: EdgeTokens) -> bool:
        """Return whether `edge`, such as 'Lab 2 - search', has another form than the edges."""
        if not edge.arrow["dash"] or not self._accepts_title():
            return False
        text = self._source.text
        has_other_arrows = any(not arrow["dash"] for arrow in ARROW.finditer(text))
        is_isolated = all(
            len(re.findall(rf"(?<!\w){re.escape(name.strip())}(?!\w)", text)) == 1
            for name in (edge.source, edge.target)
        )
        if edge.cost is not None and is_number(edge.cost.strip()):
            return has_other_arrows and is_isolated
        return has_other_arrows or (is_isolated and re.search(r":\s*\d", text) is not None)

    def _validate_title(self) -> None:
        if self._implicit_title is None:
            return
        number, title = self._implicit_title
        nodes = self._builder.nodes
        sides = [parse_node_name(side) for side in ARROW.sub("\n", title).split("\n")]
        has_edge = len(sides) > 1 and any(side in nodes for side in sides)
        if has_edge or _SYMBOL_AND_COST.search(title) or resembles_data(title, nodes):
            self._source.line = number
            raise InputError(_("is this an edge or a title? Write 'A -> B: 3', or 'title: ...'"))

    def _validate_comments(self) -> None:
        """Reject a line such as '#1 -> G' if '#1' is an unquoted node name."""
        for number, comment in self._comments:
            arrow = ARROW.search(comment[:MAX_LINE_LENGTH])
            name = parse_node_name(comment[: arrow.start()]) if arrow else ""
            if name in self._builder.nodes and name not in self._explicit_names:
                self._source.line = number
                message = _(
                    "{name} could be a name or a comment: "
                    "quote the name, or add a space after the marker"
                )
                raise InputError(message.format(name=quote_value(name)))

    def _validate_names(self) -> None:
        """Reject a name that occurs in one role only and seems to include other syntax."""
        source = self._source
        endpoints = re.split("[,;]", f"{source.get_header('start')},{source.get_header('goal')}")
        confirmed = self._explicit_names | set(map(parse_node_name, endpoints))
        confirmed |= self._sources & self._targets
        unweighted_targets = self._targets - self._targets_with_cost
        for name, source.line in self._builder.nodes.items():
            if name in confirmed or name.isalnum():
                continue
            if name in unweighted_targets and _TRAILING_NUMBER.search(name):
                message = _(
                    "is {name} a node, or a cost without its colon? "
                    "Add the colon, or quote the name"
                )
                raise InputError(message.format(name=quote_value(name)))
            stem = _AFFIX.sub("", name)
            if stem != name and stem in self._builder.nodes:
                message = _("{name} could be the node {other}: correct it, or quote the name")
                raise InputError(message.format(name=quote_value(name), other=quote_value(stem)))

    def _merge_estimates(self, graph: Graph) -> str:
        """Return the body with the estimates of `graph`. Superseded lines become comments."""
        lines = list(self._body)
        pending = dict(graph.estimates)
        for index, (name, value) in self._estimates_by_body_index.items():
            node = _find_node(graph, name)
            if node is not None and graph.estimates.get(node, 0.0) == value:
                pending.pop(node, None)
                continue
            lines[index] = f"# {lines[index]}"
            if node in graph.goals:
                pending.setdefault(node, 0.0)  # Keeps the name exempt from the typo checks.
        return "\n".join(lines + _format_estimates(pending))


def _get_header_key(line: str) -> str | None:
    key, colon, _value = line.partition(":")
    key = remove_invisible_characters(key[:50]).strip().lower()
    return key if colon and key in HEADER_KEYS else None


def _find_node(graph: Graph, name: str) -> str | None:
    spellings = graph.find_case_variants(name)
    if len(spellings) == 1:
        return spellings[0]
    return name if name in spellings else None


def _format_estimates(estimates: Mapping[str, float]) -> list[str]:
    if not estimates:
        return []
    lines = [
        f"h({format_name_literal(node)}) = {format_unambiguous_cost(value)}"
        for node, value in estimates.items()
    ]
    return ["", *lines]


def _find_misspelled_pair(graph: Graph, explicit_names: Container[str]) -> tuple[str, str] | None:
    """Return a dead end and an unreachable node with similar names, such as A3 and A."""
    if graph.start is None or not graph.goals or len(graph.nodes) > _MAX_TYPO_CHECK_NODE_COUNT:
        return None
    targets = {target for moves in graph.successors.values() for target, _cost in moves}
    dead_ends = [
        node for node in graph.nodes if not graph.successors[node] and node not in graph.goals
    ]
    unreachable = [node for node in graph.nodes if node not in targets and node != graph.start]
    for end, name in product(dead_ends, unreachable):
        if end == name or are_distinguished(end, name, explicit_names) or name[-1].isdigit():
            continue
        has_suffix = re.fullmatch(re.escape(name) + r"([\d.]+| .*)", end)
        if has_suffix or (len(name) > 3 and SequenceMatcher(None, end, name).ratio() >= 0.8):
            return end, name
    return None
