"""A board as a search problem: its moves, its heuristics and its true costs."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from idatui.cooperative import SlicedTask, run_to_completion
from idatui.core.cost import DEFAULT_TOLERANCE, Arithmetic, CostRange, choose_arithmetic
from idatui.core.goal_distance import GoalDistanceTable
from idatui.core.problem import EnumerableProblem
from idatui.domains.grid.connectivity import is_connected
from idatui.domains.grid.coordinates import Coordinates
from idatui.domains.grid.distances import DEFAULT_HEURISTICS, DISTANCES, MoveCosts
from idatui.domains.grid.state_index import GridStateIndex
from idatui.domains.grid.terrain import FREE, TERRAIN, WALL, Cell
from idatui.settings import DIRECTIONS, STRAIGHT_DIRECTIONS, Settings
lazy from idatui.domains.grid.jump_points import find_jump_point_path

_TERRAIN_FACTORS = frozendict({FREE: 1} | {digit: int(digit) for digit in TERRAIN})
_MIN_JUMP_POINT_CELLS = 50_000
"""On a smaller board, the table of true costs is fast enough."""
_MAX_ADJACENT_WALLS = frozendict(never=0, one=1, always=2)
"""For each value of `corner-cutting`, how many of the two cells beside a diagonal may be walls."""


def _choose_arithmetic(rows: Sequence[str], heuristic: str, settings: Settings) -> Arithmetic:
    """Return exact arithmetic if the costs and estimates are decimals, or else a tolerance."""
    max_distance = max(settings.move_costs, default=1) * (len(rows) + len(rows[0]))
    distance = DISTANCES.get(heuristic)
    has_arbitrary_estimates = settings.uses_user_heuristic or (distance and distance.is_irrational)
    if has_arbitrary_estimates or not settings.move_costs:
        # A large weight or board makes the rounding error of f exceed the default tolerance.
        max_error = 64 * math.ulp(max(settings.weight, 1) * max_distance)
        return Arithmetic(max(DEFAULT_TOLERANCE, max_error), is_decimal=False)
    terrain = "".join(rows)
    max_factor = max((int(digit) for digit in TERRAIN if digit in terrain), default=1)
    costs = CostRange.from_values(settings.move_costs)
    return choose_arithmetic(
        CostRange(max_factor * costs.maximum, costs.decimal_count),
        CostRange(max_distance, costs.decimal_count),
        settings.weight,
        max_depth=len(terrain) - terrain.count(WALL),
    )


def _get_terrain_costs(move_cost: float) -> dict[str, float]:
    return {terrain: move_cost * factor for terrain, factor in _TERRAIN_FACTORS.items()}


class GridProblem(EnumerableProblem[Cell]):
    """A board with the moves and the heuristic that the settings select."""

    def __init__(
        self,
        rows: Sequence[str],
        start: Cell,
        goals: Iterable[Cell],
        heuristic: str,
        settings: Settings,
    ) -> None:
        self.start = start
        self.weight = settings.weight
        self.coordinates = Coordinates.from_settings(settings)
        self._height = len(rows)
        self._width = len(rows[0])
        self._goals = frozenset(goals)
        # Sentinel walls replace bounds checks. Index -1 wraps around to the same sentinels.
        self.rows = [row + WALL for row in rows] + [WALL * (self._width + 1)]

        arithmetic = _choose_arithmetic(rows, heuristic, settings)
        self.tolerance = arithmetic.tolerance
        costs = MoveCosts(*map(arithmetic.convert_cost, settings.move_costs))
        self._straight_costs = _get_terrain_costs(costs.straight)
        self._diagonal_costs = _get_terrain_costs(costs.diagonal)
        self._max_adjacent_walls = _MAX_ADJACENT_WALLS[settings.corner_cutting]
        self._passes_between_walls = settings.moves == 8 and self._max_adjacent_walls == 2
        self._moves: list[tuple[int, int, dict[str, float], bool]] = []
        """(row offset, column offset, cost by terrain, whether it is diagonal)"""
        for name in settings.directions or DIRECTIONS:
            if name in STRAIGHT_DIRECTIONS:
                self._moves.append((*DIRECTIONS[name], self._straight_costs, False))
            elif settings.moves == 8:
                self._moves.append((*DIRECTIONS[name], self._diagonal_costs, True))

        distance = DISTANCES.get(heuristic)  # None for `perfect`.
        self._distance = distance.create_function(*costs) if distance else None
        self.has_admissible_heuristic = not distance or distance.is_admissible(
            costs, settings.moves
        )
        default_distance = DISTANCES[DEFAULT_HEURISTICS[settings.moves]]
        self._default_distance = default_distance.create_function(*costs)

    def successors(self, state: Cell) -> list[tuple[Cell, float]]:
        row, col = state
        rows = self.rows
        moves = []
        for row_delta, col_delta, costs, is_diagonal in self._moves:
            target_row = row + row_delta
            target_col = col + col_delta
            cost = costs.get(rows[target_row][target_col])
            if not cost:
                continue
            if is_diagonal and (rows[target_row][col] == WALL or rows[row][target_col] == WALL):
                if self._max_adjacent_walls == 0:
                    continue
                if self._max_adjacent_walls == 1 and rows[target_row][col] == rows[row][target_col]:
                    continue
            moves.append(((target_row, target_col), cost))
        return moves

    def is_goal(self, state: Cell) -> bool:
        return state in self._goals

    def compute_heuristic(self, state: Cell) -> float:
        if self._distance is None:
            minimum = run_to_completion(self.compute_true_cost(state))
        else:
            row, col = state
            minimum = math.inf
            for goal_row, goal_col in self._goals:
                if (distance := self._distance(abs(row - goal_row), abs(col - goal_col))) < minimum:
                    minimum = distance
        return minimum

    def to_display_state(self, state: Cell) -> tuple[int, int]:
        return self.coordinates.to_display(state)

    def create_state_index(self) -> GridStateIndex:
        return GridStateIndex(self.rows, self.successors)

    def iter_states(self) -> Iterator[Cell]:
        for row, terrain_row in enumerate(self.rows):
            yield from ((row, col) for col, terrain in enumerate(terrain_row) if terrain != WALL)

    def check_solvable(self) -> SlicedTask[bool]:
        return is_connected(self.rows, self.start, self._goals, self._passes_between_walls)

    def compute_true_cost(self, state: Cell) -> SlicedTask[float]:
        return self._goal_distances.compute_distance(self._get_index(state))

    def find_cheapest_path(self) -> SlicedTask[list[tuple[Cell, float]]]:
        if self._supports_jump_points():
            return (yield from self._find_path_by_jump_points())
        path = yield from self._goal_distances.find_path(self._get_index(self.start))
        return [(divmod(index, self._width), remaining_cost) for index, remaining_cost in path]

    def prepare_heuristic(self) -> SlicedTask[None]:
        if self._distance is None:
            yield from self._goal_distances.compute_all()

    def _supports_jump_points(self) -> bool:
        straight = self._straight_costs[FREE]
        return (
            self._height * self._width >= _MIN_JUMP_POINT_CELLS
            and len(self._moves) == len(DIRECTIONS)
            and self._max_adjacent_walls == 0
            and straight < self._diagonal_costs[FREE] < 2 * straight
            and not "".join(self.rows).strip(FREE + WALL)
        )

    def _find_path_by_jump_points(self) -> SlicedTask[list[tuple[Cell, float]]]:
        diagonal_ratio = float(self._diagonal_costs[FREE]) / float(self._straight_costs[FREE])
        cells = yield from find_jump_point_path(self.rows, self.start, self._goals, diagonal_ratio)
        path = [(goal, 0.0) for goal in cells[:1]]
        for cell in cells[1:]:
            next_cell, remaining_cost = path[-1]
            path.append((cell, remaining_cost + dict(self.successors(cell))[next_cell]))
        return path[::-1]

    def _get_index(self, cell: Cell) -> int:
        return cell[0] * self._width + cell[1]

    @cached_property
    def _goal_distances(self) -> GoalDistanceTable:
        rows = self.rows
        width = self._width
        start_row, start_col = self.start

        def get_predecessors(index: int) -> list[tuple[int, float]]:
            """Moves are symmetric, but the cell that is entered determines the cost."""
            row, col = cell = divmod(index, width)
            straight = self._straight_costs[rows[row][col]]
            diagonal = self._diagonal_costs[rows[row][col]]
            return [
                (
                    from_row * width + from_col,
                    straight if from_row == row or from_col == col else diagonal,
                )
                for (from_row, from_col), _cost in self.successors(cell)
            ]

        def estimate_from_start(index: int) -> float:
            row, col = divmod(index, width)
            return self._default_distance(abs(row - start_row), abs(col - start_col))

        goal_indexes = map(self._get_index, self._goals)
        return GoalDistanceTable(
            self._height * width, goal_indexes, get_predecessors, estimate_from_start
        )
