"""The dialog that asks for the path of a file to write."""

import os
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from idatui.errors import InputError
from idatui.i18n import N_, _
from idatui.tui.bindings import bind_key
from idatui.tui.modals.base import create_plain_content
from idatui.tui.modals.prompt import PromptModal
from idatui.tui.paths import complete_name, format_path, list_directory, split_typed_path


class SaveFileModal(PromptModal[Path]):
    """Returns an absolute path that ends with `suffix`, in a directory that exists."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *PromptModal.BINDINGS,
        bind_key("tab", "complete_path", label=N_("complete")),
    ]

    def __init__(self, title: str, text: str, initial_name: str, suffix: str) -> None:
        super().__init__(title, text, partial(_parse_path, suffix=suffix), initial_name)

    def action_complete_path(self) -> None:
        directory, name = split_typed_path(self.line_input.value)
        text = directory + complete_name(name, list_directory(directory, name))
        self.line_input.value = create_plain_content(text).plain
        self.line_input.action_end()


def _parse_path(text: str, suffix: str) -> Path:
    text = text.strip()
    path = Path(os.path.abspath(os.path.expanduser(text)))
    if not os.path.basename(text) or os.path.isdir(path):
        raise InputError(_("Give the name of a file."))
    if not os.path.isdir(path.parent):
        message = _("The directory {directory} does not exist.")
        raise InputError(message.format(directory=format_path(path.parent)))
    return path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)
