"""Sliding tiles. A state is the tiles as bytes, row by row, with 0 for the blank."""

import random
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import batched, combinations, islice

from idatui.cooperative import SlicedTask, run_to_completion
from idatui.core.problem import ImplicitProblem
from idatui.core.problem_definition import ProblemDefinition
from idatui.domains.pattern_database.cache import load_tables
from idatui.domains.tiles.heuristics import (
    TILES_HEURISTICS,
    AdditiveTileHeuristic,
    PatternDatabaseHeuristic,
)
from idatui.errors import InputError, format_name_list, quote_value
from idatui.i18n import N_, _
from idatui.settings import Settings

MAX_SIDE = 5
BLANK_MOVES = frozendict(up=(-1, 0), left=(0, -1), right=(0, 1), down=(1, 0))
"""The (row, column) offsets of the blank, in the default successor order."""
_TILE_DIRECTIONS = frozendict({(-1, 0): "down", (0, -1): "right", (0, 1): "left", (1, 0): "up"})
"""Maps the blank's offset to the direction in which the tile moves."""
_MOVE_LABELS = frozendict(
    down=N_("{tile} down"), right=N_("{tile} right"), left=N_("{tile} left"), up=N_("{tile} up")
)
# A move swaps two values, wherever they are, which `bytes.translate` does in one call.
_SWAP_WITH_BLANK = [
    bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(MAX_SIDE**2)
]


def split_tiles(text: str) -> list[str]:
    """The tokens of `text`, up to one more than the largest puzzle has."""
    matches = re.finditer(r"""[^\s,;|\[\](){}"']+""", text)
    return [match[0] for match in islice(matches, MAX_SIDE**2 + 1)]


def parse_tiles(text: str, count: int) -> bytes:
    tokens = split_tiles(re.sub(r"(?<!\d)[_.](?!\d)", " 0 ", text))
    for token in tokens:
        if not re.fullmatch(r"\d{1,3}", token):
            message = _("{word} is not a tile: use numbers, with 0 for the blank")
            raise InputError(message.format(word=quote_value(token)))
    tiles = [int(token) for token in tokens]
    if sorted(tiles) != list(range(count)):
        missing = [str(tile) for tile in range(count) if tile not in tiles]
        message = _("there must be one each of 0 to {last}").format(last=count - 1)
        if missing:
            message += _(": {tiles} missing").format(tiles=format_name_list(missing))
        raise InputError(message)
    return bytes(tiles)


@dataclass(frozen=True)
class TilesDefinition(ProblemDefinition[bytes]):
    KIND = "tiles"
    SUFFIX = ".tiles"
    OPTIONS = frozenset({"directions", "start", "goal"})
    DEFAULTS = frozendict(directions=",".join(BLANK_MOVES))
    HEURISTICS = (*TILES_HEURISTICS,)

    width: int
    start: bytes
    goals: tuple[bytes, ...]

    @property
    def height(self) -> int:
        return len(self.start) // self.width

    @property
    def is_linear(self) -> bool:
        """Whether it is a single row or column, in which no tile can pass another."""
        return 1 in (self.width, self.height)

    @cached_property
    def neighbors(self) -> list[dict[str, int]]:
        """For each cell, the adjacent cell in each direction."""
        return [
            {
                direction: (row + row_delta) * self.width + col + col_delta
                for direction, (row_delta, col_delta) in BLANK_MOVES.items()
                if 0 <= row + row_delta < self.height and 0 <= col + col_delta < self.width
            }
            for row in range(self.height)
            for col in range(self.width)
        ]

    def create_problem(self, settings: Settings) -> TilesProblem:
        return TilesProblem(self, self.resolve_heuristic(settings), settings)

    def parse_states(self, text: str, settings: Settings) -> tuple[bytes, ...]:
        return (parse_tiles(text, len(self.start)),)

    def format_states(self, states: Iterable[bytes], settings: Settings) -> str:
        return " ".join(str(tile) for state in states for tile in state)

    def with_endpoints(self, start: bytes | None, goals: Iterable[bytes]) -> TilesDefinition:
        return replace(self, start=start or self.start, goals=tuple(goals))

    def format_size(self) -> str:
        return f"{self.height}×{self.width}"

    def with_blank_at(self, cell: int) -> TilesDefinition:
        return replace(self, start=self.start.translate(_SWAP_WITH_BLANK[self.start[cell]]))

    def with_random_start(self, moves: int, rng: random.Random) -> TilesDefinition:
        """Return a copy whose start is a random walk of `moves` moves from the goal."""
        state = self.goals[0]
        previous_blank = -1
        for _move in range(moves):
            blank = state.index(0)
            cells = [cell for cell in self.neighbors[blank].values() if cell != previous_blank]
            cell = rng.choice(cells or [previous_blank])
            state = state.translate(_SWAP_WITH_BLANK[state[cell]])
            previous_blank = blank
        return replace(self, start=state)


class TilesProblem(ImplicitProblem[bytes]):
    has_admissible_heuristic = True
    has_integer_heuristic = True

    def __init__(self, tiles: TilesDefinition, heuristic: str, settings: Settings) -> None:
        self.tiles = tiles
        self.start = tiles.start
        self._goal = tiles.goals[0]
        self.heuristic = TILES_HEURISTICS[heuristic](self._goal, tiles.width)
        self.weight = settings.weight
        self._estimate = self.heuristic.compute_estimate
        self._neighbors = [
            [cells[name] for name in settings.directions or BLANK_MOVES if name in cells]
            for cells in tiles.neighbors
        ]
        self._heuristic_deltas: list[list[tuple[int, list[int]]]] = []
        """For each blank position: (adjacent cell, the change in h for each tile in that cell)."""
        if isinstance(self.heuristic, AdditiveTileHeuristic):
            tile_costs = self.heuristic.tile_costs
            self._heuristic_deltas = [
                [(cell, [costs[blank] - costs[cell] for costs in tile_costs]) for cell in cells]
                for blank, cells in enumerate(self._neighbors)
            ]

    def successors(self, state: bytes) -> list[tuple[bytes, float]]:
        return [
            (state.translate(_SWAP_WITH_BLANK[state[cell]]), 1)
            for cell in self._neighbors[state.index(0)]
        ]

    def generate_moves(self, state: bytes, h: float) -> list[tuple[bytes, float, float]]:
        moves: list[tuple[bytes, float, float]] = []
        if self._heuristic_deltas:  # Update h incrementally.
            for cell, deltas in self._heuristic_deltas[state.index(0)]:
                tile = state[cell]
                moves.append((state.translate(_SWAP_WITH_BLANK[tile]), 1, h + deltas[tile]))
        else:
            for cell in self._neighbors[state.index(0)]:
                child = state.translate(_SWAP_WITH_BLANK[state[cell]])
                moves.append((child, 1, self._estimate(child)))
        return moves

    def is_goal(self, state: bytes) -> bool:
        return state == self._goal

    def compute_heuristic(self, state: bytes) -> float:
        if isinstance(self.heuristic, PatternDatabaseHeuristic) and not self.heuristic.tables:
            run_to_completion(self.prepare_heuristic())
        return float(self._estimate(state))

    def prepare_heuristic(self) -> SlicedTask[None]:
        if isinstance(self.heuristic, PatternDatabaseHeuristic) and not self.heuristic.tables:
            tables = yield from load_tables(self, self.heuristic.get_table_builders())
            self.heuristic.set_tables(tables)

    def check_solvable(self) -> SlicedTask[bool]:
        """A move flips the parity of both the permutation and the blank's row + column."""
        yield
        start = self.start
        goal = self._goal
        if self.tiles.is_linear:
            return start.replace(b"\0", b"") == goal.replace(b"\0", b"")
        permutation = [goal.index(tile) for tile in start]
        inversion_count = sum(first > second for first, second in combinations(permutation, 2))
        blank_offset = sum(self._locate_blank(start)) - sum(self._locate_blank(goal))
        return (inversion_count + blank_offset) % 2 == 0

    def _locate_blank(self, state: bytes) -> tuple[int, int]:
        return divmod(state.index(0), self.tiles.width)

    def explain_unsolvability(self) -> str:
        if self.tiles.is_linear:
            return _("In a single row or column, no move changes the order of the tiles.")
        return _(
            "The start and the goal have opposite parity, which no move changes. "
            "Swapping any two numbered tiles makes the puzzle solvable."
        )

    def get_move_name(self, state: bytes, child: bytes) -> str:
        row, col = self._locate_blank(state)
        new_row, new_col = self._locate_blank(child)
        return f"{state[child.index(0)]} {_TILE_DIRECTIONS[new_row - row, new_col - col]}"

    def translate_move_name(self, move_name: str) -> str:
        tile, direction = move_name.split()
        return _(_MOVE_LABELS[direction]).format(tile=tile)

    def serialize_state(self, state: bytes) -> list[int]:
        return list(state)

    def format_state(self, state: bytes) -> str:
        rows = batched(state, self.tiles.width, strict=True)
        return "[" + " / ".join(" ".join(map(str, row)) for row in rows) + "]"

    def get_state_grid(self, state: bytes) -> list[list[str]]:
        rows = batched(state, self.tiles.width, strict=True)
        return [[str(tile or "") for tile in row] for row in rows]

    def get_reversible_goal(self) -> bytes:
        return self._goal
