"""A problem as it is stored in a file or an editor, independent of the search settings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from idatui.core.problem import ProblemBase
from idatui.errors import InputError
from idatui.i18n import _
from idatui.settings import Settings


class ProblemDefinition[State](ABC):
    """Immutable problem data. `start` and `goals` may be unset until the user chooses them."""

    KIND: ClassVar[str]
    """Its key in `PROBLEM_KINDS`."""
    SUFFIX: ClassVar[str]
    """The extension of its native file format, or an empty string if it cannot be saved."""
    OPTIONS: ClassVar[frozenset[str]] = frozenset()
    """The options that apply only to this kind."""
    DEFAULTS: ClassVar[Mapping[str, str]] = frozendict()
    """The text that `auto` stands for, by option, where that depends only on the kind."""
    HEURISTICS: ClassVar[tuple[str, ...]]
    """The values of the `heuristic` option. The first is the default."""
    DIAGNOSIS_HEURISTICS: ClassVar[tuple[str, ...]] = ()
    """The `HEURISTICS` that the grader tries as the cause of a wrong answer."""

    start: State | None
    goals: tuple[State, ...]

    @property
    def has_endpoints(self) -> bool:
        return self.start is not None and bool(self.goals)

    @abstractmethod
    def create_problem(self, settings: Settings) -> ProblemBase[State]: ...

    def resolve_heuristic(self, settings: Settings) -> str:
        """Return `settings.heuristic`, with `auto` replaced by the default for this kind."""
        return self.HEURISTICS[0] if settings.heuristic == "auto" else settings.heuristic

    def get_inactive_options(self, settings: Settings) -> Mapping[str, str]:
        """Map each of `OPTIONS` that has no effect under `settings` to the setting responsible."""
        return {}

    @abstractmethod
    def parse_states(self, text: str, settings: Settings) -> tuple[State, ...]:
        """Return the states that `text` names under `settings`, or raise `InputError`."""

    @abstractmethod
    def format_states(self, states: Iterable[State], settings: Settings) -> str:
        """Return text that `parse_states` parses as `states`."""

    @abstractmethod
    def with_endpoints(
        self, start: State | None, goals: Iterable[State]
    ) -> ProblemDefinition[Any]: ...

    @abstractmethod
    def format_size(self) -> str:
        """Return a short description of the problem size."""


class FixedEndpointDefinition[State](ProblemDefinition[State]):
    """A definition whose file determines the start and goals, and whose states have no names."""

    start = None
    goals = ()

    @property
    def has_endpoints(self) -> bool:
        return True

    def parse_states(self, text: str, settings: Settings) -> tuple[State, ...]:
        raise InputError(_("this problem's states cannot be named"))

    def format_states(self, states: Iterable[State], settings: Settings) -> str:
        return ""

    def with_endpoints(self, start: State | None, goals: Iterable[State]) -> ProblemDefinition[Any]:
        return self
