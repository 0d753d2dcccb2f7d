"""The least f of each state in an iteration, computed from a single step."""

import math
from heapq import heappop, heappush
from itertools import count

from idatui.cooperative import SlicedTask
from idatui.core.search_rules import SearchRules
from idatui.core.step import Node, Step


def compute_min_f_by_state[State](
    search: SearchRules[State], step: Step[State]
) -> SlicedTask[dict[State, float]]:
    """Return the minimum f at which the iteration has generated each state, up to `step`.

    A finished subtree tried every path within the cut, including the cheapest. It therefore
    generated the same states as a uniform-cost search that stops at the cut and avoids the stack.
    """
    min_f: dict[State, float] = {}
    min_consumed: dict[object, float] = {}
    on_stack: set[State] = set()
    frontier: list[tuple[float, int, object, Node[State]]] = []
    f_limit = search.get_f_limit(step.cut)
    sequence = count()

    def relax_node(node: Node[State]) -> None:
        if node.state not in min_f or node.f < min_f[node.state] - search.tolerance:
            min_f[node.state] = node.f
        # With `repeats: parent`, a node's children also depend on its parent.
        position = (
            (node.state, node.parent.state)
            if search.settings.repeats == "parent" and node.parent
            else node.state
        )
        consumed = search.expander.get_consumed_budget(node)
        if node.f <= f_limit and consumed < min_consumed.get(position, math.inf) - search.tolerance:
            min_consumed[position] = consumed
            heappush(frontier, (consumed, next(sequence), position, node))

    for parent, finished_count in step.iter_stack_levels():
        if parent:
            on_stack.add(parent.state)
            min_f[parent.state] = min(parent.f, min_f.get(parent.state, math.inf))
        if finished_count:
            for child in search.expander.iter_children(parent, 0, f_limit, on_stack):
                if child.child_index < finished_count:
                    relax_node(child)
        while frontier:
            consumed, sequence_number, position, node = heappop(frontier)
            if consumed == min_consumed[position]:
                for child in search.expander.iter_children(node, 0, f_limit, on_stack):
                    relax_node(child)
            if sequence_number % 64 == 0:
                yield
    return min_f
