"""The explored part of an `ImplicitProblem`, with the cost from each of its states to a goal."""

import math
from array import array
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush

from idatui.cooperative import SlicedTask
from idatui.core.problem import ImplicitProblem

_NO_EDGE = -1
_STATES_PER_SLICE = 32


class ExploredGraph[State]:
    """States by index, and the edges into each as a linked list in flat arrays, to save memory."""

    def __init__(self, problem: ImplicitProblem[State], max_size: int) -> None:
        self.states: list[State] = []
        self.goals: set[int] = set()
        self._problem = problem
        self._max_size = max_size
        self._indexes: dict[State, int] = {}
        self._expanded_count = 0
        self._last_edges = array("i")
        self._previous_edges = array("i")
        self._sources = array("i")
        self._costs: list[float] = []

    @property
    def is_full(self) -> bool:
        return len(self.states) > self._max_size

    def add_state(self, state: State) -> int:
        """Return the index of `state`, which is added if it is new."""
        index = self._indexes.get(state)
        if index is None:
            index = self._indexes[state] = len(self.states)
            self.states.append(state)
            self._last_edges.append(_NO_EDGE)
            if self._problem.is_goal(state):
                self.goals.add(index)
        return index

    def _add_edge(self, source: int, target: int, cost: float) -> None:
        self._previous_edges.append(self._last_edges[target])
        self._last_edges[target] = len(self._sources)
        self._sources.append(source)
        self._costs.append(cost)

    def iter_predecessors(self, target: int) -> Iterator[tuple[int, float]]:
        """Yield (source index, cost) for each known edge into the state at index `target`."""
        edge = self._last_edges[target]
        while edge != _NO_EDGE:
            yield self._sources[edge], self._costs[edge]
            edge = self._previous_edges[edge]

    def _expand_forward(self, index: int) -> None:
        if index not in self.goals:  # A search never calls `successors` on a goal.
            for child, cost in self._problem.successors(self.states[index]):
                self._add_edge(index, self.add_state(child), cost)

    def _expand_backward(self, index: int) -> None:
        for neighbor, cost in self._problem.get_neighbors(self.states[index]):
            self._add_edge(self.add_state(neighbor), index, cost)

    def explore_breadth_first(
        self, roots: Iterable[State], *, is_backward: bool = False
    ) -> SlicedTask[None]:
        """Add the states that `roots` reach, until there are no more or the graph is full."""
        expand = self._expand_backward if is_backward else self._expand_forward
        for root in roots:
            self.add_state(root)
        while self._expanded_count < len(self.states) and not self.is_full:
            expand(self._expanded_count)
            self._expanded_count += 1
            if self._expanded_count % _STATES_PER_SLICE == 0:
                yield

    def explore_best_first(self, estimate: Callable[[State], float]) -> SlicedTask[None]:
        """Expand by least `estimate` from the start, until a goal is added or the graph is full."""
        frontier = [(0.0, self.add_state(self._problem.start))]
        while frontier and not self.goals and not self.is_full:
            first_new_index = len(self.states)
            self._expand_forward(heappop(frontier)[1])
            for index in range(first_new_index, len(self.states)):
                heappush(frontier, (estimate(self.states[index]), index))
                yield

    def compute_goal_costs(self, max_count: int) -> SlicedTask[dict[int, float]]:
        """Map the indexes of the `max_count` states nearest to a goal to their costs, in order.

        A cost is that of a cheapest path within this graph, so it is at least the true cost. The
        states with no such path come last, with an infinite cost.
        """
        costs: dict[int, float] = {}
        frontier = [(0.0, index) for index in sorted(self.goals)]
        while frontier and len(costs) < max_count:
            cost, index = heappop(frontier)
            if index in costs:
                continue
            costs[index] = cost
            for source, edge_cost in self.iter_predecessors(index):
                if source not in costs:
                    heappush(frontier, (cost + edge_cost, source))
            if len(costs) % _STATES_PER_SLICE == 0:
                yield
        for index in range(len(self.states)):
            if len(costs) == max_count:
                break
            costs.setdefault(index, math.inf)
            if index % 4096 == 0:
                yield
        return costs
