"""Builds pattern databases by breadth-first search over NumPy arrays.

A pattern is the positions of a subset of the pieces. Its key has `bits` bits for each piece, with
the first piece most significant.
"""

from collections.abc import Sequence
from math import perm
from typing import Any

import numpy as np

from idatui.domains.pattern_database.cache import TableBuildTask

_UNREACHED = 255
_CUBE_POSITION_BITS = 5
_SCAN_CHUNK_SIZE = 1 << 20
_EXPANSION_CHUNK_SIZE = 16_000


def _encode_pattern(positions: Sequence[int], bits: int) -> int:
    return sum(position << bits * index for index, position in enumerate(reversed(positions)))


def build_cube_table(goal_positions: Sequence[int], turns: Sequence[bytes]) -> TableBuildTask:
    """Compute each pattern's distance to `goal_positions`. `turns` are position permutations."""
    bits = _CUBE_POSITION_BITS
    key_bits = bits * len(goal_positions)
    shifts = range(0, key_bits, bits)
    table = np.full(1 << key_bits, _UNREACHED, np.uint8)
    table[_encode_pattern(goal_positions, bits)] = 0
    permutations = [np.frombuffer(turn, np.uint8).astype(np.intp) for turn in turns]
    depth = 0
    while len(layer := np.flatnonzero(table == depth)):
        depth += 1
        digits = [layer >> shift & (1 << bits) - 1 for shift in shifts]
        for permutation in permutations:
            keys: Any = sum(
                permutation[digit] << shift for digit, shift in zip(digits, shifts, strict=True)
            )
            table[keys[table[keys] == _UNREACHED]] = depth
            yield min(depth / 10, 1)
    return table.tobytes()


def build_tiles_table(
    goal_positions: Sequence[int], blank: int, height: int, width: int, bits: int
) -> TableBuildTask:
    """Compute each pattern's distance to `goal_positions`, counting only moves of its own tiles.

    Other moves cost 0, so a search state is a pattern and the region that the blank can reach
    without moving a pattern tile. A region is a bit mask of cells.
    """
    cell_count = height * width
    key_bits = bits * len(goal_positions)
    shifts = range(0, key_bits, bits)
    mask_type: Any = np.uint16 if cell_count <= 16 else np.uint32
    all_cells = (1 << cell_count) - 1
    source_masks = _get_source_masks(height, width)
    pattern_count = perm(cell_count, len(goal_positions))

    size = 1 << key_bits
    table = np.full(size, _UNREACHED, np.uint8)
    visited_regions = np.zeros(size, mask_type)
    next_blanks = np.zeros(size, mask_type)
    next_blanks[_encode_pattern(goal_positions, bits)] = 1 << blank

    def expand_patterns(keys: Any, blanks: Any, depth: int) -> int:
        """Queue the successors in `next_blanks`. Return the number of newly reached patterns."""
        blanks = blanks & ~visited_regions[keys]
        keys = keys[blanks != 0]
        tile_masks = [
            mask_type(1) << (keys >> shift & (1 << bits) - 1).astype(mask_type) for shift in shifts
        ]
        free_cells = all_cells & ~np.bitwise_or.reduce(tile_masks)
        regions = _fill_regions(blanks[blanks != 0], free_cells, source_masks)
        new_keys = keys[visited_regions[keys] == 0]
        table[new_keys] = depth
        visited_regions[keys] |= regions
        for offset, source_mask in source_masks.items():
            movable_cells = _shift_cells(regions & source_masks[-offset], -offset) & source_mask
            for tile_mask, shift in zip(tile_masks, shifts, strict=True):
                movable = np.flatnonzero(tile_mask & movable_cells)
                next_blanks[keys[movable] + (offset << shift)] |= tile_mask[movable]
        return len(new_keys)

    depth = 0
    reached_count = 0
    while True:
        layer = []
        for start in range(0, size, _SCAN_CHUNK_SIZE):
            keys = np.flatnonzero(next_blanks[start : start + _SCAN_CHUNK_SIZE]) + start
            layer.append((keys, next_blanks[keys]))
            next_blanks[keys] = 0
            yield reached_count / pattern_count
        if not any(len(keys) for keys, _blanks in layer):
            return table.tobytes()
        for keys, blanks in layer:
            for start in range(0, len(keys), _EXPANSION_CHUNK_SIZE):
                chunk = slice(start, start + _EXPANSION_CHUNK_SIZE)
                reached_count += expand_patterns(keys[chunk], blanks[chunk], depth)
                yield reached_count / pattern_count
        depth += 1


def _get_source_masks(height: int, width: int) -> dict[int, int]:
    """Map each move's cell index offset to the cells from which the move stays on the board."""
    all_cells = (1 << height * width) - 1
    first_row = (1 << width) - 1
    first_column = sum(1 << row * width for row in range(height))
    source_masks = {-width: all_cells & ~first_row, width: all_cells >> width}
    if width > 1:
        source_masks[-1] = all_cells & ~first_column
        source_masks[1] = all_cells & ~(first_column << width - 1)
    return source_masks


def _shift_cells(masks: Any, offset: int) -> Any:
    return masks << offset if offset > 0 else masks >> -offset


def _fill_regions(regions: Any, free_cells: Any, source_masks: dict[int, int]) -> Any:
    """Flood fill each of `regions` within the corresponding mask of `free_cells`."""
    while True:
        neighbors = [_shift_cells(regions & mask, offset) for offset, mask in source_masks.items()]
        extended = np.bitwise_or.reduce(neighbors) & free_cells | regions
        if np.array_equal(extended, regions):
            return regions
        regions = extended
