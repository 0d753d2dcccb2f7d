"""Decides when the next frame is drawn, from the time and the bytes already sent."""

from time import monotonic

_FRAME_INTERVAL_SECONDS = 0.04
_PROGRESS_INTERVAL_SECONDS = 0.2
_KEY_REPEAT_SECONDS = 0.05
"""Keys closer together than this count as one held key."""
_UNPACED_FRAME_COUNT = 2
_MAX_HELD_KEY_LAG_SECONDS = 0.15
_MAX_BACKLOG_SECONDS = 0.5


class OutputRateLimiter:
    """Models a slow connection.

    SSH buffers megabytes, so a slow connection gives no sign until it is seconds behind. Only
    staying under the rate of poor Wi-Fi keeps the user's screen current.
    """

    BYTES_PER_SECOND = 27_000

    def __init__(self) -> None:
        self.unsent = bytearray()
        self._drain_time = 0.0

    def enqueue_bytes(self, data: bytes) -> None:
        self.unsent += data
        now = monotonic()
        drain_time = max(self._drain_time, now) + len(data) / self.BYTES_PER_SECOND
        # Frames for single keys are never delayed, so their backlog must be bounded.
        self._drain_time = min(drain_time, now + _MAX_BACKLOG_SECONDS)

    @property
    def backlog_seconds(self) -> float:
        """The time until the modeled connection has carried all enqueued bytes."""
        return max(0.0, self._drain_time - monotonic())


OUTPUT_LIMITER = OutputRateLimiter()


class FrameLimiter:
    """Skips frames that the connection cannot carry. The last frame is always drawn."""

    def __init__(self, output: OutputRateLimiter) -> None:
        self.needs_redraw = False
        self._output = output
        self._has_unanswered_input = False
        self._frame_time = 0.0
        self._input_time = 0.0
        self._frames_since_key_down = 0

    def record_input(self) -> None:
        now = monotonic()
        if now - self._input_time >= _KEY_REPEAT_SECONDS:
            self._frames_since_key_down = 0
        self._input_time = now
        self._has_unanswered_input = True
        self.needs_redraw = True

    def record_frame(self) -> None:
        self._frame_time = monotonic()
        self._frames_since_key_down += 1
        self._has_unanswered_input = False
        self.needs_redraw = False

    def get_timeout(self, *, is_progress_only: bool = False) -> float | None:
        """Return the seconds until the next frame is due, or None if none is needed."""
        if not self.needs_redraw:
            return None
        if self._output.unsent:
            return _FRAME_INTERVAL_SECONDS
        backlog_seconds = self._output.backlog_seconds
        if self._has_unanswered_input:
            if self._frames_since_key_down < _UNPACED_FRAME_COUNT:
                return 0
            return max(0, backlog_seconds - _MAX_HELD_KEY_LAG_SECONDS)
        interval = _PROGRESS_INTERVAL_SECONDS if is_progress_only else _FRAME_INTERVAL_SECONDS
        return max(backlog_seconds, self._frame_time + interval - monotonic())
