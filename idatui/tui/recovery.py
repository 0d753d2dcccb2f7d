"""Keeps the autosave file in step with the session, and restores one that was left behind."""

import time

from idatui.documents.document import Document
from idatui.errors import get_error_reason
from idatui.i18n import _
from idatui.session.autosave import AutosaveFile, RecoverableAutosave
from idatui.session.document_session import DocumentSession

_MAX_NAME_LENGTH = 60


class RecoveryController:
    def __init__(self, session: DocumentSession) -> None:
        self._session = session
        self._autosave_file = AutosaveFile()
        self._failed_document: Document | None = None
        self._is_closed = False

    @property
    def has_write_error(self) -> bool:
        """Whether the autosave file lacks the current edits, because writing it failed."""
        document = self._session.unsaved_document
        return document is not None and document is self._failed_document

    def update_autosave(self) -> None:
        session = self._session
        document = session.unsaved_document
        if self._is_closed:
            return
        if document is None:
            self._autosave_file.delete_file()
        elif document is not self._failed_document:
            try:
                self._autosave_file.save_session(
                    document, session.step_number, session.unparsed_text
                )
            except (OSError, RuntimeError) as error:  # RuntimeError: no home directory.
                self._failed_document = document
                message = _("No draft can be kept ({reason}): write with ctrl+w to be safe.")
                session.status_message = message.format(reason=get_error_reason(error))

    def close_autosave(self, *, keep_draft: bool) -> None:
        """Write or delete the autosave file for the last time."""
        if keep_draft:
            self.update_autosave()
        else:
            self._autosave_file.delete_file()
        self._autosave_file.release_lock()
        self._is_closed = True

    def restore_autosave(self, autosave: RecoverableAutosave) -> None:
        self._autosave_file = autosave.autosave_file
        self._session.restore_autosave(autosave.document, autosave.step, autosave.unparsed_text)


def format_restore_question(autosave: RecoverableAutosave) -> str:
    template = _("idatui was closed with unsaved edits to '{name}', made on {time}. Restore them?")
    return template.format(
        name=(autosave.document.title or autosave.document.name)[:_MAX_NAME_LENGTH],
        time=time.strftime("%Y-%m-%d %H:%M", time.localtime(autosave.saved_at)),
    )
