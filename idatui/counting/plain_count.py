"""Counts an iteration without the subtree cache and without creating a `Step` per event.

It is for problems with few transpositions. Property tests compare it with `iter_ida_steps`.
"""

from collections.abc import Container, Iterator
from typing import Any

from idatui.core.problem import Move
from idatui.core.search_rules import SearchRules
from idatui.core.step import BACKTRACK, VISIT, Kind, Step
from idatui.counting.step_builder import MIN_VISITS_PER_STACK_NODE, CountingTask, Frame, StepBuilder
from idatui.counting.yield_interval import YieldInterval

_VISITS_PER_BATCH = 500
MAX_PLAIN_COUNT_DEPTH = 10_000
"""Each frame retains its moves, so deeper stacks use `iter_ida_steps`, which needs less memory."""


def supports_plain_count(search: SearchRules[Any]) -> bool:
    return (
        search.settings.style == "recursive"
        and search.settings.repeats != "none"
        and not search.is_depth_bounded
    )


def count_without_cache[State](
    search: SearchRules[State], origin: Step[State]
) -> CountingTask[State]:
    """Count from `origin` to a goal or an empty stack."""
    f_limit = search.get_f_limit(origin.cut)
    excludes_path = search.settings.repeats == "path"
    generate_moves = search.expander.get_fast_move_generator()
    is_goal = search.problem.is_goal
    visited = origin.visited
    pruned = origin.pruned
    next_cut = origin.next_cut
    peak_nodes = origin.peak_nodes

    frames: list[Frame] = []
    builder = StepBuilder(search, origin, frames)
    nodes = builder.nodes
    synced_depth = depth = len(nodes)
    on_stack = {node.state for node in nodes}
    moves: Iterator[tuple[int, Move[State]]] = iter(())
    excluded: Container[State] = ()
    state = nodes[0].state
    g = 0.0
    next_indices = [*(node.child_index + 1 for node in nodes[1:]), origin.next_child_index]
    for node, next_index in zip(nodes, next_indices, strict=True):
        frames.append((node.child_index, state, g, moves, excluded))
        if excludes_path:
            excluded = on_stack
        elif node.parent:
            excluded = (state,)
        state = node.state
        g = node.g
        moves = enumerate(search.expander.get_moves(node, f_limit)[next_index:], next_index)

    # The counters are parameters because captured variables would be slower in the loop.
    def create_step(
        kind: Kind, synced_depth: int, next_cut: float, visited: int, pruned: int, peak_nodes: int
    ) -> Step[State]:
        step_count = builder.count_visits_and_backtracks(visited) + pruned - origin.pruned
        number = origin.number + step_count
        return builder.create_step(kind, 0, synced_depth, number, visited, next_cut, peak_nodes)

    yield_interval = YieldInterval(_VISITS_PER_BATCH)
    visited_at_next_yield = visited + yield_interval.start_interval()
    visited_at_last_step = visited
    while depth:
        for child_index, (child, cost, h) in moves:
            if child in excluded:
                continue
            if g + cost + h > f_limit:
                pruned += 1
                if g + cost + h < next_cut:
                    next_cut = g + cost + h
                continue

            frames.append((child_index, state, g, moves, excluded))
            if excludes_path:
                on_stack.add(child)
            else:
                excluded = (state,)
            state = child
            g += cost
            visited += 1
            depth += 1
            if depth > peak_nodes:
                peak_nodes = depth
            # A zero-cost move may close a cycle, which the caller checks for.
            if (
                is_goal(child)
                or depth > MAX_PLAIN_COUNT_DEPTH
                or (not excludes_path and cost <= search.tolerance)
            ):
                return create_step(VISIT, synced_depth, next_cut, visited, pruned, peak_nodes)
            moves = enumerate(generate_moves(child, h))
            if visited == visited_at_next_yield:
                if (
                    not yield_interval.finish_interval()
                    or visited < visited_at_last_step + MIN_VISITS_PER_STACK_NODE * depth
                ):
                    yield None
                else:
                    yield create_step(VISIT, synced_depth, next_cut, visited, pruned, peak_nodes)
                    synced_depth = depth
                    visited_at_last_step = visited
                visited_at_next_yield += yield_interval.start_interval()
            break
        else:
            if excludes_path:
                on_stack.remove(state)
            _child_index, state, g, moves, excluded = frames.pop()
            depth -= 1
            if depth < synced_depth:
                synced_depth = depth
    return create_step(BACKTRACK, 0, next_cut, visited, pruned, peak_nodes)
