"""Plain-text table layout."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from idatui.i18n import _

LINE_WIDTH = 79
_GAP_WIDTH = 2
_MIN_BAR_WIDTH = 8
_MAX_BAR_WIDTH = 20


def create_row_template(alignments: Iterable[str], widths: Iterable[int]) -> str:
    """Return a `str.format` template with a field for each column. An alignment is < or >."""
    columns = zip(alignments, widths, strict=True)
    return (" " * _GAP_WIDTH).join(f"{{:{alignment}{width}}}" for alignment, width in columns)


def align_columns(
    rows: Sequence[Sequence[str]],
    alignments: str,
    gap: int = _GAP_WIDTH,
    get_width: Callable[[str], int] = len,
) -> list[str]:
    """Return each row as text. `alignments` has a < or a > for each column."""
    widths = [max(map(get_width, column)) for column in zip(*rows, strict=True)]

    def pad_cell(cell: str, width: int, alignment: str) -> str:
        padding = " " * (width - get_width(cell))
        return cell + padding if alignment == "<" else padding + cell

    padded_rows = (map(pad_cell, row, widths, alignments, strict=False) for row in rows)
    return [(" " * gap).join(cells).rstrip() for cells in padded_rows]


def format_bar_table(
    rows: Sequence[Sequence[str]], get_bar_lengths: Callable[[int], list[int]]
) -> Iterator[str]:
    """Yield `rows` right-aligned, with a log-scale bar after each row but the first, the header.

    `get_bar_lengths` maps the available width to the length of each bar.
    """
    alignments = ">" * len(rows[0])
    table_width = max(map(len, align_columns(rows, alignments)))
    remaining_width = LINE_WIDTH - table_width - _GAP_WIDTH
    bar_width = max(_MIN_BAR_WIDTH, min(_MAX_BAR_WIDTH, remaining_width))
    bars = [_("log scale"), *("#" * length for length in get_bar_lengths(bar_width))]
    rows_with_bars = [[*cells, bar] for cells, bar in zip(rows, bars, strict=True)]
    yield from align_columns(rows_with_bars, alignments + "<")
