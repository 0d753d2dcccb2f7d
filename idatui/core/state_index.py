"""Maps states to small integers, so that a search can keep per-state data in flat arrays."""

from collections.abc import Callable, Iterable

type Transition = tuple[int, int, float]
"""A child's position among its siblings, its index minus its parent's, and the edge cost."""


class StateIndex[State]:
    """Assigns each state the next index when it is first looked up."""

    def __init__(self, successors: Callable[[State], Iterable[tuple[State, float]]]) -> None:
        self.size = 0
        """An upper bound on the indices assigned so far."""
        self.successors = successors
        self._indices: dict[State, int] = {}
        self._states: list[State] = []

    def get_index(self, state: State) -> int:
        index = self._indices.setdefault(state, self.size)
        if index == self.size:
            self._states.append(state)
            self.size += 1
        return index

    def get_state(self, index: int) -> State:
        return self._states[index]

    def get_transitions(self, index: int) -> list[Transition]:
        successors = self.successors(self.get_state(index))
        return [
            (child_index, self.get_index(child) - index, cost)
            for child_index, (child, cost) in enumerate(successors)
        ]
