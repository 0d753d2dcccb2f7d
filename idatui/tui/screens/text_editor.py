"""The editor for problems that are edited as text. The drawing follows each valid change."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from idatui.documents.document import ENDPOINT_OPTIONS, Document
from idatui.documents.source_file import SourceFile
from idatui.domains import get_problem_kind
from idatui.errors import InputError
from idatui.i18n import N_, _
from idatui.loading import format_document, read_source
from idatui.tui import bindings
from idatui.tui.bindings import EDITING, FILES, GENERAL
from idatui.tui.bindings import bind_key as bind
from idatui.tui.screens.base import MIN_TWO_COLUMN_WIDTH
from idatui.tui.screens.editor import EditorScreen
from idatui.tui.widgets.source_area import MAX_TEXT_LENGTH, SourceArea

_MIN_TEXT_WIDTH = 34
_MAX_TEXT_WIDTH = 72
_BINDINGS = (
    bind("escape", "close", N_("back to the tracer"), N_("done"), GENERAL),
    bind("ctrl+z,ctrl+u", "undo", N_("undo"), N_("undo"), EDITING),
    bind("ctrl+w,ctrl+s", "app.save_file", N_("write it to a file"), N_("write"), FILES),
    bind("ctrl+k", "delete_line", N_("delete this line"), N_("delete line"), EDITING),
    bind("ctrl+y", "redo", N_("redo"), N_("redo"), EDITING),
    bind("ctrl+n", "app.create_graph", N_("type a new graph"), N_("new"), FILES),
    bind("ctrl+o", "app.open_file", N_("load a problem"), N_("load"), FILES),
    bind("ctrl+a", "select_all", N_("select all"), "", EDITING),
    bind("ctrl+x", "cut_selection", N_("cut the selection"), "", EDITING),
    bind("ctrl+v", "paste_text", N_("paste"), "", EDITING),
    bindings.PALETTE,
    replace(bindings.HELP, key="ctrl+g,f1"),
    replace(
        bindings.QUIT,
        key="ctrl+c",
        action="copy_or_quit",
        tooltip=N_("quit, or copy the selection"),
    ),
)


class TextEditorScreen(EditorScreen):
    AUTO_FOCUS = "SourceArea"
    # With priority, these override the bindings of `TextArea` for the same keys.
    BINDINGS: ClassVar[list[BindingType]] = [
        replace(binding, priority=True) for binding in _BINDINGS
    ]

    @dataclass
    class DiscardRequested(Message):
        """Asks the app to confirm, and then to call `editor.discard_text`."""

        editor: TextEditorScreen

    def __init__(self) -> None:
        super().__init__()
        text = self.session.unparsed_text
        if text is None:
            text = _format_editable_text(self.session.document)
            if len(text) > MAX_TEXT_LENGTH:
                raise InputError(
                    _("This graph is too large to edit here. Edit its file, and load it with l.")
                )
        self.text_area = SourceArea(text)
        self.text_area.border_title = Content(_("Text"))
        self._parse_error: InputError | None = None
        self._fallback_document = self.session.document
        """Shown while the text is invalid. It predates the edits to the current line."""
        self._edited_row: int | None = None
        self._line_count = self.text_area.document.line_count

    def on_mount(self) -> None:
        if self.session.unparsed_text is not None:
            self._parse_text()
        self._reset_cursor()

    def _reset_cursor(self) -> None:
        """Move to the first missing endpoint, or else to the end of the text."""
        if self._parse_error or self.session.document.has_endpoints:
            self.text_area.move_cursor(self.text_area.document.end)
        else:
            self.text_area.move_cursor((0, len(self.text_area.document[0])))

    # View

    def compose_side_panel(self) -> ComposeResult:
        yield self.text_area

    def update_layout(self, size: Size) -> None:
        # The widths do not depend on the document, so the text stays still during typing.
        text_width = max(_MIN_TEXT_WIDTH, min(size.width * 2 // 5, _MAX_TEXT_WIDTH))
        self.problem_view.display = size.width >= MIN_TWO_COLUMN_WIDTH
        self.problem_view.styles.width = size.width - text_width

    def update_side_panel(self) -> None:
        self.text_area.mark_error_line(self._parse_error.line if self._parse_error else None)

    def get_explanation(self) -> str:
        document = self.session.document
        if error := self._parse_error:
            prefix = (
                _("Line {number}: ").format(number=error.line) if error.line else _("Not yet: ")
            )
            return prefix + error.message + ("" if error.message.endswith((".", "?")) else ".")
        if not document.has_endpoints:
            return _(
                "This graph needs its ends: type a node's name after 'start:', and after 'goal:'."
            )
        return _(get_problem_kind(document).syntax_hint)

    # Parsing

    def on_text_area_changed(self) -> None:
        self._parse_text()

    def on_source_area_length_exceeded(self) -> None:
        self.show_error(_("That is too much to edit here. Put it in a file, and load that."))

    def _parse_text(self) -> None:
        """Apply the text to the session.

        A prefix of an invalid line can be valid: `S -> G` is, on the way to `S -> G 3`. So invalid
        text restores `_fallback_document`, and not the last document that parsed.
        """
        session = self.session
        row, _column = self.text_area.cursor_location
        if row != self._edited_row:
            self._edited_row = row
            self._fallback_document = session.document
        text = self.text_area.text
        path = Path("text" + session.document.definition.SUFFIX)
        flags = {"input-format": get_problem_kind(session.document).native_format.name}
        try:
            document = read_source(SourceFile(text, path, flags))
        except InputError as error:
            document = self._fallback_document
            self._parse_error = error
            session.unparsed_text = text
        else:
            self._parse_error = None
            session.unparsed_text = None
        if self.text_area.document.line_count != self._line_count:
            self._line_count = self.text_area.document.line_count
            self._fallback_document = document
        self._replace_content(document)

    def _replace_content(self, document: Document) -> None:
        """Switch to `document`, but keep the name and path, which saving may have changed."""
        current = self.session.document
        # The text omits the user's heuristic. An edited `heuristic:` line deselects it.
        settings = current.settings
        is_selected = (
            settings.uses_user_heuristic and settings.heuristic == document.settings.heuristic
        )
        if not document.settings.user_heuristic:
            document = document.with_user_heuristic(
                settings.user_heuristic, is_selected=is_selected
            )
        self.apply_edit(replace(document, name=current.name, path=current.path))

    def discard_text(self) -> None:
        """Restore the document that the editor was opened with, and close if it has a run."""
        self._parse_error = None
        self.session.unparsed_text = None
        self._replace_content(self.initial_bookmark.document)
        if self.session.document.has_endpoints:
            super().action_close()
        else:
            self.text_area.load_text(_format_editable_text(self.session.document))
            self._reset_cursor()

    # Actions

    def action_undo(self) -> None:
        self.text_area.undo()

    def action_redo(self) -> None:
        self.text_area.redo()

    def action_delete_line(self) -> None:
        self.text_area.action_delete_line()

    def action_select_all(self) -> None:
        self.text_area.select_all()

    def action_cut_selection(self) -> None:
        self.text_area.action_cut()

    def action_paste_text(self) -> None:
        self.text_area.action_paste()

    async def action_copy_or_quit(self) -> None:
        if self.text_area.selected_text:
            self.text_area.action_copy()
            self.text_area.move_cursor(self.text_area.cursor_location)  # A second ctrl+c quits.
            self.session.status_message = _("Copied. ctrl+v pastes it.")
        else:
            await self.app.run_action("quit")

    def action_close(self) -> None:
        if self._parse_error:
            self.post_message(self.DiscardRequested(self))
        elif self.session.document.has_endpoints:
            super().action_close()
        else:
            raise InputError(
                _("There is no run without a start and a goal. ctrl+o loads another file.")
            )


def _format_editable_text(document: Document) -> str:
    """Return the text of `document`, after an empty header line for each missing endpoint."""
    missing_headers = [
        f"{name}: \n"
        for name in ENDPOINT_OPTIONS
        if name in document.options and not document.get_option(name)
    ]
    return "".join(missing_headers) + format_document(document)
