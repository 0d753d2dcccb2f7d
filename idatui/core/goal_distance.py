"""True costs to a goal, computed on demand by a resumable backward A* search."""

import math
from array import array
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush

from idatui.cooperative import SlicedTask
from idatui.core.cost import ExactCost

_NO_STATE = -1
_STATES_PER_SLICE = 16


class GoalDistanceTable:
    """The cost from each state to the nearest goal.

    States are the integers below `size`, so that per-state data fits in flat arrays.

    Args:
        size: The number of states.
        goals: The goal states.
        get_predecessors: Returns (source state, edge cost) for each edge into a state.
        estimate_from_start: A consistent estimate of the cost from the start to a state.
    """

    def __init__(
        self,
        size: int,
        goals: Iterable[int],
        get_predecessors: Callable[[int], Iterable[tuple[int, float]]],
        estimate_from_start: Callable[[int], float],
    ) -> None:
        self._costs = [math.inf] * size
        self._next_states = array("i", [_NO_STATE]) * size
        self._is_closed = bytearray(size)
        self._slices = self._search_backward(goals, get_predecessors, estimate_from_start)

    def compute_distance(self, state: int) -> SlicedTask[float]:
        while not self._is_closed[state] and next(self._slices, False):
            yield
        return self._costs[state]

    def find_path(self, state: int) -> SlicedTask[list[tuple[int, float]]]:
        """Return (state, remaining cost) along a cheapest path to a goal, or an empty list."""
        path = []
        if (yield from self.compute_distance(state)) < math.inf:
            while state != _NO_STATE:
                path.append((state, self._costs[state]))
                state = self._next_states[state]
        return path

    def compute_all(self) -> SlicedTask[None]:
        while next(self._slices, False):
            yield

    def _search_backward(
        self,
        goals: Iterable[int],
        get_predecessors: Callable[[int], Iterable[tuple[int, float]]],
        estimate_from_start: Callable[[int], float],
    ) -> Iterator[bool]:
        """Run A* from `goals`, yielding True after each `_STATES_PER_SLICE` closed states."""
        costs = self._costs
        next_states = self._next_states
        is_closed = self._is_closed
        frontier: list[tuple[float, float, int]] = []

        def open_state(state: int, cost: float, next_state: int) -> None:
            costs[state] = cost
            next_states[state] = next_state
            h = estimate_from_start(state)
            priority = cost + h
            if h and type(h) is not ExactCost:
                # Rounding preserves ties in f, which h then breaks, so A* follows a single path.
                priority = round(priority, 10)
            heappush(frontier, (priority, h, state))

        for goal in goals:
            open_state(goal, 0.0, _NO_STATE)
        closed_count = 0
        while frontier:
            state = heappop(frontier)[2]
            if is_closed[state]:
                continue
            is_closed[state] = True
            for source, edge_cost in get_predecessors(state):
                if not is_closed[source] and costs[state] + edge_cost < costs[source]:
                    open_state(source, costs[state] + edge_cost, state)
            closed_count += 1
            if closed_count % _STATES_PER_SLICE == 0:
                yield True
