"""The geometry of a graph figure: edges that avoid nodes, and labels that avoid other edges."""

import cmath
import math
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

_BENDS = 0, 26, -26, 44, -44, 64, -64, 88, -88, 116, -116, 150, -150
"""The distances from the midpoint of an edge to its chord, in order of preference."""
_LABEL_FRACTIONS = 0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78, 0.14
_CURVE_SEGMENT_COUNT = 16
_NODE_CLEARANCE = 10
_PARALLEL_EDGE_CLEARANCE = 24
_LABEL_CLEARANCE = 4
_LOOP_RADIUS = 19

type Route = list[complex]
"""A polyline."""


class Capsule(NamedTuple):
    """The points within `radius` of a horizontal segment: the outline of a node or a label."""

    center: complex
    half_length: float
    radius: float

    @classmethod
    def from_size(cls, center: complex, size: complex) -> Capsule:
        return cls(center, max(0, size.real - size.imag) / 2, size.imag / 2)

    @property
    def size(self) -> complex:
        return 2 * complex(self.half_length + self.radius, self.radius)

    def get_distance(self, point: complex) -> float:
        """Return the distance from the outline to `point`, which is negative inside."""
        offset = point - self.center
        return math.hypot(max(0, abs(offset.real) - self.half_length), offset.imag) - self.radius

    def get_gap(self, other: Capsule) -> float:
        widened = Capsule(self.center, self.half_length + other.half_length, self.radius)
        return widened.get_distance(other.center) - other.radius

    def get_route_distance(self, route: Route) -> float:
        centers = {self.center + side * self.half_length for side in (-1, -0.5, 0, 0.5, 1)}
        return -self.radius + min(
            _get_segment_distance(center, start, end)
            for start, end in pairwise(route)
            for center in centers
        )

    def find_outline_point(self, inside: complex, outside: complex) -> complex:
        """Return the point at which a segment crosses the outline, by bisection."""
        while abs(outside - inside) > 0.3:
            middle = (inside + outside) / 2
            if self.get_distance(middle) < 0:
                inside = middle
            else:
                outside = middle
        return outside


def _get_segment_distance(point: complex, start: complex, end: complex) -> float:
    if start == end:
        return abs(point - start)
    fraction = ((point - start) / (end - start)).real
    if fraction <= 0:
        return abs(point - start)
    return abs(point - end) if fraction >= 1 else abs(point - start - fraction * (end - start))


def route_edge(
    source: Capsule, target: Capsule, nodes: Iterable[Capsule], parallel_routes: Collection[Route]
) -> Route:
    """Return the straightest route that clears `nodes` and `parallel_routes`, or the clearest."""
    obstacles = [node for node in nodes if node is not source and node is not target]
    midpoints = [get_route_point(route, 0.5) for route in parallel_routes]
    candidates = []
    for bend in _BENDS:
        route = _create_arc(source.center, target.center, bend)
        midpoint = get_route_point(route, 0.5)
        margins = [node.get_route_distance(route) - _NODE_CLEARANCE for node in obstacles]
        margins += [abs(midpoint - other) - _PARALLEL_EDGE_CLEARANCE for other in midpoints]
        candidates.append((min(margins, default=0), route))
        if candidates[-1][0] >= 0:
            break
    _margin, route = max(candidates, key=lambda candidate: candidate[0])
    return _clip_route(route, source, target)


def route_loop(node: Capsule, direction: complex, loop_index: int) -> Route:
    """Return a circle that leaves `node` in `direction`. Each `loop_index` is a larger one."""
    anchor = node.find_outline_point(node.center, node.center + direction * abs(node.size))
    radius = _LOOP_RADIUS + 13 * loop_index
    center = anchor + direction * (radius - 7)
    angles = (math.tau * index / 32 for index in range(33))
    return _clip_route(
        [center - direction * cmath.rect(radius, angle) for angle in angles], node, node
    )


def find_free_direction(node: Capsule, routes: Collection[Route]) -> complex:
    """Return the unit vector from `node` that is farthest from `routes`, preferably leftward."""
    directions = [
        -1,
        -1j,
        1j,
        1,
        *(cmath.rect(1, math.tau * eighth / 8) for eighth in (5, 3, 7, 1)),
    ]

    def get_clearance(direction: complex) -> float:
        offset = complex(direction.real * node.size.real, direction.imag * node.size.imag) / 2
        probe = Capsule(node.center + offset + 20 * direction, 0, 0)
        return min([24, *(probe.get_route_distance(route) for route in routes)])

    if get_clearance(directions[0]) >= 18:
        return directions[0]
    return max(directions, key=get_clearance)


def position_label(
    size: complex, route: Route, routes: Sequence[Route], obstacles: Collection[Capsule]
) -> Capsule:
    """Return a label on `route` that clears `obstacles` and the other `routes`, or the clearest."""
    candidates = []
    for fraction in _LABEL_FRACTIONS:
        label = Capsule.from_size(get_route_point(route, fraction), size)
        gaps = [label.get_gap(obstacle) for obstacle in obstacles]
        gaps += [label.get_route_distance(other) for other in routes if other is not route]
        gaps.append(label.get_distance(route[-1]) - 8)  # The arrowhead.
        candidates.append((min(gaps), label))
        if candidates[-1][0] >= _LABEL_CLEARANCE:
            break
    return max(candidates, key=lambda candidate: candidate[0])[1]


def get_route_point(route: Route, fraction: float) -> complex:
    """Return the point at `fraction`, which is less than 1, of the segments of `route`."""
    index, remainder = divmod(fraction * (len(route) - 1), 1)
    start = route[int(index)]
    return start + remainder * (route[int(index) + 1] - start)


def _create_arc(start: complex, end: complex, bend: float) -> Route:
    if not bend:
        return [start, end]
    normal = (end - start) / abs(end - start) * -1j
    fractions = (index / _CURVE_SEGMENT_COUNT for index in range(_CURVE_SEGMENT_COUNT + 1))
    return [start + t * (end - start) + 4 * t * (1 - t) * bend * normal for t in fractions]


def _clip_route(route: Route, source: Capsule, target: Capsule) -> Route:
    """Remove the parts of `route` that are inside its end nodes."""
    for node in source, target:
        index = next(index for index, point in enumerate(route) if node.get_distance(point) > 0)
        route = [node.find_outline_point(route[index - 1], route[index]), *route[index:]][::-1]
    return route
