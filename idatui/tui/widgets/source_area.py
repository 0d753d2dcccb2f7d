"""The text editor's `TextArea`."""

import re

from rich.text import Text
from textual.message import Message
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult

from idatui.core.formatting import sanitize_text
from idatui.tui.theme import ALERT

MAX_TEXT_LENGTH = 60_000
"""The text is parsed after every key, which must stay fast."""


class SourceArea(TextArea):
    """Limits the length, admits no control characters, and highlights one line as an error."""

    DEFAULT_CSS = """
    SourceArea, SourceArea:focus {
        padding: 0;
        border: round $border;
        border-title-color: $foreground;
        border-title-style: bold;
        & .text-area--gutter { color: $foreground; text-style: dim; }
        & .text-area--selection { color: $foreground; }
        & .text-area--cursor-gutter { color: $foreground; }
    }
    """

    class LengthExceeded(Message):
        """An edit was rejected, because the text would be longer than `MAX_TEXT_LENGTH`."""

    def __init__(self, text: str) -> None:
        self._error_line_number: int | None = None
        super().__init__(text, show_line_numbers=True, highlight_cursor_line=False)
        self.cursor_blink = False
        self.match_cursor_bracket = False

    def mark_error_line(self, line_number: int | None) -> None:
        """Highlight the line with the 1-based `line_number`, or none."""
        if line_number != self._error_line_number:
            self._error_line_number = line_number
            self.notify_style_update()  # Clears the cache of rendered lines.
            self.refresh()

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        line.plain = sanitize_text(line.plain)
        if line_index + 1 == self._error_line_number:
            line.stylize(ALERT)
        return line

    def edit(self, edit: Edit) -> EditResult:
        replaced_length = len(self.get_text_range(edit.top, edit.bottom))
        if edit.text and len(self.text) - replaced_length + len(edit.text) > MAX_TEXT_LENGTH:
            self.post_message(self.LengthExceeded())
            return EditResult(end_location=self.cursor_location, replaced_text="")
        edit.text = "\n".join(map(sanitize_text, re.split(r"\r\n?|\n", edit.text)))
        return super().edit(edit)
