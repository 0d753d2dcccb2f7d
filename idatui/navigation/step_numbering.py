"""Finds the exact number of a step that is known only by its stack."""

from itertools import chain, islice

from idatui.algorithms.ida.search import iter_ida_steps
from idatui.cooperative import SlicedTask
from idatui.core.step import BACKTRACK, FOUND, TERMINAL_KINDS, VISIT, Node, Step
from idatui.navigation.cursor import EXACT, Accuracy
from idatui.navigation.timeline import Timeline

_MAX_LOOKAHEAD_STEPS = 1000


def find_number_near_iteration_end[State](
    timeline: Timeline[State], step: Step[State]
) -> int | None:
    """Return the number of `step` if a counted end of an iteration follows closely."""
    if step.iteration > len(timeline.iteration_ends):
        return None
    steps = chain([step], iter_ida_steps(timeline.search, step))
    for distance, later_step in enumerate(islice(steps, _MAX_LOOKAHEAD_STEPS)):
        if later_step.kind is FOUND or (later_step.kind is BACKTRACK and not later_step.top):
            return timeline.iteration_ends[step.iteration - 1].number - distance
    return None


def count_step_number[State](
    timeline: Timeline[State], target: Step[State], accuracy: Accuracy
) -> SlicedTask[int]:
    """Return the number of `target`, by following its path and skipping the other subtrees."""
    if accuracy == EXACT:
        return target.number
    iteration = target.iteration
    if not accuracy.has_iteration:  # Only the last iteration can lack its number.
        yield from timeline.count_steps()
        iteration = timeline.last_counted_step.iteration
    yield from timeline.count_steps(iterations=iteration - 1)
    first_number = timeline.iteration_ends[iteration - 2].number + 1 if iteration > 1 else 1
    step = yield from timeline.seek_step(first_number)
    while step.kind not in TERMINAL_KINDS and not _is_same_event(step, target):
        if step.kind is VISIT and not is_path_prefix(step.node, target.node):
            step = yield from timeline.find_subtree_end(step, step.node.depth)
        else:
            step = next(iter_ida_steps(timeline.search, step))
            yield
    return step.number


def is_path_prefix[State](node: Node[State], descendant: Node[State]) -> bool:
    """Return whether the path to `descendant` begins with the path to `node`."""
    prefix = [each.child_index for each in node.get_path()]
    return [each.child_index for each in descendant.get_path()[: len(prefix)]] == prefix


def _is_same_event[State](step: Step[State], other: Step[State]) -> bool:
    return (
        step.kind is other.kind
        and step.node.depth == other.node.depth
        and is_path_prefix(step.node, other.node)
    )
