"""Counts the paths of the relaxed graph that are in the search tree, for many cuts in one pass.

Nodes are processed in order of g. Each has a table of the distinct stacks that reach it, reduced
to the states that its subtree can generate, so that most stacks merge.
"""

import math
import random
import sys
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import accumulate
from operator import attrgetter
from threading import Thread

from idatui.cooperative import SlicedTask
from idatui.counting.direct.relaxed_graph import DirectMethodError, RelaxedGraph, RelaxedNode
lazy from idatui.counting.direct.stack_table import (
    Selection,
    StackTable,
    create_root_table,
    merge_selections,
    sample_rows,
    select_rows,
)

MAX_TABLE_BYTES = 115 << 20
SAMPLE_ROWS = 256
_NODES_PER_YIELD = 500


@dataclass(frozen=True)
class LayeredTotals:
    """The lists have one entry for each cut. The other fields are for the last cut."""

    visit_counts: list[int]
    prune_counts: list[int]
    heights: list[int]
    """The most nodes on the stack."""
    min_pruned_f: float
    visits_by_state: Counter[int]
    peak_bytes: int


def count_paths[State](
    relaxed_graph: RelaxedGraph[State], f_limits: Sequence[float], is_sample: bool = False
) -> SlicedTask[LayeredTotals]:
    """Return the totals under each of the ascending `f_limits`: exact, or estimated by a sample.

    Raises:
        DirectMethodError: If a memory limit is exceeded, or a zero cost leaves nodes unordered.
    """
    yield from relaxed_graph.expand_nodes(f_limits[-1])
    nodes = [node for node in relaxed_graph.nodes[1:] if node.f <= f_limits[-1]]
    nodes = [relaxed_graph.root, *sorted(nodes, key=attrgetter("g"))]
    live_masks = yield from _compute_live_masks(relaxed_graph, nodes)
    yield from _import_stack_table()
    counter = _PathCounter(relaxed_graph, f_limits)
    counter.add_table(relaxed_graph.root, 0, 0, create_root_table(is_sample))
    keeps_ancestors = relaxed_graph.graph.search.settings.repeats == "path"
    rng = random.Random(0)  # Seeded, so that a problem always shows the same estimate.
    for node in nodes[1:]:
        for (level, height), selections in counter.pending_selections.pop(node, {}).items():
            counter.check_memory(selections)
            table = yield from merge_selections(selections, live_masks[node], keeps_ancestors)
            counter.release_tables(selections)
            if is_sample:
                sample_rows(table, SAMPLE_ROWS, rng)
            counter.add_table(node, level, height, table)
            yield
    return counter.get_totals()


def _import_stack_table() -> SlicedTask[None]:
    """Import numpy in a thread, because the import takes longer than a key may wait."""
    name = "idatui.counting.direct.stack_table"
    if not hasattr(sys.modules.get(name), "select_rows"):
        thread = Thread(target=import_module, args=(name,))
        thread.start()
        while thread.is_alive():
            thread.join(0.001)
            yield


def _compute_live_masks[State](
    relaxed_graph: RelaxedGraph[State], nodes: list[RelaxedNode]
) -> SlicedTask[dict[RelaxedNode, int]]:
    """Return for each node the states that can be both above it and generated below it."""
    search = relaxed_graph.graph.search
    masks = dict.fromkeys(nodes, 0)
    for index, node in enumerate(reversed(nodes[1:])):
        for child in node.children:
            if child in masks and child.g <= node.g + search.tolerance:
                raise DirectMethodError
            masks[node] |= masks.get(child, 0) | 1 << child.bit
        masks[node] &= ~(1 << node.bit) if search.settings.repeats == "path" else -1
        if index % _NODES_PER_YIELD == 0:
            yield
    for index, node in enumerate(nodes):
        ancestor_mask = 0
        for parent in node.parents:
            ancestor_mask |= masks.get(parent, 0) | 1 << parent.bit
        masks[node] &= ancestor_mask
        if index % _NODES_PER_YIELD == 0:
            yield
    return masks


class _PathCounter[State]:
    """Accumulates the totals. A path's level is the index of the first cut that admits it."""

    def __init__(self, relaxed_graph: RelaxedGraph[State], f_limits: Sequence[float]) -> None:
        settings = relaxed_graph.graph.search.settings
        self._repeats = settings.repeats
        self._prunes_duplicates = settings.style == "lifo"
        self._f_limits = f_limits
        self.pending_selections: dict[RelaxedNode, dict[tuple[int, int], list[Selection]]]
        self.pending_selections = defaultdict(lambda: defaultdict(list))
        """The paths into each unprocessed node, by (level, height)."""
        self._reference_counts: Counter[StackTable] = Counter()
        self._table_bytes = 0
        self._peak_bytes = 0
        self._visit_increments = [0] * len(f_limits)
        self._prune_increments = [0] * (len(f_limits) + 1)
        self._heights = [0] * len(f_limits)
        self._min_pruned_f = math.inf
        self._visits_by_state: Counter[int] = Counter()

    def add_table(self, node: RelaxedNode, level: int, height: int, table: StackTable) -> None:
        """Count the visits of `node` and its edges, and pass its paths on to its children."""
        if height:
            self._visit_increments[level] += table.path_count
            self._visits_by_state[node.state] += table.path_count
            self._heights[level] = max(self._heights[level], height)
        for child in node.children:
            selection = select_rows(table, node.bit, None if self._repeats == "none" else child.bit)
            if child.state == node.state and self._repeats == "path":
                selection.path_count = 0
            child_level = max(level, bisect_left(self._f_limits, child.f))
            # The edge is a prune under each cut from the parent's level up to the child's.
            prune_count = table.path_count if self._prunes_duplicates else selection.path_count
            if child_level > level:
                self._prune_increments[level] += prune_count
                self._prune_increments[child_level] -= prune_count
            if child_level == len(self._f_limits):
                if prune_count:
                    self._min_pruned_f = min(self._min_pruned_f, child.f)
            elif selection.path_count:
                self.pending_selections[child][child_level, height + 1].append(selection)
                if table not in self._reference_counts:
                    self._table_bytes += table.byte_count
                self._reference_counts[table] += 1

    def check_memory(self, selections: list[Selection]) -> None:
        """Raise `DirectMethodError` if merging `selections` would exceed the limit."""
        merge_bytes = 2 * sum(selection.table.byte_count for selection in selections)
        self._peak_bytes = max(self._peak_bytes, self._table_bytes + merge_bytes)
        if self._peak_bytes > MAX_TABLE_BYTES:
            raise DirectMethodError

    def release_tables(self, selections: list[Selection]) -> None:
        while selections:
            table = selections.pop().table
            self._reference_counts[table] -= 1
            if not self._reference_counts[table]:
                del self._reference_counts[table]
                self._table_bytes -= table.byte_count

    def get_totals(self) -> LayeredTotals:
        return LayeredTotals(
            visit_counts=[round(count) for count in accumulate(self._visit_increments)],
            prune_counts=[round(count) for count in accumulate(self._prune_increments[:-1])],
            heights=list(accumulate(self._heights, max)),
            min_pruned_f=self._min_pruned_f,
            peak_bytes=self._peak_bytes,
            visits_by_state=Counter(
                {state: round(count) for state, count in self._visits_by_state.items()}
            ),
        )
