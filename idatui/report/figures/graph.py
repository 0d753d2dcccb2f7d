"""A graph in the screen's layout, with costs on its edges and h in its nodes."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any

from idatui.documents.document import Document
from idatui.domains.graph.layout import LayoutKind, compute_layout, merge_opposite_edges
from idatui.domains.graph.problem import Edge, Graph
from idatui.navigation.cursor import Cursor
from idatui.report.figures.drawing import (
    Drawing,
    draw_arrowhead,
    draw_box,
    draw_polyline,
    draw_text,
    estimate_text_width,
)
from idatui.report.figures.edge_routing import (
    Capsule,
    Route,
    find_free_direction,
    position_label,
    route_edge,
    route_loop,
)
from idatui.report.figures.overlay import MARKER_STYLES, PLAIN_STYLE, get_marked_states
from idatui.search import Search

MAX_NODE_COUNT = 150
MAX_EDGE_COUNT = 400
"""A larger graph is drawn as text, since the layout and the routing take quadratic time."""
_NAME_FONT_SIZE = 16
_VALUE_FONT_SIZE = 11
_COST_FONT_SIZE = 14
_LINE_HEIGHT = 15
_NODE_GAP = 26
_MIN_EDGE_LENGTH = 40
_LAYER_ASPECT_RATIO = 1.8
_START_ARROW_LENGTH = 28


def is_drawable(graph: Graph) -> bool:
    return len(graph.nodes) <= MAX_NODE_COUNT and len(graph.edges) <= MAX_EDGE_COUNT


def draw_graph(document: Document, search: Search[Any], cursor: Cursor[Any] | None) -> Drawing:
    graph = document.definition
    assert isinstance(graph, Graph)
    values: dict[str, list[str]] = {node: [] for node in graph.nodes}
    if search.capabilities.uses_heuristic:
        for node in graph.nodes:
            values[node].append(f"h = {_format_value(search.problem.compute_heuristic(node))}")
    # The sizes do not depend on the step, so that the figures of a run can be overlaid.
    sizes = {node: _get_node_size(node, values[node], bool(cursor)) for node in graph.nodes}
    edges = merge_opposite_edges(graph)
    nodes = _position_nodes(graph, edges, sizes)
    routes = _route_edges(edges, nodes)
    start_arrow = _route_start_arrow(nodes[search.problem.start], routes)

    parts = [draw_polyline(start_arrow), draw_arrowhead(*start_arrow)]
    for edge, route in zip(edges, routes, strict=True):
        width = 3.5 if cursor and _is_on_path(edge, cursor) else 1.2
        parts.append(draw_polyline(route, f'stroke="#000" stroke-width="{width}"'))
        if not edge.is_undirected:
            tail = next(point for point in route[::-1] if abs(point - route[-1]) > 1)
            parts.append(draw_arrowhead(tail, route[-1]))
    capsules = list(nodes.values())
    for edge, route in zip(edges, routes, strict=True):
        text = _format_value(edge.cost)
        label = position_label(_get_label_size(text), route, [*routes, start_arrow], capsules)
        capsules.append(label)
        parts.append(draw_box(label.center, label.size, 'fill="#fff"', label.radius))
        parts.append(draw_text(label.center, text, _COST_FONT_SIZE))
    marked_states = get_marked_states(cursor)
    for node, capsule in nodes.items():
        style = PLAIN_STYLE
        if marked := marked_states.get(node):
            style = MARKER_STYLES[marked.marker]
            if marked.label and search.capabilities.priority != "h":
                values[node].append(marked.label)
        parts += _draw_node(capsule, node, values[node], style, node in graph.goals)

    points = [point for route in (*routes, start_arrow) for point in route]
    points += [capsule.center + side * capsule.size / 2 for capsule in capsules for side in (-1, 1)]
    origin = complex(min(point.real for point in points), min(point.imag for point in points))
    corner = complex(max(point.real for point in points), max(point.imag for point in points))
    drawing = Drawing(corner - origin, "\n".join(parts))
    return drawing._replace(markup=drawing.render_at(-origin))


def _format_value(value: float) -> str:
    """Show all the decimals of a cost or an estimate, since a trace by hand depends on them."""
    return "∞" if value == math.inf else f"{float(value):.12g}"


def _get_label_size(text: str) -> complex:
    return complex(max(18, estimate_text_width(text, _COST_FONT_SIZE) + 6), 18)


def _get_node_size(name: str, values: Sequence[str], has_step_value: bool) -> complex:
    height = 38 + _LINE_HEIGHT * (len(values) + has_step_value)
    widths = [estimate_text_width(name, _NAME_FONT_SIZE) + 24]
    widths += [estimate_text_width(value, _VALUE_FONT_SIZE) + 12 for value in values]
    return complex(max(height, *widths), height)


def _position_nodes(
    graph: Graph, edges: Sequence[Edge], sizes: Mapping[str, complex]
) -> dict[str, Capsule]:
    """Scale the layout until no nodes touch and each edge is long enough for its label."""
    layout = compute_layout(graph)
    aspect_ratio = _LAYER_ASPECT_RATIO if layout.kind is LayoutKind.LAYERED else 1
    points = {node: complex(x * aspect_ratio, y) for node, (x, y) in layout.positions.items()}
    edge_lengths = {
        frozenset(edge[:2]): _MIN_EDGE_LENGTH + _get_label_size(_format_value(edge.cost)).real
        for edge in edges
    }
    scale = 0.0
    for first, second in combinations(points, 2):
        offset = points[first] - points[second]
        size = (sizes[first] + sizes[second]) / 2
        gap = edge_lengths.get(frozenset((first, second)), _NODE_GAP)
        extent = size.imag + (size.real - size.imag) * abs(offset.real) / abs(offset)
        scale = max(scale, (extent + gap) / abs(offset))
    return {node: Capsule.from_size(scale * points[node], sizes[node]) for node in graph.nodes}


def _route_edges(edges: Sequence[Edge], nodes: Mapping[str, Capsule]) -> list[Route]:
    routes: dict[Edge, Route] = {}
    routes_by_pair: dict[frozenset[str], list[Route]] = defaultdict(list)
    loop_directions: dict[str, complex] = {}
    for edge in sorted(edges, key=lambda edge: edge.source == edge.target):
        source = nodes[edge.source]
        parallel_routes = routes_by_pair[frozenset(edge[:2])]
        if edge.source != edge.target:
            route = route_edge(source, nodes[edge.target], nodes.values(), parallel_routes)
        else:
            direction = find_free_direction(source, routes.values())
            direction = loop_directions.setdefault(edge.source, direction)
            route = route_loop(source, direction, len(parallel_routes))
        parallel_routes.append(route)
        routes[edge] = route
    return [routes[edge] for edge in edges]


def _route_start_arrow(node: Capsule, routes: Sequence[Route]) -> Route:
    direction = find_free_direction(node, routes)
    tip = node.find_outline_point(node.center, node.center + direction * abs(node.size))
    return [tip + direction * _START_ARROW_LENGTH, tip]


def _is_on_path(edge: Edge, cursor: Cursor[Any]) -> bool:
    moves = {edge[:2], edge[1::-1]} if edge.is_undirected else {edge[:2]}
    return any(
        (node.state, child.state) in moves
        and math.isclose(float(node.g) + edge.cost, float(child.g))
        for node, child in pairwise(cursor.stack)
    )


def _draw_node(
    capsule: Capsule, name: str, values: Sequence[str], style: str, is_goal: bool
) -> Iterator[str]:
    yield draw_box(capsule.center, capsule.size, style, capsule.radius)
    if is_goal:
        inner_size = capsule.size - (7 + 7j)
        yield draw_box(
            capsule.center, inner_size, 'fill="none" stroke="#000"', capsule.radius - 3.5
        )
    center = capsule.center - 1j * len(values) * (_LINE_HEIGHT + 1) / 2
    yield draw_text(center, name, _NAME_FONT_SIZE, 'font-weight="bold"')
    for index, value in enumerate(values, 1):
        yield draw_text(center + 1j * _LINE_HEIGHT * index, value, _VALUE_FONT_SIZE)
