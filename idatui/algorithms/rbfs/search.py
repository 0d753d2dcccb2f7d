"""Recursive best-first search (Korf, 1993): best-first order in linear space.

Each child has a stored value, F. The search descends into the child with the lowest F while that
is within a bound, the F of the best alternative. On backtracking, the lowest F among a node's
children is backed up as the node's own F.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from idatui.algorithms.node_counts import NodeCounts
from idatui.core.search_rules import SearchRules
from idatui.core.step import (
    BACKTRACK,
    FOUND,
    NO_PATH,
    START,
    STOPPED,
    TERMINAL_KINDS,
    VISIT,
    Kind,
    Node,
    Step,
    StepDetail,
)


@dataclass(frozen=True, slots=True, eq=False)
class RbfsTotals(StepDetail):
    generated_count: int


@dataclass(frozen=True, slots=True, eq=False)
class RbfsFrame[State](RbfsTotals):
    """A node on the stack. The top frame is a step's detail."""

    node: Node[State]
    stored_value: float
    """The F of `node` when it was visited."""
    bound: float
    children: tuple[Node[State], ...]
    values: tuple[float, ...]
    """Each child's F."""
    parent_frame: RbfsFrame[State] | None
    retained_count: int
    """The number of nodes in this frame and its ancestors."""

    def find_best_child(self, tolerance: float = 0) -> tuple[int, float, float]:
        """Return (index of the first child with the lowest F or -1, that F, second lowest F)."""
        lowest_value, second_value = sorted([*self.values, math.inf, math.inf])[:2]
        for index, value in enumerate(self.values):
            if value <= lowest_value + tolerance:
                return index, lowest_value, second_value
        return -1, lowest_value, second_value


def count_rbfs_nodes[State](step: Step[State]) -> NodeCounts:
    return NodeCounts(step.visited - (step.kind is FOUND), _get_generated_count(step))


def _get_generated_count[State](step: Step[State]) -> int:
    totals = step.get_detail(RbfsTotals)
    return totals.generated_count if totals else 0


def iter_rbfs_steps[State](search: SearchRules[State], step: Step[State]) -> Iterator[Step[State]]:
    """Yield every step that follows `step`."""
    on_stack = {node.state for node in step.stack}

    def create_step(kind: Kind, node: Node[State], frame: RbfsFrame[State] | None) -> Step[State]:
        """Return the step after `step`, with `frame` as the top of the stack."""
        visited = step.visited + 1 if kind is VISIT else step.visited
        peak = step.peak_nodes
        bound = lowest_value = math.inf
        if frame:
            peak = max(peak, frame.retained_count)
            bound = frame.bound
            lowest_value = min(frame.values, default=math.inf)
        detail = frame or RbfsTotals(_get_generated_count(step))
        return Step(step.number + 1, kind, node, 1, bound, lowest_value, visited, 0, peak, detail)

    def visit_node(
        node: Node[State], stored_value: float, bound: float, parent_frame: RbfsFrame[State] | None
    ) -> Step[State]:
        on_stack.add(node.state)
        children: tuple[Node[State], ...] = ()
        if not search.problem.is_goal(node.state):
            children = tuple(search.expander.iter_children(node, 0, math.inf, on_stack))
        # An F above the node's own f was backed up, so it is a lower bound for every child.
        min_value = stored_value if stored_value > node.f + search.tolerance else 0
        values = tuple(max(min_value, child.f) for child in children)
        retained_count = (parent_frame.retained_count if parent_frame else 1) + len(children)
        generated_count = _get_generated_count(step) + len(children)
        frame = RbfsFrame(
            generated_count,
            node,
            stored_value,
            bound,
            children,
            values,
            parent_frame,
            retained_count,
        )
        return create_step(VISIT, node, frame)

    while step.kind not in TERMINAL_KINDS:
        frame: RbfsFrame[State] | None = step.get_detail(RbfsFrame)
        if frame is None:
            if step.kind is START and step.node.f < math.inf:
                step = visit_node(step.node, step.node.f, math.inf, None)
            else:
                step = create_step(NO_PATH, step.node, None)

        elif search.problem.is_goal(frame.node.state):
            step = create_step(FOUND, frame.node, frame)

        elif search.limits.get_stop_reason(step):
            step = create_step(STOPPED, search.expander.create_start_node(), frame)
            step.interrupted_node = frame.node

        else:
            index, lowest_value, second_value = frame.find_best_child(search.tolerance)
            if lowest_value <= search.get_f_limit(frame.bound):
                bound = min(frame.bound, second_value)
                step = visit_node(frame.children[index], lowest_value, bound, frame)
            else:
                on_stack.remove(frame.node.state)
                step = create_step(BACKTRACK, frame.node, _back_up_value(frame, lowest_value))
        yield step


def get_stored_value[State](step: Step[State]) -> float:
    """Return the F of `step.node`: the value on entry or, for a backtrack, the backed-up value."""
    frame: RbfsFrame[State] | None = step.get_detail(RbfsFrame)
    if step.kind is BACKTRACK:
        return frame.values[frame.children.index(step.node)] if frame else math.inf
    return frame.stored_value if frame and frame.node is step.node else step.node.f


def _back_up_value[State](frame: RbfsFrame[State], value: float) -> RbfsFrame[State] | None:
    """Return a copy of the parent of `frame` in which the F of `frame.node` is `value`."""
    parent_frame = frame.parent_frame
    if parent_frame is None:
        return None
    values = list(parent_frame.values)
    values[parent_frame.children.index(frame.node)] = value
    return replace(parent_frame, values=tuple(values), generated_count=frame.generated_count)
