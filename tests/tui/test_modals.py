"""Settings, breakpoints, comparison, help, lesson and palette, by keys."""

import re

import pytest

from idatui.algorithms import ALGORITHMS
from idatui.domains import PROBLEM_KINDS
from idatui.examples import get_bundled_examples
from idatui.i18n import override_language
from idatui.options import OPTIONS
from idatui.tui.bindings import PALETTE, get_enabled_bindings
from idatui.tui.filters import TerminalCapabilities
from tests.pty_process import PtyProcess
from tests.tui.app_driver import open_tracer

DIALOG_TITLES = {
    "l": "Load", "w": "Write", "W": "Export", "s": "Settings", "b": "Breakpoints",
    "x": "Compare", "?": "Keys", "L": "How IDA* works", "ctrl+p": "Commands",
}  # fmt: skip
MAX_DIALOG_BYTES = 10_000


def join_words(text):
    """Return the words of a screen, without borders, scrollbars and line breaks."""
    return " ".join(re.sub("[│▁-█]", " ", text).split())


def test_every_choice_has_a_label():
    for option in OPTIONS.values():
        words = {choice for choice in option.choices if not choice.isdigit()}
        assert words <= set(option.labels), option.name
    for kind in PROBLEM_KINDS.values():
        assert set(kind.get_heuristics()) <= set(OPTIONS["heuristic"].labels)


async def test_option_labels_are_translated():
    with override_language("es"):
        async with open_tracer() as driver:
            assert "Euclídea · Al siguiente entero" in driver.text
            assert "Al siguiente entero (Pathdemo)" in await driver.press("s")
            assert "Redondeo: Exacto." in await driver.press("escape p")


async def test_settings_show_only_applicable_options():
    async with open_tracer("romania") as driver:
        text = await driver.press("s")
        assert "Rounding" in text
        assert "Moves" not in text
        assert "Limit" not in text
        text = await driver.press("right")
        assert driver.session.document.settings.algorithm == "dls"
        assert "Limit" in text
        assert "Rounding" not in text
        await driver.press("left s space")
        assert driver.session.document.settings.algorithm == "ida"
        assert driver.session.step_number == 2


async def test_settings_reject_an_invalid_value_and_accept_a_valid_one():
    async with open_tracer() as driver:
        assert "weight cannot be 'sq'" in await driver.press("s down down enter s q enter")
        await driver.press("ctrl+u 1 , 5 enter enter 9 escape")
        assert driver.session.document.settings.weight == 1.5
        await driver.press("escape backspace")
        assert driver.session.document.settings.weight == 1


async def test_accepting_an_unedited_long_note_keeps_it(home_directory):
    note = "word " * 400 + "end"
    (home_directory / "a.board").write_text(f"note: {note}\n\nS.G\n")
    async with open_tracer("a.board") as driver:
        await driver.press("s up enter enter")
        assert driver.session.document.note == note


async def test_click_changes_a_setting():
    async with open_tracer() as driver:
        await driver.press("s")
        await driver.click_text("no diagonals")
        assert driver.session.document.settings.moves == 8


@pytest.mark.parametrize(
    ("keys", "expected_step"),
    [
        ("b enter 1 , 3 enter c", 19),
        ("b down enter 2 enter c", 4),
        ("b tab tab space c c c", 11),
        ("end b up up space C", 13),
        ("b down enter 2 enter x down down down down down space c", 7),
    ],
)
async def test_breakpoints_stop_the_run(keys, expected_step):
    async with open_tracer() as driver:
        for key in keys.split():
            await driver.press(key)
        assert driver.session.step_number == expected_step


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_comparison_bars_are_under_their_columns(size):
    async with open_tracer(size=size) as driver:
        text = await driver.press("x up") + await driver.press("down")
        assert all(algorithm.full_name in text for algorithm in ALGORITHMS.values())
        header_ends = [driver.find_text(name)[0] + len(name) for name in ("Visits", "Held")]
        _x, y = driver.find_text("IDDFS")
        assert re.search(r"571 +8 ", driver.terminal.display[y])
        visits, held = re.finditer("━+", driver.terminal.display[y + 1])
        assert [visits.end(), held.end()] == header_ends
        assert len(visits[0]) > len(held[0])


async def test_comparison_names_the_cause_of_a_stop():
    async with open_tracer(algorithm="dls", limit="2") as driver:
        assert "Stopped (depth limit): DLS" in join_words(await driver.press("x"))


async def test_comparison_traces_the_selected_variant():
    async with open_tracer(step=8) as driver:
        assert "Tracing Manhattan" in await driver.press("x tab enter")
        await driver.press("backspace x down enter")
        assert driver.session.document.settings.repeats == "table"
        assert driver.session.modal_job is None
        await driver.press("backspace")
        assert (driver.session.document.heuristic, driver.session.step_number) == ("euclidean", 8)


async def test_help_lists_every_binding_under_a_heading():
    async with open_tracer(size=(160, 50)) as driver:
        bindings = [binding for binding in get_enabled_bindings(driver.app.screen) if binding.id]
        text = await driver.press("?")
        for binding in bindings:
            assert binding.tooltip in text
            assert binding.group.description in text


async def test_help_scrolls_and_closes_with_the_key_that_opened_it():
    async with open_tracer("lecture") as driver:
        assert "suspend" not in await driver.press("?")
        assert "suspend" in await driver.press("pagedown")
        assert "Keys" in await driver.press("? e ctrl+g")
        assert "Keys" not in await driver.press("ctrl+g")


async def test_key_pressed_in_help_acts_in_order():
    async with open_tracer() as driver:
        await driver.press("? g 1 5 enter ? space ? q")
        assert driver.session.step_number == 16
        assert driver.app.return_code is None


async def test_lesson_states_the_figures_of_the_examples():
    async with open_tracer("romania", size=(80, 100)) as driver:
        text = join_words(await driver.press("L"))
        for expected in (
            "The cut is 5, the h of S. The search visits the 3 cells",
            "prunes 6 nodes",
            "rounds 6.10 up, so the cut is 7",
            "5, 6.10, 6.12, 6.16, 6.24, 6.41, 7: 88 visits, against 11",
            "holds at most 8 nodes. A* makes 15 visits but holds 28",
        ):
            assert expected in text
        cost, best_cost = re.search(
            r"cost ([\d.]+) where the cheapest costs ([\d.]+)\.", text
        ).groups()
        assert float(cost) > float(best_cost)
        await driver.press("enter")
        assert driver.session.document.name == "wall-in-the-way"


async def test_palette_lists_every_action_and_example():
    async with open_tracer(size=(80, 50)) as driver:
        bindings = [binding for binding in get_enabled_bindings(driver.app.screen) if binding.id]
        text = await driver.press("ctrl+p")
        for _page in range(4):
            text += await driver.press("pagedown")
        assert all(binding.tooltip in text for binding in bindings if binding.id != PALETTE.id)
        assert all(name in text for name in get_bundled_examples())


async def test_palette_runs_commands_within_a_burst():
    async with open_tracer() as driver:
        await driver.press("ctrl+p g o space t o space a enter 1 5 enter space")
        assert driver.session.step_number == 16
        await driver.press("ctrl+p c h e b enter")
        assert driver.session.document.heuristic == "chebyshev"
        await driver.press("ctrl+p r o m a n i a enter")
        assert driver.session.document.name == "romania"


async def test_dialogs_work_at_minimum_size_in_ascii_without_color():
    capabilities = TerminalCapabilities(is_ascii_only=True, has_color=False)
    async with open_tracer(size=(40, 12), capabilities=capabilities) as driver:
        for key, title in DIALOG_TITLES.items():
            text = await driver.press(f"{key} down")
            assert title in text
            assert text.isascii()
            assert title not in await driver.press("escape")
        await driver.press("s down")
        assert "reverse" in driver.get_style_at(*driver.find_text("Heuristic"))


@pytest.mark.parametrize("key", DIALOG_TITLES)
async def test_dialog_accepts_keys_on_a_terminal_below_the_minimum_size(key):
    async with open_tracer(size=(9, 3)) as driver:
        await driver.press(f"{key} pagedown pageup down escape")
        assert "Step 1 of 23" in await driver.resize(80, 24)


def test_opening_a_dialog_sends_few_bytes_and_then_nothing(home_directory):
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("of 23")
        for key, title in DIALOG_TITLES.items():
            terminal.wait_until_quiet()
            initial_length = len(terminal.output)
            terminal.send_keys(key.replace("ctrl+p", "\x10"))
            terminal.wait_for_text(f"─ {title} ─")
            terminal.wait_until_quiet(0.6)
            byte_count = len(terminal.output) - initial_length
            assert byte_count <= MAX_DIALOG_BYTES, title
            terminal.send_keys("\x03")
            terminal.wait_for_text("Step 1 of 23")


@pytest.mark.parametrize(("language", "expected"), [("en", "L opens a"), ("es", "L abre una")])
async def test_first_screen_links_to_the_lesson(language, expected):
    with override_language(language):
        async with open_tracer() as driver:
            assert expected in driver.text
