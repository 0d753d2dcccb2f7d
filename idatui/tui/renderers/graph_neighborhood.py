"""The view of a graph that is too large to draw: the path to one node, and its successors."""

from itertools import pairwise
from typing import NamedTuple

from textual.geometry import Size

from idatui.core.formatting import format_cost
from idatui.i18n import _, format_thousands
from idatui.tui import theme
from idatui.tui.renderers.graph_labels import create_node_label, get_graph
from idatui.tui.renderers.overlay import SearchOverlay
from idatui.tui.segments import Line, get_visible_range, make_line

_MAX_ANCESTOR_COUNT = 2
_MIN_HEIGHT_FOR_ANCESTORS = 8


class NeighborhoodRow(NamedTuple):
    line: Line
    node: str | None = None


def render_neighborhood(overlay: SearchOverlay, size: Size) -> list[NeighborhoodRow]:
    graph = get_graph(overlay.document)
    ancestor_count = max(0, min(_MAX_ANCESTOR_COUNT, size.height - _MIN_HEIGHT_FOR_ANCESTORS))
    path = _get_path_tail(overlay, ancestor_count + 1)
    rows = [NeighborhoodRow([])]
    for node, child in pairwise(path):
        cost = min(cost for target, cost in graph.successors[node] if target == child)
        rows.append(_create_node_row(overlay, " ", node))
        rows.append(NeighborhoodRow(make_line(f"   ║ {format_cost(cost)}", theme.ACCENT)))
    rows.append(_create_node_row(overlay, " ", path[-1]))

    moves = graph.successors[path[-1]]
    targets = [target for target, _cost in moves]
    focus = targets.index(overlay.highlighted_state) if overlay.highlighted_state in targets else 0
    visible = get_visible_range(len(moves), focus, max(1, size.height - len(rows) - 1))
    costs = {index: format_cost(moves[index][1]) for index in visible}
    cost_width = max(map(len, costs.values()), default=0)
    for index, text in costs.items():
        branch = "╰" if index == len(moves) - 1 else "├"
        prefix = f"   {branch}─{text:─>{cost_width}}─▶"
        rows.append(_create_node_row(overlay, prefix, targets[index]))
    if hidden_count := len(moves) - len(visible):
        text = _("and {count} more").format(count=format_thousands(hidden_count))
        rows.append(NeighborhoodRow(make_line("   " + text, theme.DIM)))
    return rows


def _get_path_tail(overlay: SearchOverlay, length: int) -> list[str]:
    """Return at most `length` states, ending with the one whose successors are listed."""
    node = overlay.displayed_node
    if node is None and overlay.cursor:
        node = overlay.cursor.step.top
    if node is None or overlay.selected_state is not None:
        return [overlay.focused_state or get_graph(overlay.document).nodes[0]]
    states: list[str] = []
    while node and len(states) < length:
        states.insert(0, node.state)
        node = node.parent
    return states


def _create_node_row(overlay: SearchOverlay, prefix: str, node: str) -> NeighborhoodRow:
    label = create_node_label(overlay, node)
    text = label.brackets[0] + label.title + label.estimate + label.brackets[1]
    return NeighborhoodRow(make_line(prefix, theme.DIM) + make_line(text, label.style), node)
