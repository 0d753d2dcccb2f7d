"""Stress majorization: a layout whose distances approximate the numbers of edges between nodes.

Points are complex numbers here, which makes the vector arithmetic short and fast.
"""

import cmath
from collections.abc import Mapping, Sequence
from itertools import combinations

from idatui.domains.graph.problem import Point

type Adjacency = Mapping[str, Sequence[str]]
type _Distances = Mapping[str, Mapping[str, int]]
type _Points = dict[str, complex]

_ITERATION_COUNT = 25
_MAX_TRIAL_COUNT = 6
_PAIR_UPDATE_BUDGET = 40_000
"""Bounds the running time: a larger graph gets fewer trials, and then fewer iterations."""


def compute_stress_positions(neighbors: Adjacency, fixed: Mapping[str, Point]) -> dict[str, Point]:
    """Return a point for each node. `fixed` is empty, or has at least two distinct points.

    Without `fixed` points, the first node of `neighbors` is on the left.
    """
    if len(fixed) == len(neighbors):
        return dict(fixed)
    reachable = {node: _compute_distances(neighbors, node) for node in neighbors}
    diameter = max(max(row.values()) for row in reachable.values())
    disconnected = dict.fromkeys(neighbors, 2 + diameter * 2 // 3)
    distances = {node: disconnected | row for node, row in reachable.items()}
    iteration_budget = max(8, _PAIR_UPDATE_BUDGET // len(neighbors) ** 2)
    trial_count = max(1, min(_MAX_TRIAL_COUNT, iteration_budget // _ITERATION_COUNT))
    anchors = {node: complex(*point) for node, point in fixed.items()}
    trials = []
    for pivot in list(neighbors)[:trial_count]:
        points = _project_on_pivots(distances, pivot)
        _minimize_stress(points, distances, anchors, min(_ITERATION_COUNT, iteration_budget))
        trials.append(points)
    edges = [(node, other) for node in neighbors for other in neighbors[node] if node < other]
    points = min(trials, key=lambda trial: _count_crossings(trial, edges))
    if not fixed:
        points = _rotate_to_axes(points, edges)
    return {node: Point(point.real, point.imag) for node, point in points.items()}


def _compute_distances(neighbors: Adjacency, source: str) -> dict[str, int]:
    """Return the number of edges to each reachable node, by breadth-first search."""
    distances = {source: 0}
    queue = [source]
    for node in queue:
        for other in neighbors[node]:
            if other not in distances:
                distances[other] = distances[node] + 1
                queue.append(other)
    return distances


def _project_on_pivots(distances: _Distances, first_pivot: str) -> _Points:
    """Return initial points, from each node's distances to four mutually distant pivots."""
    pivots = [first_pivot]
    for _index in range(3):
        pivots.append(max(distances, key=lambda node: min(distances[p][node] for p in pivots)))
    left, right, top, bottom = (distances[pivot] for pivot in pivots)
    return {
        # The last term separates nodes that have the same distances.
        node: complex(left[node] - right[node], top[node] - bottom[node]) + cmath.rect(0.3, index)
        for index, node in enumerate(distances)
    }


def _minimize_stress(
    points: _Points, distances: _Distances, anchors: _Points, iteration_count: int
) -> None:
    unit = 1.0
    if anchors:
        pairs = list(combinations(anchors, 2))
        unit = sum(abs(anchors[a] - anchors[b]) / distances[a][b] for a, b in pairs) / len(pairs)
        center = sum(anchors.values()) / len(anchors)
        points.update({node: center + unit * point for node, point in points.items()} | anchors)
    terms = {
        node: [(other, unit * hops, hops**-2) for other, hops in distances[node].items() if hops]
        for node in points
        if node not in anchors
    }
    for _iteration in range(iteration_count):
        for node, node_terms in terms.items():
            weighted_sum = 0j
            total_weight = 0.0
            for other, length, weight in node_terms:
                offset = (points[node] - points[other]) or 1j
                weighted_sum += weight * (points[other] + offset * length / abs(offset))
                total_weight += weight
            points[node] = weighted_sum / total_weight


def _count_crossings(points: _Points, edges: Sequence[tuple[str, str]]) -> int:
    def is_straddled(line: tuple[str, str], segment: tuple[str, str]) -> bool:
        origin = points[line[0]]
        direction = (points[line[1]] - origin).conjugate()
        first, second = (((points[node] - origin) * direction).imag for node in segment)
        return first * second < -1e-9

    return sum(is_straddled(a, b) and is_straddled(b, a) for a, b in combinations(edges, 2))


def _rotate_to_axes(points: _Points, edges: Sequence[tuple[str, str]]) -> _Points:
    """Align the edges with the axes as far as possible, with the first node on the left."""
    # The fourth power maps the four axis directions to one, so that they can be averaged.
    angle = cmath.phase(sum((points[a] - points[b]) ** 4 for a, b in edges)) / 4
    heading = sum(points.values()) / len(points) - next(iter(points.values()))
    rotations = [cmath.rect(1, -angle) * 1j**turn for turn in range(4)]
    rotation = max(rotations, key=lambda candidate: (heading * candidate).real)
    return {node: point * rotation for node, point in points.items()}
