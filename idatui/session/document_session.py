"""The open document, its search, and the operations that change either."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from idatui.cooperative import SlicedJob, SlicedTask
from idatui.core.breakpoints import Breakpoints
from idatui.core.step import TERMINAL_KINDS
from idatui.documents.document import Document
from idatui.errors import InputError
from idatui.i18n import _
from idatui.loading import write_document
from idatui.navigation.position import Position
from idatui.options import OPTIONS
from idatui.search import Search
from idatui.session.history import Bookmark, History
from idatui.session.playback import Playback
from idatui.session.search_session import SearchSession

_SLICE_SECONDS = 0.004
_SYNCHRONOUS_SLICE_COUNT = 5


class DocumentSession:
    search_session: SearchSession[Any] | None
    """None while the document lacks an endpoint, or its heuristic is being prepared."""
    preparing_search: Search[Any] | None
    error_message: str
    """The error that the problem's own code raised, if it raised one."""
    _start_job: SlicedJob[None] | None

    def __init__(self, document: Document, step_number: int = 1) -> None:
        self.status_message = ""
        """Shown until the next key."""
        self.playback = Playback()
        self.modal_job: SlicedJob[Any] | None = None
        """A dialog's job. It takes priority over the search's jobs."""
        self._is_startup = True
        self.open_document(document, step_number)
        self._is_startup = False

    def open_document(self, document: Document, step_number: int = 1) -> None:
        self.is_heat_map_shown = False
        self.breakpoints: Breakpoints[Any] = Breakpoints()
        self.unparsed_text: str | None = None
        """The text editor's content while it does not parse."""
        self.reverted_document: Document | None = None
        """Unsaved edits that `pop_history` removed from the screen."""
        self._saved_document: Document | None = document
        self._saved_mtime = _get_mtime(document.path)
        self._history = History()
        self._restart_search(document, step_number)

    def restore_autosave(
        self, document: Document, step_number: int, unparsed_text: str | None
    ) -> None:
        self.open_document(document, step_number)
        self._saved_document = None
        self.unparsed_text = unparsed_text
        self.status_message = _(
            "Your edits are back. They are in no file until you write them with ctrl+w."
        )

    @property
    def is_edited(self) -> bool:
        """Whether there are unsaved edits. A changed setting is not an edit."""
        return self.unparsed_text is not None or self._has_edits(self.document)

    @property
    def unsaved_document(self) -> Document | None:
        return self.document if self.is_edited else self.reverted_document

    @property
    def is_unchanged(self) -> bool:
        """Whether the settings too are as saved, so that the document's note still applies."""
        return self.document == self._saved_document

    @property
    def step_number(self) -> int:
        """The cursor's step number, or the nearest known one while that is not exact."""
        return self.search_session.get_nearest_exact_number() if self.search_session else 1

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.document, self.search_session.position if self.search_session else 1)

    def _has_edits(self, document: Document) -> bool:
        saved = self._saved_document
        return (
            saved is None
            or document.definition != saved.definition
            or document.title != saved.title
            or document.note != saved.note
        )

    # Changes

    def change_document(
        self, document: Document, message: str = "", *, merge_with_previous_undo: bool = False
    ) -> None:
        """Restart the search on `document`, if it differs from the current one."""
        if document == self.document:
            return
        if document.definition != self.document.definition and not merge_with_previous_undo:
            self._history.record_edit(self.document)
            self.reverted_document = None
        self._restart_search(document)
        self.status_message = message

    def set_option(self, name: str, text: str) -> None:
        """Set option `name` to the value `text`. Raises `InputError` if either is invalid."""
        self.document.require_option(name)
        document = self.document.with_option(name, text)
        if document == self.document:
            return
        self.push_history()
        value = OPTIONS[name].format_label(document.get_option(name))
        if document.heuristic not in (self.document.heuristic, document.get_option(name)):
            heuristic = OPTIONS["heuristic"].format_label(document.heuristic)
            value = _("{value}, with {heuristic}").format(value=value, heuristic=heuristic)
        template = _("{option}: {value}. The run starts again; backspace undoes this.")
        self.change_document(document, template.format(option=_(name).capitalize(), value=value))

    def undo_edit(self) -> None:
        self._restore_edit(self._history.undo_edit(self.document), _("There is nothing to undo."))

    def redo_edit(self) -> None:
        self._restore_edit(self._history.redo_edit(self.document), _("There is nothing to redo."))

    def _restore_edit(self, document: Document | None, empty_message: str) -> None:
        if document is None:
            self.status_message = empty_message
            return
        self._restart_search(replace(document, settings=self.document.settings))
        self.reverted_document = None

    def finish_editing(self, initial: Bookmark) -> None:
        """Return to `initial` if nothing changed since; otherwise make it revertible."""
        if initial.document == self.document:
            if self.search_session and initial != self.bookmark:
                self.search_session.seek_position(initial.position)
        elif initial.document.has_endpoints:
            self._history.push_bookmark(initial)
            self.status_message = _(
                "The run starts again after those edits; backspace undoes them."
            )

    def push_history(self) -> None:
        """Bookmark the current document and step for `pop_history`."""
        self._history.push_bookmark(self.bookmark)

    def pop_history(self) -> None:
        """Return to the document and step from before the last change or jump."""
        if self.reverted_document:
            self._history.push_bookmark(Bookmark(self.reverted_document, 1))
        bookmark = self._history.pop_bookmark(self.bookmark)
        if bookmark is None:
            self.status_message = _("There is no change or jump to undo.")
            return
        document, position = bookmark
        self.status_message = _("Back to how it was.")
        self.reverted_document = None
        if document.definition != self.document.definition:
            self._history.record_edit(self.document)
            self.status_message = _("Back to the other version; u in the editor undoes this.")
            if self.is_edited and not self._has_edits(document):
                self.reverted_document = self.document
                self.status_message = _("The edits are undone; backspace brings them back.")
        if document == self.document and self.search_session:
            self.playback.pause()
            self.search_session.seek_position(position)
        else:
            self._restart_search(document, position)

    def _restart_search(self, document: Document, position: Position = 1) -> None:
        self.document = document
        self._stop_search()
        if document.has_endpoints:
            self._start_job = SlicedJob(self._start_search(position))
        for _index in range(_SYNCHRONOUS_SLICE_COUNT):
            if not self.search_session:
                self.run_slice()

    def _start_search(self, position: Position) -> SlicedTask[None]:
        search = self.preparing_search = self.document.create_search()
        yield from search.prepare_heuristic()
        self.search_session = SearchSession(search, is_startup=self._is_startup)
        if not isinstance(position, int):
            self.search_session.seek_position(position)
        elif position > 1:
            self.seek_requested_step(position)

    def seek_requested_step(self, step_number: int) -> None:
        """Seek a step number that the user typed, and report it if the run is shorter."""
        if search_session := self.search_session:
            search_session.seek_position(step_number)
            if not search_session.is_seeking and self.step_number < step_number:
                self.status_message = _("The run ends before that step. This is its last.")

    def _stop_search(self) -> None:
        self.playback.pause()
        self.search_session = None
        self.preparing_search = None
        self.modal_job = None
        self.error_message = ""
        self._start_job = None

    def abort_on_user_error(self, error: InputError) -> None:
        """Discard the search, whose problem raised `error`, and keep the message."""
        self._stop_search()
        self.error_message = str(error)

    # Files

    def run_and_report(self, operation: Callable[[], None], success_message: str) -> None:
        """Call `operation` within a job. An `InputError` is reported, and the search survives."""
        try:
            operation()
            self.status_message = success_message
        except InputError as error:
            self.status_message = str(error)

    def would_replace(self, path: Path) -> bool:
        """Return whether `path` exists and is not this document's own last saved version."""
        mtime = _get_mtime(path)
        saved_path = self._saved_document and self._saved_document.path
        is_own_file = path == self.document.path == saved_path and mtime == self._saved_mtime
        return mtime is not None and not is_own_file

    def save_document(self, path: Path) -> None:
        original = self.document
        write_document(original, path)

        def rename_document(document: Document) -> Document:
            if (document.name, document.path) != (original.name, original.path):
                return document
            return replace(document, name=path.stem, path=path)

        self._saved_document = self.document = rename_document(original)
        self._saved_mtime = _get_mtime(path)
        self.reverted_document = None
        self._history.map_documents(rename_document)

    # Background work

    def get_idle_timeout(self) -> float | None:
        """Return the seconds until `run_slice` has work, or None if only input can give it any."""
        if self.modal_job and not self.modal_job.is_done:
            return 0
        if not self.search_session:
            return 0 if self._start_job else None
        return 0 if self.search_session.is_busy else self.playback.get_timeout()

    def run_slice(self) -> None:
        """Run the most urgent job for one slice, which is short enough not to delay a key."""
        try:
            if self.modal_job and not self.modal_job.is_done:
                self.modal_job.run_slice(_SLICE_SECONDS)
            elif self.search_session:
                self.search_session.run_slice(_SLICE_SECONDS)
                self._play_due_steps(self.search_session)
            elif self._start_job:
                self._start_job.run_slice(_SLICE_SECONDS)
        except InputError as error:
            self.abort_on_user_error(error)

    def _play_due_steps(self, search_session: SearchSession[Any]) -> None:
        if search_session.is_seeking or self.playback.get_timeout() != 0:
            return
        step_count = self.playback.take_due_steps()
        can_continue = search_session.play_steps(step_count, _SLICE_SECONDS, self.breakpoints)
        if search_session.cursor.step.kind in TERMINAL_KINDS:
            self.playback.pause()
        elif not can_continue:
            self.playback.pause()
            self.status_message = _("Stopped at a breakpoint.")


def _get_mtime(path: Path | None) -> int | None:
    """Return the modification time of `path` in nanoseconds, or None if it does not exist."""
    try:
        return path.stat().st_mtime_ns if path else None
    except OSError:
        return None
