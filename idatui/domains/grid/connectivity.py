"""Reachability of a goal, by a flood fill that processes a whole row at a time.

A row is a bit mask of its columns. A diagonal move matters only if it may pass between two walls:
otherwise two straight moves connect the same cells.
"""

from collections import deque
from collections.abc import Iterable, Sequence

from idatui.cooperative import SlicedTask
from idatui.domains.grid.terrain import FREE, TERRAIN, WALL, Cell

_BIT_TRANSLATION = str.maketrans(WALL + FREE + TERRAIN, "01" + "1" * len(TERRAIN))


def is_connected(
    rows: Sequence[str], start: Cell, goals: Iterable[Cell], passes_between_walls: bool
) -> SlicedTask[bool]:
    unfilled_masks = [int(row.translate(_BIT_TRANSLATION)[::-1], 2) for row in rows]
    goal_masks = [0] * len(rows)
    for row, col in goals:
        goal_masks[row] |= 1 << col
    pending_seeds = {start[0]: 1 << start[1]}
    queue = deque(pending_seeds)
    fill_count = 0
    while queue:
        row = queue.popleft()
        filled_mask = _fill_row(pending_seeds.pop(row), unfilled_masks[row])
        if filled_mask & goal_masks[row]:
            return True
        unfilled_masks[row] &= ~filled_mask
        adjacent_mask = filled_mask
        if passes_between_walls:
            adjacent_mask |= filled_mask << 1 | filled_mask >> 1
        for adjacent_row in (row - 1, row + 1):
            if 0 <= adjacent_row < len(rows) and (
                seeds := adjacent_mask & unfilled_masks[adjacent_row]
            ):
                if adjacent_row not in pending_seeds:
                    queue.append(adjacent_row)
                pending_seeds[adjacent_row] = pending_seeds.get(adjacent_row, 0) | seeds
        fill_count += 1
        if fill_count % 200 == 0:
            yield
    return False


def _fill_row(filled_mask: int, free_mask: int) -> int:
    """Extend `filled_mask` over each run of `free_mask` that it intersects, by doubling shifts."""
    left_mask = free_mask
    right_mask = free_mask
    stride = 1
    while True:
        extension = (filled_mask << stride) & left_mask | (filled_mask >> stride) & right_mask
        extended_mask = filled_mask | extension
        if extended_mask == filled_mask:
            return filled_mask
        filled_mask = extended_mask
        left_mask &= left_mask << stride
        right_mask &= right_mask >> stride
        stride *= 2
