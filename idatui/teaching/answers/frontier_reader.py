"""The lines of an answer for a frontier algorithm, in which a leading number is an index."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from idatui.core.answer_notation import AnswerNotation
from idatui.errors import InputError, quote_value
from idatui.i18n import _
from idatui.teaching.answers.clause import Clause
from idatui.teaching.answers.frontier_builder import FrontierAnswerBuilder
from idatui.teaching.answers.frontier_table import (
    OPEN_SYNONYMS,
    VISIT_SYNONYMS,
    Column,
    FrontierTable,
    parse_table_header,
)
from idatui.teaching.answers.labels import ITERATION_HEADING, Field
from idatui.teaching.answers.line_reader import EMPTY_CELL, RULE, LineReader
from idatui.teaching.answers.model import Answer
from idatui.teaching.answers.tokenizer import UnexpectedTokenError

_BULLET = r"(?:[-*•>] |\*\*)*+"
_HEADING = re.compile(rf"{_BULLET}(?:{ITERATION_HEADING.pattern})[ *]*+[:.)]?\**+", re.IGNORECASE)
_INDEX = re.compile(
    rf"{_BULLET}\(?(\d{{1,6}})(?:((?:\.?[ºª°]|[.)]-?)(?:\s|$|(?=[^\W\d])))|( ?:|\t)| )"
)
_INLINE_INDEX = re.compile(r"(?<=\s)(\d{1,6})[.)]\s")
_NODE_WITH_VALUES = re.compile(
    r"\W*+[A-Z]\w*+(?:[,; ]++[fgh] ?=[\d.+= ]++(?:[fgh] ?=[\d.+= ]++)*+)++"
)
"""In `A, g = 1, f = 4`, the lowercase letters are not the nodes G and F."""
_SYNONYM = re.compile(rf"\b(?:({OPEN_SYNONYMS.pattern})|{VISIT_SYNONYMS.pattern})\b", re.IGNORECASE)


@contextmanager
def _reword_token_errors() -> Iterator[None]:
    """Replace the grammar's hint, which asks for a cut."""
    try:
        yield
    except UnexpectedTokenError as error:
        message = _(
            "{token} is not a node, or is not expected here: list the visited nodes, "
            "or put # before a remark"
        )
        raise InputError(message.format(token=quote_value(error.token))) from None


class FrontierLineReader(LineReader):
    builder: FrontierAnswerBuilder

    def __init__(self, notation: AnswerNotation, last_line: int) -> None:
        super().__init__(notation, last_line)
        self.builder = FrontierAnswerBuilder(notation)
        self._frontier_table: FrontierTable | None = None
        self._line = 0
        self._next_index: int | None = None
        self._result_cells: dict[Field, tuple[int, str]] = {}
        """The line and the text of the last cell in a path or cost column."""

    @_reword_token_errors()
    def read_line(self, line: int, text: str, raw_text: str) -> None:
        self._line = line
        table = self._frontier_table
        if RULE.fullmatch(text):
            return
        header = parse_table_header(raw_text)  # Its first title may be "#".
        if header and not all(self._notation.match_node(title, 0) for title in header.titles):
            self._frontier_table = header
        elif text.startswith(("#", "//")):
            self._read_comment(line, text)
        elif table and (cells := table.split_row(raw_text)):
            self._read_row(table, cells)
        elif _INDEX.match(text) and not re.search(r"[^\W\d]", text):
            for item in _split_numbered_items(text):  # Without a word, it is no remark.
                self.builder.add_line(line, self._parse_line(item))
        else:
            for item in _split_numbered_items(text):
                self._read_text(line, item)
            if "{" in text:  # The nodes of a set may be in any order.
                self.builder.mark_ambiguous(line, "{")
        self._previous = (line, text)

    @_reword_token_errors()
    def build_answer(self) -> Answer:
        # Only the last row can describe the result, and it does so only if its node is the goal.
        for field, (line, cell) in self._result_cells.items():
            clauses = self._create_parser(cell).parse_cell(field)
            for clause in clauses:
                clause.is_ambiguous = True
            self.builder.add_line(line, clauses)
        return self.builder.build_answer()

    def _parse_line(self, text: str) -> list[Clause]:
        index = self._match_index(text)
        text = _SYNONYM.sub(self._replace_synonym, text[len(index) :])
        if _NODE_WITH_VALUES.fullmatch(text):
            text = re.sub("[,;]", " ", text)
        clauses = self._create_parser(text).parse_line(has_cuts=False)
        return [Clause(Field.ITERATION, index), *clauses] if index else clauses

    def _parse_heading(self, text: str) -> list[Clause]:
        try:
            return self._parse_line(text)
        except InputError:
            if _HEADING.match(text) or _INDEX.match(text):  # It may contain a visit.
                self.builder.mark_ambiguous(self._line, text)
            raise

    def _replace_synonym(self, match: re.Match[str]) -> str:
        if self._notation.match_node(match.string, match.start()):
            return match[0]
        return "open" if match[1] else "expand"

    def _match_index(self, text: str) -> str:
        """Return the prefix of `text` that numbers the line, or an empty string."""
        if heading := _HEADING.match(text):
            if number := re.search(r"\d+", heading[0]):
                self._record_index(int(number[0]))
            return heading[0]
        if not (match := _INDEX.match(text)):
            return ""
        index = int(match[1])
        if not match[2]:
            if index not in (0, 1, self._next_index):
                return ""
            if self._notation.match_node(text, match.start(1)):
                if not match[3]:
                    return ""
                self.builder.mark_ambiguous(self._line, match[0])  # It may be a node with its f.
        self._record_index(index)
        return match[0]

    def _record_index(self, index: int) -> None:
        if index <= 1 and self._next_index and self._next_index > 2:
            self.builder.restart_numbering()
        self._next_index = index + 1

    def _read_row(self, table: FrontierTable, cells: list[str]) -> None:
        graded_column = Column.VISIT if Column.VISIT in table.columns else Column.CLOSED
        clauses = [Clause(Field.ITERATION, cells[0])]
        for title, column, raw_cell in zip(table.titles, table.columns, cells, strict=False):
            cell = " ".join(raw_cell.split())
            if EMPTY_CELL.fullmatch(cell):
                continue
            if column is graded_column:
                cell_clauses = self._create_parser(cell).parse_cell(Field.VISITED)
                cell_clauses[0].token = title
                clauses += cell_clauses
            elif column in (Column.PATH, Column.COST):
                field = Field.PATH if column is Column.PATH else Field.COST
                self._result_cells[field] = self._line, cell
        self.builder.add_line(self._line, clauses)


def _split_numbered_items(text: str) -> list[str]:
    """Split `1. S 2. A 3. G` into its items."""
    offsets = [0]
    if re.match(r"1[.)]\s", text):
        for match in _INLINE_INDEX.finditer(text):
            if int(match[1]) == len(offsets) + 1:
                offsets.append(match.start())
    ends = [*offsets[1:], len(text)]
    return [text[start:end] for start, end in zip(offsets, ends, strict=True)]
