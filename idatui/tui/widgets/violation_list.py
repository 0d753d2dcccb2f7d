"""The list of the heuristic audit's violations."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.geometry import Size

from idatui.analysis.heuristic_audit import Inconsistency
from idatui.core.formatting import format_cost, get_required_precision
from idatui.core.optimality import Overestimate
from idatui.i18n import N_, _, format_thousands
from idatui.tui.renderers.overlay import INCONSISTENT, OVERESTIMATE
from idatui.tui.segments import Line, get_line_width, justify_segments, make_line, truncate_text
from idatui.tui.theme import DIM
from idatui.tui.widgets.list_panel import ListPanel

type Violation = Overestimate[Any] | Inconsistency[Any]


class ViolationList(ListPanel):
    TITLE = N_("Violations")

    def __init__(self, arrow: str) -> None:
        super().__init__()
        self._arrow = arrow
        self.violations: Sequence[Violation] = ()
        self._format_state: Callable[[Any], str] = str

    @property
    def selected_violation(self) -> Violation | None:
        return None if self.selected_index is None else self.violations[self.selected_index]

    def set_violations(
        self, violations: Sequence[Violation], format_state: Callable[[Any], str]
    ) -> None:
        self._format_state = format_state
        self.violations = violations
        self.row_count = len(violations)
        self.select_row(0)

    def build_subtitle(self, width: int) -> Line:
        if self.selected_index is None:
            return []
        number = format_thousands(self.selected_index + 1)
        return make_line(
            number + _(" of {total}").format(total=format_thousands(self.row_count)), DIM
        )

    def build_content(self, size: Size) -> list[Line]:
        self.set_page_height(size.height)
        return [
            self.highlight_row(index, self._build_row(self.violations[index], size.width), size)
            for index in self.get_visible_range()
        ]

    def _build_row(self, violation: Violation, width: int) -> Line:
        format_state = self._format_state
        if isinstance(violation, Overestimate):
            label = f" {OVERESTIMATE} {format_state(violation.state)}"
            h = violation.h
            terms = [violation.true_cost]
        else:
            edge = (
                f"{format_state(violation.source)} {self._arrow} {format_state(violation.target)}"
            )
            label = f" {INCONSISTENT} {edge}"
            h = violation.h_source
            terms = [violation.cost, violation.h_target]
        precision = get_required_precision(h, sum(terms))
        bound = " + ".join(format_cost(term, precision) for term in terms)
        inequality = f" {format_cost(h, precision)} > {bound} "
        line = make_line(truncate_text(label, width))
        if get_line_width(line) + len(inequality) > width:
            return line
        return justify_segments(line, make_line(inequality, DIM), width)
