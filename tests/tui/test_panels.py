"""Browsing a run: scrolling, focus, layout and the replay of a path."""

import itertools
import re

import pytest
from textual import events
from textual.geometry import Size

from idatui.session import search_session
from idatui.tui.screens.tracer_layout import LayoutRequest, PanelName, arrange_panels
from idatui.tui.widgets.event_log import EventLog
from idatui.tui.widgets.iteration_table import IterationTable
from idatui.tui.widgets.problem_view import ProblemView
from idatui.tui.widgets.pseudocode import Pseudocode
from idatui.tui.widgets.search_tree import SearchTree
from idatui.tui.widgets.stack_table import StackTable
from tests.oracle import CASES
from tests.tui.app_driver import open_tracer

FOCUS_STACK = "tab"


def get_rows(driver, widget_class):
    """Return the non-empty rows inside a panel's border, with single spaces."""
    region = driver.app.screen.query_one(widget_class).region.shrink((1, 1, 1, 1))
    rows = (driver.terminal.display[y][region.x : region.right] for y in region.line_range)
    return [" ".join(row.split()) for row in rows if row.strip()]


async def test_tab_cycles_the_focus_from_the_log():
    async with open_tracer() as driver:
        for expected in EventLog, StackTable, IterationTable, SearchTree, Pseudocode, ProblemView:
            assert isinstance(driver.app.focused, expected)
            assert driver.app.focused.region
            await driver.press("tab")
        assert isinstance(driver.app.focused, EventLog)


@pytest.mark.parametrize(
    ("label", "expected"),
    [("Iterations", IterationTable), ("Tree", SearchTree), ("Code", Pseudocode)],
)
async def test_click_on_a_tab_opens_that_tab(label, expected):
    async with open_tracer() as driver:
        await driver.click_text(label)
        assert isinstance(driver.app.focused, expected)
        await driver.click_text("Log")
        assert isinstance(driver.app.focused, EventLog)


@pytest.mark.parametrize(
    ("keys", "step"),
    [
        ("up up enter", 10),
        ("down down enter", 14),
        ("up escape enter", 12),
        ("pageup " * 9 + "enter", 1),
        ("pagedown " * 9 + "enter", 23),
        ("space space up enter", 13),
        ("up up enter backspace", 12),
    ],
)
async def test_enter_goes_to_the_selected_log_row(keys, step):
    async with open_tracer(step=12) as driver:
        assert f"Step {step} of" in await driver.press(keys)


@pytest.mark.parametrize("algorithm", ["ida", "rbfs"])
async def test_log_scrolls_to_steps_that_the_cursor_has_not_retained(algorithm):
    async with open_tracer("walled-off", step=700, algorithm=algorithm) as driver:
        await driver.press("up " + "pageup " * 90)
        rows = get_rows(driver, EventLog)
        numbers = [int(row.split()[0]) for row in rows]
        assert numbers == list(range(numbers[0], numbers[0] + 5))
        assert numbers[-1] < 300
        await driver.press(f"g {' '.join(str(numbers[-1]))} enter")
        assert get_rows(driver, EventLog) == rows


async def test_wheel_scrolls_the_log_and_a_click_goes_to_a_step():
    async with open_tracer(step=20) as driver:
        position = driver.find_text("19 visit")
        for _index in range(4):
            await driver.send_mouse(events.MouseScrollUp, *position)
        assert "Step 4 of" in await driver.click_text(" 4 visit")


async def test_log_keeps_f_and_whole_step_numbers():
    async with open_tracer("cup", step=408_270) as driver:
        await driver.press()
        rows = get_rows(driver, EventLog)
        assert [row.split()[0] for row in rows[-3:]] == ["408,268", "408,269", "408,270"]
        assert all(" f " in row for row in rows if "backtrack" not in row)


async def test_log_shows_offsets_from_a_step_number_too_long_for_a_row(monkeypatch):
    monkeypatch.setattr(search_session, "COUNTING_SECONDS", 3600)
    async with open_tracer(CASES / "long/pocket-40.board") as driver:
        assert " 0 = ~7.27e23 " in await driver.press("end")
        assert [row.split()[0] for row in get_rows(driver, EventLog)[-3:]] == ["-2", "-1", "0"]
        await driver.press("f")
        assert get_rows(driver, EventLog)[-1].startswith("727,056,093,013,845,528,516,839 found")


async def test_f_maximizes_the_focused_panel_and_escape_restores_it():
    async with open_tracer(step=20) as driver:
        expected = await driver.press()
        assert "Board" not in await driver.press("f")
        assert driver.app.focused.region.size == (80, 16)
        assert await driver.press("escape") == expected


async def test_selecting_a_stack_row_shows_its_state():
    async with open_tracer("eight-easy", step=2) as driver:
        start_rows = get_rows(driver, ProblemView)
        await driver.press("end")
        assert get_rows(driver, ProblemView)[1:] != start_rows[1:]
        assert "Showing start, at depth 0" in await driver.press(FOCUS_STACK + " pageup" * 3)
        assert get_rows(driver, ProblemView)[1:] == start_rows[1:]
        assert "Found a path" in await driver.press("escape")


async def test_tree_scrolls_back_to_the_root():
    async with open_tracer("cup", step=200) as driver:
        await driver.press("end tab tab tab")
        assert not get_rows(driver, SearchTree)[1].startswith("1 ▶")
        await driver.press("up")
        await driver.press("pageup " * 40)
        assert get_rows(driver, SearchTree)[1].startswith("1 ▶")


async def test_tree_has_a_column_for_each_value():
    async with open_tracer(step=5) as driver:
        await driver.press("tab tab tab")
        rows = get_rows(driver, SearchTree)
        assert rows[0] == "# g h f"
        assert rows[-1].endswith("× (1,2) 3 3.16 6.16")


@pytest.mark.parametrize("algorithm", ["ida", "astar", "rbfs", "bts"])
async def test_path_is_replayed_move_by_move(algorithm):
    async with open_tracer("romania", algorithm=algorithm) as driver:
        assert "Move 0 of 4: Arad" in await driver.press("P left")
        assert "Move 1 of 4: Sibiu" in await driver.press("space")
        assert "Move 4 of 4: Bucharest" in await driver.press("space " * 9)
        assert "Move 3 of 4: Pitesti" in await driver.press("left")
        assert "Step 1 of" in await driver.press("escape")


async def test_replay_without_a_path_shows_a_message():
    async with open_tracer("walled-off") as driver:
        assert "none to replay" in await driver.press("P")


async def test_frontier_is_best_first_with_a_closed_list():
    async with open_tracer("romania", step=9, algorithm="astar") as driver:
        _header, *rows, closed = get_rows(driver, StackTable)
        f_values = [int(re.findall(r"\d+", row)[3]) for row in rows]
        assert f_values == sorted(f_values)
        assert len(f_values) > 2
        assert rows[0].startswith("▶")
        assert closed == "Closed: Arad, Sibiu"


async def test_heat_map_names_its_iteration():
    async with open_tracer(step=15) as driver:
        assert "visits in iteration 2" in await driver.press("v")


async def test_small_problem_leaves_a_large_terminal_to_the_panels():
    async with open_tracer("eight-easy", size=(200, 50)) as driver:
        screen = driver.app.screen
        assert screen.query_one(ProblemView).region.area < 70 * 20
        assert screen.query_one(EventLog).region.height == 42


def test_panels_tile_the_area_and_include_the_focused_one():
    sizes = [(40, 6), (63, 16), (80, 16), (110, 24), (120, 28), (200, 42), (300, 80)]
    panel_sets = [
        list(PanelName),
        [PanelName.LOG, PanelName.CODE, PanelName.STACK, PanelName.PROBLEM],
    ]
    for size, names, problem_size, is_log_scrolled in itertools.product(
        sizes, panel_sets, [(20, 8), (90, 20), (999, 999)], [False, True]
    ):
        for focused in names:
            request = LayoutRequest(
                size=Size(*size),
                panels=[focused, *(name for name in names if name is not focused)],
                is_maximized=False,
                is_log_scrolled=is_log_scrolled,
                stack_row_count=3,
                min_side_width=31,
                get_problem_size=lambda size, limit=problem_size: Size(
                    *map(min, size, limit, strict=True)
                ),
                get_compact_problem_width=lambda size: size.width // 2,
            )
            placements = arrange_panels(request)
            regions = [placement.region for placement in placements.values()]
            assert sum(region.area for region in regions) == request.size.area
            assert not any(a.overlaps(b) for a, b in itertools.combinations(regions, 2))
            assert focused in placements or (focused is PanelName.LOG and not is_log_scrolled)
