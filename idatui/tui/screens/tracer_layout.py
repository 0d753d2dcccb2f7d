"""Divides the tracer's main area between the panels, by the size of their content."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from textual.geometry import Region, Size

from idatui.tui.screens.base import MIN_TWO_COLUMN_WIDTH

_MIN_LARGE_SIZE = Size(110, 24)
_MIN_COLUMN_WIDTH = 44
_MIN_ITERATIONS_WIDTH = 60
_MIN_LIST_HEIGHT = 5
_PREFERRED_LIST_HEIGHT = 7
_STACK_FRAME_HEIGHT = 3
"""The border and the header."""
_MIN_PANEL_HEIGHT = 8
_MIN_PROBLEM_HEIGHT = 12
_MIN_TALL_PANEL_HEIGHT = 15


class PanelName(Enum):
    """In the order of the focus cycle."""

    LOG = auto()
    STACK = auto()
    ITERATIONS = auto()
    TREE = auto()
    CODE = auto()
    PROBLEM = auto()


LOG, STACK, ITERATIONS, TREE, CODE, PROBLEM = PanelName
_TABBED_PANELS = (LOG, ITERATIONS, TREE, CODE)


class Placement(NamedTuple):
    region: Region
    tabs: Sequence[PanelName]
    """The panels that the title offers."""


@dataclass(frozen=True)
class LayoutRequest:
    size: Size
    panels: Sequence[PanelName]
    """Those that apply to the algorithm, most recently focused first."""
    is_maximized: bool
    is_log_scrolled: bool
    stack_row_count: int | None
    """The most rows that the stack has at any step, or None if that is unknown."""
    min_side_width: int
    get_problem_size: Callable[[Size], Size]
    """Maps the available size to the part that the problem's panel uses, border included."""
    get_compact_problem_width: Callable[[Size], int]
    """Maps a size to the width of the problem's panel when one column is beside it."""


def arrange_panels(request: LayoutRequest) -> dict[PanelName, Placement]:
    """Return the placement of each visible panel."""
    width, height = request.size
    focused = request.panels[0]
    if request.is_maximized:
        return {focused: Placement(request.size.region, _get_compact_tabs(request, focused))}
    if width >= _MIN_LARGE_SIZE.width and height >= _MIN_LARGE_SIZE.height:
        return _arrange_large(request)
    return {
        name: Placement(region, _get_compact_tabs(request, name))
        for name, region in _arrange_compact(request).items()
    }


def _get_compact_tabs(request: LayoutRequest, name: PanelName) -> list[PanelName]:
    return _filter_panels(request, _TABBED_PANELS) if name in _TABBED_PANELS else [name]


def _filter_panels(request: LayoutRequest, names: Sequence[PanelName]) -> list[PanelName]:
    return [name for name in names if name in request.panels]


def _get_stack_height(request: LayoutRequest, max_height: int, min_height: int) -> int:
    if request.stack_row_count is None:
        return max_height
    return min(max_height, max(min_height, request.stack_row_count + _STACK_FRAME_HEIGHT))


def _arrange_compact(request: LayoutRequest) -> dict[PanelName, Region]:
    """Show the problem beside the stack and one tab. The focus changes no panel's region."""
    area = request.size.region
    focused = request.panels[0]
    is_default = focused is PROBLEM or (focused is LOG and not request.is_log_scrolled)
    if area.width < MIN_TWO_COLUMN_WIDTH:
        return {PROBLEM if is_default else focused: area}
    problem, side = area.split_vertical(request.get_compact_problem_width(request.size))
    if side.height < 2 * _MIN_LIST_HEIGHT:
        return {PROBLEM: problem, STACK if is_default else focused: side}
    min_tab_height = max(_PREFERRED_LIST_HEIGHT, side.height // 3)
    max_stack_height = max(_MIN_LIST_HEIGHT, side.height - min_tab_height)
    stack, tab = side.split_horizontal(
        _get_stack_height(request, max_stack_height, _PREFERRED_LIST_HEIGHT)
    )
    tab_name = next(name for name in request.panels if name in _TABBED_PANELS)
    return {PROBLEM: problem, STACK: stack, tab_name: tab}


def _arrange_large(request: LayoutRequest) -> dict[PanelName, Placement]:
    """Give the problem the space that it uses, and the rest to two or three columns of panels."""
    area = request.size.region
    column_width = min(max(request.min_side_width, _MIN_COLUMN_WIDTH), area.width // 2)
    max_width = area.width - column_width
    problem_size = request.get_problem_size(Size(max_width, area.height - _MIN_PANEL_HEIGHT))
    left_width = min(max_width, max(problem_size.width, _MIN_ITERATIONS_WIDTH, area.width // 3))
    has_three_columns = area.width - left_width >= 2 * column_width
    if not has_three_columns:
        left_width = max(left_width, area.width - column_width - 16)
    left, right = area.split_vertical(left_width)
    problem, lower_left = left.split_horizontal(max(problem_size.height, _MIN_PROBLEM_HEIGHT))

    groups: list[tuple[Region, Sequence[PanelName]]] = [(problem, [PROBLEM])]
    tall_panels = _filter_panels(request, [TREE, CODE])
    if ITERATIONS not in request.panels:
        groups.append((lower_left, [tall_panels.pop()]))
    elif lower_left.height >= _MIN_PANEL_HEIGHT + _MIN_TALL_PANEL_HEIGHT:
        upper, lower = lower_left.split_horizontal(
            -max(_MIN_TALL_PANEL_HEIGHT, lower_left.height // 2)
        )
        groups += [(upper, [ITERATIONS]), (lower, [tall_panels.pop()])]
    elif lower_left.height >= _MIN_PROBLEM_HEIGHT and (
        lower_left.width >= _MIN_ITERATIONS_WIDTH + _MIN_COLUMN_WIDTH
    ):
        table, beside_table = lower_left.split_vertical(-_MIN_COLUMN_WIDTH)
        groups += [(table, [ITERATIONS]), (beside_table, [tall_panels.pop()])]
    else:
        groups.append((lower_left, [ITERATIONS]))

    if has_three_columns:
        right, log = right.split_vertical(right.width // 2)
        groups.append((log, [LOG]))
        lower_right_panels = tall_panels
    else:
        lower_right_panels = [LOG, *tall_panels]
    if lower_right_panels:
        right, lower_right = right.split_horizontal(
            _get_stack_height(request, right.height // 2, _MIN_PROBLEM_HEIGHT)
        )
        groups.append((lower_right, lower_right_panels))
    groups.append((right, [STACK]))
    return {
        min(names, key=request.panels.index): Placement(region, names) for region, names in groups
    }
