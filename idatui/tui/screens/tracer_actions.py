"""The tracer's actions that move through the run or change its settings."""

from collections.abc import Callable
from typing import Concatenate

from idatui.session.navigation_commands import NavigationCommands
from idatui.tui.screens.base import ProblemScreen, get_cyclic_neighbor


class TracerActions(ProblemScreen):
    def run_command[**Parameters](
        self,
        command: Callable[Concatenate[NavigationCommands, Parameters], None],
        *args: Parameters.args,
        **kwargs: Parameters.kwargs,
    ) -> None:
        """Call a method of `NavigationCommands`, if there is a search to navigate."""
        if search_session := self.session.search_session:
            command(NavigationCommands(self.session, search_session), *args, **kwargs)

    def action_step_forward(self) -> None:
        self.run_command(NavigationCommands.step_forward)

    def action_step_back(self) -> None:
        self.run_command(NavigationCommands.step_back)

    def action_step_over(self) -> None:
        self.run_command(NavigationCommands.step_over)

    def action_step_out(self) -> None:
        self.run_command(NavigationCommands.step_out)

    def action_toggle_playback(self) -> None:
        self.run_command(NavigationCommands.toggle_playback)

    def action_change_speed(self, offset: int) -> None:
        self.run_command(NavigationCommands.change_speed, offset)

    def action_jump_to_start(self) -> None:
        self.run_command(NavigationCommands.jump_to_step, 1)

    def action_jump_to_end(self) -> None:
        self.run_command(NavigationCommands.jump_to_end)

    def action_next_iteration(self) -> None:
        self.run_command(NavigationCommands.jump_to_next_iteration)

    def action_previous_iteration(self) -> None:
        self.run_command(NavigationCommands.jump_to_previous_iteration)

    def action_continue(self, is_forward: bool) -> None:
        self.run_command(NavigationCommands.continue_to_breakpoint, is_forward=is_forward)

    def action_replay_path(self) -> None:
        self.run_command(NavigationCommands.toggle_path_replay)

    def action_toggle_counting(self) -> None:
        self.run_command(NavigationCommands.toggle_counting)

    def action_revert(self) -> None:
        self.session.pop_history()

    def action_cycle_algorithm(self, offset: int) -> None:
        document = self.session.document
        names = document.get_choices("algorithm")
        name = get_cyclic_neighbor(names, document.settings.algorithm, offset)
        self.session.set_option("algorithm", name)

    def action_toggle_rounding(self) -> None:
        is_exact = self.session.document.settings.rounding == "exact"
        self.session.set_option("rounding", "ceil" if is_exact else "exact")

    def action_toggle_moves(self) -> None:
        self.session.set_option("moves", "8" if self.session.document.settings.moves == 4 else "4")

    def action_toggle_repeat_table(self) -> None:
        has_table = self.session.document.settings.repeats == "table"
        self.session.set_option("repeats", "path" if has_table else "table")
