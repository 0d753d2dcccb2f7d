"""State spaces: a start line, a goals line, then lines such as `node: child,cost child,cost`."""

import re
from collections.abc import Iterator
from itertools import islice

from idatui.core.node_names import parse_node_name, remove_invisible_characters
from idatui.documents.document import Document
from idatui.documents.row_syntax import remove_comment
from idatui.documents.source_file import Line, SourceFile
from idatui.domains.graph.builder import GraphBuilder
from idatui.errors import InputError, quote_value
from idatui.i18n import _

_SAMPLE_LINE_COUNT = 20
_TRANSITION = re.compile(r"(\([^()]*\)|[^,:]+),([^:]+?)[,;]?")


def is_state_space(source: SourceFile) -> bool:
    """Whether two lines without a colon, and perhaps a title, precede lines with one."""
    lines = [text for _number, text in islice(_iter_content_lines(source), _SAMPLE_LINE_COUNT)]
    index = next((index for index, text in enumerate(lines) if ":" in text), 0)
    return index in (2, 3) and 2 * sum(":" in text for text in lines) > len(lines) - index


def read_state_space(source: SourceFile) -> Document:
    lines = list(_iter_content_lines(source))
    if len(lines) > 3 and ":" not in lines[2][1] and len(lines[0][1].split()) > 1:
        source.line, title = lines.pop(0)
        source.add_header(f"title: {title}")
    if len(lines) < 3 or len(lines[0][1].split()) > 1:
        source.line = lines[0][0] if lines else None
        raise InputError(_("a state space needs a start line, a goals line, and then its nodes"))

    builder = GraphBuilder(source)
    is_undirected = builder.consume_direction(default=False)
    for text in source.iter_tracking_line(lines[2:]):
        label, colon, transitions = text.partition(":")
        tokens = re.sub(r" ?, ?(?=[-+.\d])", ",", " ".join(transitions.split())).split()
        if not colon:
            raise _create_syntax_error(text)
        name = parse_node_name(label)
        builder.add_node(name)
        for token in tokens:
            if (match := _TRANSITION.fullmatch(token)) is None:
                raise _create_syntax_error(token)
            cost = builder.cost_parser.parse_cost(match[2])
            builder.add_edge(name, parse_node_name(match[1]), cost, is_undirected)
    # The format has no quotes, so a node's own line confirms its spelling.
    builder.check_spellings(
        {parse_node_name(text.partition(":")[0]) for _number, text in lines[2:]}
    )

    [start] = _parse_endpoints(source, lines[0], builder)
    goals = _parse_endpoints(source, lines[1], builder)
    source.line = None
    return builder.build_document(start=start, goals=goals)


def _iter_content_lines(source: SourceFile) -> Iterator[Line]:
    for number, line in source.iter_lines():
        if text := remove_comment(remove_invisible_characters(line)).removesuffix("\x1a").strip():
            yield number, text


def _create_syntax_error(text: str) -> InputError:
    message = _("{text} does not match 'node: child,cost child,cost'")
    return InputError(message.format(text=quote_value(text)))


def _parse_endpoints(source: SourceFile, line: Line, builder: GraphBuilder) -> tuple[str, ...]:
    source.line, text = line
    names = [parse_node_name(token.rstrip(",;")) for token in text.split()]
    return tuple(dict.fromkeys(map(builder.require_node, names)))
