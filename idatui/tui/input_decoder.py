"""Decoding of terminal input bytes into Textual events, with no I/O and no clock.

A network can delay any byte for any time, so an incomplete sequence stays buffered. Timeouts
resolve only the input that is ambiguous: ESC, which is also a key, and an unterminated paste.
"""

import re
from contextlib import suppress

from textual import constants, events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser

type TerminalEvent = events.InputEvent | events.Paste

ESCAPE_TIMEOUT = constants.ESCAPE_DELAY
"""Seconds of silence after which ESC is the Escape key: 0.1, or `$ESCDELAY` milliseconds."""
CONTINUATION_TIMEOUT = 0.25
"""Seconds of silence after which bytes that could continue an interrupted sequence are keys."""
PASTE_TIMEOUT = 1.0
"""Seconds of silence after which the end marker of a paste may have been lost."""

_ESC = b"\x1b"
_CTRL_C = b"\x03"
_INTRODUCERS = (b"\x1b[", b"\x1bO")
_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"
_PASTE_END_PREFIX = re.compile(rb"\x1b(\[(2(01?)?)?)?\Z")
_MAX_TYPED_BYTES = 16
"""The longest burst that counts as typing while a paste is unterminated."""

_SEQUENCE = rb"""\x1b(?:
      \[M[^\x03\x1b]{3}             # Legacy mouse report: three raw bytes.
    | \[\[[A-E]                     # Function key on the Linux console.
    | \[\d+\$                       # Key with Shift in rxvt.
    | \[(?![M\[])[-0-?]*\$?[@-~]    # CSI.
    | O[\d;]*[@-~]                  # SS3.
    | [\tbf]                        # Shift+Tab on the Linux console; Option+arrow on macOS.
)"""
_SEQUENCE_PREFIX = rb"\x1b(?: \[M[^\x03\x1b]{0,2} | \[\[ | \[\?[0-?]*\$ | \[[-0-?]* | O[\d;]* )"
_UTF8_PREFIX = rb"[\xc2-\xf4] | [\xe0-\xf4][\x80-\xbf] | [\xf0-\xf4][\x80-\xbf]{2}"
_TOKEN = re.compile(
    rb"""(?P<incomplete> \x1b? (?: \x1b | %b | %b ) \Z )
    | (?P<alt> \x1b )?? (?:
          (?P<sequence> %b )
        | (?P<truncated> %b )
        | (?P<character> [^\x1b\x80-\xff] | [\x80-\xff][\x80-\xbf]* )
    )
    | (?P<escape> \x1b )"""
    % (_SEQUENCE_PREFIX, _UTF8_PREFIX, _SEQUENCE, _SEQUENCE_PREFIX),
    re.VERBOSE,
)
"""Matches at every index of any input."""


class InputDecoder:
    """Call `feed_bytes` with each read, and `handle_timeout` after `timeout` seconds of silence."""

    def __init__(self) -> None:
        self._parser = XTermParser()  # Only names characters and decodes complete mouse reports.
        self._buffer = bytearray()
        self._in_paste = False
        self._pause_index: int | None = None
        """The length of `_buffer` at the last timeout. The bytes after it may be typed keys."""

    @property
    def timeout(self) -> float | None:
        """Seconds until `handle_timeout` is due, or None if silence would resolve nothing."""
        if self._pause_index is None:
            if self._in_paste:
                return PASTE_TIMEOUT
            if self._buffer in (_ESC, _ESC * 2, *_INTRODUCERS):
                return ESCAPE_TIMEOUT
            return None
        may_be_typed = self._in_paste or self._buffer in (*_INTRODUCERS, b"\x1b[[")
        if may_be_typed and len(self._buffer) > self._pause_index:
            return CONTINUATION_TIMEOUT
        return None

    def feed_bytes(self, data: bytes) -> list[TerminalEvent]:
        """Return the events that `data` completes."""
        if self._in_paste and data == _CTRL_C:
            self._pause_index = len(self._buffer)
            self._buffer += data
            return self._abort_paste()
        search_start = max(0, len(self._buffer) - len(_PASTE_END))
        self._buffer += data
        if self._in_paste and self._buffer.find(_PASTE_END, search_start) < 0:
            if len(self._buffer) - (self._pause_index or 0) > _MAX_TYPED_BYTES:
                self._pause_index = None
            return []
        if not self._in_paste and self._pause_index is not None:
            token = self._match_token()
            if token["incomplete"] and self._buffer.startswith(_INTRODUCERS):
                return []
            if not _is_interrupted_sequence(token):
                del self._buffer[: self._pause_index]
        return self._decode_buffer()

    def handle_timeout(self) -> list[TerminalEvent]:
        """Return the events that `timeout` seconds of silence complete."""
        if self._in_paste:
            if self._pause_index is not None:
                is_escape_key = self._buffer[self._pause_index :] == _ESC
                if is_escape_key or not _PASTE_END_PREFIX.search(self._buffer):
                    return self._abort_paste()
            self._pause_index = len(self._buffer)
            return []
        if self._pause_index is not None:
            del self._buffer[: self._pause_index]
            return self._decode_buffer()
        escape_count = 0
        if self._buffer not in _INTRODUCERS:
            escape_count = len(self._buffer)
            self._buffer = bytearray(_ESC)  # Kept, since the rest of a sequence may yet arrive.
        self._pause_index = len(self._buffer)
        return [_create_escape_event() for _index in range(escape_count)]

    def _abort_paste(self) -> list[TerminalEvent]:
        """End an unterminated paste at `_pause_index`, and decode the bytes after it as keys."""
        pasted = _PASTE_END_PREFIX.sub(b"", self._buffer[: self._pause_index])
        self._buffer[: self._pause_index] = pasted + _PASTE_END
        return self._decode_buffer()

    def _match_token(self) -> re.Match[bytes]:
        token = _TOKEN.match(bytes(self._buffer))
        assert token
        return token

    def _decode_buffer(self) -> list[TerminalEvent]:
        """Remove every complete token from `_buffer`, and return their events."""
        self._pause_index = None
        decoded: list[TerminalEvent] = []
        while self._buffer:
            if self._in_paste:
                pasted, end_marker, remainder = self._buffer.partition(_PASTE_END)
                if not end_marker:
                    break
                if text := pasted.decode(errors="ignore").replace("\0", ""):
                    decoded.append(events.Paste(text))
                self._buffer = remainder
                self._in_paste = False
                continue
            token = self._match_token()
            if token["incomplete"]:
                break
            del self._buffer[: token.end()]
            self._in_paste = token["sequence"] == _PASTE_START
            decoded += self._decode_token(token)
        return decoded

    def _decode_token(self, token: re.Match[bytes]) -> list[TerminalEvent]:
        if token["escape"]:
            return [_create_escape_event()]
        if token["character"]:
            decoded = self._decode_text(token["character"].decode(errors="ignore"))
        else:
            decoded = self._decode_sequence((token["sequence"] or b"").decode("latin-1"))
        if not token["alt"]:
            return decoded
        if decoded and isinstance(decoded[0], events.Key):
            # With a character, the event would be taken for the unmodified key.
            return [events.Key(f"alt+{decoded[0].key}", None)]
        return [_create_escape_event(), *decoded]

    def _decode_text(self, text: str) -> list[TerminalEvent]:
        if not text:  # The parser takes an empty string for the end of input.
            return []
        return [event for event in self._parser.feed(text) if isinstance(event, events.Key)]

    def _decode_sequence(self, sequence: str) -> list[TerminalEvent]:
        """Return the key or mouse event of `sequence`, or nothing if it is unknown."""
        match ANSI_SEQUENCES_KEYS.get(sequence):
            case str(character):
                return self._decode_text(character)
            case (key,):
                return [events.Key(key.value, None)]
        with suppress(ValueError, OverflowError):  # A coordinate with hundreds of digits.
            if isinstance(event := self._parser.parse_mouse_code(sequence), events.MouseEvent):
                return [event]
        return []


def _create_escape_event() -> events.Key:
    return events.Key("escape", "\x1b")


def _is_interrupted_sequence(token: re.Match[bytes]) -> bool:
    """Return whether `token`, which spans a pause, is one sequence and not separate keys."""
    sequence = token["sequence"]
    if token["alt"] or not sequence or not sequence.startswith(_INTRODUCERS):
        return False
    return len(sequence) > 3 or sequence[2:].isupper() or sequence.decode() in ANSI_SEQUENCES_KEYS
