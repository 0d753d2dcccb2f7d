"""Programming errors that are recognized by the result of a program."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from idatui.core.problem import Problem
from idatui.i18n import N_


class ResultMisconception(NamedTuple):
    name: str
    description: str
    matches_path: Callable[[Problem[Any], Sequence[Any]], bool] = lambda problem, path: False


def _has_edge(problem: Problem[Any], source: Any, target: Any) -> bool:
    return any(child == target for child, _cost in problem.successors(source))


def _is_solution(problem: Problem[Any], path: Sequence[Any]) -> bool:
    is_walk = path[0] == problem.start and all(_has_edge(problem, *edge) for edge in pairwise(path))
    return is_walk and problem.is_goal(path[-1])


def _has_abandoned_branch(problem: Problem[Any], path: Sequence[Any]) -> bool:
    """Return whether `path` is no solution, but lists a search tree that ends at a goal."""
    generated_states = {problem.start}
    for state in path:
        if state not in generated_states:
            return False
        generated_states.update(child for child, _cost in problem.successors(state))
    return problem.is_goal(path[-1]) and not _is_solution(problem, path)


NO_EXIT = ResultMisconception(
    "no-exit", N_("The search has no exit for when nothing is left to try and there is no path.")
)
PATH_MISCONCEPTIONS = (
    ResultMisconception(
        "missing-pop",
        N_("A node is not popped from the path when the search backtracks from it."),
        _has_abandoned_branch,
    ),
    ResultMisconception(
        "path-reversed",
        N_("The path is listed from the goal to the start."),
        lambda problem, path: len(path) > 1 and _is_solution(problem, path[::-1]),
    ),
    ResultMisconception(
        "start-omitted",
        N_("The path omits the start."),
        lambda problem, path: _is_solution(problem, [problem.start, *path]),
    ),
)
