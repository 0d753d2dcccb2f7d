"""Graphs saved by AIspace's search applet."""

import codecs
import re
from collections import Counter
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

import ftfy.bad_codecs  # noqa: F401  Registers the codec 'sloppy-windows-1252'.
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from idatui.core.node_names import format_name_literal, normalize_node_name
from idatui.documents.document import Document
from idatui.documents.source_file import SourceFile
from idatui.domains.graph.builder import GraphBuilder
from idatui.domains.graph.positions import parse_point
from idatui.errors import AmbiguousFormatError, InputError, format_name_list, quote_value
from idatui.i18n import _, format_thousands

_MAX_TAG_COUNT = 2_000_000
_CHILD_TAGS = {
    "SEARCH": ("GRAPH",),
    "GRAPH": ("DESCRIPTION", "NODE", "EDGE", "HEURISTIC", "EDGECOSTS"),
    "DESCRIPTION": ("SHORT", "DETAILED"),
    "NODE": ("NAME", "INDEX", "XPOS", "YPOS", "TYPE", "HEURISTICVALUE"),
    "EDGE": ("STARTINDEX", "ENDINDEX", "COST"),
}
_REPEATABLE_TAGS = ("NODE", "EDGE")
_ALLOWED_ATTRIBUTES = {("HEURISTIC", "value"), ("EDGECOSTS", "value")}
"""These record whether the applet computed the values, which the file stores in either case."""
_NODE_TYPES = ("START", "GOAL", "REGULAR")
_ENCODING_DECLARATION = re.compile(r"""\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.-]+)""")
_DECODED_ENCODINGS = ("ascii", "iso8859-1", "cp1252")
"""The encodings, besides UTF, that `read_text` has already decoded."""


def read_aispace(source: SourceFile) -> Document:
    tree = _Tree(source)
    graph = tree.parse_graph()
    builder = GraphBuilder(source)
    nodes: dict[str, Element] = {}
    for node in graph.findall("NODE"):
        index = tree.get_required_text(node, "INDEX")
        if nodes.setdefault(index, node) is not node:
            raise InputError(_("two nodes have the same INDEX"))
    names = _assign_names({index: tree.get_text(node, "NAME") for index, node in nodes.items()})

    names_by_type: dict[str, list[str]] = {node_type: [] for node_type in _NODE_TYPES}
    for index, node in nodes.items():
        node_type = tree.get_text(node, "TYPE").upper() or "REGULAR"
        if node_type not in names_by_type:
            message = _("{value} is not a node type: choose from {choices}")
            raise InputError(
                message.format(value=quote_value(node_type), choices=format_name_list(_NODE_TYPES))
            )
        names_by_type[node_type].append(names[index])
        builder.add_node(names[index])
        if estimate := tree.get_text(node, "HEURISTICVALUE"):
            builder.add_estimate(names[index], estimate)
        if point := parse_point(f"{tree.get_text(node, 'XPOS')};{tree.get_text(node, 'YPOS')}"):
            builder.add_position(names[index], point)

    is_weighted = graph.find("EDGE/COST") is not None or graph.find("EDGECOSTS") is not None
    for edge in graph.findall("EDGE"):
        endpoints = []
        for tag in ("STARTINDEX", "ENDINDEX"):
            index = tree.get_required_text(edge, tag)
            if index not in names:
                message = _("an edge has the index {index}, which no node has")
                raise InputError(message.format(index=quote_value(index)))
            endpoints.append(names[index])
        cost = 1.0
        if is_weighted:
            cost = builder.cost_parser.parse_cost(tree.get_required_text(edge, "COST"))
        builder.add_edge(endpoints[0], endpoints[1], cost, is_undirected=False)

    note = tree.get_text(graph, "DESCRIPTION/SHORT")
    if note == "null":
        note = ""
    source.line = None
    starts = names_by_type["START"]
    if len(starts) > 1 and "start" not in source.flags:
        raise AmbiguousFormatError(
            _("there are several starts: give --start with one of {names}").format(
                names=format_name_list(starts)
            ),
            _("Which node is the start?"),
            {name: {"start": format_name_literal(name)} for name in starts},
        )
    return builder.build_document(
        None, next(iter(starts), None), tuple(names_by_type["GOAL"]), note
    )


def _assign_names(labels: dict[str, str]) -> dict[str, str]:
    """Return a unique name for each index, by appending the index to empty or repeated labels."""
    label_counts = Counter(labels.values())
    used_names = set(label_counts)
    names = {}
    for index, name in labels.items():
        if not name or label_counts[name] > 1:
            while name in used_names:
                name = f"{name} #{index}".strip()
            used_names.add(name)
        names[index] = name
    return names


def _apply_declared_encoding(text: str) -> str:
    """Decode again a file that was read as Windows-1252 but declares another encoding."""
    declaration = _ENCODING_DECLARATION.match(text)
    if declaration is None or text.isascii():
        return text
    try:
        data = text.encode("sloppy-windows-1252")
    except UnicodeEncodeError:
        return text  # The file was saved as Unicode, whatever it declares.
    try:
        encoding = codecs.lookup(declaration[1]).name
        if encoding.startswith("utf") or encoding in _DECODED_ENCODINGS:
            return text
        return data.decode(encoding)
    except LookupError, UnicodeError:
        message = _("the text is not in its declared encoding, {encoding}: save it as UTF-8")
        raise InputError(message.format(encoding=quote_value(declaration[1]))) from None


class _Tree(TreeBuilder):
    """An element tree that records line numbers and rejects content that has no meaning."""

    def __init__(self, source: SourceFile) -> None:
        super().__init__()
        self._source = source
        self._parser = DefusedXMLParser(target=self)
        self._line_offset = source.text[: source.text.find("<")].count("\n")
        self._lines: dict[Element, int] = {}

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        element = super().start(tag, attributes)
        self._lines[element] = self._parser.parser.CurrentLineNumber + self._line_offset
        return element

    def parse_graph(self) -> Element:
        source = self._source
        if source.text.count("<") > _MAX_TAG_COUNT:
            raise InputError(
                _("an XML file may hold at most {limit} tags").format(
                    limit=format_thousands(_MAX_TAG_COUNT)
                )
            )
        try:
            self._parser.feed(_apply_declared_encoding(source.text).lstrip())
            root: Element = self._parser.close()
        except ParseError as error:
            source.line = error.position[0] + self._line_offset
            raise InputError(_("this is not well-formed XML")) from None
        except UnicodeEncodeError:  # An unpaired surrogate.
            raise InputError(_("this is not well-formed XML")) from None
        except DefusedXmlException:
            raise InputError(_("XML entities are not allowed")) from None
        graph = root.find("GRAPH")
        if graph is None:
            raise InputError(_("this is not an AIspace graph: it has no SEARCH/GRAPH"))
        self._validate_children(root, _CHILD_TAGS["SEARCH"])
        return graph

    def _validate_children(self, parent: Element, allowed_tags: tuple[str, ...]) -> None:
        seen_tags = set()
        for child in parent:
            self._source.line = self._lines[child]
            is_repeated = child.tag in seen_tags and child.tag not in _REPEATABLE_TAGS
            seen_tags.add(child.tag)
            child_tags = _CHILD_TAGS.get(child.tag, ())
            unexpected = [
                f"{name}=" for name in child.attrib if (child.tag, name) not in _ALLOWED_ATTRIBUTES
            ]
            if is_repeated or child.tag not in allowed_tags:
                unexpected.append(f"<{child.tag}>")
            unexpected.append(normalize_node_name(child.tail or ""))
            if child_tags:
                unexpected.append(normalize_node_name(child.text or ""))
            if content := next(filter(None, unexpected), None):
                message = _("unexpected {content} in the element {tag}")
                raise InputError(
                    message.format(content=quote_value(content), tag=quote_value(parent.tag))
                )
            if child.tag != "DESCRIPTION":  # A description may contain HTML.
                self._validate_children(child, child_tags)

    def get_text(self, parent: Element, path: str) -> str:
        """Return the normalized text at `path`, and locate subsequent errors at its line."""
        element = parent.find(path)
        if element is None:
            self._source.line = self._lines[parent]
            return ""
        self._source.line = self._lines[element]
        return normalize_node_name("".join(element.itertext()))

    def get_required_text(self, parent: Element, tag: str) -> str:
        if text := self.get_text(parent, tag):
            return text
        raise InputError(_("this {parent} has no {tag}").format(parent=parent.tag, tag=tag))
