"""Syntax that matrix formats share: brackets, comments, size lines and malformed headers."""

import re

from idatui.documents.document import ENDPOINT_OPTIONS
from idatui.documents.source_file import HEADER_KEYS, Line, SourceFile
from idatui.errors import InputError, quote_value
from idatui.i18n import _

_INNERMOST_GROUP = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_LEADING_BRACKETS = re.compile(r"\A\s*[\[({]+")
_LIST_PUNCTUATION = "[](){},; \t\n"
_ASSIGNMENT = re.compile(r"\A\s*(\w{1,99}\s*=\s*)?((\w{1,9}\.)?array)?(?=[\[({])")
_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//).*")
_SIZE_LINE = re.compile(r"\s*([1-9]\d{0,3})(?:[\s,;xX×]{1,3}([1-9]\d{0,3}))?[\s,;]*", re.ASCII)


def remove_comment(line: str) -> str:
    """Remove a `#` or `//` comment, or the fence of a Markdown code block."""
    if line.startswith("```"):
        return ""
    return _COMMENT.sub("", line).rstrip() if "#" in line or "//" in line else line


def parse_size_line(line: str) -> tuple[int, int] | None:
    """Parse `3 5`, `3x5`, or `3` for a square. Return None for any other line."""
    match = _SIZE_LINE.fullmatch(line)
    return (int(match[1]), int(match[2] or match[1])) if match else None


def strip_assignment(line: str) -> str:
    """Remove the `maze =` or `np.array` that precedes a list literal."""
    return _ASSIGNMENT.sub("", line)


def split_bracketed_rows(source: SourceFile, lines: list[Line]) -> list[Line]:
    """Remove list syntax. In a nested list each inner list is a row, whatever the line breaks."""
    text = "\n".join(line for _number, line in lines)
    if not _LEADING_BRACKETS.match(text):
        return lines
    groups = list(_INNERMOST_GROUP.finditer(text))
    if len(groups) < 2:
        rows = [
            (number, _LEADING_BRACKETS.sub("", line).rstrip(_LIST_PUNCTUATION))
            for number, line in lines
        ]
        return [(number, row) for number, row in rows if row]

    rows = []
    line_index = 0
    offset = 0
    for group in groups:
        source.line = lines[line_index][0]
        _reject_text_between_rows(text[offset : group.start()])
        line_index += text.count("\n", offset, group.start())
        row = group[1].replace("\n", " ")
        rows.append((lines[line_index][0], re.sub(r",\s*+\Z", "", row)))
        line_index += group[1].count("\n")
        offset = group.end()
    source.line = lines[line_index][0]
    _reject_text_between_rows(text[offset:])
    return rows


def _reject_text_between_rows(text: str) -> None:
    if unexpected_text := text.strip(_LIST_PUNCTUATION):
        message = _("{text} is outside the brackets that enclose each row")
        raise InputError(message.format(text=quote_value(" ".join(unexpected_text[:99].split()))))


def reject_key_without_colon(line: str) -> None:
    """Such a line, as in `goal 2,5`, would otherwise be read as the title."""
    key, *values = re.split(r"[\s=]+", line[:200].strip().lower())
    if key not in HEADER_KEYS or not values:
        return
    has_word = re.search(r"[^\W\d_]{2}", " ".join(values))
    if "=" in line or not has_word or (len(values) == 1 and key not in ENDPOINT_OPTIONS):
        raise InputError(_("a header line needs a colon, as in 'moves: 8'"))
