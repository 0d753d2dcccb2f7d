"""The paths to one node of the relaxed graph, as numpy columns of stack masks and counts."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idatui.cooperative import SlicedTask

_WORD_BITS = 32
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_MAX_ROWS_WITHOUT_YIELD = 50_000


@dataclass(slots=True, eq=False)
class StackTable:
    """Each row is a set of states on the stack, with the number of paths that have it."""

    words: dict[int, NDArray[np.uint32]]
    """The masks by word index. A word that is 0 in every row may be absent."""
    counts: NDArray[Any]
    path_count: Any
    """The sum of `counts`: an int, or a float in a sample."""

    @property
    def byte_count(self) -> int:
        count_bytes = 60 if self.counts.dtype == object else self.counts.itemsize
        return len(self.counts) * (4 * len(self.words) + count_bytes)


@dataclass(slots=True)
class Selection:
    """The rows of a parent's table that continue along one edge."""

    table: StackTable
    is_selected: NDArray[np.bool_] | None
    """None if every row is."""
    path_count: Any
    parent_bit: int


def create_root_table(is_sample: bool) -> StackTable:
    path_count = 1.0 if is_sample else 1
    return StackTable({}, np.array([path_count]), path_count)


def select_rows(table: StackTable, parent_bit: int, excluded_bit: int | None) -> Selection:
    """Select the rows of `table` in which `excluded_bit` is 0."""
    if excluded_bit is not None:
        word_index, shift = divmod(excluded_bit, _WORD_BITS)
        if (word := table.words.get(word_index)) is not None:
            is_selected = (word & np.uint32(1 << shift)) == 0
            path_count = table.counts.dot(is_selected)
            if isinstance(path_count, np.generic):
                path_count = path_count.item()
            return Selection(table, is_selected, path_count, parent_bit)
    return Selection(table, None, table.path_count, parent_bit)


def merge_selections(
    selections: Sequence[Selection], live_mask: int, keeps_ancestors: bool
) -> SlicedTask[StackTable]:
    """Return the table of a child: the selected rows reduced to `live_mask`, equal rows merged.

    Each row gains its parent's bit. Without `keeps_ancestors` that is its only bit.
    """
    path_count = sum(selection.path_count for selection in selections)
    row_indices = [
        None if selection.is_selected is None else selection.is_selected.nonzero()[0]
        for selection in selections
    ]
    counts = np.concatenate(
        [
            _take_rows(selection.table.counts, indices)
            for selection, indices in zip(selections, row_indices, strict=True)
        ],
        dtype=_get_count_type(path_count),
        casting="unsafe",
    )
    is_large = len(counts) > _MAX_ROWS_WITHOUT_YIELD
    words = {}
    for word_index, live_word in _split_mask(live_mask):
        word = words[word_index] = np.zeros(len(counts), np.uint32)
        start = 0
        for selection, indices in zip(selections, row_indices, strict=True):
            end = start + len(selection.table.counts if indices is None else indices)
            part = word[start:end]
            source = selection.table.words.get(word_index)
            if source is not None and keeps_ancestors:
                part[:] = _take_rows(source, indices)
            parent_word_index, shift = divmod(selection.parent_bit, _WORD_BITS)
            if parent_word_index == word_index:
                part |= np.uint32(1 << shift)
            start = end
        word &= np.uint32(live_word)
        if is_large:
            yield
    table = StackTable(words, counts, path_count)
    del counts, row_indices  # They would otherwise add to the peak memory of the merge.
    if len(table.counts) > 1:
        yield from _merge_equal_rows(table, is_large)
    return table


def _merge_equal_rows(table: StackTable, is_large: bool) -> SlicedTask[None]:
    """Sort by a hash and compare neighbors. A collision only leaves some equal rows unmerged."""
    row_count = len(table.counts)
    keys = np.zeros(row_count, np.uint64)
    for word in table.words.values():
        keys ^= word
        keys *= _HASH_MULTIPLIER
        keys ^= keys >> np.uint64(29)
    keys *= _HASH_MULTIPLIER
    # With the row index in the low bits, `sort` does the work of `argsort` several times as fast.
    index_mask = np.uint64((1 << row_count.bit_length()) - 1)
    keys &= ~index_mask
    keys |= np.arange(row_count, dtype=np.uint64)
    keys.sort()
    keys &= index_mask
    order = keys.view(np.int64)
    is_first = np.zeros(row_count, np.bool_)
    is_first[0] = True
    for word_index, word in table.words.items():
        if is_large:
            yield
        word = table.words[word_index] = word.take(order)
        is_first[1:] |= word[1:] != word[:-1]
    first_rows = is_first.nonzero()[0]
    table.counts = np.add.reduceat(table.counts.take(order), first_rows, dtype=table.counts.dtype)
    for word_index, word in table.words.items():
        table.words[word_index] = word.take(first_rows)


def sample_rows(table: StackTable, max_rows: int, rng: random.Random) -> None:
    """Keep at most `max_rows` rows by systematic resampling, which leaves every sum unbiased."""
    if len(table.counts) <= max_rows:
        return
    spacing = table.path_count / max_rows
    thresholds = np.floor(table.counts.cumsum() / spacing + rng.random())
    multiplicities = np.diff(thresholds, prepend=0)
    rows = multiplicities.nonzero()[0]
    table.counts = multiplicities.take(rows) * spacing
    table.words = {index: word.take(rows) for index, word in table.words.items()}


def _get_count_type(path_count: float) -> np.dtype[Any]:
    """Return the smallest type that holds every partial sum: `object` beyond 64 bits."""
    return np.dtype(np.float64) if isinstance(path_count, float) else np.min_scalar_type(path_count)


def _take_rows(column: NDArray[Any], indices: NDArray[np.intp] | None) -> NDArray[Any]:
    return column if indices is None else column.take(indices)


def _split_mask(mask: int) -> list[tuple[int, int]]:
    """Return (word index, word) for each nonzero word of `mask`."""
    words = []
    while mask:
        word_index = (mask.bit_length() - 1) // _WORD_BITS
        shift = word_index * _WORD_BITS
        words.append((word_index, mask >> shift))
        mask &= (1 << shift) - 1
    return words
