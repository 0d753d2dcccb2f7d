"""The most recent rows of an iteration's search tree, computed from a single step."""

import math
from dataclasses import dataclass, replace
from itertools import islice

from idatui.algorithms.ida.search import iter_ida_steps
from idatui.cooperative import SlicedTask
from idatui.core.step import BACKTRACK, VISIT, Node, Step
from idatui.navigation.cursor import Cursor
from idatui.navigation.timeline import Timeline


@dataclass(frozen=True)
class SearchTreeRow[State]:
    """A node of the search tree. Rows are listed in preorder."""

    node: Node[State]
    visit_number: int | None
    """Its number among the run's visits; None if it was pruned."""
    is_on_stack: bool = False
    collapsed_counts: tuple[int, int] = (0, 0)
    """The numbers of visited and of pruned descendants that have no row."""
    is_counted: bool = True
    """If False, `collapsed_counts` and the value of `visit_number` are invalid."""
    is_open: bool = False
    """Whether it is on the frontier. Its `visit_number` is None."""
    is_current: bool = False
    """Whether it is the node of the current step. If no row is, the last row is current."""


def get_recent_tree_rows[State](
    timeline: Timeline[State], cursor: Cursor[State], max_rows: int, *, should_count: bool = True
) -> SlicedTask[list[SearchTreeRow[State]]]:
    """Return at most `max_rows` rows. Finished subtrees are expanded, newest first, if they fit.

    Without `should_count`, every finished subtree is collapsed, and no row `is_counted`.
    """
    step = cursor.step
    search = timeline.search
    stack = cursor.stack[-max_rows - 1 :]
    f_limit = search.get_f_limit(step.cut)
    visited = step.visited
    parents = [stack[0].parent if stack else None, *stack]
    finished_counts = [*(node.child_index for node in stack), step.next_child_index]
    levels = []
    for parent, finished_count in zip(parents, finished_counts, strict=True):
        # With no finished children, `parent` may be a goal, which must not be expanded.
        all_children = cursor.iter_children(parent, 0) if finished_count else ()
        children = [child for child in all_children if child.child_index < finished_count]
        levels.append((parent, children[-max_rows:]))

    def create_visit_step(node: Node[State], visit_number: int) -> Step[State]:
        return Step(0, VISIT, node, step.iteration, step.cut, math.inf, visit_number, 0, 0)

    # Newest first, because visit numbers are computed backward from `step`.
    rows: list[SearchTreeRow[State]] = []
    for parent, children in reversed(levels):
        for child in reversed(children):
            if len(rows) >= max_rows:
                break
            if child.f > f_limit:
                rows.append(SearchTreeRow(child, None))
                continue
            if not should_count:
                rows.append(SearchTreeRow(child, 0, is_counted=False))
                continue
            end = yield from timeline.find_subtree_end(create_visit_step(child, 0), child.depth)
            visited -= end.visited + 1
            rows.append(
                SearchTreeRow(child, visited + 1, collapsed_counts=(end.visited, end.pruned))
            )
        if parent and len(rows) < max_rows:
            rows.append(SearchTreeRow(parent, visited, is_on_stack=True, is_counted=should_count))
            visited -= 1

    spare_row_count = max_rows - len(rows)
    expanded_rows = []
    for row in rows:
        descendant_count = sum(row.collapsed_counts)
        if row.visit_number is not None and 0 < descendant_count <= spare_row_count:
            spare_row_count -= descendant_count
            steps = iter_ida_steps(search, create_visit_step(row.node, row.visit_number))
            node_steps = (event for event in steps if event.kind is not BACKTRACK)
            descendants = [
                SearchTreeRow(event.node, event.visited if event.kind is VISIT else None)
                for event in islice(node_steps, descendant_count)
            ]
            expanded_rows += [*reversed(descendants), replace(row, collapsed_counts=(0, 0))]
        else:
            expanded_rows.append(row)
    return expanded_rows[::-1]
