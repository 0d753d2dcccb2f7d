"""Advances IDA* with the fastest applicable method: memoized count, plain count or stepping."""

from idatui.algorithms.ida.search import iter_ida_steps
from idatui.core.step import TERMINAL_KINDS, Step
from idatui.counting.memoized_count import count_with_cache
from idatui.counting.plain_count import (
    MAX_PLAIN_COUNT_DEPTH,
    count_without_cache,
    supports_plain_count,
)
from idatui.counting.step_builder import CountingTask
from idatui.counting.stop_condition import StopCondition
from idatui.counting.subtree_cache import SubtreeCache
from idatui.counting.yield_interval import YieldInterval

_STEPS_PER_BATCH = 500
_PLAIN_COUNT_SPEEDUP = 3
"""The number of steps that `count_without_cache` covers in the time of one executed step."""


def fast_forward[State](
    cache: SubtreeCache[State], step: Step[State], stop: StopCondition[State] | None = None
) -> CountingTask[State]:
    """Advance from `step` to the end of the run, or until `stop` is met.

    The first and last steps of each iteration are always yielded.
    """
    search = cache.search
    while step.kind not in TERMINAL_KINDS and not (stop and stop.is_stopped):
        top = step.top
        can_count = top and not (
            search.problem.is_goal(top.state) or search.limits.get_stop_reason(step)
        )
        if can_count and cache.is_enabled:
            step = yield from count_with_cache(cache, step, stop)
        elif (
            can_count
            and not stop
            and supports_plain_count(search)
            and step.node.depth < MAX_PLAIN_COUNT_DEPTH
        ):
            step = yield from _count_while_cache_disabled(cache, step)
        else:
            step = yield from _execute_steps(cache, step, stop)
        yield step
    return step


def _count_while_cache_disabled[State](
    cache: SubtreeCache[State], origin: Step[State]
) -> CountingTask[State]:
    """Run `count_without_cache` until it returns or `cache` is re-enabled."""
    task = count_without_cache(cache.search, origin)
    recorded_number = origin.number
    try:
        while True:
            if step := next(task):
                cache.record_uncached_steps((step.number - recorded_number) // _PLAIN_COUNT_SPEEDUP)
                recorded_number = step.number
                if cache.is_enabled:
                    return step
            yield step
    except StopIteration as end:
        last_step: Step[State] = end.value
        cache.record_uncached_steps((last_step.number - recorded_number) // _PLAIN_COUNT_SPEEDUP)
        return last_step


def _execute_steps[State](
    cache: SubtreeCache[State], origin: Step[State], stop: StopCondition[State] | None
) -> CountingTask[State]:
    """Execute steps until `stop` is met, `cache` is enabled or a step is at depth 0."""
    step = origin
    recorded_number = origin.number
    yield_interval = YieldInterval(_STEPS_PER_BATCH)
    next_yield_number = origin.number + yield_interval.start_interval()
    for step in iter_ida_steps(cache.search, origin):
        node = step.node
        if stop and stop.stops_at(step.number, step.kind, node.state, node.depth, node.f):
            break
        if cache.is_enabled or not node.depth:
            break
        if step.number == next_yield_number:
            if yield_interval.finish_interval():
                cache.record_uncached_steps(_STEPS_PER_BATCH)
                recorded_number = step.number
                yield step
            else:
                yield None
            next_yield_number += yield_interval.start_interval()
    cache.record_uncached_steps(step.number - recorded_number)
    return step
