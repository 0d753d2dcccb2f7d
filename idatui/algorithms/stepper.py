"""A run in progress, with all of its mutable state. A copy of one is a checkpoint."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Self

from idatui.core.search_rules import SearchRules
from idatui.core.step import ABORT, BACKTRACK, ITERATION, PRUNE, VISIT, Node, Step

YIELD_INTERVAL = 256
"""A stepper that skips steps still yields each one whose number is a multiple of this."""


class Stepper[State](ABC):
    def __init__(self, search: SearchRules[State]) -> None:
        self.search = search
        self.step = search.create_first_step()

    @abstractmethod
    def __len__(self) -> int:
        """Return the number of entries that a copy would hold."""

    @abstractmethod
    def copy(self) -> Self: ...

    @abstractmethod
    def iter_steps(self, skip_to: float = 0) -> Iterator[Step[State]]:
        """Execute and yield the steps after `self.step`. Some before `skip_to` may be omitted."""

    @property
    @abstractmethod
    def f_values(self) -> Mapping[State, float]:
        """The f to display for each state that this iteration has generated."""

    @abstractmethod
    def has_visited(self, state: State) -> bool: ...

    @abstractmethod
    def count_visited_states(self) -> int: ...

    @abstractmethod
    def is_subtree_end(self, step: Step[State], depth: int) -> bool:
        """Return whether `step` finishes the current node at `depth`."""

    def peek_frontier(self, max_count: int) -> list[Node[State]]:
        """Return the open nodes that will be visited next."""
        return []

    def get_closed_states(self) -> list[State]:
        """Return the closed list, oldest first; empty without a frontier."""
        return []

    def get_pending_children(
        self, node: Node[State], stack: Sequence[Node[State]]
    ) -> list[Node[State]] | None:
        """Return the untried children of `node`, or None if they follow the expander's order."""
        return None


class DepthFirstStepper[State](Stepper[State]):
    """The base for algorithms that keep a stack. A subclass provides the generator."""

    def __init__(self, search: SearchRules[State]) -> None:
        super().__init__(search)
        self._f_values: dict[State, float] = {}
        self._last_visit_iterations: dict[State, int] = {}

    @abstractmethod
    def _resume_search(self) -> Iterator[Step[State]]:
        """Return the algorithm's generator, positioned after `self.step`."""

    def __len__(self) -> int:
        return len(self._f_values) + len(self._last_visit_iterations) + self.step.node.depth + 1

    def copy(self) -> Self:
        clone = copy(self)
        clone._f_values = self._f_values.copy()
        clone._last_visit_iterations = self._last_visit_iterations.copy()
        return clone

    def iter_steps(self, skip_to: float = 0) -> Iterator[Step[State]]:
        is_enumerable = self.search.is_enumerable
        for step in self._resume_search():
            if is_enumerable:
                self._record_step(step)
            self.step = step
            yield step

    def _record_step(self, step: Step[State]) -> None:
        kind = step.kind
        node = step.node
        if kind is VISIT:
            self._last_visit_iterations[node.state] = step.iteration
        if kind is VISIT or kind is PRUNE:
            min_f = self._f_values.get(node.state)
            if min_f is None or node.f < min_f - self.search.tolerance:
                self._f_values[node.state] = node.f
        elif kind is ITERATION:
            self._f_values.clear()

    @property
    def f_values(self) -> Mapping[State, float]:
        return self._f_values

    def has_visited(self, state: State) -> bool:
        return self._last_visit_iterations.get(state) == self.step.iteration

    def count_visited_states(self) -> int:
        return len(self._last_visit_iterations)

    def is_subtree_end(self, step: Step[State], depth: int) -> bool:
        return step.kind is ABORT or (step.kind is BACKTRACK and step.node.depth == depth)
