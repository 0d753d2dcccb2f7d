"""The current step and the state derived from it, which is independent of how it was reached."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Any

from idatui.algorithms.ida.search import iter_ida_steps
from idatui.core.search_rules import SearchRules
from idatui.core.step import ITERATION, PRUNE, VISIT, Node, Step

LOG_LENGTH = 64
"""The number of most recent steps that a cursor can always return."""


class Precision(StrEnum):
    EXACT = "exact"
    ESTIMATED = "estimated"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Accuracy:
    """How much of a cursor's steps is valid. Their kinds, stacks and cuts always are."""

    counters: Precision = Precision.EXACT
    """Of `number`, `visited` and `pruned`. Differences between its steps are always exact."""
    has_iteration: bool = True


EXACT = Accuracy()


class Cursor[State](ABC):
    accuracy = EXACT
    has_next_cut = True
    """False in a last iteration whose least pruned f would take too long to find."""
    f_values: Mapping[State, float]
    """The f to display for each state that the current iteration has generated."""

    def __init__(self, search: SearchRules[State], step: Step[State]) -> None:
        self.search = search
        self.step = step
        self._history: deque[Step[State]] = deque(maxlen=4 * LOG_LENGTH)
        self._stack: list[Node[State]] = []
        self._on_stack: dict[State, Node[State]] = {}
        self._shadowed_nodes: list[Node[State] | None] = []

    @abstractmethod
    def step_forward(self) -> bool:
        """Advance one step. Return False at the end of the run."""

    def step_back(self) -> bool:
        """Undo one step. Return False if that requires a seek."""
        return False

    @abstractmethod
    def has_visited(self, state: State) -> bool:
        """Return whether `state`, a key of `f_values`, was visited and not only generated."""

    def peek_frontier(self, max_count: int) -> list[Node[State]]:
        """Return up to `max_count` open nodes in expansion order; empty without a frontier."""
        return []

    def get_closed_states(self) -> list[State]:
        """Return the closed list, oldest first; empty without a frontier."""
        return []

    @property
    def is_exact(self) -> bool:
        return self.accuracy == EXACT

    @property
    def is_at_first_step(self) -> bool:
        return self.is_exact and self.step.number == 1

    @property
    def previous_step(self) -> Step[State] | None:
        return self._history[-1] if self._history else None

    def get_recent_steps(self, length: int) -> list[Step[State]]:
        """Return up to `length` steps that end with the current one, oldest first."""
        newest_first = islice(reversed(self._history), min(length, LOG_LENGTH) - 1)
        return [self.step, *newest_first][::-1]

    @property
    def stack(self) -> list[Node[State]]:
        self._sync_stack()
        return self._stack

    @property
    def on_stack(self) -> dict[State, Node[State]]:
        """The deepest stack node of each state. Unless `repeats` is `path`, states can repeat."""
        self._sync_stack()
        return self._on_stack

    def iter_children(self, parent: Node[State] | None, first_index: int) -> Iterator[Node[State]]:
        """Iterate over the children of the stack node `parent`, from `first_index`."""
        ancestors = _StackPrefix(self.on_stack, parent.depth if parent else -1)
        return self.search.expander.iter_children(
            parent, first_index, self.search.get_f_limit(self.step.cut), ancestors
        )

    def iter_pending_children(self, node: Node[State]) -> Iterator[Node[State]]:
        """Iterate over the untried children of the stack node `node`."""
        if self.search.problem.is_goal(node.state):
            return iter(())
        if node is self.stack[-1]:
            return self.iter_children(node, self.step.next_child_index)
        return self.iter_children(node, self.stack[node.depth + 1].child_index + 1)

    def _sync_stack(self) -> None:
        """Update `_stack` and `_on_stack` in time proportional to the number of changed nodes."""
        stack = self._stack
        node = self.step.top
        pushed_nodes = []
        while node and (node.depth >= len(stack) or stack[node.depth] != node):
            pushed_nodes.append(node)
            node = node.parent
        while len(stack) > (node.depth + 1 if node else 0):
            state = stack.pop().state
            if shadowed := self._shadowed_nodes.pop():
                self._on_stack[state] = shadowed
            else:
                del self._on_stack[state]
        for node in reversed(pushed_nodes):
            stack.append(node)
            self._shadowed_nodes.append(self._on_stack.get(node.state))
            self._on_stack[node.state] = node


class StackCursor[State](Cursor[State]):
    """A cursor for searches that can resume from a `Step`. `f_values` holds the minimum f."""

    f_values: dict[State, float]

    def __init__(
        self, search: SearchRules[State], step: Step[State], f_values: dict[State, float]
    ) -> None:
        super().__init__(search, step)
        self.f_values = f_values
        self._undo_log: deque[tuple[dict[State, float], float | None]] = deque(
            maxlen=4 * LOG_LENGTH
        )
        """For each step, the previous `f_values` and the previous f of the step's state."""
        self._steps: Iterator[Step[State]] | None = None

    def has_visited(self, state: State) -> bool:
        return self.f_values[state] <= self.search.get_f_limit(self.step.cut)

    def step_forward(self) -> bool:
        self._steps = self._steps or iter_ida_steps(self.search, self.step)
        if (step := next(self._steps, None)) is None:
            return False
        kind = step.kind
        node = step.node
        previous_f = self.f_values.get(node.state)
        self._history.append(self.step)
        self._undo_log.append((self.f_values, previous_f))
        self.step = step
        if kind is ITERATION:
            self.f_values = {}
        elif (kind is VISIT or kind is PRUNE) and self.search.is_enumerable:
            self.f_values[node.state] = (
                node.f
                if previous_f is None or node.f < previous_f - self.search.tolerance
                else previous_f
            )
        return True

    def step_back(self) -> bool:
        history = self._history
        if not history or (len(history) <= LOG_LENGTH and history[0].number > 1):
            return False  # Fewer than `LOG_LENGTH` steps would remain.
        state = self.step.state
        self.step = history.pop()
        self._steps = None
        self.f_values, previous_f = self._undo_log.pop()
        if previous_f is None:
            self.f_values.pop(state, None)
        else:
            self.f_values[state] = previous_f
        return True


@dataclass
class _StackPrefix[State]:
    """The states on the stack at `depth` or less."""

    on_stack: dict[State, Node[State]]
    depth: int

    def __contains__(self, state: Any) -> bool:
        return state in self.on_stack and self.on_stack[state].depth <= self.depth
