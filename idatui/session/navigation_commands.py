"""The commands that move the cursor through a run."""

from typing import Any

from idatui.cooperative import SlicedTask
from idatui.core.step import ITERATION, TERMINAL_KINDS, VISIT
from idatui.i18n import _
from idatui.navigation.cursor import Cursor
from idatui.session.document_session import DocumentSession
from idatui.session.search_session import SearchSession

_RESUMED_COUNTING_SECONDS = 60.0


class NavigationCommands:
    """While a seek is pending, single steps are queued and other relative moves are refused."""

    def __init__(self, session: DocumentSession, search_session: SearchSession[Any]) -> None:
        self._session = session
        self._search_session = search_session
        self._navigator = search_session.navigator

    def step_forward(self) -> None:
        self._session.playback.pause()
        if self._search_session.is_seeking:
            self._search_session.queued_step_offset += 1
        elif self._search_session.replay_depth is not None:
            self._move_replay(1)
        elif not self._search_session.cursor.step_forward():
            self._session.status_message = _("That was the last step. Home goes back to the first.")

    def step_back(self) -> None:
        self._session.playback.pause()
        cursor = self._search_session.cursor
        if self._search_session.is_seeking:
            self._search_session.queued_step_offset -= 1
        elif self._search_session.replay_depth is not None:
            self._move_replay(-1)
        elif cursor.is_at_first_step:
            self._session.status_message = _("This is the first step.")
        elif not cursor.step_back():
            self._search_session.start_seek(self._navigator.create_cursor_before(cursor))

    def jump_to_step(self, number: int) -> None:
        self._begin_jump()
        self._session.seek_requested_step(number)

    def jump_by_offset(self, offset: int) -> None:
        self._jump(self._navigator.create_cursor_at_offset(self._search_session.cursor, offset))

    def jump_to_end(self) -> None:
        self._jump(self._navigator.create_cursor_at_end())

    def jump_to_iteration(self, number: int) -> None:
        """Jump to the first step of iteration `number`, or to the end if there is none."""
        self._jump(self._navigator.create_cursor_at_iteration(number))

    def jump_to_next_iteration(self) -> None:
        cursor = self._search_session.cursor
        if not self._can_move_relatively():
            return
        if cursor.accuracy.has_iteration:
            self.jump_to_iteration(cursor.step.iteration + 1)
        else:  # Only the last iteration can lack its number.
            self.jump_to_end()

    def jump_to_previous_iteration(self) -> None:
        """Jump to the first step of this iteration, or from there to that of the previous one."""
        navigator = self._navigator

        def find_start(cursor: Cursor[Any]) -> SlicedTask[Cursor[Any]]:
            if cursor.step.kind is not ITERATION:
                return (yield from navigator.create_cursor_at_iteration_start(cursor))
            if not cursor.accuracy.has_iteration:
                cursor = yield from navigator.refine_cursor(cursor)
            number = max(1, cursor.step.iteration - 1)
            return (yield from navigator.create_cursor_at_iteration(number))

        if self._can_move_relatively():
            self._jump(find_start(self._search_session.cursor))

    def step_over(self) -> None:
        if not self._can_move_relatively():
            return
        if self._search_session.cursor.step.kind is not VISIT:
            self.step_forward()
        if self._search_session.cursor.step.kind is VISIT:
            self.step_out()

    def step_out(self) -> None:
        if not self._can_move_relatively():
            return
        cursor = self._search_session.cursor
        if cursor.stack and cursor.step.kind not in TERMINAL_KINDS:
            self._jump(self._navigator.create_cursor_after_subtree(cursor, len(cursor.stack) - 1))
        else:
            self.step_forward()

    def continue_to_breakpoint(self, *, is_forward: bool) -> None:
        session = self._session

        def find_breakpoint() -> SlicedTask[Cursor[Any] | None]:
            cursor = yield from self._navigator.create_cursor_at_breakpoint(
                self._search_session.cursor, session.breakpoints, is_forward=is_forward
            )
            if cursor:
                session.status_message = _("Stopped at a breakpoint.")
            elif is_forward:
                session.status_message = _("No breakpoint fires after this step.")
            else:
                session.status_message = _("No breakpoint fires before this step.")
            return cursor

        if not session.breakpoints:
            session.playback.pause()
            session.status_message = _("There are no breakpoints: b sets them.")
        elif self._can_move_relatively():
            self._jump(find_breakpoint())

    def toggle_path_replay(self) -> None:
        """Start or end a replay of the path found, in which a step is one move of the path."""
        search_session = self._search_session
        if search_session.replay_depth is not None:
            search_session.seek_position(search_session.replay_origin)
        elif search_session.get_totals().path_cost is None:
            self._session.status_message = _("No path has been found, so there is none to replay.")
        else:
            search_session.replay_origin = search_session.position
            self.jump_to_end()
            search_session.replay_depth = 0

    def _move_replay(self, offset: int) -> None:
        depth = (self._search_session.replay_depth or 0) + offset
        if 0 <= depth <= self._search_session.cursor.step.node.depth:
            self._search_session.replay_depth = depth

    def toggle_playback(self) -> None:
        """Pause, or play from the cursor; a pending seek finishes first."""
        playback = self._session.playback
        if playback.is_playing:
            playback.pause()
            self._session.status_message = _("Paused.")
            return
        is_at_end = self._search_session.cursor.step.kind in TERMINAL_KINDS
        if is_at_end and not self._search_session.is_seeking:
            self._search_session.seek_position(1)
        playback.start()

    def change_speed(self, offset: int) -> None:
        playback = self._session.playback
        playback.change_speed(offset)
        if not playback.is_playing:
            message = _("Speed: {speed}. r runs.")
            self._session.status_message = message.format(speed=playback.format_speed())

    def toggle_counting(self) -> None:
        seconds = 0 if self._search_session.is_counting else _RESUMED_COUNTING_SECONDS
        self._search_session.scheduler.remaining_seconds = seconds

    def cancel_activity(self) -> None:
        """End a replay, or else stop playback and any seek, or else pause counting."""
        if self._search_session.replay_depth is not None and not self._search_session.is_seeking:
            self.toggle_path_replay()
            return
        if self._search_session.is_seeking:
            self._session.status_message = _("The jump is canceled.")
        elif not self._session.playback.is_playing:
            self._search_session.scheduler.remaining_seconds = 0
        self._session.playback.pause()
        self._search_session.cancel_seek()
        self._session.is_heat_map_shown = False

    def _can_move_relatively(self) -> bool:
        if self._search_session.is_seeking:
            self._session.status_message = _("That key has to wait for the jump. Esc cancels it.")
        return not self._search_session.is_seeking

    def _jump(self, destination: SlicedTask[Cursor[Any] | None]) -> None:
        self._begin_jump()
        self._search_session.start_seek(destination)

    def _begin_jump(self) -> None:
        self._session.playback.pause()
        self._session.push_history()
