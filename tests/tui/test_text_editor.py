import pytest

from idatui.loading import format_document
from tests.pty_process import TIMEOUT_SECONDS, PtyProcess
from tests.tui.app_driver import open_tracer

GRAPH_TEXT = "start: S\ngoal: G\n\nS -> A: 2\nA -> G: 3\n"


@pytest.fixture
def graph_path(home_directory):
    path = home_directory / "mine.graph"
    path.write_text(GRAPH_TEXT)
    return path


def get_editor_text(driver):
    return driver.app.screen.text_area.text


async def test_a_new_graph_can_be_typed_and_saved(home_directory):
    async with open_tracer() as driver:
        await driver.press("e t up ctrl+k")
        assert "Line 4: is 'A 2' a node" in await driver.type_text("S -> A 2")
        assert "red" in driver.get_style_at(*driver.find_text("S -> A 2"))
        assert "has an error" in await driver.press("escape")
        await driver.press("escape left left : end enter")
        await driver.type_text("A -- G: 3")
        assert "Found a path of cost 5" in await driver.press("escape end")
        await driver.press("w enter")
    assert (
        home_directory / "untitled.graph"
    ).read_text() == "start: S\ngoal: G\n\nS -> A: 2\nA -- G: 3\n"


@pytest.mark.parametrize("text", ["S -> G 3", "S -> G: 1x", "S -> G: -"])
async def test_an_invalid_line_leaves_no_edge_from_its_valid_prefix(graph_path, text):
    async with open_tracer(graph_path) as driver:
        await driver.press("e")
        await driver.submit_text("A -> B: 1")
        assert "Line 7" in await driver.type_text(text)
        assert format_document(driver.session.document) == GRAPH_TEXT + "A -> B: 1\n"


async def test_an_invalid_line_does_not_restore_a_deleted_edge(graph_path):
    graph_path.write_text(GRAPH_TEXT + "S -> G: 9\n")
    async with open_tracer(graph_path) as driver:
        original_text = format_document(driver.session.document)
        await driver.press("e up ctrl+k")
        remaining_text = get_editor_text(driver)
        await driver.type_text("G -> S 3")
        assert format_document(driver.session.document) == remaining_text != original_text


async def test_discarding_restores_the_original_document():
    async with open_tracer("free-cycle") as driver:
        original = driver.session.document
        await driver.press("e")
        await driver.type_text("S -> G 3")
        assert "Step 1" in await driver.press("escape d")
        assert driver.session.document == original
        assert not driver.session.is_edited


def test_invalid_text_is_restored_from_the_draft_after_a_hangup(home_directory):
    with PtyProcess("lecture", home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1")
        terminal.send_keys("e", "G -> A 3")
        terminal.wait_for_text("is 'A 3' a node")
        terminal.close_pty()
        terminal.process.wait(timeout=TIMEOUT_SECONDS)
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Restore them?")
        terminal.send_keys("y")
        terminal.wait_for_text("G -> A 3", "Line 29")


def test_ctrl_z_undoes_on_a_terminal_and_does_not_suspend(graph_path, home_directory):
    with PtyProcess(graph_path, home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1")
        terminal.send_keys("e", "S -> G: 1")
        terminal.wait_for_text("Cost 1")
        terminal.send_keys("\x1a")
        terminal.wait_for_text("Cost 5")


async def test_the_selection_is_legible(graph_path):
    async with open_tracer(graph_path) as driver:
        await driver.press("e shift+up")
        assert driver.get_style_at(*driver.find_text("-> G: 3")) == "reverse"


async def test_invalid_text_is_not_saved(graph_path):
    async with open_tracer(graph_path) as driver:
        assert "before writing it" in await driver.press("e A space - > ctrl+w")
        await driver.press("ctrl+c w enter")
        assert driver.app.return_code is None
        assert driver.session.unparsed_text == GRAPH_TEXT + "A ->"
    assert graph_path.read_text() == GRAPH_TEXT


@pytest.mark.parametrize("save_key", ["ctrl+w", "ctrl+s"])
async def test_saving_keeps_the_editor_open(graph_path, save_key):
    async with open_tracer(graph_path) as driver:
        assert "Wrote mine.graph" in await driver.press(f"e up end 0 {save_key} enter")
        assert "Cost 302" in await driver.press("0")
    assert graph_path.read_text() == GRAPH_TEXT.replace("3", "30")


@pytest.mark.parametrize("undo_key", ["ctrl+z", "ctrl+u"])
async def test_undo_and_redo(graph_path, undo_key):
    async with open_tracer(graph_path) as driver:
        assert "Cost 32" in await driver.press("e up end 0")
        assert "Cost 5" in await driver.press(undo_key)
        assert not driver.session.is_edited
        assert "Cost 32" in await driver.press("ctrl+y")


@pytest.mark.parametrize(
    ("keys", "expected_text"),
    [
        ("up right ctrl+k", GRAPH_TEXT.removesuffix("A -> G: 3\n")),
        ("shift+up ctrl+x up ctrl+v", "start: S\ngoal: G\n\nA -> G: 3\nS -> A: 2\n"),
        ("shift+up ctrl+c down ctrl+v", GRAPH_TEXT + "A -> G: 3\n"),
        ("ctrl+a q Q ?", "qQ?"),
        ("backspace backspace 7", GRAPH_TEXT.replace("3\n", "7")),
    ],
)
async def test_standard_editing_keys(graph_path, keys, expected_text):
    async with open_tracer(graph_path) as driver:
        await driver.press("e " + keys)
        assert get_editor_text(driver) == expected_text


async def test_pasted_text_is_neither_markup_nor_control_sequences(graph_path):
    async with open_tracer(graph_path) as driver:
        await driver.press("e")
        screen = await driver.paste_text("G -> S: 1\r\n[/bold] \x1b[31m")
        assert "[/bold]" in screen
        assert get_editor_text(driver).startswith(GRAPH_TEXT + "G -> S: 1\n[/bold]")
        assert "\x1b" not in get_editor_text(driver)


async def test_the_length_is_limited(graph_path, home_directory):
    large_text = "".join(f"n{index} -> n{index + 1}: 1\n" for index in range(4000))
    async with open_tracer(graph_path) as driver:
        await driver.press("e")
        assert "too much to edit" in await driver.paste_text(large_text)
        assert get_editor_text(driver) == GRAPH_TEXT
    (home_directory / "large.graph").write_text("start: n0\ngoal: n1\n" + large_text)
    async with open_tracer("large.graph") as driver:
        assert "too large to edit" in await driver.press("e")


async def test_a_graph_without_endpoints_opens_in_the_editor(home_directory):
    (home_directory / "bare.graph").write_text("A -> B: 4\n")
    async with open_tracer("bare.graph") as driver:
        assert "no run without a start" in await driver.press("escape")
        assert "has an error" in await driver.press("Z escape")
        assert "needs its ends" in await driver.press("d")
        assert "path of cost 4" in await driver.press("A down B escape end")


async def test_a_cube_is_edited_as_text(home_directory):
    (home_directory / "mine.cube").write_text("size: 2\nscramble: R\n")
    async with open_tracer("mine.cube") as driver:
        assert "Turn a face" in await driver.press("e ctrl+a")
        assert "Cost 2" in await driver.paste_text("size: 2\nscramble: R U\n")
