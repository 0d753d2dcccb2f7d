import math
import os
from pathlib import Path

import pytest

from idatui.session import search_session
from idatui.tui.filters import TerminalCapabilities
from tests.oracle import CASES
from tests.tui.app_driver import open_tracer

SNAPSHOTS = Path(__file__).parent / "snapshots"
UNCOUNTABLE_BOARD = (
    "S" + "." * 19 + "\n" + ("." * 20 + "\n") * 17 + "." * 18 + "##\n" + "." * 18 + "#G"
)


def get_settings(driver):
    document = driver.session.document
    return document.heuristic, document.settings.rounding, document.settings.moves


@pytest.mark.parametrize(
    ("name", "keys", "options"),
    [
        ("step-8", "space " * 7, {}),
        ("found-ascii", "end", {"capabilities": TerminalCapabilities(is_ascii_only=True)}),
        ("log", "up up", {"step": 12}),
        ("tree", "tab tab tab", {"step": 12}),
        ("no-color", "", {"step": 8, "capabilities": TerminalCapabilities(has_color=False)}),
        ("frontier", "", {"file": "romania", "step": 12, "algorithm": "astar"}),
        ("iterations", "end tab tab up", {"file": "cup"}),
        ("large", "", {"file": "cup", "step": 408_270, "size": (160, 48)}),
        ("small", "", {"step": 8, "size": (60, 16)}),
    ],
)
async def test_snapshot(name, keys, options):
    async with open_tracer(**options) as driver:
        await driver.press()
        for key in keys.split():  # In a burst, a later key could arrive before a jump ends.
            await driver.press(key)
        screen = driver.get_styled_text()
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (SNAPSHOTS / f"{name}.txt").write_text(screen, encoding="utf-8")
    assert screen == (SNAPSHOTS / f"{name}.txt").read_text(encoding="utf-8")


async def test_run_edit_save_and_reopen(home_directory):
    async with open_tracer() as driver:
        assert "Step 1 of 23    Iteration 1 of 2    Cut 5" in await driver.press()
        screen = await driver.press("+ + + + + + r")
        assert "Cut 7" in screen
        assert "Found a path of cost 7" in screen
        await driver.press("e up left left space down down space e")
        assert "Found a path of cost 9" in await driver.press("end")
        assert "Wrote wall-in-the-way.board" in await driver.press("w enter")
    async with open_tracer(home_directory / "wall-in-the-way.board") as driver:
        screen = await driver.press("end")
        assert "Found a path of cost 9" in screen
        assert "A wall in the way" in screen
        assert get_settings(driver) == ("euclidean", "ceil", 4)


async def test_screen_is_independent_of_the_route_to_a_step():
    async with open_tracer("walled-off") as driver:
        stepped = await driver.press("space " * 299)
        await driver.press("end g")
        assert await driver.submit_text("300") == stepped
        await driver.press("g")
        await driver.submit_text("600")
        assert await driver.press("left " * 300) == stepped


@pytest.mark.parametrize(
    ("keys", "step"),
    [
        ("space space o", 10),
        ("space space space space u", 7),
        ("space space space space o", 6),
        ("]", 14),
        ("] ]", 23),
        ("end [", 14),
        ("end [ [", 1),
        ("end home", 1),
        ("space space end backspace", 3),
        ("tab tab down enter", 14),
        ("left", 1),
        ("g 1 5 enter space", 16),
        ("g 1 5 enter g 3 enter space left left", 2),
        ("G 4 enter", 4),
        ("end space", 23),
        ("g 9 9 enter", 23),
        ("b down down space escape c c", 8),
        ("b down down space escape end C", 11),
        ("b down enter 3 enter c", 18),
        ("b enter 1 , 2 enter c c", 18),
        ("b up up space c", 7),
        ("i right up b i c", 8),
        ("i right up b i + + + + + + r", 8),
        ("? ]", 14),
    ],
)
async def test_keys_reach_a_step(keys, step):
    async with open_tracer() as driver:
        assert f"Step {step} of 23" in await driver.press(keys)


async def test_setting_change_restarts_and_backspace_reverts():
    async with open_tracer(step=8) as driver:
        screen = await driver.press("h")
        assert "Step 1 of" in screen
        assert "heuristic: chebyshev" in screen.lower()
        await driver.press("p m")
        assert get_settings(driver) == ("chebyshev", "exact", 8)
        screen = await driver.press("backspace backspace backspace")
        assert "Step 8 of 23" in screen
        assert get_settings(driver) == ("euclidean", "ceil", 4)


async def test_default_heuristic_follows_the_moves():
    async with open_tracer("swamp") as driver:
        await driver.press("m")
        assert get_settings(driver) == ("octile", "exact", 8)


async def test_suboptimal_path_is_reported():
    async with open_tracer("overestimate") as driver:
        screen = await driver.press("end")
        assert "not the cheapest, which costs 7.24" in " ".join(screen.split())
        assert "overestimates" in screen


async def test_unreachable_goal_is_reported_at_step_1():
    async with open_tracer("walled-off") as driver:
        assert "no path" in await driver.press()


async def test_large_step_numbers_are_shown_exactly(monkeypatch):
    monkeypatch.setattr(search_session, "COUNTING_SECONDS", 3600)
    async with open_tracer(CASES / "long/pocket-40.board") as driver:
        assert "727,056,093,013,845,528,516,839" in await driver.press()
        await driver.press("g")
        await driver.submit_text("484704062009230352344559")
        assert "step 484,704,062,009,230,352,344,559 of" in await driver.press("g")


async def test_inspector_shows_h_true_cost_and_visits():
    async with open_tracer(step=8) as driver:
        screen = await driver.press("i down right")
        assert (
            "At (2,2), h = 3 falls short of the true cost, 5. Iteration 1 visits it once." in screen
        )
        assert "visited once" in await driver.press("v")


async def test_uncounted_run_shows_a_lower_bound_and_handles_keys(home_directory, monkeypatch):
    monkeypatch.setattr(search_session, "COUNTING_SECONDS", 0.05)
    (home_directory / "large.board").write_text(UNCOUNTABLE_BOARD)
    async with open_tracer("large.board") as driver:
        assert "At least" in await driver.press()
        assert "Esc cancels" in await driver.press("end", wait=False)
        assert "Step 2 of at least" in await driver.press("escape space")
        assert "Counting: at least" in await driver.press("n", wait=False)
        assert "At least" in await driver.press("n")


async def test_playback_pauses():
    async with open_tracer("five-walls") as driver:
        assert "Running: maximum speed" in await driver.press("+ + + + + + r", wait=False)
        while driver.session.step_number == 1:
            await driver.pilot.pause(0.01)
        assert "Paused" in await driver.press("r")
        assert 1 < driver.session.step_number < math.inf


async def test_step_keys_during_a_pending_jump_are_queued(monkeypatch):
    monkeypatch.setattr(search_session, "_SYNCHRONOUS_WORK_SECONDS", 0)
    async with open_tracer("cup") as driver:
        screen = await driver.press("g 5 e 5 enter space space space left")
        assert "Step 500,002 of" in screen


async def test_pending_jump_survives_other_keys_until_escape(home_directory):
    (home_directory / "large.board").write_text(UNCOUNTABLE_BOARD)
    async with open_tracer("large.board") as driver:
        screen = await driver.press("end space", wait=False)
        assert "Queued: +1" in " ".join(screen.split())
        assert "has to wait for the jump" in await driver.press("o", wait=False)
        assert driver.session.search_session.is_seeking
        screen = await driver.press("escape", wait=False)
        assert "The jump is canceled" in screen
        assert "Step 1 of" in screen


async def test_mouse_on_footer_and_timeline():
    async with open_tracer() as driver:
        assert "Step 2 of" in await driver.click_text("space step")
        assert "Step 23 of" in await driver.click(76, 22)
        assert "Step 14 of" in await driver.click_text("┼")
        assert driver.text.split("\n")[22].startswith(" 1 ━")


async def test_roles_have_distinct_styles():
    async with open_tracer(step=8) as driver:
        assert driver.get_style_at(*driver.find_text("@ current")) == "black on brown"
        assert driver.get_style_at(*driver.find_text("→ path")) == "black on cyan"
        assert driver.get_style_at(*driver.find_text("prune     (1,1)")) == "red"
        assert driver.get_style_at(*driver.find_text("8 of 23")) == "bold"
        assert driver.get_style_at(*driver.find_text("╭ Log")) == "cyan"
        assert driver.get_style_at(*driver.find_text("╭ Stack")) == "dim"


async def test_dialog_is_filtered_for_ascii_and_no_color():
    capabilities = TerminalCapabilities(is_ascii_only=True, has_color=False)
    async with open_tracer(capabilities=capabilities) as driver:
        screen = await driver.press("g x enter")
        assert "not a whole number" in screen
        assert screen.isascii()
        styles = {driver.get_style_at(x, y) for x in range(80) for y in range(24)}
        assert set(" ".join(styles).split()) <= {"bold", "dim", "reverse"}
