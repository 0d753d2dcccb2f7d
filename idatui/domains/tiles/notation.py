"""Sliding tiles: the tile that moves with an optional direction, or the whole state."""

import re
from typing import Any

from idatui.core.answer_notation import AnswerNotation, NodeMatch
from idatui.core.step import Node
from idatui.search import Search

_DIRECTIONS = frozendict(
    {
        "up": r"up|arr(?:iba)?",
        "down": r"down?|aba(?:jo)?",
        "left": r"left?|izq(?:uierda|da)?",
        "right": r"right|der(?:echa)?",
    }
)
_DIRECTION = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _DIRECTIONS.items())
_MOVE = re.compile(
    rf"(\d{{1,2}})(?!\d|\.\d)(?:[ -]*+(\()?(?:a la |hacia )?(?:{_DIRECTION})\b(?(2)\)))?",
    re.IGNORECASE,
)
_BLANKS = "_xXbB*"


class TileNotation(AnswerNotation):
    """An entry is a move name, a prefix of one, or a state as bytes."""

    def __init__(self, search: Search[Any], cell_count: int) -> None:
        super().__init__(search)
        self._cell_count = cell_count
        self._start_word = re.compile(rf"(?:{'|'.join(self.START_WORDS)})\b", re.IGNORECASE)
        digits = r"\d" if cell_count <= 10 else r"\d{1,2}+"
        self._tile = re.compile(f"{digits}|[{_BLANKS}]")
        tile = f"(?:{self._tile.pattern})"
        self._state = re.compile(
            rf"{tile}(?:[\s,;/|()\[\]]{{0,6}}+{tile}){{{cell_count - 1}}}(?!\w)"
        )

    def match_node(self, text: str, offset: int) -> NodeMatch | None:
        if start := self._start_word.match(text, offset):
            return NodeMatch([self.START_NAME], start.end())
        if state := self._match_state(text, offset):
            return state
        move = _MOVE.match(text, offset)
        if not move or not 0 < int(move[1]) < self._cell_count:
            return None
        words = [str(int(move[1])), *(name for name in _DIRECTIONS if move[name])]
        return NodeMatch([" ".join(words)], move.end())

    def _match_state(self, text: str, offset: int) -> NodeMatch | None:
        prefix = text[offset : offset + 2]
        depth = len(prefix) - len(prefix.lstrip("(["))
        match = self._state.match(text, offset + depth)
        if not match:
            return None
        tiles = [0 if tile in _BLANKS else int(tile) for tile in self._tile.findall(match[0])]
        depth += sum(map(match[0].count, "([")) - sum(map(match[0].count, ")]"))
        end = match.end() + depth
        is_closed = depth >= 0 and not text[match.end() : end].strip(")]")
        if sorted(tiles) != list(range(self._cell_count)) or not is_closed:
            return None
        return NodeMatch([bytes(tiles)], min(end, len(text)))

    def format_entry(self, entry: str | bytes) -> str:
        return " ".join(map(str, entry)) if isinstance(entry, bytes) else entry

    def matches(self, entry: str | bytes, node: Node[Any]) -> bool:
        if isinstance(entry, bytes):
            return bool(entry == node.state)
        return f"{self.get_entry(node)} ".startswith(f"{entry} ")
