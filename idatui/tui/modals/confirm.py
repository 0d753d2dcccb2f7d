"""A question that one key answers."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from idatui.tui.bindings import bind_key
from idatui.tui.modals.base import CANCEL, DialogModal, create_plain_content
from idatui.tui.widgets.footer import KeyFooter


class Choice(NamedTuple):
    value: str
    keys: str
    """Comma-separated key names. The first is shown."""
    label: str
    """Marked with `N_`."""


class ConfirmModal(DialogModal[str]):
    """Returns the `value` of a choice. Escape returns None, unless a choice has that key."""

    DEFAULT_CSS = """
    ConfirmModal {
        #dialog { width: 72; }
        #question { margin: 1 0; }
    }
    """

    def __init__(self, title: str, text: str, choices: Sequence[Choice]) -> None:
        super().__init__(title)
        self._text = text
        choice_bindings = [
            bind_key(choice.keys, f"dismiss({choice.value!r})", label=choice.label)
            for choice in choices
        ]
        if not any("escape" in choice.keys for choice in choices):
            choice_bindings.append(CANCEL)
        self._choice_bindings = list(Binding.make_bindings(choice_bindings))

    def compose_body(self) -> ComposeResult:
        yield Static(create_plain_content(self._text), id="question")

    def create_footer(self) -> KeyFooter:
        return KeyFooter(margin_width=0, extra_bindings=self._choice_bindings)

    async def on_key(self, event: events.Key) -> None:
        # Textual has no public way to add bindings to an instance.
        for binding in self._choice_bindings:
            if binding.key == event.key:
                event.stop()
                await self.run_action(binding.action)
                return
