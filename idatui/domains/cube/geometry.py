"""A cube's stickers and turns, derived from its geometry.

A sticker is (piece position, outward normal), with x to the right, y up and z to the front. The
index of a piece's first sticker determines both its position and its orientation. There are 24
indexes for corners and 24 for edges.
"""

from collections.abc import Callable
from itertools import product

type Vector = tuple[int, ...]
type Sticker = tuple[Vector, Vector]
type Rotation = Callable[[Vector], Vector]

FACES: frozendict[str, Vector] = frozendict(
    U=(0, 1, 0), R=(1, 0, 0), F=(0, 0, 1), D=(0, -1, 0), L=(-1, 0, 0), B=(0, 0, -1)
)
"""Maps each face to its outward normal."""
QUARTER_TURN_COUNTS = frozendict({"": 1, "2": 2, "'": 3})
"""Maps the suffix of a move to its number of clockwise quarter turns."""


def compute_dot_product(a: Vector, b: Vector) -> int:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def compute_cross_product(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def get_stickers(position: Vector) -> list[Sticker]:
    return [
        (position, normal)
        for normal in FACES.values()
        if compute_dot_product(position, normal) == 1
    ]


_POSITIONS = list(product((1, 0, -1), repeat=3))
CORNERS = [position for position in _POSITIONS if position.count(0) == 0]
EDGES = [position for position in _POSITIONS if position.count(0) == 1]
STICKERS = [sticker for position in (*CORNERS, *EDGES) for sticker in get_stickers(position)]
"""The 24 corner stickers, then the 24 edge stickers."""


def get_turn_permutation(face: str, quarter_turn_count: int) -> bytes:
    """Return the permutation of `STICKERS` indexes for a clockwise turn of `face`."""
    axis = FACES[face]

    def rotate_quarter(vector: Vector) -> Vector:
        return tuple(
            a * compute_dot_product(axis, vector) + c
            for a, c in zip(axis, compute_cross_product(vector, axis), strict=True)
        )

    stickers = STICKERS
    for _quarter in range(quarter_turn_count):
        stickers = [
            (rotate_quarter(position), rotate_quarter(normal))
            if compute_dot_product(position, axis) == 1
            else (position, normal)
            for position, normal in stickers
        ]
    return bytes(map(STICKERS.index, stickers))


def find_rotation(source: Sticker, target: Sticker) -> Rotation:
    """Return the whole-cube rotation from `source` to `target`: two corners or two edges."""

    def get_basis(sticker: Sticker) -> list[Vector]:
        position, normal = sticker
        # A corner has two other stickers: choose by handedness, so that no reflection results.
        tangent = next(
            other
            for _position, other in get_stickers(position)
            if other != normal
            and compute_dot_product(compute_cross_product(normal, other), position) >= 0
        )
        return [normal, tangent, compute_cross_product(normal, tangent)]

    pairs = list(zip(get_basis(source), get_basis(target), strict=True))
    return lambda vector: tuple(
        sum(compute_dot_product(vector, old) * new[axis] for old, new in pairs) for axis in range(3)
    )


def get_face_rows(face: str, side: int) -> list[list[Sticker]]:
    """Return the stickers of `face`, row by row, in the cube's net centered on F."""
    normal = FACES[face]
    up = FACES[{"U": "B", "D": "F"}.get(face, "U")]
    right = compute_cross_product(up, normal)
    offsets = (-1, 1) if side == 2 else (-1, 0, 1)

    def get_position(row: int, col: int) -> Vector:
        return tuple(normal[axis] - row * up[axis] + col * right[axis] for axis in range(3))

    return [[(get_position(row, col), normal) for col in offsets] for row in offsets]
