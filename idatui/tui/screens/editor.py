"""The base of the three editors. Every edit restarts the search."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from textual.app import ComposeResult
from textual.geometry import Size
from textual.message import Message

from idatui.core.problem_definition import ProblemDefinition
from idatui.documents.document import Document
from idatui.i18n import N_, _
from idatui.tui.bindings import EDITING, GENERAL, bind_key
from idatui.tui.renderers.overlay import SearchOverlay
from idatui.tui.screens.base import ProblemScreen
from idatui.tui.segments import Line, make_line
from idatui.tui.theme import BOLD
from idatui.tui.widgets.counters import build_counter, join_counters
from idatui.tui.widgets.key_list import KeyList
from idatui.tui.widgets.run_summary import RunSummary, RunSummaryPanel

_MIN_HEIGHT_FOR_KEY_LIST = 9

CLOSE = bind_key("e,escape", "close", N_("back to the tracer"), N_("done"), GENERAL)
UNDO = bind_key("u", "undo", N_("undo"), N_("undo"), EDITING)
REDO = bind_key("y", "redo", N_("redo"), N_("redo"), EDITING)


class EditorScreen(ProblemScreen):
    @dataclass
    class PromptRequested(Message):
        """Asks the app to prompt for a line, and to call `editor.apply_edit(parse(line))`."""

        editor: EditorScreen
        title: str
        text: str
        parse: Callable[[str], Document]
        initial_text: str

    def __init__(self) -> None:
        super().__init__()
        self.initial_bookmark = self.session.bookmark
        self._previous_summary: RunSummary | None = None
        """The run from before the latest edit."""
        self._summary_panel = RunSummaryPanel()
        self._key_list = KeyList()

    def compose_side_panel(self) -> ComposeResult:
        yield self._summary_panel
        yield self._key_list

    def update_layout(self, size: Size) -> None:
        super().update_layout(size)
        self._key_list.display = size.height >= _MIN_HEIGHT_FOR_KEY_LIST

    def update_side_panel(self) -> None:
        self._summary_panel.show_summaries(self._summarize_run(), self._previous_summary)

    def _summarize_run(self) -> RunSummary:
        search_session = self.session.search_session
        if not search_session:
            return RunSummary()
        return RunSummary(search_session.get_totals(), search_session.is_unsolvable)

    def create_overlay(self) -> SearchOverlay:
        return SearchOverlay(self.session.document, search_session=self.session.search_session)

    def build_counters(self, width: int) -> Line:
        size = self.session.document.definition.format_size()
        counters = [make_line(_("Editing"), BOLD), make_line(size)]
        summary = self._summarize_run()
        if summary.totals and self.session.unparsed_text is None:
            counters.append(build_counter(_("Steps"), summary.format_steps(13)))
            counters.append(build_counter(_("Cost"), summary.format_cost()))
        return join_counters(counters, width)

    def with_definition(self, definition: ProblemDefinition[Any]) -> Document:
        return replace(self.session.document, definition=definition)

    def apply_edit(self, document: Document, *, merge_with_previous_undo: bool = False) -> None:
        if document != self.session.document and not merge_with_previous_undo:
            self._previous_summary = self._summarize_run()
        self.session.change_document(document, merge_with_previous_undo=merge_with_previous_undo)

    def action_undo(self) -> None:
        self._previous_summary = self._summarize_run()
        self.session.undo_edit()

    def action_redo(self) -> None:
        self._previous_summary = self._summarize_run()
        self.session.redo_edit()

    def action_close(self) -> None:
        self.session.finish_editing(self.initial_bookmark)
        self.dismiss()
