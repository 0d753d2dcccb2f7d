"""The dialog that asks for an export format."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from idatui.i18n import N_, _
from idatui.report.exporters import EXPORT_FORMATS, ExportFormat
from idatui.tui.bindings import bind_key
from idatui.tui.modals.base import CANCEL, create_plain_content
from idatui.tui.modals.menu import MOVE_BINDINGS, TAB_BINDINGS, MenuModal, align_rows

_DEFAULT_FORMAT = "markdown"


class ExportModal(MenuModal[ExportFormat]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *MOVE_BINDINGS,
        *TAB_BINDINGS,
        bind_key("enter,space", "select", label=N_("export")),
        CANCEL,
    ]
    DEFAULT_CSS = "ExportModal #extent { height: 2; margin-top: 1; text-style: dim; }"

    def __init__(self, text: str, *, has_frontier: bool = False) -> None:
        super().__init__(_("Export"))
        self._text = text
        self._has_frontier = has_frontier
        self._formats = list(EXPORT_FORMATS.values())

    def compose_body(self) -> ComposeResult:
        yield self.menu
        yield Static(create_plain_content(self._text), id="extent")

    def on_mount(self) -> None:
        rows = [
            (_(export_format.label), self._describe_format(export_format))
            for export_format in self._formats
        ]
        self.menu.set_options(align_rows(rows))
        self.menu.highlighted = list(EXPORT_FORMATS).index(_DEFAULT_FORMAT)
        self.fit_height(len(rows) + 4)

    def _describe_format(self, export_format: ExportFormat) -> str:
        if self._has_frontier and export_format.frontier_description:
            return _(export_format.frontier_description)
        return _(export_format.description)

    def action_select(self) -> None:
        self.dismiss(self._formats[self.menu.highlighted or 0])
