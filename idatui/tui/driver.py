"""A POSIX terminal driver that runs in the event loop and never blocks it.

Textual's driver reads and writes in threads. On a stalled connection its writer blocks the event
loop, so no signal is handled. Its reader wakes ten times a second, spins at the end of input, and
exits on a byte that is not UTF-8.
"""

import asyncio
import os
import select
import signal
import termios
import tty
from contextlib import suppress
from time import monotonic
from typing import Any

from textual import events
from textual.driver import Driver
from textual.geometry import Size

from idatui.tui.frame_buffer import FRAME_BUFFER
from idatui.tui.frame_limiter import OUTPUT_LIMITER
from idatui.tui.input_decoder import InputDecoder, TerminalEvent

_INPUT = 0
_OUTPUT = 1
# The alternate screen, no cursor, no wrapping, bracketed paste, and mouse reports. Motion is
# reported only while a button is down, since it would otherwise keep the connection busy.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h"
_LEAVE = "\x1b[0m\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h"
_FLUSH_TIMEOUT_SECONDS = 1.0


class TerminalDriver(Driver):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._original_modes: list[Any] | None = None
        self._decoder = InputDecoder()
        self._input_timer: asyncio.TimerHandle | None = None
        # SIGHUP keeps its default, which ends the process whatever it is doing. Edits are safe
        # in the draft, and there is no terminal left to restore.
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
            self._loop.add_signal_handler(number, self._exit_on_signal, number)
        self._loop.add_signal_handler(signal.SIGWINCH, self._report_size)
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend_process)

    @property
    def can_suspend(self) -> bool:
        return True

    def start_application_mode(self) -> None:
        termios.tcdrain(_INPUT)  # In the background, this stops the process until `fg`.
        self._original_modes = termios.tcgetattr(_INPUT)
        tty.setraw(_INPUT, termios.TCSANOW)
        self.write(_ENTER)
        self._loop.add_reader(_INPUT, self._read_input)
        self._report_size()

    def disable_input(self) -> None:
        self._loop.remove_reader(_INPUT)
        self._decoder = InputDecoder()
        self._restart_input_timer()

    def stop_application_mode(self) -> None:
        if self._original_modes is None:
            return
        self.disable_input()
        self.write(_LEAVE)
        deadline = monotonic() + _FLUSH_TIMEOUT_SECONDS
        while (
            OUTPUT_LIMITER.unsent
            and select.select([], [_OUTPUT], [], max(0, deadline - monotonic()))[1]
        ):
            self._send_output()
        self._loop.remove_writer(_OUTPUT)
        with suppress(termios.error):
            termios.tcflush(_INPUT, termios.TCIFLUSH)
            termios.tcsetattr(_INPUT, termios.TCSANOW, self._original_modes)
        self._original_modes = None

    def write(self, data: str) -> None:
        # Textual sets the shape of the mouse pointer, which older consoles print as text.
        if self._original_modes is not None and not data.startswith("\x1b]22;"):
            output = FRAME_BUFFER.minimize_output(data)
            OUTPUT_LIMITER.enqueue_bytes(output.encode(errors="replace"))
            self._send_output()

    def _send_output(self) -> None:
        # The shell shares this flag, and would be left with it if the process were killed.
        os.set_blocking(_OUTPUT, False)
        try:
            del OUTPUT_LIMITER.unsent[: os.write(_OUTPUT, OUTPUT_LIMITER.unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self._exit_on_hangup()
        finally:
            os.set_blocking(_OUTPUT, True)
        if OUTPUT_LIMITER.unsent:
            self._loop.add_writer(_OUTPUT, self._send_output)
        else:
            self._loop.remove_writer(_OUTPUT)

    def _read_input(self) -> None:
        try:
            data = os.read(_INPUT, 4096)
        except OSError:
            data = b""
        if not data:
            self._exit_on_hangup()
        self._post_events(self._decoder.feed_bytes(data))

    def _post_events(self, decoded: list[TerminalEvent]) -> None:
        for event in decoded:
            self._app.post_message(event)
        self._restart_input_timer()

    def _restart_input_timer(self) -> None:
        # asyncio runs readers before timers, so a busy event loop is not mistaken for silence.
        if self._input_timer:
            self._input_timer.cancel()
        if (timeout := self._decoder.timeout) is not None:
            self._input_timer = self._loop.call_later(
                timeout, lambda: self._post_events(self._decoder.handle_timeout())
            )

    def _report_size(self) -> None:
        with suppress(OSError):
            columns, lines = os.get_terminal_size(_OUTPUT)
            size = Size(columns or 80, lines or 24)
            FRAME_BUFFER.resize(*size)
            self._app.post_message(events.Resize(size, size))

    def _suspend_process(self) -> None:
        self.stop_application_mode()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)  # As the key would, had the terminal not been raw.
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend_process)
        self.start_application_mode()
        self._app.refresh(layout=True)

    def _exit_on_signal(self, number: int) -> None:
        self.stop_application_mode()
        os._exit(128 + number)

    def _exit_on_hangup(self) -> None:
        os._exit(128 + signal.SIGHUP)
