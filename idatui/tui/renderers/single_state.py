"""Renderers for state spaces that are too large to draw. They show one state at a time."""

from abc import abstractmethod
from itertools import zip_longest
from typing import Any

from rich.segment import Segment
from textual.geometry import Offset, Size

from idatui.core.formatting import format_node_name
from idatui.core.step import FOUND, PRUNE
from idatui.core.step_labels import KIND_LABELS
from idatui.documents.document import Document
from idatui.domains import get_problem_kind
from idatui.domains.planning.problem import StripsTask
from idatui.i18n import N_, _, format_thousands
from idatui.tui import theme
from idatui.tui.renderers.base import ProblemRenderer
from idatui.tui.renderers.overlay import SearchOverlay, make_legend_entry
from idatui.tui.segments import (
    Line,
    get_line_width,
    indent_line,
    make_line,
    pad_or_truncate,
    truncate_text,
)

GOAL_GAP = 3
"""The columns between a state and the goal state beside it."""
_PADDING = Size(2, 2)
"""A margin on each side, the heading, and a last line for a note."""
_HEADING_STYLES = frozendict({PRUNE: theme.ALERT, FOUND: theme.GOOD})
_TEXT_WIDTH = 48
_SAMPLE_SIZE = 200


class SingleStateRenderer(ProblemRenderer):
    STATE_NOUN = N_("Move")
    SHOWS_ALL_STATES = False

    @abstractmethod
    def render_state(
        self, overlay: SearchOverlay, state: Any, parent_state: Any, size: Size
    ) -> list[Line]:
        """Draw `state`. For the start, `parent_state` is `state` itself."""

    def get_max_state_size(self, document: Document, available_size: Size) -> Size:
        """Return the largest `size` that `render_state` can use."""
        return available_size

    def get_preferred_size(self, document: Document, available_size: Size) -> Size:
        width, height = self.get_max_state_size(document, available_size) + _PADDING
        return Size(min(width, available_size.width), min(height, available_size.height))

    def render_lines(self, overlay: SearchOverlay, size: Size) -> list[Line]:
        heading: Line = []
        if overlay.selected_state is not None:
            state = parent_state = overlay.selected_state
        elif cursor := overlay.cursor:
            chosen_node = overlay.displayed_node or overlay.question_node
            node = chosen_node or cursor.step.node
            text = format_node_name(cursor.search, node)
            style = theme.BOLD
            if chosen_node is None:
                text = f"{_(KIND_LABELS[cursor.step.kind])}: {text}"
                style = _HEADING_STYLES.get(cursor.step.kind, style)
            heading = make_line(truncate_text(text, size.width - 2), style)
            state = node.state
            parent_state = (node.parent or node).state
        else:
            state = overlay.document.definition.create_problem(overlay.document.settings).start
            parent_state = state
        drawing = self.render_state(overlay, state, parent_state, size - _PADDING)
        left = max(1, (size.width - get_drawing_width(drawing)) // 2)
        # The drawing's last line is a note. If its other lines do not fit, the heading is omitted.
        lines = [indent_line(heading)] if len(drawing) <= size.height else []
        lines += [[] for _y in range((size.height - 1 - len(drawing)) // 2)]
        return lines + [indent_line(line, left) for line in drawing]

    def get_column_widths(self, document: Document) -> tuple[int, int]:
        settings = document.settings
        has_integer_costs = settings.weight % 1 == 0 and not settings.uses_user_heuristic
        return 8, 2 if has_integer_costs else 5

    def get_legend(self, overlay: SearchOverlay) -> list[Line]:
        return []

    def get_caption(self, document: Document) -> str:
        return ""

    def get_state_at(self, point: Offset, document: Document) -> Any:
        return None

    def move_selection(self, document: Document, state: Any, key: str) -> Any:
        return state


def get_drawing_width(drawing: list[Line]) -> int:
    return max(map(get_line_width, drawing), default=0)


def add_goal_state(drawing: list[Line], goal_drawing: list[Line], size: Size) -> list[Line]:
    """Return `drawing` with the titled `goal_drawing` on its right, if both fit in `size`."""
    goal_drawing = [make_line(_("Goal"), theme.DIM), *goal_drawing]
    width = get_drawing_width(drawing) + GOAL_GAP
    if width + get_drawing_width(goal_drawing) > size.width or len(goal_drawing) > size.height:
        return drawing
    return [
        pad_or_truncate(left or [], width) + (right or [])
        for left, right in zip_longest(drawing, goal_drawing)
    ]


class PlanningRenderer(SingleStateRenderer):
    TITLE = N_("Facts")
    STATE_NOUN = N_("Action")

    def get_max_state_size(self, document: Document, available_size: Size) -> Size:
        task = document.definition
        assert isinstance(task, StripsTask)
        return Size(_TEXT_WIDTH, len(task.facts))

    def get_column_widths(self, document: Document) -> tuple[int, int]:
        assert isinstance(document.definition, StripsTask)
        actions = document.definition.actions[:_SAMPLE_SIZE]
        name_width = max([6, *(len(action.name) for action in actions)])
        return min(name_width, 22), super().get_column_widths(document)[1]

    def get_legend(self, overlay: SearchOverlay) -> list[Line]:
        return [
            make_legend_entry("+", theme.GOOD, _("added")),
            make_legend_entry("-", theme.PRUNED, _("deleted")),
            make_legend_entry("?", theme.ENDPOINT, _("goal, not yet true")),
            make_legend_entry("*", theme.ENDPOINT, _("goal, true")),
        ]

    def render_state(
        self, overlay: SearchOverlay, state: int, parent_state: int, size: Size
    ) -> list[Line]:
        task = overlay.document.definition
        assert isinstance(task, StripsTask)
        goals = task.goal_mask
        negative_goals = task.negative_goal_mask
        groups = (
            ("+", task.get_fact_names(state & ~parent_state), theme.GOOD),
            ("-", task.get_fact_names(parent_state & ~state), theme.PRUNED),
            ("?", task.get_fact_names(goals & ~state, negative_goals & state), theme.ENDPOINT),
            ("*", task.get_fact_names(goals & state, negative_goals & ~state), theme.ENDPOINT),
            ("", task.get_fact_names(state & parent_state & ~goals), None),
        )
        # A goal that has just changed is in two groups, and gets one line with both markers.
        markers: dict[str, Line] = {}
        for marker, facts, style in groups:
            for fact in sorted(facts):
                markers.setdefault(fact, []).append(Segment(marker, style))
        lines = [
            pad_or_truncate(segments, 3)
            + make_line(truncate_text(fact, size.width - 3), segments[0].style)
            for fact, segments in markers.items()
        ]
        if (hidden_count := len(lines) - size.height) > 0:
            text = _("and {count} more").format(count=format_thousands(hidden_count))
            lines[max(0, size.height) :] = [make_line("   " + text, theme.DIM)]
        # Padding to the full size keeps the list in the top left corner.
        lines += [[] for _y in range(size.height - len(lines))]
        return [pad_or_truncate(line, size.width) for line in lines]


class TextStateRenderer(SingleStateRenderer):
    """The default renderer: it shows the text of `ProblemKind.draw_state`."""

    TITLE = N_("State")
    STATE_NOUN = N_("State")

    def get_column_widths(self, document: Document) -> tuple[int, int]:
        return 12, 2

    def render_state(
        self, overlay: SearchOverlay, state: Any, parent_state: Any, size: Size
    ) -> list[Line]:
        document = overlay.document
        text = get_problem_kind(document).draw_state(document.definition, state)
        rows = text.expandtabs().splitlines()
        return [make_line(truncate_text(row, size.width)) for row in rows[: size.height + 1]]
