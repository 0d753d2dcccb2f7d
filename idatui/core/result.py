"""The result of a run."""

from dataclasses import dataclass
from typing import Any, Literal

from idatui.core.limits import StopReason
from idatui.core.optimality import Overestimate, SuboptimalityCause


@dataclass(frozen=True)
class Iteration:
    """The cut and the totals of one iteration. A value that is not counted yet is None.

    Attributes:
        number: The iteration number, from 1.
        first_step: The number of its first step.
        cut: The bound on f, or on the depth in a depth-limited search.
        next_cut: The least f that it pruned, before rounding. Infinite if no finite f was pruned.
        steps: The number of steps in it.
        visited: The number of `visit` steps in it.
        pruned: The number of `prune` steps in it.
    """

    number: int
    first_step: int | None
    cut: float
    next_cut: float | None
    steps: int | None = None
    visited: int | None = None
    pruned: int | None = None


type Status = Literal["found", "no_path", "stopped"]


@dataclass(frozen=True)
class Result[State]:
    """The outcome and totals of a run, as returned by `solve`.

    The totals, from `steps` to `peak_nodes`, are None if they were not counted, as when the
    timeout expires after the path is found, or the goal is known in advance to be unreachable.

    Attributes:
        status: `found`, `no_path`, or `stopped` if the run reached a limit.
        cost: The cost of `path`, or None if no path was found.
        path: The states from the start to the goal, or None if no path was found.
        optimal: Whether `path` is known to be a cheapest path.
        best_cost: The cost of a cheapest path, or None if it is unknown or there is no path.
        steps: The total number of steps.
        visited: The total number of `visit` steps.
        pruned: The total number of `prune` steps.
        expanded: The number of visits of nodes that are not a goal.
        generated: The number of children created, which excludes the start.
        peak_nodes: The maximum number of nodes in memory at one time.
        iterations: The totals of each iteration, in order.
        overestimate: A state on a cheapest path whose h exceeds its true cost, or None.
        stopped_by: The limit that stopped the run, or None.
        why_not_optimal: For a suboptimal path, `heuristic`, `rounding`, `algorithm`, `duplicates`
            or `goal_test`.
        moves: The names of the moves along `path`, or None if moves have no names.
        lower_bound: For a stopped run, a proven lower bound on the cost of any path, or None.
        estimated_steps: An estimate of `steps` where that is None, if there was time for one.
    """

    status: Status
    cost: float | None
    path: list[Any] | None
    optimal: bool
    best_cost: float | None
    steps: int | None
    visited: int | None
    pruned: int | None
    peak_nodes: int | None
    iterations: list[Iteration]
    overestimate: Overestimate[State] | None
    stopped_by: StopReason | None
    why_not_optimal: SuboptimalityCause | None
    moves: list[str] | None
    lower_bound: float | None
    estimated_steps: int | None
    expanded: int | None
    generated: int | None
