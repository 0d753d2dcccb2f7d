"""Loading, saving, exporting and quitting, by keys."""

import pytest

from idatui.errors import AmbiguousFormatError
from idatui.loading import read_file
from idatui.tui import file_actions
from tests.tui.app_driver import open_tracer

BOARD = "S.#\n..G\n"
AMBIGUOUS_BOARD = "2 0 1\n0 1 0\n0 0 3\n"
EDIT_TITLE = "s up up enter N e w enter escape"


async def test_load_lists_user_files_before_grouped_examples(home_directory):
    (home_directory / "zebra.board").write_text(BOARD)
    (home_directory / "photo.png").write_text("")
    async with open_tracer() as driver:
        text = await driver.press("l")
        labels = ["Your files", "zebra.board", "Example boards", "cup", "Example graphs", "romania"]
        positions = [text.index(label) for label in labels]
        assert positions == sorted(positions)
        assert "photo" not in text
        assert "2×3" in text
        await driver.press("enter")
        assert driver.session.document.path == home_directory / "zebra.board"


@pytest.mark.parametrize(("query", "name"), [("cup", "cup"), ("hardest 8", "eight-hardest")])
async def test_load_selects_best_match_within_a_burst(home_directory, query, name):
    (home_directory / "a-cupboard.board").write_text(BOARD)
    async with open_tracer() as driver:
        await driver.submit_text("l" + query)
        assert driver.session.document.name == name


async def test_tab_completes_paths_in_load_and_save(home_directory):
    (home_directory / "coursework").mkdir()
    for name in ("maze-one.board", "maze-two.board"):
        (home_directory / "coursework" / name).write_text(BOARD)
    async with open_tracer() as driver:
        assert "│ ~/coursework/maze- " in await driver.press("l ~ / c o u tab m tab")
        await driver.press("t tab enter")
        assert driver.session.document.path == home_directory / "coursework" / "maze-two.board"
        await driver.press("w c o tab n e w enter")
    assert (home_directory / "coursework" / "new.board").exists()


async def test_enter_opens_a_directory_and_its_parent(home_directory):
    (home_directory / "zz").mkdir()
    (home_directory / "zz" / "inner.board").write_text(BOARD)
    async with open_tracer() as driver:
        assert "inner.board" in await driver.submit_text("lzz")
        assert "Example boards" in await driver.submit_text("..")


async def test_load_stays_open_on_invalid_input_and_executes_no_code(home_directory):
    (home_directory / "code.py").write_text("open('executed', 'w')\n")
    async with open_tracer() as driver:
        assert "Nothing matches that" in await driver.submit_text("lqqq")
        await driver.press("ctrl+u")
        assert "Load" in await driver.submit_text("code.py")
        assert driver.session.document.name == "wall-in-the-way"
    assert not (home_directory / "executed").exists()


async def test_ambiguous_file_asks_for_its_format(home_directory):
    path = home_directory / "digits.txt"
    path.write_text(AMBIGUOUS_BOARD)
    with pytest.raises(AmbiguousFormatError):
        read_file(path)
    async with open_tracer() as driver:
        assert "Enter will ask" in await driver.type_text("ldigits")
        assert "Which digit is the wall?" in await driver.press("enter")
        await driver.press("down enter")
        assert driver.session.document.definition == read_file(path, {"wall": "0"}).definition


async def test_markup_in_paths_titles_and_node_names_stays_text(home_directory):
    (home_directory / "[").mkdir()
    text = 'title: [/x] [b]T\nstart: "[/x]"\ngoal: G\n"[/x]" -> G: 1\n'
    (home_directory / "[" / "x][b].graph").write_text(text)
    async with open_tracer() as driver:
        text = await driver.type_text("l[/x]")
        assert "x][b].graph" in text
        assert "[/x] [b]T" in text
        assert "[/x] [b]T" in await driver.press("enter s")
        await driver.press("escape b enter")
        assert "[/y]" in await driver.submit_text("[/y]")
        await driver.press("ctrl+u")
        await driver.submit_text('"[/x]"')
        assert driver.session.breakpoints.states == {"[/x]"}
        assert "Wrote [/x][b].graph" in await driver.press("escape w enter")
        (home_directory / "[" / "x].graph").write_text("")
        assert "[/x].graph is already there" in await driver.submit_text("w[/x]")


async def test_save_asks_before_replacing_another_file(home_directory):
    path = home_directory / "other.board"
    path.write_text(BOARD)
    async with open_tracer() as driver:
        assert "Replace it?" in await driver.submit_text("wother")
        await driver.press("n")
        assert path.read_text() == BOARD
        await driver.submit_text("wother")
        assert "Wrote other.board" in await driver.press("y")
        assert "Wrote other.board" in await driver.press("w enter")
    assert read_file(path).title == "A wall in the way"


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent/a", "does not exist"), ("~", "name of a file"), ("a" * 300, "Could not write")],
    ids=["missing-directory", "directory", "write-error"],
)
async def test_failed_save_neither_quits_nor_loses_edits(name, message):
    async with open_tracer() as driver:
        await driver.press(f"{EDIT_TITLE} q w")
        await driver.paste_text(name)
        assert message in await driver.press("enter")
        await driver.press("escape")
        assert driver.app.return_code is None
        assert driver.session.is_edited


@pytest.mark.parametrize("keys", ["l c u p enter", "ctrl+p c u p enter", "L enter"])
async def test_loading_asks_about_unsaved_edits(home_directory, keys):
    async with open_tracer("swamp") as driver:
        assert "Unsaved edits" in await driver.press(f"{EDIT_TITLE} {keys}")
        await driver.press("escape")
        assert driver.session.document.title == "New"
        await driver.press(f"{keys} w enter")
        assert driver.session.document.name != "swamp"
    assert read_file(home_directory / "swamp.board").title == "New"


@pytest.mark.parametrize(("key", "has_draft"), [("k", True), ("d", False)])
async def test_quit_keeps_or_discards_the_draft(home_directory, key, has_draft):
    async with open_tracer() as driver:
        await driver.press(f"{EDIT_TITLE} q {key}")
        assert driver.app.return_code == 0
    drafts = [
        path for path in home_directory.rglob("*") if path.is_file() and b"New" in path.read_bytes()
    ]
    assert bool(drafts) == has_draft


async def test_quit_is_refused_if_the_draft_cannot_be_written(home_directory):
    (home_directory / ".local").write_text("")
    async with open_tracer() as driver:
        assert "draft could not be written" in await driver.press(f"{EDIT_TITLE} q k")
        assert driver.app.return_code is None


async def test_export_matches_the_trace_command(home_directory, idatui):
    async with open_tracer("romania") as driver:
        await driver.press()
        assert "Wrote romania-trace.tex" in await driver.press("space W down enter enter")
        assert "Replace it?" in await driver.press("W down enter enter")
        assert "rbfs" in await driver.press("n a a a a W down down down enter")
    expected = idatui("trace", "romania", "--format", "latex").stdout
    assert (home_directory / "romania-trace.tex").read_text() == expected


async def test_long_export_starts_at_current_step_and_survives_later_keys(
    home_directory, monkeypatch
):
    monkeypatch.setattr(file_actions, "_SYNCHRONOUS_WORK_SECONDS", 0)
    async with open_tracer("cup", step=100_000) as driver:
        await driver.press()
        assert "Wrote cup-trace.csv" in await driver.press("W up enter enter h q")
    rows = (home_directory / "cup-trace.csv").read_text().splitlines()
    assert rows[0].startswith("\ufeffstep,")
    assert (len(rows), rows[1].split(",")[0]) == (10_001, "100000")
