"""The sliding-tile editor."""

import random
import re
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from idatui.documents.document import Document
from idatui.domains.tiles.problem import TilesDefinition
from idatui.i18n import N_, _
from idatui.tui import bindings
from idatui.tui.bindings import EDITING
from idatui.tui.bindings import bind_key as bind
from idatui.tui.screens.editor import CLOSE, REDO, UNDO, EditorScreen

_OPPOSITE_DIRECTIONS = frozendict(up="down", down="up", left="right", right="left")
_SHUFFLE_MOVE_COUNT = 30
_MAX_SINGLE_DIGIT_TILE_COUNT = 10


class TilesEditorScreen(EditorScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        CLOSE,
        bind(
            "left",
            "slide_tile('left')",
            N_("slide a tile"),
            N_("slide"),
            EDITING,
            key_display="←→↑↓",
        ),
        *(bind(key, f"slide_tile({key!r})") for key in ("right", "up", "down")),
        bind("s", "type_state('start')", N_("type the start"), N_("start"), EDITING),
        bind("g", "type_state('goal')", N_("type the goal"), N_("goal"), EDITING),
        bind("x", "shuffle_tiles", N_("shuffle"), N_("shuffle"), EDITING),
        UNDO,
        REDO,
        bind("c", "reset_to_goal", N_("put the tiles in order"), N_("in order"), EDITING),
        bindings.SAVE_FILE,
        bindings.OPEN_FILE,
        *bindings.COMMON,
    ]

    @property
    def tiles(self) -> TilesDefinition:
        definition = self.session.document.definition
        assert isinstance(definition, TilesDefinition)
        return definition

    def get_explanation(self) -> str:
        search_session = self.session.search_session
        if search_session and search_session.is_unsolvable:
            return search_session.search.problem.explain_unsolvability()
        return _(
            "An arrow slides a tile that way, into the blank. Type the start with s and the goal "
            "with g. x makes {moves} random moves from the goal."
        ).format(moves=_SHUFFLE_MOVE_COUNT)

    def action_slide_tile(self, direction: str) -> None:
        tiles = self.tiles
        cell = tiles.neighbors[tiles.start.index(0)].get(_OPPOSITE_DIRECTIONS[direction])
        if cell is not None:
            self.apply_edit(self.with_definition(tiles.with_blank_at(cell)))

    def action_shuffle_tiles(self) -> None:
        tiles = self.tiles.with_random_start(_SHUFFLE_MOVE_COUNT, random.Random())
        self.apply_edit(self.with_definition(tiles))

    def action_reset_to_goal(self) -> None:
        tiles = self.tiles
        self.apply_edit(self.with_definition(tiles.with_endpoints(tiles.goals[0], tiles.goals)))

    def action_type_state(self, option: str) -> None:
        """Prompt for `option`, which is "start" or "goal"."""
        title = _("Start") if option == "start" else _("Goal")
        text = _("Type the {count} numbers row by row, with 0 for the blank.")
        text = text.format(count=len(self.tiles.start))
        initial_text = self.session.document.get_option(option)
        parse = partial(self._parse_state, option)
        self.post_message(self.PromptRequested(self, title, text, parse, initial_text))

    def _parse_state(self, option: str, text: str) -> Document:
        text = text.replace("/", " ")
        if len(self.tiles.start) <= _MAX_SINGLE_DIGIT_TILE_COUNT:
            text = re.sub(r"(?<=[\d_])(?=[\d_])", " ", text)  # Accepts "123456780".
        return self.session.document.with_option(option, text)
