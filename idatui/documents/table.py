"""Tokenization of delimited text into rows, for edge lists and estimate files."""

import csv
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from idatui.core.node_names import DOUBLE_QUOTES, parse_name, remove_invisible_characters
from idatui.documents.cost_literals import is_number
from idatui.documents.source_file import Line, SourceFile
from idatui.errors import InputError, quote_value
from idatui.i18n import _

MAX_LINE_LENGTH = 2000
_SAMPLE_LINE_COUNT = 50
_COMMENT_MARKERS = ("#", "//")
_DELIMITER_LINE = re.compile(r'"?sep=([^"\w]?)"?[,;\t]*', re.IGNORECASE)
_END_MARKER = re.compile(r"END OF INPUT\W*", re.IGNORECASE)
_HORIZONTAL_RULE = re.compile(r"[-=+|:\s]*[-=]{3}[-=+|:\s]*")
_TYPOGRAPHIC_QUOTE = re.compile(f"[{DOUBLE_QUOTES}]")
_TYPOGRAPHIC_FIELD = re.compile(
    rf"(?<![^\s,;|])[{DOUBLE_QUOTES}]([^{DOUBLE_QUOTES}]*)[{DOUBLE_QUOTES}](?=\s*(?:[,;|\t]|$)|"
    rf" +[^,;|\t]*$)"
)


class Row(NamedTuple):
    line: int
    text: str
    fields: list[str]
    """Without trailing empty fields."""

    @property
    def has_comment_marker(self) -> bool:
        return self.text.lstrip().startswith(_COMMENT_MARKERS)

    def parse_name(self, index: int) -> tuple[str, bool]:
        """Return the normalized name in column `index`, and whether it is quoted."""
        field = self.fields[index]
        name, is_quoted = parse_name(field)
        if '"' in self.text and not is_quoted:
            escaped = re.escape(field.replace('"', '""'))
            is_quoted = re.search(rf'"\s*{escaped}\s*"', self.text) is not None
        return name, is_quoted


@dataclass
class Table:
    source: SourceFile
    delimiter: str
    rows: list[Row]
    """Includes the rows that have a comment marker, which may be a header or data."""

    def is_comment(self, row: Row, names: Container[str], column_count: int) -> bool:
        """Return whether `row` is a comment, as opposed to data whose first name starts with #."""
        if not row.has_comment_marker or row.parse_name(0)[0] in names:
            return False
        if re.match(r"\s*(#+|//+)( |$)", row.text) or len(row.fields) < column_count:
            return True
        if column_count > 2 and not any(map(is_number, row.fields)):
            return True
        if self.delimiter == " " and len(row.fields) > column_count:
            return True
        self.source.line = row.line
        message = _(
            "{name} could be a name or a comment: quote the name, or add a space after the marker"
        )
        raise InputError(message.format(name=quote_value(row.fields[0])))


def read_table(source: SourceFile, delimiters: str, names: Container[str] = ()) -> Table:
    """Split `source` at the first of `delimiters` that most lines have, or else at whitespace.

    `names` are the known node names, which disambiguate a line such as 'Node 1,5'.
    """
    lines = _iter_table_lines(source)
    sample = list(islice(lines, _SAMPLE_LINE_COUNT))
    if sample and (declaration := _DELIMITER_LINE.fullmatch(sample[0][1].strip())):
        delimiter = declaration[1] or "\t"  # A trailing tab was stripped.
        del sample[0]
    else:
        delimiter = _detect_delimiter(source, delimiters, names)
    remaining_lines = chain(sample, lines)
    rows = []
    for number, text in remaining_lines:
        source.line = number
        if '"' not in text and _TYPOGRAPHIC_QUOTE.search(text):
            text = _TYPOGRAPHIC_FIELD.sub(r'"\1"', text)
        try:
            fields = [field.strip() for field in _split_fields(text, delimiter, remaining_lines)]
        except csv.Error:
            source.line = number
            message = _("{name} has an unbalanced quote")
            raise InputError(message.format(name=quote_value(text.strip()))) from None
        while fields and not fields[-1]:
            fields.pop()
        if fields:
            rows.append(Row(number, text, fields))
    source.line = None
    return Table(source, delimiter, _remove_empty_leading_columns(rows))


def _iter_table_lines(source: SourceFile) -> Iterator[Line]:
    has_ended = False
    for number, text in source.iter_lines():
        source.line = number
        if len(text) > MAX_LINE_LENGTH or "\0" in text:
            raise InputError(_("this line is not a row of names and numbers"))
        text = remove_invisible_characters(text).rstrip().removesuffix("\x1a")
        if has_ended:
            if text[-1:].isdigit():
                raise InputError(_("this row follows END OF INPUT: move it up, or delete it"))
        elif _END_MARKER.fullmatch(text.strip()):
            has_ended = True
        elif text.strip() and not ("-" * 3 in text and _HORIZONTAL_RULE.fullmatch(text)):
            yield number, text


def _detect_delimiter(source: SourceFile, delimiters: str, names: Container[str]) -> str:
    lines = (text.strip() for _number, text in _iter_table_lines(source))
    uncommented = (text for text in lines if not re.match(r"(#+|//+)( |$)", text))
    sample = []
    for text in islice(uncommented, _SAMPLE_LINE_COUNT):
        has_decimal_comma = re.fullmatch(r"[^,]*\s\d+,\d+", text)
        if has_decimal_comma and parse_name(text.partition(",")[0])[0] not in names:
            text = text.replace(",", ".")
        sample.append(re.sub(r'"[^"]*"', "_", text))
    # A single word is a title, and has no delimiter of any kind.
    sample = [text for text in sample if not text.isalnum()]
    for delimiter in delimiters:
        if 2 * sum(delimiter in text for text in sample) >= max(len(sample), 1):
            return delimiter
    return " "


def _split_fields(text: str, delimiter: str, next_lines: Iterator[Line]) -> list[str]:
    """Split `text`, consuming `next_lines` while a quoted field is open."""
    if delimiter == " ":
        text = " ".join(text.split())
    if '"' not in text or re.match(r"\s*(#|//)[^\"]*\"[^\"]*$", text):
        return text.split(delimiter)

    def iter_record_lines() -> Iterator[str]:
        yield text + "\n"
        for _number, continuation in next_lines:
            yield continuation + "\n"
        raise csv.Error

    return next(csv.reader(iter_record_lines(), delimiter=delimiter, skipinitialspace=True))


def _remove_empty_leading_columns(rows: list[Row]) -> list[Row]:
    """Remove the margin of a table that does not start in a spreadsheet's first column."""
    data_rows = [row for row in rows if len(row.fields) > 1 and not row.has_comment_marker]
    margin = 0
    while data_rows and not any(row.fields[margin] for row in data_rows):
        margin += 1
    if not margin:
        return rows
    return [
        row if any(row.fields[:margin]) else row._replace(fields=row.fields[margin:])
        for row in rows
    ]
