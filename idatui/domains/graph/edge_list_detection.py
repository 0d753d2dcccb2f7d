"""Distinguishes an edge list from a maze, since neither has a signature or its own suffix."""

import re
from itertools import islice

from idatui.documents.cost_literals import is_number
from idatui.documents.matrix import has_cell_start
from idatui.documents.source_file import SourceFile
lazy from idatui.domains.graph.edge_list_format import has_edge_header
lazy from idatui.domains.graph.networkx_format import ATTRIBUTE_DICTIONARY

_SAMPLE_LINE_COUNT = 20
_TILE_SEQUENCE = re.compile(r"[,;\t]\d+( \d+){8}")
_MAZE_SYMBOLS = r"""(?i)[-#%.XO0-3SGABIMEP\[\]'" ]*"""


def is_edge_list(source: SourceFile) -> bool:
    """Return whether most rows are two names and an optional cost, not all of maze symbols."""
    if {"directed", "undirected"} & set(source.flags):
        return True
    if "wall" in source.flags:
        return False
    lines = [line[:200] for _number, line in islice(source.iter_lines(), _SAMPLE_LINE_COUNT)]
    if lines and ATTRIBUTE_DICTIONARY.search(lines[-1]):
        return True
    rows = [_split_fields(line.strip().rstrip(",;")) for line in lines]
    edges = [row for row in rows if len(row) == 2 or (len(row) == 3 and is_number(row[2]))]
    if has_cell_start(source) and all(
        re.fullmatch(r"-?\d", field) for row in edges for field in row
    ):
        return has_edge_header(source)
    has_names = any(not re.fullmatch(_MAZE_SYMBOLS, field) for row in edges[1:] for field in row)
    if 2 * len(edges) > len(rows) and has_names:
        return True
    # A table of puzzle instances may have a column such as `length`, but it has no edges.
    return not any(map(_TILE_SEQUENCE.search, lines)) and has_edge_header(source)


def _split_fields(line: str) -> list[str]:
    for delimiter in ("[;\t]", ","):
        if re.search(delimiter, line):
            return re.split(rf"\s*{delimiter}\s*", line)
    return line.split()
