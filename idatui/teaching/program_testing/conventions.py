"""The conventions that a program may follow, and those that it must."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

from idatui.algorithms import ALGORITHMS
from idatui.core.capabilities import Capabilities, Priority
from idatui.options import OPTIONS
from idatui.settings import Settings

CONVENTION_OPTIONS = (
    "algorithm",
    "rounding",
    "order",
    "repeats",
    "style",
    "ties",
    "duplicates",
    "goal-test",
)
_UNSAFE_DUPLICATES: frozendict[Priority | None, str] = frozendict(
    {
        "f": "closed",  # An inconsistent h may close a state by a costlier path.
        "oldest": "reopen",  # A cheaper path may replace one with fewer moves.
        "newest": "none",  # These two may follow a cycle forever.
        "h": "none",
    }
)


def copy_conventions(source: Settings, target: Settings) -> Settings:
    fields = [OPTIONS[name].field for name in CONVENTION_OPTIONS]
    return replace(target, **{field: getattr(source, field) for field in fields})


@dataclass(frozen=True)
class Assignment:
    """The algorithm to implement. `required_options` are the conventions given as flags."""

    settings: Settings
    required_options: frozenset[str]

    @cached_property
    def capabilities(self) -> Capabilities:
        return ALGORITHMS[self.settings.algorithm].capabilities

    @property
    def counts_moves(self) -> bool:
        """Whether the algorithm guarantees the fewest moves, instead of the least cost."""
        return self.capabilities.is_depth_bounded or self.capabilities.priority == "oldest"

    def iter_settings(self, names: Collection[str], is_strict: bool = True) -> Iterator[Settings]:
        """Vary the options in `names`. If `is_strict`, the required ones keep their values."""
        choices = {
            OPTIONS[name].field: [value for value in OPTIONS[name].choices if value != "auto"]
            for name in names
            if name in ALGORITHMS[self.settings.algorithm].options
            and not (is_strict and name in self.required_options)
        }
        for values in product(*choices.values()):
            changes: dict[str, Any] = dict(zip(choices, values, strict=True))
            yield replace(self.settings, **changes)

    def find_violations(self, settings: Settings) -> list[str]:
        """Return the options in `settings` that differ from a flag, or lose the guarantee."""
        capabilities = self.capabilities
        is_unsafe = {
            "rounding": settings.rounding != "exact",
            "goal-test": settings.goal_test == "generation" and not capabilities.ignores_costs,
            "duplicates": settings.duplicates == _UNSAFE_DUPLICATES.get(capabilities.priority),
        }
        violations = []
        for name in CONVENTION_OPTIONS:
            field = OPTIONS[name].field
            if name in self.required_options:
                if getattr(settings, field) != getattr(self.settings, field):
                    violations.append(name)
            elif is_unsafe.get(name):
                violations.append(name)
        return violations
