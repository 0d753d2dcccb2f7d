"""The app's actions that open screens, and the dialogs that the editors request."""

from pathlib import Path
from typing import Any

from idatui.documents.source_file import SourceFile
from idatui.domains import get_problem_kind
from idatui.errors import InputError
from idatui.i18n import N_, _
from idatui.loading import read_source
from idatui.tui.dialog_actions import DialogActions
from idatui.tui.screens.base import ProblemScreen
lazy from idatui.tui.modals.confirm import Choice, ConfirmModal
lazy from idatui.tui.modals.prompt import PromptModal
lazy from idatui.tui.screens.board_editor import BoardEditorScreen
lazy from idatui.tui.screens.editor import EditorScreen
lazy from idatui.tui.screens.heuristic_audit import AuditScreen
lazy from idatui.tui.screens.inspector import InspectorScreen
lazy from idatui.tui.screens.quiz import QuizScreen
lazy from idatui.tui.screens.text_editor import TextEditorScreen
lazy from idatui.tui.screens.tiles_editor import TilesEditorScreen

_NEW_GRAPH_TEXT = "start: S\ngoal: G\n\nS -> G: 1\n"


class ScreenActions(DialogActions):
    def _open_screen(self, screen: ProblemScreen) -> None:
        self.session.playback.pause()
        self.push_screen(screen)

    def _get_current_state(self) -> Any:
        """Return the state of the current step, or else the start, which may be None."""
        if search_session := self.session.search_session:
            return search_session.cursor.step.state
        return self.session.document.definition.start

    def action_edit_problem(self) -> None:
        match get_problem_kind(self.session.document).editor:
            case "board":
                self._open_screen(BoardEditorScreen(self._get_current_state() or (0, 0)))
            case "tiles":
                self._open_screen(TilesEditorScreen())
            case "text":
                self._open_screen(TextEditorScreen())
            case _:
                raise InputError(_("This kind of problem is edited in its own file."))

    def action_inspect_state(self, state: Any = None) -> None:
        if self.session.search_session:
            if state is None:
                state = self._get_current_state()
            self._open_screen(InspectorScreen(state))

    def action_audit_heuristic(self) -> None:
        self._open_screen(AuditScreen())

    def action_start_quiz(self) -> None:
        if search_session := self.session.search_session:
            self._open_screen(QuizScreen(search_session))
            search_session.cancel_seek()

    def action_create_graph(self) -> None:
        async def create_graph() -> None:
            if await self.resolve_unsaved_edits():
                source = SourceFile(_NEW_GRAPH_TEXT, Path("new.graph"))
                await self.open_document(read_source(source))
                self.action_edit_problem()

        self.start_flow(create_graph)

    def on_editor_screen_prompt_requested(self, request: EditorScreen.PromptRequested) -> None:
        async def prompt_for_edit() -> None:
            modal = PromptModal(request.title, request.text, request.parse, request.initial_text)
            if document := await self.push_screen_wait(modal):
                request.editor.apply_edit(document)

        self.start_flow(prompt_for_edit)

    def on_text_editor_screen_discard_requested(
        self, request: TextEditorScreen.DiscardRequested
    ) -> None:
        async def confirm_discard() -> None:
            text = _(
                "The text has an error, so it cannot be traced. Correct it, "
                "or discard everything that you have typed here."
            )
            choices = [Choice("discard", "d", N_("discard it"))]
            if await self.push_screen_wait(ConfirmModal(_("Leave the text?"), text, choices)):
                request.editor.discard_text()

        self.start_flow(confirm_discard)
