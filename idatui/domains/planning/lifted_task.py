"""A validated PDDL domain and problem, before grounding."""

from dataclasses import dataclass, field
from typing import NamedTuple

ROOT_TYPE = "object"
EQUALITY = "="

type Atom = tuple[str, ...]
"""A predicate or function, followed by its arguments. A variable starts with "?"."""


class Literals(NamedTuple):
    """A conjunction. In an effect, `positive` is added and `negative` is deleted."""

    positive: list[Atom]
    negative: list[Atom]


@dataclass(eq=False)
class ActionSchema:
    name: str
    parameters: dict[str, frozenset[str]]
    """For each variable, the types of which its value must have one."""
    precondition: Literals
    effect: Literals
    cost_terms: list[float | Atom]
    """The constants and static functions by which it increases `total-cost`."""


@dataclass
class LiftedTask:
    subtypes: dict[str, set[str]] = field(default_factory=lambda: {ROOT_TYPE: set()})
    """The direct subtypes of each declared type."""
    object_types: dict[str, frozenset[str]] = field(default_factory=dict)
    schemas: list[ActionSchema] = field(default_factory=list)
    initial_atoms: set[Atom] = field(default_factory=set)
    function_values: dict[Atom, float] = field(default_factory=dict)
    goal: Literals = field(default_factory=lambda: Literals([], []))
    has_cost_metric: bool = False
