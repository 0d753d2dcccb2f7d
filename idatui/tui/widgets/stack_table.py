"""The table of the stack, the agenda or the frontier."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from rich.cells import cell_len, set_cell_size
from textual.geometry import Size

from idatui.core.formatting import format_node_name
from idatui.core.step import FOUND, Node
from idatui.documents.document import Document
from idatui.i18n import N_, _, format_thousands
from idatui.navigation.cursor import Cursor
from idatui.tui.renderers.base import ProblemRenderer
from idatui.tui.segments import Line, indent_line, make_line, truncate_text, wrap_text
from idatui.tui.theme import BOLD, DIM
from idatui.tui.widgets.list_panel import ListPanel
from idatui.tui.widgets.stack_model import StackModel, create_path_model, create_stack_model

_MAX_SCROLLED_ROW_COUNT = 500
_MAX_FOLLOWED_ROW_COUNT = 60
_MAX_PENDING_CHILD_COUNT = 100
_MIN_ABBREVIATION_WIDTH = 3


@dataclass(frozen=True)
class _StackSource:
    cursor: Cursor[Any]
    renderer: ProblemRenderer
    document: Document
    hide_pending: bool
    note: str | None
    replay_depth: int | None


class StackTable(ListPanel):
    """Columns have fixed widths, so that a step changes few cells."""

    TITLE = N_("Stack")
    HEADER_HEIGHT = 1

    _source: _StackSource | None = None
    _model: StackModel | None = None

    def show_stack(
        self,
        cursor: Cursor[Any],
        renderer: ProblemRenderer,
        document: Document,
        *,
        hide_pending: bool = False,
        note: str | None = None,
        replay_depth: int | None = None,
    ) -> None:
        """Show the nodes that `cursor` holds.

        `hide_pending` shows the path alone, with nothing that is still to come. A `note`, even an
        empty one, replaces the table with an introduction. `replay_depth` marks a row of the path.
        """
        self._source = _StackSource(cursor, renderer, document, hide_pending, note, replay_depth)
        self._update_model(self._source)
        self.update_lines()

    def _update_model(self, source: _StackSource) -> StackModel:
        if source.hide_pending:
            model = create_path_model(source.cursor)
        elif source.replay_depth is not None:
            model = create_path_model(source.cursor, N_("Path"))
        else:
            max_count = _MAX_SCROLLED_ROW_COUNT if self.has_selection else _MAX_FOLLOWED_ROW_COUNT
            model = create_stack_model(source.cursor, max_count)
        self._model = model
        self.row_count = len(model.nodes) if source.note is None else 0
        self.current_index = 0 if model.is_best_first else max(0, self.row_count - 1)
        if source.replay_depth is not None:
            self.current_index = source.replay_depth
        return model

    def get_selected_node(self) -> Node[Any] | None:
        index = self.selected_index
        if self._model is None or index is None or index >= len(self._model.nodes):
            return None
        return self._model.nodes[index]

    def get_title(self) -> str:
        return self._model.title if self._model else _(self.TITLE)

    def build_content(self, size: Size) -> list[Line]:
        source = self._source
        if source is None:
            return []
        if source.note is not None:
            return _build_introduction(source.note, size)
        # The cursor is mutable, and may have moved since `show_stack` if the layout has changed.
        model = self._update_model(source)
        footnote = wrap_text(model.footnote, size.width - 2, max_lines=size.height // 3)
        self.set_page_height(size.height - len(footnote))
        lines = self._build_table(source, model, size)
        if footnote:
            lines += [[] for _y in range(size.height - len(footnote) - len(lines))]
        return lines + [indent_line(line) for line in footnote]

    def _build_table(self, source: _StackSource, model: StackModel, size: Size) -> list[Line]:
        search = source.cursor.search
        indexes = self.get_visible_range()
        nodes = model.nodes[indexes.start : indexes.stop]
        values = [model.format_values(node) for node in nodes]
        name_width, value_width = source.renderer.get_column_widths(source.document)
        value_width = max([value_width, *(len(value) for row in values for value in row)])
        depth_width = max([2, *(len(str(node.depth)) for node in nodes)])
        gap = "  " if size.width >= 50 else " "

        def format_row(marker: str, depth: str, name: str, texts: tuple[str, ...]) -> str:
            name = set_cell_size(truncate_text(name, name_width), name_width)
            cells = [depth.rjust(depth_width), name]
            for text, column_header in zip(texts, model.headers, strict=True):
                cells.append(text.rjust(max(value_width, len(column_header))))
            return marker + gap.join(cells) + gap

        header = format_row(" ", "#", _(source.renderer.STATE_NOUN), model.headers)
        if size.width - cell_len(header) > 9:
            header += " "
        table_width = cell_len(header)
        last_width = 0 if source.hide_pending else size.width - table_width
        last_headers = [_("waiting"), _("next")] if model.is_path else [_("from")]
        last_header = next((text for text in last_headers if len(text) <= last_width), "")
        if source.replay_depth is not None:
            last_header = ""
        lines = [make_line(header + last_header, DIM)]
        for index, node, texts in zip(indexes, nodes, values, strict=True):
            is_current = index == self.current_index
            name = format_node_name(search, node)
            text = format_row("▶" if is_current else " ", str(node.depth), name, texts)
            text = set_cell_size(text, table_width)
            if last_header and model.is_path:
                text += _format_pending_children(source, node, last_width, name_width)
            elif last_header and node.parent:
                text += truncate_text(format_node_name(search, node.parent), last_width)
            line = make_line(text, BOLD if is_current else None)
            lines.append(self.highlight_row(index, line, size))
        return lines

    def build_subtitle(self, width: int) -> Line:
        source = self._source
        if source is None or self._model is None:
            return []
        indexes = self.get_visible_range()
        parts = []
        for arrow, count in ("↑", indexes.start), ("↓", self.row_count - indexes.stop):
            if count and self._model.is_path:
                parts.append(f"{arrow} " + _("{count} more").format(count=format_thousands(count)))
            elif count:
                parts.append(f"{arrow} " + _("more"))
        is_found = source.cursor.step.kind is FOUND
        if is_found and not source.hide_pending and source.replay_depth is None:
            parts.append(_("P replays the path"))
        while len(parts) > 1 and cell_len("  ".join(parts)) > width:
            del parts[0]
        return make_line("  ".join(parts), DIM)


def _build_introduction(note: str, size: Size) -> list[Line]:
    width = size.width - 2
    hints = [
        make_line(_("Press space to step."), BOLD),
        make_line(_("L opens a short lesson."), DIM),
    ]
    lines = wrap_text(note, width, max_lines=size.height - len(hints))
    if len(lines) + len(hints) < size.height:
        lines.append([])
    if len(lines) > 1 and len(lines) + len(hints) < size.height:
        lines.insert(0, [])
    return [indent_line(line) for line in lines + hints]


def _format_pending_children(
    source: _StackSource, node: Node[Any], width: int, name_width: int
) -> str:
    """List the children still to try: by name if `width` allows, and otherwise by direction."""
    cursor = source.cursor
    children = list(islice(cursor.iter_pending_children(node), _MAX_PENDING_CHILD_COUNT))
    glyphs = "".join(source.renderer.get_move_glyph(node.state, child.state) for child in children)
    if not children or (glyphs and width < 2 * name_width + 1):
        return glyphs
    names = [
        truncate_text(format_node_name(cursor.search, child), name_width) for child in children
    ]
    separator = " " if glyphs else ", "
    for count in range(len(names), 0, -1):
        suffix = f" +{len(names) - count}" if count < len(names) else ""
        text = separator.join(names[:count]) + suffix
        if cell_len(text) <= width:
            return text
    if width - len(suffix) > _MIN_ABBREVIATION_WIDTH:
        return truncate_text(names[0], width - len(suffix)) + suffix
    # An ellipsis and a space would leave one letter of the name.
    return set_cell_size(names[0], _MIN_ABBREVIATION_WIDTH).rstrip() + suffix.lstrip()
