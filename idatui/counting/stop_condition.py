"""Where `fast_forward` stops: at a step number, at the end of a subtree, or at a breakpoint."""

import math
from typing import Any

from idatui.core.breakpoints import Breakpoints
from idatui.core.step import BACKTRACK, ITERATION, PRUNE, VISIT, Kind, Step
from idatui.counting.subtree_cache import (
    NO_BUCKET,
    BudgetBucket,
    StateRecord,
    SubtreeCache,
    SubtreeTotals,
)

_MAX_CHECKED_BYTES = 16 << 20


class StopCondition[State]:
    """Tests the events after `origin`.

    It stops at step number `until`, at a backtrack from `backtrack_depth`, or at a breakpoint.
    """

    def __init__(
        self,
        cache: SubtreeCache[State],
        origin: Step[State],
        until: float = math.inf,
        backtrack_depth: int | None = None,
        breakpoints: Breakpoints[State] | None = None,
    ) -> None:
        self.is_stopped = False
        self.has_hit_breakpoint = False
        self._until = until
        self._backtrack_depth = backtrack_depth
        self._breakpoints = breakpoints
        self._next_cut = origin.next_cut
        self._tolerance = cache.search.tolerance
        settings = cache.search.settings
        self._excludes_stack_states = settings.repeats == "path" and settings.style != "lifo"
        self._breakpoint_mask = 0
        for state in breakpoints.states if breakpoints else ():
            self._breakpoint_mask |= 1 << cache.get_record(state).index
        self._checked_subtrees: set[tuple[BudgetBucket, int]] = set()
        """The cache keys of subtrees that were searched and contain no breakpoint state."""

    def stops_at(self, number: int, kind: Kind, state: Any, depth: int, f: float) -> bool:
        """Test one event, and update `is_stopped` and `has_hit_breakpoint`."""
        if self._breakpoints:
            if kind is ITERATION:
                self._next_cut = math.inf
            self.has_hit_breakpoint = self._breakpoints.matches_event(
                kind, state, depth, f < self._next_cut - self._tolerance
            )
        self.is_stopped = (
            self.has_hit_breakpoint
            or number >= self._until
            or (kind is BACKTRACK and depth == self._backtrack_depth)
        )
        return self.is_stopped

    def may_contain_stop(
        self,
        number: int,
        root: StateRecord,
        bucket: BudgetBucket,
        stack_mask: int,
        totals: SubtreeTotals,
        depth: int,
        g: float,
    ) -> bool:
        """Return whether the cached subtree that follows step `number` must be searched."""
        step_count, visit_count, min_pruned, height = totals
        if number + step_count > self._until:
            return True
        if not (breakpoints := self._breakpoints):
            return False
        if (
            VISIT in breakpoints.kinds
            or BACKTRACK in breakpoints.kinds
            or root.state in breakpoints.states
            or (PRUNE in breakpoints.kinds and step_count > 2 * visit_count)
            or (breakpoints.depth is not None and depth <= breakpoints.depth < depth + height)
            or (breakpoints.next_cut and g + min_pruned < self._next_cut - self._tolerance)
        ):
            return True
        candidate_mask = bucket.dependency_mask & self._breakpoint_mask
        if self._excludes_stack_states:
            candidate_mask &= ~stack_mask
        return (
            candidate_mask != 0
            and (bucket, stack_mask & bucket.dependency_mask) not in self._checked_subtrees
        )

    def stops_after(
        self, number: int, root: StateRecord, bucket: BudgetBucket, stack_mask: int, depth: int
    ) -> bool:
        """Call `stops_at` for the backtrack from `root`, and mark its subtree as checked."""
        if bucket.dependency_mask & self._breakpoint_mask and bucket is not NO_BUCKET:
            entry_bytes = 200 + bucket.dependency_mask.bit_length() // 7
            if len(self._checked_subtrees) * entry_bytes > _MAX_CHECKED_BYTES:
                self._checked_subtrees.clear()
            self._checked_subtrees.add((bucket, stack_mask & bucket.dependency_mask))
        return self.stops_at(number, BACKTRACK, root.state, depth, math.inf)
