"""The frontier loop: visit the first open node, and open its children.

The five algorithms differ only in the priority that `ordering.py` gives a node.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from idatui.algorithms.frontier.frontier import (
    CLOSED,
    REOPENED,
    AncestorSet,
    Frontier,
    HeapEntry,
    HeapEntryNode,
)
from idatui.algorithms.frontier.ordering import create_priority_function, create_tie_breaker
from idatui.algorithms.node_counts import NodeCounts
from idatui.algorithms.stepper import YIELD_INTERVAL
from idatui.core.search_rules import SearchRules
from idatui.core.state_index import Transition
from idatui.core.step import (
    FOUND,
    NO_PATH,
    OPEN,
    PRUNE,
    REOPEN,
    STOPPED,
    TERMINAL_KINDS,
    VISIT,
    Kind,
    Step,
    StepDetail,
)


@dataclass(slots=True)
class FrontierCounts(StepDetail):
    open_count: int
    closed_count: int
    generated_count: int = 0
    """The children of the expanded nodes, including those that are discarded as duplicates."""
    previous_g: float | None = None
    """The g of the entry that this step replaces, if any."""


def get_frontier_counts[State](step: Step[State]) -> FrontierCounts:
    return step.get_detail(FrontierCounts) or FrontierCounts(0, 0)


def count_frontier_nodes[State](search: SearchRules[State], step: Step[State]) -> NodeCounts:
    has_visited_goal = step.kind is FOUND and search.settings.goal_test == "expansion"
    return NodeCounts(step.visited - has_visited_goal, get_frontier_counts(step).generated_count)


def _get_required_improvement[State](search: SearchRules[State]) -> float:
    """Return by how much a child must lower the g of an open state in order to be considered."""
    if search.settings.duplicates == "reopen":
        return search.tolerance
    if search.settings.duplicates == "closed" and search.capabilities.priority == "oldest":
        return math.inf  # In a queue, a later entry never precedes an earlier one.
    return -math.inf


def _get_next_yield(number: int, skip_to: float) -> int:
    """Return a step number: the first step after `number` that reaches it must be yielded."""
    return int(min(skip_to, number - number % YIELD_INTERVAL + YIELD_INTERVAL))


def _get_remaining_transitions[State](
    frontier: Frontier[State],
    entry: HeapEntry | None,
    first_child_index: int,
    ancestors: AncestorSet | None,
) -> list[Transition]:
    """Return the transitions of `entry` from `first_child_index`. None is the start's parent."""
    transitions = [(0, 0, 0.0)]
    if entry:
        _priority, _tie, _number, index, *_rest = entry
        transitions = frontier.state_index.get_transitions(index)
        if ancestors is not None:
            transitions = ancestors.remove_cycles(entry, transitions)
    return [
        (child_index, offset, cost)
        for child_index, offset, cost in transitions
        if child_index >= first_child_index
    ]


def iter_frontier_steps[State](
    search: SearchRules[State], step: Step[State], frontier: Frontier[State], skip_to: float = 0
) -> Iterator[Step[State]]:
    """Yield the steps that follow `step`. A child that is discarded as a duplicate is no step.

    Creating a `Step` costs more than executing it, so before `skip_to` only one in every
    `YIELD_INTERVAL` is yielded.
    """
    if step.kind in TERMINAL_KINDS:
        return
    get_priority = create_priority_function(search)
    break_tie = create_tie_breaker(search, frontier.state_index.get_state)
    required_improvement = _get_required_improvement(search)
    is_tree_search = search.is_tree_search
    has_closed_set = search.settings.duplicates == "closed"
    ancestors = AncestorSet() if search.settings.duplicates == "path" else None
    tests_on_generation = search.settings.goal_test == "generation"
    is_memory_limited = search.limits.is_memory_limited

    # Local names are faster to look up than attributes.
    inf = math.inf
    estimate = search.expander.estimate
    is_goal = search.problem.is_goal
    state_index = frontier.state_index
    get_state = state_index.get_state
    get_transitions = state_index.get_transitions
    push_entry = frontier.get_push_function()
    entries_to_visit = frontier.pop_and_close_entries()
    record_opened_state = frontier.opened_states.append
    open_entries = frontier.open_entries
    g_values = frontier.g_values
    g_limits = frontier.g_limits
    h_values = frontier.h_values
    status = frontier.status

    number = step.number
    next_yield = _get_next_yield(number, skip_to)
    visited = step.visited
    pruned = step.pruned
    closed_count = get_frontier_counts(step).closed_count
    generated_count = get_frontier_counts(step).generated_count

    def create_step(kind: Kind, entry: HeapEntry | None, previous_g: float = inf) -> Step[State]:
        node = HeapEntryNode(entry, frontier) if entry else search.expander.create_start_node()
        counts = FrontierCounts(len(open_entries), closed_count, generated_count)
        if previous_g < inf and not is_tree_search:
            counts.previous_g = previous_g
        node_count = len(open_entries) + closed_count
        return Step(number, kind, node, 1, inf, inf, visited, pruned, node_count, counts)

    # The entry to expand. None is a virtual root, whose only child is the start.
    current = step.top.entry if isinstance(step.top, HeapEntryNode) else None
    index = state_index.get_index(search.problem.start)
    g = 0.0
    depth = -1
    if current:
        _priority, _tie, _number, index, g, _h, depth, _parent, _child_index = current
    resume_index = step.next_child_index
    capacity = 0

    while True:
        # Expand the current node.
        if resume_index or current is None:
            transitions = _get_remaining_transitions(frontier, current, resume_index, ancestors)
            resume_index = 0
        elif not tests_on_generation and is_goal(get_state(index)):
            number += 1
            yield create_step(FOUND, current)
            return
        elif is_memory_limited and search.limits.get_stop_reason(create_step(VISIT, current)):
            number += 1
            stopped_step = create_step(STOPPED, None)
            yield replace(stopped_step, interrupted_node=HeapEntryNode(current, frontier))
            return
        else:
            transitions = get_transitions(index)
            if ancestors is not None:
                transitions = ancestors.remove_cycles(current, transitions)
            generated_count += len(transitions)
        if state_index.size > capacity:
            capacity = frontier.ensure_capacity()

        # Open each child that is not a duplicate.
        child_depth = depth + 1
        for child_index, offset, cost in transitions:
            if g + cost >= g_limits[index + offset]:
                continue
            child = index + offset
            child_g = g + cost
            if (h := h_values[child]) is None:
                h = h_values[child] = estimate(get_state(child))
            number += 1
            priority = get_priority(child_g, h, visited)
            tie = break_tie(child_g, h, number, index, child) if break_tie else 0
            entry = priority, tie, number, child, child_g, h, child_depth, current, child_index
            if has_closed_set and child in open_entries and open_entries[child] < entry:
                number -= 1  # The older entry reaches the front first, so this is no step.
                continue
            if tests_on_generation and is_goal(get_state(child)):
                generated_count -= sum(sibling > child_index for sibling, _, _ in transitions)
                yield create_step(FOUND, entry)
                return
            kind = OPEN
            previous_g = g_values[child]
            if h == inf:
                kind = PRUNE
                pruned += 1
                frontier.dead_ends.add(child)
            else:
                push_entry(entry)
                if previous_g == inf:
                    record_opened_state(child)
                if is_tree_search:
                    open_entries[number] = entry
                    g_values[child] = min(child_g, previous_g)
                else:
                    open_entries[child] = entry
                    g_values[child] = child_g
                    g_limits[child] = child_g - required_improvement
                    if status[child] == CLOSED:
                        kind = REOPEN
                        status[child] = REOPENED
                        closed_count -= 1
            if number >= next_yield:
                next_yield = _get_next_yield(number, skip_to)
                yield create_step(kind, entry, previous_g)

        # Visit the first open node.
        number += 1
        current = next(entries_to_visit, None)
        if current is None:
            yield create_step(NO_PATH, None)
            return
        _priority, _tie, _number, index, g, _h, depth, _parent, _child_index = current
        visited += 1
        closed_count += 1
        if number >= next_yield:
            next_yield = _get_next_yield(number, skip_to)
            yield create_step(VISIT, current)
