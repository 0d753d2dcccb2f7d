"""A short lesson on IDA*. Its figures come from running the bundled examples."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from idatui.analysis.solve import solve
from idatui.core.formatting import format_cost
from idatui.core.result import Result
from idatui.documents.document import Document
from idatui.examples import get_bundled_examples
from idatui.i18n import N_, _
from idatui.loading import read_file
from idatui.tui.bindings import bind_key
from idatui.tui.modals.base import convert_lines
from idatui.tui.modals.page import SCROLL_BINDINGS, PageModal
from idatui.tui.renderers import get_renderer_class
from idatui.tui.renderers.overlay import SearchOverlay

_BOARD_SIZE = Size(30, 6)
_ALGORITHM_STEPS = (
    N_("Set the cut to the f of the start."),
    N_("Search depth first from the start. Visit a node only if its f is at most the cut."),
    N_(
        "Prune a node whose f is over the cut, and remember the least f pruned. When a node has "
        "no children left, backtrack."
    ),
    N_("If you visit a goal, stop: the stack holds the path."),
    N_(
        "Otherwise the least f pruned is the next cut: forget everything else and return to "
        "step 2. If nothing was pruned, there is no path."
    ),
)
_DIFFERENCES = (
    N_(
        "Stack or frontier. IDA* keeps a stack, which is one path from the start. A* keeps a "
        "frontier of all the nodes generated but not yet visited, and always takes the least f."
    ),
    N_(
        "Memory. IDA* needs memory in proportion to the depth. A* stores every state that it "
        "generates, so on a large puzzle it runs out of memory."
    ),
    N_(
        "Repeated work. Each iteration of IDA* repeats the previous one, and it visits a state "
        "again by each path to it. A* revisits a state only if it finds a cheaper path."
    ),
    N_(
        "Optimality. Both find a cheapest path if h never overestimates. IDA* also needs a cut "
        "that does not pass the cheapest cost, which the exact cut guarantees."
    ),
)


class LessonModal(PageModal[Document]):
    """Returns the worked example, if the user asks to trace it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *SCROLL_BINDINGS,
        bind_key("space", "scroll_text(0, 1)"),
        bind_key("home", "scroll_to_edge(False)"),
        bind_key("end", "scroll_to_edge(True)"),
        bind_key("escape,L,q,ctrl+c", "cancel", label=N_("close")),
        bind_key("enter", "open_example", label=N_("trace the example")),
    ]
    DEFAULT_CSS = """
    LessonModal {
        #dialog { width: 80; height: 100%; }
        #page > * { padding-right: 1; }
        .heading { margin: 1 0; color: $accent; text-style: bold; }
        .paragraph { margin-top: 1; }
        .board { margin: 1 0; }
        .item { height: auto; }
        .marker { width: 3; text-style: bold; }
        .item-text { width: 1fr; }
    }
    """

    def __init__(self) -> None:
        super().__init__(_("How IDA* works"))
        self._example = read_file(get_bundled_examples()["wall-in-the-way"])

    def action_open_example(self) -> None:
        self.dismiss(self._example)

    def compose_page(self) -> ComposeResult:
        introduction = _(
            "IDA* finds a cheapest path by repeating a depth-first search with a rising limit, "
            "the cut. Each node has f = g + h: g is the cost from the start to it, and h "
            "estimates the cost from it to a goal."
        )
        yield Static(Content(introduction))
        yield _create_heading(_("IDA* in five steps"))
        yield from _compose_list([_(step) for step in _ALGORITHM_STEPS], "{number}.")
        rounded = _solve_variant(self._example, "rounding", "ceil")
        exact = _solve_variant(self._example, "rounding", "exact")
        yield from self._compose_example(rounded)
        yield from _compose_rounding(rounded, exact)
        yield from _compose_comparison(exact, _solve_variant(self._example, "algorithm", "astar"))

    def _compose_example(self, result: Result[Any]) -> ComposeResult:
        first, second = result.iterations
        renderer = get_renderer_class(self._example)(is_preview=True)
        yield _create_heading(_("The worked example"))
        yield _create_paragraph(
            _("A wall stands between S and G. Each move costs 1, and h is the straight distance.")
        )
        yield Static(
            convert_lines(renderer.render_lines(SearchOverlay(self._example), _BOARD_SIZE)),
            classes="board",
        )
        assert first.next_cut is not None
        first_text = _(
            "The cut is {cut}, the h of S. The search visits the {visits} cells in line before "
            "the wall, and prunes {prunes} nodes beside them. The least f pruned is {least_f}."
        ).format(
            cut=format_cost(first.cut),
            visits=first.visited,
            prunes=first.pruned,
            least_f=format_cost(first.next_cut),
        )
        second_text = _(
            "This example rounds {least_f} up, so the cut is {cut}. The search starts again from "
            "S, goes around the wall, and reaches G in {visits} visits, at a cost of {cost}."
        ).format(
            least_f=format_cost(first.next_cut),
            cut=format_cost(second.cut),
            visits=second.visited,
            cost=format_cost(result.cost or 0),
        )
        yield from _compose_list([first_text, second_text], "{number}.")


def _compose_rounding(rounded: Result[Any], exact: Result[Any]) -> ComposeResult:
    counterexample = read_file(get_bundled_examples()["rounding-up"])
    suboptimal = _solve_variant(counterexample, "rounding", "ceil")
    yield _create_heading(_("Why some simulators round the cut up"))
    yield _create_paragraph(
        _(
            "When h has decimals, few nodes share an f, so each exact cut admits few new nodes. "
            "Here the exact cuts are {cuts}: {exact_visits} visits, against {rounded_visits} "
            "with rounding. Simulators such as Pathdemo round up to save those iterations."
        ).format(
            cuts=", ".join(format_cost(iteration.cut) for iteration in exact.iterations),
            exact_visits=exact.visited,
            rounded_visits=rounded.visited,
        )
    )
    yield _create_paragraph(
        _(
            "If every move costs an integer, so does every path, and rounding loses nothing. "
            "Otherwise the cut can pass the cheapest cost: on the problem rounding-up, it finds "
            "a path of cost {cost} where the cheapest costs {best_cost}. In the tracer, p "
            "switches the rounding."
        ).format(
            cost=format_cost(suboptimal.cost or 0),
            best_cost=format_cost(suboptimal.best_cost or 0),
        )
    )


def _compose_comparison(ida: Result[Any], astar: Result[Any]) -> ComposeResult:
    yield _create_heading(_("IDA* against A*"))
    yield from _compose_list([_(text) for text in _DIFFERENCES], "·")
    yield _create_paragraph(
        _(
            "In the example, IDA* with exact cuts makes {ida_visits} visits and holds at most "
            "{ida_nodes} nodes. A* makes {astar_visits} visits but holds {astar_nodes}. In the "
            "tracer, x compares them on any problem."
        ).format(
            ida_visits=ida.visited,
            ida_nodes=ida.peak_nodes,
            astar_visits=astar.visited,
            astar_nodes=astar.peak_nodes,
        )
    )


def _solve_variant(document: Document, option_name: str, text: str) -> Result[Any]:
    return solve(document.with_option(option_name, text).create_search())


def _create_heading(text: str) -> Static:
    return Static(Content(text), classes="heading")


def _create_paragraph(text: str) -> Static:
    return Static(Content(text), classes="paragraph")


def _compose_list(texts: Sequence[str], marker: str) -> ComposeResult:
    for number, text in enumerate(texts, 1):
        yield Horizontal(
            Static(marker.format(number=number), classes="marker"),
            Static(Content(text), classes="item-text"),
            classes="item",
        )
