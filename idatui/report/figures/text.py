"""The figure of any problem: the current state as text, and the path to it."""

import re
import textwrap
from typing import Any

from idatui.core.formatting import format_node_name, format_state_name
from idatui.core.step import Node
from idatui.documents.document import Document
from idatui.domains import get_problem_kind
from idatui.domains.problem_kind import ProblemKind
from idatui.i18n import _
from idatui.navigation.cursor import Cursor
from idatui.report.figures.drawing import (
    FONT_SIZE,
    Drawing,
    create_label,
    draw_box,
    draw_text,
    estimate_text_width,
    stack_vertically,
)
from idatui.report.figures.overlay import PLAIN_STYLE
from idatui.search import Search

_LINE_LENGTH = 70
_LINE_HEIGHT = 1.4 * FONT_SIZE
_PADDING = complex(12, 10)
_MAX_PATH_NODE_COUNT = 40
_STATE_STYLE = 'font-family="monospace" text-anchor="start" xml:space="preserve"'


def draw_state_text(document: Document, search: Search[Any], cursor: Cursor[Any] | None) -> Drawing:
    node = cursor.step.node if cursor else search.expander.create_start_node()
    kind = get_problem_kind(document)
    if kind.renderer == ProblemKind.renderer:
        text = kind.draw_state(document.definition, node.state)
    else:  # A kind with a renderer of its own does not define `draw_state`.
        text = format_state_name(search.problem, node.state)
    lines = [
        part for line in text.splitlines() for part in textwrap.wrap(line, _LINE_LENGTH) or [""]
    ]
    # Every narrow character of a monospace font is as wide as a digit.
    samples = (re.sub(r"[ -~]", "0", line) for line in lines)
    width = max(map(estimate_text_width, samples), default=0)
    size = complex(width, _LINE_HEIGHT * len(lines)) + 2 * _PADDING
    parts = [draw_box(size / 2, size, PLAIN_STYLE, 4)]
    for index, line in enumerate(lines):
        origin = _PADDING + 1j * _LINE_HEIGHT * (index + 0.5)
        parts.append(draw_text(origin, line, style=_STATE_STYLE))
    return stack_vertically([Drawing(size, "\n".join(parts)), create_path_label(search, node)], 10)


def create_path_label(search: Search[Any], node: Node[Any]) -> Drawing:
    """Return the names of the last nodes on the path to `node`, in wrapped lines."""
    path = node.get_path()
    names = [format_node_name(search, ancestor) for ancestor in path[-_MAX_PATH_NODE_COUNT:]]
    if len(names) < len(path):
        names.insert(0, "…")
    lines = textwrap.wrap(f"{_('Path')}: {', '.join(names)}", _LINE_LENGTH)
    return stack_vertically([create_label(line) for line in lines], 0)
