"""The interface between a search and a problem."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import ClassVar, Protocol

from idatui.cooperative import SlicedTask
from idatui.core.cost import DEFAULT_TOLERANCE, validate_cost, validate_move_cost
from idatui.core.state_index import StateIndex

type Move[State] = tuple[State, float, float]
"""A child state, the edge cost, and the child's h."""


class Problem[State](Protocol):
    """A state space to pass to `Search`. Any object with these members is one.

    States must be hashable, and every method must be deterministic. A cost or an estimate that is
    negative, NaN or not a number raises `InputError` during the search.

    Attributes:
        start: The initial state.

    Example:
        >>> import idatui
        >>> class Doubling:
        ...     start = 1
        ...
        ...     def successors(self, state):
        ...         return [(state + 1, 1), (state * 2, 1)]
        ...
        ...     def is_goal(self, state):
        ...         return state == 10
        ...
        ...     def estimate(self, state):
        ...         return 0
        >>> idatui.solve(idatui.Search(Doubling())).path
        [1, 2, 4, 5, 10]
    """

    @property
    def start(self) -> State:
        """The initial state."""

    def successors(self, state: State) -> Iterable[tuple[State, float]]:
        """Return each (child, cost) pair of `state`, in the given order. Costs are 0 or more."""

    def is_goal(self, state: State) -> bool:
        """Return whether `state` is a goal."""

    def estimate(self, state: State) -> float:
        """Return h, the estimated cost from `state` to a goal. Infinity marks a dead end."""


class ProblemBase[State](ABC):
    """A `Problem` with a weighted heuristic and the optional hooks that a search can use."""

    start: State
    weight: float = 1
    tolerance: float = DEFAULT_TOLERANCE
    """The difference below which two costs are equal, in every comparison, sort and rounding."""
    has_admissible_heuristic = False
    """Whether `compute_heuristic` is admissible by construction."""
    progress: float | None = None
    """The completed fraction of `prepare_heuristic`, while it builds pattern databases."""
    user_heuristic: Callable[[State], float] | None = None
    """If set, it replaces `compute_heuristic`."""
    create_reference_problem: Callable[[], ProblemBase[State]] | None = None
    """With `user_heuristic`, returns this problem with its default heuristic."""
    runs_user_code: ClassVar[bool] = False
    """Whether a solver must call `successors` only where the traced algorithm does."""

    @abstractmethod
    def successors(self, state: State) -> Iterable[tuple[State, float]]: ...

    @abstractmethod
    def is_goal(self, state: State) -> bool: ...

    @abstractmethod
    def compute_heuristic(self, state: State) -> float:
        """Return h before weighting."""

    def replace_heuristic(self, user_heuristic: Callable[[State], float]) -> None:
        """Use `user_heuristic`, and drop every assumption about the values of h."""
        self.user_heuristic = user_heuristic
        self.has_admissible_heuristic = False
        self.tolerance = min(self.tolerance, DEFAULT_TOLERANCE)

    def estimate(self, state: State) -> float:
        h = (self.user_heuristic or self.compute_heuristic)(state)
        return h * self.weight if h < math.inf else h

    def get_estimator(self) -> Callable[[State], float]:
        """Return the fastest function that equals `estimate`."""
        if self.weight != 1:
            return self.estimate
        return self.user_heuristic or self.compute_heuristic

    @property
    def is_known_admissible(self) -> bool:
        return self.has_admissible_heuristic and self.weight <= 1

    def prepare_heuristic(self) -> SlicedTask[None]:
        """Precompute whatever would make the first call of `estimate` slow."""
        yield

    def check_solvable(self) -> SlicedTask[bool]:
        """Return False only if no goal is reachable from the start."""
        yield
        return True

    def explain_unsolvability(self) -> str:
        """Return the cause, in one or two sentences, after `check_solvable` returned False."""
        return ""

    def to_display_state(self, state: State) -> object:
        """Return `state` as the user reads and writes it. JSON and the library use `state`."""
        return state

    def get_state_grid(self, state: State) -> list[list[str]]:
        """Return the rows of cells that depict `state` in a tree; empty if its name suffices."""
        return []

    def create_state_index(self) -> StateIndex[State]:
        return StateIndex(self.successors)


class EnumerableProblem[State](ProblemBase[State]):
    """A problem small enough to list its states and compute true costs directly."""

    @abstractmethod
    def iter_states(self) -> Iterable[State]: ...

    @abstractmethod
    def compute_true_cost(self, state: State) -> SlicedTask[float]:
        """Return h*, the cost of a cheapest path from `state` to a goal, or infinity."""

    @abstractmethod
    def find_cheapest_path(self) -> SlicedTask[list[tuple[State, float]]]:
        """Return (state, h*) along a cheapest path, or an empty list if there is no path."""


class ImplicitProblem[State](ProblemBase[State]):
    """A problem too large to enumerate. A node is named after the move that generated it."""

    MOVES_ARE_STATE_NAMES: ClassVar[bool] = False
    """Whether `get_move_name` names the child state, so that a path also lists the start."""

    has_many_transpositions = False
    """Whether enough paths reach the same state for the subtree cache to save time."""
    has_integer_heuristic = False
    """Whether all edge costs are 1 and h is an integer, which enables `generate_moves`."""

    def replace_heuristic(self, user_heuristic: Callable[[State], float]) -> None:
        super().replace_heuristic(user_heuristic)
        self.has_integer_heuristic = False

    def get_reversible_goal(self) -> State | None:
        """Return the only goal if every move costs 1 and has an inverse, or else None."""
        return None

    def get_neighbors(self, state: State) -> Iterable[tuple[State, float]]:
        """Return the successors of `state` without any move pruning."""
        return self.successors(state)

    def generate_moves(self, state: State, h: float) -> list[Move[State]]:
        """Return the unweighted moves of `state`. An override may update its `h` incrementally."""
        return [
            (child, cost, self.compute_heuristic(child)) for child, cost in self.successors(state)
        ]

    @abstractmethod
    def get_move_name(self, state: State, child: State) -> str:
        """Return an untranslated name, since JSON and the order `name` use it."""

    def get_move_names(self) -> list[str]:
        """Return every move name, or an empty list if they are unknown."""
        return []

    def translate_move_name(self, move_name: str) -> str:
        return move_name

    @abstractmethod
    def serialize_state(self, state: State) -> object:
        """Return `state` as it appears in JSON and in `Result.path`."""

    def format_state(self, state: State) -> str:
        """Return `state` as one line of text."""
        return str(self.serialize_state(state))


class LibraryProblem[State](ProblemBase[State]):
    """Adapts a `Problem` that was passed to the library, and validates its costs and estimates."""

    def __init__(self, problem: Problem[State]) -> None:
        self._problem = problem
        self.start = problem.start

    def successors(self, state: State) -> list[tuple[State, float]]:
        return [
            (child, validate_move_cost(cost)) for child, cost in self._problem.successors(state)
        ]

    def is_goal(self, state: State) -> bool:
        return self._problem.is_goal(state)

    def compute_heuristic(self, state: State) -> float:
        return validate_cost(self._problem.estimate(state))
