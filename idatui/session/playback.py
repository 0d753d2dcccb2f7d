"""The clock of timed stepping."""

import math
from time import monotonic

from idatui.i18n import _, format_thousands, ngettext

SPEEDS = (1, 2, 5, 10, 30, 100, 1000, 10_000, math.inf)
"""In steps per second."""
_MAX_CATCH_UP_SECONDS = 0.1


class Playback:
    def __init__(self) -> None:
        self.is_playing = False
        self.speed: float = 5
        self._next_step_time = 0.0

    def start(self) -> None:
        self.is_playing = True
        self._next_step_time = monotonic()

    def pause(self) -> None:
        self.is_playing = False

    def change_speed(self, offset: int) -> None:
        """Move `offset` entries along `SPEEDS`, stopping at either end."""
        index = SPEEDS.index(self.speed) + offset
        self.speed = SPEEDS[max(0, min(index, len(SPEEDS) - 1))]
        self._next_step_time = monotonic()

    def get_timeout(self) -> float | None:
        """Return the seconds until the next step is due, or None while paused."""
        return max(0, self._next_step_time - monotonic()) if self.is_playing else None

    def take_due_steps(self) -> float:
        """Return the number of steps that are due, and schedule the next one."""
        if self.speed == math.inf:
            return math.inf
        now = monotonic()
        delay = min(now - self._next_step_time, _MAX_CATCH_UP_SECONDS)
        due_step_count = 1 + int(delay * self.speed)
        self._next_step_time = now - delay + due_step_count / self.speed
        return due_step_count

    def format_speed(self) -> str:
        if self.speed == math.inf:
            return _("maximum speed")
        template = ngettext("{count} step a second", "{count} steps a second", int(self.speed))
        return template.format(count=format_thousands(self.speed))
