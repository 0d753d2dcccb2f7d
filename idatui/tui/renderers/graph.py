"""A graph as a diagram that follows the search, an overview, or one node's neighborhood."""

import math
from itertools import islice

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from idatui.core.formatting import format_cost
from idatui.core.step import FOUND
from idatui.documents.document import Document
from idatui.i18n import N_, _
from idatui.tui import theme
from idatui.tui.renderers.base import (
    DIRECTION_VECTORS,
    PAGE_KEY_DIRECTIONS,
    ProblemRenderer,
    format_pan_arrows,
)
from idatui.tui.renderers.graph_diagram import Diagram, get_diagram
from idatui.tui.renderers.graph_labels import get_graph
from idatui.tui.renderers.graph_neighborhood import render_neighborhood
from idatui.tui.renderers.graph_overview import get_overview
from idatui.tui.renderers.graph_painter import DiagramPainter
from idatui.tui.renderers.overlay import SearchOverlay, make_legend_entry
from idatui.tui.segments import Line

_MAX_NAME_COLUMN_WIDTH = 14
_MAX_COST_COLUMN_WIDTH = 7
_SAMPLE_SIZE = 500
_NEIGHBORHOOD_WIDTH = 44
_PAGE_NODE_COUNT = 10


class GraphRenderer(ProblemRenderer):
    TITLE = N_("Graph")
    STATE_NOUN = N_("Node")

    def __init__(self, *, is_preview: bool = False) -> None:
        super().__init__(is_preview=is_preview)
        self._diagram: Diagram | None = None
        self._shows_path = False
        self._viewport = Region()
        self._neighborhood_nodes: list[str | None] = []

    def get_preferred_size(self, document: Document, available_size: Size) -> Size:
        diagram = get_diagram(get_graph(document), available_size)
        width, height = diagram.size if diagram else (_NEIGHBORHOOD_WIDTH, available_size.height)
        return Size(min(width, available_size.width), min(height, available_size.height))

    def get_column_widths(self, document: Document) -> tuple[int, int]:
        graph = get_graph(document)
        name_width = max(4, *map(cell_len, graph.nodes[:_SAMPLE_SIZE]))
        costs = [edge.cost for edge in graph.edges[:_SAMPLE_SIZE]]
        costs += islice(graph.estimates.values(), _SAMPLE_SIZE)
        cost_width = max([2, *(len(format_cost(cost)) for cost in costs)])
        return min(name_width, _MAX_NAME_COLUMN_WIDTH), min(cost_width, _MAX_COST_COLUMN_WIDTH)

    def get_legend(self, overlay: SearchOverlay) -> list[Line]:
        entries = []
        is_overview = self._diagram and self._diagram.abbreviations
        if "heuristic" in overlay.document.options and not is_overview:
            entries.append(make_legend_entry("(3)", None, "h"))
        return [
            *entries,
            make_legend_entry("*", theme.ENDPOINT, _("goal")),
            make_legend_entry("»", theme.ENDPOINT, _("start")),
        ]

    def get_caption(self, document: Document) -> str:
        size = get_graph(document).format_size()
        if self._diagram is None:
            return _("part of {size}").format(size=size)
        if self._diagram.abbreviations:
            return _("overview · z zooms")
        arrows = format_pan_arrows(self._viewport, self._diagram.size)
        return arrows and _("{size} {part} · z zooms").format(size=size, part=arrows)

    def _choose_diagram(self, overlay: SearchOverlay, size: Size) -> Diagram | None:
        """Return the diagram for `zoom`, or None for the neighborhood."""
        graph = get_graph(overlay.document)
        diagram = get_diagram(graph, size)
        if diagram is None:
            return None
        if size.region.contains_region(diagram.size.region):
            return None if self.zoom % 2 else diagram
        # A path that has been found is shown whole, so levels 0 and 1 change places.
        is_found = bool(overlay.cursor and overlay.cursor.step.kind is FOUND)
        shows_path = is_found and overlay.selected_state is None and not overlay.displayed_node
        if shows_path and not self._shows_path and self._diagram and self._diagram.abbreviations:
            self.zoom = 0
        self._shows_path = shows_path
        level = self.zoom % 3
        if level == (0 if shows_path else 1):
            return get_overview(graph, size) or diagram
        return None if level == 2 else diagram

    def render_lines(self, overlay: SearchOverlay, size: Size) -> list[Line]:
        diagram = self._diagram = self._choose_diagram(overlay, size)
        if diagram is None:
            rows = render_neighborhood(overlay, size)
            self._neighborhood_nodes = [row.node for row in rows]
            return [row.line for row in rows]
        focus = _get_focus_region(diagram, overlay, size)
        previous = self._viewport
        self._viewport = Region(
            _pan_axis(previous.column_range, focus.column_range, diagram.size.width, size.width),
            _pan_axis(previous.line_range, focus.line_range, diagram.size.height, size.height),
            *size,
        )
        return DiagramPainter(diagram, overlay, self._viewport).paint_lines()

    def get_state_at(self, point: Offset, document: Document) -> str | None:
        if self._diagram:
            x, y = point + self._viewport.offset
            nodes = (node for node, box in self._diagram.boxes.items() if box.contains(x, y))
            node = next(nodes, None)
        else:
            node = dict(enumerate(self._neighborhood_nodes)).get(point.y)
        return node if node in get_graph(document).successors else None

    def move_selection(self, document: Document, state: str, key: str) -> str:
        """Return the nearest node in that direction, or without a diagram the next in the file."""
        nodes = get_graph(document).nodes
        down, right = DIRECTION_VECTORS[PAGE_KEY_DIRECTIONS.get(key, key)]
        if self._diagram is None or self._diagram.boxes.keys() != set(nodes):
            stride = _PAGE_NODE_COUNT if key in PAGE_KEY_DIRECTIONS else 1
            return nodes[(nodes.index(state) + (down + right) * stride) % len(nodes)]
        boxes = self._diagram.boxes

        def get_distance(node: str) -> float:
            dx = boxes[node].center[0] - boxes[state].center[0]
            dy = 2 * (boxes[node].y - boxes[state].y)
            forward = dx * right + dy * down
            sideways = abs(dx * down + dy * right)
            return forward + 2 * sideways if forward > 1 else math.inf

        nearest = min(nodes, key=get_distance)
        return nearest if get_distance(nearest) < math.inf else state


def _get_focus_region(diagram: Diagram, overlay: SearchOverlay, size: Size) -> Region:
    """Return the focused node's cells, extended to its parent and neighbors while they fit."""
    graph = get_graph(overlay.document)
    state = overlay.focused_state or graph.nodes[0]
    states = [state]
    top = overlay.cursor.step.top if overlay.cursor else None
    if top and overlay.selected_state is None and not overlay.displayed_node:
        states += [top.state, *(target for target, _cost in graph.successors[top.state])]
    region = diagram.boxes[state].grow((0, 1, 0, 1))
    for other in states:
        union = region.union(diagram.boxes[other].grow((0, 1, 0, 1)))
        if union.width <= size.width and union.height <= size.height:
            region = union
    return region


def _pan_axis(visible: range, focus: range, length: int, available: int) -> int:
    """Return the first visible cell. Panning repaints every cell, so it happens only if needed."""
    if length <= available:
        return (length - available) // 2
    start = visible.start
    if len(visible) != available or focus.start < start or focus.stop > visible.stop:
        start = (focus.start + focus.stop - available) // 2
    return max(0, min(start, length - available))
