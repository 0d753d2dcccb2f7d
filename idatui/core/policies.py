"""The interchangeable decisions of a depth-first search: child order, duplicates and next cut."""

import math
from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Any, Self

from idatui.core.problem import ImplicitProblem, Move, ProblemBase
from idatui.core.step import Node, Step
from idatui.settings import Settings
lazy from idatui.core.node_names import strip_case_and_accents

type ChildOrder = Callable[[ProblemBase[Any], Any, list[Move[Any]]], list[Move[Any]]]
"""Maps (problem, parent state, moves in the given order) to the moves in search order."""
type DuplicateRule = Callable[[Node[Any] | None, Container[Any]], Container[Any]]
"""Maps (parent, states on the stack) to the states that may not be its children."""
type CutRule = Callable[[Step[Any], float], float]
"""Maps (last step of an iteration, tolerance) to the cut of the next iteration."""


def sort_by_f[State](
    problem: ProblemBase[State], state: State, moves: list[Move[State]]
) -> list[Move[State]]:
    """Sort by least f. Values within the tolerance are ties, and keep the given order."""
    ranking = sorted([(cost + h, index) for index, (_child, cost, h) in enumerate(moves)])
    for rank in range(1, len(ranking)):
        previous_f = ranking[rank - 1][0]
        f, index = ranking[rank]
        if 0 < f - previous_f <= problem.tolerance:
            ranking[rank] = previous_f, index
    ranking.sort()
    return [moves[index] for _f, index in ranking]


def sort_by_name[State](
    problem: ProblemBase[State], state: State, moves: list[Move[State]]
) -> list[Move[State]]:
    if isinstance(problem, ImplicitProblem):
        return sorted(moves, key=lambda move: problem.get_move_name(state, move[0]))
    return sorted(moves, key=lambda move: get_collation_key(problem.to_display_state(move[0])))


def get_collation_key(state: Any) -> Any:
    """Return a dictionary-order key, in which case and accents only break ties."""
    return (strip_case_and_accents(state), state) if isinstance(state, str) else state


def _exclude_grandparent[State](
    parent: Node[State] | None, on_stack: Container[State]
) -> Container[State]:
    return (parent.parent.state,) if parent and parent.parent else ()


def _round_cut_up(step: Step[Any], tolerance: float) -> float:
    cost_type = type(step.next_cut)  # An `ExactCost` stays one.
    return cost_type(math.ceil(step.next_cut - tolerance))


CHILD_ORDERS: frozendict[str, ChildOrder] = frozendict(
    {
        "f": sort_by_f,
        "given": lambda problem, state, moves: moves,
        "name": sort_by_name,
    }
)
DUPLICATE_RULES: frozendict[str, DuplicateRule] = frozendict(
    {
        "path": lambda parent, on_stack: on_stack,
        "parent": _exclude_grandparent,
        "none": lambda parent, on_stack: (),
        # The transposition table rejects a duplicate after it is generated, as a step of its own.
        "table": lambda parent, on_stack: (),
    }
)
CUT_RULES: frozendict[str, CutRule] = frozendict(
    {
        "exact": lambda step, tolerance: step.next_cut,
        "ceil": _round_cut_up,
        "plus-one": lambda step, tolerance: step.cut + 1,
    }
)


@dataclass(frozen=True)
class Policies:
    """The policies of one search. `from_settings` selects among the built-in ones."""

    order_children: ChildOrder
    get_excluded_states: DuplicateRule
    compute_next_cut: CutRule

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        return cls(
            CHILD_ORDERS[settings.order],
            DUPLICATE_RULES[settings.repeats],
            CUT_RULES[settings.rounding],
        )
