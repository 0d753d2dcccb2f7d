"""A cheapest path on a board without terrain, by jump point search (Harabor and Grastien, 2011).

It requires 8 moves, no corner cutting, and a diagonal cost between one and two straight costs.
"""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush

from idatui.cooperative import SlicedTask
from idatui.domains.grid.terrain import FREE, WALL, Cell

type Direction = tuple[int, int]

_BIT_TRANSLATION = str.maketrans({FREE: "1", WALL: "0"})
_DIRECTIONS = [(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1) if row or col]


class _LineScanner:
    """The rows, or the columns, as bit masks. A straight jump is then a few integer operations."""

    def __init__(self, lines: Sequence[str], goals: Collection[Cell]) -> None:
        self._free_masks = [int(line.translate(_BIT_TRANSLATION)[::-1], 2) for line in lines]
        self._free_masks.append(0)  # Index -1 wraps around to these walls too.
        self._goal_masks = [0] * len(lines)
        for line, position in goals:
            self._goal_masks[line] |= 1 << position

    def is_free(self, line: int, position: int) -> bool:
        return position >= 0 and self._free_masks[line] >> position & 1 == 1

    def find_jump_point(self, line: int, position: int, delta: int) -> int | None:
        """Return the next position that is a goal or passes a corner, or None at a wall."""
        stops = ~self._free_masks[line] | self._goal_masks[line]
        for side in self._free_masks[line - 1], self._free_masks[line + 1]:
            stops |= side & ~(side << 1 if delta > 0 else side >> 1)
        if delta > 0:
            stops >>= position + 1
            position += (stops & -stops).bit_length()
        else:
            position = (stops & ((1 << position) - 1)).bit_length() - 1
        return position if self.is_free(line, position) else None


def find_jump_point_path(
    rows: Sequence[str], start: Cell, goals: Collection[Cell], diagonal_ratio: float
) -> SlicedTask[list[Cell]]:
    """Return the cells of a cheapest path from its goal back to `start`, or an empty list."""
    row_scanner = _LineScanner(rows, goals)
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    column_scanner = _LineScanner(columns, [(col, row) for row, col in goals])
    is_free = row_scanner.is_free

    def find_next_jump_point(row: int, col: int, row_delta: int, col_delta: int) -> Cell | None:
        if not row_delta:
            target = row_scanner.find_jump_point(row, col, col_delta)
            return None if target is None else (row, target)
        if not col_delta:
            target = column_scanner.find_jump_point(col, row, row_delta)
            return None if target is None else (target, col)
        while is_free(row + row_delta, col) and is_free(row, col + col_delta):
            row += row_delta
            col += col_delta
            if not is_free(row, col):
                break
            if (
                (row, col) in goals
                or find_next_jump_point(row, col, 0, col_delta)
                or find_next_jump_point(row, col, row_delta, 0)
            ):
                return row, col
        return None

    def get_distance(source: Cell, target: Cell) -> float:
        shorter, longer = sorted((abs(source[0] - target[0]), abs(source[1] - target[1])))
        return longer + (diagonal_ratio - 1) * shorter

    arrivals: dict[Cell, tuple[Cell, Direction]] = {}
    heap = [(0.0, 0.0, start, start, (0, 0))]
    while heap:
        _f, g, cell, parent, direction = heappop(heap)
        if cell in arrivals:
            continue
        arrivals[cell] = parent, direction
        if cell in goals:
            return _trace_path(cell, start, arrivals)
        for turn in _DIRECTIONS:
            is_backward = turn[0] * direction[0] < 0 or turn[1] * direction[1] < 0
            if (
                not is_backward
                and (child := find_next_jump_point(*cell, *turn))
                and child not in arrivals
            ):
                child_g = g + get_distance(cell, child)
                h = min(get_distance(child, goal) for goal in goals)
                heappush(heap, (child_g + h, child_g, child, cell, turn))
        yield
    return []


def _trace_path(
    goal: Cell, start: Cell, arrivals: dict[Cell, tuple[Cell, Direction]]
) -> list[Cell]:
    path = [goal]
    while path[-1] != start:
        parent, (row_delta, col_delta) = arrivals[path[-1]]
        while path[-1] != parent:
            row, col = path[-1]
            path.append((row - row_delta, col - col_delta))
    return path
