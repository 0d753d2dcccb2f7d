"""IDA* as a stepper, for runs with a transposition table, whose subtrees cannot be counted."""

from collections.abc import Iterator
from typing import Self

from idatui.algorithms.ida.search import iter_ida_steps
from idatui.algorithms.ida.transposition_table import TranspositionTable
from idatui.algorithms.stepper import DepthFirstStepper
from idatui.core.search_rules import SearchRules
from idatui.core.step import Step


class IdaStepper[State](DepthFirstStepper[State]):
    def __init__(self, search: SearchRules[State]) -> None:
        super().__init__(search)
        self._table = TranspositionTable(search)

    def __len__(self) -> int:
        return super().__len__() + len(self._table)

    def copy(self) -> Self:
        clone = super().copy()
        clone._table = self._table.copy()
        return clone

    def _resume_search(self) -> Iterator[Step[State]]:
        table = self._table if self.search.settings.repeats == "table" else None
        return iter_ida_steps(self.search, self.step, table)
