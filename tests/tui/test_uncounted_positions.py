"""The screen on a board whose path and cuts are known long before its totals."""

import re
from itertools import islice

import pytest
from rich.segment import Segment
from textual.color import Color

from idatui.cooperative import run_to_completion
from idatui.loading import read_file
from idatui.navigation import create_timeline
from idatui.session import search_session
from idatui.session.document_session import DocumentSession
from idatui.session.job_scheduler import JobScheduler
from idatui.session.navigation_commands import NavigationCommands
from idatui.tui.filters import TerminalCapabilities, TerminalFilter
from tests.oracle import CASES
from tests.tui.app_driver import open_tracer

HARD_BOARD = CASES / "hard/field-30-euclidean.board"
PLACEHOLDER = re.compile(r"1,000,000,\d{3}|999,999,\d{3}|1\.00?e9|1(\.00)? billion")
SIZE = (140, 40)


@pytest.fixture
def paused_count(monkeypatch):
    monkeypatch.setattr(search_session, "COUNTING_SECONDS", 0)


async def open_last_step(driver):
    run_to_completion(driver.session.search_session.timeline.find_cuts())
    return await driver.press("end")


async def test_jumps_need_no_count(paused_count):
    async with open_tracer(HARD_BOARD, SIZE) as driver:
        text = await open_last_step(driver)
        assert "Step ? of at least" in text
        assert "Iteration 1,107 of 1,107" in text
        assert "Depth 58" in text
        for keys, expected_text in [
            ("left left", "Depth 57"),
            ("[", "Iteration 1107."),
            ("[", "Iteration 1106."),
            ("space o", "Backtrack from (0,0)"),
            ("backspace", "Visit the start"),
            ("space u", "Depth 0"),
            ("]", "Iteration 1107."),
            ("up up enter", "Iteration 1,106 of"),
            ("tab tab up enter", "Iteration 1105."),
            ("tab", "Tree"),
            ("g", "This is step ? of"),
            ("escape home", "Step 1 of"),
        ]:
            text = await driver.press(keys)
            assert expected_text in text, keys
            assert not PLACEHOLDER.search(text), keys
        assert not driver.session.search_session.timeline.is_fully_counted


async def test_backspace_restores_an_uncounted_position_after_a_restart(paused_count):
    async with open_tracer(HARD_BOARD, SIZE) as driver:
        await open_last_step(driver)
        await driver.press("left left")
        position = driver.session.bookmark
        # The number that a draft stores.
        last_counted_step = driver.session.search_session.timeline.last_counted_step
        assert driver.session.step_number == last_counted_step.number
        await driver.press("p backspace")
        assert driver.session.bookmark == position
        assert "Depth 57" in driver.text


async def test_counters_become_exact_without_moving_the_cursor(paused_count):
    async with open_tracer(HARD_BOARD, SIZE) as driver:
        await open_last_step(driver)
        await driver.press("left left")
        position = driver.session.bookmark
        assert "Step 1,468,829,902,891 of 1,468,829,902,893" in await driver.press("n")
        assert driver.session.bookmark == position


async def test_editor_and_counters_mark_the_estimate(paused_count):
    async with open_tracer(HARD_BOARD, SIZE) as driver:
        timeline = driver.session.search_session.timeline
        for _slice in timeline.count_steps():
            if timeline.estimated_step_count:
                break
        assert re.search(r"Step ≈1\.\de12 of ≈1\.\de12", await driver.press("end"))
        text = await driver.press("e")
        assert re.search(r"Steps +≈1\.\de12", text)
        assert re.search(r"Iterations +1,107 ", text)
        assert re.search(r"Cost +58 ", text)


def test_log_rows_and_export_of_an_uncounted_position_match_the_count(paused_count):
    session = DocumentSession(read_file(CASES / "hard/field-30-diagonal.board", {}))
    current = session.search_session
    commands = NavigationCommands(session, current)
    commands.jump_to_iteration(40)
    while current.is_busy:
        session.run_slice()
    assert not current.cursor.is_exact
    number = current.cursor.step.number
    while (rows := current.request_steps(range(number - 300, number + 20))) is None:
        session.run_slice()
    exported_step = next(run_to_completion(current.iter_steps_from(current.position)))
    timeline = create_timeline(current.search)
    run_to_completion(timeline.count_steps(iterations=40))
    first_number = timeline.get_iteration(40).first_step
    expected_rows = islice(run_to_completion(timeline.iter_steps_from(first_number - 300)), 320)
    assert [(step.kind, step.state) for step in rows] == [
        (step.kind, step.state) for step in expected_rows
    ]
    assert exported_step.number == first_number


def test_endless_request_pauses_and_does_not_starve_the_count():
    def run_forever():
        while True:
            yield

    timeline = create_timeline(read_file(CASES / "long/cup.board", {}).create_search())
    scheduler = JobScheduler(timeline, 0.2)
    scheduler.request_value("endless", None, run_forever, 0, trial_seconds=0.01)
    while scheduler.is_busy:
        scheduler.run_turn(0.002)
    assert timeline.last_counted_step.number > 1
    assert scheduler.is_paused


@pytest.mark.parametrize("capability", ["is_ascii_only", "has_console_font"])
def test_estimate_and_rounded_total_have_different_markers(capability):
    terminal_filter = TerminalFilter(TerminalCapabilities(**{capability: True}))
    (segment,) = terminal_filter.apply([Segment("≈5 ~5")], Color(0, 0, 0))
    assert segment.text == "*5 ~5"
