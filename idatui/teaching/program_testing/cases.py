"""A test case: a problem whose states are plain values, with its optimal paths."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, pairwise
from pathlib import Path
from typing import Any

from idatui.core.answer_notation import AnswerNotation
from idatui.core.formatting import format_state
from idatui.core.problem import ProblemBase
from idatui.documents.document import Document
from idatui.errors import InputError
from idatui.i18n import _, format_thousands
from idatui.settings import Settings

type StatePath = tuple[Any, ...]
type Edges = Sequence[tuple[Any, float]]

_MAX_STATE_COUNT = 1_000_000


class Case(ProblemBase[Any]):
    suffix = ".graph"
    """The extension of the file that `format_file` writes."""
    file: Path | None = None
    """The user's file, if a copy could not stand for it."""

    @abstractmethod
    def successors(self, state: Any) -> Edges: ...

    @abstractmethod
    def serialize_for_worker(self) -> Mapping[str, Any]: ...

    @abstractmethod
    def create_document(self, settings: Settings) -> Document:
        """Return this problem with the algorithm and the conventions of `settings`."""

    @abstractmethod
    def format_file(self, settings: Settings) -> str: ...

    @abstractmethod
    def convert_state(self, internal_state: Any, /) -> Any:
        """Return the state of this case for a state of the problem of `create_document`."""

    @abstractmethod
    def resolve_visits(self, entries: Sequence[Any]) -> StatePath:
        """Return the states that the `entries` of an answer name; empty if that is ambiguous."""

    def resolve_path(self, entries: Sequence[Any], notation: AnswerNotation) -> StatePath:
        return self.resolve_visits(entries)

    @property
    @abstractmethod
    def is_admissible(self) -> bool: ...

    @property
    def is_consistent(self) -> bool:
        """Whether the estimates are known to be consistent."""
        return False

    @cached_property
    def cheapest_path(self) -> StatePath | None:
        return self._find_best_path(counts_moves=False)

    @cached_property
    def shortest_path(self) -> StatePath | None:
        return self._find_best_path(counts_moves=True)

    def get_edge_cost(self, source: Any, target: Any) -> float | None:
        costs = (cost for child, cost in self.successors(source) if child == target)
        return min(costs, default=None)

    def compute_path_cost(self, path: StatePath) -> float:
        return sum(self.get_edge_cost(*edge) or 0 for edge in pairwise(path))

    def format_states(self, states: Iterable[Any]) -> str:
        return ", ".join(format_state(self.to_display_state(state)) for state in states)

    def _find_best_path(self, counts_moves: bool) -> StatePath | None:
        """Run A*, independently of the traced algorithms."""
        uses_estimates = self.is_admissible and not counts_moves
        g_values: dict[Any, float] = {self.start: 0}
        parents: dict[Any, Any] = {}
        counter = count(step=-1)
        heap: list[tuple[float, int, float, Any]] = [(0, next(counter), 0, self.start)]
        while heap:
            _f, _index, g, state = heappop(heap)
            if g > g_values[state]:
                continue
            if self.is_goal(state):
                path = [state]
                while path[-1] in parents:
                    path.append(parents[path[-1]])
                return tuple(reversed(path))
            for child, cost in self.successors(state):
                child_g = g + (1 if counts_moves else cost)
                if child_g < g_values.get(child, math.inf):
                    g_values[child] = child_g
                    parents[child] = state
                    h = self.estimate(child) if uses_estimates else 0
                    heappush(heap, (child_g + h, next(counter), child_g, child))
            if len(g_values) > _MAX_STATE_COUNT:
                message = _("the problem is too large for a test: it needs over {count} states")
                raise InputError(message.format(count=format_thousands(_MAX_STATE_COUNT)))
        return None


def simplify_number(value: float) -> float:
    """Return a built-in number, which is an `int` if `value` is integral."""
    return int(value) if float(value).is_integer() else float(value)
