"""The steps before a position, which follow from its stack alone."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from idatui.core.search_rules import SearchRules
from idatui.core.step import BACKTRACK, FOUND, ITERATION, PRUNE, VISIT, Kind, Node, Step


def iter_previous_steps[State](
    search: SearchRules[State], step: Step[State]
) -> Iterator[Step[State]]:
    """Yield the steps of the same iteration that precede `step`, latest first.

    `next_cut` and `peak_nodes` cannot be undone, so each step has those of `step`.
    """
    f_limit = search.get_f_limit(step.cut)
    on_stack = {node.state for node in step.stack}

    def find_previous_event(
        parent: Node[State] | None, end_index: float
    ) -> tuple[Kind, Node[State]]:
        children = search.expander.iter_children(parent, 0, f_limit, on_stack)
        if siblings := deque((each for each in children if each.child_index < end_index), 1):
            return (PRUNE if siblings[0].f > f_limit else BACKTRACK), siblings[0]
        return (VISIT, parent) if parent else (ITERATION, step.node)

    while step.kind is not ITERATION:
        node = step.node
        if step.kind is FOUND:
            kind = VISIT
        elif step.kind is BACKTRACK:
            on_stack.add(node.state)
            kind, node = find_previous_event(node, math.inf)
        else:
            if step.kind is VISIT:
                on_stack.remove(node.state)
            kind, node = find_previous_event(node.parent, node.child_index)
        step = replace(
            step,
            number=step.number - 1,
            kind=kind,
            node=node,
            visited=step.visited - (step.kind is VISIT),
            pruned=step.pruned - (step.kind is PRUNE),
        )
        yield step
