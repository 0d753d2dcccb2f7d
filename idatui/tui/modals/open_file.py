"""The dialogs that choose a file to load, and its interpretation if that is ambiguous."""

import os
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from idatui.cooperative import SlicedJob
from idatui.documents.document import Document
from idatui.errors import AmbiguousFormatError, InputError
from idatui.i18n import N_, _
from idatui.loading import LISTED_SUFFIXES
from idatui.tui.bindings import bind_key
from idatui.tui.file_loading import FileReference, load_document
from idatui.tui.modals.base import CANCEL, create_plain_content
from idatui.tui.modals.example_entries import create_example_entries
from idatui.tui.modals.file_preview import FilePreview
from idatui.tui.modals.menu import MOVE_BINDINGS
from idatui.tui.modals.picker import Entry, PickerModal
from idatui.tui.paths import PARENT_DIRECTORY, complete_name, list_directory, split_typed_path

_LOAD = bind_key("enter", "select", label=N_("load"), priority=True)
_SYNCHRONOUS_PREVIEW_SECONDS = 0.015


class AmbiguousFile(NamedTuple):
    file: FileReference
    error: AmbiguousFormatError


class FilePickerModal(PickerModal[FileReference, Document | AmbiguousFile]):
    """A list of files beside a preview. It stays open if the selected file is invalid."""

    DEFAULT_CSS = """
    FilePickerModal {
        #dialog { width: 110; }
        #columns { height: 1fr; }
        MenuList { width: 36%; min-width: 28; margin-right: 2; }
        &.-narrow MenuList { width: 1fr; margin-right: 0; }
        &.-narrow FilePreview { display: none; }
    }
    """

    def __init__(self, title: str, placeholder: str) -> None:
        super().__init__(title, placeholder)
        self._preview = FilePreview()
        self._previewed_file: FileReference | None = None
        self._preview_job: SlicedJob[Document | InputError] | None = None

    def compose_body(self) -> ComposeResult:
        yield self.line_input
        yield Horizontal(self.menu, self._preview, id="columns")

    def update_view(self) -> None:
        entry = self.get_highlighted_entry()
        file = entry.value if entry and self._preview.display else None
        if file != self._previewed_file and self.is_active:
            self._previewed_file = file
            self._cancel_preview()
            if file:
                self.session.modal_job = self._preview_job = SlicedJob(load_document(file))
                self._preview_job.run_slice(_SYNCHRONOUS_PREVIEW_SECONDS)
        job = self._preview_job
        self._preview.show_file(file, job.value if job and job.is_done else None)

    def _cancel_preview(self) -> None:
        if self.session.modal_job is self._preview_job:
            self.session.modal_job = None
        self._preview_job = None

    def on_unmount(self) -> None:
        self._cancel_preview()

    def on_option_list_option_highlighted(self) -> None:
        self.app.request_frame()

    def select_entry(self, entry: Entry[FileReference]) -> None:
        file = entry.value

        async def load_file() -> None:
            # The preview is not reused, because the file may have changed since.
            text = _("Reading {file}…").format(file=file.path.name)
            match await self.app.run_with_progress(load_document(file), _("Load"), text):
                case AmbiguousFormatError() as error:
                    self.dismiss(AmbiguousFile(file, error))
                case InputError() as error:
                    self.show_error(str(error))
                case Document() as document:
                    self.dismiss(document)

        self.app.start_flow(load_file)


class FormatChoiceModal(FilePickerModal):
    BINDINGS: ClassVar[list[BindingType]] = [*MOVE_BINDINGS, _LOAD, CANCEL]

    def __init__(self, ambiguous_file: AmbiguousFile) -> None:
        (path, flags), error = ambiguous_file
        super().__init__(error.question, _("type to filter"))
        self._entries = [
            Entry(label, FileReference(path, {**flags, **extra_flags}))
            for label, extra_flags in error.interpretations.items()
        ]

    def find_entries(self, query: str) -> list[Entry[FileReference]]:
        return [entry for entry in self._entries if entry.matches_query(query)]


class OpenFileModal(FilePickerModal):
    """Lists the user's files, then the bundled problems, then the directories."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *MOVE_BINDINGS,
        _LOAD,
        CANCEL,
        bind_key("tab", "complete_path", label=N_("complete")),
    ]

    def __init__(self) -> None:
        super().__init__(_("Load"), _("type to filter, or give a path"))
        self._examples = create_example_entries()

    def get_ranking_query(self, query: str) -> str:
        return os.path.basename(query)

    def find_entries(self, query: str) -> list[Entry[FileReference]]:
        directory, typed_name = split_typed_path(query)
        files = []
        directories = []
        for name in [*list_directory(directory, typed_name), PARENT_DIRECTORY]:
            file = FileReference(Path(os.path.expanduser(directory), name))
            if name.endswith(os.sep):
                directories.append(Entry(name, file, _("Directories")))
            elif file.path.suffix.lower() in LISTED_SUFFIXES or name == typed_name:
                files.append(Entry(name, file, _("Your files")))
        examples = [] if directory else self._examples
        entries = files + examples + directories
        return [entry for entry in entries if entry.matches_query(typed_name)]

    def select_entry(self, entry: Entry[FileReference]) -> None:
        if not os.path.isdir(entry.value.path):
            super().select_entry(entry)
            return
        directory = os.path.normpath(entry.value.path)
        self._set_query("" if directory == os.curdir else os.path.join(directory, ""))

    def action_complete_path(self) -> None:
        """Complete the matches' common prefix or, if that adds nothing, the highlighted one."""
        query = self.line_input.value.strip()
        directory, typed_name = split_typed_path(query)
        name = complete_name(typed_name, [entry.label for entry in self.find_entries(query)])
        if name == typed_name and (entry := self.get_highlighted_entry()):
            name = entry.label
        self._set_query(directory + name)

    def _set_query(self, text: str) -> None:
        self.line_input.value = create_plain_content(text).plain
        self.line_input.action_end()
