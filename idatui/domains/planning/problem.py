"""STRIPS planning. A state is the set of true facts, as an int with a bit for each."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from idatui.cooperative import SlicedTask
from idatui.core.cost import CostRange, ExactCost, choose_arithmetic
from idatui.core.limits import MAX_DEPTH
from idatui.core.problem import ImplicitProblem
from idatui.core.problem_definition import FixedEndpointDefinition
from idatui.domains.planning.actions import ActionIndex, GroundAction, decode_facts
from idatui.domains.planning.heuristics import MaxHeuristic
from idatui.i18n import _, format_thousands
from idatui.settings import Settings


@dataclass(frozen=True)
class StripsTask(FixedEndpointDefinition[int]):
    KIND = "planning"
    SUFFIX = ""
    HEURISTICS = ("hmax", "zero")

    facts: tuple[str, ...]
    actions: tuple[GroundAction, ...]
    initial_state: int
    goal_mask: int
    negative_goal_mask: int

    @cached_property
    def action_index(self) -> ActionIndex:
        return ActionIndex(self.actions)

    @cached_property
    def max_heuristic(self) -> MaxHeuristic:
        return MaxHeuristic(self.actions, self.goal_mask, self.negative_goal_mask)

    def create_problem(self, settings: Settings) -> PlanningProblem:
        costs = CostRange.from_values(action.cost for action in self.actions)
        arithmetic = choose_arithmetic(
            costs, costs, settings.weight, MAX_DEPTH, settings.uses_user_heuristic
        )
        task = self._decimal_task if arithmetic.is_decimal else self
        problem = PlanningProblem(task, self.resolve_heuristic(settings), settings.weight)
        problem.tolerance = arithmetic.tolerance
        return problem

    @cached_property
    def _decimal_task(self) -> StripsTask:
        actions = (action._replace(cost=ExactCost(action.cost)) for action in self.actions)
        return replace(self, actions=tuple(actions))

    def format_size(self) -> str:
        return _("{facts} facts, {actions} actions").format(
            facts=format_thousands(len(self.facts)), actions=format_thousands(len(self.actions))
        )

    def get_fact_names(self, mask: int, negated_mask: int = 0) -> list[str]:
        """Name the facts in `mask`, and then the negations of those in `negated_mask`."""
        names = [self.facts[fact] for fact in decode_facts(mask)]
        return names + [f"not {self.facts[fact]}" for fact in decode_facts(negated_mask)]


class PlanningProblem(ImplicitProblem[int]):
    has_many_transpositions = True
    has_admissible_heuristic = True

    def __init__(self, task: StripsTask, heuristic: str, weight: float) -> None:
        self.task = task
        self.start = task.initial_state
        self._is_informed = heuristic != "zero"
        self.weight = weight
        # Iterative deepening evaluates and expands the same states in every iteration.
        self._get_h_max = lru_cache(maxsize=1 << 16)(task.max_heuristic.compute_estimate)
        self._get_transitions = lru_cache(maxsize=1 << 10)(self._compute_transitions)

    def successors(self, state: int) -> list[tuple[int, float]]:
        return [(child, action.cost) for child, action in self._get_transitions(state).items()]

    def is_goal(self, state: int) -> bool:
        task = self.task
        return state & task.goal_mask == task.goal_mask and not state & task.negative_goal_mask

    def compute_heuristic(self, state: int) -> float:
        # Adding 0.0 converts an int to a float and, unlike `float`, preserves an `ExactCost`.
        return self._get_h_max(state) + 0.0 if self._is_informed else 0.0

    def check_solvable(self) -> SlicedTask[bool]:
        yield
        return self._get_h_max(self.start) < math.inf

    def get_move_name(self, state: int, child: int) -> str:
        return self._get_transitions(state)[child].name

    def get_move_names(self) -> list[str]:
        return [action.name for action in self.task.actions]

    def serialize_state(self, state: int) -> list[str]:
        return self.task.get_fact_names(state)

    def format_state(self, state: int) -> str:
        return "{" + ", ".join(sorted(self.serialize_state(state))) + "}"

    def _compute_transitions(self, state: int) -> dict[int, GroundAction]:
        """Map each child of `state` to the first of the cheapest actions that generate it."""
        transitions: dict[int, GroundAction] = {}
        for action in self.task.action_index.find_applicable(state):
            child = action.apply_effects(state)
            if child not in transitions or action.cost < transitions[child].cost:
                transitions[child] = action
        transitions.pop(state, None)
        return transitions
