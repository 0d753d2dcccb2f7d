"""Converts Python values of the search options to flags, and to a heuristic."""

from collections.abc import Callable, Iterable, Mapping, Set
from functools import update_wrapper
from numbers import Number
from typing import Any
lazy import inspect

from idatui.core.node_names import format_name_literal
from idatui.documents.document import ENDPOINT_OPTIONS
from idatui.errors import InputError
lazy from idatui.domains.user_heuristic.loader import EstimateFunction


def convert_options(
    options: Mapping[str, object],
) -> tuple[dict[str, str], EstimateFunction | None]:
    """Return the flags for `options`, and the heuristic if it is a function or a mapping."""
    function = _create_estimate_function(options.get("heuristic"))
    if function:  # The flag remains, so that an algorithm without a heuristic rejects it.
        options = {**options, "heuristic": "auto"}
    flags = {
        name.replace("_", "-"): _format_option(name, value)
        for name, value in options.items()
        if value is not None and value is not False
    }
    return flags, function


def _create_estimate_function(value: object) -> EstimateFunction | None:
    if isinstance(value, Mapping):
        return _create_table_lookup(value)
    if not callable(value):
        return None
    if _takes_problem(value):
        return value
    return update_wrapper(lambda state, problem: value(state), value, updated=())


def _takes_problem(function: Callable[..., object]) -> bool:
    """An optional second parameter, as in `dict.get`, keeps its default unless named `problem`."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # Some built-in functions have no signature.
        return False
    return any(
        parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)
        and (parameter.default is parameter.empty or parameter.name == "problem")
        for parameter in parameters[1:2]
    )


def _create_table_lookup(estimates: Mapping[Any, object]) -> EstimateFunction:
    def get_estimate(state: Any, problem: Any) -> object:
        try:
            return estimates[state]
        except KeyError:
            if problem.is_goal(state):
                return 0
            raise InputError(f"heuristic has no estimate for the state {state!r}") from None

    return get_estimate


def _format_option(name: str, value: object) -> str:
    """Return the flag text for a Python value, such as a cell, a list of names or rows of tiles."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    items = sorted(value, key=str) if isinstance(value, Set) else list(value)
    texts = [
        format_name_literal(item)
        if isinstance(item, str) and name in ENDPOINT_OPTIONS
        else _format_option(name, item)
        for item in items
    ]
    separator = ", " if all(isinstance(item, Number) for item in items) else "; "
    return separator.join(texts)
