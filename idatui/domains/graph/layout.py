"""Node coordinates for drawing a graph, independent of the output medium."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from idatui.domains.graph.layered_layout import compute_layered_positions
from idatui.domains.graph.problem import Edge, Graph, Point
from idatui.domains.graph.stress_layout import Adjacency, compute_stress_positions


class LayoutKind(StrEnum):
    GIVEN = "given"
    TREE = "tree"
    LAYERED = "layered"
    STRESS = "stress"


class Layout(NamedTuple):
    kind: LayoutKind
    positions: dict[str, Point]
    """A distinct point for each node, with y downward. The origin and the unit are arbitrary."""

    def transpose(self) -> Layout:
        positions = {node: Point(y, x) for node, (x, y) in self.positions.items()}
        return Layout(self.kind, positions)


def compute_layout(graph: Graph) -> Layout:
    """Return the coordinates of the nodes of `graph`, in time quadratic in their number.

    The file's positions have priority. Without them, a tree is drawn downward from the start,
    a directed acyclic graph in layers from left to right, and any other graph by stress
    majorization, with the start on the left.
    """
    neighbors = _get_neighbors(graph)
    # Of several nodes at one point, only one keeps its position.
    nodes_by_point = {point: node for node, point in graph.positions.items()}
    if len(nodes_by_point) > 1:
        fixed = {node: point for point, node in nodes_by_point.items()}
        return Layout(LayoutKind.GIVEN, compute_stress_positions(neighbors, fixed))
    if positions := _compute_tree_positions(neighbors):
        layout = Layout(LayoutKind.TREE, positions)
        is_path = len({point.x for point in positions.values()}) == 1
        return layout.transpose() if is_path else layout
    successors = {
        node: [other for other in neighbors[node] if other in dict(graph.successors[node])]
        for node in neighbors
    }
    if positions := compute_layered_positions(successors):
        return Layout(LayoutKind.LAYERED, positions)
    return Layout(LayoutKind.STRESS, compute_stress_positions(neighbors, {}))


def merge_opposite_edges(graph: Graph) -> list[Edge]:
    """Return the edges to draw: two opposite edges of equal cost become one undirected edge."""
    edges: dict[tuple[frozenset[str], float], Edge] = {}
    for source, moves in graph.successors.items():
        for target, cost in moves:
            is_undirected = source != target and (source, cost) in graph.successors[target]
            key = (frozenset((source, target)), cost)
            edges.setdefault(key, Edge(source, target, cost, is_undirected))
    return list(edges.values())


def _get_neighbors(graph: Graph) -> Adjacency:
    """Return the adjacency lists without directions or self-loops. The start is the first key."""
    nodes = sorted(graph.nodes, key=lambda node: node != graph.start)
    neighbors: dict[str, dict[str, None]] = {node: {} for node in nodes}
    for edge in graph.edges:
        if edge.source != edge.target:
            neighbors[edge.source][edge.target] = None
            neighbors[edge.target][edge.source] = None
    return {node: list(others) for node, others in neighbors.items()}


def _compute_tree_positions(neighbors: Adjacency) -> dict[str, Point] | None:
    """Give each leaf a column and center each parent. Return None if there is a cycle."""
    depths: dict[str, int] = {}
    children: dict[str, list[str]] = {node: [] for node in neighbors}

    def iter_preorder(root: str) -> Iterator[str]:
        depths[root] = 0
        stack = [root]
        while stack:
            yield (node := stack.pop())
            children[node] = [other for other in neighbors[node] if other not in depths]
            depths.update(dict.fromkeys(children[node], depths[node] + 1))
            stack += reversed(children[node])

    preorder = [node for root in neighbors if root not in depths for node in iter_preorder(root)]
    if sum(map(len, neighbors.values())) != 2 * sum(map(len, children.values())):
        return None
    leaves = (node for node in preorder if not children[node])
    columns: dict[str, float] = dict(zip(leaves, count()))
    for node in reversed(preorder):
        if children[node]:
            columns[node] = (columns[children[node][0]] + columns[children[node][-1]]) / 2
    return {node: Point(columns[node], depths[node]) for node in preorder}
