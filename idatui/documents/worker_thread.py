"""Runs a blocking function, such as a parser, as a `SlicedTask`."""

import sys
import threading
from collections.abc import Callable

from idatui.cooperative import SlicedTask

_JOIN_TIMEOUT_SECONDS = 0.003
_SWITCH_INTERVAL_SECONDS = 0.0005
"""The main thread waits this long for the GIL after each system call. The default is 5 ms."""


class _TaskCanceled(BaseException):
    """Unwinds a worker thread whose task was closed."""


class _WorkerThread[T](threading.Thread):
    value: T

    def __init__(self, function: Callable[[], T]) -> None:
        super().__init__(daemon=True)
        self._function = function
        self.error: BaseException | None = None
        self.is_canceled = False
        self.resume_event = threading.Event()

    def run(self) -> None:
        try:
            self.value = self._function()
        except BaseException as error:
            self.error = error


def run_in_thread[T](function: Callable[[], T]) -> SlicedTask[T]:
    """Return the result of `function`, or raise its exception.

    At its next `check_interruption`, the thread is suspended if the task is suspended, and is
    terminated if the task has been closed or garbage-collected.
    """
    sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)
    thread = _WorkerThread(function)
    thread.start()
    try:
        while True:
            thread.resume_event.set()
            thread.join(_JOIN_TIMEOUT_SECONDS)
            if not thread.is_alive():
                break
            thread.resume_event.clear()
            yield
    finally:
        thread.is_canceled = True
        thread.resume_event.set()
    if thread.error:
        raise thread.error
    return thread.value


def check_interruption() -> None:
    """A suspension and cancellation point for long loops. It is a no-op outside `run_in_thread`."""
    thread = threading.current_thread()
    if isinstance(thread, _WorkerThread):
        if not thread.resume_event.is_set():
            thread.resume_event.wait()
        if thread.is_canceled:
            raise _TaskCanceled
