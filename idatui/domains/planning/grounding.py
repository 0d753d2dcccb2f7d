"""Instantiates the reachable actions of a lifted task, and numbers its facts."""

from collections.abc import Iterable

from idatui.core.cost import ExactCost
from idatui.documents.cost_literals import format_cost_literal, parse_cost
from idatui.documents.worker_thread import check_interruption
from idatui.domains.planning.actions import GroundAction, encode_facts
from idatui.domains.planning.lifted_task import ActionSchema, Atom, LiftedTask
from idatui.domains.planning.problem import StripsTask
from idatui.domains.planning.reachability import Binding, Reachability, substitute_variables
from idatui.errors import InputError, quote_value
from idatui.i18n import _


def ground_task(task: LiftedTask) -> StripsTask:
    """Actions are sorted by name and then by arguments, which fixes the order of successors."""
    reachability = Reachability(task)
    fluent_predicates = reachability.fluent_predicates
    fact_indexes: dict[Atom, int] = {}

    def index_facts(atoms: Iterable[Atom]) -> tuple[int, ...]:
        return tuple({fact_indexes.setdefault(atom, len(fact_indexes)) for atom in atoms})

    def instantiate_fluents(patterns: list[Atom], binding: Binding) -> tuple[int, ...]:
        """Static atoms were checked by the join, and unreachable atoms are always false."""
        indexes = []
        for pattern in patterns:
            if pattern[0] in fluent_predicates:
                atom = substitute_variables(pattern, binding)
                if atom in reachability.atoms:
                    indexes.append(fact_indexes.setdefault(atom, len(fact_indexes)))
        return tuple(indexes)

    # A static atom is a fact only if the goal mentions it.
    goals = index_facts(task.goal.positive)
    negative_goals = index_facts(task.goal.negative)
    initial_facts = index_facts(
        sorted(
            atom
            for atom in reachability.initial_atoms
            if atom[0] in fluent_predicates or atom in fact_indexes
        )
    )
    actions = []
    for schema in sorted(task.schemas, key=lambda schema: schema.name):
        for arguments in sorted(reachability.arguments[schema]):
            check_interruption()
            binding = dict(zip(schema.parameters, arguments, strict=True))
            actions.append(
                GroundAction(
                    name=" ".join((schema.name, *arguments)),
                    preconditions=instantiate_fluents(schema.precondition.positive, binding),
                    negative_preconditions=instantiate_fluents(
                        schema.precondition.negative, binding
                    ),
                    add_effects=instantiate_fluents(schema.effect.positive, binding),
                    delete_effects=instantiate_fluents(schema.effect.negative, binding),
                    cost=_compute_cost(task, schema, binding),
                )
            )
    return StripsTask(
        facts=tuple(map(" ".join, fact_indexes)),
        actions=tuple(actions),
        initial_state=encode_facts(initial_facts),
        goal_mask=encode_facts(goals),
        negative_goal_mask=encode_facts(negative_goals),
    )


def _compute_cost(task: LiftedTask, schema: ActionSchema, binding: Binding) -> float:
    if not task.has_cost_metric:
        return 1  # PDDL's default metric is the length of the plan.
    costs = [_evaluate_cost_term(task, term, binding) for term in schema.cost_terms]
    if len(costs) > 1:
        # The sum is read like a literal, so that 0.1 + 0.2 is 0.3 and its range is checked.
        return parse_cost(format_cost_literal(sum(costs, ExactCost(0))))
    return costs[0] if costs else 0


def _evaluate_cost_term(task: LiftedTask, term: float | Atom, binding: Binding) -> float:
    if not isinstance(term, tuple):
        return term
    function = substitute_variables(term, binding)
    if function not in task.function_values:
        message = _("{function} is the cost of an action, but has no value in :init")
        raise InputError(message.format(function=quote_value(" ".join(function))))
    return task.function_values[function]
