"""The base of the dialogs that show a list."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content
from textual.widgets import OptionList

from idatui.i18n import N_
from idatui.tui.bindings import bind_key
from idatui.tui.modals.base import DialogModal, create_plain_content

MOVE_BINDINGS = (
    bind_key(
        "up", "move_highlight('cursor_up')", label=N_("choose"), key_display="↑↓", priority=True
    ),
    bind_key("down", "move_highlight('cursor_down')", priority=True),
    bind_key("pageup", "move_highlight('page_up')", priority=True),
    bind_key("pagedown", "move_highlight('page_down')", priority=True),
)
TAB_BINDINGS = (
    bind_key("shift+tab", "move_highlight('cursor_up')"),
    bind_key("tab", "move_highlight('cursor_down')"),
)


class MenuList(OptionList, can_focus=False):
    """Its dialog handles the keys, so that an `Input` can keep the focus."""

    DEFAULT_CSS = """
    MenuList {
        height: 1fr;
        padding: 0;
        border: none;
        text-wrap: nowrap;
        text-overflow: ellipsis;
        & > .option-list--option-highlighted { color: ansi_black; background: $accent; }
        & > .option-list--option-disabled { color: $accent; text-style: bold; }
    }
    """

    # The stock page actions raise `KeyError` while the list has no size.

    def action_page_up(self) -> None:
        self._move_highlight(-self.size.height)

    def action_page_down(self) -> None:
        self._move_highlight(self.size.height)

    def _move_highlight(self, offset: int) -> None:
        target = (self.highlighted or 0) + offset
        enabled_indexes = [
            index for index, option in enumerate(self.options) if not option.disabled
        ]
        self.highlighted = min(enabled_indexes, key=lambda index: abs(index - target), default=None)


class MenuModal[Result](DialogModal[Result]):
    """A subclass composes `menu`, and implements `action_select`, which a click runs too."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.menu = MenuList()

    def action_select(self) -> None:
        raise NotImplementedError

    async def action_move_highlight(self, menu_action: str) -> None:
        self.show_error("")
        await self.menu.run_action(menu_action)

    async def on_option_list_option_selected(self) -> None:
        await self.run_action("select")

    def fit_height(self, row_count: int) -> None:
        """Make the box `row_count` rows high inside, as far as the terminal allows."""
        self.query_one("#dialog").styles.height = row_count + 2


def align_rows(rows: Sequence[tuple[str, str]]) -> list[Content]:
    """Return a prompt for each (name, value) of `rows`, with the values in one column."""
    width = max(cell_len(name) for name, _value in rows) + 2
    return [
        create_plain_content(f" {name}{' ' * (width - cell_len(name))}{value}")
        for name, value in rows
    ]
