"""A dialog that asks for one line of text."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Input, Static

from idatui.core.formatting import sanitize_text
from idatui.errors import InputError
from idatui.i18n import N_
from idatui.tui.bindings import bind_key
from idatui.tui.modals.base import CANCEL, DialogModal, create_plain_content

MAX_INPUT_LENGTH = 1000


class LineInput(Input):
    """A one-row `Input` that sends nothing while idle, and admits no control characters."""

    DEFAULT_CSS = """
    LineInput, LineInput:focus, LineInput:ansi {
        height: 1;
        padding: 0 0 0 1;
        border: none;
        border-left: solid $accent;
    }
    LineInput:ansi > .input--cursor {
        color: $foreground;
        background: $background;
        text-style: reverse;
    }
    """

    def __init__(self, value: str = "", *, placeholder: str = "", id: str | None = None) -> None:
        super().__init__(sanitize_text(value), placeholder, max_length=MAX_INPUT_LENGTH, id=id)
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        # Runs before the handler of `Input`, which inserts the text.
        event.text = sanitize_text(event.text[:MAX_INPUT_LENGTH].strip())


class PromptModal[Value](DialogModal[Value]):
    """Returns `parse(text)`. If that raises `InputError`, it shows the message and stays open."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind_key("enter", "accept", label=N_("accept"), priority=True),
        CANCEL,
    ]
    DEFAULT_CSS = """
    PromptModal {
        #question { margin: 1 0; max-height: 50vh; }
        LineInput { margin-bottom: 1; }
    }
    """

    def __init__(
        self, title: str, text: str, parse: Callable[[str], Value], initial_text: str = ""
    ) -> None:
        super().__init__(title)
        self._text = text
        self._parse = parse
        self.line_input = LineInput(initial_text)

    def compose_body(self) -> ComposeResult:
        yield Static(create_plain_content(self._text), id="question")
        yield self.line_input

    def on_input_changed(self) -> None:
        self.show_error("")

    def action_accept(self) -> None:
        try:
            value = self._parse(self.line_input.value)
        except InputError as error:
            self.show_error(str(error))
        else:
            self.dismiss(value)
