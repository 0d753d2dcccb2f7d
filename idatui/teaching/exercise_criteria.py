"""The conditions that the IDA* run of an exercise meets under the default conventions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Any

from idatui.algorithms.ida.search import iter_ida_steps
from idatui.core.policies import CHILD_ORDERS, DUPLICATE_RULES, sort_by_f
from idatui.core.step import FOUND, VISIT, Step
from idatui.search import Search

type Variant = Callable[[Search[Any]], Iterator[Step[Any]]]
"""Runs a search with one convention changed."""


def _create_variant(**policies: Any) -> Variant:
    return lambda search: iter_ida_steps(search.with_policies(**policies))


GIVEN_ORDER = _create_variant(order_children=CHILD_ORDERS["given"])
REVERSED_TIES = _create_variant(
    order_children=lambda problem, state, moves: sort_by_f(problem, state, moves[::-1])
)
NO_REPEAT_RULE = _create_variant(get_excluded_states=DUPLICATE_RULES["none"])
PARENT_REPEAT_RULE = _create_variant(get_excluded_states=DUPLICATE_RULES["parent"])


@dataclass(frozen=True)
class ExerciseCriteria:
    iteration_range: range
    visit_range: range
    needs_second_branch: bool = True
    """Whether some iteration must visit a node after a backtrack."""
    variants: tuple[Variant, ...] = ()
    """Each must change the sequence of visits."""

    def accepts_search(self, search: Search[Any]) -> bool:
        visits = []
        for step in iter_ida_steps(search):
            if step.visited > self.visit_range[-1] or step.iteration > self.iteration_range[-1]:
                return False
            if step.kind is VISIT:
                visits.append(step)
        has_second_branch = any(
            0 < second.node.depth <= first.node.depth for first, second in pairwise(visits)
        )
        return (
            step.kind is FOUND
            and step.visited in self.visit_range
            and step.iteration in self.iteration_range
            and (has_second_branch or not self.needs_second_branch)
            and all(_have_different_visits(visits, variant(search)) for variant in self.variants)
            and (search.is_enumerable or self._has_short_frontier_runs(search))
        )

    def _has_short_frontier_runs(self, search: Search[Any]) -> bool:
        """In a large state space, these algorithms may visit many more nodes than IDA* does."""
        return all(
            has_at_most_visits(Search(search.problem, algorithm=name), self.visit_range[-1])
            for name in ("greedy", "astar")
        )


def has_at_most_visits(search: Search[Any], max_visit_count: int) -> bool:
    return all(step.visited <= max_visit_count for step in search.create_stepper().iter_steps())


def _have_different_visits(first: Iterable[Step[Any]], second: Iterable[Step[Any]]) -> bool:
    """Stop at the first difference, since a run may be long."""
    runs = ((step.state for step in steps if step.kind is VISIT) for steps in (first, second))
    return any(state != other for state, other in zip_longest(*runs))
