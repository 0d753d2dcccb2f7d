"""The state of a search at one step, as a marker for each state. Markers do not rely on color."""

import math
from enum import Enum, auto
from typing import Any, NamedTuple

from idatui.core.formatting import format_cost
from idatui.core.step import PRUNE
from idatui.i18n import _
from idatui.navigation.cursor import Cursor
from idatui.report.figures.drawing import Drawing, create_label, draw_box, stack_horizontally


class Marker(Enum):
    CURRENT = auto()
    PATH = auto()
    VISITED = auto()
    GENERATED = auto()
    """Open, in a frontier algorithm or RBFS; otherwise pruned."""
    DEAD_END = auto()
    """Pruned by a frontier algorithm, because its h is infinite."""


PLAIN_STYLE = 'fill="#fff" stroke="#000" stroke-width="1.2"'
MARKER_STYLES = frozendict(
    {
        Marker.CURRENT: 'fill="#bbb" stroke="#000" stroke-width="3"',
        Marker.PATH: 'fill="#fff" stroke="#000" stroke-width="3"',
        Marker.VISITED: 'fill="#ddd" stroke="#000" stroke-width="1.2"',
        Marker.GENERATED: 'fill="#fff" stroke="#000" stroke-width="1.2" stroke-dasharray="5 3"',
        Marker.DEAD_END: 'fill="#fff" stroke="#000" stroke-width="1.2" stroke-dasharray="1 3"',
    }
)


class MarkedState(NamedTuple):
    marker: Marker
    label: str
    """The value that the algorithm compares, such as `f = 7`."""


def get_marked_states(cursor: Cursor[Any] | None) -> dict[Any, MarkedState]:
    if cursor is None:
        return {}
    capabilities = cursor.search.capabilities

    def mark_state(marker: Marker, f: float) -> MarkedState:
        if capabilities.priority in ("oldest", "newest"):
            return MarkedState(marker, "")
        symbol = "d" if capabilities.is_depth_bounded else capabilities.priority or "f"
        return MarkedState(marker, f"{symbol} = {format_cost(f)}")

    states = {}
    for state, f in cursor.f_values.items():
        if cursor.has_visited(state):
            states[state] = mark_state(Marker.VISITED, f)
        elif capabilities.has_frontier and f == math.inf:
            states[state] = mark_state(Marker.DEAD_END, f)
        else:
            states[state] = mark_state(Marker.GENERATED, f)
    step = cursor.step
    if step.kind is PRUNE and not capabilities.has_frontier:
        states[step.state] = mark_state(Marker.GENERATED, step.node.f)
    for node in cursor.stack:
        marker = Marker.CURRENT if node is cursor.stack[-1] else Marker.PATH
        states[node.state] = mark_state(marker, node.f)
    return states


def create_legend(cursor: Cursor[Any]) -> Drawing:
    capabilities = cursor.search.capabilities
    has_open_nodes = capabilities.has_frontier or capabilities.has_stored_values
    labels = {
        Marker.CURRENT: _("current"),
        Marker.PATH: _("path"),
        Marker.VISITED: _("closed") if capabilities.has_frontier else _("backtracked"),
        Marker.GENERATED: _("open") if has_open_nodes else _("pruned"),
    }
    if capabilities.has_frontier and cursor.step.pruned:
        labels[Marker.DEAD_END] = _("pruned")
    entries = []
    for marker, label in labels.items():
        swatch = Drawing(16 + 16j, draw_box(8 + 8j, 14 + 14j, MARKER_STYLES[marker], 3))
        entries.append(stack_horizontally([swatch, create_label(label, 12)], 3))
    return stack_horizontally(entries, 14)
