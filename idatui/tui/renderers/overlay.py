"""The state of a search as it is drawn over a problem: a marker for each state, and a legend."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rich.style import Style

from idatui.core.formatting import format_count
from idatui.core.step import FOUND, ITERATION, PRUNE, START, TERMINAL_KINDS, Node
from idatui.documents.document import Document
from idatui.i18n import _
from idatui.navigation.cursor import Cursor
from idatui.session.search_session import SearchSession
from idatui.tui import theme
from idatui.tui.segments import Line, make_line

ON_PATH = "→"
OVERESTIMATE = "^"
INCONSISTENT = "/"
_HEAT_STYLES = frozendict({"123": theme.ACCENT, "456": theme.CURRENT, "789": theme.HOT})


class CellAppearance(NamedTuple):
    glyphs: str
    """In decreasing priority, since a narrow cell shows only the first."""
    style: Style | None = None
    value: float | None = None
    """Shown under the glyphs in a cell of several rows."""
    is_highlighted: bool = False


def make_legend_entry(glyphs: str, style: Style | None, description: str) -> Line:
    return make_line(glyphs, style) + make_line(" " + description, theme.DIM)


@dataclass
class SearchOverlay:
    document: Document
    cursor: Cursor[Any] | None = None
    visit_counts: Counter[Any] | None = None
    """The visits in the current iteration, for the heat map."""
    breakpoints: Collection[Any] = ()
    selected_state: Any = None
    violations: Mapping[Any, str] | None = None
    """`OVERESTIMATE` or `INCONSISTENT`, for each state that the heuristic audit reports."""
    line_preview_cells: Collection[Any] = ()
    """The cells of a line that is being drawn in the editor."""
    search_session: SearchSession[Any] | None = None
    """The source of the displayed estimates."""
    question_node: Node[Any] | None = None
    """In practice mode, the node to show in place of the step's own."""
    hide_outcome: bool = False
    """Whether to omit anything that reveals the next step."""
    displayed_node: Node[Any] | None = None
    """A node to show in place of the step's own: a selected stack row, or a replayed move."""
    highlighted_state: Any = field(init=False)

    def __post_init__(self) -> None:
        self._max_visit_count = max((self.visit_counts or {}).values(), default=1)
        self.highlighted_state = self._get_highlighted_state()

    def _get_highlighted_state(self) -> Any:
        if self.selected_state is not None:
            return self.selected_state
        if self.displayed_node:
            return self.displayed_node.state
        if self.hide_outcome:
            return self.question_node.state if self.question_node else None
        if not self.cursor or self.visit_counts:
            return None
        step = self.cursor.step
        if step.node is step.top or step.kind in (ITERATION, START, *TERMINAL_KINDS):
            return None
        return step.state

    @property
    def marked_states(self) -> Collection[Any]:
        """The states for which `get_appearance` returns a marker."""
        return self.violations or self.visit_counts or (self.cursor.f_values if self.cursor else ())

    @property
    def focused_state(self) -> Any:
        """The state to keep in the viewport, or None."""
        if self.selected_state is not None:
            return self.selected_state
        if node := self.displayed_node or self.question_node:
            return node.state
        return self.cursor.step.state if self.cursor else self.document.definition.start

    def get_appearance(self, state: Any) -> CellAppearance:
        if state not in self.marked_states:
            return CellAppearance("")
        if self.violations:
            marker = self.violations[state]
            return CellAppearance(marker, theme.HOT if marker == OVERESTIMATE else theme.CURRENT)
        if self.visit_counts:
            count = self.visit_counts[state]
            level = str(1 + round(8 * math.log(count, max(2, self._max_visit_count))))
            style = next(style for levels, style in _HEAT_STYLES.items() if level in levels)
            return CellAppearance(level, style, count)
        assert self.cursor
        if node := self.cursor.on_stack.get(state):
            return self._get_path_appearance(self.cursor, node)
        step = self.cursor.step
        if step.kind is PRUNE and state == step.state:
            return CellAppearance("×", theme.PRUNED, step.node.f)
        f = self.cursor.f_values[state]
        if self.cursor.has_visited(state):
            return CellAppearance("∘", None, f)
        if self.cursor.search.capabilities.has_frontier and f < math.inf:
            return CellAppearance("+", theme.GOOD, f)
        return CellAppearance("×", theme.PRUNED, f)

    def _get_path_appearance(self, cursor: Cursor[Any], node: Node[Any]) -> CellAppearance:
        is_last = node is cursor.stack[-1]
        if cursor.step.kind is not FOUND:
            if is_last:
                return CellAppearance("@", theme.CURRENT, node.f)
            return CellAppearance(ON_PATH, theme.PATH, node.f)
        # In a replay, only the moves up to the displayed node have a background color.
        replay_depth = self.displayed_node.depth if self.displayed_node else math.inf
        if node.depth == replay_depth:
            return CellAppearance("@", theme.CURRENT, node.f)
        style = theme.FOUND if node.depth < replay_depth else theme.GOOD
        return CellAppearance("" if is_last else ON_PATH, style, node.f)

    def get_legend(self) -> list[Line]:
        if self.violations is not None:
            entries = [
                make_legend_entry(OVERESTIMATE, theme.HOT, _("overestimates")),
                make_legend_entry(INCONSISTENT, theme.CURRENT, _("inconsistent")),
            ]
        elif self.visit_counts:
            return [self._get_heat_legend()]
        else:
            entries = _get_search_legend(self.cursor) if self.cursor else []
        if self.selected_state is not None:
            entries.append(make_legend_entry("[ ]", theme.BOLD, _("cursor")))
        elif self.cursor and self.violations is None:
            is_chosen = self.hide_outcome or self.displayed_node
            description = _("chosen") if is_chosen else _("this step")
            entries.append(make_legend_entry("[ ]", theme.BOLD, description))
        return entries

    def _get_heat_legend(self) -> Line:
        if self._max_visit_count == 1:
            return make_legend_entry("1", theme.ACCENT, _("visited once"))
        scale = [make_line(levels, style)[0] for levels, style in _HEAT_STYLES.items()]
        text = _("visits in this iteration, from 1 to {count} (log scale)")
        count = format_count(self._max_visit_count, 13)
        return scale + make_line(" " + text.format(count=count), theme.DIM)


def _get_search_legend(cursor: Cursor[Any]) -> list[Line]:
    if cursor.step.kind is FOUND:
        entries = [make_legend_entry(ON_PATH, theme.FOUND, _("path found"))]
    else:
        entries = [
            make_legend_entry("@", theme.CURRENT, _("current")),
            make_legend_entry(ON_PATH, theme.PATH, _("path")),
        ]
    capabilities = cursor.search.capabilities
    if capabilities.has_frontier:
        entries.append(make_legend_entry("+", theme.GOOD, _("open")))
        entries.append(make_legend_entry("∘", None, _("closed")))
        return entries
    if not capabilities.has_stored_values:
        entries.append(make_legend_entry("×", theme.PRUNED, _("pruned")))
    entries.append(make_legend_entry("∘", None, _("backtracked")))
    return entries
