"""The top row: the problem's title and its settings."""

from rich.cells import cell_len
from textual.geometry import Size

from idatui.documents.document import Document
from idatui.i18n import _
from idatui.options import OPTIONS
from idatui.settings import Settings
from idatui.tui.segments import Line, indent_line, justify_segments, make_line, truncate_text
from idatui.tui.theme import ACCENT, BOLD, DIM
from idatui.tui.widgets.line_view import LineView

_MIN_TITLE_WIDTH = 24
_PREFIX_AND_GAP_WIDTH = len("idatui · ") + 2


class TitleBar(LineView):
    _document: Document | None = None
    _is_edited = False

    def show_document(self, document: Document, is_edited: bool) -> None:
        if document is not self._document or is_edited != self._is_edited:
            self._document = document
            self._is_edited = is_edited
            self.update_lines()

    def build_lines(self, size: Size) -> list[Line]:
        document = self._document
        if document is None:
            return []
        suffix = " " + _("(edited)") if self._is_edited else ""
        width = size.width - 2
        available_width = width - cell_len(suffix)
        labels = _summarize_options(document)
        while len(labels) > 1 and available_width - cell_len(" · ".join(labels)) < _MIN_TITLE_WIDTH:
            labels.pop()
        settings = " · ".join(labels)
        title_width = max(1, available_width - cell_len(settings) - _PREFIX_AND_GAP_WIDTH)
        left = [
            *make_line("idatui", ACCENT + BOLD),
            *make_line(" · ", DIM),
            *make_line(truncate_text(document.title or document.name, title_width), BOLD),
            *make_line(suffix),
        ]
        return [indent_line(justify_segments(left, make_line(settings), width))]


def _summarize_options(document: Document) -> list[str]:
    """Return a label for each applicable option, omitting the less important defaults."""
    defaults = Document(document.definition, Settings())
    labels = []
    for name in document.options:
        option = OPTIONS[name]
        if not option.summary:
            continue
        value = document.heuristic if name == "heuristic" else document.get_option(name)
        if option.is_default_summarized or value != defaults.get_option(name):
            labels.append(option.format_summary(value))
    return labels
