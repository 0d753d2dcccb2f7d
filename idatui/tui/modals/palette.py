"""The command palette.

Textual's own searches in debounced workers, so `enter` in a burst of keys selects a stale match.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.content import Content

from idatui.documents.document import Document
from idatui.i18n import N_, _
from idatui.options import OPTIONS
from idatui.tui.bindings import PALETTE, bind_key
from idatui.tui.key_help import group_bindings
from idatui.tui.modals.base import CANCEL, create_plain_content
from idatui.tui.modals.example_entries import create_example_entries
from idatui.tui.modals.menu import MOVE_BINDINGS, TAB_BINDINGS
from idatui.tui.modals.picker import Entry, PickerModal


class OptionValue(NamedTuple):
    name: str
    text: str


type Command = Binding | OptionValue | Path
"""An action to run, an option to set, or a bundled problem to load."""

_LABEL_WIDTH = 42
_MIN_WIDTH_WITH_DETAIL = 60
_SYNONYMS = frozendict(
    save_file=N_("save"),
    open_file=N_("open file"),
    toggle_maximize=N_("maximise full screen"),
    start_quiz=N_("practice quiz"),
    quit=N_("exit close"),
)
"""By binding id."""


class PaletteModal(PickerModal[Command, Command]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *MOVE_BINDINGS,
        *TAB_BINDINGS,
        bind_key("enter", "select", label=N_("accept"), priority=True),
        CANCEL,
    ]
    DEFAULT_CSS = "PaletteModal #dialog { width: 80; }"

    def __init__(self, bindings: Sequence[Binding], document: Document | None) -> None:
        """List `bindings`, the values of the options of `document`, and the bundled problems."""
        super().__init__(_("Commands"), _("type a command, a setting or a problem"))
        self._entries: list[Entry[Command]] = [
            Entry(row.help_text, row.binding, heading, row.keys, _get_keywords(row.binding))
            for heading, rows in group_bindings(bindings).items()
            for row in rows
            if row.binding.id != PALETTE.id
        ]
        if document:
            self._entries += _create_option_entries(document)
        self._entries += [
            Entry(example.detail, example.value.path, example.group, example.label)
            for example in create_example_entries()
        ]

    def find_entries(self, query: str) -> list[Entry[Command]]:
        return [entry for entry in self._entries if entry.matches_query(query)]

    def format_entry(self, entry: Entry[Command]) -> Content:
        if self.app.size.width < _MIN_WIDTH_WITH_DETAIL:
            return super().format_entry(entry)
        label = create_plain_content(f" {entry.label:{_LABEL_WIDTH}}  ")
        return label + create_plain_content(entry.detail).stylize("dim")

    def select_entry(self, entry: Entry[Command]) -> None:
        self.dismiss(entry.value)


def _get_keywords(binding: Binding) -> str:
    """Return the footer label and the synonyms of `binding`, translated and in English."""
    texts = filter(None, [binding.description, _SYNONYMS.get(binding.id or "")])
    return " ".join(f"{text} {_(text)}" for text in texts)


def _create_option_entries(document: Document) -> list[Entry[Command]]:
    return [
        Entry(
            f"{_(name)}: {OPTIONS[name].format_label(text)}",
            OptionValue(name, text),
            _("Settings"),
            f"--{name} {text}",
        )
        for name in document.options
        for text in document.get_choices(name)
    ]
