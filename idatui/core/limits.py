"""The conditions that stop a run before it finds a goal or exhausts the states."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Any

from idatui.core.step import BACKTRACK, VISIT, Node, Step

MAX_DEPTH = 1_000_000
MAX_ITERATIONS = 100_000
MAX_RETAINED_NODES = 500_000
"""The most nodes that a search of an implicit problem, or a tree search, may keep in memory."""


class StopReason(StrEnum):
    DEPTH = "depth"
    ITERATIONS = "iterations"
    ZERO_COST_CYCLE = "free_cycle"
    DLS_LIMIT = "limit"
    MEMORY = "memory"
    TIME = "time"


@dataclass(frozen=True)
class Limits:
    """The stop conditions that apply to one search."""

    tolerance: float
    has_fixed_cut: bool
    is_memory_limited: bool
    may_cycle: bool
    """Whether a path can return to a state without reaching a depth bound."""
    excludes_grandparent: bool
    """Whether a node's children depend on its parent, which is then part of a repeated position."""

    def get_stop_reason(self, step: Step[Any]) -> StopReason | None:
        """Return why the run cannot continue after `step`, or None if it can."""
        if step.kind is VISIT:
            if step.node.depth >= MAX_DEPTH:
                return StopReason.DEPTH
            if self.is_memory_limited and step.peak_nodes > MAX_RETAINED_NODES:
                return StopReason.MEMORY
            if self.may_cycle and self.has_zero_cost_cycle(_iter_ancestors(step.node)):
                return StopReason.ZERO_COST_CYCLE
        elif step.iteration > MAX_ITERATIONS:
            return StopReason.ITERATIONS
        elif self.has_fixed_cut and step.kind is BACKTRACK and not step.top:
            return StopReason.DLS_LIMIT if step.next_cut < math.inf else None
        return None

    def has_zero_cost_cycle(self, ancestors: Iterable[tuple[Any, float]]) -> bool:
        """Return whether the top of the stack repeats an ancestor at the same g.

        The steps between the two would then repeat forever. `ancestors` yields (state, g) from the
        top down, and ends with (None, 0) for the parent of the start.
        """
        top_position = None
        top_g = 0.0
        for (state, g), (parent_state, _parent_g) in pairwise(ancestors):
            position = state, (parent_state if self.excludes_grandparent else None)
            if top_position is None:
                top_position = position
                top_g = g
            elif g < top_g - self.tolerance:
                break
            elif position == top_position:
                return True
        return False


def _iter_ancestors[State](top: Node[State]) -> Iterator[tuple[State | None, float]]:
    node: Node[State] | None = top
    while node:
        yield node.state, node.g
        node = node.parent
    yield None, 0.0
