"""A frontier algorithm as a stepper: the generator together with its frontier."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Self

from idatui.algorithms.frontier.frontier import Frontier, FrontierFValues
from idatui.algorithms.frontier.search import iter_frontier_steps
from idatui.algorithms.stepper import Stepper
from idatui.core.search_rules import SearchRules
from idatui.core.step import VISIT, Node, Step


class FrontierStepper[State](Stepper[State]):
    def __init__(self, search: SearchRules[State]) -> None:
        super().__init__(search)
        self._frontier = Frontier(search)

    def __len__(self) -> int:
        return len(self._frontier) + 1

    def copy(self) -> Self:
        clone = copy(self)
        clone._frontier = self._frontier.copy()
        return clone

    def iter_steps(self, skip_to: float = 0) -> Iterator[Step[State]]:
        for step in iter_frontier_steps(self.search, self.step, self._frontier, skip_to):
            self.step = step
            yield step

    @property
    def f_values(self) -> Mapping[State, float]:
        if not self.search.is_enumerable:
            return {}
        return FrontierFValues(self._frontier)

    def has_visited(self, state: State) -> bool:
        return self._frontier.is_closed(state)

    def get_closed_states(self) -> list[State]:
        return self._frontier.get_closed_states()

    def count_visited_states(self) -> int:
        return self._frontier.count_visited_states()

    def is_subtree_end(self, step: Step[State], depth: int) -> bool:
        return step.kind is VISIT  # A node is finished when the next one is visited.

    def peek_frontier(self, max_count: int) -> list[Node[State]]:
        return self._frontier.peek_nodes(max_count)
