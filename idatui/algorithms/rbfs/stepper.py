"""RBFS as a stepper. It displays stored values, and may revisit a child after backtracking."""

import math
from collections.abc import Iterator, Sequence
from operator import itemgetter

from idatui.algorithms.rbfs.search import RbfsFrame, get_stored_value, iter_rbfs_steps
from idatui.algorithms.stepper import DepthFirstStepper
from idatui.core.step import BACKTRACK, Node, Step


class RbfsStepper[State](DepthFirstStepper[State]):
    def _resume_search(self) -> Iterator[Step[State]]:
        return iter_rbfs_steps(self.search, self.step)

    def _record_step(self, step: Step[State]) -> None:
        if step.kind is BACKTRACK:
            self._f_values[step.state] = get_stored_value(step)
        else:
            super()._record_step(step)

    def get_pending_children(
        self, node: Node[State], stack: Sequence[Node[State]]
    ) -> list[Node[State]]:
        frame = self.step.get_detail(RbfsFrame)
        while frame and frame.node is not node:
            frame = frame.parent_frame
        if frame is None:
            return []
        ranking = sorted(zip(frame.values, frame.children, strict=True), key=itemgetter(0))
        active_children = stack[node.depth + 1 : node.depth + 2]
        return [
            child for value, child in ranking if value < math.inf and child not in active_children
        ]
