"""Counts an iteration of IDA*, skipping each subtree whose totals are cached.

This is the hot loop, so it is one function that keeps its state in local variables and creates no
`Step` per event. Property tests compare it with `iter_ida_steps`.
"""

import math
from bisect import bisect
from collections.abc import Iterator

from idatui.core.limits import MAX_DEPTH
from idatui.core.step import BACKTRACK, PRUNE, VISIT, Kind, Step
from idatui.counting.step_builder import MIN_VISITS_PER_STACK_NODE, CountingTask, Frame, StepBuilder
from idatui.counting.stop_condition import StopCondition
from idatui.counting.subtree_cache import (
    NO_BUCKET,
    UNKNOWN_DEPENDENCIES,
    CachedEdge,
    StateRecord,
    SubtreeCache,
)
from idatui.counting.yield_interval import YieldInterval

_VISITS_PER_BATCH = 200

# Field indices of a frame, which is a plain tuple for speed. A frame holds the edge to a node and
# the locals of the node's parent, so the first frame describes the empty stack.
_RECORD = 2
_G = 3
_MIN_PRUNED = 4
_HEIGHT = 5


def count_with_cache[State](
    cache: SubtreeCache[State], origin: Step[State], stop: StopCondition[State] | None
) -> CountingTask[State]:
    """Count from `origin` to a goal, an empty stack, `stop`, or the disabling of `cache`."""
    search = cache.search
    f_limit = search.get_f_limit(origin.cut)
    inf = math.inf
    repeats = search.settings.repeats
    excludes_path = repeats == "path"
    is_recursive = search.settings.style == "recursive"
    is_lifo = search.settings.style == "lifo"
    number = origin.number
    visited = origin.visited
    frames: list[Frame] = []
    builder = StepBuilder(search, origin, frames)
    synced_depth = depth = len(builder.nodes)

    # The top node, and the results of its subtree so far.
    record = cache.get_record(builder.nodes[0].state)
    edges: Iterator[CachedEdge] = iter([(0, record, 0.0, 0.0)])
    g = 0.0
    min_pruned = inf  # The minimum pruned f, minus g.
    min_budget = 0.0  # The minimum budget that gives the same subtree.
    height = 0
    dependencies = UNKNOWN_DEPENDENCIES  # The subtrees on `origin`'s stack are only partly seen.
    top_bucket = NO_BUCKET  # The bucket that will probably store the subtree.

    excluded: set[StateRecord] = set()
    stack_mask = 0
    for node in builder.nodes:
        child_index, child, cost, _ = next(edge for edge in edges if edge[0] == node.child_index)
        frames.append((
            child_index, cost, record, g, min_pruned, height,
            edges, min_budget, dependencies, top_bucket, 0, 0,
        ))  # fmt: skip
        record = child
        g = search.expander.get_consumed_budget(node)
        edges = iter(cache.get_ordered_edges(child, f_limit - g))
        excluded.add(record)
        stack_mask ^= 1 << record.index
    if not excludes_path:
        excluded, stack_mask = _get_parent_exclusions(repeats, record, frames)
    for _ in range(origin.next_child_index):
        next(edges)
    budget = f_limit - g

    # The loop's variables are parameters because captured variables would be slower.
    def create_step(
        kind: Kind, child_index: int, synced_depth: int, number: int, visited: int,
        top_next_cut: float, top_peak: int,
    ) -> Step[State]:  # fmt: skip
        next_cut = min(origin.next_cut, top_next_cut)
        peak_nodes = max(origin.peak_nodes, top_peak)
        for frame_depth, frame in enumerate(frames):
            next_cut = min(next_cut, frame[_G] + frame[_MIN_PRUNED])
            peak_nodes = max(peak_nodes, frame_depth + frame[_HEIGHT])
        return builder.create_step(
            kind, child_index, synced_depth, number, visited, next_cut, peak_nodes
        )

    yield_interval = YieldInterval(_VISITS_PER_BATCH)
    visits_until_yield = yield_interval.start_interval()
    visits_since_step = 0
    recorded_number = number
    stored_count = 0
    try:
        while True:
            for child_index, child, cost, relative_f in edges:
                if child in excluded:
                    if not is_lifo:
                        continue
                    if relative_f <= budget:  # With a lower budget, this child would be pruned.
                        min_budget = max(min_budget, relative_f)
                        continue

                if relative_f > budget:
                    number += 1
                    if relative_f < min_pruned:
                        min_pruned = relative_f
                    if stop and stop.stops_at(number, PRUNE, child.state, depth, g + relative_f):
                        return create_step(
                            PRUNE, child_index, synced_depth, number, visited,
                            g + min_pruned, depth + height,
                        )  # fmt: skip
                    continue

                child_budget = budget - cost
                bucket = child.buckets[bisect(child.min_budgets, child_budget) - 1]
                if (
                    child_budget < bucket.max_budget
                    and (totals := bucket.totals.get(stack_mask & bucket.dependency_mask))
                    and not (
                        stop
                        and stop.may_contain_stop(
                            number, child, bucket, stack_mask, totals, depth, g + cost
                        )
                    )
                ):
                    step_count, visit_count, child_min_pruned, child_height = totals
                    number += step_count
                    visited += visit_count
                    break

                frames.append((
                    child_index, cost, record, g, min_pruned, height,
                    edges, min_budget, dependencies, top_bucket, number, visited,
                ))  # fmt: skip
                record = child
                top_bucket = bucket
                edges = iter(
                    (is_recursive and child.edges) or cache.get_ordered_edges(child, child_budget)
                )
                g += cost
                budget = child_budget
                min_budget = relative_f - cost
                min_pruned = inf
                height = 0
                dependencies = child.dependency_mask
                if excludes_path:
                    excluded.add(child)
                    stack_mask ^= 1 << child.index
                else:
                    excluded, stack_mask = _get_parent_exclusions(repeats, record, frames)
                number += 1
                visited += 1
                depth += 1
                if (
                    (stop and stop.stops_at(number, VISIT, child.state, depth - 1, inf))
                    or child.is_goal
                    or depth > MAX_DEPTH
                    or (
                        cost <= search.tolerance
                        and search.limits.may_cycle
                        and search.limits.has_zero_cost_cycle(_iter_ancestors(record, g, frames))
                    )
                ):
                    return create_step(VISIT, 0, synced_depth, number, visited, inf, depth)
                visits_until_yield -= 1
                if not visits_until_yield:
                    step = None
                    if yield_interval.finish_interval():
                        cache.record_cached_work(
                            _VISITS_PER_BATCH, number - recorded_number, stored_count, depth
                        )
                        visits_since_step += _VISITS_PER_BATCH
                        recorded_number = number
                        stored_count = 0
                        if not cache.is_enabled:
                            return create_step(VISIT, 0, synced_depth, number, visited, inf, depth)
                        if visits_since_step >= MIN_VISITS_PER_STACK_NODE * depth:
                            step = create_step(VISIT, 0, synced_depth, number, visited, inf, depth)
                            synced_depth = depth
                            visits_since_step = 0
                    yield step
                    visits_until_yield = yield_interval.start_interval()
                child_height = 0  # No subtree has ended.
                break

            else:  # No children remain: backtrack, and cache the subtree's totals.
                child = record
                child_min_pruned = min_pruned
                child_height = height + 1
                bucket = top_bucket
                number += 1
                depth -= 1
                if depth < synced_depth:
                    synced_depth = depth
                if dependencies == UNKNOWN_DEPENDENCIES:
                    bucket = NO_BUCKET
                else:
                    if not (
                        min_budget <= bucket.min_budget <= budget < bucket.max_budget <= min_pruned
                    ):
                        bucket = cache.get_or_create_bucket(child, budget, min_budget, min_pruned)
                    bucket.dependency_mask |= dependencies
                (
                    child_index, cost, record, g, min_pruned, height,
                    edges, min_budget, dependencies, top_bucket, entry_number, entry_visited,
                ) = frames.pop()  # fmt: skip
                budget = f_limit - g
                if excludes_path:
                    excluded.remove(child)
                    stack_mask ^= 1 << child.index
                else:
                    excluded, stack_mask = _get_parent_exclusions(repeats, record, frames)
                if (
                    bucket is not NO_BUCKET
                    and (key := stack_mask & bucket.dependency_mask) not in bucket.totals
                ):
                    bucket.totals[key] = (
                        number - entry_number,
                        visited - entry_visited,
                        child_min_pruned,
                        child_height,
                    )
                    stored_count += 1

            if child_height:  # A subtree was searched or skipped: merge it into its parent's.
                dependencies |= bucket.dependency_mask
                if bucket.min_budget + cost > min_budget:
                    min_budget = bucket.min_budget + cost
                if child_min_pruned + cost < min_pruned:
                    min_pruned = child_min_pruned + cost
                if child_height > height:
                    height = child_height
                if (
                    stop and stop.stops_after(number, child, bucket, stack_mask, depth)
                ) or not depth:
                    return create_step(
                        BACKTRACK, child_index, synced_depth, number, visited,
                        g + min_pruned, depth + height,
                    )  # fmt: skip
    finally:
        cache.record_cached_work(
            (yield_interval.batch_offset - visits_until_yield) % _VISITS_PER_BATCH,
            number - recorded_number,
            stored_count,
            depth,
        )


def _get_parent_exclusions(
    repeats: str, top: StateRecord, frames: list[Frame]
) -> tuple[set[StateRecord], int]:
    """Return the states excluded as children of `top`, and the stack mask for its children.

    `repeats` is `parent` or `none`.
    """
    if repeats == "none" or not frames:
        return set(), 0
    excluded = {frames[-1][_RECORD]} if len(frames) > 1 else set()
    return excluded, 1 << top.index


def _iter_ancestors(
    top: StateRecord, g: float, frames: list[Frame]
) -> Iterator[tuple[StateRecord | None, float]]:
    """Yield (record, g) from the top down, as `Limits.has_zero_cost_cycle` expects."""
    yield top, g
    for frame in reversed(frames):
        yield (None if frame is frames[0] else frame[_RECORD]), frame[_G]
