"""The settings of a search, as plain values."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

STRAIGHT_DIRECTIONS = frozendict({"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)})
DIAGONAL_DIRECTIONS = frozendict(
    {"up-right": (-1, 1), "down-right": (1, 1), "down-left": (1, -1), "up-left": (-1, -1)}
)
DIRECTIONS = STRAIGHT_DIRECTIONS | DIAGONAL_DIRECTIONS
"""Maps a direction's name to its (row, column) offset."""


@dataclass(frozen=True)
class UserHeuristic:
    """A heuristic that the user wrote in Python. It is never saved, since it executes code."""

    name: str
    """Its label, and its value of the `heuristic` option."""
    create_estimator: Callable[[Any, Any], Callable[[Any], float]]
    """Maps (definition, problem) to the function that maps a state to its h."""


@dataclass(frozen=True)
class Settings:
    """How a problem is searched. The defaults always give an optimal path."""

    heuristic: str = "auto"
    """The built-in heuristic, which is the one that a file stores."""
    user_heuristic: UserHeuristic | None = None
    uses_user_heuristic: bool = False
    """Whether `user_heuristic` is selected, in place of `heuristic`."""
    weight: float = 1.0
    rounding: str = "exact"
    moves: int = 4
    directions: tuple[str, ...] = ()
    """Empty for the problem kind's own order."""
    order: str = "f"
    repeats: str = "path"
    style: str = "recursive"
    algorithm: str = "ida"
    limit: int = 10
    ties: str = "auto"
    duplicates: str = "auto"
    goal_test: str = "expansion"
    move_costs: tuple[float, ...] = ()
    """The straight and the diagonal cost; empty for 1 and the square root of 2."""
    corner_cutting: str = "never"
    coordinates: str = "row-col"
    index_base: int = 0
