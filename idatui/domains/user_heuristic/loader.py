"""Creates a `UserHeuristic` from a Python file or from a function."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from idatui.core.cost import validate_cost
from idatui.core.formatting import sanitize_text
from idatui.core.problem import ProblemBase
from idatui.core.problem_definition import ProblemDefinition
from idatui.documents.source_file import read_text
from idatui.domains import PROBLEM_KINDS
from idatui.domains.user_defined.problem import call_user_code, execute_module
from idatui.errors import InputError
from idatui.i18n import _
from idatui.settings import UserHeuristic

type EstimateFunction = Callable[[Any, Any], Any]
"""The user's `estimate(state, problem)`."""

_CACHE_SIZE = 1 << 18
"""Enough for every state of the 8-puzzle."""


def load_heuristic_file(path: Path) -> UserHeuristic:
    """Execute `path`, which the user must have named. Errors are reported at a line of it."""
    file = str(path)
    module = execute_module("idatui_heuristic", path, read_text(path))
    function = vars(module).get("estimate")
    if not callable(function):
        raise InputError(_("it needs a function such as 'def estimate(state, problem):'"), file)

    def estimate(state: Any, problem: Any) -> float:
        return call_user_code(
            file, lambda: _validate_estimate(function(state, problem)), function=function
        )

    return UserHeuristic(sanitize_text(path.name), partial(_create_estimator, estimate))


def wrap_heuristic_function(function: EstimateFunction) -> UserHeuristic:
    """Wrap a library caller's `function`, which has no timeout and whose exceptions propagate."""

    def estimate(state: Any, problem: Any) -> float:
        return _validate_estimate(function(state, problem))

    # The parentheses keep the name distinct from those of the built-in heuristics.
    name = getattr(function, "__name__", type(function).__name__) + "()"
    return UserHeuristic(name, partial(_create_estimator, estimate))


def _validate_estimate(value: Any) -> float:
    if value is None:
        raise InputError(_("estimate returned None: is a return statement missing?"))
    return validate_cost(value)


def _create_estimator[State](
    estimate: EstimateFunction, definition: ProblemDefinition[State], problem: ProblemBase[State]
) -> Callable[[State], float]:
    user_problem, export_state = PROBLEM_KINDS[definition.KIND].create_facade(definition, problem)
    return lru_cache(_CACHE_SIZE)(lambda state: estimate(export_state(state), user_problem))
