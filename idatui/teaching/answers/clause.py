"""The output of the line grammar: a label with its number or its nodes."""

import dataclasses
from dataclasses import dataclass
from typing import Any

from idatui.teaching.answers.labels import Field


@dataclass
class Clause:
    field: Field | None
    """None for nodes without a label."""
    token: str
    """The first token, for error messages."""
    number: str | None = None
    entries: list[Any] = dataclasses.field(default_factory=list)
    is_open: bool = True
    """Whether the next line may continue the clause: it has no value, or ends in a separator."""
    is_ambiguous: bool = False
    is_declared_empty: bool = False
    separators: list[str] = dataclasses.field(default_factory=list)
    ambiguous_tokens: dict[int, str] = dataclasses.field(default_factory=dict)
    """The text that has two readings, by index in `entries`."""
