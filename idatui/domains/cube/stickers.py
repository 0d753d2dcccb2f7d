"""A cube as a string: the stickers of U, R, F, D, L and B, each face row by row as it is drawn."""

from functools import cache

from idatui.domains.cube.geometry import (
    FACES,
    QUARTER_TURN_COUNTS,
    STICKERS,
    Sticker,
    find_rotation,
    get_face_rows,
    get_stickers,
    get_turn_permutation,
)

type StickerMoves = list[tuple[int, int]]
"""The (source, target) string indexes of some stickers."""


@cache
def get_string_indexes(side: int) -> dict[Sticker, int]:
    """Map each sticker position to its index in the string, in the order of the string."""
    stickers = (sticker for face in FACES for row in get_face_rows(face, side) for sticker in row)
    return {sticker: index for index, sticker in enumerate(stickers)}


@cache
def _get_piece_moves(side: int, source: int, target: int) -> StickerMoves:
    """Return the moves of a piece's stickers, if one goes between these `STICKERS` indexes."""
    indexes = get_string_indexes(side)
    rotate = find_rotation(STICKERS[source], STICKERS[target])
    return [
        (indexes[position, normal], indexes[rotate(position), rotate(normal)])
        for position, normal in get_stickers(STICKERS[source][0])
    ]


def move_pieces(text: str, side: int, sources: bytes, targets: bytes) -> str:
    """Return `text` with the piece of each `STICKERS` index in `sources` moved to its target."""
    letters = list(text)
    for source, target in zip(sources, targets, strict=False):
        for source_index, target_index in _get_piece_moves(side, source, target):
            letters[target_index] = text[source_index]
    return "".join(letters)


@cache
def _get_turn_targets(side: int, move: str) -> bytes:
    permutation = get_turn_permutation(move[0], QUARTER_TURN_COUNTS[move[1:]])
    return permutation[: len(get_string_indexes(side))]  # The 2×2×2 has only corner stickers.


def apply_turn(text: str, side: int, move: str) -> str:
    return move_pieces(text, side, bytes(range(len(STICKERS))), _get_turn_targets(side, move))
