import pytest

import idatui
from idatui.report.exporters import export_steps
from idatui.session import search_session
from tests.tui.app_driver import open_tracer


@pytest.mark.parametrize(
    ("algorithm", "step", "expected_texts"),
    [
        ("dls", 3, ["DLS · Limit 10", "Limit 10"]),
        ("iddfs", 999, ["not the cheapest, which costs 418"]),
        ("astar", 7, ["Frontier", "Open 2", "Closed 2", "+ open"]),
        ("rbfs", 5, ["bound 447", "Fagaras 415", "417 is backed up"]),
        ("bts", 30, ["Probe 4", "doubling", "[415,inf]", "try twice 415: 830"]),
    ],
)
async def test_algorithm_has_its_own_counters_and_steps_back(algorithm, step, expected_texts):
    async with open_tracer("romania", step=step, algorithm=algorithm) as driver:
        screen = await driver.press("left space")
        assert all(text in " ".join(screen.split()) for text in expected_texts)
        assert await driver.press("home backspace left space") == screen


@pytest.mark.parametrize(
    ("options", "title"),
    [({}, "Stack"), ({"style": "lifo"}, "Agenda"), ({"algorithm": "astar"}, "Frontier")],
)
async def test_stack_title_is_set_from_step_1(options, title):
    async with open_tracer(**options) as driver:
        assert f"╭ {title} " in await driver.press("home")
        assert f"╭ {title} " in await driver.press("space")


async def test_inapplicable_option_is_hidden_but_kept():
    async with open_tracer() as driver:
        assert "p rounding" not in await driver.press("a")
        assert "rounding does not apply to dls" in await driver.press("p")
        assert "p rounding" in await driver.press("A")
        assert driver.session.document.settings.rounding == "ceil"


async def test_uncountable_run_suggests_the_repeat_table(home_directory, monkeypatch):
    monkeypatch.setattr(search_session, "COUNTING_SECONDS", 0.2)
    (home_directory / "large.board").write_text(
        "heuristic: zero\nS" + "\n".join(["." * 15] * 15)[1:-1] + "G"
    )
    async with open_tracer("large.board") as driver:
        assert "T adds a repeat table" in await driver.press()
        assert "Found a path of cost 28" in await driver.press("T end")


async def test_comparing_and_choosing_a_row():
    async with open_tracer("romania") as driver:
        screen = " ".join((await driver.press("x")).split())
        assert "IDA* 418 yes 6 14 20 5" in screen
        assert "IDDFS 450 no" in screen
        assert "A* makes 6 visits but holds 10 nodes" in screen
        assert "Perfect (true cost) 418 yes 1" in " ".join((await driver.press("tab")).split())
        assert "RBFS · Given" in await driver.press("left " + "up " * 6 + "enter")


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs", "greedy"])
async def test_state_breakpoint_stops_at_the_opening_and_at_the_visit(algorithm):
    async with open_tracer("romania", algorithm=algorithm) as driver:
        await driver.press("b enter S i b i u enter escape")
        events = []
        for key in ("c", "c", "C"):
            assert "Stopped at a breakpoint" in await driver.press(key)
            step = driver.session.search_session.cursor.step
            events.append((step.kind, step.state))
        assert events == [("open", "Sibiu"), ("visit", "Sibiu"), ("open", "Sibiu")]


async def test_long_frontier_export_lists_open_and_closed_from_the_current_step(home_directory):
    board = "S" + "\n".join(["." * 80] * 80)[1:-1] + "G"
    (home_directory / "large.board").write_text(board)
    async with open_tracer("large.board", step=12_700, algorithm="bfs") as driver:
        await driver.press()
        assert "Wrote large-trace.md" in await driver.press("W enter enter")
        search = driver.session.search_session.search
    expected_lines = list(export_steps("markdown", search, "", idatui.trace(search, 12_700)))
    lines = (home_directory / "large-trace.md").read_text().splitlines()
    assert lines[1:] == expected_lines[1:]
