"""Whether a path is a cheapest one, and the cause if it is not."""

from dataclasses import dataclass
from typing import Literal

from idatui.core.problem import ImplicitProblem
from idatui.core.search_rules import SearchRules

type SuboptimalityCause = Literal["heuristic", "rounding", "algorithm", "duplicates", "goal_test"]


@dataclass(frozen=True, slots=True)
class Overestimate[State]:
    """A state whose `h` exceeds its `true_cost` to a goal.

    It proves that the heuristic is not admissible.
    """

    state: State
    h: float
    true_cost: float


@dataclass(frozen=True)
class OptimalityReference[State]:
    """The optimal cost of a problem, computed independently of the traced search."""

    best_cost: float
    """Infinite if there is no path."""
    overestimate: Overestimate[State] | None = None
    """The state on a cheapest path whose h exceeds its true cost by the most, if any."""
    is_consistent: bool = True
    """Whether h is consistent along that path."""

    def is_optimal(self, cost: float) -> bool:
        return cost <= self.best_cost


def is_optimal_algorithm[State](search: SearchRules[State]) -> bool:
    """Return whether the algorithm and its frontier conventions are optimal if h is admissible."""
    capabilities = search.capabilities
    problem = search.problem
    if capabilities.priority == "oldest":  # The fewest moves are cheapest if each costs 1.
        return isinstance(problem, ImplicitProblem) and problem.has_integer_heuristic
    if capabilities.ignores_costs or search.settings.goal_test == "generation":
        return False
    # With a closed set, h must also be consistent, which no problem declares.
    return not (capabilities.uses_heuristic and search.settings.duplicates == "closed")


def guarantees_optimality[State](search: SearchRules[State]) -> bool:
    """Return whether a path that `search` finds is a cheapest one, and each cut a lower bound."""
    is_admissible = not search.capabilities.uses_heuristic or search.problem.is_known_admissible
    return is_optimal_algorithm(search) and is_admissible and search.settings.rounding == "exact"


def get_suboptimality_cause[State](
    search: SearchRules[State], reference: OptimalityReference[State]
) -> SuboptimalityCause:
    """Return why a path is suboptimal: the first condition for optimality that does not hold."""
    if search.capabilities.ignores_costs:
        return "algorithm"
    if reference.overestimate:
        return "heuristic"
    if search.settings.duplicates == "closed" and not reference.is_consistent:
        return "duplicates"
    return "goal_test" if search.settings.goal_test == "generation" else "rounding"
