"""A reference to a step, which stays valid in another timeline of the same search."""

from dataclasses import dataclass, field
from typing import Any

from idatui.core.step import Kind, Step
from idatui.navigation.cursor import Accuracy


@dataclass(frozen=True)
class StackPosition:
    """Identifies a step by its stack, so that equality does not depend on its counters."""

    kind: Kind
    cut: float
    child_indexes: tuple[int, ...]
    step: Step[Any] = field(compare=False)
    accuracy: Accuracy = field(compare=False)


type Position = int | StackPosition
"""An `int` is an exact step number."""
