"""The least f that an iteration prunes: the least f above the cut at the end of a simple path."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush

from idatui.cooperative import SlicedTask
from idatui.counting.direct.relaxed_graph import RelaxedGraph, RelaxedNode

_VISITS_PER_YIELD = 500
_MAX_CONFLICTS_PER_NODE = 8


@dataclass(slots=True)
class _Frame:
    """A node on the backward search's stack."""

    node: RelaxedNode
    untried_parents: Iterator[RelaxedNode]
    conflict: int = 0
    """The mask of the used states that have blocked a path to it."""


class CutFinder[State]:
    """Takes candidates from the relaxed graph, and confirms each by finding one simple path."""

    def __init__(self, relaxed_graph: RelaxedGraph[State]) -> None:
        self._relaxed_graph = relaxed_graph
        self._prunes_duplicates = relaxed_graph.graph.search.settings.style == "lifo"
        self._conflicts: dict[RelaxedNode, list[int]] = defaultdict(list)
        """For each node, masks of states such that every simple path to it uses one of each."""

    def find_min_pruned_f(self, f_limit: float) -> SlicedTask[float]:
        """Return the least f that is pruned under `f_limit`, which never falls between calls."""
        relaxed_graph = self._relaxed_graph
        yield from relaxed_graph.expand_nodes(f_limit)
        if not relaxed_graph.is_consistent:
            self._conflicts.clear()  # A higher cut may have added paths to nodes of lower f.
        frontier = relaxed_graph.frontier
        rejected_entries = []
        while frontier and frontier[0][0] < math.inf:
            if (yield from self._is_generated(frontier[0][-1])):
                break
            rejected_entries.append(heappop(frontier))
        min_pruned_f = frontier[0][0] if frontier else math.inf
        for entry in rejected_entries:
            heappush(frontier, entry)
        return min_pruned_f

    def _is_generated(self, candidate: RelaxedNode) -> SlicedTask[bool]:
        if candidate.witness:
            return True
        used_states = 0 if self._prunes_duplicates else 1 << candidate.bit
        frames = [_Frame(candidate, iter(candidate.parents))]
        visit_count = 0
        while True:
            frame = frames[-1]
            parent = next(frame.untried_parents, None)
            if parent is None:
                frames.pop()
                if not frames:
                    return False
                own_bit = 1 << frame.node.bit
                used_states ^= own_bit
                conflict = frame.conflict & ~own_bit
                self._record_conflict(frame.node, conflict)
                frames[-1].conflict |= conflict
            elif used_states >> parent.bit & 1:
                frame.conflict |= 1 << parent.bit
            elif parent.witness and not parent.witness & used_states:
                _record_witnesses(parent.witness, frames)
                return True
            elif (known_conflict := self._find_conflict(parent, used_states)) is not None:
                frame.conflict |= known_conflict
            else:
                used_states |= 1 << parent.bit
                frames.append(_Frame(parent, iter(parent.parents)))
                visit_count += 1
                if visit_count % _VISITS_PER_YIELD == 0:
                    yield

    def _find_conflict(self, node: RelaxedNode, used_states: int) -> int | None:
        for conflict in self._conflicts.get(node, ()):
            if conflict & used_states == conflict:
                return conflict
        return None

    def _record_conflict(self, node: RelaxedNode, conflict: int) -> None:
        conflicts = self._conflicts[node]
        conflicts.insert(0, conflict)
        del conflicts[_MAX_CONFLICTS_PER_NODE:]


def _record_witnesses(witness: int, frames: list[_Frame]) -> None:
    for frame in reversed(frames):
        if witness >> frame.node.bit & 1:
            return  # The candidate is a duplicate, which the style `lifo` prunes.
        witness |= 1 << frame.node.bit
        frame.node.witness = witness
