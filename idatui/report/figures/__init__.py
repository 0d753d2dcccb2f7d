"""SVG figures of a problem, of a step and of a search tree, which read in black and white."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from idatui.cooperative import run_to_completion
from idatui.core.formatting import format_cost, format_node_costs, format_node_name
from idatui.core.step import ITERATION, NO_PATH, START, STOPPED, Step
from idatui.core.step_labels import KIND_LABELS
from idatui.documents.document import Document
from idatui.domains import get_problem_kind
from idatui.i18n import _, format_thousands
from idatui.navigation import create_timeline
from idatui.navigation.cursor import Cursor
from idatui.navigation.timeline import require_step
from idatui.report.figures.drawing import Drawing, create_label, render_svg, stack_vertically
from idatui.report.figures.overlay import create_legend
from idatui.search import Search
lazy from idatui.report.figures.board import draw_board
lazy from idatui.report.figures.graph import draw_graph, is_drawable
lazy from idatui.report.figures.search_tree import draw_search_tree
lazy from idatui.report.figures.text import draw_state_text
lazy from idatui.report.figures.tiles import draw_tiles


class Figure(NamedTuple):
    """One registration. The functions are lambdas, so that their imports stay lazy."""

    draw_problem: Callable[[Document, Search[Any], Cursor[Any] | None], Drawing]
    """Draws the problem and, given a cursor, the state of the search."""
    has_markers: bool = False
    accepts: Callable[[Any], bool] = lambda definition: True
    """Whether it can draw a definition. If not, the figure is `text`."""


FIGURES = frozendict(
    board=Figure(lambda *args: draw_board(*args), has_markers=True),
    graph=Figure(lambda *args: draw_graph(*args), True, lambda graph: is_drawable(graph)),
    tiles=Figure(lambda *args: draw_tiles(*args)),
    text=Figure(lambda *args: draw_state_text(*args)),
)
"""Keyed by `ProblemKind.figure`."""


def render_problem_svg(document: Document, search: Search[Any]) -> str:
    """Return the problem alone."""
    drawing = _get_figure(document).draw_problem(document, search, None)
    return render_svg(drawing, document.title or document.name)


def render_step_svg(document: Document, step_number: int) -> str:
    """Return the problem at a step, from 1. Raise `InputError` if the run ends before it."""
    search = document.create_search()
    run_to_completion(search.prepare_heuristic())
    timeline = create_timeline(search, is_single_pass=True)
    cursor = run_to_completion(timeline.create_cursor_at(step_number))
    require_step(cursor.step, step_number)
    return render_cursor_svg(document, search, cursor)


def render_cursor_svg(document: Document, search: Search[Any], cursor: Cursor[Any]) -> str:
    """Return the problem at the step of `cursor`, with a caption and a legend."""
    figure = _get_figure(document)
    parts = [figure.draw_problem(document, search, cursor)]
    parts.append(create_label(_format_caption(search, cursor.step), 14))
    if figure.has_markers:
        parts.append(create_legend(cursor))
    return render_svg(stack_vertically(parts, 10), document.title or document.name)


def render_tree_svg(search: Search[Any], steps: Iterable[Step[Any]], title: str) -> str:
    """Return the search tree of `steps`, which are one iteration or a whole frontier run."""
    return render_svg(draw_search_tree(search, steps), title)


def _get_figure(document: Document) -> Figure:
    figure = FIGURES[get_problem_kind(document).figure]
    return figure if figure.accepts(document.definition) else FIGURES["text"]


def _format_caption(search: Search[Any], step: Step[Any]) -> str:
    event = _(KIND_LABELS[step.kind])
    if step.kind not in (ITERATION, START, NO_PATH, STOPPED):
        event += f" {format_node_name(search, step.node)}, {format_node_costs(search, step.node)}"
    caption = f"{_('Step')} {format_thousands(step.number)}: {event}"
    if search.capabilities.has_iterations:
        caption += "; " + _("cut {cut}").format(cut=format_cost(step.cut))
    return caption
