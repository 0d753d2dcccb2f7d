"""The contents of a problem file: a definition, its settings, a title and a note."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from idatui.algorithms import ALGORITHM_OPTIONS, ALGORITHMS
from idatui.core.problem import ProblemBase
from idatui.core.problem_definition import ProblemDefinition
from idatui.errors import InputError, quote_value, suggest_alternative
from idatui.i18n import _
from idatui.options import OPTIONS
from idatui.search import Search, get_conventions
from idatui.settings import Settings, UserHeuristic

ENDPOINT_OPTIONS = ("start", "goal")
COORDINATE_OPTIONS = ("coordinates", "index-base")
"""The options that determine how a state is written."""
_KIND_SPECIFIC_OPTIONS = frozenset(name for name in OPTIONS if OPTIONS[name].is_kind_specific)


@dataclass(frozen=True)
class Document:
    definition: ProblemDefinition[Any]
    settings: Settings = field(default_factory=Settings)
    title: str = ""
    note: str = ""
    name: str = "untitled"
    """The file's name without its suffix."""
    path: Path | None = None
    """The file to save to. None for a bundled or new problem, or a non-native format."""

    @property
    def has_endpoints(self) -> bool:
        return self.definition.has_endpoints

    @property
    def heuristic(self) -> str:
        if user_heuristic := self._selected_user_heuristic:
            return user_heuristic.name
        return self.definition.resolve_heuristic(self.settings)

    @property
    def heuristics(self) -> tuple[str, ...]:
        """The names of the built-in heuristics, and then that of the user's, if there is one."""
        if user_heuristic := self.settings.user_heuristic:
            return (*self.definition.HEURISTICS, user_heuristic.name)
        return self.definition.HEURISTICS

    @property
    def _selected_user_heuristic(self) -> UserHeuristic | None:
        return self.settings.user_heuristic if self.settings.uses_user_heuristic else None

    def with_user_heuristic(
        self, heuristic: UserHeuristic | None, *, is_selected: bool = True
    ) -> Document:
        is_selected = is_selected and heuristic is not None
        settings = replace(self.settings, user_heuristic=heuristic, uses_user_heuristic=is_selected)
        return replace(self, settings=settings)

    @property
    def problem_options(self) -> list[str]:
        """The names of the options that apply to this kind of problem."""
        unused = _KIND_SPECIFIC_OPTIONS - self.definition.OPTIONS
        return [name for name in OPTIONS if name not in unused]

    @property
    def options(self) -> list[str]:
        """The `problem_options` that also apply to the selected algorithm and settings."""
        unused = ALGORITHM_OPTIONS - ALGORITHMS[self.settings.algorithm].options
        unused = unused.union(self.definition.get_inactive_options(self.settings))
        return [name for name in self.problem_options if name not in unused]

    def require_option(self, name: str) -> None:
        if name not in self.options:
            subject = self.settings.algorithm if name in self.problem_options else _("this problem")
            subject = self.definition.get_inactive_options(self.settings).get(name, subject)
            raise InputError(
                _("{option} does not apply to {subject}").format(option=name, subject=subject)
            )

    def get_variants(self, option_name: str) -> dict[str, Document]:
        """Return a labeled copy of this document for each value of the option `option_name`."""
        self.require_option(option_name)
        if option_name != "algorithm":
            values = [value for value in self.get_choices(option_name) if value != "auto"]
            return {value: self.with_option(option_name, value) for value in values}
        base = self.with_option("repeats", "path") if self.settings.repeats == "table" else self
        variants = {}
        for name, algorithm in ALGORITHMS.items():
            variants[name] = base.with_option("algorithm", name)
            for option, value in algorithm.comparison_variants:
                variants[f"{name}+{value}"] = variants[name].with_option(option, value)
        return variants

    def get_choices(self, name: str) -> tuple[str, ...]:
        if name == "heuristic":
            return ("auto", *self.heuristics)
        return OPTIONS[name].choices

    def _create_problem(self) -> ProblemBase[Any]:
        user_heuristic = self._selected_user_heuristic
        if not user_heuristic or "heuristic" not in self.options:
            return self.definition.create_problem(self.settings)
        # Every kind has `zero`, which needs no preparation.
        problem = self.definition.create_problem(replace(self.settings, heuristic="zero"))
        problem.replace_heuristic(user_heuristic.create_estimator(self.definition, problem))
        defaults = replace(self.settings, heuristic="auto", weight=1.0, uses_user_heuristic=False)
        problem.create_reference_problem = partial(self.definition.create_problem, defaults)
        return problem

    def create_search(self) -> Search[Any]:
        return Search(self._create_problem(), **get_conventions(self.settings))

    def parse_states(self, text: str) -> tuple[Any, ...]:
        return self.definition.parse_states(text, self.settings)

    def format_states(self, states: Iterable[Any]) -> str:
        return self.definition.format_states(states, self.settings)

    def get_option(self, name: str) -> str:
        """Return the value of the option `name`, as text that `with_option` accepts."""
        definition = self.definition
        if name in ENDPOINT_OPTIONS:
            starts = [] if definition.start is None else [definition.start]
            return self.format_states(starts if name == "start" else definition.goals)
        if name == "heuristic" and self.settings.uses_user_heuristic:
            return self.heuristic
        text = OPTIONS[name].format_value(getattr(self.settings, OPTIONS[name].field))
        return definition.DEFAULTS.get(name, text) if text == "auto" else text

    def with_option(self, name: str, text: str) -> Document:
        if name not in OPTIONS:
            hint = suggest_alternative(name, OPTIONS)
            raise InputError(
                _("{name} is not an option: {hint}").format(name=quote_value(name), hint=hint)
            )
        if name not in self.problem_options:
            self.require_option(name)
        if name == "heuristic" and (user_heuristic := self.settings.user_heuristic):
            if text == user_heuristic.name:
                return self.with_user_heuristic(user_heuristic)
            document = self.with_user_heuristic(None).with_option(name, text)
            return document.with_user_heuristic(user_heuristic, is_selected=False)
        if name not in ENDPOINT_OPTIONS:
            value = replace(OPTIONS[name], choices=self.get_choices(name)).parse_value(text)
            return replace(self, settings=replace(self.settings, **{OPTIONS[name].field: value}))
        definition = self.definition
        try:
            states = self.parse_states(text)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if name == "goal":
            return replace(self, definition=definition.with_endpoints(definition.start, states))
        if len(states) > 1:
            raise InputError(_("there is only one start: give one"))
        return replace(self, definition=definition.with_endpoints(states[0], definition.goals))
