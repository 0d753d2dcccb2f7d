"""The totals that textbooks publish, expanded and generated nodes, derived from a step."""

from typing import Any, NamedTuple

from idatui.core.limits import MAX_ITERATIONS
from idatui.core.step import FOUND, ITERATION, TERMINAL_KINDS, Step


class NodeCounts(NamedTuple):
    expanded: int
    """The visits of nodes that are not a goal."""
    generated: int
    """The children created. The start is not a child."""


def count_started_iterations(step: Step[Any]) -> int:
    """Return the number of iterations that have visited or pruned the start."""
    return min(step.iteration - (step.kind is ITERATION), MAX_ITERATIONS)


def count_ida_nodes(step: Step[Any]) -> NodeCounts:
    """Count a child for each `visit`, `prune` or `repeat` step, except those of the start."""
    backtrack_count = step.visited - (step.top.depth + 1 if step.top else 0)
    other_step_count = backtrack_count + step.iteration + (step.kind in TERMINAL_KINDS)
    return NodeCounts(
        expanded=step.visited - (step.kind is FOUND),
        generated=step.number - other_step_count - count_started_iterations(step),
    )
