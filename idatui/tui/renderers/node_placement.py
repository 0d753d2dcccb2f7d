"""Converts a layout's abstract coordinates to character cells, leaving space for the edges."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from statistics import fmean, median

from textual.geometry import Region, Size

from idatui.core.formatting import format_cost
from idatui.domains.graph.problem import Edge, Point

_SNAP_TOLERANCE = 0.4
"""Coordinates this close, as a fraction of the typical node distance, are made equal."""


class _Axis:
    """The distinct coordinates on one axis, called tracks, and the cells required between them."""

    def __init__(self, values: Mapping[str, float], tolerance: float) -> None:
        groups = _cluster_values(sorted(set(values.values())), tolerance)
        tracks = {value: track for track, group in enumerate(groups) for value in group}
        self.tracks = {node: tracks[value] for node, value in values.items()}
        self.coordinates = [fmean(group) for group in groups]
        self._separations = dict.fromkeys(pairwise(range(len(groups))), 0)

    def get_distance(self, first: str, second: str) -> float:
        return abs(self.coordinates[self.tracks[first]] - self.coordinates[self.tracks[second]])

    def require_separation(self, first: str, second: str, cell_count: int) -> None:
        low, high = sorted((self.tracks[first], self.tracks[second]))
        if low != high:
            self._separations[low, high] = max(cell_count, self._separations.get((low, high), 0))

    def get_min_span(self) -> int:
        return self._push_forward([0] * len(self.coordinates))[-1]

    def distribute_tracks(self, span: int) -> dict[str, int]:
        """Return offsets from 0 to `span`, as proportional as the separations allow."""
        origin = self.coordinates[0]
        scale = span / (self.coordinates[-1] - origin or 1)
        ideal = [round((coordinate - origin) * scale) for coordinate in self.coordinates]
        high = self._push_backward([min(span, offset) for offset in self._push_forward(ideal)])
        low = self._push_forward([max(0, offset) for offset in self._push_backward(ideal)])
        return {node: (low[track] + high[track]) // 2 for node, track in self.tracks.items()}

    def _push_forward(self, offsets: list[int]) -> list[int]:
        offsets = offsets.copy()
        for (low, high), separation in sorted(self._separations.items()):
            offsets[high] = max(offsets[high], offsets[low] + separation)
        return offsets

    def _push_backward(self, offsets: list[int]) -> list[int]:
        offsets = offsets.copy()
        for (low, high), separation in sorted(self._separations.items(), reverse=True):
            offsets[low] = min(offsets[low], offsets[high] - separation)
        return offsets


class NodePlacement:
    """The placements of labels of the given `widths`.

    Two nodes get separate columns if dx exceeds `aspect` times dy, and otherwise separate rows.
    Each level of `spacing` widens every gap.
    """

    def __init__(
        self,
        positions: Mapping[str, Point],
        widths: Mapping[str, int],
        edges: Sequence[Edge],
        aspect: float,
        spacing: int,
    ) -> None:
        self._widths = widths
        self._aspect = aspect
        tolerance = _get_snap_tolerance(list(positions.values()))
        self._columns = _Axis({node: point.x for node, point in positions.items()}, tolerance)
        self._rows = _Axis({node: point.y for node, point in positions.items()}, tolerance)
        edge_gaps: dict[frozenset[str], int] = {}
        for edge in edges:
            pair = frozenset((edge.source, edge.target))
            gap = len(format_cost(edge.cost)) + (2 if edge.is_undirected else 3)
            edge_gaps[pair] = max(gap, edge_gaps.get(pair, 0))
        for first, second in combinations(positions, 2):
            self._separate_pair(first, second, edge_gaps.get(frozenset((first, second))), spacing)
        self._span = Size(self._columns.get_min_span(), self._rows.get_min_span())
        # The labels overhang the outer columns, and a selected one has a bracket on each side.
        offsets = self._columns.distribute_tracks(self._span.width)
        self._left = 1 + max(widths[node] // 2 - offsets[node] for node in widths)
        right = max(offsets[node] + (widths[node] + 1) // 2 for node in widths)
        self.min_size = Size(self._left + right + 1, self._span.height + 1)

    def _separate_pair(self, first: str, second: str, edge_gap: int | None, spacing: int) -> None:
        dx = self._columns.get_distance(first, second)
        dy = self._rows.get_distance(first, second)
        if dx > self._aspect * dy:
            half_widths = (self._widths[first] + self._widths[second] + 1) // 2
            gap = (edge_gap or 3) + 3 * spacing
            self._columns.require_separation(first, second, half_widths + gap)
            if edge_gap:
                self._rows.require_separation(first, second, 2)
        else:
            self._rows.require_separation(first, second, (3 if edge_gap else 2) + spacing)

    def place_nodes(self, size: Size) -> dict[str, Region]:
        """Return each label's cells on a canvas of `size`, which is at least `min_size`."""
        spare_width, spare_height = size - self.min_size
        # Edges can use the margins. An axis with one track is centered.
        margin_x = min(3, spare_width // 4) if self._span.width else spare_width // 2
        margin_y = min(2, spare_height // 4) if self._span.height else spare_height // 2
        columns = self._columns.distribute_tracks(self._span.width + spare_width - 2 * margin_x)
        rows = self._rows.distribute_tracks(self._span.height + spare_height - 2 * margin_y)
        left = margin_x + self._left
        return {
            node: Region(left + columns[node] - width // 2, margin_y + rows[node], width, 1)
            for node, width in self._widths.items()
        }


def _get_snap_tolerance(points: Sequence[Point]) -> float:
    """Return a distance within which coordinates can merge without merging any two points."""
    if len(points) < 2:
        return 0
    nearest = [
        min(max(abs(a.x - b.x), abs(a.y - b.y)) for b in points if b is not a) for a in points
    ]
    return min(_SNAP_TOLERANCE * median(nearest), math.nextafter(min(nearest), 0))


def _cluster_values(values: Sequence[float], tolerance: float) -> list[Sequence[float]]:
    """Split sorted `values` at their largest gaps until no group is wider than `tolerance`."""
    if values[-1] - values[0] <= tolerance:
        return [values]
    index = max(range(1, len(values)), key=lambda index: values[index] - values[index - 1])
    return _cluster_values(values[:index], tolerance) + _cluster_values(values[index:], tolerance)
