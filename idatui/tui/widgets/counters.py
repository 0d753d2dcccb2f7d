"""The second row: the step, the iteration, and the algorithm's own counters."""

from typing import Any, NamedTuple

from idatui.i18n import _
from idatui.session.search_session import SearchSession
from idatui.session.totals import UNKNOWN_VALUE, format_iteration_number, format_step_number
from idatui.tui.segments import Line, get_line_width, join_lines, make_line
from idatui.tui.theme import BOLD
from idatui.tui.widgets.text_lines import SingleLineView


class _CounterFormat(NamedTuple):
    step_width: int
    total_width: int
    """0 omits the totals."""
    gap_width: int
    has_short_names: bool


_FORMATS = (  # From the longest to the shortest.
    _CounterFormat(99, 99, 4, False),
    _CounterFormat(99, 99, 2, False),
    _CounterFormat(99, 13, 2, False),
    _CounterFormat(99, 99, 2, True),
    _CounterFormat(99, 14, 2, True),
    _CounterFormat(14, 14, 2, True),
    _CounterFormat(14, 9, 2, True),
    _CounterFormat(14, 0, 2, True),
    _CounterFormat(9, 0, 2, True),
)


class Counters(SingleLineView):
    """Shows the line of `build_search_counters`, or a screen's own."""


def build_counter(name: str, value: str, total: str = "") -> Line:
    line = make_line(f"{name} " if name else "") + make_line(value, BOLD)
    if total:
        line += make_line(_(" of {total}").format(total=total))
    return line


def join_counters(counters: list[Line], width: int) -> Line:
    """Join `counters` with the widest gap that fits `width`, omitting the last ones if needed."""
    for count in range(len(counters), 0, -1):
        for gap in ("    ", "  "):
            line = join_lines(counters[:count], gap)
            if get_line_width(line) <= width:
                return line
    return counters[0]


def build_search_counters(search_session: SearchSession[Any], arrow: str, width: int) -> Line:
    """Return the counters in the longest format that fits `width`."""
    cursor = search_session.cursor
    totals = search_session.get_totals()
    fields = search_session.explainer.get_counter_fields(cursor.step, arrow)
    for step_width, total_width, gap_width, has_short_names in _FORMATS:
        step_total = ""
        iteration_total = ""
        if total_width:
            step_total = totals.format_steps(total_width)
            iteration_total = totals.format_iterations()
        parts = [build_counter(_("Step"), format_step_number(cursor, step_width), step_total)]
        if search_session.search.capabilities.has_iterations:
            name = _(search_session.explainer.ITERATION_LABELS[has_short_names])
            parts.append(build_counter(name, format_iteration_number(cursor), iteration_total))
        for field in fields:
            name = field.short_name if has_short_names else field.name
            is_unknown = field.is_next_cut and not cursor.has_next_cut
            parts.append(build_counter(name, UNKNOWN_VALUE if is_unknown else field.value))
        gap = " " * gap_width
        while not total_width and len(parts) > 1 and get_line_width(join_lines(parts, gap)) > width:
            parts.pop()
        line = join_lines(parts, gap)
        if get_line_width(line) <= width:
            break
    return line
