"""The geometry of a graph in character cells. It depends on the graph and the size alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from idatui.core.formatting import format_cost
from idatui.domains.graph.layout import Layout, LayoutKind, compute_layout, merge_opposite_edges
from idatui.domains.graph.problem import Edge, Graph
from idatui.tui.renderers.edge_routing import EdgeRouter, Route
from idatui.tui.renderers.node_placement import NodePlacement
from idatui.tui.segments import truncate_text

MAX_NODE_COUNT = 64
MAX_EDGE_COUNT = 100
MAX_NAME_WIDTH = 16
_MAX_EDGES_PER_NODE = 4
_DENSE_EDGES_PER_NODE = 1.45
_EXPANSION_LIMIT = 24_000
"""Bounds the routing time for one diagram, deterministically."""
_ATTEMPT_COUNT = 4
_ASPECTS = (1.4, 2.0, 2.8)
"""See `NodePlacement`. A larger one gives a narrower and taller diagram."""
_SPACINGS = (0, 1, 2, 4)
"""Tried in order, until all the edges have routes."""
_PREFERRED_SPACING = 2


@dataclass(frozen=True)
class Diagram:
    size: Size
    boxes: Mapping[str, Region]
    routes: Mapping[Edge, Route]
    abbreviations: Mapping[str, str] = frozendict()
    """The title of each node in an overview. It is empty in a full diagram."""

    @cached_property
    def line_glyphs(self) -> dict[Offset, str]:
        """The glyphs of all the routes, with a crossing wherever two share a cell."""
        glyphs: dict[Offset, str] = {}
        for route in self.routes.values():
            for offset, glyph in route.glyphs.items():
                glyphs[offset] = "┼" if glyphs.get(offset, glyph) != glyph else glyph
        return glyphs


def format_node_title(graph: Graph, node: str) -> str:
    return truncate_text(node, MAX_NAME_WIDTH) + ("*" if node in graph.goals else "")


def get_diagram(graph: Graph, available_size: Size) -> Diagram | None:
    """Return a diagram, larger than `available_size` if necessary, or None for a large graph."""
    if len(graph.nodes) > MAX_NODE_COUNT or len(graph.edges) > 2 * MAX_EDGE_COUNT:
        return None
    return _create_diagram(graph, available_size)


@lru_cache(maxsize=16)
def _create_diagram(graph: Graph, available_size: Size) -> Diagram | None:
    edges = merge_opposite_edges(graph)
    if len(edges) > min(MAX_EDGE_COUNT, _MAX_EDGES_PER_NODE * len(graph.nodes)):
        return None
    widths = {node: _get_label_width(graph, node, edges) for node in graph.nodes}
    create_placement = _choose_placement(compute_layout(graph), widths, edges, available_size)
    preferred_spacing = max(_PREFERRED_SPACING, 1 + len(edges) // len(widths))
    preferred_size = create_placement(preferred_spacing).min_size
    spacings = list(_SPACINGS)
    is_map = not available_size.region.contains_region(create_placement(0).min_size.region)
    if is_map and len(edges) > _DENSE_EDGES_PER_NODE * len(widths):
        spacings = spacings[2:]  # It pans in any case, so the edges can have more space.
    remaining_expansions = _EXPANSION_LIMIT
    for spacing in spacings:
        placement = create_placement(spacing)
        margin = 2 + 3 * spacing
        size = Size(
            _choose_length(placement.min_size[0], preferred_size[0], available_size[0], margin + 6),
            _choose_length(placement.min_size[1], preferred_size[1], available_size[1], margin),
        )
        boxes = placement.place_nodes(size)
        routes, remaining_expansions = _route_edges(edges, boxes, size, remaining_expansions)
        if routes is not None:
            return Diagram(size, boxes, routes)
        if remaining_expansions <= 0:
            break
    return None


def _get_label_width(graph: Graph, node: str, edges: Sequence[Edge]) -> int:
    """Return the cells for a marker, the name and the file's estimate, or for all the ports."""
    estimate = f"({format_cost(graph.estimates.get(node, 0))})" if graph.estimates else " "
    degree = sum((edge.source == node) + (edge.target == node) for edge in edges)
    text_width = 1 + cell_len(format_node_title(graph, node)) + len(estimate)
    loop_widths = [len(format_cost(edge.cost)) + 4 for edge in edges if edge[:2] == (node, node)]
    return max(text_width, 2 * degree - 3, *loop_widths)


def _choose_placement(
    layout: Layout, widths: Mapping[str, int], edges: Sequence[Edge], available_size: Size
) -> Callable[[int], NodePlacement]:
    """Return the first shape that fits, or else the smallest map, as a function of the spacing."""
    if layout.kind is LayoutKind.GIVEN:
        shapes = [(layout, aspect) for aspect in _ASPECTS]
    else:
        shapes = [(layout, _ASPECTS[0]), (layout.transpose(), _ASPECTS[0])]
    areas = {}
    for shape, aspect in shapes:
        create_placement = partial(NodePlacement, shape.positions, widths, edges, aspect)
        size = create_placement(0).min_size
        if available_size.region.contains_region(size.region):
            return create_placement
        areas[create_placement] = available_size.region.union(size.region).area
    return min(areas, key=areas.__getitem__)


def _choose_length(minimum: int, preferred: int, available: int, margin: int) -> int:
    """Return a length within `available` if possible, and otherwise one for a panning map."""
    if minimum > available:
        return minimum + margin
    return min(available, max(minimum, preferred) + margin)


def _get_routing_priority(source: Region, target: Region) -> float:
    """Short edges go first, since they have the fewest good routes. Self-loops go last."""
    dx = abs(source.center[0] - target.center[0])
    dy = abs(source.y - target.y)
    if dx < 1 or dy == 0:
        return (dx + 2 * dy) / 2 or float("inf")
    return dx + 2 * dy


def _route_edges(
    edges: Sequence[Edge], boxes: Mapping[str, Region], size: Size, expansion_limit: int
) -> tuple[dict[Edge, Route] | None, int]:
    """Return the routes with the fewest crossings, if any, and what remains of the limit.

    Each attempt after the first starts with an edge that failed, or that crossed the most.
    """
    order = sorted(
        edges, key=lambda edge: _get_routing_priority(boxes[edge.source], boxes[edge.target])
    )
    solutions = []
    for attempt in range(_ATTEMPT_COUNT):
        router = EdgeRouter(boxes, size, expansion_limit)
        routes = {}
        for edge in order:
            if (route := router.route_edge(edge)) is None:
                break
            routes[edge] = route
        expansion_limit = router.remaining_expansions
        if len(routes) == len(order):
            solutions.append(routes)
            if not _count_crossings(routes):
                break
            index = max(range(len(order)), key=lambda index: routes[order[index]].crossing_count)
        elif attempt == 0:
            index = len(routes)
        else:
            break
        order.insert(0, order.pop(index))
    return min(solutions, key=_count_crossings, default=None), expansion_limit


def _count_crossings(routes: Mapping[Edge, Route]) -> int:
    return sum(route.crossing_count for route in routes.values())
