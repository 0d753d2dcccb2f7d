"""Creates `Step`s for the counting loops, which keep their stack as tuples instead of `Node`s."""

from collections.abc import Generator
from typing import Any

from idatui.core.search_rules import SearchRules
from idatui.core.step import VISIT, Kind, Node, Step

type CountingTask[State] = Generator[Step[State] | None, None, Step[State]]
"""Yields None or the current step about once per millisecond, and returns the last step."""

type Frame = tuple[Any, ...]
"""A loop's saved locals. Field 0 of frame N is the child index of the node at depth N."""

MIN_VISITS_PER_STACK_NODE = 8
"""Creating a step is O(depth), so a loop makes this many visits per stack node between two."""


class StepBuilder[State]:
    """Mirrors `frames` as nodes, on demand, for a loop that resumed from `origin`."""

    def __init__(
        self, search: SearchRules[State], origin: Step[State], frames: list[Frame]
    ) -> None:
        self.nodes = origin.stack
        self._expander = search.expander
        self._f_limit = search.get_f_limit(origin.cut)
        self._origin = origin
        self._origin_depth = len(self.nodes)
        self._frames = frames

    def count_visits_and_backtracks(self, visited: int) -> int:
        """Count those since `origin`. Each visit is on the stack or has a matching backtrack."""
        return 2 * (visited - self._origin.visited) + self._origin_depth - len(self._frames)

    def create_step(
        self,
        kind: Kind,
        child_index: int,
        synced_depth: int,
        number: int,
        visited: int,
        next_cut: float,
        peak_nodes: int,
    ) -> Step[State]:
        """Create a visit of the top node, or a prune or backtrack of its child `child_index`.

        The first `synced_depth` nodes are unchanged since the previous call, and are reused.
        """
        del self.nodes[synced_depth:]
        for frame in self._frames[synced_depth:]:
            self.nodes.append(self._create_child(frame[0]))
        node = self.nodes[-1] if kind is VISIT else self._create_child(child_index)
        origin = self._origin
        pruned = origin.pruned + number - origin.number - self.count_visits_and_backtracks(visited)
        return Step(
            number, kind, node, origin.iteration, origin.cut, next_cut, visited, pruned, peak_nodes
        )

    def _create_child(self, child_index: int) -> Node[State]:
        parent = self.nodes[-1] if self.nodes else None
        return self._expander.create_child(parent, child_index, self._f_limit)
