"""An immutable board: walls, terrain and endpoints."""

import random
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from idatui.core.problem_definition import ProblemDefinition
from idatui.domains.grid.coordinates import Coordinates
from idatui.domains.grid.distances import DEFAULT_HEURISTICS, DISTANCES
from idatui.domains.grid.problem import GridProblem
from idatui.domains.grid.terrain import FREE, WALL, Cell
from idatui.errors import InputError, quote_value
from idatui.i18n import _
from idatui.settings import Settings

MAX_SIDE = 2048
_RANDOM_WALL_THRESHOLD = 80
"""A random byte below this value becomes a wall."""


def check_size(height: int, width: int) -> None:
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        raise InputError(_("a board has from 1 to {limit} rows and columns").format(limit=MAX_SIDE))


@dataclass(frozen=True)
class Board(ProblemDefinition[Cell]):
    """`rows` has no endpoint markers, so that an endpoint can be on any terrain."""

    KIND = "board"
    SUFFIX = ".board"
    OPTIONS = frozenset(
        {
            "move-costs",
            "corner-cutting",
            "coordinates",
            "index-base",
            "moves",
            "directions",
            "start",
            "goal",
        }
    )
    DEFAULTS = frozendict({"directions": "up,right,down,left"})
    HEURISTICS = (*DISTANCES, "perfect")
    DIAGNOSIS_HEURISTICS = (*DISTANCES,)

    rows: tuple[str, ...]
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()

    @classmethod
    def create_empty(cls, height: int, width: int) -> Board:
        """Return a board without walls, with its endpoints in opposite corners."""
        check_size(height, width)
        return cls((FREE * width,) * height, (0, 0), ((height - 1, width - 1),))

    @classmethod
    def create_random(cls, height: int, width: int, rng: random.Random) -> Board:
        """Return a board with random walls and a random free path between its endpoints."""
        board = cls.create_empty(height, width)
        table = (WALL * _RANDOM_WALL_THRESHOLD).ljust(256, FREE).encode()
        rows = tuple(rng.randbytes(width).translate(table).decode() for _row in board.rows)
        moves = [(1, 0)] * (height - 1) + [(0, 1)] * (width - 1)
        rng.shuffle(moves)
        path = [(0, 0)]
        for row_delta, col_delta in moves:
            path.append((path[-1][0] + row_delta, path[-1][1] + col_delta))
        return replace(board, rows=rows).with_terrain(path, FREE)

    def create_problem(self, settings: Settings) -> GridProblem:
        axes = Coordinates.from_settings(settings).format_axes().upper()
        if self.start is None:
            message = _("the board has no start: mark a cell S, or give --start {axes}")
            raise InputError(message.format(axes=axes))
        if not self.goals:
            message = _("the board has no goal: mark a cell G, or give --goal {axes}")
            raise InputError(message.format(axes=axes))
        return GridProblem(
            self.rows, self.start, self.goals, self.resolve_heuristic(settings), settings
        )

    def resolve_heuristic(self, settings: Settings) -> str:
        """Resolve `auto` to the default heuristic for `settings.moves`."""
        heuristic = settings.heuristic
        return DEFAULT_HEURISTICS[settings.moves] if heuristic == "auto" else heuristic

    def get_inactive_options(self, settings: Settings) -> Mapping[str, str]:
        return {"corner-cutting": _("4 moves")} if settings.moves == 4 else {}

    def parse_states(self, text: str, settings: Settings) -> tuple[Cell, ...]:
        """Parse the coordinates of non-wall cells, such as `2,5` or `(2, 5) (0, 1)`."""
        coordinates = Coordinates.from_settings(settings)
        pattern = r"(?<!\d)(\d{1,9})\s*,\s*(\d{1,9})(?!\d)"
        cells = [coordinates.from_display(*map(int, pair)) for pair in re.findall(pattern, text)]
        if not cells or re.sub(pattern, "", text).strip('()[],;" \t'):
            message = _("{value} is not a cell: write {axes}, such as 2,5")
            axes = coordinates.format_axes().upper()
            raise InputError(message.format(value=quote_value(text), axes=axes))
        for cell in cells:
            if min(cell) < 0:
                message = _("{cell} is off the board, whose first cell is {first}")
            elif cell not in self:
                message = _("{cell} is off the board, whose last cell is {last}")
            elif self[cell] == WALL:
                message = _("{cell} is a wall: choose a free cell")
            else:
                continue
            first = coordinates.format_cell((0, 0))
            last = coordinates.format_cell((self.height - 1, self.width - 1))
            name = coordinates.format_cell(cell)
            raise InputError(message.format(cell=name, first=first, last=last))
        return tuple(dict.fromkeys(cells))

    def format_states(self, states: Iterable[Cell], settings: Settings) -> str:
        return " ".join(map(Coordinates.from_settings(settings).format_cell, states))

    def format_size(self) -> str:
        return f"{self.height}×{self.width}"

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def clamp_cell(self, cell: Cell) -> Cell:
        """Return the board cell that is nearest to `cell`."""
        return max(0, min(cell[0], self.height - 1)), max(0, min(cell[1], self.width - 1))

    def is_endpoint(self, cell: Cell) -> bool:
        return cell == self.start or cell in self.goals

    def with_terrain(self, cells: Iterable[Cell], terrain: str) -> Board:
        """Return a copy with `cells` set to `terrain`. An endpoint is never set to `WALL`."""
        rows = list(self.rows)
        for row, col in cells:
            if terrain != WALL or not self.is_endpoint((row, col)):
                rows[row] = rows[row][:col] + terrain + rows[row][col + 1 :]
        return replace(self, rows=tuple(rows))

    def without_terrain(self) -> Board:
        return replace(self, rows=(FREE * self.width,) * self.height)

    def with_endpoints(self, start: Cell | None, goals: Iterable[Cell]) -> Board:
        """Return a copy with these endpoints, and with any wall in their cells removed."""
        board = replace(self, start=start, goals=tuple(sorted(set(goals))))
        walls = (cell for cell in (start, *board.goals) if cell and self[cell] == WALL)
        return board.with_terrain(walls, FREE)

    def with_size(self, height: int, width: int) -> Board:
        """Return a copy cropped or padded at the bottom and right, with clamped endpoints."""
        check_size(height, width)
        rows = (self.rows + ("",) * height)[:height]
        board = Board(tuple(row[:width].ljust(width, FREE) for row in rows))

        return board.with_endpoints(
            self.start and board.clamp_cell(self.start), map(board.clamp_cell, self.goals)
        )


def get_line_cells(first: Cell, last: Cell) -> list[Cell]:
    """Return the cells of the line segment from `first` to `last`, inclusive."""
    row_delta = last[0] - first[0]
    col_delta = last[1] - first[1]
    length = max(abs(row_delta), abs(col_delta), 1)
    return [
        (first[0] + round(row_delta * index / length), first[1] + round(col_delta * index / length))
        for index in range(length + 1)
    ]
