"""A state index for boards, which shares the transitions of cells with equal neighborhoods."""

from collections.abc import Callable, Iterable

from idatui.core.state_index import StateIndex, Transition
from idatui.domains.grid.terrain import WALL, Cell

_MAX_CACHED_PATTERNS = 4096


class GridStateIndex(StateIndex[Cell]):
    """Indexes cells in row-major order, so equal 3×3 neighborhoods have equal transitions."""

    def __init__(
        self, rows: list[str], successors: Callable[[Cell], Iterable[tuple[Cell, float]]]
    ) -> None:
        super().__init__(successors)
        self._width = len(rows[0])
        self.size = len(rows) * self._width
        # Each cell is stored between the cells above and below it, after one column of padding,
        # so the 3×3 neighborhood of a cell is the 9 bytes from 3 times its index.
        padding = WALL * (self._width + 1)
        terrain = "".join([padding, *rows, padding]).encode()
        columns = bytearray(3 * self.size)
        for row_offset in range(3):
            columns[row_offset::3] = terrain[row_offset * self._width :][: self.size]
        self._columns = bytes(columns)
        self._transitions_by_pattern: dict[bytes, list[Transition]] = {}

    def get_index(self, state: Cell) -> int:
        return state[0] * self._width + state[1]

    def get_state(self, index: int) -> Cell:
        return divmod(index, self._width)

    def get_transitions(self, index: int) -> list[Transition]:
        start = 3 * index
        pattern = self._columns[start : start + 9]
        transitions = self._transitions_by_pattern.get(pattern)
        if transitions is None:
            transitions = super().get_transitions(index)
            if len(self._transitions_by_pattern) < _MAX_CACHED_PATTERNS:
                self._transitions_by_pattern[pattern] = transitions
        return transitions
