"""The board editor, and saving what it has edited."""

import os

import pytest
from textual import events

from idatui.loading import format_document, read_file
from tests.tui.app_driver import open_tracer


@pytest.fixture
def board_path(home_directory):
    path = home_directory / "mine.board"
    path.write_text("title: Mine\nnote: Kept.\n\nS...\n....\n...G\n")
    return path


def get_rows(driver):
    return format_document(driver.session.document).split("\n\n")[-1].split()


@pytest.mark.parametrize(
    ("keys", "expected_rows"),
    [
        ("right space", "S#.. .... ...G"),
        ("right space space", "S... .... ...G"),
        ("space", "S... .... ...G"),
        ("down d right right d", "S... ###. ...G"),
        ("down d right right space", "S... ###. ...G"),
        ("down d right right d d left d", "S... #... ...G"),
        ("down d right right escape space", "S... ..#. ...G"),
        ("right S down G", ".S.. .G.. ...."),
        ("down a", "S... G... ...G"),
        ("pagedown end a", "S... .... ...G"),
        ("right 7 right 9 1", "S7.. .... ...G"),
        ("right 2 right 9 . right 3 backspace", "S2.. .... ...G"),
        ("right space down 5 c", "S... .... ...G"),
        ("right space right space u", "S#.. .... ...G"),
        ("right space right space u u y", "S#.. .... ...G"),
        ("r 2 x 2 enter", "S. .G"),
        ("pagedown end r 2 x 2 enter left space", "S. #G"),
        ("r 2 x 5 enter u", "S... .... ...G"),
        ("r 2 x 5 escape", "S... .... ...G"),
        ("n 1 x 3 enter", "S.G"),
        ("right space e backspace", "S... .... ...G"),
        ("right space e backspace e u", "S#.. .... ...G"),
        ("right space e backspace backspace", "S#.. .... ...G"),
        ("right space e backspace q b", "S#.. .... ...G"),
    ],
)
async def test_keys_edit_the_board(board_path, keys, expected_rows):
    async with open_tracer(board_path) as driver:
        await driver.press("e " + keys)
        assert get_rows(driver) == expected_rows.split()


async def test_totals_are_shown_before_and_after_an_edit(board_path):
    async with open_tracer(board_path) as driver:
        screen = await driver.press("e right space down left space")
        assert "Cost no path 5" in " ".join(screen.split())
        assert "before" in screen


async def test_closing_without_a_change_keeps_the_step():
    async with open_tracer(step=8) as driver:
        assert "Step 8 of 23" in await driver.press("e up space u e")


@pytest.mark.parametrize(
    ("text", "expected_message"), [("big", "Give the rows"), ("99999x99999", "from 1 to")]
)
async def test_an_invalid_size_keeps_the_prompt_open(board_path, text, expected_message):
    async with open_tracer(board_path) as driver:
        await driver.press("e r")
        assert expected_message in await driver.submit_text(text)
        assert not driver.session.is_edited


async def test_a_random_board_has_walls_and_a_path():
    async with open_tracer("cup") as driver:
        screen = await driver.press("e x", wait=False)
        assert "#" in "".join(get_rows(driver))
        assert "no path" not in screen


async def test_a_mouse_drag_is_one_edit(board_path):
    async with open_tracer(board_path) as driver:
        await driver.press("e down down right right right")
        start_x, start_y = driver.find_text("S   ")
        goal_x, _goal_y = driver.find_text("[G]")
        await driver.send_mouse(events.MouseDown, start_x + (goal_x - start_x) // 3 + 1, start_y)
        await driver.send_mouse(events.MouseMove, goal_x, start_y)
        assert get_rows(driver)[0] == "S###"
        await driver.press("u")
        assert get_rows(driver)[0] == "S..."


async def test_a_board_without_endpoints_opens_in_the_editor(home_directory):
    (home_directory / "bare.board").write_text("...\n")
    async with open_tracer("bare.board") as driver:
        assert "no start" in await driver.press("e")
        assert "no goal" in await driver.press("s")
        assert "Step 1 of 5" in await driver.press("end g e")


async def test_saving_keeps_the_header_and_records_the_settings(board_path):
    async with open_tracer(board_path) as driver:
        assert "Wrote mine.board" in await driver.press("m e right space w enter")
    document = read_file(board_path)
    assert (document.title, document.note, document.settings.moves) == ("Mine", "Kept.", 8)
    assert document.definition.rows[0] == ".#.."


async def test_saving_asks_before_replacing_another_file(board_path):
    original_text = board_path.read_text()
    async with open_tracer() as driver:
        await driver.press("w")
        assert "already" in await driver.submit_text("mine")
        await driver.press("escape escape")
        assert board_path.read_text() == original_text
        await driver.press("w m i n e enter y")
        assert read_file(board_path).title == "A wall in the way"
        os.utime(board_path, (0, 0))  # Simulates a write by another program.
        assert "already" in await driver.press("w enter")


async def test_a_new_board_does_not_inherit_the_file_name(board_path):
    async with open_tracer(board_path) as driver:
        assert "untitled.board" in await driver.press("e x w")


async def test_quitting_asks_about_edits_but_not_about_settings(board_path):
    async with open_tracer(board_path) as driver:
        assert "Unsaved edits" in await driver.press("e right space q")
        assert "Unsaved edits" in await driver.press("escape t")
        await driver.press("escape q w enter")
        assert driver.app.return_code == 0
    assert read_file(board_path).definition.rows[0] == ".#.."
    async with open_tracer(board_path) as driver:
        await driver.press("h p q")
        assert driver.app.return_code == 0
