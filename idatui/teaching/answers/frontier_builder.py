"""Assembly of an answer for a frontier algorithm: one sequence of visits, without cuts.

An answer may state the sequence several times: as numbered lines, as a growing CLOSED list, and
as a summary. The lists that share a label form a series, and each series is one reading.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from idatui.core.answer_notation import AnswerNotation
from idatui.errors import InputError
from idatui.i18n import _
from idatui.teaching.answers.builder import AnswerBuilder
from idatui.teaching.answers.clause import Clause
from idatui.teaching.answers.labels import CUT_FIELDS, Field
from idatui.teaching.answers.model import (
    Ambiguity,
    AmbiguousAnswerError,
    Answer,
    AnswerStatement,
    TokenLocation,
)
from idatui.teaching.answers.tokenizer import create_token_error

CLOSED_LABEL = re.compile(r"closed|cerrad[oa]s?", re.IGNORECASE)
_CLOSED_SERIES = "closed"


class _Visit(NamedTuple):
    line: int
    entry: Any


@dataclass
class _NodeList:
    location: TokenLocation
    is_numbered: bool
    visits: list[_Visit] = field(default_factory=list)


@dataclass
class _Reading:
    location: TokenLocation
    visits: list[_Visit]
    is_cumulative: bool = False
    """Whether it comes from snapshots of a growing list, which may lack the last visit."""
    is_ambiguous: bool = False

    @property
    def entries(self) -> list[Any]:
        return [visit.entry for visit in self.visits]


class FrontierAnswerBuilder(AnswerBuilder):
    def __init__(self, notation: AnswerNotation) -> None:
        super().__init__(notation)
        self._series: dict[str, list[_NodeList]] = {}
        self._last_list: _NodeList | None = None
        self._is_numbered = False
        self._numbering_count = 0
        self._declares_no_visits = False

    def restart_numbering(self) -> None:
        """Begin a new series of unlabeled lists."""
        self._numbering_count += 1

    def add_line(self, line: int, clauses: list[Clause]) -> None:
        self._is_numbered = bool(clauses) and clauses[0].field is Field.ITERATION
        super().add_line(line, clauses)

    def mark_ambiguous(self, line: int, token: str) -> None:
        self._line = line
        self._add_ambiguity(token, 0)

    def _add_clause(self, clause: Clause, *, is_first: bool) -> None:
        if clause.field in CUT_FIELDS:
            raise create_token_error(clause.token)
        if clause.field is Field.FILLER and clause.entries:
            # "Answer: S, A" may list the visits or the path.
            clause = replace(clause, field=Field.VISITED, ambiguous_tokens={0: clause.token})
        previous = self._previous
        is_continuation = (
            is_first
            and clause.field is None
            and previous
            and previous.field in (None, Field.VISITED)
            and previous.is_open
        )
        if clause.field is Field.ITERATION:
            self._previous = clause
        elif is_continuation and previous and self._last_list:
            self._extend_list(self._last_list, clause)
            previous.is_open = clause.is_open or not previous.entries
        else:
            super()._add_clause(clause, is_first=is_first)

    def _add_visits(self, clause: Clause) -> None:
        label = clause.token.lower() if clause.field else f"#{self._numbering_count}"
        if clause.field and CLOSED_LABEL.search(label):
            label = _CLOSED_SERIES
        previous = self._previous
        if not clause.field and previous and previous.field is Field.PRUNED:
            self._add_ambiguity(clause.token, 0)  # It may be the rest of an OPEN list.
        self._last_list = _NodeList(TokenLocation(self._line, clause.token), self._is_numbered)
        self._series.setdefault(label, []).append(self._last_list)
        self._extend_list(self._last_list, clause)
        self.iteration_count = 1

    def _extend_list(self, node_list: _NodeList, clause: Clause) -> None:
        self._add_list_ambiguities(clause)
        node_list.visits += [_Visit(self._line, entry) for entry in clause.entries]
        self.answer.entries += clause.entries
        self._declares_no_visits |= clause.is_declared_empty

    def build_answer(self) -> Answer:
        reading = self._select_reading()
        answer = self.answer
        answer.entries = reading.entries
        lines = [visit.line for visit in reading.visits]
        statements = answer.statements + [
            replace(statement, is_ambiguous=True)
            for statement in self._node_values
            if statement.entries in ([], answer.entries[-1:])
            and bisect_right(lines, statement.location.line) in (0, len(lines))
        ]
        statements = _locate_statements(statements, lines)
        answer.statements = _remove_visit_annotations(statements, reading.visits)
        locations = [ambiguity.location for ambiguity in answer.ambiguities]
        # "Start: S" may be the first visit, and "Path:" the heading of the visits.
        locations += [item.location for item in statements if item.field is Field.START]
        answer.ambiguities = [
            Ambiguity(
                location, bisect_left(lines, location.line), bisect_right(lines, location.line)
            )
            for location in locations
        ]
        has_empty_path = any(item.field is Field.PATH and not item.entries for item in statements)
        if reading.is_ambiguous or has_empty_path:
            answer.ambiguities.append(Ambiguity(reading.location, 0, math.inf))
        elif reading.is_cumulative:
            answer.ambiguities.append(Ambiguity(reading.location, len(lines), math.inf))
        return answer

    def _select_reading(self) -> _Reading:
        """Return the longest reading. The others must equal it, except for its last visit."""
        readings = {
            label: self._read_series(label, nonempty_lists)
            for label, lists in self._series.items()
            if (nonempty_lists := [node_list for node_list in lists if node_list.visits])
        }
        # Beside another series, CLOSED is not graded, like OPEN.
        closed = readings.pop(_CLOSED_SERIES, None) if len(readings) > 1 else None
        if not readings:
            if self._declares_no_visits:
                return _Reading(TokenLocation(self._line, ""), [])
            raise InputError(_("there are no visits: list them in order, such as 'S, A, B'"))
        longest = max(readings.values(), key=lambda reading: len(reading.visits))
        longest.is_ambiguous |= bool(closed and len(closed.visits) > len(longest.visits))
        entries = longest.entries
        for reading in readings.values():
            if reading.entries not in (entries, entries[:-1]):
                raise AmbiguousAnswerError(reading.location)
            if reading.entries != entries and not reading.is_cumulative:
                # Only the goal is optional.
                self.answer.statements.append(
                    AnswerStatement(Field.GOAL, reading.location, 1, 0, entries=entries[-1:])
                )
        return longest

    def _read_series(self, label: str, lists: list[_NodeList]) -> _Reading:
        location = lists[-1].location
        visits = [visit for node_list in lists for visit in node_list.visits]
        is_closed_list = label == _CLOSED_SERIES
        if len(lists) == 1:
            return _Reading(location, visits, is_ambiguous=is_closed_list)  # It may be a set.
        if len(visits) == len(lists):
            for node_list in lists[1:]:
                if not node_list.is_numbered and self._notation.is_start(node_list.visits[0].entry):
                    # It may begin the path.
                    self.mark_ambiguous(node_list.location.line, node_list.location.token)
            return _Reading(location, visits, is_ambiguous=is_closed_list)
        if reading := _read_snapshots(lists, allows_removal=is_closed_list):
            return reading
        if len(lists[0].visits) == 1 and all(
            self._notation.is_start(node_list.visits[0].entry) for node_list in lists
        ):
            visits = [node_list.visits[-1] for node_list in lists]  # Each list is a node's path.
        return _Reading(location, visits, is_ambiguous=True)


def _read_snapshots(lists: list[_NodeList], *, allows_removal: bool) -> _Reading | None:
    """Return the visits that each list adds to the previous one, or None if one adds several."""
    reading = _Reading(lists[-1].location, [], is_cumulative=True)
    previous: list[_Visit] = []
    for node_list in lists:
        removed = [visit.entry for visit in previous]
        added = []
        for visit in node_list.visits:
            if visit.entry in removed:
                removed.remove(visit.entry)
            else:
                added.append(visit)
        if len(added) > 1 or (removed and not allows_removal):
            return None
        # An unchanged set may hide a second visit to a state.
        reading.is_ambiguous |= not added and node_list is not lists[-1]
        reading.visits += added
        previous = node_list.visits
    return reading


def _remove_visit_annotations(
    statements: list[AnswerStatement], visits: list[_Visit]
) -> list[AnswerStatement]:
    """Remove each cost or path that shares a line with a single visit, other than the last."""
    visit_counts = Counter(visit.line for visit in visits)
    result = []
    for statement in statements:
        if statement.field is Field.COST:
            statement.annotated_entries = statement.entries
        is_beside_visit = statement.is_ambiguous and visit_counts[statement.location.line] == 1
        if is_beside_visit and statement.field in (Field.COST, Field.PATH):
            if statement.entry_count < len(visits):
                continue
            statement.annotated_entries = [visits[-1].entry]
        result.append(statement)
    return result


def _locate_statements(
    statements: list[AnswerStatement], visit_lines: list[int]
) -> list[AnswerStatement]:
    """Set each `entry_count`. A field that is stated for several visits may not be the result."""
    for statement in statements:
        statement.iteration = 1
        statement.entry_count = bisect_right(visit_lines, statement.location.line)
    partial_fields = {item.field for item in statements if 0 < item.entry_count < len(visit_lines)}
    for statement in statements:
        statement.is_ambiguous |= statement.field in partial_fields
    return statements
