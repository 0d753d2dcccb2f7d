"""Heuristics for sliding tiles, for any goal. All must be admissible."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable
from functools import lru_cache, partial
from operator import getitem

from idatui.domains.pattern_database.cache import TableBuildTask
lazy from idatui.domains.pattern_database.builder import build_tiles_table

_DIGITS = b"0123456789abcdefghijklmnopqrstuv"


class TilesHeuristic(ABC):
    def __init__(self, goal: bytes, width: int) -> None:
        self.goal = goal
        self.width = width
        self.height = len(goal) // width

    @abstractmethod
    def compute_estimate(self, state: bytes) -> int: ...


class AdditiveTileHeuristic(TilesHeuristic):
    """The sum, over the tiles, of `get_tile_cost(row distance, column distance)` to the goal."""

    def __init__(self, get_tile_cost: Callable[[int, int], int], goal: bytes, width: int) -> None:
        super().__init__(goal, width)
        cells = [divmod(cell, width) for cell in range(len(goal))]
        self.tile_costs = [[0] * len(goal)]
        """Indexed by [tile][cell]. The blank costs 0."""
        for tile in range(1, len(goal)):
            goal_row, goal_col = cells[goal.index(tile)]
            self.tile_costs.append(
                [get_tile_cost(abs(row - goal_row), abs(col - goal_col)) for row, col in cells]
            )
        self._costs_by_cell = list(zip(*self.tile_costs, strict=True))

    def compute_estimate(self, state: bytes) -> int:
        # A keyword argument such as `strict` makes `map` slower to construct.
        return sum(map(getitem, self._costs_by_cell, state))  # noqa: B912


create_manhattan_heuristic = partial(AdditiveTileHeuristic, lambda rows, cols: rows + cols)


class LinearConflictHeuristic(TilesHeuristic):
    """Manhattan distance, plus 2 for each tile that must leave its goal row or column."""

    def __init__(self, goal: bytes, width: int) -> None:
        super().__init__(goal, width)
        self.manhattan = create_manhattan_heuristic(goal, width)
        rows = [slice(start, start + width) for start in range(0, len(goal), width)]
        columns = [slice(col, None, width) for col in range(width)]
        self._lines = [(line, goal[line]) for line in rows + columns]

    def compute_estimate(self, state: bytes) -> int:
        total = self.manhattan.compute_estimate(state)
        for line, goal_line in self._lines:
            total += _compute_conflict_penalty(state[line], goal_line)
        return total


@lru_cache(maxsize=1 << 17)
def _compute_conflict_penalty(line: bytes, goal_line: bytes) -> int:
    """Tiles outside a longest increasing subsequence cost 2. Counting pairs is inadmissible."""
    goal_indexes = [goal_line.index(tile) for tile in line if tile and tile in goal_line]
    tails: list[int] = []
    for goal_index in goal_indexes:
        length = bisect(tails, goal_index)
        tails[length : length + 1] = [goal_index]
    return 2 * (len(goal_indexes) - len(tails))


class PatternDatabaseHeuristic(TilesHeuristic):
    """Additive pattern databases over disjoint groups of tiles."""

    def __init__(self, goal: bytes, width: int) -> None:
        super().__init__(goal, width)
        cell_count = len(goal)
        blank = goal.index(0)
        self._bits = 4 if cell_count <= 16 else 5
        group_size = 6 if 9 < cell_count <= 16 else 4
        # Column-major order, except that the blank's row is last and forms the smallest group.
        order = sorted(
            range(cell_count), key=lambda cell: (cell // width == blank // width, cell % width)
        )
        order.remove(blank)
        self.groups = [
            order[start : start + group_size] for start in range(0, len(order), group_size)
        ]
        """The goal positions of each group's tiles."""
        self.tables: list[tuple[bytes, int, int]] = []
        """(table, key shift, key mask) for each group. Empty until `set_tables` is called."""

        # A lookup is (the tiles in key order, the key digit of each cell).
        self._lookups = [(bytes(goal[cell] for cell in order), _DIGITS[:cell_count])]
        if self.height == width and blank // width == blank % width:
            # The blank is on the diagonal, so the tables also apply to the transposed state.
            transposed = [cell % width * width + cell // width for cell in range(cell_count)]
            tiles = bytes(goal[transposed[cell]] for cell in order)
            self._lookups.append((tiles, bytes(_DIGITS[cell] for cell in transposed)))

    def get_table_builders(self) -> dict[str, Callable[[], TableBuildTask]]:
        prefix = f"tiles-{self.height}x{self.width}-{self.goal.index(0)}"
        return {
            "-".join([prefix, *map(str, group)]): partial(self._build_table, group)
            for group in self.groups
        }

    def set_tables(self, tables: list[bytes]) -> None:
        self.tables = []
        shift = self._bits * (len(self.goal) - 1)
        for table, group in zip(tables, self.groups, strict=True):
            shift -= self._bits * len(group)
            self.tables.append((table, shift, len(table) - 1))

    def _build_table(self, group: list[int]) -> TableBuildTask:
        return build_tiles_table(group, self.goal.index(0), self.height, self.width, self._bits)

    def compute_estimate(self, state: bytes) -> int:
        maximum = 0
        for tiles, digits in self._lookups:
            key = int(tiles.translate(bytes.maketrans(state, digits)), 1 << self._bits)
            total = 0
            for table, shift, mask in self.tables:
                total += table[key >> shift & mask]
            if total > maximum:
                maximum = total
        return maximum

    def compute_group_costs(self, state: bytes) -> list[int]:
        tiles, digits = self._lookups[0]
        key = int(tiles.translate(bytes.maketrans(state, digits)), 1 << self._bits)
        return [table[key >> shift & mask] for table, shift, mask in self.tables]


TILES_HEURISTICS: frozendict[str, Callable[[bytes, int], TilesHeuristic]] = frozendict(
    {
        "manhattan": create_manhattan_heuristic,
        "misplaced": partial(AdditiveTileHeuristic, lambda rows, cols: int(bool(rows or cols))),
        "linear-conflict": LinearConflictHeuristic,
        "patterns": PatternDatabaseHeuristic,
        "zero": partial(AdditiveTileHeuristic, lambda rows, cols: 0),
    }
)
"""Maps a name to a factory of (goal, width). To add a heuristic, add an entry."""
