"""The settings dialog, which is generated from the option table."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from idatui.algorithms import ALGORITHMS
from idatui.documents.document import Document
from idatui.i18n import N_, _
from idatui.options import OPTIONS
from idatui.tui.bindings import bind_key
from idatui.tui.modals.form import TEXT_BINDINGS, Field, FormModal
from idatui.tui.modals.menu import MOVE_BINDINGS, TAB_BINDINGS


class SettingsModal(FormModal[None]):
    """Lists the options that apply to the open problem and its algorithm."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *MOVE_BINDINGS,
        *TAB_BINDINGS,
        bind_key("right,enter,space", "select", label=N_("change"), key_display="←→"),
        bind_key("left", "select(-1)"),
        *TEXT_BINDINGS,
        bind_key("escape,s,q,ctrl+c", "cancel", label=N_("done")),
    ]

    def __init__(self) -> None:
        super().__init__(_("Settings"))

    def build_fields(self) -> list[Field]:
        document = self.session.document
        fields = [self._build_option_field(name) for name in document.options]
        if document.definition.SUFFIX:  # Without a native format, these could not be saved.
            title_help = _("Shown at the top, and written to the file.")
            note_help = _("What the problem teaches, shown at its first step.")
            fields += [
                Field(
                    _("title"), title_help, document.title, f"  {document.title}", self._set_title
                ),
                Field(_("note"), note_help, document.note, f"  {document.note}", self._set_note),
            ]
        return fields

    def _build_option_field(self, name: str) -> Field:
        document = self.session.document
        option = OPTIONS[name]
        value = document.get_option(name)
        choices = document.get_choices(name)
        label = option.format_label(value)
        if (effective_value := _get_effective_value(document, name)) != value:
            separator = " → " if name == "order" else ": "
            label += separator + option.format_label(effective_value)
        label = f"‹ {label} ›" if choices else f"  {label}"
        set_value = partial(self.session.set_option, name)
        return Field(_(name).replace("-", " "), _(option.help), value, label, set_value, choices)

    def _set_title(self, text: str) -> None:
        self.session.change_document(replace(self.session.document, title=text))

    def _set_note(self, text: str) -> None:
        self.session.change_document(replace(self.session.document, note=text))


def _get_effective_value(document: Document, name: str) -> str:
    """Return what the value of option `name` means for this problem and algorithm."""
    value = document.get_option(name)
    algorithm = ALGORITHMS[document.settings.algorithm]
    if name == "heuristic":
        return document.heuristic
    if name == "order" and value == "f" and not algorithm.sorts_children_by_f:
        return "given"
    return algorithm.defaults.get(name, value) if value == "auto" else value
