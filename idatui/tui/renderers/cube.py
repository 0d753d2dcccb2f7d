"""The cube as a net. Each sticker has the letter of the face that it was on before the scramble."""

from collections.abc import Mapping, Sequence

from rich.style import Style
from textual.geometry import Size

from idatui.documents.document import Document
from idatui.domains.cube.geometry import FACES, get_face_rows
from idatui.domains.cube.problem import Cube
from idatui.i18n import N_, _
from idatui.tui.renderers.overlay import SearchOverlay, make_legend_entry
from idatui.tui.renderers.single_state import GOAL_GAP, SingleStateRenderer, add_goal_state
from idatui.tui.segments import Line, join_lines, make_line

_NET = (" U", "LFRB", " D")
# The 16 ANSI colors include no orange, so the left face is magenta.
_FACE_STYLES = frozendict(
    U=Style(color="black", bgcolor="white"),
    R=Style(color="bright_white", bgcolor="red"),
    F=Style(color="black", bgcolor="green"),
    D=Style(color="black", bgcolor="bright_yellow"),
    L=Style(color="bright_white", bgcolor="magenta"),
    B=Style(color="bright_white", bgcolor="blue"),
)
_FACE_NAMES = (N_("up"), N_("right"), N_("front"), N_("down"), N_("left"), N_("back"))
_MAX_STICKER_SIZE = Size(5, 2)
_MIN_STICKER_WIDTH_WITH_GOAL = 3

type _Faces = Mapping[str, Sequence[str]]
"""For each face, its rows of color letters."""


class CubeRenderer(SingleStateRenderer):
    TITLE = N_("Cube")

    def get_max_state_size(self, document: Document, available_size: Size) -> Size:
        side = _get_cube(document).side
        width = _get_net_width(side, _MAX_STICKER_SIZE.width) + GOAL_GAP + _get_net_width(side, 1)
        return Size(width, 3 * side * _MAX_STICKER_SIZE.height + 2)

    def get_column_widths(self, document: Document) -> tuple[int, int]:
        return 6, super().get_column_widths(document)[1]

    def get_legend(self, overlay: SearchOverlay) -> list[Line]:
        return [
            make_legend_entry(face, style, _(name))
            for (face, style), name in zip(_FACE_STYLES.items(), _FACE_NAMES, strict=True)
        ]

    def render_state(
        self, overlay: SearchOverlay, state: bytes, parent_state: bytes, size: Size
    ) -> list[Line]:
        cube = _get_cube(overlay.document)
        side = cube.side
        colors = cube.get_facelet_colors(state)
        faces = {
            face: ["".join(colors[sticker] for sticker in row) for row in get_face_rows(face, side)]
            for face in FACES
        }
        # The center of a face has the color of the whole face in the goal state.
        goal_faces = {face: [colors[axis, axis] * side] * side for face, axis in FACES.items()}

        width = (size.width - GOAL_GAP - _get_net_width(side, 1) - 3) // (4 * side)
        if width < _MIN_STICKER_WIDTH_WITH_GOAL:
            width = (size.width - 3) // (4 * side)
        width = max(1, min(_MAX_STICKER_SIZE.width, width))
        height = max(1, min(width // 2, (size.height - 2) // (3 * side)))
        has_gaps = size.height >= 3 * side * height + 2
        net = _render_net(faces, Size(width, height), has_gaps=has_gaps)
        return add_goal_state(net, _render_net(goal_faces, Size(1, 1), has_gaps=False), size)


def _get_cube(document: Document) -> Cube:
    assert isinstance(document.definition, Cube)
    return document.definition


def _get_net_width(side: int, sticker_width: int) -> int:
    return 4 * side * sticker_width + 3


def _render_net(faces: _Faces, sticker_size: Size, *, has_gaps: bool) -> list[Line]:
    side = len(faces["U"])

    def render_stickers(letters: str, y: int) -> Line:
        line = []
        for letter in letters:
            text = letter if y == (sticker_size.height - 1) // 2 else " "
            line += make_line(text.center(sticker_size.width), _FACE_STYLES.get(letter))
        return line

    lines: list[Line] = []
    for band in _NET:
        if lines and has_gaps:
            lines.append([])
        for rows in zip(*(faces.get(face, [" " * side] * side) for face in band), strict=True):
            for y in range(sticker_size.height):
                lines.append(join_lines((render_stickers(row, y) for row in rows), " "))
    return lines
