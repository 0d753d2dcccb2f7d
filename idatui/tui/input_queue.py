"""Delivers input events strictly in order.

Textual routes an event as soon as it arrives, before earlier ones have moved the focus or opened
a screen. Over SSH keys arrive in bursts, so each must wait until the previous one is handled.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from textual.app import App
from textual.events import Event, MouseEvent
from textual.message_pump import MessagePump

_WORKER_START_TICKS = 3


class InputQueue:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._events: asyncio.Queue[Event] = asyncio.Queue()
        self.is_busy = False
        """Whether an event is queued or being handled."""

    def put_event(self, event: Event) -> None:
        self._events.put_nowait(event)
        self.is_busy = True

    async def deliver_events(
        self, dispatch: Callable[[Event], Awaitable[None]], on_drained: Callable[[], None]
    ) -> None:
        """Pass each event to `dispatch`, and call `on_drained` after the last of a burst."""
        while True:
            event = await self._events.get()
            if not self._app.screen.is_mounted:
                await self._flush_messages()
            await dispatch(event)
            await self._flush_messages(self._get_mouse_target(event))
            if self._events.empty():
                self.is_busy = False
                on_drained()

    def _get_mouse_target(self, event: Event) -> list[MessagePump]:
        """Return the widget under a mouse event, with its ancestors."""
        if not isinstance(event, MouseEvent):
            return []
        widgets = self._app.screen.get_widgets_at(event.screen_x, event.screen_y)
        return [widget for widget, _region in widgets]

    def _get_focus_chain(self) -> list[MessagePump]:
        screen = self._app.screen
        return [*(screen.focused or screen).ancestors_with_self]

    async def _flush_messages(self, first_pumps: Sequence[MessagePump] = ()) -> None:
        """Wait until the focus chain has no message left, and the focus has stopped moving."""
        for pump in first_pumps:
            await _flush_pump(pump)
        while True:
            chain = self._get_focus_chain()
            for pump in chain:
                await _flush_pump(pump)
            # Lets a worker start or resume, which may open the next screen.
            for _index in range(_WORKER_START_TICKS):
                await asyncio.sleep(0)
            is_empty = not any(pump.message_queue_size for pump in chain)
            if is_empty and chain == self._get_focus_chain():
                return


async def _flush_pump(pump: MessagePump) -> None:
    """Wait until `pump` has handled the messages in its queue, or has stopped."""
    flushed = asyncio.get_running_loop().create_future()
    if not pump.call_later(flushed.set_result, None):
        return
    if isinstance(pump, App):  # It has no `task`. When it stops, it cancels this worker.
        await flushed
    else:  # A dismissed screen never runs its callbacks.
        await asyncio.wait([flushed, pump.task], return_when=asyncio.FIRST_COMPLETED)
