"""Verification of the path, cost and cuts that an answer states in addition to its trace."""

import math
from collections.abc import Sequence
from typing import Any

from idatui.core.answer_notation import AnswerNotation
from idatui.core.formatting import format_cost, format_node_name, format_state, round_for_json
from idatui.core.step import FOUND, Node, Step
from idatui.i18n import _
from idatui.search import Search
from idatui.teaching.answers.labels import CUT_FIELDS, Field
from idatui.teaching.answers.model import AmbiguousAnswerError, Answer, AnswerStatement
from idatui.teaching.first_mismatch import TraceMismatch


class StatementChecker:
    """`cuts` and `last_step` describe a run that matches the trace of the answer."""

    def __init__(
        self, search: Search[Any], notation: AnswerNotation, cuts: list[float], last_step: Step[Any]
    ) -> None:
        self._search = search
        self._notation = notation
        self._cuts = cuts
        self._last_step = last_step
        self._path = list(last_step.stack) if last_step.kind is FOUND else []
        if self._path and self._path[-1] is not last_step.node:
            self._path.append(last_step.node)

    def find_mistake(self, answer: Answer) -> TraceMismatch | None:
        results = [(statement, self._check_statement(statement)) for statement in answer.statements]
        true_fields = {statement.field for statement, mistake in results if not mistake}
        ambiguous = None
        for statement, mistake in results:
            if not mistake:
                continue
            # Inside the trace, or next to a true one, a path or cost may describe another node.
            is_partial = statement.field not in CUT_FIELDS and (
                0 < statement.entry_count < len(answer.entries)
                or (statement.field is Field.COST and Field.COST in true_fields)
            )
            if not (is_partial or statement.is_ambiguous or self._has_other_reading(statement)):
                return mistake
            ambiguous = ambiguous or statement
        if ambiguous:
            raise AmbiguousAnswerError(ambiguous.location)
        return None

    def _has_other_reading(self, statement: AnswerStatement) -> bool:
        if statement.field is Field.NEXT_CUT:
            return statement.iteration == len(self._cuts)
        if statement.field is Field.PATH and statement.entries:
            paths = self._path[1:], self._path[::-1]
            return any(self._matches_path(statement.entries, path) for path in paths)
        return statement.field in (Field.START, Field.GOAL, Field.FINAL_CUT)

    def _matches_path(self, entries: Sequence[Any], path: Sequence[Node[Any]]) -> bool:
        return len(entries) == len(path) and all(
            map(self._notation.matches, entries, path, strict=True)
        )

    def _check_statement(self, statement: AnswerStatement) -> TraceMismatch | None:
        if statement.field in CUT_FIELDS:
            return self._check_cut(statement)
        entries = statement.entries
        if statement.field is Field.START:
            is_true = not entries or self._matches_path(
                entries, [self._search.expander.create_start_node()]
            )
        elif statement.field is Field.NO_PATH:
            is_true = not self._path or 0 < statement.iteration < len(self._cuts)
        elif statement.field is Field.COST:
            return self._check_cost(statement)
        elif statement.field in (Field.LENGTH, Field.EDGE_COUNT, Field.NODE_COUNT):
            return self._check_length(statement)
        elif not entries:
            is_true = bool(self._path) or not statement.iteration
        elif statement.field is Field.GOAL:
            is_true = self._matches_path(entries, self._path[-1:])
        else:
            # A list of moves needs no entry for the start.
            is_true = self._matches_path(entries, self._path) or (
                not self._search.is_enumerable and self._matches_path(entries, self._path[1:])
            )
        if is_true:
            return None
        expected = [self._notation.get_entry(node) for node in self._path]
        given = [self._notation.format_entry(entry) for entry in entries]
        summary = _("the stated path is wrong")
        return TraceMismatch(
            len(self._cuts), expected or None, given or None, summary, self._describe_solution()
        )

    def _check_cost(self, statement: AnswerStatement) -> TraceMismatch | None:
        expected = self._path[-1].g if self._path else math.inf
        if self._matches_number(statement, expected):
            return None
        summary = _("the cost is {expected}, not {given}")
        return _create_mistake(
            len(self._cuts), statement, expected, summary, self._describe_solution()
        )

    def _check_length(self, statement: AnswerStatement) -> TraceMismatch | None:
        if not self._path:
            return self._check_cost(statement)
        node_count = len(self._path)
        expected = node_count if statement.field is Field.NODE_COUNT else node_count - 1
        if self._matches_number(statement, expected):
            return None
        if statement.field is Field.LENGTH:
            statement.is_ambiguous |= self._matches_number(statement, node_count)
            return self._check_cost(statement)
        summary = _("the path length is {expected}, not {given}")
        return _create_mistake(
            len(self._cuts), statement, expected, summary, self._describe_solution()
        )

    def _check_cut(self, statement: AnswerStatement) -> TraceMismatch | None:
        index = statement.iteration
        if statement.field is Field.FIRST_CUT:
            index = 0
        elif statement.field is Field.FINAL_CUT:
            index = len(self._cuts) - 1
        if index < len(self._cuts):
            candidates = [self._cuts[index]]
        else:
            candidates = [math.inf, self._last_step.next_cut]
        if any(self._matches_number(statement, cut) for cut in candidates):
            return None
        if (
            statement.number
            and self._search.settings.rounding != "exact"
            and 0 < index < len(self._cuts)
        ):
            # The number may be the least f pruned, before it is rounded.
            statement.is_ambiguous |= self._cuts[index - 1] < statement.number.value < candidates[0]
        summary = _("the next cut is {expected}, not {given}")
        if not index:
            summary = _("the cut is {expected}, not {given}")
        reason = _("Iteration {iteration} has a cut of {cut}.").format(
            iteration=index + 1, cut=format_cost(candidates[0])
        )
        return _create_mistake(max(1, index), statement, candidates[0], summary, reason)

    def _matches_number(self, statement: AnswerStatement, expected: float) -> bool:
        if not statement.number:
            return expected == math.inf
        return statement.number.matches(expected, self._search.tolerance)

    def _describe_solution(self) -> str:
        if not self._path:
            return _("The search finds no path.")
        names = ", ".join(format_node_name(self._search, node) for node in self._path)
        message = _("The search finds the path {path}, with a cost of {cost}.")
        return message.format(path=names, cost=format_cost(self._path[-1].g))


def _create_mistake(
    iteration: int, statement: AnswerStatement, expected: float, summary: str, reason: str
) -> TraceMismatch:
    number = statement.number
    summary = summary.format(
        expected=format_cost(expected), given=format_state(number.text if number else "-")
    )
    given = round_for_json(number.value) if number else None
    return TraceMismatch(iteration, round_for_json(expected), given, summary, reason)
