"""Private drafts of unsaved edits, which survive a lost connection, a kill or a crash.

A draft is two files. `NAME.json` holds the document. `NAME.step` holds the step number, and stays
locked while the owning process runs, so that other processes do not recover the draft.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_state_path
lazy from filelock import lock_descriptor

from idatui.atomic_write import write_atomically
from idatui.documents.document import Document
from idatui.documents.source_file import SourceFile
from idatui.loading import format_document, read_source

VERSION = 1
_FILE_MODE = 0o600
_MAX_STEP_BYTES = 1000


def _get_drafts_directory() -> Path:
    return user_state_path("idatui") / "drafts"


class AutosaveFile:
    """One draft, and this process's lock on it."""

    def __init__(self, file: Path | None = None) -> None:
        """Refer to the existing draft `file`, or by default to a new one."""
        self._path = file
        self._step_file: BinaryIO | None = None
        self._saved_contents: tuple[Document, str | None] | None = None
        self._saved_step = 0

    def acquire_lock(self) -> BinaryIO:
        """Return the locked step file. Raise `OSError` if another process holds the lock."""
        if self._step_file is not None:
            return self._step_file
        if self._path is None:
            directory = _get_drafts_directory()
            directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path = directory / f"{os.urandom(6).hex()}.json"
        step_path = self._path.with_suffix(".step")
        os.close(os.open(step_path, os.O_RDWR | os.O_CREAT, _FILE_MODE))
        step_file = step_path.open("r+b", buffering=0)
        try:
            # `FileLock` would truncate the file, and cannot store the step number in it.
            if not lock_descriptor(step_file.fileno(), blocking=False):
                raise BlockingIOError(f"{step_path} is locked by another process")
        except OSError:
            step_file.close()
            raise
        self._step_file = step_file
        return step_file

    def save_session(self, document: Document, step: int, unparsed_text: str | None) -> None:
        """Save what has changed. `unparsed_text` is editor text that does not parse yet."""
        step_file = self.acquire_lock()
        if self._path and self._saved_contents != (document, unparsed_text):
            fields = {
                "version": VERSION,
                "name": document.name,
                "path": document.path and str(document.path),
                "suffix": document.definition.SUFFIX,
                "text": format_document(document),
                "typing": unparsed_text,
            }
            # The data survives a killed process without fsync, which would delay every edit.
            data = json.dumps(fields).encode()
            write_atomically(self._path, data, durable=False, mode=_FILE_MODE)
            self._saved_contents = document, unparsed_text
        if step != self._saved_step:
            step_file.seek(0)
            step_file.write(f"{step}\n".encode())
            self._saved_step = step

    def release_lock(self) -> None:
        """Detach from the draft, and leave its files for recovery."""
        if self._step_file is not None:
            self._step_file.close()
        self._path = None
        self._step_file = None
        self._saved_contents = None
        self._saved_step = 0

    def delete_file(self) -> None:
        """Delete the draft if this process holds its lock, and detach from it."""
        if self._path and self._step_file is not None:
            with suppress(OSError):
                self._path.unlink(missing_ok=True)
                self._step_file.close()  # Windows cannot delete an open file.
                self._path.with_suffix(".step").unlink()
        self.release_lock()


@dataclass(frozen=True)
class RecoverableAutosave:
    """A draft whose process has exited, now locked by this process."""

    autosave_file: AutosaveFile
    document: Document
    step: int
    unparsed_text: str | None
    saved_at: float


def find_latest_autosave() -> RecoverableAutosave | None:
    """Lock and return the newest unlocked draft. An unreadable one is skipped, not deleted."""
    try:
        drafts = [(path.stat().st_mtime, path) for path in _get_drafts_directory().glob("*.json")]
    except OSError, RuntimeError:
        return None
    for saved_at, path in sorted(drafts, reverse=True):
        autosave_file = AutosaveFile(path)
        with suppress(OSError, ValueError, KeyError, TypeError):
            step_text = autosave_file.acquire_lock().read(_MAX_STEP_BYTES).partition(b"\n")[0]
            step = int(step_text) if step_text.isdigit() else 1
            fields = json.loads(path.read_text(encoding="utf-8"))
            if fields["version"] == VERSION:
                source = SourceFile(fields["text"], path.with_suffix(fields["suffix"]))
                document_path = fields["path"] and Path(fields["path"])
                document = replace(read_source(source), name=fields["name"], path=document_path)
                return RecoverableAutosave(
                    autosave_file, document, step, fields["typing"], saved_at
                )
        autosave_file.release_lock()
    return None
