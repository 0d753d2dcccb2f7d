"""The app's actions that open dialogs, other than those for files."""

from pathlib import Path
from typing import Any

from textual.binding import Binding
from textual.screen import Screen

from idatui.i18n import _
from idatui.loading import read_file
from idatui.tui.bindings import get_enabled_bindings
from idatui.tui.file_actions import FileActions
lazy from idatui.tui.modals.breakpoints import BreakpointsModal
lazy from idatui.tui.modals.comparison import ComparisonModal
lazy from idatui.tui.modals.help import HelpModal
lazy from idatui.tui.modals.lesson import LessonModal
lazy from idatui.tui.modals.palette import OptionValue, PaletteModal
lazy from idatui.tui.modals.settings import SettingsModal


class DialogActions(FileActions):
    def action_edit_settings(self) -> None:
        self.session.playback.pause()
        self.push_screen(SettingsModal())

    def action_edit_breakpoints(self) -> None:
        screen = self.screen

        async def edit_breakpoints() -> None:
            is_forward = await self.push_screen_wait(BreakpointsModal(self.session))
            if is_forward is not None:
                await self.run_action(f"continue({is_forward})", screen)

        self.session.playback.pause()
        self.start_flow(edit_breakpoints)

    def action_compare_searches(self) -> None:
        session = self.session

        async def compare_searches() -> None:
            variant = await self.push_screen_wait(ComparisonModal(session.document))
            session.modal_job = None
            if variant is not None:
                session.push_history()
                message = _("Tracing {name}; backspace goes back.").format(name=variant.label)
                session.change_document(variant.document, message)

        if not session.error_message:
            session.playback.pause()
            self.start_flow(compare_searches)

    def action_show_lesson(self) -> None:
        async def show_lesson() -> None:
            await self.load_selection(await self.push_screen_wait(LessonModal()))

        self.session.playback.pause()
        self.start_flow(show_lesson)

    def action_show_help(self) -> None:
        screen = self.screen

        async def show_help() -> None:
            key = await self.push_screen_wait(HelpModal(get_enabled_bindings(screen)))
            if key is not None:
                await self._run_bound_action(screen, key)

        self.session.playback.pause()
        self.start_flow(show_help)

    def action_command_palette(self) -> None:
        screen = self.screen
        # Other screens, such as the quiz, depend on the settings that they were opened with.
        document = self.session.document if len(self.screen_stack) == 1 else None

        async def run_command() -> None:
            command = await self.push_screen_wait(
                PaletteModal(get_enabled_bindings(screen), document)
            )
            if isinstance(command, Binding):
                await self._run_bound_action(screen, command.key)
            elif isinstance(command, OptionValue):
                self.session.set_option(*command)
            elif isinstance(command, Path):
                await self.load_selection(read_file(command))

        self.session.playback.pause()
        self.start_flow(run_command)

    async def _run_bound_action(self, screen: Screen[Any], key: str) -> None:
        """Run the action of `key` now. `simulate_key` would queue it behind the pending input."""
        active_bindings = screen.active_bindings
        if active_binding := active_bindings.get(key) or active_bindings.get(key.lower()):
            await self.run_action(active_binding.binding.action, active_binding.node)
