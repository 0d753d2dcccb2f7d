"""The Textual app, and its entry point."""

import gc
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from textual.driver import Driver

from idatui.core.formatting import parse_count
from idatui.documents.document import Document
from idatui.errors import AmbiguousFormatError
from idatui.examples import get_bundled_examples
from idatui.i18n import N_, _
from idatui.loading import read_file, reject_inapplicable_flags
from idatui.posix import fix_mmap_threshold
from idatui.session.autosave import find_latest_autosave
from idatui.session.document_session import DocumentSession
from idatui.session.navigation_commands import NavigationCommands
from idatui.session.totals import format_step_number
from idatui.tui.filters import TerminalCapabilities
from idatui.tui.recovery import format_restore_question
from idatui.tui.screen_actions import ScreenActions
from idatui.tui.screens.tracer import TracerScreen
lazy from idatui.tui.driver import TerminalDriver
lazy from idatui.tui.modals.confirm import Choice, ConfirmModal
lazy from idatui.tui.modals.prompt import PromptModal

type AmbiguousFile = tuple[Path, Mapping[str, str], AmbiguousFormatError]


class TracerApp(ScreenActions):
    CSS_PATH = "app.tcss"

    def __init__(
        self,
        document: Document,
        step_number: int = 1,
        capabilities: TerminalCapabilities | None = None,
        *,
        ambiguous_file: AmbiguousFile | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """`ambiguous_file` replaces `document` once the user has chosen how to read it."""
        session = DocumentSession(document, step_number)
        super().__init__(session, capabilities or TerminalCapabilities(), driver_class)
        self._ambiguous_file = ambiguous_file

    def get_default_screen(self) -> TracerScreen:
        return TracerScreen()

    def on_mount(self) -> None:
        self.start_flow(self._start_session)

    async def _start_session(self) -> None:
        is_restored = await self._offer_autosaves()
        await self.show_first_screen()
        if self._ambiguous_file and not is_restored:
            await self.open_ambiguous_file(*self._ambiguous_file)

    async def _offer_autosaves(self) -> bool:
        """Offer each abandoned autosave, latest first. Return whether one was restored."""
        while autosave := find_latest_autosave():
            choices = [
                Choice("restore", "y,s,enter,r", N_("restore")),
                Choice("discard", "d", N_("discard")),
                Choice("later", "n,escape,ctrl+c,q", N_("not now")),
            ]
            modal = ConfirmModal(_("Unsaved edits"), format_restore_question(autosave), choices)
            match await self.push_screen_wait(modal):
                case "restore":
                    self.recovery.restore_autosave(autosave)
                    return True
                case "discard":
                    autosave.autosave_file.delete_file()
                case _:
                    autosave.autosave_file.release_lock()
                    break
        return False

    def action_go_to_step(self) -> None:
        search_session = self.session.search_session
        if not search_session:
            return
        self.session.playback.pause()
        totals = search_session.get_totals()
        text = _("This is step {step} of {total}. Type a number, such as 120 or 2e9.").format(
            step=format_step_number(search_session.cursor),
            total=totals.format_steps(),
        )

        async def ask_step_number() -> None:
            number = await self.push_screen_wait(PromptModal(_("Go to step"), text, parse_count))
            if number is not None:
                NavigationCommands(self.session, search_session).jump_to_step(number)

        self.start_flow(ask_step_number)


def run_tracer(path: Path, flags: Mapping[str, str], step_number: int, ascii_only: bool) -> int:
    """Run the app on the file at `path`, and return the exit status."""
    ambiguous_file = None
    try:
        document = reject_inapplicable_flags(read_file(path, flags, allow_execution=True), flags)
    except AmbiguousFormatError as error:
        document = read_file(next(iter(get_bundled_examples().values())))
        ambiguous_file = (path, flags, error)
        step_number = 1
    app = TracerApp(
        document,
        step_number,
        TerminalCapabilities.detect_terminal(ascii_only),
        ambiguous_file=ambiguous_file,
        driver_class=TerminalDriver if find_spec("termios") else None,
    )
    fix_mmap_threshold()
    gc.freeze()  # The objects loaded so far live until exit, so collections can skip them.
    gc.enable()
    app.run()
    return app.return_code or 0
