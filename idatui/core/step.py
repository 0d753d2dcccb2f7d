"""The events of a run. A step holds the complete search position, so a run can resume from it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from idatui.errors import InputError


class Kind(StrEnum):
    """The type of a `Step`. Each member equals its name in lowercase: `Kind.VISIT == "visit"`.

    Attributes:
        ITERATION: An iteration begins.
        VISIT: The node is pushed onto the stack or, in a frontier algorithm, closed.
        PRUNE: The node's f exceeds the cut, is infinite or, in BTS, cannot improve the best path.
        BACKTRACK: The node is popped from the stack.
        FOUND: The node is the goal of the resulting path. The run ends.
        NO_PATH: The search is exhausted without a goal. The run ends.
        STOPPED: The run reached a limit, and ends.
        REPEAT: The transposition table rejects the node as a duplicate.
        START: An algorithm without iterations (a frontier algorithm or RBFS) begins.
        OPEN: The node joins the frontier, where it may replace an entry for its state.
        REOPEN: A closed node returns to the frontier, with a lower g.
        SOLUTION: BTS records a path that is not yet proven optimal.
        ABORT: BTS ends a probe that has exhausted its budget.
    """

    ITERATION = "iteration"
    VISIT = "visit"
    PRUNE = "prune"
    BACKTRACK = "backtrack"
    FOUND = "found"
    NO_PATH = "no_path"
    STOPPED = "stopped"
    REPEAT = "repeat"
    START = "start"
    OPEN = "open"
    REOPEN = "reopen"
    SOLUTION = "solution"
    ABORT = "abort"

    def __str__(self) -> str:
        return self.value


# Module-level aliases keep the algorithms readable, and are faster to look up than enum members.
ITERATION = Kind.ITERATION
VISIT = Kind.VISIT
PRUNE = Kind.PRUNE
BACKTRACK = Kind.BACKTRACK
FOUND = Kind.FOUND
NO_PATH = Kind.NO_PATH
STOPPED = Kind.STOPPED
REPEAT = Kind.REPEAT
START = Kind.START
OPEN = Kind.OPEN
REOPEN = Kind.REOPEN
SOLUTION = Kind.SOLUTION
ABORT = Kind.ABORT
TERMINAL_KINDS = (FOUND, NO_PATH, STOPPED)


class StepDetail:
    """The base class of the data that an algorithm attaches to its steps."""

    __slots__ = ()


@dataclass(slots=True, eq=False)
class Node[State]:
    """A state and the path to it. Steps share their nodes, so a node must not be modified.

    Attributes:
        state: The problem state.
        g: The cost of the path from the start.
        h: The weighted estimate of the cost to a goal.
        f: The value compared with the cut: g + h, or `depth` in a depth-limited search.
        depth: The number of moves from the start.
        parent: The previous node on the path, or None for the start.
        child_index: Its index among the moves of `parent`, in search order.
    """

    state: State
    g: float
    h: float
    f: float
    depth: int
    parent: Node[State] | None = field(repr=False)
    child_index: int

    def get_path(self) -> list[Node[State]]:
        """Return the nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]


@dataclass(slots=True, eq=False)
class Step[State]:
    """One event of a run, with the counters just after it. Later steps do not modify it.

    Attributes:
        number: The position in the run, from 1.
        kind: The type of event.
        node: The node that the event concerns.
        iteration: The iteration number, from 1.
        cut: The current bound on f. In RBFS, the bound of the top node; with a
            frontier, infinity.
        next_cut: The least f pruned in this iteration, before rounding; infinite until there is
            one. In RBFS, the lowest F among the children of the top node.
        visited: The number of `visit` steps so far.
        pruned: The number of `prune` steps so far.
        peak_nodes: The maximum number of nodes in memory at one time so far.
        detail: Algorithm-specific data, or None.
        interrupted_node: For a `stopped` step, the top of the stack when the run stopped.
        svg_renderer: Maps a step number to its figure. `trace` sets it, for `render_svg`.
    """

    number: int
    kind: Kind
    node: Node[State]
    iteration: int
    cut: float
    next_cut: float
    visited: int
    pruned: int
    peak_nodes: int
    detail: StepDetail | None = None
    interrupted_node: Node[State] | None = None
    svg_renderer: Callable[[int], str] | None = field(default=None, repr=False)

    @property
    def state(self) -> State:
        """The state of `node`."""
        return self.node.state

    @property
    def top(self) -> Node[State] | None:
        """The top of the stack after this step, or None if the stack is empty."""
        kind = self.kind
        if kind is VISIT or kind is FOUND or kind is SOLUTION:
            return self.node
        if kind is ABORT:
            return None
        return self.node.parent or self.interrupted_node

    @property
    def stack(self) -> list[Node[State]]:
        """The nodes on the stack after this step, from the start to `top`."""
        return self.top.get_path() if self.top else []

    @property
    def next_child_index(self) -> int:
        """The index of the next child of `top` to try."""
        kind = self.kind
        if kind is VISIT or kind is ITERATION or kind is START or kind is FOUND:
            return 0
        if kind is STOPPED:  # With an empty stack, a finite `next_cut` means the start is done.
            return int(not self.interrupted_node and self.next_cut < math.inf)
        return self.node.child_index + 1

    def render_svg(self) -> str:
        """Return an SVG figure of the problem at this step, as `trace --format svg` prints it.

        Raises:
            InputError: The search is not from `load`, `parse` or `exercise`.
        """
        if self.svg_renderer is None:
            raise InputError("render_svg requires a search from load, parse or exercise")
        return self.svg_renderer(self.number)

    def _repr_svg_(self) -> str | None:
        return self.render_svg() if self.svg_renderer else None

    def iter_stack_levels(self) -> Iterator[tuple[Node[State] | None, int]]:
        """Yield None and then each stack node, each with its number of finished children."""
        nodes = self.stack
        finished_counts = [*(node.child_index for node in nodes), self.next_child_index]
        return zip([None, *nodes], finished_counts, strict=True)

    def get_detail[Detail: StepDetail](self, detail_type: type[Detail]) -> Detail | None:
        """Return `detail` if it is a `detail_type`, and otherwise None."""
        return self.detail if isinstance(self.detail, detail_type) else None

    def create_next_step(self, kind: Kind, node: Node[State], tolerance: float = 0) -> Step[State]:
        """Return the step after this one, in the same iteration.

        A prune lowers `next_cut` only if its f is lower by more than `tolerance`.
        """
        next_cut = self.next_cut
        visited = self.visited
        pruned = self.pruned
        peak = self.peak_nodes
        if kind is VISIT:
            visited += 1
            if node.depth == peak:
                peak += 1
        elif kind is PRUNE:
            pruned += 1
            if node.f < next_cut - tolerance:
                next_cut = node.f
        return Step(
            self.number + 1, kind, node, self.iteration, self.cut, next_cut, visited, pruned, peak
        )

    def create_iteration_step(self, start: Node[State], cut: float) -> Step[State]:
        """Return the first step of the next iteration."""
        step = self.create_next_step(ITERATION, start)
        step.iteration += 1
        step.cut = cut
        step.next_cut = math.inf
        return step
