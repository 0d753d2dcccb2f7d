"""The CSV export as a file that a spreadsheet opens without altering any value.

A byte-order mark selects UTF-8. CSV quoting does not prevent the conversion of `007` to a number
or `3-4` to a date, so such a value is written as a string constant: `="007"`.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from idatui.algorithms.explainer import StepExplainer
from idatui.core.step import Step
from idatui.report.exporters.csv import format_rows, format_state_cell

_BYTE_ORDER_MARK = "\ufeff"
_MAX_EXACT_INTEGER = 10**15 - 1
_UNCONVERTED_TEXT = re.compile(
    r"""\[.*                                        # A JSON list.
    | (?! [-=+@\#'\s] | (true|false|verdadero|falso) \s* $ )
      \D*                                           # No digit, formula, error value or Boolean.
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Excel limits a constant to 255 UTF-16 code units, and escape syntax differs between spreadsheets.
_PORTABLE_CONSTANT = re.compile(r'[^"\\]{1,127}')


def export_spreadsheet(
    explainer: StepExplainer, heading: str, steps: Iterable[Step[Any]]
) -> Iterator[str]:
    rows = format_rows(explainer, steps, _escape_fields)
    for header in islice(rows, 1):
        yield _BYTE_ORDER_MARK + header
    yield from rows


def _escape_fields(fields: dict[str, object]) -> dict[str, object]:
    escaped = fields | {"state": _escape_text(format_state_cell(fields["state"]))}
    for name, value in escaped.items():
        if isinstance(value, int) and value > _MAX_EXACT_INTEGER:
            escaped[name] = _escape_text(str(value))
    return escaped


def _escape_text(text: str) -> str:
    if _UNCONVERTED_TEXT.fullmatch(text):
        return text
    if _PORTABLE_CONSTANT.fullmatch(text):
        return f'="{text}"'
    return "'" + text
