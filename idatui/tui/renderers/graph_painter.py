"""Paints the visible part of a diagram, with the state of the search."""

from collections.abc import Iterator
from itertools import groupby, product

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region

from idatui.core.formatting import format_cost
from idatui.core.step import FOUND, PRUNE, Node
from idatui.domains.graph.problem import Edge
from idatui.tui import theme
from idatui.tui.renderers.graph_diagram import Diagram
from idatui.tui.renderers.graph_labels import NodeLabel, create_node_label
from idatui.tui.renderers.overlay import SearchOverlay
from idatui.tui.segments import Line, truncate_text

_DOUBLE_LINES = str.maketrans("─│╭╮╰╯·", "═║╔╗╚╝●")
_BLANK = Segment(" ")


class DiagramPainter:
    def __init__(self, diagram: Diagram, overlay: SearchOverlay, viewport: Region) -> None:
        self._diagram = diagram
        self._overlay = overlay
        self._viewport = viewport
        self._cells: dict[tuple[int, int], Segment] = {}

    def paint_lines(self) -> list[Line]:
        self._paint_edges()
        labels = {node: self._create_label(node) for node in self._diagram.boxes}
        for node, label in labels.items():
            self._paint_label(self._diagram.boxes[node], label)
        for node, label in labels.items():
            if not _fits_estimate(self._diagram.boxes[node], label):
                self._paint_detached_estimate(self._diagram.boxes[node], label.estimate)
        return [self._get_line(y) for y in self._viewport.line_range]

    def _create_label(self, node: str) -> NodeLabel:
        label = create_node_label(self._overlay, node)
        if abbreviation := self._diagram.abbreviations.get(node):
            return label._replace(title=label.title[0] + abbreviation, estimate="")
        return label

    def _get_line(self, y: int) -> Line:
        cells = (self._cells.get((x, y), _BLANK) for x in self._viewport.column_range)
        return [
            Segment("".join(cell.text for cell in run), style)
            for style, run in groupby(cells, lambda cell: cell.style)
        ]

    def _paint_edges(self) -> None:
        """The path has double lines as well as a color, and is painted over the other edges."""
        styles = dict(self._iter_edge_styles())
        glyphs = self._diagram.line_glyphs
        for edge in sorted(self._diagram.routes, key=styles.__contains__):
            route = self._diagram.routes[edge]
            style = styles.get(edge)
            table = _DOUBLE_LINES if style and style is not theme.PRUNED else {}
            for offset in route.glyphs:
                self._cells[offset] = Segment(glyphs[offset].translate(table), style or theme.DIM)
            # Part of a number would read as another number.
            if route.cost_region and self._viewport.contains_region(route.cost_region):
                self._paint_text(route.cost_region.offset, format_cost(edge.cost), style)

    def _iter_edge_styles(self) -> Iterator[tuple[Edge, Style]]:
        cursor = self._overlay.cursor
        if not cursor or self._overlay.visit_counts:
            return
        displayed_node = self._overlay.displayed_node
        path = cursor.stack
        if displayed_node and cursor.step.kind is FOUND:
            path = path[: displayed_node.depth + 1]
        if cursor.step.kind is PRUNE and (edge := self._find_edge(cursor.step.node)):
            yield edge, theme.PRUNED
        for node in path[-2 * len(self._diagram.routes) :]:
            if edge := self._find_edge(node):
                yield edge, theme.GOOD if cursor.step.kind is FOUND else theme.ACCENT

    def _find_edge(self, node: Node[str]) -> Edge | None:
        """Return the edge by which `node` was generated. The cost selects among parallel edges."""
        if node.parent is None:
            return None
        move = (node.parent.state, node.state)
        cost = float(node.g - node.parent.g)
        edges = (
            edge
            for edge in self._diagram.routes
            if edge[:2] == move or (edge.is_undirected and edge[:2] == move[::-1])
        )
        return min(edges, key=lambda edge: abs(edge.cost - cost), default=None)

    def _paint_label(self, box: Region, label: NodeLabel) -> None:
        text = label.title + (label.estimate if _fits_estimate(box, label) else "")
        padding = box.width - cell_len(text)
        text = " " * (padding // 2) + text + " " * (padding - padding // 2)
        visible = box.intersection(self._viewport)
        if visible and visible.width < box.width:
            # The beginning of a name identifies the node, whichever end the viewport clips.
            text = set_cell_size(truncate_text(label.title.lstrip(), visible.width), visible.width)
        self._paint_text(visible.offset if visible else box.offset, text, label.style)
        sides = ((box.x - 1, -1), (box.right, 1))
        for bracket, (x, outward) in zip(label.brackets, sides, strict=True):
            if bracket != " ":
                covered = self._cells.get((x, box.y), _BLANK)
                if covered.text in "◀▶":
                    self._cells[x + outward, box.y] = covered
                self._cells[x, box.y] = Segment(bracket, label.style)

    def _paint_detached_estimate(self, box: Region, estimate: str) -> None:
        """Paint an estimate that is wider than the file's in free cells next to its node."""
        width = len(estimate)
        centered = box.x + (box.width - width + 1) // 2
        columns = sorted(range(box.x - width + 1, box.right), key=lambda x: abs(x - centered))
        for x, y in product(columns, (box.y + 1, box.y - 1)):
            region = Region(x, y, width, 1)
            is_free = not any((column, y) in self._cells for column in region.column_range)
            if is_free and self._diagram.size.region.union(self._viewport).contains_region(region):
                self._paint_text(region.offset, estimate, None)
                return

    def _paint_text(self, offset: Offset, text: str, style: Style | None) -> None:
        """Paint `text`, with an ellipsis at any end that the viewport clips."""
        width = cell_len(text)
        left = max(offset.x, self._viewport.x)
        right = min(offset.x + width, self._viewport.right)
        if left >= right:
            return
        prefix = "…" if left > offset.x else ""
        suffix = "…" if right < offset.x + width and right - left > len(prefix) else ""
        if prefix or suffix:
            cuts = [left - offset.x + len(prefix), right - offset.x - len(suffix)]
            middle = list(Segment.divide([Segment(text)], cuts))[1]
            text = prefix + "".join(segment.text for segment in middle) + suffix
        self._cells[left, offset.y] = Segment(text, style)
        for x in range(left + 1, right):
            self._cells[x, offset.y] = Segment("", style)


def _fits_estimate(box: Region, label: NodeLabel) -> bool:
    return cell_len(label.title + label.estimate) <= box.width
