"""The sort key of the frontier: a priority, then a tie-breaker, then the insertion order."""

from collections.abc import Callable
from typing import Any

from idatui.core.cost import ROUNDING_OFFSET
from idatui.core.policies import get_collation_key
from idatui.core.problem import ImplicitProblem
from idatui.core.search_rules import SearchRules

type PriorityFunction = Callable[[float, float, int], float]
"""Maps (g, h, number of visits so far) to a priority. The least is first."""
type TieBreaker = Callable[[float, float, int, int, int], Any]
"""Maps (g, h, step number, parent's state index, state index) to a key. The least is first."""


def create_priority_function(search: SearchRules[Any]) -> PriorityFunction:
    tolerance = search.tolerance
    match search.capabilities.priority:
        case "oldest":
            return lambda g, h, visited: visited
        case "newest":  # Siblings tie, so the first child is visited first.
            return lambda g, h, visited: -visited
        case "h":
            return lambda g, h, visited: h / tolerance + ROUNDING_OFFSET
        case _:  # Without a heuristic, h is 0.
            return lambda g, h, visited: (g + h) / tolerance + ROUNDING_OFFSET


def create_tie_breaker[State](
    search: SearchRules[State], get_state: Callable[[int], State]
) -> TieBreaker | None:
    """Return the function for the option `ties`, or None if the insertion order decides."""
    problem = search.problem
    tolerance = search.tolerance
    match search.settings.ties:
        case "h":
            return lambda g, h, number, parent, child: h
        case "g":
            return lambda g, h, number, parent, child: g / tolerance + ROUNDING_OFFSET
        case "lifo":
            return lambda g, h, number, parent, child: -number
        case "name" if isinstance(problem, ImplicitProblem):
            # Only step 2, which opens the start, has no move.
            return lambda g, h, number, parent, child: get_collation_key(
                problem.get_move_name(get_state(parent), get_state(child)) if number > 2 else ""
            )
        case "name":
            return lambda g, h, number, parent, child: get_collation_key(
                problem.to_display_state(get_state(child))
            )
        case _:
            return None
