"""The base of the dialogs that edit a list of values. Each change applies at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.widgets import Static

from idatui.i18n import N_
from idatui.tui.bindings import bind_key
from idatui.tui.modals.base import create_plain_content
from idatui.tui.modals.menu import MenuModal, align_rows
from idatui.tui.modals.prompt import LineInput

TEXT_BINDINGS = (
    bind_key("enter", "accept_text", label=N_("accept"), priority=True),
    bind_key("escape,ctrl+c", "cancel_text", label=N_("cancel"), priority=True),
)
_TEXT_ACTIONS = frozenset(binding.action for binding in TEXT_BINDINGS)
_NON_MENU_ROW_COUNT = 6


@dataclass(frozen=True)
class Field:
    """A row of a form.

    Attributes:
        name: The translated name.
        help_text: The translated explanation.
        value: The current value, as `set_value` accepts it.
        value_label: The current value, as it is shown.
        set_value: Applies a value, or raises `InputError`.
        choices: The values to cycle through. Without any, the value is typed.
    """

    name: str
    help_text: str
    value: str
    value_label: str
    set_value: Callable[[str], None]
    choices: Sequence[str] = ()


class FormModal[Result](MenuModal[Result]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    FormModal {
        #dialog { width: 80; }
        #field-help { height: 3; margin-top: 1; text-style: dim; }
        LineInput { visibility: hidden; }
        &.-short #field-help { height: 2; margin-top: 0; }
    }
    """

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._fields: list[Field] = []
        self._help_label = Static(id="field-help")
        self._line_input = LineInput()
        self._edited_field: Field | None = None

    def build_fields(self) -> list[Field]:
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        yield self.menu
        yield self._help_label
        yield self._line_input

    def on_mount(self) -> None:
        self.update_fields()

    def update_fields(self) -> None:
        index = self.menu.highlighted or 0
        self._fields = self.build_fields()
        self.menu.set_options(
            align_rows([(field.name.capitalize(), field.value_label) for field in self._fields])
        )
        self.menu.highlighted = min(index, len(self._fields) - 1)
        self.fit_height(len(self._fields) + _NON_MENU_ROW_COUNT)
        self.show_error("")

    def _get_current_field(self) -> Field:
        return self._edited_field or self._fields[self.menu.highlighted or 0]

    def on_option_list_option_highlighted(self) -> None:
        self._help_label.update(create_plain_content(self._get_current_field().help_text))

    def on_input_changed(self) -> None:
        self.show_error("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return (action in _TEXT_ACTIONS) == (self._edited_field is not None)

    def action_select(self, offset: int = 1) -> None:
        field = self._get_current_field()
        if field.choices:
            index = field.choices.index(field.value) + offset
            field.set_value(field.choices[index % len(field.choices)])
            self.update_fields()
        else:
            self._line_input.value = create_plain_content(field.value).plain
            self._line_input.select_all()
            self._set_edited_field(field)

    def action_accept_text(self) -> None:
        field = self._get_current_field()
        # The input holds a sanitized copy, which must not replace an unedited value.
        if self._line_input.value != create_plain_content(field.value).plain:
            field.set_value(self._line_input.value.strip())
        self.action_cancel_text()

    def action_cancel_text(self) -> None:
        self._set_edited_field(None)
        self.update_fields()

    def _set_edited_field(self, field: Field | None) -> None:
        self._edited_field = field
        self._line_input.visible = field is not None
        self.set_focus(self._line_input if field else None)
        self.refresh_bindings()
