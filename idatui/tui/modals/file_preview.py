"""The preview of a problem file in the load dialog."""

import os

from textual.geometry import Size

from idatui.documents.document import Document
from idatui.errors import AmbiguousFormatError, InputError
from idatui.i18n import _
from idatui.tui.file_loading import FileReference
from idatui.tui.renderers import get_renderer_class
from idatui.tui.renderers.overlay import SearchOverlay
from idatui.tui.segments import Line, make_line, truncate_text, wrap_text
from idatui.tui.theme import ALERT, BOLD, DIM
from idatui.tui.widgets.line_view import LineView

_MIN_DIAGRAM_SIZE = Size(8, 3)


class FilePreview(LineView):
    _file: FileReference | None = None
    _content: Document | InputError | None = None

    def show_file(self, file: FileReference | None, content: Document | InputError | None) -> None:
        """`content` is None while `file` is being read."""
        if file != self._file or content is not self._content:
            self._file = file
            self._content = content
            self.update_lines()

    def build_lines(self, size: Size) -> list[Line]:
        if self._file is None:
            return []
        if os.path.isdir(self._file.path):
            return wrap_text(_("A directory. Enter lists its files."), size.width, DIM)
        match self._content:
            case None:
                text = _("Reading {file}…").format(file=self._file.path.name)
                return wrap_text(text, size.width, DIM)
            case AmbiguousFormatError(question=question):
                text = _("Enter will ask: {question}").format(question=question)
                return wrap_text(text, size.width)
            case InputError() as error:
                return wrap_text(str(error), size.width, ALERT)
            case document:
                return _build_document_lines(document, size)


def _build_document_lines(document: Document, size: Size) -> list[Line]:
    lines = [
        make_line(truncate_text(document.title or document.name, size.width), BOLD),
        make_line(document.definition.format_size(), DIM),
        *wrap_text(document.note, size.width, max_lines=4),
    ]
    diagram_size = Size(size.width, size.height - len(lines))
    if (
        diagram_size.width < _MIN_DIAGRAM_SIZE.width
        or diagram_size.height < _MIN_DIAGRAM_SIZE.height
    ):
        return lines
    renderer = get_renderer_class(document)(is_preview=True)
    return lines + renderer.render_lines(SearchOverlay(document), diagram_size)
