"""Lines of styled text. Nothing here parses markup, so users' text stays text."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from rich.style import Style

from idatui.core.formatting import sanitize_text
from idatui.report.table import align_columns

Line = list[Segment]


def make_line(text: str, style: Style | None = None) -> Line:
    return [Segment(text, style)]


def get_line_width(line: Line) -> int:
    return sum(cell_len(segment.text) for segment in line)


def pad_or_truncate(line: Line, width: int) -> Line:
    """Return `line` with exactly `width` cells."""
    padding_width = width - get_line_width(line)
    if padding_width < 0:
        return Segment.adjust_line_length(line, max(width, 0))
    return [*line, Segment(" " * padding_width)]


def indent_line(line: Line, width: int = 1) -> Line:
    return [Segment(" " * width), *line]


def justify_segments(left: Line, right: Line, width: int) -> Line:
    """Align `left` and `right` to the two ends of `width`, truncating `left` if necessary."""
    return [*pad_or_truncate(left, width - get_line_width(right)), *right]


def join_lines(parts: Iterable[Line], gap: str) -> Line:
    return [segment for part in parts for segment in (Segment(gap), *part)][1:]


def truncate_text(text: str, width: int) -> str:
    """Sanitize `text`, and truncate it to `width` cells with an ellipsis."""
    text = sanitize_text(text[: 4 * width + 4])
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def wrap_text(text: str, width: int, style: Style | None = None, max_lines: int = 50) -> list[Line]:
    """Sanitize `text`, and wrap it to at most `max_lines` lines of `width` cells."""
    width = max(width, 2)
    rows = [""]
    for word in filter(None, sanitize_text(text[: 2 * max_lines * width]).split(" ")):
        for piece in [word] if cell_len(word) <= width else chop_cells(word, width):
            if rows[-1] and cell_len(rows[-1]) + cell_len(piece) >= width:
                rows.append("")
            rows[-1] += f" {piece}" if rows[-1] else piece
    if len(rows) > max_lines > 0:
        rows[max_lines - 1] = truncate_text(" ".join(rows[max_lines - 1 : max_lines + 1]), width)
    return [make_line(row, style) for row in rows[: max(max_lines, 0)] if row]


def format_columns(rows: Sequence[Sequence[str]], alignments: str, gap: int = 2) -> list[str]:
    """As `align_columns`, with widths in terminal cells."""
    return align_columns(rows, alignments, gap, cell_len)


def get_visible_range(length: int, selected_index: int, height: int) -> range:
    """Return at most `height` indexes below `length`, centered on `selected_index`."""
    first = max(0, min(selected_index - height // 2, length - height))
    return range(first, min(length, first + height))
