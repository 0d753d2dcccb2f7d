"""Cost arithmetic that takes the same steps as exact arithmetic, on floats wherever it can.

Decimal costs are multiples of a quantum, such as 0.01, and so are their sums. While the rounding
error stays far below the quantum, floats compared with a tolerance give the exact result. Beyond
that, the costs become `ExactCost`, and no other code has to change.
"""

import math
import operator
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Context, Decimal
from typing import Any, Self

from idatui.errors import InputError
from idatui.i18n import _

DEFAULT_TOLERANCE = 1e-9
"""The difference below which two costs are equal, in a problem that states no tolerance."""

ROUNDING_OFFSET = 2.0**52
"""`cost / tolerance + ROUNDING_OFFSET` is a key in whole tolerances, free of rounding error.

Adding it rounds a float to an integer faster than `round`, and leaves an `ExactCost` exact.
"""

MAX_DECIMALS = 100

_CONTEXT = Context(prec=2 * MAX_DECIMALS, traps=[])
_MAX_FLOAT_DECIMALS = 8
"""With more, a quantum would be lost in `DEFAULT_TOLERANCE` when a float is displayed."""
_MIN_PROMOTED_COST = 256.0
_MIN_MOVE_COST = 10 * DEFAULT_TOLERANCE


def to_decimal(value: float) -> Decimal:
    """Return `value` as it is written: 0.1 is one tenth, not the nearest binary fraction."""
    if isinstance(value, ExactCost):
        return value.decimal
    return Decimal(str(value))


def _create_operator(operation: Callable[[Decimal, Decimal], Any], is_reflected: bool) -> Any:
    def apply_operation(self: ExactCost, other: object) -> Any:
        if not isinstance(other, float | int):
            return NotImplemented
        if is_reflected:
            result = operation(to_decimal(other), self.decimal)
        else:
            result = operation(self.decimal, to_decimal(other))
        if not isinstance(result, Decimal):
            return result
        return ExactCost(result) if result.is_finite() else float(result)

    return apply_operation


class ExactCost(float):
    """A float that carries its decimal value, and computes and compares with that."""

    __slots__ = ("decimal",)
    decimal: Decimal

    def __new__(cls, value: Decimal | float) -> Self:
        cost = super().__new__(cls, value)
        cost.decimal = value if isinstance(value, Decimal) else to_decimal(value)
        return cost

    __add__ = __radd__ = _create_operator(_CONTEXT.add, False)
    __mul__ = __rmul__ = _create_operator(_CONTEXT.multiply, False)
    __sub__ = _create_operator(_CONTEXT.subtract, False)
    __rsub__ = _create_operator(_CONTEXT.subtract, True)
    __truediv__ = _create_operator(_CONTEXT.divide, False)
    __eq__ = _create_operator(operator.eq, False)
    __ne__ = _create_operator(operator.ne, False)
    __lt__ = _create_operator(operator.lt, False)
    __le__ = _create_operator(operator.le, False)
    __gt__ = _create_operator(operator.gt, False)
    __ge__ = _create_operator(operator.ge, False)
    __hash__ = float.__hash__

    def __ceil__(self) -> int:
        return math.ceil(self.decimal)


@dataclass(frozen=True)
class CostRange:
    """The greatest finite value, and the greatest number of decimals, in a set of costs."""

    maximum: float
    decimal_count: int

    @classmethod
    def from_values(cls, values: Iterable[float]) -> Self:
        finite_values = {value for value in values if value < math.inf}
        decimal_counts = map(count_decimals, finite_values)
        return cls(float(max(finite_values, default=0)), max(decimal_counts, default=0))


@dataclass(frozen=True)
class Arithmetic:
    """How a problem represents and compares its costs."""

    tolerance: float
    is_decimal: bool

    def convert_cost(self, value: float) -> float:
        return ExactCost(value) if self.is_decimal else value

    def convert_moves[State](self, moves: list[tuple[State, float]]) -> list[tuple[State, float]]:
        if not self.is_decimal:
            return moves
        return [(state, ExactCost(cost)) for state, cost in moves]


def count_decimals(value: float) -> int:
    """Return the number of significant digits after the decimal point of a finite `value`."""
    return max(0, -int(to_decimal(value).normalize(_CONTEXT).as_tuple().exponent))


def choose_arithmetic(
    costs: CostRange,
    estimates: CostRange,
    weight: float,
    max_depth: int,
    has_arbitrary_estimates: bool = False,
) -> Arithmetic:
    """Return the fastest arithmetic that is exact for paths of up to `max_depth` moves.

    An estimate is either in `estimates` or the cost of a path, and is multiplied by `weight`.
    With `has_arbitrary_estimates` it is any float, which need not be a multiple of the quantum.
    """
    decimal_count = max(costs.decimal_count, estimates.decimal_count) + count_decimals(weight)
    # A quarter of the quantum, because Budgeted Tree Search bisects between two costs.
    tolerance = Decimal("0.25").scaleb(-decimal_count)
    if has_arbitrary_estimates:
        tolerance = min(tolerance, to_decimal(DEFAULT_TOLERANCE))
    max_path_cost = max_depth * costs.maximum
    max_f = max_path_cost + weight * max(estimates.maximum, max_path_cost)
    rounding_count = max_depth if decimal_count else 1  # Sums of integers are not rounded.
    max_error = rounding_count * max_f * sys.float_info.epsilon
    if decimal_count <= _MAX_FLOAT_DECIMALS and 16 * max_error < tolerance:
        return Arithmetic(float(tolerance), is_decimal=False)
    return Arithmetic(ExactCost(tolerance), is_decimal=True)


def validate_cost(value: Any) -> float:
    """Return a cost or estimate from user code, in a type whose sums stay within the tolerance.

    Raises:
        InputError: `value` is not a number, or is negative or NaN.
    """
    number = float(value) if hasattr(value, "__float__") else math.nan
    if not number >= 0:
        raise InputError(
            _("a cost or an estimate is a number of 0 or more, not {value!r}").format(value=value)
        )
    if _MIN_PROMOTED_COST <= number < math.inf:
        # `number` may have lost digits of an exact type.
        return ExactCost(value if isinstance(value, int | Decimal) else number)
    return number


def validate_move_cost(value: Any) -> float:
    """Like `validate_cost`, but also reject a positive cost that would compare equal to 0."""
    cost = validate_cost(value)
    if 0 < cost < _MIN_MOVE_COST:
        message = _("the cost {value!r} is too small to tell from 0: the minimum is {minimum:g}")
        raise InputError(message.format(value=value, minimum=_MIN_MOVE_COST))
    return cost
