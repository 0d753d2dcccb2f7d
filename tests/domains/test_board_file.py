import os
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from idatui.errors import InputError
from idatui.examples import get_bundled_examples
from idatui.loading import find_file, format_document, read_file, write_document
from tests.oracle import create_random_board, read_board

CANONICAL_TEXT = "title: Café\nweight: 1.5\nmoves: 8\n\nS.#\n.2G\n"


@pytest.mark.parametrize(
    "text",
    [
        CANONICAL_TEXT.replace("\n", "\r\n"),
        CANONICAL_TEXT.replace("\n", "\r"),
        "\ufeff" + CANONICAL_TEXT,
        CANONICAL_TEXT.rstrip(),
        "\n\n" + CANONICAL_TEXT.replace("\n", " \t\n\n"),
        "TITLE : Café\nWeight: 1,5\nMOVES:8\n  s . #\n  .\t2\u00a0g",
        "Café\nweight: 1.5\nmoves: 8\nstart: (0, 0)\ngoal: 1,2\n..#\nS2.",
    ],
)
def test_formatting_variants_parse_to_the_same_document(home_directory, text):
    (home_directory / "a.board").write_bytes(text.encode())
    assert format_document(read_file(home_directory / "a.board")) == CANONICAL_TEXT


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no grid"),
        ("S..\n\n.G", ":3: this row has 2 cells but the first has 3"),
        ("S.x.G", ":1: 'X' is not a cell"),
        ("SxG\n...", ":1: 'X' is not a cell"),
        ("S.G\nS..", ":2: a second start"),
        ("huristic: zero\nS.G", ":1: 'huristic' is not a header key: did you mean 'heuristic'"),
        ("moves 8\nS.G", ":1: a header line needs a colon"),
        ("moves: 4\nmoves: 8\nS.G", ":2: moves was already given on line 1"),
        ("S.G\nmoves: 8", ":2: header lines go above the grid"),
        ("weight: 1,000\nS.G", ":1: weight cannot be"),
        ("weight: -1\nS.G", ":1: weight cannot be"),
        ("directions: up,down\nS.G", ":1: directions must name"),
        ("\ngoal: 0,1\nS#G", ":2: goal: 0,1 is a wall"),
        ("." * 2049, ":1: a board has from 1 to 2048"),
        (".\n" * 2049, ":2049: a board has from 1 to 2048"),
    ],
    ids=lambda text: text[:20],
)
def test_parse_error_reports_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_board(text, "a.board")


def test_utf16_is_decoded_and_oversized_file_is_rejected(home_directory):
    (home_directory / "a.board").write_text(CANONICAL_TEXT, encoding="utf-16")
    assert format_document(read_file(home_directory / "a.board")) == CANONICAL_TEXT
    with (home_directory / "large.board").open("wb") as file:
        file.truncate((16 << 20) + 1)
    with pytest.raises(InputError, match="at most 16 MB"):
        read_file(home_directory / "large.board")


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(
        st.text("SG.#29 :,\x00é-") | st.sampled_from(["goal: 0,0", "S.G", "start:", "weight: ²"])
    )
)
def test_any_text_round_trips_or_raises_input_error(lines):
    with suppress(InputError):
        document = read_board("\n".join(lines), "a")
        assert read_board(format_document(document), "a") == document


def test_random_documents_round_trip():
    for seed in range(300):
        document = replace(create_random_board(seed), title="A: [b]", note="#.S")
        assert read_board(format_document(document), "a") == document


def test_write_preserves_file_mode_and_symlink(home_directory):
    (home_directory / "real.board").touch(mode=0o640)
    (home_directory / "link.board").symlink_to("real.board")
    write_document(read_file(get_bundled_examples()["cup"]), home_directory / "link.board")
    assert read_file(home_directory / "real.board").title == "The cup"
    assert (home_directory / "real.board").stat().st_mode & 0o777 == 0o640
    assert sorted(os.listdir(home_directory)) == ["link.board", "real.board"]


def test_every_example_is_indexed_and_has_a_title_and_note():
    files = {file.stem for file in get_bundled_examples()["cup"].parent.iterdir()} - {
        "index",
        "domain",
    }
    assert set(get_bundled_examples()) == files
    assert all(
        read_file(path).note and read_file(path).title for path in get_bundled_examples().values()
    )


@pytest.mark.parametrize("suffix", [".board", ".graph", ".tiles", ".cube"])
def test_find_file_appends_only_a_native_suffix(home_directory, suffix):
    (home_directory / "a.py").touch()
    (home_directory / "a.dot").touch()
    with pytest.raises(InputError, match="no such file"):
        find_file(str(home_directory / "a"))
    (home_directory / f"a{suffix}").touch()
    assert find_file(str(home_directory / "a")) == home_directory / f"a{suffix}"
