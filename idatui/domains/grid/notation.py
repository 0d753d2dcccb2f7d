"""Board cells: (2,1), 2,1, or an alias of the start or the goal."""

import re
from typing import Any

from idatui.core.answer_notation import AnswerNotation, NodeMatch
from idatui.core.formatting import format_state_name
from idatui.domains.grid.board import Board
from idatui.domains.grid.problem import GridProblem
from idatui.domains.grid.terrain import WALL, Cell
from idatui.i18n import _
from idatui.search import Search

_INDEX = r"[-\u2212\u2013]?\d{1,9}"
_CELL = re.compile(
    rf"(?P<bracket>[(\[]\s*+|(?<![\d)\]])|(?=\d))(?P<first>{_INDEX})"
    rf"(?P<separator>\s*+[,;.]\s*+|\s++)(?P<second>{_INDEX})(?!\d)(?P<close>\s*+[)\]])?"
)
_ALIAS = re.compile(r"([^\W\d_]++)(?![\w']|\s*+=\s*+\d|\s*+:|\s++(?:found|reached|enc|alc))")
_EQUALS = re.compile(r"\s*+=?\s*+")
_ALIAS_SUFFIX = re.compile(r"\s*+=?\s*+(\()?([^\W\d_]++)(?(1)\))(?![\w']|\s*+[=:])")


class CellNotation(AnswerNotation):
    def __init__(self, search: Search[Any], board: Board) -> None:
        super().__init__(search)
        assert isinstance(search.problem, GridProblem)
        self._coordinates = search.problem.coordinates
        self._board = board
        self._aliases = dict.fromkeys(["s", *self.START_WORDS], board.start)
        if len(board.goals) == 1:
            self._aliases |= dict.fromkeys(["g", "goal", "meta", "destino"], board.goals[0])

    def match_node(self, text: str, offset: int) -> NodeMatch | None:
        # A cell next to its own alias, as in S(2,0) or (2,5)=G, is one node.
        if match := self._match_coordinates(text, offset):
            suffix = _ALIAS_SUFFIX.match(text, match.end)
            if suffix and [self._aliases.get(suffix[2].lower())] == match.entries:
                return NodeMatch(match.entries, suffix.end())
            return match
        alias = _ALIAS.match(text, offset)
        if not alias or (cell := self._aliases.get(alias[1].lower())) is None:
            return None
        equals = _EQUALS.match(text, alias.end())
        assert equals
        match = self._match_coordinates(text, equals.end())
        if match and match.entries == [cell]:
            return match
        return NodeMatch([cell], alias.end(), is_ambiguous=len(alias[1]) > 1)

    def _match_coordinates(self, text: str, offset: int) -> NodeMatch | None:
        match = _CELL.match(text, offset)
        if not match or (match["bracket"] and not match["close"]):
            return None
        cell = self._coordinates.from_display(*map(_parse_index, match.group("first", "second")))
        end = match.end() if match["bracket"] else match.end("second")
        is_on_board = cell in self._board
        # 6.16 is an f value unless it is on the board, and so may be (1,2)(6,16).
        if "." in match["separator"]:
            return NodeMatch([cell], end, is_ambiguous=True) if is_on_board else None
        is_delimited = match["bracket"] and text[offset - 1 : offset] != ")"
        return NodeMatch([cell], end, is_ambiguous=not (is_on_board or is_delimited))

    def describe_syntax(self) -> str:
        return _("A cell is {syntax}.").format(syntax=self._format_syntax())

    def explain_invalid(self, entry: Cell) -> str:
        if entry in self._board and self._board[entry] != WALL:
            return ""
        message = _("{node} is a wall or off the board: a cell is {syntax}.")
        name = format_state_name(self._search.problem, entry)
        return message.format(node=name, syntax=self._format_syntax())

    def _format_syntax(self) -> str:
        return _("({axes}), from {base}").format(
            axes=self._coordinates.format_axes(), base=self._coordinates.index_base
        )


def _parse_index(text: str) -> int:
    return int(text) if text[0].isdecimal() else -int(text[1:])
