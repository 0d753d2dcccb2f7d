"""The sliding puzzle, with the tile that moved, each tile's part of h, and the goal state."""

from itertools import batched

from textual.geometry import Size

from idatui.core.formatting import format_cost
from idatui.documents.document import Document
from idatui.domains.tiles.heuristics import (
    AdditiveTileHeuristic,
    LinearConflictHeuristic,
    PatternDatabaseHeuristic,
)
from idatui.domains.tiles.problem import TilesDefinition, TilesProblem
from idatui.i18n import N_, _
from idatui.tui import theme
from idatui.tui.renderers.overlay import SearchOverlay, make_legend_entry
from idatui.tui.renderers.single_state import (
    GOAL_GAP,
    SingleStateRenderer,
    add_goal_state,
    get_drawing_width,
)
from idatui.tui.segments import Line, make_line, pad_or_truncate, truncate_text

_MAX_TILE_SIZE = Size(8, 2)
_MIN_TILE_WIDTH = 4
_ANNOTATED_TILE_WIDTH = 6
"""The width at which a one-line tile has space for both its number and its annotation."""
_MIN_WIDTH = 32
"""Enough for the heading and the formula for h."""
_PATTERN_LETTERS = "ABCDEF"


class TilesRenderer(SingleStateRenderer):
    TITLE = N_("Tiles")

    def get_max_state_size(self, document: Document, available_size: Size) -> Size:
        tiles = _get_tiles(document)
        width = tiles.width * (_MAX_TILE_SIZE.width + 1) + 1 + _get_goal_width(tiles)
        return Size(max(_MIN_WIDTH, width), tiles.height * (_MAX_TILE_SIZE.height + 1) + 1)

    def get_column_widths(self, document: Document) -> tuple[int, int]:
        return 9, super().get_column_widths(document)[1]

    def get_legend(self, overlay: SearchOverlay) -> list[Line]:
        legend = [
            make_legend_entry("[7]", theme.CURRENT, _("just moved")),
            make_legend_entry("7", theme.GOOD, _("in goal position")),
        ]
        if overlay.document.heuristic == "patterns":
            legend.append(make_legend_entry("A", theme.DIM, _("its pattern")))
        elif not overlay.document.settings.uses_user_heuristic:
            legend.append(make_legend_entry("+2", theme.DIM, _("its share of h")))
        return legend

    def render_state(
        self, overlay: SearchOverlay, state: bytes, parent_state: bytes, size: Size
    ) -> list[Line]:
        tiles = _get_tiles(overlay.document)
        annotations, formula = _annotate_tiles(overlay, state)
        tile_size = _choose_tile_size(tiles, size)
        blocks = [
            _render_tile(
                tile,
                annotations.get(tile, ""),
                tile_size,
                has_moved=tile not in (0, previous_tile),
                is_at_goal=tile == goal_tile,
            )
            for tile, previous_tile, goal_tile in zip(
                state, parent_state, tiles.goals[0], strict=True
            )
        ]

        def render_rule(left: str, junction: str, right: str) -> Line:
            text = junction.join(["─" * tile_size.width] * tiles.width)
            return make_line(left + text + right, theme.DIM)

        lines: list[Line] = []
        has_rules = size.height >= 2 * tiles.height + 1
        border = make_line("│", theme.DIM)
        for row in batched(blocks, tiles.width, strict=True):
            if has_rules:
                lines.append(render_rule(*"├┼┤") if lines else render_rule(*"╭┬╮"))
            for parts in zip(*row, strict=True):
                lines.append([*border, *(segment for part in parts for segment in part + border)])
        if has_rules:
            lines.append(render_rule(*"╰┴╯"))
        lines = add_goal_state(lines, _render_goal(tiles), size)
        # A constant width keeps the grid from moving when the formula changes.
        width = max(get_drawing_width(lines), min(_MIN_WIDTH, size.width))
        formula_line = make_line(" " + truncate_text(formula, width - 1), theme.DIM)
        return [*lines, pad_or_truncate(formula_line, width)]


def _get_tiles(document: Document) -> TilesDefinition:
    assert isinstance(document.definition, TilesDefinition)
    return document.definition


def _render_goal(tiles: TilesDefinition) -> list[Line]:
    width = len(str(tiles.width * tiles.height - 1))
    return [
        make_line(" ".join(f"{tile or '·':>{width}}" for tile in row))
        for row in batched(tiles.goals[0], tiles.width, strict=True)
    ]


def _get_goal_width(tiles: TilesDefinition) -> int:
    return GOAL_GAP + max(len(_("Goal")), get_drawing_width(_render_goal(tiles)))


def _choose_tile_size(tiles: TilesDefinition, size: Size) -> Size:
    """Leave space for the goal state, unless the annotations would then not fit."""
    height = max(1, min(_MAX_TILE_SIZE.height, (size.height - 1) // tiles.height - 1))
    width = (size.width - _get_goal_width(tiles) - 1) // tiles.width - 1
    if width < (_MIN_TILE_WIDTH if height > 1 else _ANNOTATED_TILE_WIDTH):
        width = (size.width - 1) // tiles.width - 1
    return Size(max(_MIN_TILE_WIDTH, min(_MAX_TILE_SIZE.width, width)), height)


def _render_tile(
    tile: int, annotation: str, size: Size, *, has_moved: bool, is_at_goal: bool
) -> list[Line]:
    number = str(tile or "")
    number_style = theme.GOOD if is_at_goal else theme.BOLD
    annotation_style = theme.DIM
    if has_moved:
        number = f"[{tile}]"
        number_style = annotation_style = theme.CURRENT
    if size.height > 1:
        return [
            make_line(number.center(size.width), number_style),
            make_line(annotation.center(size.width), annotation_style),
        ]
    if size.width >= _ANNOTATED_TILE_WIDTH:
        number = f"{number:^4}"
    line = make_line(number, number_style)
    line += make_line(annotation.rjust(size.width - len(number)), annotation_style)
    return [pad_or_truncate(line, size.width)]


def _annotate_tiles(overlay: SearchOverlay, state: bytes) -> tuple[dict[int, str], str]:
    """Return an annotation for each tile that contributes to h, and the formula for h."""
    search = overlay.search_session.search if overlay.search_session else None
    if not search or search.is_depth_bounded or not isinstance(search.problem, TilesProblem):
        return {}, ""
    if user_heuristic := search.problem.user_heuristic:
        return {}, f"{overlay.document.heuristic}: {format_cost(user_heuristic(state))}"
    heuristic = search.problem.heuristic
    h = heuristic.compute_estimate(state)
    if isinstance(heuristic, PatternDatabaseHeuristic):
        costs = heuristic.compute_group_costs(state)
        letters = {
            heuristic.goal[cell]: letter
            for letter, cells in zip(_PATTERN_LETTERS, heuristic.groups, strict=False)
            for cell in cells
        }
        terms = (f"{letter} {cost}" for letter, cost in zip(_PATTERN_LETTERS, costs, strict=False))
        result = _("; mirrored {h}").format(h=h) if h > sum(costs) else f" = {h}"
        return letters, " + ".join(terms) + result
    template = _("the shares add up to {sum}")
    if isinstance(heuristic, LinearConflictHeuristic):
        template = _("shares {sum} + conflicts {extra} = {h}")
        heuristic = heuristic.manhattan
    assert isinstance(heuristic, AdditiveTileHeuristic)
    shares = {tile: heuristic.tile_costs[tile][cell] for cell, tile in enumerate(state)}
    total = sum(shares.values())
    annotations = {tile: f"+{share}" for tile, share in shares.items() if share}
    return annotations, template.format(sum=total, extra=h - total, h=h)
