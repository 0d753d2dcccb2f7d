"""Input decoding, with pauses simulated by calling `handle_timeout`."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

from idatui.tui.input_decoder import InputDecoder

PAUSE = None
PASTE_START = b"\x1b[200~"
PASTE_END = b"\x1b[201~"
SEQUENCES = {
    b"\x1b[A": ["up"],
    b"\x1bOD": ["left"],
    b"\x1b[6~": ["pagedown"],
    b"\x1b[1;5C": ["ctrl+right"],
    b"\x1b[[A": ["f1"],
    b"\x1b[3$": ["shift+delete"],
    b"\x1b[<0;12;7M": ["MouseDown 11,6"],
    b"\x1b[<64;1;1M": ["MouseScrollUp 0,0"],
    b"\x1b[M q\xc3": [],
    b"\x1b[I": [],
    b"\x1b[113~": [],
    b"\x1b[?1;2c": [],
    b"\x1b[?2026;2$y": [],
    PASTE_END: [],
    "é".encode(): ["é"],
    "字".encode(): ["字"],
    "𠀀".encode(): ["𠀀"],
}


def describe_event(event):
    if isinstance(event, events.Paste):
        return f"Paste {event.text}"
    if isinstance(event, events.MouseEvent):
        return f"{type(event).__name__} {event.screen_x},{event.screen_y}"
    return event.character if event.is_printable else event.key


def decode_chunks(*chunks):
    """Describe the events of `chunks`, in which `PAUSE` is silence longer than every timeout."""
    decoder = InputDecoder()
    decoded = []
    for chunk in chunks:
        if chunk is not PAUSE:
            decoded += decoder.feed_bytes(chunk)
        while chunk is PAUSE and decoder.timeout is not None:
            decoded += decoder.handle_timeout()
    return [describe_event(event) for event in decoded]


@pytest.mark.parametrize(("sequence", "expected"), SEQUENCES.items())
def test_pause_at_any_index_keeps_a_sequence_whole(sequence, expected):
    assert decode_chunks(sequence + b"x") == [*expected, "x"]
    for index in range(1, len(sequence)):
        decoded = decode_chunks(sequence[:index], PAUSE, sequence[index:] + b"x")
        if sequence[:index] == b"\x1b":
            assert decoded.pop(0) == "escape"
        assert decoded == [*expected, "x"]


@pytest.mark.parametrize(("sequence", "expected"), SEQUENCES.items())
def test_two_pauses_after_the_introducer_keep_a_sequence_whole(sequence, expected):
    for first, second in combinations(range(2, len(sequence)), 2):
        if sequence[:second] != b"\x1b[[":  # Also Alt+[ followed by the key `[`.
            chunks = sequence[:first], PAUSE, sequence[first:second], PAUSE, sequence[second:]
            assert decode_chunks(*chunks) == expected


def test_every_key_sequence_of_textual_is_one_token():
    for sequence, keys in ANSI_SEQUENCES_KEYS.items():
        if sequence.startswith(("\x1b[", "\x1bO")) and isinstance(keys, tuple) and len(keys) == 1:
            assert decode_chunks(sequence.encode() + b"x") == [keys[0].value, "x"]


def test_pause_at_any_index_keeps_a_paste_whole():
    text = "quit é\r\x1b[A 字"
    data = PASTE_START + text.encode() + PASTE_END
    for index in range(2, len(data)):
        assert decode_chunks(data[:index], PAUSE, data[index:], b"x") == [f"Paste {text}", "x"]
    assert decode_chunks(data[:1], PAUSE, data[1:]) == ["escape", f"Paste {text}"]


def test_long_paste_survives_repeated_pauses():
    chunks = [PASTE_START, *[b"q" * 100, PAUSE] * 3, b"\x1b[", PAUSE, b"2", PAUSE, b"01", PAUSE]
    assert decode_chunks(*chunks, b"~x") == ["Paste " + "q" * 300, "x"]


@pytest.mark.parametrize("marker_length", range(len(PASTE_END)))
@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        ([b"\x03"], ["ctrl+c"]),
        ([PAUSE, b"q", PAUSE], ["q"]),
        ([PAUSE, b"g15\r", PAUSE], ["g", "1", "5", "enter"]),
        ([PAUSE, b"\x1b[A", PAUSE], ["up"]),
        ([PAUSE, b"\x1b", PAUSE], ["escape"]),
    ],
)
def test_unterminated_paste_does_not_block_keys(marker_length, chunks, expected):
    unterminated = PASTE_START + b"text" + PASTE_END[:marker_length]
    assert decode_chunks(unterminated, *chunks, b"x") == ["Paste text", *expected, "x"]


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        ([b"\x1b"], ["escape"]),
        ([b"\x1b\x1b\x1b"], ["escape"] * 3),
        ([b"\x1b", PAUSE, b"\x1b"], ["escape"] * 2),
        ([b"\x1b", PAUSE, b"q"], ["escape", "q"]),
        ([b"\x1b", PAUSE, b"b"], ["escape", "b"]),
        ([b"\x1b", PAUSE, b"\x1b[A"], ["escape", "up"]),
        ([b"\x1b", PAUSE, b"[", PAUSE, b"A"], ["escape", "[", "A"]),
        ([b"\x1b", PAUSE, b"[", b"[", b"["], ["escape", "[", "[", "["]),
        ([b"\x1b", PAUSE, b"[q"], ["escape", "[", "q"]),
        ([b"\x1b\x1b[<0;1;1M"], ["escape", "MouseDown 0,0"]),
        ([b"\x1bq"], ["alt+q"]),
        ([b"\x1b "], ["alt+space"]),
        ([b"\x1b\r"], ["alt+enter"]),
        ([b"\x1b\x7f"], ["alt+backspace"]),
        ([b"\x1b\xc3", PAUSE, b"\xa9"], ["alt+é"]),
        ([b"\x1b\x1b[C"], ["alt+right"]),
        ([b"\x1b[", PAUSE, b"q"], ["q"]),
        ([b"\x1b[1;", PAUSE, b"\x03"], ["ctrl+c"]),
        ([b"\xe9", b"q\xff"], ["q"]),
        ([b"\x1b[<0;" + b"9" * 5000 + b";1Mq"], ["q"]),
    ],
)
def test_ambiguous_input(chunks, expected):
    assert decode_chunks(*chunks, PAUSE) == expected


def test_alt_never_yields_the_unmodified_key():
    for code in range(128):
        if code != 0x1B:
            decoded = decode_chunks(bytes([0x1B, code]), PAUSE)
            assert all(
                key.startswith(("alt+", "ctrl+left", "ctrl+right", "shift+")) for key in decoded
            )


FRAGMENTS = [PAUSE, PASTE_START, *SEQUENCES, *(bytes([code]) for code in b"\x1b[OM<;1$~")]


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.binary(min_size=1, max_size=4)))
def test_ctrl_c_is_delivered_after_any_input(chunks):
    assert decode_chunks(*chunks, PAUSE, b"\x03")[-1] == "ctrl+c"
