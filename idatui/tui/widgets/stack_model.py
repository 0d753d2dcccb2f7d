"""The nodes that an algorithm holds: a stack, an agenda or a frontier."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from typing import Any

from idatui.core.formatting import format_cost, format_node_name, format_state_name
from idatui.core.search_rules import SearchRules
from idatui.core.step import VISIT, Node
from idatui.i18n import N_, _
from idatui.navigation.cursor import LOG_LENGTH, Cursor
lazy from idatui.algorithms.rbfs.search import RbfsFrame

_MAX_FOOTNOTE_ITEM_COUNT = 60
_MAX_SCANNED_STATE_COUNT = 2000


@dataclass(frozen=True)
class StackModel:
    title: str
    nodes: Sequence[Node[Any]]
    is_path: bool
    """Whether `nodes` is the whole path from the start. Otherwise it may be truncated."""
    is_best_first: bool = False
    """Whether the next node is the first of `nodes`, and not the last."""
    headers: tuple[str, ...] = ("g", "h", "f")
    get_values: Callable[[Node[Any]], tuple[float, ...]] | None = None
    """By default, `headers` are the names of `Node` attributes."""
    footnote: str = ""

    def format_values(self, node: Node[Any]) -> tuple[str, ...]:
        if self.get_values:
            return tuple(map(format_cost, self.get_values(node)))
        return tuple(format_cost(getattr(node, name)) for name in self.headers)


def get_cost_columns(search: SearchRules[Any]) -> tuple[str, ...]:
    """Return the names of the `Node` attributes that apply to the algorithm."""
    if not search.capabilities.uses_heuristic:
        return ("g",)
    return ("g", "h") if search.capabilities.priority == "h" else ("g", "h", "f")


def create_path_model(cursor: Cursor[Any], title: str = N_("Stack")) -> StackModel:
    return StackModel(_(title), cursor.stack, is_path=True, headers=get_cost_columns(cursor.search))


def create_stack_model(cursor: Cursor[Any], max_row_count: int) -> StackModel:
    search = cursor.search
    if search.capabilities.has_frontier:
        nodes = cursor.peek_frontier(max_row_count)
        footnote = _format_closed_list(cursor)
        return StackModel(
            _("Frontier"),
            nodes,
            is_path=False,
            is_best_first=True,
            headers=get_cost_columns(search),
            footnote=footnote,
        )
    if search.capabilities.has_stored_values:
        return _create_stored_value_model(cursor)
    if search.is_depth_bounded or search.settings.style == "recursive":
        return create_path_model(cursor)
    nodes = list(islice(_iter_agenda(cursor), max_row_count))
    return StackModel(_("Agenda"), nodes[::-1], is_path=False)


def _iter_agenda(cursor: Cursor[Any]) -> Iterator[Node[Any]]:
    """Yield the agenda from its top down."""
    f_limit = cursor.search.get_f_limit(cursor.step.cut)
    for node in islice(reversed(cursor.stack), _MAX_SCANNED_STATE_COUNT):
        yield from (child for child in cursor.iter_pending_children(node) if child.f <= f_limit)


def _format_closed_list(cursor: Cursor[Any]) -> str:
    """List the closed states in order of visit, or only the latest if there are too many."""
    if cursor.search.is_enumerable and cursor.step.visited <= _MAX_SCANNED_STATE_COUNT:
        states = cursor.get_closed_states()
        names = [format_state_name(cursor.search.problem, state) for state in states]
        template = _("Closed: {nodes}")
    else:
        steps = reversed(cursor.get_recent_steps(LOG_LENGTH))
        names = [format_node_name(cursor.search, step.node) for step in steps if step.kind is VISIT]
        template = _("Closed most recently: {nodes}")
    return template.format(nodes=", ".join(names)) if names else ""


def _create_stored_value_model(cursor: Cursor[Any]) -> StackModel:
    top_frame = cursor.step.get_detail(RbfsFrame)
    values_by_depth = {}
    frame = top_frame
    while frame:
        values_by_depth[frame.node.depth] = (frame.node.f, frame.stored_value, frame.bound)
        frame = frame.parent_frame
    footnote = ""
    if top_frame and top_frame.children:
        ranked = sorted(zip(top_frame.values, top_frame.children, strict=True), key=itemgetter(0))
        items = [
            f"{format_node_name(cursor.search, child)} {format_cost(value)}"
            for value, child in ranked[:_MAX_FOOTNOTE_ITEM_COUNT]
        ]
        footnote = _("Children's F: {values}").format(values=", ".join(items))
    return StackModel(
        _("Stack"),
        cursor.stack,
        is_path=True,
        headers=("f", "F", _("bound")),
        get_values=lambda node: values_by_depth[node.depth],
        footnote=footnote,
    )
