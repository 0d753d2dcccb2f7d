"""Sugiyama's layered layout for a directed acyclic graph."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise

from idatui.domains.graph.problem import Point

_SWEEP_COUNT = 6

type _Vertex = str | tuple[str, str, int]
"""A node, or a dummy vertex (source, target, layer) where a long edge passes through a layer."""
type _Links = Mapping[_Vertex, Sequence[_Vertex]]


def compute_layered_positions(successors: Mapping[str, Sequence[str]]) -> dict[str, Point] | None:
    """Return points whose x is the layer, or None if `successors` has a cycle."""
    try:
        reverse_order = list(TopologicalSorter(successors).static_order())
    except CycleError:
        return None
    ranks = _assign_ranks(successors, reverse_order)
    forward: defaultdict[_Vertex, list[_Vertex]] = defaultdict(list)
    backward: defaultdict[_Vertex, list[_Vertex]] = defaultdict(list)
    members: list[dict[_Vertex, None]] = [{} for _rank in range(max(ranks.values()) + 1)]
    for source, targets in successors.items():
        members[ranks[source]][source] = None
        for target in targets:
            dummies = [(source, target, rank) for rank in range(ranks[source] + 1, ranks[target])]
            chain: list[_Vertex] = [source, *dummies, target]
            for rank, (tail, head) in enumerate(pairwise(chain), ranks[source] + 1):
                members[rank][head] = None
                forward[tail].append(head)
                backward[head].append(tail)
    layers = _reduce_crossings([list(layer) for layer in members], forward, backward)
    return {
        vertex: Point(rank, index - (len(layer) - 1) / 2)
        for rank, layer in enumerate(layers)
        for index, vertex in enumerate(layer)
        if isinstance(vertex, str)
    }


def _assign_ranks(
    successors: Mapping[str, Sequence[str]], reverse_order: Sequence[str]
) -> dict[str, int]:
    """Rank by longest path. Then move each source but the first next to its successors."""
    ranks = dict.fromkeys(successors, 0)
    for node in reversed(reverse_order):
        for successor in successors[node]:
            ranks[successor] = max(ranks[successor], ranks[node] + 1)
    for node in list(successors)[1:]:
        if ranks[node] == 0 and successors[node]:
            ranks[node] = min(ranks[successor] for successor in successors[node]) - 1
    return ranks


def _reduce_crossings(
    layers: list[list[_Vertex]], forward: _Links, backward: _Links
) -> list[list[_Vertex]]:
    """Return the best order that alternating barycenter sweeps find, the earliest of equals."""
    candidates = [layers]
    for sweep in range(_SWEEP_COUNT):
        direction = -1 if sweep % 2 else 1
        links = forward if sweep % 2 else backward
        swept, *remaining = candidates[-1][::direction]
        result = [swept]
        for layer in remaining:
            result.append(_sort_by_barycenter(layer, result[-1], links))
        candidates.append(result[::direction])
    return min(candidates, key=lambda candidate: _count_crossings(candidate, forward))


def _sort_by_barycenter(
    layer: list[_Vertex], fixed_layer: list[_Vertex], links: _Links
) -> list[_Vertex]:
    """Sort `layer` by the mean index of its `links`. A vertex with none keeps its index."""
    indexes = {vertex: index for index, vertex in enumerate(fixed_layer)}
    barycenters = {
        vertex: sum(indexes[other] for other in links[vertex]) / len(links[vertex])
        for vertex in layer
        if links[vertex]
    }
    ordered = iter(sorted(barycenters, key=barycenters.__getitem__))
    return [next(ordered) if vertex in barycenters else vertex for vertex in layer]


def _count_crossings(layers: list[list[_Vertex]], forward: _Links) -> int:
    total = 0
    for layer, next_layer in pairwise(layers):
        indexes = {vertex: index for index, vertex in enumerate(next_layer)}
        heads = [head for tail in layer for head in sorted(map(indexes.__getitem__, forward[tail]))]
        total += sum(first > second for first, second in combinations(heads, 2))
    return total
