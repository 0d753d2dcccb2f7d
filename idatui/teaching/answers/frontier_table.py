"""A table with a row for each expansion, and columns such as Node, OPEN and CLOSED."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from idatui.core.node_names import strip_case_and_accents
from idatui.teaching.answers.frontier_builder import CLOSED_LABEL
from idatui.teaching.answers.labels import get_role
from idatui.teaching.answers.line_reader import split_cells
from idatui.teaching.answers.tokenizer import create_token_error

OPEN_SYNONYMS = re.compile(r"queue|stack|agenda|pq|cola|pila|abiert[oa]s?", re.IGNORECASE)
VISIT_SYNONYMS = re.compile(
    r"current(?: node)?|(?:nodo )?actual|pop(?:ped)?|dequeued?|select(?:ed)?|expanding|explore"
    r"|expandir|expande|visitar",
    re.IGNORECASE,
)
_NODE_PROPERTY = re.compile(
    r"[fgh]|priority|prioridad|parent|padre|from|depth|profundidad|heuristica?|n|no|nº|i|k"
)
_ALIGNED = "  "
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")


class Column(Enum):
    VISIT = auto()
    CLOSED = auto()
    PATH = auto()
    COST = auto()
    UNGRADED = auto()


@dataclass(frozen=True)
class FrontierTable:
    delimiter: str
    titles: list[str]
    columns: list[Column]
    offsets: list[int]
    """The offset of each title, if the columns are aligned with spaces."""

    def split_row(self, text: str) -> list[str]:
        """Return the cells of `text`, or an empty list if it is not a row."""
        if re.match(r"\W*+[^\W\d][\w ]*+\W{0,2}[:=]", text):
            return []  # A statement, such as "path: S, A".
        if self.delimiter == _ALIGNED:
            return self._split_aligned_row(text)
        if self.delimiter not in text:
            return []
        cells = split_cells(text.strip(" "), self.delimiter)
        if len(cells) > len(self.columns):
            raise create_token_error(cells[len(self.columns)])
        return cells

    def _split_aligned_row(self, text: str) -> list[str]:
        cells = {match.start(): match[0] for match in _ALIGNED_CELL.finditer(text)}
        if len(cells) < 2:
            return []
        if len(cells) == len(self.columns):
            return list(cells.values())
        # With an empty cell, only the offsets identify the columns.
        for offset, cell in cells.items():
            if offset not in self.offsets:
                raise create_token_error(cell)
        return [cells.get(offset, "") for offset in self.offsets]


def parse_table_header(text: str) -> FrontierTable | None:
    delimiter = next((item for item in ("|", "\t", ";", ",", _ALIGNED) if item in text.strip()), "")
    if not delimiter or re.search(r"[\d:]", text):
        return None
    matches = list(_ALIGNED_CELL.finditer(text))
    titles = [match[0] for match in matches]
    if delimiter != _ALIGNED:
        titles = split_cells(text.strip(" "), delimiter)
    columns = [column for title in titles if (column := _parse_column(title))]
    has_visits = Column.VISIT in columns or Column.CLOSED in columns
    if len(titles) < 2 or len(columns) < len(titles) or not has_visits:
        return None
    return FrontierTable(delimiter, titles, columns, [match.start() for match in matches])


def _parse_column(title: str) -> Column | None:
    words = re.findall(r"[^\W_]+", strip_case_and_accents(re.sub(r"\([^()]*+\)", "", title)))
    roles = set(map(get_role, words))
    if "pruned" in roles or "remark" in roles or any(map(OPEN_SYNONYMS.fullmatch, words)):
        return Column.UNGRADED
    if any(map(CLOSED_LABEL.fullmatch, words)):
        return Column.CLOSED
    if all(map(_NODE_PROPERTY.fullmatch, words)) or "iteration" in roles or "goal" in roles:
        return Column.UNGRADED
    if "cost" in roles:
        return Column.COST
    if "visited" in roles or "nodes" in roles or any(map(VISIT_SYNONYMS.fullmatch, words)):
        return None if {"not", "next"} & roles else Column.VISIT
    if words in (["state"], ["cell"], ["estado"], ["celda"]):
        return Column.VISIT
    return Column.PATH if "path" in roles else None
