"""The part of the app that screens depend on: the session, ordered input and frame pacing."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, ClassVar

from textual import actions, events
from textual.app import App
from textual.binding import BindingType
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import Theme

from idatui.cooperative import SlicedTask
from idatui.documents.document import Document
from idatui.errors import InputError, UserCodeError
from idatui.i18n import _
from idatui.session.document_session import DocumentSession
from idatui.tui import bindings
from idatui.tui.filters import TerminalCapabilities, TerminalFilter
from idatui.tui.frame_buffer import FRAME_BUFFER
from idatui.tui.frame_limiter import OUTPUT_LIMITER, FrameLimiter
from idatui.tui.input_queue import InputQueue
from idatui.tui.recovery import RecoveryController
from idatui.tui.renderers import get_renderer_class
from idatui.tui.renderers.base import ProblemRenderer
from idatui.tui.theme import TERMINAL_THEME

_SLICE_PAUSE_SECONDS = 0.001
"""A real sleep between slices: `sleep(0)` starves the input."""
_REQUIRED_OPTIONS = {
    "cycle_heuristic": "heuristic",
    "audit_heuristic": "heuristic",
    "toggle_rounding": "rounding",
    "toggle_repeat_table": "repeats",
    "toggle_moves": "moves",
}
_MAP_ACTIONS = frozenset({"zoom", "toggle_heat_map", "inspect_state"})


class SessionScreen[Result](Screen[Result], inherit_bindings=False):
    """A screen or a modal of a `SessionApp`."""

    app: SessionApp

    @property
    def session(self) -> DocumentSession:
        return self.app.session

    def update_view(self) -> None:
        """Pass the session's current state to the widgets. Called once per frame."""

    def show_error(self, message: str) -> None:
        """Show why an action failed."""
        self.session.status_message = message if message.endswith((".", "?")) else message + "."


class SessionApp(App[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [*bindings.TERMINAL]
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self,
        session: DocumentSession,
        capabilities: TerminalCapabilities,
        driver_class: type[Driver] | None = None,
    ) -> None:
        self._terminal_filter = TerminalFilter(capabilities)
        super().__init__(driver_class=driver_class, ansi_color=True)
        self.animation_level = "none"
        self.session = session
        self.capabilities = capabilities
        self.recovery = RecoveryController(session)
        self._renderer: ProblemRenderer | None = None
        self._input_queue = InputQueue(self)
        self._frame_limiter = FrameLimiter(OUTPUT_LIMITER)
        self._wake_event = asyncio.Event()

    @property
    def renderer(self) -> ProblemRenderer:
        """The renderer of the open document. The screens share it, and so its zoom level."""
        renderer_class = get_renderer_class(self.session.document)
        if self._renderer is None or type(self._renderer) is not renderer_class:
            self._renderer = renderer_class()
        return self._renderer

    @property
    def has_pending_input(self) -> bool:
        return self._input_queue.is_busy

    @property
    def is_view_current(self) -> bool:
        """Whether all input has been handled, and the widgets show the result."""
        return not self._input_queue.is_busy and not self._frame_limiter.needs_redraw

    def get_theme(self, theme_name: str) -> Theme:
        # Assigning `theme` would parse the stylesheet a second time before the first frame.
        return TERMINAL_THEME

    def get_line_filters(self) -> list[LineFilter]:
        return [self._terminal_filter]

    def on_mount(self) -> None:
        self.run_worker(self._input_queue.deliver_events(self._dispatch_input, self._answer_input))

    def on_unmount(self) -> None:
        self.recovery.close_autosave(keep_draft=True)

    def on_ready(self) -> None:
        self.run_worker(self._run_background_work())

    # Documents

    async def open_document(self, document: Document) -> None:
        """Replace the open document, without asking about unsaved edits."""
        self.session.open_document(document)
        await self.show_first_screen()

    async def show_first_screen(self) -> None:
        """Show the tracer, or the editor if the document lacks an endpoint or does not parse."""
        self._renderer = None
        while len(self.screen_stack) > 1:
            self.pop_screen()
        if not self.session.document.has_endpoints or self.session.unparsed_text is not None:
            await self.run_action("edit_problem")
        self.request_frame()

    # Actions

    def start_flow(self, flow: Callable[[], Awaitable[object]]) -> None:
        """Run `flow` in a worker, where it can await `push_screen_wait`."""

        async def run_flow() -> None:
            try:
                await flow()
            except InputError as error:
                self.report_error(error)
            self.request_frame()

        self.run_worker(run_flow())

    async def run_with_progress[T](self, task: SlicedTask[T], title: str, text: str) -> T | None:
        """Return the result of `task`, or None if the user cancels it. Call it within a flow."""
        raise NotImplementedError  # `FileActions` implements it: modals import this module.

    def report_error(self, error: InputError) -> None:
        screens = [screen for screen in self.screen_stack if isinstance(screen, SessionScreen)]
        if isinstance(error, UserCodeError):
            self.session.abort_on_user_error(error)
        else:
            screens[-1].show_error(str(error))
        self.request_frame()

    async def run_action(
        self,
        action: str | tuple[str, str, tuple[object, ...]],
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Run `action`, and show the reason if it does not apply or raises `InputError`."""
        _namespace, name, _parameters = actions.parse(action) if isinstance(action, str) else action
        try:
            self._require_applicable(name)
            return await super().run_action(action, default_namespace, namespaces)
        except InputError as error:
            self.report_error(error)
            return True
        finally:
            self.request_frame()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        try:
            self._require_applicable(action)
        except InputError:
            return False
        return True

    def _require_applicable(self, action: str) -> None:
        if action in _MAP_ACTIONS and not self.renderer.SHOWS_ALL_STATES:
            raise InputError(
                _("That needs a map of all the states, and this problem has too many.")
            )
        if action in _REQUIRED_OPTIONS:
            self.session.document.require_option(_REQUIRED_OPTIONS[action])

    def action_redraw(self) -> None:
        FRAME_BUFFER.invalidate()
        self.refresh(layout=True)

    # Input

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._input_queue.put_event(event)
        else:
            await super().on_event(event)

    async def _dispatch_input(self, event: events.Event) -> None:
        self.recovery.update_autosave()  # Frames are skipped within a burst of keys.
        if isinstance(event, events.Key | events.MouseDown):
            self.session.status_message = ""
        if isinstance(event, events.Key):
            event = self._fold_case(event)
        await super().on_event(event)

    def _fold_case(self, event: events.Key) -> events.Key:
        """Turn a capital letter with no binding of its own into the small one, for Caps Lock."""
        if len(event.key) > 1 or not event.key.isupper():
            return event
        if self.focused and self.focused.check_consume_key(event.key, event.character):
            return event
        if event.key in [*self.screen.active_bindings, *bindings.get_declared_keys(self.screen)]:
            return event
        return events.Key(event.key.lower(), event.key.lower())

    def _answer_input(self) -> None:
        self.recovery.update_autosave()  # No frame is drawn while the connection is stalled.
        self._frame_limiter.record_input()
        if self._frame_limiter.get_timeout() == 0:
            self.draw_frame()
        self._wake_event.set()

    # Frames and background work

    def request_frame(self) -> None:
        """Schedule `update_view`. Input, actions and the session's jobs already do."""
        self._frame_limiter.needs_redraw = True
        self._wake_event.set()

    def draw_frame(self) -> None:
        """Call `update_view` on the visible screens now."""
        self._frame_limiter.record_frame()
        self.recovery.update_autosave()
        for screen in reversed(self.screen_stack):
            if isinstance(screen, SessionScreen) and screen.is_mounted:
                self.update_screen(screen)
            if not screen.is_modal:
                break

    def update_screen(self, screen: SessionScreen[Any]) -> None:
        try:
            screen.update_view()
        except InputError as error:  # Describing a step runs the problem's own code.
            self.session.abort_on_user_error(error)
            screen.update_view()
        self._wake_event.set()  # `update_view` may have requested a job.

    async def _run_background_work(self) -> None:
        while True:
            if not self._input_queue.is_busy:
                if self.session.get_idle_timeout() == 0:
                    self.session.run_slice()
                    self._frame_limiter.needs_redraw = True
                if self._get_frame_timeout() == 0:
                    self.draw_frame()
            timeouts = [self.session.get_idle_timeout(), self._get_frame_timeout()]
            timeout = min((value for value in timeouts if value is not None), default=None)
            self._wake_event.clear()
            if timeout is not None and timeout <= _SLICE_PAUSE_SECONDS:
                await asyncio.sleep(_SLICE_PAUSE_SECONDS)
            else:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wake_event.wait(), timeout)

    def _get_frame_timeout(self) -> float | None:
        is_working = self.session.get_idle_timeout() == 0
        is_progress_only = is_working and not self.session.playback.is_playing
        return self._frame_limiter.get_timeout(is_progress_only=is_progress_only)
