"""The interface between the answer parser and the node syntax of a problem kind."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from idatui.core.formatting import START_NAME, format_state, get_untranslated_node_name
from idatui.core.search_rules import SearchRules
from idatui.core.step import Node

_MAX_NAME_LENGTH = 60


@dataclass(frozen=True)
class NodeMatch:
    entries: list[Any]
    end: int
    """The offset after the matched text."""
    is_ambiguous: bool = False
    """Whether the text has another interpretation, so that a mismatch may not be an error."""


class AnswerNotation(ABC):
    START_NAME = START_NAME
    START_WORDS = (START_NAME, "origen", "inicio")

    def __init__(self, search: SearchRules[Any]) -> None:
        self._search = search
        self._start = search.expander.create_start_node()

    @abstractmethod
    def match_node(self, text: str, offset: int) -> NodeMatch | None:
        """Match the node that starts at `offset`. It takes precedence over keywords."""

    def match_fallback(self, text: str, offset: int) -> NodeMatch | None:
        """Match text at `offset` that is neither a node nor a keyword."""
        return None

    def explain_invalid(self, entry: Any) -> str:
        """Return why the well-formed `entry` is not in the problem, or an empty string."""
        return ""

    def describe_syntax(self) -> str:
        """Return a hint for an answer whose first node is not the start, or an empty string."""
        return ""

    def format_entry(self, entry: Any) -> Any:
        """Return `entry` as a JSON value."""
        return entry

    def format_entry_name(self, entry: Any) -> str:
        """Return `entry` for a message: in the problem's coordinates, and truncated."""
        display_value = self._search.problem.to_display_state(self.format_entry(entry))
        return format_state(display_value)[:_MAX_NAME_LENGTH]

    def get_entry(self, node: Node[Any]) -> Any:
        """Return the entry that the model answer has for `node`."""
        if self._search.is_enumerable:
            return node.state
        return get_untranslated_node_name(self._search, node)

    def matches(self, entry: Any, node: Node[Any]) -> bool:
        return bool(entry == self.get_entry(node))

    def is_start(self, entry: Any) -> bool:
        return self.matches(entry, self._start)
