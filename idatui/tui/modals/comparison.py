"""Algorithms, heuristics or roundings side by side, on the open problem."""

from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.widgets import DataTable, Static

from idatui.algorithms import ALGORITHMS
from idatui.analysis.comparison import ComparisonEntry, run_comparison
from idatui.cooperative import SlicedJob
from idatui.documents.document import Document
from idatui.i18n import N_, _
from idatui.options import OPTIONS
from idatui.report.comparison import (
    COMPARISON_HEADERS,
    compute_bar_lengths,
    format_entry_cells,
    summarize_comparison,
)
from idatui.tui.bindings import bind_key
from idatui.tui.modals.base import DialogModal, convert_lines, create_plain_content
from idatui.tui.segments import join_lines, justify_segments, make_line, truncate_text
from idatui.tui.theme import ACCENT, BOLD, DIM, SELECTED

_TAB_LABELS = frozendict(
    algorithm=N_("algorithms"), heuristic=N_("heuristics"), rounding=N_("roundings")
)
_NAME, _COST, _OPTIMAL, _ITERATIONS, _REVISITS, _VISITS, _HELD = range(len(COMPARISON_HEADERS))
_BAR_COLUMNS = (_VISITS, _HELD)
_COUNT_WIDTH = 7
_MIN_BAR_WIDTH = 8
_NAME_WIDTH = 26
_MIN_NAME_WIDTH = 23
_MAX_DIALOG_WIDTH = 110
_FRAME_WIDTH = 5
"""The border, the padding and the scrollbar."""
_NON_ENTRY_ROW_COUNT = 10


class Variant(NamedTuple):
    label: str
    full_name: str
    document: Document


class ComparisonModal(DialogModal[Variant]):
    """Returns the variant to trace. The caller clears `session.modal_job` afterward."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind_key("up", "move_cursor(-1)", label=N_("choose"), key_display="↑↓"),
        bind_key("down", "move_cursor(1)"),
        bind_key("enter", "select", label=N_("trace it")),
        bind_key("escape,x,q,ctrl+c", "cancel", label=N_("done")),
        bind_key("tab,right", "switch_option(1)", label=N_("compare something else")),
        bind_key("shift+tab,left", "switch_option(-1)"),
    ]
    DEFAULT_CSS = """
    ComparisonModal {
        #tabs { height: 1; }
        #summary { height: auto; min-height: 3; max-height: 5; }
        DataTable { height: 1fr; overflow-x: hidden; }
        DataTable:ansi > .datatable--header { background: $background; text-style: bold; }
        &.-short #summary { min-height: 0; max-height: 2; }
    }
    """

    def __init__(self, document: Document) -> None:
        super().__init__(_("Compare"))
        self._document = document
        self._option_names = [name for name in _TAB_LABELS if name in document.options]
        self._option_index = 0
        self._variants: list[Variant] = []
        self._entries: list[ComparisonEntry] = []
        self._drawn_state: tuple[Size, int, int] | None = None
        self._table = DataTable[Text](cursor_type="row", cell_padding=0)
        self._table.can_focus = False
        self._tabs = Static(id="tabs")
        self._summary = Static(id="summary")

    def compose_body(self) -> ComposeResult:
        yield self._tabs
        yield self._table
        yield self._summary

    async def on_mount(self) -> None:
        await self.run_action("switch_option(0)")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "switch_option" or parameters == (0,) or len(self._option_names) > 1

    def on_resize(self) -> None:
        self.update_view()

    def action_switch_option(self, offset: int) -> None:
        self._option_index = (self._option_index + offset) % len(self._option_names)
        self._variants = _create_variants(self._document, self._option_names[self._option_index])
        self._entries = [
            ComparisonEntry(variant.label, variant.document.create_search())
            for variant in self._variants
        ]
        self.session.modal_job = SlicedJob(run_comparison(self._entries))
        self._table.clear()
        self._drawn_state = None
        self.update_view()

    def action_move_cursor(self, offset: int) -> None:
        if self._variants:
            self._table.move_cursor(row=(self._table.cursor_row + offset) % len(self._variants))

    def action_select(self) -> None:
        if self._variants:
            self.dismiss(self._variants[self._table.cursor_row])

    def on_data_table_row_selected(self) -> None:
        self.action_select()

    def update_view(self) -> None:
        if self.session.error_message:
            self.show_error(self.session.error_message)
        finished_count = sum(entry.result is not None for entry in self._entries)
        state = (self.app.size, self._option_index, finished_count)
        if not self._entries or state == self._drawn_state:
            return
        self._drawn_state = state
        dialog = self.query_one("#dialog")
        dialog.styles.width = _MAX_DIALOG_WIDTH
        dialog.styles.height = 2 * len(self._entries) + _NON_ENTRY_ROW_COUNT
        width = min(_MAX_DIALOG_WIDTH, self.app.size.width) - _FRAME_WIDTH
        self._update_tabs(width)
        self._update_table(width)
        self._summary.update(create_plain_content(summarize_comparison(self._entries)))

    def _update_tabs(self, width: int) -> None:
        tabs = [
            make_line(
                f" {_(_TAB_LABELS[name])} ", SELECTED if index == self._option_index else None
            )
            for index, name in enumerate(self._option_names)
        ]
        legend = make_line("━ ", ACCENT) + make_line(_("log scale"), DIM)
        if self.has_class("-narrow"):
            legend = []
        self._tabs.update(convert_lines([justify_segments(join_lines(tabs, ""), legend, width)]))

    def _update_table(self, width: int) -> None:
        headers = [_(header) for header in COMPARISON_HEADERS]
        rows = [format_entry_cells(entry, _COUNT_WIDTH) for entry in self._entries]
        causes = [""] * len(rows)
        for index, entry in enumerate(self._entries):
            # The reason for a missing cost is too wide for its column, so it follows the name.
            if entry.result and entry.result.cost is None:
                causes[index] = rows[index][_COST]
                rows[index][_COST] = "-"
        widths = _compute_column_widths([headers, *rows], width)
        bar_lengths = compute_bar_lengths(self._entries, widths[_VISITS] - 2)
        cursor_row = self._table.cursor_row
        self._table.clear(columns=True)
        for column, column_width in widths.items():
            self._table.add_column(Text(headers[column], justify="right"), width=column_width)
        for variant, row, cause, lengths in zip(
            self._variants, rows, causes, bar_lengths, strict=True
        ):
            cells = [Text(text, justify="right") for text in row]
            cells[_NAME] = _format_name_cell(variant, cause, widths[_NAME])
            for column, length in zip(_BAR_COLUMNS, lengths, strict=True):
                cells[column].append("\n" + "━" * length, ACCENT)
            self._table.add_row(*(cells[column] for column in widths), height=2)
        self._table.move_cursor(row=cursor_row)


def _format_name_cell(variant: Variant, cause: str, width: int) -> Text:
    """`cause` follows the label if it fits `width`, and otherwise replaces the full name."""
    cell = Text.assemble((variant.label, BOLD), overflow="ellipsis")
    if cause and cell_len(f"{variant.label}: {cause}") > width:
        return cell.append("\n" + truncate_text(cause, width))
    if cause:
        cell.append(f": {cause}")
    return cell.append("\n" + truncate_text(variant.full_name, width), DIM)


def _create_variants(document: Document, option_name: str) -> list[Variant]:
    variants = []
    for variant in document.get_variants(option_name).values():
        label = OPTIONS[option_name].format_label(variant.get_option(option_name))
        full_name = ""
        if option_name == "algorithm":
            algorithm = ALGORITHMS[variant.settings.algorithm]
            full_name = _(algorithm.full_name)
            for name, value in algorithm.comparison_variants:
                if variant.get_option(name) == value:
                    label += f" + {OPTIONS[name].format_label(value).lower()}"
                    full_name = ""
        variants.append(Variant(label, full_name, variant))
    return variants


def _compute_column_widths(rows: list[list[str]], total_width: int) -> dict[int, int]:
    """Map the index of each column that fits `total_width` to its width, with its left margin."""
    widths = {}
    for column, cells in enumerate(zip(*rows, strict=True)):
        widths[column] = 1 + max(map(cell_len, cells))
    widths[_NAME] = _MIN_NAME_WIDTH
    widths[_VISITS] = widths[_HELD] = max(widths[_VISITS], widths[_HELD], _MIN_BAR_WIDTH + 2)
    for column in (_REVISITS, _ITERATIONS, _OPTIMAL):
        if sum(widths.values()) > total_width:
            del widths[column]
    if sum(widths.values()) + len(widths) <= total_width:
        widths = {column: width + 1 for column, width in widths.items()}
    other_width = sum(widths.values()) - widths[_NAME]
    widths[_NAME] = max(5, min(_NAME_WIDTH, total_width - other_width))
    extra_bar_width = max(0, total_width - sum(widths.values())) // len(_BAR_COLUMNS)
    for column in _BAR_COLUMNS:
        widths[column] += extra_bar_width
    return widths
