"""The app's actions that read and write files, or could lose unsaved edits."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from idatui.cooperative import SlicedJob, SlicedTask
from idatui.documents.document import Document
from idatui.errors import AmbiguousFormatError, InputError
from idatui.i18n import N_, _, format_thousands
from idatui.loading import write_text
from idatui.navigation.position import Position
from idatui.session.search_session import SearchSession
from idatui.tui.base_app import SessionApp
lazy from idatui.report.exporters import DEFAULT_STEPS, SVG_FORMAT, ExportFormat, export_steps
lazy from idatui.report.exporters.model_answer import require_hand_traceable
lazy from idatui.report.figures import render_cursor_svg
lazy from idatui.report.result import format_heading
lazy from idatui.tui.file_loading import FileReference
lazy from idatui.tui.modals.confirm import Choice, ConfirmModal
lazy from idatui.tui.modals.export import ExportModal
lazy from idatui.tui.modals.open_file import AmbiguousFile, FormatChoiceModal, OpenFileModal
lazy from idatui.tui.modals.progress import ProgressModal
lazy from idatui.tui.modals.save_file import SaveFileModal
lazy from idatui.tui.paths import format_path

_SYNCHRONOUS_WORK_SECONDS = 0.04
"""A task that ends within this time shows no progress dialog."""


class FileActions(SessionApp):
    async def run_with_progress[T](self, task: SlicedTask[T], title: str, text: str) -> T | None:
        job = SlicedJob(task)
        if not job.run_slice(_SYNCHRONOUS_WORK_SECONDS):
            suspended_job = self.session.modal_job
            self.session.modal_job = job
            await self.push_screen_wait(ProgressModal(title, text))
            self.session.modal_job = suspended_job
        task.close()
        return job.value if job.is_done else None

    # Unsaved edits

    async def resolve_unsaved_edits(self) -> bool:
        """Ask what becomes of unsaved edits, if there are any. Return whether to proceed."""
        return await self._ask_about_edits(offer_draft=False) is not None

    async def _ask_about_edits(self, *, offer_draft: bool) -> str | None:
        """Return "save", "draft" or "discard", or None if the edits must stay open."""
        session = self.session
        if not session.unsaved_document:
            return "discard"
        choices = []
        if session.is_edited:
            text = _("This problem has edits that are not in any file.")
            if session.unparsed_text is None and session.document.definition.SUFFIX:
                choices.append(Choice("save", "w", N_("write them")))
        else:
            text = _("The edits that backspace undid are not in any file.")
            if len(self.screen_stack) == 1:
                choices.append(Choice("restore", "b", N_("bring them back")))
        if offer_draft:
            choices.append(Choice("draft", "k", N_("keep a draft")))
        choices.append(Choice("discard", "d", N_("discard them")))
        answer = await self.push_screen_wait(ConfirmModal(_("Unsaved edits"), text, choices))
        if answer == "restore":
            session.pop_history()
            return None
        if answer == "save" and not await self._save_document():
            return None
        return answer

    async def action_quit(self) -> None:
        self.start_flow(self._quit_app)

    async def _quit_app(self) -> None:
        answer = await self._ask_about_edits(offer_draft=True)
        if answer is None:
            return
        if answer == "draft":
            self.recovery.update_autosave()
            if self.recovery.has_write_error:
                raise InputError(_("The draft could not be written. Write the edits with w."))
        self.recovery.close_autosave(keep_draft=answer == "draft")
        self.exit()

    # Loading

    def action_open_file(self) -> None:
        async def choose_file() -> None:
            await self.load_selection(await self.push_screen_wait(OpenFileModal()))

        self.session.playback.pause()
        self.start_flow(choose_file)

    async def open_ambiguous_file(
        self, path: Path, flags: Mapping[str, str], error: AmbiguousFormatError
    ) -> None:
        """Ask how to read `path`, and open it."""
        await self.load_selection(AmbiguousFile(FileReference(path, flags), error))

    async def load_selection(self, selection: Document | AmbiguousFile | None) -> None:
        """Open `selection`, once its format and any unsaved edits are resolved."""
        while selection is not None and not isinstance(selection, Document):
            selection = await self.push_screen_wait(FormatChoiceModal(selection))
        if selection is not None and await self.resolve_unsaved_edits():
            await self.open_document(selection)

    # Saving

    def action_save_file(self) -> None:
        if not self.session.document.definition.SUFFIX:
            message = _("This kind of problem is edited in its own file, and not written here.")
            raise InputError(message)
        if self.session.unparsed_text is not None:
            raise InputError(_("Put the text right before writing it."))
        self.start_flow(self._save_document)

    async def _save_document(self) -> bool:
        """Ask for a path, and write the document to it. Return False if the user cancels."""
        document = self.session.document
        suffix = document.definition.SUFFIX
        name = format_path(document.path) if document.path else document.name + suffix
        text = _("The problem and its settings go to this file.")
        while path := await self._ask_output_path(_("Write"), text, name, suffix):
            try:
                self.session.save_document(path)
            except InputError as error:
                text = str(error)
                name = format_path(path)
            else:
                self._report_written_file(path)
                return True
        return False

    async def _ask_output_path(self, title: str, text: str, name: str, suffix: str) -> Path | None:
        path = await self.push_screen_wait(SaveFileModal(title, text, name, suffix))
        if path is None or not self.session.would_replace(path):
            return path
        text = _("{file} is already there, and holds something else.").format(
            file=format_path(path)
        )
        choices = [
            Choice("replace", "y,s", N_("replace")),
            Choice("keep", "n,escape,ctrl+c", N_("keep it")),
        ]
        answer = await self.push_screen_wait(ConfirmModal(_("Replace it?"), text, choices))
        return path if answer == "replace" else None

    def _report_written_file(self, path: Path) -> None:
        self.session.status_message = _("Wrote {file}.").format(file=format_path(path))

    # Exporting

    def action_export_steps(self) -> None:
        if search_session := self.session.search_session:
            self.session.playback.pause()
            self.start_flow(lambda: self._export_steps(search_session))

    async def _export_steps(self, search_session: SearchSession[Any]) -> None:
        totals = search_session.get_totals()
        if totals.is_exact and totals.step_count <= DEFAULT_STEPS:
            first_step: Position = 1
            text = _("The whole run goes to a file.")
        else:
            first_step = search_session.position
            text = _("The run is long, so {steps} steps go to a file, from this one on.").format(
                steps=format_thousands(DEFAULT_STEPS)
            )
        has_frontier = search_session.search.capabilities.has_frontier
        exporter = await self.push_screen_wait(ExportModal(text, has_frontier=has_frontier))
        if exporter is None:
            return
        if exporter is SVG_FORMAT:
            await self._export_figure(search_session)
            return
        content_name = "trace"
        if exporter.name == "answer":
            require_hand_traceable(search_session.search)
            content_name = "answer"
        name = f"{self.session.document.name}-{content_name}{exporter.suffix}"
        path = await self._ask_output_path(_("Export"), text, name, exporter.suffix)
        if path is None:
            return
        task = self._write_export(search_session, exporter, first_step, path)
        text = _("Writing {file}…").format(file=format_path(path))
        await self.run_with_progress(task, _("Export"), text)

    async def _export_figure(self, search_session: SearchSession[Any]) -> None:
        document = self.session.document
        text = _("A figure of this step goes to a file.")
        task = search_session.navigator.create_exact_cursor(search_session.cursor)
        cursor = await self.run_with_progress(task, _("Export"), text)
        if cursor is None:
            return
        svg = render_cursor_svg(document, search_session.search, cursor)
        name = f"{document.name}-step-{cursor.step.number}{SVG_FORMAT.suffix}"
        if path := await self._ask_output_path(_("Export"), text, name, SVG_FORMAT.suffix):
            self.session.run_and_report(
                lambda: write_text(path, svg + "\n"),
                _("Wrote {file}.").format(file=format_path(path)),
            )

    def _write_export(
        self,
        search_session: SearchSession[Any],
        exporter: ExportFormat,
        first_step: Position,
        path: Path,
    ) -> SlicedTask[None]:
        steps = yield from search_session.prepare_export(first_step, DEFAULT_STEPS)
        heading = format_heading(self.session.document)
        search = search_session.search
        lines = []
        for line in export_steps(
            exporter.name,
            search,
            heading,
            steps,
            for_spreadsheet=True,
            with_lists=search.capabilities.has_frontier,
        ):
            lines.append(line + "\n")
            yield
        self.session.run_and_report(
            lambda: write_text(path, "".join(lines)),
            _("Wrote {file}.").format(file=format_path(path)),
        )
