"""The lines of an answer with cuts: comments, tables and text for the grammar."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from idatui.core.answer_notation import AnswerNotation
from idatui.core.node_names import DASHES
from idatui.documents.source_file import Line
from idatui.errors import InputError
from idatui.teaching.answers.builder import AnswerBuilder
from idatui.teaching.answers.clause import Clause
from idatui.teaching.answers.grammar import LineParser
from idatui.teaching.answers.labels import Field, match_label
from idatui.teaching.answers.model import Answer
from idatui.teaching.answers.remarks import Remark, classify_remark, is_signature, parse_node_value
from idatui.teaching.answers.tokenizer import COMMENT, create_token_error

RULE = re.compile(rf"[{DASHES}=_*+|:~\s\u2500-\u257f]++|```\w*+")
EMPTY_CELL = re.compile(rf"[\s{DASHES}]*+")
_LEADING_CUT = re.compile(r"\d++(?:\.\d++)?: ?")
_INLINE_CUT = re.compile(rf"(?<=[;.] ){_LEADING_CUT.pattern}")


@dataclass(frozen=True)
class _Table:
    delimiter: str
    columns: list[Field | None]


class LineReader:
    def __init__(self, notation: AnswerNotation, last_line: int) -> None:
        self.builder = AnswerBuilder(notation)
        self._notation = notation
        self._table: _Table | None = None
        self._last_line = last_line
        self._previous: Line = (0, "")

    def read_line(self, line: int, text: str, raw_text: str) -> None:
        """`raw_text` is `text` with its original spacing."""
        if RULE.fullmatch(text):
            return
        if text.startswith(("#", "//")):
            self._read_comment(line, text)
        elif table := _parse_table_header(text):
            self._table = table
        elif clauses := self._parse_table_row(text):
            self.builder.add_line(line, clauses)
        else:
            for iteration_text in self._split_iterations(text):
                self._read_text(line, iteration_text)
        self._previous = (line, text)

    def build_answer(self) -> Answer:
        return self.builder.build_answer()

    def _split_iterations(self, text: str) -> list[str]:
        """Split `4: S; 6: S, A` before each cut that the start follows."""
        offsets = [0]
        if _LEADING_CUT.match(text) and not COMMENT.search(text):
            for match in _INLINE_CUT.finditer(text):
                node = self._notation.match_node(text, match.end())
                if node and self._notation.is_start(node.entries[0]):
                    offsets.append(match.start())
        return [text[start:end].strip() for start, end in pairwise([*offsets, len(text)])]

    def _parse_line(self, text: str) -> list[Clause]:
        return self._create_parser(text).parse_line(expects_cut=self.builder.expects_cut)

    def _parse_heading(self, text: str) -> list[Clause]:
        return self._create_parser(text).parse_line()

    def _create_parser(self, text: str) -> LineParser:
        return LineParser(text, self._notation, self.builder.iteration_count)

    def _read_text(self, line: int, text: str) -> None:
        builder = self.builder
        # After a closing, "Ada" is a name, and not the nodes A, D and A.
        if builder.iteration_count and is_signature(text, self._previous[1]):
            builder.ignore_line(line, text)
            return
        try:
            clauses = self._parse_line(text)
        except InputError:
            is_preamble = not (builder.iteration_count or builder.expects_cut)
            remark = classify_remark(text, self._notation, is_preamble=is_preamble)
            if not remark and not is_preamble and self._is_signature(line, text):
                remark = Remark.SUSPECT
            if not remark:
                raise
            if value := parse_node_value(text, self._notation):
                builder.add_line(line, [value])
            builder.ignore_line(line, text if remark is Remark.SUSPECT else None)
        else:
            builder.add_line(line, clauses)

    def _is_signature(self, line: int, text: str) -> bool:
        previous_line, previous_text = self._previous
        is_last_paragraph = line == self._last_line and line > previous_line + 1
        return is_signature(text, previous_text, is_last_paragraph=is_last_paragraph)

    def _read_comment(self, line: int, text: str) -> None:
        """Read a Markdown heading that labels an iteration or a result, and ignore any other."""
        clauses: list[Clause] = []
        heading = text.lstrip("# ")
        if text.startswith("#") and (text.startswith("##") or not heading[:1].isdigit()):
            with suppress(InputError):
                clauses = self._parse_heading(heading)
        fields = {Field.ITERATION, Field.CUT}
        if text.startswith("##"):
            fields |= {Field.PATH, Field.COST, Field.PRUNED, Field.VISITED, Field.NEXT_CUT}
        if clauses and clauses[0].field in fields:
            self.builder.add_line(line, clauses)
        else:
            self.builder.ignore_line(line)

    def _parse_table_row(self, text: str) -> list[Clause]:
        if not self._table:
            return []
        columns = self._table.columns
        cells = split_cells(text, self._table.delimiter)
        if len(cells) < 2 or not re.match(r"[\W_]*+(?:\d|inf|it|$)", cells[0], re.IGNORECASE):
            return []
        if len(cells) > len(columns):
            raise create_token_error(cells[len(columns)])
        clauses: list[Clause] = []
        for column, cell in zip(columns, cells, strict=False):
            if column in (Field.ITERATION, Field.REMARK) or EMPTY_CELL.fullmatch(cell):
                continue
            if column in (None, Field.FILLER):
                clauses += self._parse_unlabeled_cell(cell)
            elif column:
                clauses += self._create_parser(cell).parse_cell(column)
        # The cut opens the iteration, whatever the order of the columns.
        return sorted(clauses, key=lambda clause: clause.field is not Field.CUT)

    def _parse_unlabeled_cell(self, cell: str) -> list[Clause]:
        clauses = self._create_parser(cell).parse_line()
        if any(clause.field in (None, Field.CUT) for clause in clauses):
            raise create_token_error(cell)
        return clauses


def split_cells(text: str, delimiter: str) -> list[str]:
    """Split `text` at each `delimiter` that is outside double quotes."""
    cells: list[list[str]] = [[]]
    for piece in re.findall(r'"[^"]*+"|.', text.removeprefix("|")):
        if piece == delimiter:
            cells.append([])
        else:
            cells[-1].append(piece)
    texts = ["".join(cell).strip() for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _parse_table_header(text: str) -> _Table | None:
    delimiter = next((delimiter for delimiter in "|\t;," if delimiter in text), None)
    if not delimiter or re.search(r"[\d:]", text):
        return None
    columns = [_parse_column(cell) for cell in split_cells(text, delimiter)]
    if Field.CUT in columns and columns.count(Field.VISITED) == 1:
        return _Table(delimiter, columns)
    return None


def _parse_column(cell: str) -> Field | None:
    title = " ".join(re.findall(r"[^\W_]+", cell))
    if title.lower() in ("", "n", "no", "nº", "i", "k"):
        return Field.ITERATION
    label = match_label(title, 0)
    return label.field if label and label.end == len(title) else None
