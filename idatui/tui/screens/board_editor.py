"""The board editor."""

import random
import re
from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType

from idatui.documents.document import Document
from idatui.domains.grid.board import Board, get_line_cells
from idatui.domains.grid.terrain import FREE, WALL, Cell
from idatui.errors import InputError
from idatui.i18n import N_, _
from idatui.tui import bindings
from idatui.tui.bindings import EDITING, FILES
from idatui.tui.bindings import bind_key as bind
from idatui.tui.renderers.overlay import SearchOverlay
from idatui.tui.screens.editor import CLOSE, REDO, UNDO, EditorScreen
from idatui.tui.segments import Line, make_line
from idatui.tui.theme import BOLD
from idatui.tui.widgets.counters import build_counter, join_counters
from idatui.tui.widgets.problem_view import ProblemView

_SIZE_PATTERN = re.compile(r"\s*(\d{1,9})\s*[x×*, ]\s*(\d{1,9})\s*", re.IGNORECASE)


class BoardEditorScreen(EditorScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        CLOSE,
        bind("space", "toggle_wall", N_("add or remove a wall"), N_("wall"), EDITING),
        bind("d", "draw_line", N_("draw a line: once at each end"), N_("line"), EDITING),
        bind("s", "move_start", N_("move the start here"), N_("start"), EDITING),
        bind("g", "move_goal", N_("move the goal here"), N_("goal"), EDITING),
        UNDO,
        REDO,
        bind("2", "set_terrain('2')", N_("terrain of that cost"), "", EDITING, key_display="2-9"),
        bind("1,0,.,delete,backspace", f"set_terrain({FREE!r})", N_("plain ground"), "", EDITING),
        bind("a", "toggle_goal", N_("add or remove a goal"), "", EDITING),
        bind("r", "resize_board", N_("resize"), N_("resize"), EDITING),
        bind("c", "clear_board", N_("clear walls and terrain"), N_("clear"), EDITING),
        bind("n", "create_empty_board", N_("new blank board"), N_("new"), FILES),
        bind("x", "create_random_board", N_("new random board"), N_("random"), FILES),
        bind("t", "app.create_graph", N_("type a new graph"), "", FILES),
        bindings.SAVE_FILE,
        bindings.OPEN_FILE,
        bindings.ZOOM,
        *(bind(digit, f"set_terrain({digit!r})") for digit in "3456789"),
        *bindings.CURSOR_MOVEMENT,
        *bindings.COMMON,
    ]

    def __init__(self, cell: Cell) -> None:
        super().__init__()
        self._cursor_cell = cell
        self._line_start: Cell | None = None
        self._drag_terrain: str | None = None
        """The terrain that dragging the mouse paints."""

    @property
    def board(self) -> Board:
        definition = self.session.document.definition
        assert isinstance(definition, Board)
        return definition

    @property
    def cursor_cell(self) -> Cell:
        return self.board.clamp_cell(self._cursor_cell)  # An edit may have shrunk the board.

    # View

    def create_overlay(self) -> SearchOverlay:
        return SearchOverlay(
            self.session.document,
            selected_state=self.cursor_cell,
            line_preview_cells=set(self._get_line_cells()),
        )

    def _get_line_cells(self) -> list[Cell]:
        return get_line_cells(self._line_start, self.cursor_cell) if self._line_start else []

    def build_counters(self, width: int) -> Line:
        if not self.side_panel.display:  # The totals have no other widget.
            return super().build_counters(width)
        cell_text = self.session.document.format_states([self.cursor_cell])
        cursor = build_counter(_("Cursor"), f"({cell_text})")
        size = make_line(self.board.format_size())
        return join_counters([make_line(_("Editing"), BOLD), size, cursor], width)

    def get_explanation(self) -> str:
        if not self.board.start:
            return _("This board has no start. Move to a cell with the arrows, and press s.")
        if not self.board.goals:
            return _("This board has no goal. Move to a cell with the arrows, and press g.")
        if self._line_start:
            return _("Move to the other end of the line, and press d again. Esc cancels.")
        return _(
            "Move with the arrows; space adds or removes a wall. The mouse paints too. "
            "The run is counted again after each edit."
        )

    # Edits

    def apply_edit(self, document: Document, *, merge_with_previous_undo: bool = False) -> None:
        self._line_start = None
        super().apply_edit(document, merge_with_previous_undo=merge_with_previous_undo)

    def _set_board(self, board: Board) -> None:
        self.apply_edit(self.with_definition(board))

    def _get_toggled_terrain(self, cells: list[Cell]) -> str:
        return FREE if all(self.board[cell] == WALL for cell in cells) else WALL

    def _toggle_walls(self, cells: list[Cell]) -> None:
        self._set_board(self.board.with_terrain(cells, self._get_toggled_terrain(cells)))

    def action_move_cursor(self, key: str) -> None:
        document = self.session.document
        self._cursor_cell = self.renderer.move_selection(document, self.cursor_cell, key)

    def action_toggle_wall(self) -> None:
        if not self._line_start and self.board.is_endpoint(self.cursor_cell):
            raise InputError(_("A wall cannot go on the start or a goal: move that first."))
        self._toggle_walls(self._get_line_cells() or [self.cursor_cell])

    def action_draw_line(self) -> None:
        if self._line_start:
            self._toggle_walls(self._get_line_cells())
        else:
            self._line_start = self.cursor_cell

    def action_set_terrain(self, terrain: str) -> None:
        self._set_board(self.board.with_terrain([self.cursor_cell], terrain))

    def action_move_start(self) -> None:
        self._set_board(self.board.with_endpoints(self.cursor_cell, self.board.goals))

    def action_move_goal(self) -> None:
        """Move the nearest goal to the cursor."""
        row, column = self.cursor_cell
        goals = sorted(
            self.board.goals, key=lambda goal: abs(goal[0] - row) + abs(goal[1] - column)
        )
        self._set_board(self.board.with_endpoints(self.board.start, [self.cursor_cell, *goals[1:]]))

    def action_toggle_goal(self) -> None:
        goals = set(self.board.goals) ^ {self.cursor_cell}
        if not goals:
            raise InputError(_("A board needs a goal: g moves it."))
        self._set_board(self.board.with_endpoints(self.board.start, goals))

    def action_clear_board(self) -> None:
        self._set_board(self.board.without_terrain())

    def action_resize_board(self) -> None:
        self._request_size(
            _("Resize"), lambda text: self.with_definition(self.board.with_size(*_parse_size(text)))
        )

    def action_create_empty_board(self) -> None:
        self._request_size(
            _("New board"),
            lambda text: self._create_document(Board.create_empty(*_parse_size(text))),
        )

    def action_create_random_board(self) -> None:
        board = Board.create_random(self.board.height, self.board.width, random.Random())
        self.apply_edit(self._create_document(board))

    def _create_document(self, board: Board) -> Document:
        """Return a document with no path, so that saving it cannot replace the open file."""
        return Document(board, self.session.document.settings)

    def _request_size(self, title: str, parse: Callable[[str], Document]) -> None:
        text = _("Rows by columns, such as 10x20.")
        size = f"{self.board.height}x{self.board.width}"
        self.post_message(self.PromptRequested(self, title, text, parse, size))

    def action_undo(self) -> None:
        self._line_start = None
        super().action_undo()

    def action_redo(self) -> None:
        self._line_start = None
        super().action_redo()

    def action_close(self) -> None:
        if self._line_start:
            self._line_start = None
        elif self.session.document.has_endpoints:
            super().action_close()
        else:
            raise InputError(
                _("There is no run without a start and a goal. l loads another board.")
            )

    # Mouse

    def on_problem_view_state_pressed(self, message: ProblemView.StatePressed) -> None:
        self._drag_terrain = None  # The handler of `ProblemScreen` runs next.

    def select_state(self, state: Cell) -> None:
        self._cursor_cell = state
        if not self.board.is_endpoint(state):
            self._drag_terrain = self._get_toggled_terrain([state])
            self._toggle_walls([state])

    def on_problem_view_state_dragged(self, message: ProblemView.StateDragged) -> None:
        if self._drag_terrain:
            cells = get_line_cells(self.cursor_cell, message.state)
            board = self.board.with_terrain(cells, self._drag_terrain)
            self.apply_edit(self.with_definition(board), merge_with_previous_undo=True)
            self._cursor_cell = message.state

    def on_mouse_up(self) -> None:
        self._drag_terrain = None


def _parse_size(text: str) -> tuple[int, int]:
    """Return the row count and the column count."""
    match = _SIZE_PATTERN.fullmatch(text)
    if not match:
        raise InputError(_("Give the rows and then the columns, such as 10x20."))
    return int(match[1]), int(match[2])
