"""Loading shows progress and can be canceled, and the renderers handle edge cases."""

import threading
from dataclasses import replace

import pytest

from idatui import domains
from idatui.documents.worker_thread import check_interruption
from idatui.loading import read_file
from idatui.tui import file_loading
from tests.oracle import CASES
from tests.tui.app_driver import open_tracer


class BlockingReader:
    """A `read_file` that does not return for `large.graph` until `release_event` is set."""

    def __init__(self):
        self.release_event = threading.Event()
        self.threads = []

    def __call__(self, path, flags):
        if path.name == "large.graph":
            self.threads.append(threading.current_thread())
            while not self.release_event.wait(0.001):
                check_interruption()
        return read_file(path, flags)

    def has_running_threads(self):
        for thread in self.threads:
            thread.join(5)
        return any(thread.is_alive() for thread in self.threads)


@pytest.fixture
def reader(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "large.graph").write_text("title: Two nodes\nstart: A\ngoal: B\nA -> B: 1\n")
    blocking_reader = BlockingReader()
    monkeypatch.setattr(file_loading, "read_file", blocking_reader)
    yield blocking_reader
    blocking_reader.release_event.set()


async def test_preview_appears_when_the_file_has_been_read(reader):
    async with open_tracer() as driver:
        await driver.press("l", wait=False)
        assert "Reading large.graph…" in await driver.press("l a r g e", wait=False)
        reader.release_event.set()
        assert "Two nodes" in await driver.get_text()


async def test_escape_cancels_loading_and_its_threads(reader):
    async with open_tracer() as driver:
        await driver.press("space l", wait=False)
        await driver.press("l a r g e enter", wait=False)
        assert type(driver.app.screen).__name__ == "ProgressModal"
        await driver.press("escape", wait=False)
        assert type(driver.app.screen).__name__ == "OpenFileModal"
        assert "Step 2 " in await driver.press("escape")
        assert driver.session.document.name == "wall-in-the-way"
        assert reader.threads
        assert not reader.has_running_threads()


async def test_slow_file_opens_when_it_has_been_read(reader):
    async with open_tracer() as driver:
        await driver.press("l l a r g e enter", wait=False)
        reader.release_event.set()
        await driver.get_text()
        assert "Two nodes" in await driver.get_text()
        assert driver.session.document.name == "large"
        assert len(driver.app.screen_stack) == 1


async def test_late_error_is_shown_and_keeps_the_search(reader, tmp_path):
    (tmp_path / "large.graph").write_text("start: A\ngoal: B\nA -> B: -1\n")
    async with open_tracer(size=(50, 24)) as driver:
        await driver.press("space l l a r g e enter", wait=False)
        reader.release_event.set()
        await driver.get_text()
        assert "large.graph" in str(driver.app.screen.query_one("#error").content)
        assert "Step 2 " in await driver.press("escape")


async def test_large_planning_task_steps():
    async with open_tracer(CASES / "slow/ferry-70.pddl") as driver:
        await driver.press("space space space", wait=False)
        assert driver.session.step_number == 4


async def test_kind_without_a_renderer_shows_the_state_as_text(monkeypatch):
    kinds = dict(domains.PROBLEM_KINDS)
    kinds["graph"] = replace(kinds["graph"], renderer="state")
    monkeypatch.setattr(domains, "PROBLEM_KINDS", kinds)
    async with open_tracer("romania") as driver:
        text = await driver.press("space")
        assert "State" in text.splitlines()[2]
        assert text.count("Arad") >= 2


async def test_every_row_of_tiles_is_shown_on_a_small_terminal(tmp_path):
    path = tmp_path / "small.tiles"
    path.write_text("1 2 3\n4 5 6\n7 0 8\n")
    async with open_tracer(path, size=(40, 12)) as driver:
        cells = [cell.split() for cell in driver.text.split("│")]
        assert {cell[0] for cell in cells if cell} >= set("12345678"), driver.text
