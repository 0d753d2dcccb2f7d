"""A diagram scaled down to its pane, with abbreviated names and without costs or estimates."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product

from rich.cells import cell_len, set_cell_size
from textual.geometry import Offset, Region, Size

from idatui.domains.graph.problem import Edge, Graph
from idatui.tui.renderers.edge_routing import Route
from idatui.tui.renderers.graph_diagram import Diagram, get_diagram

_NAME_WIDTHS = (3, 4, 5, 6)
"""A name is abbreviated to the first of these widths at which it is unique."""


@lru_cache(maxsize=4)
def get_overview(graph: Graph, size: Size) -> Diagram | None:
    """Return the diagram scaled to `size`, or None if there is none or its labels do not fit."""
    diagram = get_diagram(graph, size)
    if diagram is None:
        return None
    titles = {
        node: abbreviation + ("*" if node in graph.goals else "")
        for node, abbreviation in _abbreviate_names(graph.nodes).items()
    }
    boxes = _position_labels(titles, diagram, size)
    if boxes is None:
        return None
    routes = {edge: _create_straight_route(edge, boxes) for edge in diagram.routes}
    return Diagram(size, boxes, routes, titles)


def _abbreviate_names(names: tuple[str, ...]) -> dict[str, str]:
    abbreviations: dict[str, str] = {}
    for width in _NAME_WIDTHS:
        prefixes = {name: set_cell_size(name, width).rstrip() for name in names}
        counts = Counter(prefixes.values())
        abbreviations = {
            name: prefix for name, prefix in prefixes.items() if counts[prefix] == 1
        } | abbreviations
    # Names with a long common prefix, such as "Station 1", differ in their suffixes.
    return {name: abbreviations.get(name) or f"{name[0]}…{name[-3:]}" for name in names}


def _position_labels(
    titles: Mapping[str, str], diagram: Diagram, size: Size
) -> dict[str, Region] | None:
    """Put each label at the free position nearest to its scaled position in `diagram`."""
    bounds = Region.from_union(list(diagram.boxes.values()))
    columns = [box.center[0] for box in diagram.boxes.values()]
    left = min(columns)
    column_span = max(1, max(columns) - left)
    row_span = max(1, bounds.height - 1)
    boxes = {}
    occupied_cells: set[tuple[int, int]] = set()
    for node, title in titles.items():
        width = 1 + cell_len(title)
        box = diagram.boxes[node]
        ideal_x = 1 + (box.center[0] - left) / column_span * (size.width - width - 2)
        ideal_y = (box.y - bounds.y) / row_span * (size.height - 1)
        candidates = sorted(
            product(range(1, size.width - width), range(size.height)),
            key=lambda cell: (cell[0] - ideal_x) ** 2 + (2 * (cell[1] - ideal_y)) ** 2,
        )
        for x, y in candidates:
            # The cells on both sides are for the brackets.
            cells = {(column, y) for column in range(x - 1, x + width + 1)}
            if occupied_cells.isdisjoint(cells):
                occupied_cells |= cells
                boxes[node] = Region(x, y, width, 1)
                break
        else:
            return None
    return boxes


def _create_straight_route(edge: Edge, boxes: Mapping[str, Region]) -> Route:
    source, target = (
        Offset(boxes[node].x + boxes[node].width // 2, boxes[node].y) for node in edge[:2]
    )
    return Route(dict.fromkeys(_iter_line_cells(source, target), "·"), Region(), 0)


def _iter_line_cells(source: Offset, target: Offset) -> Iterator[Offset]:
    dx, dy = target - source
    cell_count = max(abs(dx), abs(dy))
    for index in range(1, cell_count):
        yield source + Offset(round(dx * index / cell_count), round(dy * index / cell_count))
