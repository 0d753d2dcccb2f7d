"""The transposition table of `repeats: table`, which rejects duplicate paths to a state."""

from dataclasses import dataclass
from typing import Any

from idatui.core.search_rules import SearchRules
from idatui.core.step import Node, Step, StepDetail


@dataclass(slots=True)
class TranspositionEntry(StepDetail):
    path_cost: float
    iteration: int


def get_table_entry(step: Step[Any]) -> TranspositionEntry:
    """Return the entry that made the node of a `repeat` step a duplicate."""
    assert isinstance(step.detail, TranspositionEntry)
    return step.detail


class TranspositionTable[State]:
    """The lowest path cost to each generated state. It persists across iterations."""

    def __init__(
        self, search: SearchRules[State], entries: dict[State, TranspositionEntry] | None = None
    ) -> None:
        self._search = search
        self._entries = entries or {}

    def __len__(self) -> int:
        return len(self._entries)

    def copy(self) -> TranspositionTable[State]:
        return TranspositionTable(self._search, self._entries.copy())

    def check_and_record(self, node: Node[State], iteration: int) -> TranspositionEntry | None:
        """Return the entry that makes `node` a duplicate, or record `node` and return None.

        An equal cost from an earlier iteration is not a duplicate: its cut was lower.
        """
        path_cost = self._search.expander.get_consumed_budget(node)
        tolerance = self._search.tolerance
        entry = self._entries.get(node.state)
        if entry and path_cost > entry.path_cost + tolerance:
            return entry
        if entry and entry.iteration == iteration and path_cost >= entry.path_cost - tolerance:
            return entry
        self._entries[node.state] = TranspositionEntry(path_cost, iteration)
        return None
