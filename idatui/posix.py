"""Every use of a POSIX-only facility outside the terminal driver, each with a fallback."""

import math
import os
import signal
import sys
import threading
import time
from _thread import interrupt_main
from contextlib import suppress
from functools import cache
lazy import ctypes
lazy import resource
lazy from subprocess import Popen

_HAS_INTERVAL_TIMER = hasattr(signal, "setitimer") and hasattr(signal, "SIGALRM")
_WATCHDOG_INTERVAL_SECONDS = 0.25
_M_MMAP_THRESHOLD = -3
_MMAP_THRESHOLD_BYTES = 512 << 10

_watchdog_deadline = math.inf


class TimeoutInterrupt(BaseException):
    """Raised when a timeout expires. It is a `BaseException`, to bypass `except Exception`."""


def exit_on_broken_pipe() -> None:
    """Restore the default `SIGPIPE` action. Without that signal, a write raises `OSError`."""
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)


def limit_memory(max_bytes: int) -> None:
    """Make an allocation beyond `max_bytes` raise `MemoryError`, where the system supports it."""
    with suppress(ImportError, ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (max_bytes, max_bytes))


def kill_process_group(process: Popen[bytes]) -> None:
    """Kill `process`, which leads its own session, and its descendants; elsewhere, only it."""
    with suppress(ProcessLookupError, PermissionError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        else:
            process.kill()


def start_timeout(seconds: float) -> None:
    """Raise `TimeoutInterrupt` after `seconds`, unless `cancel_timeout` is called first.

    This has no effect outside the main thread, which alone runs signal handlers.
    """
    global _watchdog_deadline
    if not _is_main_thread():
        return
    if _HAS_INTERVAL_TIMER:
        signal.signal(signal.SIGALRM, _raise_timeout)
        signal.setitimer(signal.ITIMER_REAL, seconds)
    else:
        _start_watchdog()
        _watchdog_deadline = time.monotonic() + seconds


def cancel_timeout() -> None:
    global _watchdog_deadline
    if not _is_main_thread():
        return
    if _HAS_INTERVAL_TIMER:
        signal.setitimer(signal.ITIMER_REAL, 0)
    else:
        _watchdog_deadline = math.inf


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _raise_timeout(*_arguments: object) -> None:
    raise TimeoutInterrupt


@cache
def _start_watchdog() -> None:
    """Start one thread that simulates `SIGABRT`, which every platform has, after the deadline."""

    def handle_signal(*_arguments: object) -> None:
        if time.monotonic() > _watchdog_deadline:  # It may have been canceled since the signal.
            cancel_timeout()
            raise TimeoutInterrupt

    def poll_deadline() -> None:
        while True:
            time.sleep(_WATCHDOG_INTERVAL_SECONDS)
            if time.monotonic() > _watchdog_deadline:
                interrupt_main(signal.SIGABRT)

    signal.signal(signal.SIGABRT, handle_signal)
    threading.Thread(target=poll_deadline, name="watchdog", daemon=True).start()


def fix_mmap_threshold() -> None:
    """Make glibc return large blocks to the system when they are freed.

    By default it raises the threshold to the size of the largest freed block. Counting tables
    then fragment the heap, which adds a tenth to the peak memory and never shrinks.
    """
    if sys.platform == "linux":
        with suppress(AttributeError):  # Other C libraries may lack `mallopt`.
            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _MMAP_THRESHOLD_BYTES)
