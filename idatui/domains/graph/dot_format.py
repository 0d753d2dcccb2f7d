"""Reads a Graphviz DOT graph as a search problem: names, costs, directions and estimates."""

import html
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from idatui.core.node_names import normalize_node_name
from idatui.documents.cost_literals import is_number, parse_cost
from idatui.documents.document import ENDPOINT_OPTIONS, Document
from idatui.documents.source_file import SourceFile
from idatui.domains.graph.builder import GraphBuilder
from idatui.domains.graph.dot_semantics import DotEdge, DotGraph, DotNode, evaluate_dot
from idatui.domains.graph.dot_syntax import Attributes, Id
from idatui.domains.graph.positions import parse_point
from idatui.domains.graph.problem import Graph, Point
from idatui.errors import InputError, quote_value
from idatui.i18n import _, format_thousands

MAX_NAME_LENGTH = 1000
COST_ATTRIBUTES = ("label", "weight", "cost", "len", "length", "xlabel", "headlabel", "taillabel")
"""In order of precedence."""

ESTIMATE_ATTRIBUTES = ("h", "heuristic", "estimate", "heuristica", "heurística")

_PRESENTATION_ATTRIBUTE = re.compile(
    r"\w*(color|size|clip|port|tooltip|target|lp)|label(angle|distance|float)|[ls]\w*(head|tail)"
    r"|comment|constraint|decorate|id|key|layer|minlen|nojustify|penwidth|pos|radius|showboxes"
)
"""The edge attributes of Graphviz whose value can be a number that is not a cost."""
_ESTIMATE_IN_LABEL = re.compile(
    r"[(\[]?\b(?:h(?: ?\([^()]*\))?\s*=|(?:h(?: ?\([^()]*\))?|heur[ií]stica?|estimate)\s*[=:]"
    r"(?=\s*(?:[-\d.∞]|inf)))\s*([^\s)\]]+)[)\]]?"
)
"""Matches `h=3`, `h(S) = 3`, `(h: 3)` and `heuristic=3`."""
_QUANTITY = re.compile(r"(?:\W+|(?:cost|weight|len|length|[cwd]) ?[:=] ?)?(\d+(?:[.,]\d+)*)", re.I)
"""The start of a label such as `5 km`, `$5` or `cost: 5`."""
_INLINE_TAG = re.compile(r"</?(?:[bious]|font|sub)\b[^<>]*>", re.IGNORECASE)
_OTHER_TAG = re.compile(r"<!--(?:[^<>]|<[^<>]*>)*+>|<[^<>]*>")


def read_dot(source: SourceFile) -> Document:
    graph = evaluate_dot(source)
    starts = _remove_start_markers(graph)
    names = _assign_names(graph, source)
    source = replace(source, flags={**source.flags, **_resolve_endpoints(source, names)})
    builder = GraphBuilder(source)
    with source.annotate_errors_with_location():
        for edge in graph.edges:
            source.line = edge.line
            _add_edge(builder, edge, names, graph.is_directed)
        for node_id, node in graph.nodes.items():
            source.line = node.id.line
            builder.add_node(names[node_id])
            if estimate := _find_estimate(node):
                source.line = estimate.line
                builder.add_estimate(names[node_id], estimate.text)
            if point := _find_position(node):
                builder.add_position(names[node_id], point)
        source.line = None
        return builder.build_document(start=names[starts[0]] if len(starts) == 1 else None)


def _remove_start_markers(graph: DotGraph) -> list[str]:
    """Remove the unnamed or hidden tail of each start arrow, and return the IDs of the heads."""
    heads = {edge.head for edge in graph.edges}
    out_degrees = Counter(edge.tail for edge in graph.edges)
    arrows = {
        edge.tail: edge.head
        for edge in graph.edges
        if graph.is_directed
        and edge.tail not in heads
        and out_degrees[edge.tail] == 1
        and _is_hidden(graph.nodes[edge.tail])
        and not _is_hidden(graph.nodes[edge.head])
        and not edge.attributes.keys() & {"dir", *COST_ATTRIBUTES}
        and "invis" not in _get_value(edge.attributes, "style")
    }
    graph.edges = [edge for edge in graph.edges if edge.tail not in arrows]
    for node_id in arrows:
        del graph.nodes[node_id]
    return list(dict.fromkeys(arrows.values()))


def _is_hidden(node: DotNode) -> bool:
    """Return whether `node` has no name, or Graphviz draws neither its outline nor any text."""
    has_text = bool(_render_text(node.attributes.get("label", node.id), node.id.text))
    if not has_text and not _render_text(node.id):
        return True
    shape = _get_value(node.attributes, "shape")
    is_blank = not has_text and shape in ("none", "plain", "plaintext")
    return is_blank or "invis" in _get_value(node.attributes, "style")


def _find_position(node: DotNode) -> Point | None:
    """Convert `pos="x,y!"`, whose y increases upward. An invalid value is ignored."""
    coordinates = _get_value(node.attributes, "pos").rstrip("! ").split(",")
    point = parse_point(",".join(coordinates[:2]))
    return point and Point(point.x, 0.0 - point.y)


def _render_text(value: Id | None, node_id: str = "") -> str:
    r"""Return the text that Graphviz displays for `value`, on one line. `\N` is `node_id`."""
    if value is None:
        return ""
    text = value.text
    if value.is_html:
        text = _OTHER_TAG.sub(" ", _INLINE_TAG.sub("", text))
    elif "\\" in text:
        escapes = {"n": " ", "l": " ", "r": " ", "N": node_id}
        text = re.sub(r"\\(.)", lambda match: escapes.get(match[1], match[1]), text)
    return normalize_node_name(re.sub(r"&#?\w{1,32};", lambda match: html.unescape(match[0]), text))


def _get_label(node: DotNode) -> str:
    """Return the node's label without its estimate, or the ID if that is empty or too long."""
    id_text = _render_text(node.id)
    if len(id_text) > MAX_NAME_LENGTH:
        message = _("a node ID may have at most {limit} characters")
        raise InputError(message.format(limit=format_thousands(MAX_NAME_LENGTH)))
    label = node.attributes.get("label")
    if label is None or label.text.count(r"\N") * len(id_text) > MAX_NAME_LENGTH:
        return id_text
    text = _render_text(label, id_text)
    if text != id_text:
        text = normalize_node_name(_ESTIMATE_IN_LABEL.sub("", text).strip(" ,"))
    return text if 0 < len(text) <= MAX_NAME_LENGTH else id_text


def _assign_names(graph: DotGraph, source: SourceFile) -> dict[str, str]:
    """Map each node ID to a unique name: its label, followed by the ID if the label is shared."""
    names = {}
    for node_id, node in graph.nodes.items():
        source.line = node.id.line
        names[node_id] = _get_label(node)
    label_counts = Counter(names.values())
    used_names = set(label_counts)
    for node_id, label in names.items():
        if label_counts[label] > 1:
            while names[node_id] in used_names:
                names[node_id] += f" ({node_id})"
            used_names.add(names[node_id])
    return names


def _resolve_endpoints(source: SourceFile, names: dict[str, str]) -> dict[str, str]:
    """Return the `start` and `goal` flags with node IDs replaced by names, which take priority."""
    folded_names = {name.casefold() for name in names.values()}
    aliases = {key: name for key, name in names.items() if key.casefold() not in folded_names}
    lookup = Graph((*names.values(), *aliases), (), {}, "")
    flags = {}
    for key in source.flags.keys() & ENDPOINT_OPTIONS:
        with suppress(InputError):  # `GraphBuilder.build_document` reports an unknown node.
            nodes = lookup.parse_states(source.flags[key])
            flags[key] = lookup.format_states(aliases.get(node, node) for node in nodes)
    return flags


def _find_estimate(node: DotNode) -> Id | None:
    """Return one of `ESTIMATE_ATTRIBUTES`, or `h=...` in a label, or a numeric `xlabel`."""
    for name in ESTIMATE_ATTRIBUTES:
        if text := _render_text(node.attributes.get(name)):
            return Id(text, node.attributes[name].line)
    for name in ("label", "xlabel"):
        if match := _ESTIMATE_IN_LABEL.search(_render_text(node.attributes.get(name))):
            return Id(match[1], node.attributes[name].line)
    if is_number(text := _render_text(node.attributes.get("xlabel")).strip("()[]")):
        return Id(text, node.attributes["xlabel"].line)
    return None


def _add_edge(
    builder: GraphBuilder, edge: DotEdge, names: dict[str, str], is_directed: bool
) -> None:
    if re.search(r"\binvis(ible)?\b", _get_value(edge.attributes, "style")):
        return
    tail = names[edge.tail]
    head = names[edge.head]
    try:
        cost = _get_cost(edge.attributes)
    except InputError as error:
        message = _("the edge from {tail} to {head}: {fault}")
        raise InputError(
            message.format(tail=quote_value(tail), head=quote_value(head), fault=error)
        ) from None
    match _get_value(edge.attributes, "dir"):
        case "forward":
            builder.add_edge(tail, head, cost, False)
        case "back":
            builder.add_edge(head, tail, cost, False)
        case "both" | "none":
            builder.add_edge(tail, head, cost, True)
        case _:
            builder.add_edge(tail, head, cost, not is_directed)


def _get_value(attributes: Attributes, name: str) -> str:
    return attributes[name].text if name in attributes else ""


def _get_cost(attributes: Attributes) -> float:
    """Return the first numeric value among `COST_ATTRIBUTES`, or 1 if none could be a cost."""
    skipped: dict[str, str] = {}
    for name in COST_ATTRIBUTES:
        if text := _render_text(attributes.get(name)):
            if is_number(text):
                _check_skipped_quantities(skipped, name, text)
                return parse_cost(text)
            skipped[name] = text
    for name, text in skipped.items():
        if not name.endswith("label") or any(map(str.isnumeric, text)):
            return parse_cost(text)  # Raises the error that describes `text`.
    for name, value in attributes.items():
        if is_number(_render_text(value)) and not _PRESENTATION_ATTRIBUTE.fullmatch(name):
            message = _("the attribute {name} could be a cost: rename it 'cost', or add a 'cost'")
            raise InputError(message.format(name=quote_value(name)))
    return parse_cost("1")


def _check_skipped_quantities(skipped: dict[str, str], cost_name: str, cost_text: str) -> None:
    """Reject `label="5 km", weight=2`, where `weight` may be only a layout hint."""
    for name, text in skipped.items():
        match = _QUANTITY.match(text)
        if match and parse_cost(match[1]) != parse_cost(cost_text):
            message = _("{first} and {second} could both be the cost: keep one, as a plain number")
            raise InputError(
                message.format(
                    first=quote_value(f"{name}={text}"),
                    second=quote_value(f"{cost_name}={cost_text}"),
                )
            )
