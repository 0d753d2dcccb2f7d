"""The h_max heuristic, with action costs and negative conditions."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from idatui.domains.planning.actions import GroundAction, decode_facts, encode_facts

_TRUE = -1
"""A literal that holds in every state: the precondition of an action that has no other."""


class _Operator(NamedTuple):
    """The relaxation of all actions that have the same preconditions and cost."""

    preconditions: tuple[int, ...]
    """Least common first."""
    cost: float
    effects: tuple[int, ...]


class MaxHeuristic:
    """The cost of the most expensive goal literal when no action makes a literal false.

    Literal `2 * i` is fact `i`, and literal `2 * i + 1` is its negation, which the actions that
    delete the fact achieve. Every plan is a plan of this relaxation, so the value is admissible.
    """

    def __init__(
        self, actions: Sequence[GroundAction], goal_mask: int, negative_goal_mask: int
    ) -> None:
        negative_goals = decode_facts(negative_goal_mask)
        negated_facts = set(negative_goals)
        negated_facts.update(*(action.negative_preconditions for action in actions))
        self._negated_mask = encode_facts(negated_facts)
        self._goals = _get_literals(decode_facts(goal_mask), negative_goals)
        self._min_cost = min((action.cost for action in actions), default=0)
        self._watchers: dict[int, list[_Operator]] = defaultdict(list)
        self._min_cost_achievers: dict[int, list[_Operator]] = {goal: [] for goal in self._goals}
        for operator in _relax_actions(actions, negated_facts):
            self._watchers[operator.preconditions[0]].append(operator)
            if operator.cost == self._min_cost:
                for goal in self._goals.intersection(operator.effects):
                    self._min_cost_achievers[goal].append(operator)

    def compute_estimate(self, state: int) -> float:
        """Dijkstra's algorithm over literals, with a bucket for each distinct cost.

        An operator watches one unreached precondition, and is examined only when that is reached.
        """
        initial = _get_literals(decode_facts(state), decode_facts(self._negated_mask & ~state))
        buckets: dict[float, set[int]] = {0: initial | {_TRUE}}
        heap: list[float] = [0]
        reached: set[int] = set()
        moved_watchers: dict[int, list[_Operator]] = defaultdict(list)
        while heap:
            cost = heappop(heap)
            literals = buckets.pop(cost) - reached
            reached |= literals
            if self._goals <= reached:
                return cost
            # The last layer is usually the largest, and only its goals matter.
            next_cost = cost + self._min_cost
            if (not heap or heap[0] >= next_cost) and self._can_achieve_goals(reached):
                return next_cost
            operators: list[_Operator] = []
            for literal in literals:
                operators += self._watchers.get(literal, ())
                operators += moved_watchers.get(literal, ())
            for operator in operators:
                for precondition in operator.preconditions:
                    if precondition not in reached:
                        moved_watchers[precondition].append(operator)
                        break
                else:
                    effect_cost = cost + operator.cost
                    if effect_cost not in buckets:
                        buckets[effect_cost] = set()
                        heappush(heap, effect_cost)
                    buckets[effect_cost].update(operator.effects)
        return math.inf

    def _can_achieve_goals(self, reached: set[int]) -> bool:
        """Whether each goal outside `reached` has an applicable achiever of the minimum cost."""
        return all(
            any(
                reached.issuperset(achiever.preconditions)
                for achiever in self._min_cost_achievers[goal]
            )
            for goal in self._goals - reached
        )


def _relax_actions(actions: Iterable[GroundAction], negated_facts: set[int]) -> list[_Operator]:
    """Only the negations of `negated_facts` are kept as effects: no condition uses the others."""
    effects: dict[tuple[tuple[int, ...], float], list[int]] = defaultdict(list)
    for action in actions:
        literals = _get_literals(action.preconditions, action.negative_preconditions) or {_TRUE}
        deleted = negated_facts.intersection(action.delete_effects).difference(action.add_effects)
        effects[tuple(sorted(literals)), action.cost] += _get_literals(action.add_effects, deleted)
    use_counts = Counter(literal for preconditions, _cost in effects for literal in preconditions)
    return [
        _Operator(tuple(sorted(preconditions, key=use_counts.__getitem__)), cost, tuple(added))
        for (preconditions, cost), added in effects.items()
    ]


def _get_literals(true_facts: Iterable[int], false_facts: Iterable[int]) -> set[int]:
    return {2 * fact for fact in true_facts} | {2 * fact + 1 for fact in false_facts}
