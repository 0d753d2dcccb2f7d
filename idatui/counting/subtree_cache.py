"""Caches the totals of finished subtrees.

A subtree is determined by its root state (a `StateRecord`), its budget, which is the cut minus g
(a `BudgetBucket` covers a range of budgets), and which of the states that it generates are on the
stack (the key within the bucket). Sets of states are bitmasks over `StateRecord.index`.
"""

import math
from bisect import bisect
from collections import deque
from itertools import islice
from typing import Any

from idatui.core.problem import ImplicitProblem
from idatui.core.search_rules import SearchRules

type SubtreeTotals = tuple[int, int, float, int]
"""Step count, visit count, minimum pruned f minus the root's g, and height in nodes."""

type CachedEdge = tuple[int, StateRecord, float, float]
"""Child index, child record, edge cost, and edge cost plus the child's h."""

UNKNOWN_DEPENDENCIES = -1
"""The mask of a subtree with unknown dependencies. Neither it nor its ancestors are cached."""

DEFAULT_CAPACITY_BYTES = 80 << 20
MAX_INDEXED_STATES = 1 << 16
_MAX_RECORDS = 2 * MAX_INDEXED_STATES
"""Records are never evicted, so the cache is disabled permanently at this count."""
_TRIAL_CREDIT = 40_000
"""The net time, in executed steps, that the cache may lose before it is disabled."""
# Approximate object sizes, excluding bitmasks.
_RECORD_BYTES = 350
_EDGE_BYTES = 130
_BUCKET_BYTES = 900
_TOTALS_BYTES = 250


class BudgetBucket:
    """The subtrees of one state that are valid for `min_budget <= budget < max_budget`."""

    __slots__ = ("dependency_mask", "max_budget", "min_budget", "totals")

    def __init__(self, min_budget: float, max_budget: float, dependency_mask: int) -> None:
        self.min_budget = min_budget
        self.max_budget = max_budget
        self.dependency_mask = dependency_mask
        """The states that any of the subtrees tested for stack membership. Bits are only added,
        so an older key still matches only stacks that give the same subtree."""
        self.totals: dict[int, SubtreeTotals] = {}


NO_BUCKET = BudgetBucket(-math.inf, -math.inf, UNKNOWN_DEPENDENCIES)
_NO_MIN_BUDGETS = [-math.inf]
_NO_BUCKETS = [NO_BUCKET]


class StateRecord:
    """A state's edges and buckets. Indices are assigned on first use to keep bitmasks short."""

    __slots__ = ("buckets", "dependency_mask", "edges", "index", "is_goal", "min_budgets", "state")

    def __init__(self, state: Any, index: int) -> None:
        self.state = state
        self.index = index
        self.edges: list[CachedEdge] | None = None
        self.is_goal = False
        self.dependency_mask = 0
        """`UNKNOWN_DEPENDENCIES` if a child may be unindexed: such states all share index 0."""
        self.min_budgets = _NO_MIN_BUDGETS
        self.buckets = _NO_BUCKETS


class SubtreeCache[State]:
    """Uses about `capacity` bytes at most, and evicts the oldest subtrees first."""

    def __init__(self, search: SearchRules[State], capacity: int = DEFAULT_CAPACITY_BYTES) -> None:
        self.search = search
        self.has_evicted = False
        self._has_transpositions = (
            not isinstance(search.problem, ImplicitProblem)
            or search.problem.has_many_transpositions
        )
        self.is_enabled = self._has_transpositions
        """False while the cache costs more time than it saves, as with few transpositions."""
        self._credit = self._trial_credit = _TRIAL_CREDIT
        self.capacity = capacity
        self._records: dict[State, StateRecord] = {}
        self._buckets: deque[tuple[StateRecord, BudgetBucket]] = deque()
        self._edge_count = self._totals_count = 0

    def get_record(self, state: State) -> StateRecord:
        record = self._records.get(state)
        if record is None:
            index = len(self._records) + 1
            record = self._records[state] = StateRecord(
                state, index if index <= MAX_INDEXED_STATES else 0
            )
        return record

    def get_edges(self, record: StateRecord) -> list[CachedEdge]:
        """Return the edges of `record`. A goal has none, and `successors` is not called on it."""
        if record.edges is None:
            record.is_goal = self.search.problem.is_goal(record.state)
            moves = [] if record.is_goal else self.search.expander.compute_moves(record.state)
            edges = []
            for child_index, (state, move_cost, h) in enumerate(moves):
                cost = 1.0 if self.search.is_depth_bounded else move_cost
                edges.append((child_index, self.get_record(state), cost, cost + h))
            record.edges = edges
            self._edge_count += len(record.edges)
            if len(self._records) > MAX_INDEXED_STATES:
                record.dependency_mask = UNKNOWN_DEPENDENCIES
        return record.edges

    def get_ordered_edges(self, record: StateRecord, budget: float) -> list[CachedEdge]:
        """Return the edges in search order, which depends on `budget` in the agenda styles."""
        edges = self.get_edges(record)
        if self.search.settings.style == "recursive":
            return edges
        ordered_edges = self.search.expander.order_for_agenda(edges, lambda edge: edge[3] > budget)
        return [(child_index, *edge[1:]) for child_index, edge in enumerate(ordered_edges)]

    def get_or_create_bucket(
        self, record: StateRecord, budget: float, min_budget: float, max_budget: float
    ) -> BudgetBucket:
        """Return the bucket for `budget`, narrowed to lie within `min_budget` and `max_budget`."""
        index = bisect(record.min_budgets, budget) - 1
        bucket = record.buckets[index]
        if budget >= bucket.max_budget:
            index += 1
            bucket = self._insert_bucket(record, index)
        if min_budget > bucket.min_budget:
            bucket.min_budget = record.min_budgets[index] = min_budget
        if max_budget < bucket.max_budget:
            bucket.max_budget = max_budget
        return bucket

    def _insert_bucket(self, record: StateRecord, index: int) -> BudgetBucket:
        """Insert a bucket at `index` that covers the budgets between the adjacent buckets."""
        if record.buckets is _NO_BUCKETS:
            record.min_budgets = _NO_MIN_BUDGETS[:]
            record.buckets = _NO_BUCKETS[:]
        children_mask = 0
        for edge in self.get_edges(record):
            children_mask |= 1 << edge[1].index
        max_budget = record.min_budgets[index] if index < len(record.min_budgets) else math.inf
        bucket = BudgetBucket(record.buckets[index - 1].max_budget, max_budget, children_mask)
        record.min_budgets.insert(index, bucket.min_budget)
        record.buckets.insert(index, bucket)
        self._buckets.append((record, bucket))
        return bucket

    def record_cached_work(
        self, visit_count: int, step_count: int, stored_count: int, depth: int
    ) -> None:
        """Account for `visit_count` executed visits that advanced the run by `step_count` steps.

        Evict subtrees if over capacity, and disable the cache if `_credit` is negative.
        """
        self._totals_count += stored_count
        self._evict_to_capacity()
        # Operations on long masks are slower.
        visit_cost = 3 + min(len(self._records), MAX_INDEXED_STATES) // 2500
        self._credit += step_count - visit_count * visit_cost
        if self.is_enabled and (self._credit < 0 or len(self._records) >= _MAX_RECORDS):
            self.is_enabled = False
            # The second term covers rebuilding the frames.
            self._trial_credit = _TRIAL_CREDIT + 4 * depth * visit_cost

    def record_uncached_steps(self, step_count: int) -> None:
        """Add `step_count // 5` to `_credit`; re-enable the cache at `_trial_credit`."""
        self._credit += step_count // 5
        if (
            self._has_transpositions
            and self._credit >= self._trial_credit
            and len(self._records) < _MAX_RECORDS
        ):
            self.is_enabled = True

    def _evict_to_capacity(self) -> None:
        """Evict the older half of each bucket, round-robin, until the cache fits `capacity`."""
        mask_bytes = min(len(self._records), MAX_INDEXED_STATES) // 7
        record_bytes = len(self._records) * _RECORD_BYTES + self._edge_count * _EDGE_BYTES
        available_bytes = max(self.capacity - record_bytes, self.capacity // 8)
        while self._buckets and available_bytes < (
            len(self._buckets) * (_BUCKET_BYTES + mask_bytes)
            + self._totals_count * (_TOTALS_BYTES + mask_bytes)
        ):
            self.has_evicted = True
            record, bucket = self._buckets.popleft()
            evicted_count = (len(bucket.totals) + 1) // 2
            bucket.totals = dict(islice(bucket.totals.items(), evicted_count, None))
            self._totals_count -= evicted_count
            if bucket.totals:
                self._buckets.append((record, bucket))
            else:
                index = record.buckets.index(bucket)
                del record.min_budgets[index], record.buckets[index]
                bucket.max_budget = -math.inf  # Invalidates references in suspended loops.
