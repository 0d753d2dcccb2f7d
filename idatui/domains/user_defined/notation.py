"""The states of a user's Python problem, as `str` prints them."""

import re
from functools import cached_property
from itertools import islice
from typing import Any

from idatui.algorithms.ida.search import iter_run_steps
from idatui.core.answer_notation import AnswerNotation, NodeMatch
from idatui.core.node_names import (
    QUOTED_NAME,
    TYPOGRAPHIC_QUOTED_NAME,
    normalize_node_name,
    parse_node_name,
    strip_case_and_accents,
)
from idatui.core.problem import ImplicitProblem
from idatui.core.step import Node
from idatui.search import Search

_QUOTED = re.compile(f"{QUOTED_NAME}|{TYPOGRAPHIC_QUOTED_NAME}")
_OPENING = re.compile(r"\w*+[(\[{]")
_BRACKET = re.compile(r"[(\[{]|([)\]}])")
_UNQUOTED = re.compile(r"-?\w++(?:[ .'-]\w++){0,50}+")
_MAX_STATE_LENGTH = 10_000
_SAMPLE_STEP_COUNT = 2_000


class PrintedStateNotation(AnswerNotation):
    """The states cannot be enumerated, so they are recognized by their syntax or from a sample."""

    def __init__(self, search: Search[Any]) -> None:
        super().__init__(search)
        assert isinstance(search.problem, ImplicitProblem)
        start = self._start.state
        self._start_key = _normalize_state(search.problem.get_move_name(start, start))

    @cached_property
    def _sampled_entries(self) -> list[str]:
        steps = islice(iter_run_steps(self._search), _SAMPLE_STEP_COUNT)
        return [self.get_entry(step.node) for step in steps]

    @cached_property
    def _sampled_keys(self) -> set[str]:
        return {self._start_key, *map(_normalize_state, set(self._sampled_entries))}

    def match_node(self, text: str, offset: int) -> NodeMatch | None:
        if quoted := _QUOTED.match(text, offset):
            return NodeMatch([parse_node_name(quoted[0])], quoted.end())
        if (end := self._find_closing_bracket(text, offset)) is not None:
            state = text[offset:end]
            key = _normalize_state(state)
            if key in self._sampled_keys or _get_shape(key) == _get_shape(self._start_key):
                return NodeMatch([state], end)
        if not (unquoted := _UNQUOTED.match(text, offset)):
            return None
        is_sample_complete = len(self._sampled_entries) < _SAMPLE_STEP_COUNT
        if not is_sample_complete and not unquoted[0].replace(" ", "").isdecimal():
            # A sampled prefix may be part of a longer state that is not in the sample.
            is_known = unquoted[0].lower() in self.START_WORDS or self._is_sampled(unquoted[0])
            return NodeMatch([unquoted[0]], unquoted.end()) if is_known else None
        # The longest prefix is tried first, since spaces may also separate states.
        for word in reversed(list(re.finditer(r"\w+", unquoted[0]))):
            state = unquoted[0][: word.end()]
            if state.lower() in self.START_WORDS or self._is_sampled(state):
                return NodeMatch([state], offset + word.end())
        return None

    def match_fallback(self, text: str, offset: int) -> NodeMatch | None:
        """Match a state that is not in the sample. At offset 0 it is more likely a remark."""
        unquoted = _UNQUOTED.match(text, offset)
        if not offset or not unquoted:
            return None
        is_integer = self._start_key.isdecimal() and unquoted[0].isdecimal()
        return NodeMatch([unquoted[0]], unquoted.end(), is_ambiguous=not is_integer)

    def matches(self, entry: str, node: Node[Any]) -> bool:
        key = _normalize_state(entry)
        if node.parent:
            return key == _normalize_state(self.get_entry(node))
        return key == self._start_key or key in self.START_WORDS

    def _is_sampled(self, state: str) -> bool:
        return _normalize_state(state) in self._sampled_keys

    @staticmethod
    def _find_closing_bracket(text: str, offset: int) -> int | None:
        if not _OPENING.match(text, offset):
            return None
        depth = 0
        for bracket in _BRACKET.finditer(text, offset, offset + _MAX_STATE_LENGTH):
            depth += -1 if bracket[1] else 1
            if not depth:
                return bracket.end()
        return None


def _get_shape(key: str) -> str:
    """Return `key` with a placeholder for each run of elements."""
    return re.sub(r"[^()\[\]{},]+", "x", key) if "{" not in key else key[0]


def _normalize_state(text: str) -> str:
    """Fold case, spaces and quotes, and sort sets, whose order depends on the hash seed."""
    text = re.sub(r"(?<!\w) | (?!\w)|['\"]", "", strip_case_and_accents(normalize_node_name(text)))
    text = re.sub(r"\b(?:frozen)?set\(\)", "{}", text)
    stack: list[tuple[str, list[str]]] = [("", [""])]
    for token in re.findall(r"frozenset\(|[()\[\]{},]|\w+|.", text):
        opening, items = stack[-1]
        if token[-1] in "([{" and len(stack) < 100:
            stack.append((token, [""]))
        elif token in ")]}" and opening:
            stack.pop()
            contents = ",".join(sorted(items) if opening == "{" else items)
            stack[-1][1][-1] += contents if opening == "frozenset(" else opening + contents + token
        elif token == ",":
            items.append("")
        else:
            items[-1] += token
    return "".join(opening + ",".join(items) for opening, items in stack)
