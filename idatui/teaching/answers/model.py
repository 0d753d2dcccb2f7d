"""A parsed answer: its trace, its other statements, and where its reading is uncertain."""

import dataclasses
import math
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from idatui.core.cost import DEFAULT_TOLERANCE, to_decimal
from idatui.errors import InputError, quote_value
from idatui.i18n import _
from idatui.teaching.answers.labels import Field


@dataclass(frozen=True)
class CutToken:
    """A cut or a cost as it is written."""

    text: str

    @property
    def value(self) -> float:
        if not self.text[0].isdecimal() and self.text[0] not in "+.":
            return math.inf
        return float(self.text.replace(",", "."))

    def matches(self, expected: float, tolerance: float) -> bool:
        """Compare to two decimals, or to as many more as are written."""
        if math.inf in (self.value, expected):
            return self.value == expected
        is_grouped = re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", self.text)
        if is_grouped and int(re.sub("[.,]", "", self.text)) == expected:
            return True
        number = Decimal(self.text.replace(",", "."))
        exponent = min(-2, int(number.as_tuple().exponent))
        # With integer costs, `tolerance` is far greater than the floating-point error.
        error = min(tolerance, DEFAULT_TOLERANCE + 64 * math.ulp(expected))
        margin = Decimal(5).scaleb(exponent - 1) + to_decimal(error)
        return abs(number - to_decimal(expected)) <= margin


type AnswerEntry = CutToken | Any
"""A cut, or a node as its `AnswerNotation` parses it."""


@dataclass(frozen=True)
class TokenLocation:
    line: int
    token: str


class AmbiguousAnswerError(InputError):
    """The answer is wrong in one reading, and may be right in another."""

    def __init__(self, location: TokenLocation) -> None:
        message = _("the meaning of {token} is ambiguous, and the verdict depends on it")
        super().__init__(message.format(token=quote_value(location.token)))
        self.line = location.line


@dataclass(frozen=True)
class Ambiguity:
    """A mismatch at an entry index from `first_index` to `last_index` may be a misreading."""

    location: TokenLocation
    first_index: int
    last_index: float


@dataclass
class AnswerStatement:
    """A stated path, cost, goal or cut, other than the entries of the trace."""

    field: Field
    location: TokenLocation
    iteration: int
    """The number of iterations that precede it."""
    entry_count: int
    """The number of entries that precede it."""
    number: CutToken | None = None
    entries: list[Any] = dataclasses.field(default_factory=list)
    is_ambiguous: bool = False
    annotated_entries: list[Any] = dataclasses.field(default_factory=list)
    """The visit that it is written beside, if it may describe that node instead of the result."""


@dataclass
class Answer:
    entries: list[AnswerEntry] = dataclasses.field(default_factory=list)
    statements: list[AnswerStatement] = dataclasses.field(default_factory=list)
    ambiguities: list[Ambiguity] = dataclasses.field(default_factory=list)
    ignored_lines: list[int] = dataclasses.field(default_factory=list)

    def require_unambiguous(self, mismatch_index: int) -> None:
        for ambiguity in self.ambiguities:
            if ambiguity.first_index <= mismatch_index <= ambiguity.last_index:
                raise AmbiguousAnswerError(ambiguity.location)
