"""Formatting of costs, counts, states and user-supplied text."""

import math
import re
import sys
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from typing import Any

from idatui.core.cost import DEFAULT_TOLERANCE, ExactCost
from idatui.core.problem import ImplicitProblem, ProblemBase
from idatui.core.search_rules import SearchRules
from idatui.core.step import Node
from idatui.errors import InputError, quote_value
from idatui.i18n import N_, _, format_thousands

START_NAME = N_("start")

_MAGNITUDES = (N_("{} million"), N_("{} billion"), N_("{} trillion"))


def round_for_json(value: float) -> float | None:
    """Return `value` without floating-point rounding error, or None if it is infinite."""
    if value == math.inf:
        return None
    if isinstance(value, ExactCost):
        return float(value)
    integer_digit_count = len(str(int(value)))
    return round(float(value), max(0, min(10, sys.float_info.dig - integer_digit_count)))


def format_cost(value: float, decimals: int = 2) -> str:
    """Format an integer without decimals and any other value with them: 7.001 is 7.00, not 7."""
    if value == math.inf:
        return "inf"
    if isinstance(value, ExactCost):
        number: Decimal | float = value.decimal
    else:
        number = round_for_json(value) or 0.0
    if not _are_distinct(value, round(number)):
        return str(round(number))
    text = f"{number:.{decimals}f}"
    return text if float(text) else f"{value:.2g}"  # A positive cost is never displayed as 0.


def _are_distinct(first: float, second: float) -> bool:
    if isinstance(first, ExactCost) or isinstance(second, ExactCost):
        return first != second
    return abs(first - second) > DEFAULT_TOLERANCE


def get_required_precision(*values: float) -> int:
    """Return the number of decimals, at least 2, that displays distinct `values` differently."""
    finite_values = [value for value in values if value < math.inf]
    pairs = [pair for pair in combinations(finite_values, 2) if _are_distinct(*pair)]
    decimals = 2
    while any(_is_rounded_alike(first, second, decimals) for first, second in pairs):
        decimals += 1
    return decimals


def _is_rounded_alike(first: float, second: float, decimals: int) -> bool:
    return _format_fixed(first, decimals) == _format_fixed(second, decimals)


def _format_fixed(value: float, decimals: int) -> str:
    number = value.decimal if isinstance(value, ExactCost) else value
    return f"{number:.{decimals}f}"


def format_count(value: int, max_width: int = 1000) -> str:
    """Format `value` exactly if it fits `max_width`, or else as ~ and three significant digits."""
    exact_text = format_thousands(value)
    if len(exact_text) <= max_width or value < 1_000_000:
        return exact_text
    digits = str(round(value, 3 - len(str(value))))
    exponent = len(digits) - 1
    magnitude_index = exponent // 3 - 2
    if magnitude_index < len(_MAGNITUDES):
        point_index = exponent % 3 + 1
        mantissa = f"{digits[:point_index]}.{digits[point_index:3]}".rstrip(".")
        text = "~" + _(_MAGNITUDES[magnitude_index]).format(mantissa)
        if len(text) <= max_width:
            return text
    return f"~{digits[0]}.{digits[1:3]}e{exponent}"


def parse_count(text: str, minimum: int = 1) -> int:
    """Parse an integer such as 1500, 1,500 or 1.5e3. Raise `InputError` if it is below `least`."""
    digits = text.strip().lower()
    if re.fullmatch(r"\d{1,3}([,._ ]\d{3})+", digits):
        digits = re.sub(r"\D", "", digits)
    if re.fullmatch(r"\d{1,400}(\.\d{1,400})?(e\+?\d{1,3})?", digits):
        value = Fraction(digits)
        if value.denominator == 1 and value >= minimum:
            return int(value)
    raise InputError(
        _("{value} is not a whole number of {minimum} or more, such as 120 or 2e9").format(
            value=quote_value(text), minimum=minimum
        )
    )


def format_state(state: object) -> str:
    """Return a name or a tuple as text. For a state of a problem, use `format_state_name`."""
    if isinstance(state, tuple):
        return f"({','.join(map(str, state))})"
    return sanitize_text(str(state))


def format_state_name[State](problem: ProblemBase[State], state: State) -> str:
    """Return the name of `state` in the coordinates of `problem`, such as (2,0)."""
    if isinstance(problem, ImplicitProblem):
        return sanitize_text(problem.format_state(state))
    return format_state(problem.to_display_state(state))


def format_node_name(search: SearchRules[Any], node: Node[Any], *, translate: bool = True) -> str:
    """Return the name of `node`: its state or, in an `ImplicitProblem`, the move that led to it."""
    problem = search.problem
    if not isinstance(problem, ImplicitProblem):
        return format_state_name(problem, node.state)
    if node.parent is None:
        return _(START_NAME) if translate else START_NAME
    move_name = problem.get_move_name(node.parent.state, node.state)
    return sanitize_text(problem.translate_move_name(move_name) if translate else move_name)


def format_node_costs(search: SearchRules[Any], node: Node[Any]) -> str:
    """Return the costs of `node` that the algorithm uses, such as `2 + 3 = 5`."""
    capabilities = search.capabilities
    if capabilities.is_depth_bounded:
        return f"d = {node.depth}"
    if capabilities.priority == "h":
        return f"h = {format_cost(node.h)}"
    if capabilities.has_frontier and not capabilities.uses_heuristic:
        return f"g = {format_cost(node.g)}"
    return f"{format_cost(node.g)} + {format_cost(node.h)} = {format_cost(node.g + node.h)}"


def get_untranslated_node_name(search: SearchRules[Any], node: Node[Any]) -> str:
    """Return the name of `node` in answer files, which is the same in every language."""
    return format_node_name(search, node, translate=False)


def sanitize_text(text: str) -> str:
    """Make `text` safe for a terminal, by replacing unprintable characters with a space or ?."""
    if text.isprintable():
        return text
    return "".join(map(_sanitize_character, text))


def _sanitize_character(character: str) -> str:
    if character.isprintable() or character == "\N{NO-BREAK SPACE}":
        return character
    return " " if character.isspace() else "?"


def format_estimate(value: int) -> str:
    """Return an estimated count to two significant figures, marked with `≈`."""
    digit_count = len(str(value))
    if digit_count <= 6:
        return "≈" + format_thousands(round(value, 2 - digit_count))
    digits = str(round(value, 2 - digit_count))
    return f"≈{digits[0]}.{digits[1]}e{len(digits) - 1}"
