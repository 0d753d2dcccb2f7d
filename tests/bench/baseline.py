"""The tracer's panels on Textual's stock widgets, to measure the real screen against."""

import sys

from rich.text import Text
from textual.app import App
from textual.containers import Horizontal, Vertical
from textual.widgets import DataTable, Footer, RichLog, Static

from idatui.algorithms.explainer import StepContext
from idatui.core.formatting import format_cost, format_state
from idatui.loading import find_file, read_file
from idatui.navigation import create_timeline
from idatui.tui.renderers.board_cells import BoardCells
from idatui.tui.renderers.overlay import SearchOverlay


class BaselineApp(App):
    CSS = """
    #board, DataTable, RichLog { border: round $primary; }
    #board { width: 3fr; height: 100%; }
    Vertical { width: 2fr; }
    DataTable { height: 1fr; }
    RichLog { height: 5; }
    #why { height: 4; }
    """
    BINDINGS = (("space", "step", "step"), ("q", "quit", "quit"))
    AUTO_FOCUS = None

    def __init__(self, file):
        super().__init__()
        self.document = read_file(find_file(file))
        search = self.document.create_search()
        self.cursor = create_timeline(search).create_first_cursor()
        self.explainer = search.create_explainer()

    def compose(self):
        yield Static(id="counters")
        with Horizontal():
            yield Static(id="board")
            with Vertical():
                yield DataTable()
                yield RichLog(min_width=20)
        yield Static(id="why")
        yield Footer()

    def on_mount(self):
        self.query_one(DataTable).add_columns("#", "Cell", "g", "h", "f", "waiting")
        self.action_step()

    def action_step(self):
        cursor = self.cursor
        cursor.step_forward()
        step = cursor.step
        board = self.document.definition
        self.query_one("#counters").update(f"Step {step.number}  Cut {format_cost(step.cut)}")
        board_text = Text(no_wrap=True)
        cells = BoardCells(board, SearchOverlay(self.document, cursor), shows_values=False)
        for row in range(board.height):
            for appearance in cells.iter_row_appearances(row, range(board.width)):
                board_text.append(f"{appearance.glyphs:2}", appearance.style)
            board_text.append("\n")
        self.query_one("#board").update(board_text)
        table = self.query_one(DataTable).clear()
        for node in cursor.stack:
            pending_names = " ".join(
                format_state(child.state) for child in cursor.iter_pending_children(node)
            )
            table.add_row(
                node.depth,
                format_state(node.state),
                *map(format_cost, (node.g, node.h, node.f)),
                pending_names,
            )
        summary = self.explainer.summarize_step(step)
        self.query_one(RichLog).write(
            f"{step.number} {step.kind} {format_state(step.state)} {summary}"
        )
        self.query_one("#why").update(
            Text(self.explainer.explain_step(StepContext(step, cursor.previous_step, []), None))
        )


if __name__ == "__main__":
    BaselineApp(sys.argv[1]).run()
