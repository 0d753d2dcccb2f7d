"""The base of the dialogs that show a list which typing filters."""

from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets.option_list import Option

from idatui.core.node_names import strip_case_and_accents
from idatui.errors import InputError
from idatui.i18n import _
from idatui.tui.modals.base import create_plain_content
from idatui.tui.modals.menu import MOVE_BINDINGS, MenuModal
from idatui.tui.modals.prompt import LineInput


@dataclass(frozen=True)
class Entry[Value]:
    label: str
    value: Value
    group: str = ""
    """The heading above it. The entries of a group are consecutive."""
    detail: str = ""
    """Further text that a query can match."""
    keywords: str = ""
    """Text that a query can match, and that is not shown."""

    def matches_query(self, query: str) -> bool:
        text = strip_case_and_accents(f"{self.label} {self.detail} {self.keywords}")
        return all(word in text for word in strip_case_and_accents(query).split())

    def get_rank(self, query: str) -> tuple[bool, ...]:
        """Return a sort key: an exact label, then a prefix, then a substring, then the rest."""
        label = strip_case_and_accents(self.label)
        folded_query = strip_case_and_accents(query)
        return (
            self.label.rstrip("/") != query,
            not label.startswith(folded_query),
            folded_query not in label,
        )


class PickerModal[Value, Result](MenuModal[Result]):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [*MOVE_BINDINGS]
    DEFAULT_CSS = """
    PickerModal {
        #dialog { height: 100%; max-height: 40; }
        LineInput { margin-bottom: 1; }
        LineInput > .input--placeholder { color: $foreground; text-style: dim; }
        &.-short LineInput { margin-bottom: 0; }
    }
    """

    def __init__(self, title: str, placeholder: str) -> None:
        super().__init__(title)
        self.line_input = LineInput(placeholder=placeholder)
        self.line_input.select_on_focus = False
        self._rows: list[Entry[Value] | None] = []
        """The entry of each row of `menu`, or None for a heading."""

    def find_entries(self, query: str) -> list[Entry[Value]]:
        raise NotImplementedError

    def select_entry(self, entry: Entry[Value]) -> None:
        raise NotImplementedError

    def get_ranking_query(self, query: str) -> str:
        return query

    def format_entry(self, entry: Entry[Value]) -> Content:
        return create_plain_content(" " + entry.label)

    def compose_body(self) -> ComposeResult:
        yield self.line_input
        yield self.menu

    def on_mount(self) -> None:
        self.update_entries()

    def on_input_changed(self) -> None:
        self.update_entries()

    def update_entries(self) -> None:
        """List the entries that match the typed text, and highlight the best match."""
        query = self.line_input.value.strip()
        entries = self.find_entries(query)
        options = []
        group = ""
        self._rows = []
        for entry in entries:
            if entry.group != group:
                group = entry.group
                options.append(Option(create_plain_content(group), disabled=True))
                self._rows.append(None)
            options.append(Option(self.format_entry(entry)))
            self._rows.append(entry)
        self.menu.set_options(options or [Option(Content(_("nothing matches")), disabled=True)])
        if entries:
            query = self.get_ranking_query(query)
            best_entry = min(entries, key=lambda entry: entry.get_rank(query))
            self.menu.highlighted = self._rows.index(best_entry)
        self.show_error("")

    def on_option_list_option_highlighted(self) -> None:
        if self.menu.highlighted == 1:
            self.menu.scroll_home(animate=False)  # Reveal the first heading.

    def get_highlighted_entry(self) -> Entry[Value] | None:
        index = self.menu.highlighted
        return self._rows[index] if index is not None and self._rows else None

    def action_select(self) -> None:
        entry = self.get_highlighted_entry()
        if entry is None:
            raise InputError(_("Nothing matches that."))
        self.select_entry(entry)
