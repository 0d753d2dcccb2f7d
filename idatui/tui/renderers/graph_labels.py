"""The text and the style of a graph's nodes at one step."""

from typing import NamedTuple

from rich.style import Style

from idatui.core.formatting import format_cost
from idatui.documents.document import Document
from idatui.domains.graph.problem import Graph
from idatui.tui import theme
from idatui.tui.renderers.graph_diagram import format_node_title
from idatui.tui.renderers.overlay import SearchOverlay


class NodeLabel(NamedTuple):
    title: str
    """A marker or a space, then the name."""
    estimate: str
    """In parentheses, or empty if the search uses none."""
    style: Style
    brackets: str
    """The characters to the left and to the right. A space is no character."""


def get_graph(document: Document) -> Graph:
    assert isinstance(document.definition, Graph)
    return document.definition


def create_node_label(overlay: SearchOverlay, node: str) -> NodeLabel:
    graph = get_graph(overlay.document)
    appearance = overlay.get_appearance(node)
    marker = appearance.glyphs or ("»" if node == graph.start else " ")
    style = appearance.style or theme.BOLD
    is_endpoint = node == graph.start or node in graph.goals
    if is_endpoint and not style.bgcolor and style is not theme.PRUNED:
        style = theme.ENDPOINT

    h = graph.estimates.get(node, 0)
    if overlay.search_session:
        h = overlay.search_session.search.expander.estimate(node)
    estimate = ""
    if (graph.estimates or h) and "heuristic" in overlay.document.options:
        estimate = f"({format_cost(h)})"

    brackets = "  "
    if node == overlay.highlighted_state:
        brackets = "[]"
    elif node in overlay.breakpoints:
        brackets = " !"
    return NodeLabel(marker + format_node_title(graph, node), estimate, style, brackets)
