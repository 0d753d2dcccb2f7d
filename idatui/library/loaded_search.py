"""A `Search` that keeps its document, so that it can be varied, graded and drawn."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from idatui.cooperative import SlicedTask
from idatui.core.problem import EnumerableProblem
from idatui.documents.document import Document
from idatui.errors import InputError
from idatui.search import Search, get_conventions
lazy from idatui.report.figures import render_problem_svg


class LoadedSearch(Search[Any]):
    """The search of `document`. If given, `nodes` maps each of its node names to a state."""

    def __init__(self, document: Document, nodes: Mapping[str, Hashable] | None = None) -> None:
        self.document = document
        self.nodes = nodes
        problem = document.create_search().problem
        if nodes is not None:
            assert isinstance(problem, EnumerableProblem)
            problem = _RelabeledProblem(problem, nodes)
        super().__init__(problem, **get_conventions(document.settings))

    def _repr_svg_(self) -> str:
        return render_problem_svg(self.document, self.document.create_search())


def require_document(search: Search[Any], function_name: str) -> Document:
    if not isinstance(search, LoadedSearch):
        raise InputError(f"{function_name} requires a search from load, parse or exercise")
    return search.document


class _RelabeledProblem(EnumerableProblem[Hashable]):
    """A graph whose states are the caller's nodes instead of their names."""

    def __init__(self, problem: EnumerableProblem[str], nodes: Mapping[str, Hashable]) -> None:
        self._problem = problem
        self._nodes = nodes
        self._names = {node: name for name, node in nodes.items()}
        self._compute_heuristic = problem.user_heuristic or problem.compute_heuristic
        self.start = nodes[problem.start]
        self.weight = problem.weight
        self.tolerance = problem.tolerance

    def successors(self, state: Hashable) -> list[tuple[Hashable, float]]:
        return self._relabel_states(self._problem.successors(self._names[state]))

    def is_goal(self, state: Hashable) -> bool:
        return self._problem.is_goal(self._names[state])

    def compute_heuristic(self, state: Hashable) -> float:
        return self._compute_heuristic(self._names[state])

    def prepare_heuristic(self) -> SlicedTask[None]:
        return self._problem.prepare_heuristic()

    def check_solvable(self) -> SlicedTask[bool]:
        return self._problem.check_solvable()

    def to_display_state(self, state: Hashable) -> str:
        return self._names[state]

    def iter_states(self) -> Iterable[Hashable]:
        return self._names.keys()

    def compute_true_cost(self, state: Hashable) -> SlicedTask[float]:
        return self._problem.compute_true_cost(self._names[state])

    def find_cheapest_path(self) -> SlicedTask[list[tuple[Hashable, float]]]:
        return self._relabel_states((yield from self._problem.find_cheapest_path()))

    def _relabel_states(self, pairs: Iterable[tuple[str, float]]) -> list[tuple[Hashable, float]]:
        return [(self._nodes[name], cost) for name, cost in pairs]
