"""The search tree of one iteration, or of a whole run that has no iterations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from idatui.core.formatting import format_node_costs, format_node_name
from idatui.core.step import FOUND, OPEN, PRUNE, REOPEN, REPEAT, VISIT, Node, Step
from idatui.report.figures.drawing import (
    Drawing,
    draw_box,
    draw_polyline,
    draw_text,
    estimate_text_width,
)
from idatui.report.figures.overlay import MARKER_STYLES, PLAIN_STYLE, Marker
from idatui.report.figures.tiles import draw_grid
from idatui.search import Search

_NAME_FONT_SIZE = 11
_COST_FONT_SIZE = 9
_TEXT_HEIGHT = 28
_GRID_CELL_SIZE = 13
_SIBLING_GAP = 6
_LEVEL_GAP = 14
_PAGE_WIDTH = 720
"""A wider tree grows to the right instead of downward, if that is narrower."""
_STYLES = frozendict(
    {
        VISIT: PLAIN_STYLE,
        FOUND: MARKER_STYLES[Marker.PATH],
        PRUNE: MARKER_STYLES[Marker.GENERATED],
        OPEN: MARKER_STYLES[Marker.GENERATED],
        REOPEN: MARKER_STYLES[Marker.GENERATED],
        REPEAT: MARKER_STYLES[Marker.DEAD_END],
    }
)


@dataclass
class _TreeNode:
    node: Node[Any]
    name: str
    costs: str
    style: str = PLAIN_STYLE
    children: list[_TreeNode] = field(default_factory=list)
    offset: float = 0
    """The distance from its parent along its level, in node widths."""


def draw_search_tree(search: Search[Any], steps: Iterable[Step[Any]]) -> Drawing:
    """`steps` are consecutive, begin an iteration or a run, and generate at least one node."""
    tree_nodes = _build_tree(search, steps)
    rows = search.problem.get_state_grid(search.problem.start)
    grid_size = draw_grid(rows, _GRID_CELL_SIZE).size + 5j if rows else 0j
    width = max(
        grid_size.real,
        max(estimate_text_width(tree_node.name, _NAME_FONT_SIZE) for tree_node in tree_nodes),
        max(estimate_text_width(tree_node.costs, _COST_FONT_SIZE) for tree_node in tree_nodes),
    )
    node_size = complex(width + 8, _TEXT_HEIGHT + grid_size.imag)

    contour = _assign_offsets(tree_nodes[0])
    first_column = min(left for left, _right in contour)
    breadth = max(right for _left, right in contour) - first_column
    column_step = complex(node_size.real + _SIBLING_GAP)
    level_extent = 1j * node_size.imag
    downward_width = (breadth + 1) * column_step.real
    if downward_width > max(_PAGE_WIDTH, len(contour) * (node_size.real + _LEVEL_GAP)):
        column_step = 1j * (node_size.imag + _SIBLING_GAP)
        level_extent = complex(node_size.real)
    level_step = level_extent * (1 + _LEVEL_GAP / abs(level_extent))

    def draw_subtree(tree_node: _TreeNode, center: complex) -> Iterator[str]:
        yield from _draw_node(search, tree_node, center, node_size)
        for child in tree_node.children:
            shift = child.offset * column_step
            fork = center + level_step / 2
            end = center + level_step + shift - level_extent / 2
            yield draw_polyline([center + level_extent / 2, fork, fork + shift, end])
            yield from draw_subtree(child, center + level_step + shift)

    markup = "\n".join(draw_subtree(tree_nodes[0], node_size / 2 - first_column * column_step))
    return Drawing(node_size + breadth * column_step + (len(contour) - 1) * level_step, markup)


def _build_tree(search: Search[Any], steps: Iterable[Step[Any]]) -> list[_TreeNode]:
    """Return the nodes, the root first. The name of a visited node begins with its number."""
    tree_nodes: dict[Node[Any], _TreeNode] = {}
    visit_count = 0
    for step in steps:
        if step.kind not in _STYLES:
            continue
        node = step.node
        if node not in tree_nodes:
            costs = format_node_costs(search, node).replace(" ", "")
            tree_nodes[node] = _TreeNode(node, format_node_name(search, node), costs)
            if node.parent:
                tree_nodes[node.parent].children.append(tree_nodes[node])
        tree_nodes[node].style = _STYLES[step.kind]
        if step.kind is VISIT:
            visit_count += 1
            tree_nodes[node].name = f"#{visit_count} {tree_nodes[node].name}"
    return list(tree_nodes.values())


def _assign_offsets(parent: _TreeNode) -> list[tuple[float, float]]:
    """Pack the subtrees as Reingold and Tilford do. Return each level's outermost columns."""
    contour: list[tuple[float, float]] = []
    for child in parent.children:
        child_contour = _assign_offsets(child)
        overlaps = (old[1] - new[0] for old, new in zip(contour, child_contour, strict=False))
        child.offset = max(overlaps, default=-1) + 1
        for level, (left, right) in enumerate(child_contour):
            if level < len(contour):
                contour[level] = contour[level][0], right + child.offset
            else:
                contour.append((left + child.offset, right + child.offset))
    center = sum(contour[0]) / 2 if contour else 0
    for child in parent.children:
        child.offset -= center
    return [(0, 0), *((left - center, right - center) for left, right in contour)]


def _draw_node(
    search: Search[Any], tree_node: _TreeNode, center: complex, size: complex
) -> Iterator[str]:
    yield draw_box(center, size, tree_node.style, 4)
    top = center - 1j * size.imag / 2
    yield draw_text(top + 9j, tree_node.name, _NAME_FONT_SIZE)
    yield draw_text(top + 21j, tree_node.costs, _COST_FONT_SIZE)
    if rows := search.problem.get_state_grid(tree_node.node.state):
        grid = draw_grid(rows, _GRID_CELL_SIZE)
        yield grid.render_at(top + complex(-grid.size.real / 2, _TEXT_HEIGHT))
