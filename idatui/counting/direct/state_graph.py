"""The states of a search as integers, with each estimate and edge list computed once."""

from idatui.core.search_rules import SearchRules

type Edge = tuple[int, float, float]
"""The child's index, the budget that the edge consumes, and the child's h."""


class StateGraph[State]:
    """The part of the state space that has been explored. Edges are in no particular order."""

    def __init__(self, search: SearchRules[State]) -> None:
        self.search = search
        self._state_index = search.problem.create_state_index()
        self.get_index = self._state_index.get_index
        self.get_state = self._state_index.get_state
        self._estimates: dict[int, float] = {}
        self._edges: dict[int, list[Edge]] = {}

    @property
    def size(self) -> int:
        """An upper bound on the indices so far. A board has all of its cells from the outset."""
        return self._state_index.size

    def get_estimate(self, index: int) -> float:
        h = self._estimates.get(index)
        if h is None:
            h = self._estimates[index] = self.search.expander.estimate(self.get_state(index))
        return h

    def is_goal(self, index: int) -> bool:
        return self.search.problem.is_goal(self.get_state(index))

    def get_edges(self, index: int) -> list[Edge]:
        """Return the edges from the state at `index`. A goal has none."""
        edges = self._edges.get(index)
        if edges is None:
            transitions = [] if self.is_goal(index) else self._state_index.get_transitions(index)
            get_estimate = self.get_estimate
            is_depth_bounded = self.search.is_depth_bounded
            edges = self._edges[index] = [
                (index + offset, 1.0 if is_depth_bounded else cost, get_estimate(index + offset))
                for _child_index, offset, cost in transitions
            ]
        return edges
