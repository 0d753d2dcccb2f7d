"""Adapts the number of events between two yields of a counting loop to the cost of an event."""

from time import perf_counter

_TARGET_SECONDS = 0.003
_INITIAL_EVENT_COUNT = 2
_MAX_GROWTH_FACTOR = 8


class YieldInterval:
    """Divides each batch of `batch_size` events into intervals of about `_TARGET_SECONDS`.

    A loop does its accounting once per batch, so that only its empty yields depend on the clock.
    """

    def __init__(self, batch_size: int) -> None:
        self._batch_size = batch_size
        self._max_event_count = _INITIAL_EVENT_COUNT
        self._event_count = 0
        self._start_time = 0.0
        self.batch_offset = 0
        """The events of the current batch, up to the end of the current interval."""

    def start_interval(self) -> int:
        """Return the number of events until the next yield."""
        self.batch_offset %= self._batch_size
        self._event_count = min(self._max_event_count, self._batch_size - self.batch_offset)
        self.batch_offset += self._event_count
        self._start_time = perf_counter()
        return self._event_count

    def finish_interval(self) -> bool:
        """Measure the interval, and return whether it completes a batch."""
        seconds = max(perf_counter() - self._start_time, 1e-9)
        event_count = int(self._event_count * _TARGET_SECONDS / seconds)
        self._max_event_count = max(1, min(event_count, _MAX_GROWTH_FACTOR * self._max_event_count))
        return self.batch_offset == self._batch_size
