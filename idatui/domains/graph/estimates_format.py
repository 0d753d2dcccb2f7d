"""The file of `--estimates`: a node and its estimate in each row."""

from collections.abc import Collection
from typing import NamedTuple

from idatui.documents.source_file import SourceFile
from idatui.documents.table import read_table
from idatui.domains.graph.cost_parser import CostParser
from idatui.domains.graph.table_header import (
    Columns,
    parse_estimate_header,
    split_header,
    validate_row,
    validate_titles,
)
from idatui.errors import InputError
from idatui.i18n import _


class Estimate(NamedTuple):
    source: SourceFile
    line: int | None
    name: str
    value: float


def read_estimates(source: SourceFile, nodes: Collection[str]) -> list[Estimate]:
    table = read_table(source, "\t;,|:=", nodes)
    titles, header, rows = split_header(table, parse_estimate_header)
    validate_titles(table, titles, nodes)
    columns = header or Columns(names=(0,), value=1, count=2)
    assert columns.value is not None
    cost_parser = CostParser(source)
    estimates = []
    for row in rows:
        if table.is_comment(row, nodes, columns.count):
            continue
        if table.delimiter == " " and len(row.fields) > columns.count == 2 and columns.value == 1:
            row = row._replace(fields=[" ".join(row.fields[:-1]), row.fields[-1]])
        validate_row(table, row, columns)
        name, _is_quoted = row.parse_name(columns.names[0])
        value = cost_parser.parse_cost(row.fields[columns.value], may_be_infinite=True)
        estimates.append(Estimate(source, row.line, name, value))
    cost_parser.validate_separators(table.delimiter)
    if not estimates:
        source.line = None
        raise InputError(_("there are no estimates in it"))
    return estimates
