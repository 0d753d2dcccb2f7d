"""The search tree of each iteration, in Graphviz's DOT language."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import count
from typing import Any

from idatui.algorithms.explainer import StepExplainer
from idatui.core.formatting import format_node_costs, format_node_name
from idatui.core.search_rules import SearchRules
from idatui.core.step import (
    BACKTRACK,
    FOUND,
    OPEN,
    PRUNE,
    REOPEN,
    REPEAT,
    SOLUTION,
    VISIT,
    Node,
    Step,
)
from idatui.report.exporters.iteration_tables import group_by_iteration

_NODE_ATTRIBUTES = frozendict(
    {
        VISIT: "style=rounded, color=black, fontcolor=black",
        PRUNE: 'style="rounded,dashed", color=red3, fontcolor=red3',
        REPEAT: 'style="rounded,dotted", color=gray40, fontcolor=gray40',
        OPEN: 'style="rounded,dashed"',
        REOPEN: 'style="rounded,dashed"',
    }
)
# Graphviz interprets backslashes and HTML entities in a label.
_LABEL_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def export_dot(explainer: StepExplainer, heading: str, steps: Iterable[Step[Any]]) -> Iterator[str]:
    label = _quote_label(heading)
    yield "digraph search {"
    yield f'  graph [label={label}, labelloc=t, ordering=out, fontname="Helvetica"];'
    yield '  graph [pack=12, packmode="array_ult3"];'  # Three iterations in each row.
    yield '  node [shape=box, style=rounded, fontname="Helvetica"];'
    unused_ids = (f"n{number}" for number in count(1))
    for caption, iteration_steps in group_by_iteration(explainer, steps):
        if caption:
            yield f"  subgraph cluster_{next(unused_ids)} {{"
            yield f"    label={_quote_label(caption)}; color=gray;"
        for statement in _iter_tree_statements(explainer, iteration_steps, unused_ids):
            yield "    " + statement
        if caption:
            yield "  }"
    yield "}"


def _iter_tree_statements(
    explainer: StepExplainer, steps: Iterable[Step[Any]], unused_ids: Iterator[str]
) -> Iterator[str]:
    """Yield the node and edge statements of one tree. Visits are numbered from 1 within `steps`."""
    search = explainer.search
    node_ids: dict[Node[Any], str] = {}
    visit_numbers = count(1)

    def declare_node(node: Node[Any], attributes: str, prefix: str = "") -> Iterator[str]:
        is_new = node not in node_ids
        if is_new:
            node_ids[node] = next(unused_ids)
        label = _format_node_label(search, node, prefix)
        yield f"{node_ids[node]} [label={label}, {attributes}];"
        if is_new and node.parent:
            yield f"{node_ids[node.parent]} -> {node_ids[node]};"

    def declare_ancestors(node: Node[Any]) -> Iterator[str]:
        """Declare the ancestors that were visited before the first exported step."""
        if node.parent and node.parent not in node_ids:
            for ancestor in node.parent.get_path():
                if ancestor not in node_ids:
                    yield from declare_node(ancestor, "color=gray")

    for step in steps:
        node = step.node
        if step.kind in _NODE_ATTRIBUTES:
            yield from declare_ancestors(node)
            prefix = f"#{next(visit_numbers)} " if step.kind is VISIT else ""
            yield from declare_node(node, _NODE_ATTRIBUTES[step.kind], prefix)
        elif step.kind in (FOUND, SOLUTION):
            yield from declare_ancestors(node)
            if node not in node_ids:
                yield from declare_node(node, _NODE_ATTRIBUTES[VISIT])
            yield f"{node_ids[node]} [peripheries=2, color=green4];"
        if step.kind in (BACKTRACK, PRUNE, REPEAT) and not search.capabilities.has_frontier:
            node_ids.pop(node, None)


def _format_node_label(search: SearchRules[Any], node: Node[Any], prefix: str) -> str:
    """Return a quoted label or, for a state with a grid, an HTML-like one."""
    name = prefix + format_node_name(search, node)
    costs = format_node_costs(search, node)
    grid = search.problem.get_state_grid(node.state)
    if not grid:
        return _quote_label(name, costs)
    rows = ("".join(map(_format_grid_cell, row)) for row in grid)
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        f'<<table border="0" cellspacing="0"><tr><td>{escape(name)}<br/>{costs}</td></tr><tr><td>'
        f'<table border="0" cellborder="1" cellspacing="0">{table}</table></td></tr></table>>'
    )


def _format_grid_cell(text: str) -> str:
    fill = "" if text else ' bgcolor="gray80"'
    return f'<td width="22"{fill}>{escape(text)}</td>'


def _quote_label(*lines: str) -> str:
    return '"' + "\\n".join(line.translate(_LABEL_ESCAPES) for line in lines) + '"'
