"""Cost parsing that takes the decimal separators of the whole file into account."""

import re

from idatui.core.node_names import normalize_node_name
from idatui.documents.cost_literals import format_cost_literal, parse_cost
from idatui.documents.source_file import SourceFile
from idatui.errors import InputError, quote_value
from idatui.i18n import _

_MAX_SAFE_DIGIT_COUNT = 15
"""A decimal with this many digits is in range, and round-trips through a float."""
_POSSIBLE_THOUSANDS = re.compile(r"\+?[1-9]\d{0,2}\.\d{3}")


class CostParser:
    """Parses the costs and estimates of one file. Call `validate_separators` after the last."""

    def __init__(self, source: SourceFile) -> None:
        self._source = source
        self._has_decimal_comma = False
        self._has_decimal_point = False
        self._first_ambiguous: tuple[int | None, str] | None = None

    def parse_cost(self, text: str, *, may_be_infinite: bool = False) -> float:
        text = text.strip()
        if len(text) <= _MAX_SAFE_DIGIT_COUNT and text.replace(".", "", 1).isdecimal():
            cost = float(text)
        else:
            text = normalize_node_name(text)
            cost = parse_cost(text, may_be_infinite=may_be_infinite)
        if "," in text:
            self._has_decimal_comma = True
        elif "." in text:
            if not _POSSIBLE_THOUSANDS.fullmatch(text):
                self._has_decimal_point = True
            elif self._first_ambiguous is None:
                self._first_ambiguous = (self._source.line, text)
        return cost

    def validate_separators(self, delimiter: str = "") -> None:
        """Reject a number such as 1.200 if there is evidence of a decimal-comma locale.

        Spreadsheets use a semicolon as the `delimiter` only in such locales.
        """
        is_comma_locale = delimiter == ";" and not self._has_decimal_point
        if self._first_ambiguous and (self._has_decimal_comma or is_comma_locale):
            self._source.line, text = self._first_ambiguous
            message = _(
                "the point in {value} could be a thousands separator: write {integer} or {decimal}"
            )
            raise InputError(
                message.format(
                    value=quote_value(text), integer=text.replace(".", ""), decimal=text + "0"
                )
            )


def format_unambiguous_cost(cost: float) -> str:
    """Return a literal that is also accepted in a file that has decimal commas."""
    text = format_cost_literal(cost)
    if _POSSIBLE_THOUSANDS.fullmatch(text):
        return text + "0"
    return text
