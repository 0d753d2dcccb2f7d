"""Edge lists: a source, a target and an optional cost in each row."""

from collections.abc import Sequence
from itertools import islice

from idatui.core.node_names import parse_node_name, validate_unquoted_name
from idatui.documents.cost_literals import is_number
from idatui.documents.document import Document
from idatui.documents.source_file import HEADER_KEYS, SourceFile
from idatui.documents.table import Row, Table, read_table
from idatui.domains.graph.builder import GraphBuilder
from idatui.domains.graph.networkx_format import expand_networkx_attributes
from idatui.domains.graph.table_header import (
    Columns,
    parse_edge_header,
    split_header,
    validate_row,
    validate_titles,
)
from idatui.errors import InputError, quote_value
from idatui.i18n import _

_DELIMITERS = "\t;,|"
_SAMPLE_LINE_COUNT = 20


def read_edge_list(source: SourceFile) -> Document:
    builder = GraphBuilder(source)
    is_undirected = builder.consume_direction(default=None)
    source.text = expand_networkx_attributes(source)
    table = read_table(source, _DELIMITERS)
    titles, header, rows = split_header(table, parse_edge_header)
    source.line = None
    columns = header or _infer_columns(rows)
    quoted_names: set[str] = set()
    for row in _remove_comments(table, rows, columns):
        if _has_empty_cost(table, row, columns):
            source.line = row.line
            message = _("the cost is empty in {row}: write a number, or delete the row")
            raise InputError(message.format(row=quote_value(row.text.strip())))
        validate_row(table, row, columns)
        nodes = []
        for index in columns.names:
            if row.fields[index] in builder.nodes and '"' not in row.text and "'" not in row.text:
                nodes.append(row.fields[index])  # Already normalized and validated.
                continue
            name, is_quoted = row.parse_name(index)
            if is_quoted:
                quoted_names.add(name)
            elif name not in builder.nodes:
                validate_unquoted_name(row.fields[index])
            nodes.append(name)
        cost = 1.0
        if columns.value is not None:
            cost = builder.cost_parser.parse_cost(row.fields[columns.value])
        builder.add_edge(nodes[0], nodes[1], cost, is_undirected)
    for title in titles:
        key, colon, _value = title.fields[0].partition(":")
        if colon and key.strip().lower() in HEADER_KEYS:
            source.line = title.line
            source.add_header(", ".join(title.fields))
        else:
            validate_titles(table, [title], builder.nodes)
    builder.cost_parser.validate_separators(table.delimiter)
    builder.check_spellings(quoted_names)
    source.line = None
    return builder.build_document()


def has_edge_header(source: SourceFile) -> bool:
    """Return whether one of the first lines of `source` names the columns of an edge list."""
    sample = "\n".join(text for _number, text in islice(source.iter_lines(), _SAMPLE_LINE_COUNT))
    try:
        table = read_table(SourceFile(sample, source.path), _DELIMITERS)
        _titles, header, rows = split_header(table, parse_edge_header)
    except InputError:
        return False
    return header is not None and any(len(row.fields) == header.count for row in rows)


def _has_empty_cost(table: Table, row: Row, columns: Columns) -> bool:
    if columns.value is None or len(row.fields) <= max(columns.names):
        return False
    if columns.value < len(row.fields):
        return not row.fields[columns.value]
    return row.text.endswith(table.delimiter)  # `row.fields` omits trailing empty fields.


def _infer_columns(rows: Sequence[Row]) -> Columns:
    """Return the columns of an edge list that has no header."""
    records = [row.fields for row in rows if not row.has_comment_marker]
    if any(len(fields) > 2 and any(map(is_number, fields)) for fields in records):
        return Columns(names=(0, 1), value=2, count=3)
    if records and all(is_number(row[-1]) and not is_number(row[0]) for row in records[-20:]):
        raise InputError(_("each line has a name and a number, but an edge needs two names"))
    return Columns(names=(0, 1), value=None, count=2)


def _remove_comments(table: Table, rows: list[Row], columns: Columns) -> list[Row]:
    """Return `rows` without comments. A row that starts with an edge's target is not one."""
    if not any(row.has_comment_marker for row in rows):
        return rows
    names: set[str] = set()
    for row in rows:
        if not row.has_comment_marker or parse_node_name(row.fields[0]) in names:
            names.update(map(parse_node_name, row.fields))
    return [row for row in rows if not table.is_comment(row, names, columns.required_count)]
