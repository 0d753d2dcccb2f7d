"""The public description of a search: a problem, an algorithm and its options."""

from dataclasses import replace
from typing import Any

from idatui.algorithms import ALGORITHM_OPTIONS, ALGORITHMS, HEURISTIC_OPTIONS
from idatui.core.policies import Policies
from idatui.core.problem import LibraryProblem, Problem, ProblemBase
from idatui.core.search_rules import SearchRules
from idatui.options import OPTIONS
from idatui.settings import Settings
lazy from idatui.algorithms.explainer import StepExplainer
lazy from idatui.algorithms.stepper import Stepper

_NEUTRAL_SETTINGS = Settings(order="given")
"""The values of the options that an algorithm does not have."""
_CONVENTION_FIELDS = frozendict(
    (name, option.field)
    for name, option in OPTIONS.items()
    if name in ALGORITHM_OPTIONS - HEURISTIC_OPTIONS
)
"""Maps an option to its `Settings` field, which is also the name of its `Search` parameter."""


def get_conventions(settings: Settings) -> dict[str, Any]:
    """Return the keyword arguments of `Search` that `settings` determines."""
    fields = ("algorithm", *_CONVENTION_FIELDS.values())
    return {field: getattr(settings, field) for field in fields}


class Search[State](SearchRules[State]):
    """A problem and the conventions by which to search it.

    Args:
        problem: Any object with `start`, `successors`, `is_goal` and `estimate`.
        rounding: How the next cut follows from the least pruned f: `exact`, `ceil` or `plus-one`.
        order: Which child is tried first: `f`, `given` or `name`. Only IDA* and BTS sort by f;
            elsewhere `f` means `given`.
        repeats: The duplicate rule: `path`, `parent`, `none` or `table`.
        style: When children are tested against the cut: `recursive`, `agenda` or `lifo`.
        algorithm: A key of `ALGORITHMS`, such as `ida` or `astar`.
        limit: The depth limit of `dls`.
        ties: Which open node of equal priority is first: `h`, `fifo`, `lifo`, `g` or `name`.
        duplicates: The duplicate rule of a frontier: `reopen`, `closed`, `path` or `none`.
        goal_test: When a frontier algorithm tests a node: `expansion` or `generation`.

    Raises:
        InputError: If a value is invalid. An option that `algorithm` lacks is validated, then
            ignored.
    """

    def __init__(
        self,
        problem: Problem[State],
        rounding: str = Settings.rounding,
        order: str = Settings.order,
        repeats: str = Settings.repeats,
        style: str = Settings.style,
        algorithm: str = Settings.algorithm,
        limit: int = Settings.limit,
        *,
        ties: str = Settings.ties,
        duplicates: str = Settings.duplicates,
        goal_test: str = Settings.goal_test,
    ) -> None:
        algorithm = OPTIONS["algorithm"].parse_value(algorithm)
        self.algorithm = ALGORITHMS[algorithm]
        arguments = Settings(
            rounding=rounding,
            order=order,
            repeats=repeats,
            style=style,
            limit=limit,
            ties=ties,
            duplicates=duplicates,
            goal_test=goal_test,
        )
        settings = replace(_NEUTRAL_SETTINGS, algorithm=algorithm)
        for name, field in _CONVENTION_FIELDS.items():
            value = OPTIONS[name].parse_value(str(getattr(arguments, field)))
            if name in self.algorithm.options:
                if value == "auto":
                    value = self.algorithm.defaults[name]
                settings = replace(settings, **{field: value})
        if settings.order == "f" and not self.algorithm.sorts_children_by_f:
            settings = replace(settings, order="given")
        super().__init__(
            problem if isinstance(problem, ProblemBase) else LibraryProblem(problem),
            settings,
            self.algorithm.capabilities,
            Policies.from_settings(settings),
        )

    def create_stepper(self) -> Stepper[State]:
        return self.algorithm.create_stepper(self)

    def create_explainer(self) -> StepExplainer:
        return self.algorithm.create_explainer(self)
