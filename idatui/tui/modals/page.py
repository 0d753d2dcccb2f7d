"""The base of the dialogs that show scrollable text."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from idatui.i18n import N_
from idatui.tui.bindings import bind_key
from idatui.tui.modals.base import DialogModal

SCROLL_BINDINGS = (
    bind_key("up", "scroll_text(-1)", label=N_("scroll"), key_display="↑↓"),
    bind_key("down", "scroll_text(1)"),
    bind_key("pageup", "scroll_text(0, -1)"),
    bind_key("pagedown", "scroll_text(0, 1)"),
)


class PageModal[Result](DialogModal[Result]):
    DEFAULT_CSS = "PageModal #page { height: 1fr; }"

    def compose_page(self) -> ComposeResult:
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(id="page", can_focus=False):
            yield from self.compose_page()

    def action_scroll_text(self, row_count: int, page_count: int = 0) -> None:
        # The stock scroll actions wait for a refresh, and so drop keys that arrive in a burst.
        page = self.query_one("#page")
        distance = row_count + page_count * (page.size.height - 1)
        page.scroll_relative(y=distance, animate=False, immediate=True)

    def action_scroll_to_edge(self, is_end: bool) -> None:
        page = self.query_one("#page")
        page.scroll_to(y=page.max_scroll_y if is_end else 0, animate=False, immediate=True)
