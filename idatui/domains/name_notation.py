"""Nodes from a known set of names: the nodes of a graph, cube turns or planning actions."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from idatui.core.answer_notation import AnswerNotation, NodeMatch
from idatui.core.formatting import format_state
from idatui.core.node_names import (
    QUOTED_NAME,
    TYPOGRAPHIC_QUOTED_NAME,
    normalize_node_name,
    parse_node_name,
    strip_case_and_accents,
)
from idatui.search import Search

_QUOTED = re.compile(rf"{QUOTED_NAME}|{TYPOGRAPHIC_QUOTED_NAME}|'[^']++'")
_PARENTHESIZED = re.compile(r"\(([^\W\d][^()]*+)\)")
_PART = re.compile(r"[ .-]*+(\w++|[^\s.-])")
_LETTER_RUN = re.compile(r"[^\W\d_]{2,}+(?![\w']|\*(?!\*))")
_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u2032\u00b4", "'"))


class NameNotation(AnswerNotation):
    """Case, accents and word separators count only where they distinguish two names."""

    def __init__(self, search: Search[Any], names: Iterable[str]) -> None:
        super().__init__(search)
        self._exact = {normalize_node_name(format_state(name)): name for name in names}
        if not search.is_enumerable:
            self._exact = dict.fromkeys(self.START_WORDS, self.START_NAME) | self._exact
        self._by_key: dict[str, set[str]] = {}
        self._prefixes: set[str] = set()
        for text, name in self._exact.items():
            parts = _split_name(text)
            keys = ["".join(parts)]
            if len(parts) > 1 and all(len(part) > 2 for part in parts):
                keys.append(keys[0].replace(" ", "") + " ")  # RimnicuVilcea
            for key in keys:
                self._by_key.setdefault(key, set()).add(name)
            # Unquoted, a name that contains a list separator would hide two other nodes.
            if text.startswith("(") or not re.search("[,;]", text):
                self._prefixes.update(accumulate(parts), keys)

    def match_node(self, text: str, offset: int) -> NodeMatch | None:
        quoted = _QUOTED.match(text, offset)
        if quoted and (name := self._find_name(parse_node_name(quoted[0]))) is not None:
            return NodeMatch([name], quoted.end())
        action = None if self._search.is_enumerable else _PARENTHESIZED.match(text, offset)
        if action and " " in action[1] and (name := self._find_name(action[1])) is not None:
            return NodeMatch([name], action.end())
        for end in reversed(list(self._find_prefix_ends(text, offset))):
            if (name := self._find_name(text[offset:end])) is not None:
                return NodeMatch([name], end)
        return None

    def match_fallback(self, text: str, offset: int) -> NodeMatch | None:
        """Match concatenated one-letter names, as in SABG."""
        run = _LETTER_RUN.match(text, offset)
        if not run or run[0].istitle():
            return None
        names = [self._find_name(letter) for letter in run[0]]
        if None in names:
            return None
        return NodeMatch(names, run.end(), is_ambiguous=not self.is_start(names[0]))

    def _find_prefix_ends(self, text: str, offset: int) -> Iterator[int]:
        if text[offset] in " .-":
            return
        key = ""
        while part := _PART.match(text, offset):
            key += _fold_part(part[1])
            if key not in self._prefixes:
                return
            offset = part.end()
            yield offset

    def _find_name(self, text: str) -> str | None:
        if text in self._exact:
            return self._exact[text]
        names = self._by_key.get("".join(_split_name(text)), ())
        return next(iter(names)) if len(names) == 1 else None


def _split_name(name: str) -> list[str]:
    return [_fold_part(part) for part in _PART.findall(name.rstrip(" .-"))]


def _fold_part(part: str) -> str:
    return strip_case_and_accents(part).translate(_APOSTROPHES).replace("_", " ") + " "
