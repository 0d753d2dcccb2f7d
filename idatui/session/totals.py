"""The totals of a run, and the one format for step numbers and totals on screen."""

from dataclasses import dataclass
from typing import Any

from idatui.core.formatting import format_count, format_estimate
from idatui.i18n import _
from idatui.navigation.cursor import Cursor, Precision

UNKNOWN_VALUE = "?"


@dataclass(frozen=True)
class RunTotals:
    step_count: int
    iteration_count: int
    is_exact: bool
    """False while `step_count` is a lower bound."""
    last_cut: float
    path_cost: float | None
    """None unless the run is known to end with a path."""
    estimated_step_count: int | None
    has_all_iterations: bool
    """False while `iteration_count` is a lower bound."""

    def format_steps(self, max_width: int = 1000, *, is_compact: bool = False) -> str:
        if self.estimated_step_count and not self.is_exact:
            return format_estimate(self.estimated_step_count)
        return format_step_count(
            self.step_count, max_width, is_exact=self.is_exact, is_compact=is_compact
        )

    def format_iterations(self) -> str:
        return format_step_count(
            self.iteration_count, is_exact=self.has_all_iterations, is_compact=True
        )


def format_step_number(cursor: Cursor[Any], max_width: int = 1000) -> str:
    if cursor.is_exact:
        return format_count(cursor.step.number, max_width)
    if cursor.accuracy.counters is Precision.ESTIMATED:
        return format_estimate(cursor.step.number)
    return UNKNOWN_VALUE


def format_iteration_number(cursor: Cursor[Any]) -> str:
    return format_count(cursor.step.iteration) if cursor.accuracy.has_iteration else UNKNOWN_VALUE


def format_step_count(
    count: int, max_width: int = 1000, *, is_exact: bool = True, is_compact: bool = False
) -> str:
    """Format a step number or a total, rounded if it is longer than `max_width`.

    A lower bound reads "at least N", or "N+" if `is_compact`.
    """
    text = format_count(count, max_width)
    if is_exact:
        return text
    return f"{text}+" if is_compact else _("at least {count}").format(count=text)
