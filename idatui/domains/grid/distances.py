"""The board heuristics: distances that scale with the move costs."""

import math
from collections.abc import Callable
from typing import NamedTuple

type DistanceFunction = Callable[[int, int], float]
"""Maps the absolute row and column differences to an estimate."""

DEFAULT_HEURISTICS = frozendict({4: "manhattan", 8: "octile"})
"""For each value of `moves`, a distance that is admissible under all move costs."""


class MoveCosts(NamedTuple):
    straight: float = 1.0
    diagonal: float = math.sqrt(2)


class Distance(NamedTuple):
    """A distance that satisfies the triangle inequality."""

    create_function: Callable[[float, float], DistanceFunction]
    """Takes the straight and the diagonal cost."""
    is_irrational: bool = False
    """Whether it has irrational values even if the move costs are decimals."""

    def is_admissible(self, costs: MoveCosts, moves: int) -> bool:
        """By the triangle inequality, it is admissible if it overestimates no single move."""
        compute_distance = self.create_function(*costs)
        if max(compute_distance(0, 1), compute_distance(1, 0)) > costs.straight:
            return False
        return moves == 4 or compute_distance(1, 1) <= costs.diagonal


def _create_manhattan(straight: float, diagonal: float) -> DistanceFunction:
    return lambda rows, cols: straight * (rows + cols)


def get_octile_costs(straight: float, diagonal: float) -> MoveCosts:
    """Return the least cost per straight and per diagonal unit of distance."""
    diagonal = min(diagonal, 2 * straight)  # Two straight moves can replace a diagonal.
    straight = min(straight, diagonal)  # Two diagonals can replace two straight moves.
    return MoveCosts(straight, diagonal)


def _create_octile(straight: float, diagonal: float) -> DistanceFunction:
    straight, diagonal = get_octile_costs(straight, diagonal)

    def compute_distance(rows: int, cols: int) -> float:
        if rows > cols:
            return straight * (rows - cols) + diagonal * cols
        return straight * (cols - rows) + diagonal * rows

    return compute_distance


def _create_euclidean(straight: float, diagonal: float) -> DistanceFunction:
    return lambda rows, cols: straight * math.hypot(rows, cols)


def _create_chebyshev(straight: float, diagonal: float) -> DistanceFunction:
    return lambda rows, cols: straight * max(rows, cols)


def _create_zero(straight: float, diagonal: float) -> DistanceFunction:
    return lambda rows, cols: 0.0


DISTANCES = frozendict(
    manhattan=Distance(_create_manhattan),
    octile=Distance(_create_octile),
    euclidean=Distance(_create_euclidean, is_irrational=True),
    chebyshev=Distance(_create_chebyshev),
    zero=Distance(_create_zero),
)
"""The board heuristics, except `perfect`. To add one, add an entry."""
