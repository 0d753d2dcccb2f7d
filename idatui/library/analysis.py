"""Audits the heuristic of a search, and compares its variants."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from idatui.algorithms import ALGORITHMS
from idatui.analysis.comparison import ComparisonEntry, run_comparison
from idatui.analysis.heuristic_audit import Inconsistency, audit_heuristic
from idatui.analysis.solve import serialize_state
from idatui.cooperative import run_to_completion
from idatui.core.optimality import Overestimate
from idatui.core.problem import ImplicitProblem, LibraryProblem, ProblemBase
from idatui.core.result import Result
from idatui.errors import InputError
from idatui.library.loaded_search import LoadedSearch
from idatui.search import Search
from idatui.teaching.exercise_id import validate_choice


@dataclass(frozen=True)
class Audit:
    """The verdicts on a heuristic, as returned by `audit`. A state is as in `Result.path`.

    Attributes:
        admissible: Whether h never exceeds the true cost. None if a sample has no overestimate.
        consistent: Whether no move lowers h by more than its cost. None if no move in a sample
            does.
        exhaustive: Whether every state was checked. If False, they are a sample.
        state_count: The number of states checked.
        exact_costs: If False, each `true_cost` is an upper bound on the true cost.
        overestimates: The states whose h exceeds their true cost.
        inconsistencies: The moves that lower h by more than their cost.
    """

    admissible: bool | None
    consistent: bool | None
    exhaustive: bool
    state_count: int
    exact_costs: bool
    overestimates: list[Overestimate[Any]]
    inconsistencies: list[Inconsistency[Any]]


def audit(search: Search[Any]) -> Audit:
    """Check whether the weighted heuristic of a search is admissible and consistent.

    Every state of a board or a graph is checked, and of any other problem with at most 500,000
    reachable states. A larger problem is sampled.

    Args:
        search: The result of `load`, `parse` or `exercise`, or a `Search` of your own `Problem`.

    Returns:
        An `Audit`. Each violation in it is certain, even in a sample.

    Raises:
        InputError: The algorithm uses no heuristic, or a cost or an estimate is invalid.

    Example:
        >>> import idatui
        >>> graph = {"S": {"A": 1}, "A": {"G": 1}}
        >>> search = idatui.load(graph, start="S", goal="G", heuristic={"S": 2, "A": 3})
        >>> idatui.audit(search).overestimates
        [Overestimate(state='A', h=3.0, true_cost=1.0)]
    """
    if "heuristic" not in search.algorithm.options:
        raise InputError(f"heuristic does not apply to {search.settings.algorithm}")
    if isinstance(search.problem, LibraryProblem):
        search = Search(_ExplorableProblem(search.problem))
    report = run_to_completion(audit_heuristic(search))
    serialize = partial(serialize_state, search)
    return Audit(
        report.is_admissible,
        report.is_consistent,
        report.is_exhaustive,
        report.state_count,
        report.has_exact_costs,
        [replace(entry, state=serialize(entry.state)) for entry in report.overestimates],
        [
            replace(edge, source=serialize(edge.source), target=serialize(edge.target))
            for edge in report.inconsistencies
        ],
    )


def compare(
    search: Search[Any],
    by: Literal["algorithm", "heuristic", "rounding"] = "algorithm",
    max_seconds: float | None = None,
) -> dict[str, Result[Any]]:
    """Solve a problem once for each value of an option.

    Args:
        search: The result of `load`, `parse` or `exercise`, whose other options apply to every
            run. For a `Search` of your own `Problem`, only the algorithm can vary, and each has
            its default options.
        by: The option to vary.
        max_seconds: The positive timeout that the runs share, or `math.inf` for none. By default
            it is 5 s, or 10 s for a puzzle.

    Returns:
        The `Result` for each value, such as `astar`. A timeout is not an error: see `solve`.

    Raises:
        InputError: `by` or `max_seconds` is invalid, or `by` does not apply to `search`.

    Example:
        >>> import idatui
        >>> results = idatui.compare(idatui.load("romania"))
        >>> results["astar"].cost, results["greedy"].cost
        (418.0, 450.0)
    """
    option = validate_choice("by", by, ("algorithm", "heuristic", "rounding"))
    if max_seconds is not None and not max_seconds > 0:
        raise InputError(f"max_seconds must be positive or None, not {max_seconds!r}")
    entries = [ComparisonEntry(*item) for item in _create_variants(search, option).items()]
    run_to_completion(run_comparison(entries, max_seconds))
    return {entry.name: entry.result for entry in entries if entry.result}


def _create_variants(search: Search[Any], option: str) -> dict[str, Search[Any]]:
    if not isinstance(search, LoadedSearch):
        if option != "algorithm":
            raise InputError(f"by={option!r} requires a search from load, parse or exercise")
        return {name: Search(search.problem, algorithm=name) for name in ALGORITHMS}
    variants = search.document.get_variants(option)
    return {name: LoadedSearch(document, search.nodes) for name, document in variants.items()}


class _ExplorableProblem[State](ImplicitProblem[State]):
    """Presents a caller's `Problem` as one whose states the audit finds from the start."""

    def __init__(self, problem: ProblemBase[State]) -> None:
        self._problem = problem
        self.start = problem.start

    def successors(self, state: State) -> Iterable[tuple[State, float]]:
        return self._problem.successors(state)

    def is_goal(self, state: State) -> bool:
        return self._problem.is_goal(state)

    def compute_heuristic(self, state: State) -> float:
        return self._problem.estimate(state)

    def get_move_name(self, state: State, child: State) -> str:
        return str(child)

    def serialize_state(self, state: State) -> State:
        return state
