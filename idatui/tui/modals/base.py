"""The frame that all dialogs share."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from idatui.core.formatting import sanitize_text
from idatui.i18n import N_
from idatui.tui import bindings
from idatui.tui.base_app import SessionScreen
from idatui.tui.segments import Line, join_lines
from idatui.tui.widgets.footer import KeyFooter

CANCEL = bindings.bind_key("escape,ctrl+c", "cancel", label=N_("cancel"), priority=True)


class DialogModal[Result](
    ModalScreen[Result | None], SessionScreen[Result | None], inherit_bindings=False
):
    """A titled box with a body, an error line and key hints. Canceling returns None."""

    BINDINGS: ClassVar[list[BindingType]] = [*bindings.TERMINAL]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (18, "-tall")]  # noqa: RUF012
    DEFAULT_CSS = """
    DialogModal {
        align: center middle;
        overflow: hidden;
        #dialog {
            width: 66;
            max-width: 100%;
            height: auto;
            max-height: 100%;
            padding: 0 1;
            border: round $border;
            border-title-color: $foreground;
            border-title-style: bold;
            background: $background;
        }
        #dialog-bottom { dock: bottom; height: auto; }
        #error { display: none; max-height: 3; color: $error; text-style: bold; }
    }
    """

    def __init__(self, title: str) -> None:
        super().__init__()
        self._dialog_title = title
        self._error_label = Static(id="error")

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def create_footer(self) -> KeyFooter:
        return KeyFooter(margin_width=0)

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as dialog:
            dialog.border_title = create_plain_content(self._dialog_title)
            yield from self.compose_body()
            with Vertical(id="dialog-bottom"):
                yield self._error_label
                yield self.create_footer()

    def show_error(self, message: str) -> None:
        """Show `message` under the body; an empty one hides the line."""
        self._error_label.display = bool(message)
        self._error_label.update(create_plain_content(message))

    def action_cancel(self) -> None:
        self.dismiss(None)


def create_plain_content(text: str) -> Content:
    """Return `text` for a stock widget, with no markup parsed and no control characters."""
    return Content(sanitize_text(text))


def convert_lines(lines: Sequence[Line]) -> Text:
    """Return `lines` for a stock widget, which crops them rather than wrapping them."""
    segments = join_lines(lines, "\n")
    parts = [(segment.text, segment.style or "") for segment in segments]
    return Text.assemble(*parts, no_wrap=True, overflow="crop")
