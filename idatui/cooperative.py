"""Cooperative multitasking: a long task is a generator that yields about every millisecond."""

import gc
import math
from collections.abc import Generator
from time import monotonic

type SlicedTask[T] = Generator[None, None, T]


class SlicedJob[T]:
    """A running `SlicedTask`. `value` holds its result once `is_done` is true."""

    value: T

    def __init__(self, task: SlicedTask[T]) -> None:
        self._task = task
        self.is_done = False

    def run_slice(self, seconds: float = math.inf) -> bool:
        """Run the task for about `seconds`, and return `is_done`."""
        deadline = monotonic() + seconds
        # Tasks allocate millions of tuples, which the garbage collector would rescan repeatedly.
        was_gc_enabled = gc.isenabled()
        gc.disable()
        try:
            while not self.is_done:
                next(self._task)
                if monotonic() >= deadline:
                    break
        except StopIteration as stop:
            self.value = stop.value
            self.is_done = True
        finally:
            if was_gc_enabled:
                gc.enable()
        return self.is_done


def run_to_completion[T](task: SlicedTask[T]) -> T:
    """Run `task` without a timeout and return its result."""
    job = SlicedJob(task)
    job.run_slice()
    return job.value


def run_until_deadline[T](task: SlicedTask[T], deadline: float) -> SlicedTask[T | None]:
    """Return the result of `task`, or None if `time.monotonic()` reaches `deadline` first."""
    try:
        while True:
            next(task)
            if monotonic() >= deadline:
                return None
            yield
    except StopIteration as stop:
        value: T = stop.value
        return value
