"""IDA*: depth-first searches under a cut on f = g + h, raised until a goal is visited."""

import math
from collections.abc import Iterator
from dataclasses import replace

from idatui.algorithms.ida.transposition_table import TranspositionTable
from idatui.core.search_rules import SearchRules
from idatui.core.step import (
    BACKTRACK,
    FOUND,
    NO_PATH,
    PRUNE,
    REPEAT,
    TERMINAL_KINDS,
    VISIT,
    Step,
)


def iter_ida_steps[State](
    search: SearchRules[State],
    after: Step[State] | None = None,
    table: TranspositionTable[State] | None = None,
) -> Iterator[Step[State]]:
    """Yield every step of the run, or every step that follows `after`.

    Depth-limited search and iterative deepening are this same loop, with the depth as f.
    """
    step = after or search.create_first_step()
    if after is None:
        yield step
    on_stack = {node.state for node in step.stack}
    f_limit = search.get_f_limit(step.cut)

    while step.kind not in TERMINAL_KINDS:
        top = step.top
        if step.kind is VISIT and search.problem.is_goal(step.node.state):
            step = step.create_next_step(FOUND, step.node)

        elif step.kind is not PRUNE and search.limits.get_stop_reason(step):
            step = search.create_stopped_step(step)

        elif child := search.expander.get_next_child(top, step.next_child_index, f_limit, on_stack):
            if table is not None and (entry := table.check_and_record(child, step.iteration)):
                step = replace(step.create_next_step(REPEAT, child), detail=entry)
            elif child.f <= f_limit:
                on_stack.add(child.state)
                step = step.create_next_step(VISIT, child)
            else:
                step = step.create_next_step(PRUNE, child, search.tolerance)

        elif top:  # The top node has no children left.
            on_stack.discard(top.state)
            step = step.create_next_step(BACKTRACK, top)

        elif step.next_cut < math.inf:  # The stack is empty, but a higher cut admits more nodes.
            step = step.create_iteration_step(step.node, search.compute_next_cut(step))
            f_limit = search.get_f_limit(step.cut)

        else:
            step = step.create_next_step(NO_PATH, step.node)

        if table is not None:
            step.peak_nodes = max(step.peak_nodes, len(table) + len(on_stack))
        yield step


def iter_run_steps[State](search: SearchRules[State]) -> Iterator[Step[State]]:
    """Yield a complete run, with a new transposition table if `repeats` is `table`."""
    table = TranspositionTable(search) if search.settings.repeats == "table" else None
    return iter_ida_steps(search, table=table)
