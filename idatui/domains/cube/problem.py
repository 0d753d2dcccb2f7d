"""The 2×2×2 and 3×3×3 cubes. A half turn is one move.

A state has one byte per piece, the `STICKERS` index of its first sticker, and a final byte for the
last face turned. That byte implements move pruning: no face is turned twice in succession, and
opposite faces are turned in one order only.

The 2×2×2 has no centers, so it is solved in any orientation. It is never rotated: the corner that
the scramble leaves at D, L and B stays there, and U, R and F turns solve the others around it. Its
pieces are indexed by their positions in that solved cube.
"""

from dataclasses import dataclass
from functools import cached_property, partial
from itertools import batched

from idatui.cooperative import SlicedTask, run_to_completion
from idatui.core.problem import ImplicitProblem
from idatui.core.problem_definition import FixedEndpointDefinition
from idatui.domains.cube.geometry import (
    CORNERS,
    EDGES,
    FACES,
    QUARTER_TURN_COUNTS,
    STICKERS,
    Rotation,
    Sticker,
    find_rotation,
    get_stickers,
    get_turn_permutation,
)
from idatui.domains.cube.stickers import get_string_indexes, move_pieces
from idatui.domains.pattern_database.cache import TableBuildTask, load_tables
from idatui.settings import Settings
lazy from idatui.domains.pattern_database.builder import build_cube_table

_NO_FACE = len(STICKERS)
_FACE_BYTES = {face: _NO_FACE + 1 + index for index, face in enumerate(FACES)}
_OPPOSITE_FIRST = frozendict(D="U", L="R", B="F")
_DIGIT_TRANSLATION = (b"0123456789abcdefghijklmn" * 11)[:256]
_GROUP_SIZE = 4
_GROUP_STARTS = frozendict({2: (0, 3), 3: (0, 4, 8, 12, 16)})
"""Each pattern's first piece, by cube size. The 2×2×2's overlap: it has 7 movable corners."""

TURNS = frozendict(
    {
        face + suffix: get_turn_permutation(face, count).ljust(256, bytes([_FACE_BYTES[face]]))
        for face in FACES
        for suffix, count in QUARTER_TURN_COUNTS.items()
    }
)
"""Maps each move to a table for `bytes.translate`."""


def _get_solved_state(side: int) -> bytes:
    pieces = CORNERS + EDGES if side == 3 else CORNERS
    return bytes(STICKERS.index(get_stickers(position)[0]) for position in pieces)


@dataclass(frozen=True)
class Cube(FixedEndpointDefinition[bytes]):
    KIND = "cube"
    SUFFIX = ".cube"
    HEURISTICS = ("patterns", "zero")

    side: int
    scramble: tuple[str, ...]

    def create_problem(self, settings: Settings) -> CubeProblem:
        return CubeProblem(self, self.resolve_heuristic(settings), settings.weight)

    def format_size(self) -> str:
        return "×".join([str(self.side)] * 3)

    @cached_property
    def _permutation(self) -> bytes:
        """For each index of `STICKERS`, the index to which the scramble moves its sticker."""
        permutation = bytes(range(len(STICKERS)))
        for move in self.scramble:
            permutation = permutation.translate(TURNS[move])
        return permutation

    def _get_goal_rotation(self) -> Rotation:
        """The rotation from the goal's orientation to the orientation before the scramble."""
        if self.side == 3:
            return lambda vector: vector
        fixed_corner = _get_solved_state(2)[-1]
        return find_rotation(
            STICKERS[fixed_corner], STICKERS[self._permutation.index(fixed_corner)]
        )

    def compute_start_state(self) -> bytes:
        rotate = self._get_goal_rotation()
        goal_stickers = [STICKERS[index] for index in _get_solved_state(self.side)]
        origins = [
            STICKERS.index((rotate(position), rotate(normal))) for position, normal in goal_stickers
        ]
        return bytes([*(self._permutation[origin] for origin in origins), _NO_FACE])

    def get_facelet_colors(self, state: bytes) -> dict[Sticker, str]:
        """For each sticker position, the face that its sticker was on before the scramble."""
        face_names = {normal: face for face, normal in FACES.items()}
        rotate_goal = self._get_goal_rotation()
        letters = {normal: face_names[rotate_goal(normal)] for normal in face_names}
        colors = {(normal, normal): face for normal, face in letters.items()}
        for goal_index, index in zip(_get_solved_state(self.side), state, strict=False):
            rotate = find_rotation(STICKERS[goal_index], STICKERS[index])
            colors |= {
                (rotate(position), rotate(normal)): letters[normal]
                for position, normal in get_stickers(STICKERS[goal_index][0])
            }
        return colors


class CubeProblem(ImplicitProblem[bytes]):
    has_admissible_heuristic = True
    has_integer_heuristic = True

    def __init__(self, cube: Cube, heuristic: str, weight: float) -> None:
        self.cube = cube
        self.start = cube.compute_start_state()
        self._solved_state = _get_solved_state(cube.side)
        self.weight = weight
        self.turn_names = [name for name in TURNS if cube.side == 3 or name[0] in "URF"]
        self._turns_by_last_face = {
            byte: [
                TURNS[name]
                for name in self.turn_names
                if name[0] not in (last_face, _OPPOSITE_FIRST.get(last_face))
            ]
            for last_face, byte in [("", _NO_FACE), *_FACE_BYTES.items()]
        }
        self._group_starts = () if heuristic == "zero" else _GROUP_STARTS[cube.side]
        self._tables: list[tuple[bytes, int]] = []

    def successors(self, state: bytes) -> list[tuple[bytes, float]]:
        return [(state.translate(turn), 1) for turn in self._turns_by_last_face[state[-1]]]

    def get_neighbors(self, state: bytes) -> list[tuple[bytes, float]]:
        no_face = bytes([_NO_FACE])
        return [(state[:-1].translate(TURNS[name]) + no_face, 1) for name in self.turn_names]

    def get_reversible_goal(self) -> bytes:
        return self._solved_state + bytes([_NO_FACE])

    def is_goal(self, state: bytes) -> bool:
        return state.startswith(self._solved_state)

    def compute_heuristic(self, state: bytes) -> float:
        """Return the maximum over the pattern databases."""
        if len(self._tables) < len(self._group_starts):
            run_to_completion(self.prepare_heuristic())
        key = int(state.translate(_DIGIT_TRANSLATION), 32)
        maximum = 0
        for table, shift in self._tables:
            if (distance := table[key >> shift & 0xFFFFF]) > maximum:
                maximum = distance
        return float(maximum)

    def prepare_heuristic(self) -> SlicedTask[None]:
        builders = {
            f"cube-{self.cube.side}-{group_start}": partial(self._build_table, group_start)
            for group_start in self._group_starts
        }
        tables = yield from load_tables(self, builders)
        self._tables = [
            (table, 5 * (len(self.start) - group_start - _GROUP_SIZE))
            for table, group_start in zip(tables, self._group_starts, strict=True)
        ]

    def _build_table(self, group_start: int) -> TableBuildTask:
        goal_indexes = self._solved_state[group_start : group_start + _GROUP_SIZE]
        offset = 24 if group_start >= len(CORNERS) else 0  # Edge stickers follow corner stickers.
        turns = [
            bytes(index - offset for index in TURNS[name][offset : offset + 24])
            for name in self.turn_names
        ]
        return build_cube_table([index - offset for index in goal_indexes], turns)

    def get_move_name(self, state: bytes, child: bytes) -> str:
        return next(name for name in self.turn_names if state.translate(TURNS[name]) == child)

    def get_move_names(self) -> list[str]:
        return list(TURNS)

    def serialize_state(self, state: bytes) -> str:
        """The stickers of U, R, F, D, L and B, each face row by row as it is drawn."""
        return move_pieces(self._solved_stickers, self.cube.side, self._solved_state, state)

    def format_state(self, state: bytes) -> str:
        faces = batched(self.serialize_state(state), self.cube.side**2, strict=True)
        return " ".join(map("".join, faces))

    @cached_property
    def _solved_stickers(self) -> str:
        colors = self.cube.get_facelet_colors(self._solved_state)
        return "".join(colors[sticker] for sticker in get_string_indexes(self.cube.side))
