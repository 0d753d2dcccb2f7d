"""Costs and estimates as they are written in files."""

import math
from decimal import Context, Decimal

from idatui.core.cost import MAX_DECIMALS, ExactCost, to_decimal
from idatui.errors import InputError, quote_value
from idatui.i18n import _
from idatui.options import parse_number

MAX_COST = 1e15
_INFINITY_LITERALS = ("inf", "infinity", "∞")


def parse_cost(text: str, *, may_be_infinite: bool = False) -> float:
    text = text.strip()
    if may_be_infinite and text.lower() in _INFINITY_LITERALS:
        return math.inf
    if (value := parse_number(text)) is not None and value <= MAX_COST:
        return value if text.isdigit() else _parse_decimal(text)
    if not text:
        message = _("a number is missing")
    elif value is not None:
        message = _("{value} is too large: the maximum is 1e15")
    elif parse_number(text.lstrip("-−")) is not None:
        message = _("{value} is negative: costs and estimates are 0 or more")
    elif parse_number(text.replace(",", "")) is not None:
        message = _("{value} could be read two ways: use a decimal point, and no commas")
    else:
        message = _("{value} is not a number")
    raise InputError(message.format(value=quote_value(text)))


def _parse_decimal(text: str) -> float:
    """Return the value of a valid literal: an `ExactCost` if a float would lose digits."""
    # Without traps, an exponent that is too large to represent gives NaN.
    decimal = Decimal(text.replace(",", "."), Context(traps=[]))
    if decimal.is_nan() or int(decimal.as_tuple().exponent) < -MAX_DECIMALS:
        message = _("{value} has too many decimals: the maximum is {maximum}")
        raise InputError(message.format(value=quote_value(text), maximum=MAX_DECIMALS))
    value = float(decimal)
    return value if to_decimal(value) == decimal else ExactCost(decimal)


def is_number(text: str) -> bool:
    """Whether `text` has the syntax of a number, even a negative or infinite one."""
    return (
        text.lower() in _INFINITY_LITERALS
        or parse_number(text.lstrip("-−").replace(",", ".", 1)) is not None
    )


def format_cost_literal(value: float) -> str:
    """Return the shortest text that `parse_cost` reads as `value`."""
    if isinstance(value, ExactCost):
        return f"{value.decimal:f}"
    return repr(value).removesuffix(".0")
