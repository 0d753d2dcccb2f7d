"""Replay of a recorded run on the reference algorithm, under the program's own child order."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, partial
from itertools import count, islice, permutations, product
from typing import Any, NamedTuple

from idatui.core.problem import ProblemBase
from idatui.core.step import FOUND, STOPPED, TERMINAL_KINDS, VISIT, Step
from idatui.search import Search
from idatui.settings import Settings
from idatui.teaching.misconceptions import Misconception
from idatui.teaching.program_testing.cases import Case, Edges
from idatui.teaching.program_testing.observation import NONTERMINATION_FAULTS, Fault, Observation

_MAX_PERMUTATION_COUNT = 24
_EARLY_REPLAY_COUNT = 6
_MAX_REPLAY_COUNT = 150
_NONTERMINATING_STEP_COUNT = 300
"""A replay that is this long reproduces a run that does not terminate."""

type SortKey = Callable[[Case, Any, float], Any]
"""Maps (case, child, edge cost) to the key that orders a child."""

_SORT_KEYS: frozendict[str, SortKey] = frozendict(
    given=lambda case, child, cost: 0,
    f=lambda case, child, cost: cost + case.estimate(child),
    name=lambda case, child, cost: str(child),
    h=lambda case, child, cost: case.estimate(child),
    cost=lambda case, child, cost: cost,
)


class Projection(Enum):
    """The part of a run that is compared. Goals and immediate repetitions never are."""

    VISITS = auto()
    INNER_VISITS = auto()
    """A depth-limited search need not ask for the children of a node at the limit."""
    FIRST_VISITS = auto()
    """For a program that caches successors, asks for them again, or expands stale entries."""
    RESULT = auto()


class _Projector:
    def __init__(self, case: Case, projection: Projection) -> None:
        self._case = case
        self._projection = projection
        self._skipped_states: set[Any] = set()

    def accept_state(self, state: Any) -> bool:
        """Return whether the expansion of `state`, which is the next one, is compared."""
        if self._projection is Projection.RESULT or state in self._skipped_states:
            return False
        if self._case.is_goal(state):
            return False
        if self._projection is not Projection.FIRST_VISITS:
            self._skipped_states.clear()
        self._skipped_states.add(state)
        return True

    def accept_step(self, step: Step[Any], state: Any) -> bool:
        if step.kind is not VISIT:
            return False
        if self._projection is Projection.INNER_VISITS and step.node.depth >= step.cut:
            return False
        return self.accept_state(state)


@dataclass(frozen=True)
class Run:
    case: Case
    observation: Observation

    @cached_property
    def expansions(self) -> dict[Projection, list[Any]]:
        states = self.observation.expansions
        return {
            projection: list(filter(_Projector(self.case, projection).accept_state, states))
            for projection in Projection
        }


class Model(NamedTuple):
    """A hypothesis about a program."""

    settings: Settings
    misconception: Misconception | None = None
    order: str | None = None
    """A value of the option `order`, or `reversed`; None for any child order."""
    skips_start_test: bool = False
    """Whether the first cut is 0, and the start is expanded without a test against it."""
    marks_on_push: bool = False
    """Whether a state enters the frontier at most once."""


class _ReorderedProblem(ProblemBase[Any]):
    def __init__(self, case: Case, model: Model, get_edges: Callable[[Any], Edges]) -> None:
        self.start = case.start
        self._case = case
        self._skips_start_test = model.skips_start_test
        self._get_edges = get_edges
        self._first_parents: dict[Any, Any] | None = None
        if model.marks_on_push:
            self._first_parents = {case.start: None}

    def successors(self, state: Any) -> Edges:
        edges = self._get_edges(state)
        if (parents := self._first_parents) is None:
            return edges
        return [edge for edge in edges if parents.setdefault(edge[0], state) == state]

    def is_goal(self, state: Any) -> bool:
        return self._case.is_goal(state)

    def compute_heuristic(self, state: Any) -> float:
        return 0 if self._skips_start_test and state == self.start else self._case.estimate(state)


class Match(NamedTuple):
    is_complete: bool
    expansion_count: int
    """The number of leading expansions that match."""
    steps: list[Step[Any]]
    """The steps from the last matching expansion to the first difference."""


def match_steps(
    run: Run,
    steps: Iterable[Step[Any]],
    projection: Projection,
    convert_state: Callable[[Any], Any] = lambda state: state,
) -> Match:
    """Compare `run` with `steps`. `convert_state` maps the state of a step to that of the case."""
    observation = run.observation
    expansions = run.expansions[projection]
    is_nonterminating = observation.fault in NONTERMINATION_FAULTS
    max_step_count = _NONTERMINATING_STEP_COUNT
    if not is_nonterminating:
        max_step_count += 20 * len(observation.expansions)
    projector = _Projector(run.case, projection)
    match_count = 0
    recent_steps: list[Step[Any]] = []
    for step in islice(steps, max_step_count):
        recent_steps.append(step)
        state = convert_state(step.state)
        if projector.accept_step(step, state):
            if expansions[match_count : match_count + 1] != [state]:
                return Match(False, match_count, recent_steps)
            match_count += 1
            recent_steps = [step]
        elif step.kind in TERMINAL_KINDS and step.kind is not STOPPED:
            path = None
            if step.kind is FOUND:
                path = tuple(convert_state(node.state) for node in step.node.get_path())
            is_same_result = not observation.fault and path == observation.path
            return Match(
                is_same_result and match_count == len(expansions), match_count, recent_steps
            )
    return Match(is_nonterminating, match_count, recent_steps)


def is_reproduced(run: Run, model: Model, projection: Projection) -> bool:
    """Return whether `model` behaves as `run` under some child order that it allows."""
    settings = model.settings
    for get_edges in islice(_iter_child_orders(run.case, model.order), _MAX_REPLAY_COUNT):
        search = Search(
            _ReorderedProblem(run.case, model, get_edges),
            settings.rounding,
            "given",
            settings.repeats,
            settings.style,
            settings.algorithm,
            ties=settings.ties,
            duplicates=settings.duplicates,
            goal_test=settings.goal_test,
        )
        if model.misconception:
            steps = model.misconception.iter_steps(search)
        else:
            steps = search.create_stepper().iter_steps()
        if match_steps(run, steps, projection).is_complete:
            return True
    return False


def is_terminating(case: Case, model: Model) -> bool:
    """Return whether `model` terminates on `case`, which must be small."""
    return not is_reproduced(Run(case, Observation(fault=Fault.TIMEOUT)), model, Projection.RESULT)


def _list_orderings(case: Case, state: Any, order: str | None) -> list[Edges]:
    """Return the orderings of the edges of `state` that `order` allows. Ties in f are free."""
    edges = case.successors(state)
    if order is None:
        return list(islice(permutations(edges), _MAX_PERMUTATION_COUNT))
    if order == "given":
        return [edges]
    if order == "reversed":
        return [edges[::-1]]
    candidates = islice(permutations(edges), _MAX_PERMUTATION_COUNT)
    return list(dict.fromkeys(_sort_edges(case, candidate, order) for candidate in candidates))


def _sort_edges(case: Case, edges: Edges, key_name: str) -> Edges:
    return tuple(sorted(edges, key=lambda edge: _SORT_KEYS[key_name](case, *edge)))


def _iter_child_orders(case: Case, order: str | None) -> Iterator[Callable[[Any], Edges]]:
    """Yield functions that order the edges of a state. Each is used before the next is requested.

    This backtracks over the orderings of only those states that a failed replay reached. If a few
    attempts do not exhaust them, the common sort keys are tried before the rest.
    """
    remaining_orderings: dict[Any, list[Edges]] = {}

    def get_edges(state: Any) -> Edges:
        if state not in remaining_orderings:
            remaining_orderings[state] = _list_orderings(case, state, order)
        return remaining_orderings[state][0]

    for attempt_number in count(1):
        yield get_edges
        while remaining_orderings:
            state, orderings = remaining_orderings.popitem()
            if len(orderings) > 1:
                remaining_orderings[state] = orderings[1:]
                break
        else:
            return
        if attempt_number == _EARLY_REPLAY_COUNT and order is None:
            for key_name, stride in product(_SORT_KEYS, (1, -1)):
                yield partial(_get_sorted_edges, case, key_name, stride)


def _get_sorted_edges(case: Case, key_name: str, stride: int, state: Any) -> Edges:
    return _sort_edges(case, case.successors(state), key_name)[::stride]
