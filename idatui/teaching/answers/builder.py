"""Assembly of the clauses of an answer's lines into its trace and statements."""

import math
from dataclasses import replace

from idatui.core.answer_notation import AnswerNotation
from idatui.errors import InputError, quote_value
from idatui.i18n import _
from idatui.teaching.answers.clause import Clause
from idatui.teaching.answers.labels import CUT_FIELDS, Field
from idatui.teaching.answers.model import (
    Ambiguity,
    Answer,
    AnswerStatement,
    CutToken,
    TokenLocation,
)
from idatui.teaching.answers.tokenizer import ARROW, REVERSE_SEPARATOR, create_token_error


class AnswerBuilder:
    def __init__(self, notation: AnswerNotation) -> None:
        self.answer = Answer()
        self.iteration_count = 0
        self.expects_cut = False
        """Whether an iteration heading still lacks its cut."""
        self._notation = notation
        self._line = 0
        self._labeled_cut: Ambiguity | None = None
        self._previous: Clause | None = None
        self._announced_cut: CutToken | None = None
        """A stated next cut, which opens an iteration only if visits follow it."""
        self._node_values: list[AnswerStatement] = []

    @property
    def _has_visits(self) -> bool:
        entries = self.answer.entries
        return bool(entries) and not isinstance(entries[-1], CutToken)

    def add_line(self, line: int, clauses: list[Clause]) -> None:
        self._line = line
        for clause in clauses:
            self._add_clause(clause, is_first=clause is clauses[0])
        if all(clause.field in (Field.PRUNED, Field.FILLER) for clause in clauses):
            self.answer.ignored_lines.append(line)

    def ignore_line(self, line: int, suspect_token: str | None = None) -> None:
        """With `suspect_token`, the line may contain an entry that is missing from the trace."""
        self._line = line
        self.answer.ignored_lines.append(line)
        if suspect_token:
            self._add_ambiguity(suspect_token, 0)

    def _add_ambiguity(self, token: str, entry_count: float) -> None:
        index = len(self.answer.entries)
        location = TokenLocation(self._line, token)
        self.answer.ambiguities.append(Ambiguity(location, index, index + entry_count))

    def _add_clause(self, clause: Clause, *, is_first: bool) -> None:
        if clause.field is Field.NODE_VALUE:
            self._node_values.append(self._create_statement(Field.COST, clause))
            return
        if clause.field is Field.COST and clause.entries not in ([], self.answer.entries[-1:]):
            # Unless the node G was just visited, "g = 7" may be a visit with its f.
            clause = replace(clause, field=None, ambiguous_tokens={0: clause.token}, is_open=False)
        previous = self._previous
        may_continue = clause.field is None and is_first and previous and previous.is_open
        if may_continue and previous and previous.field in (Field.PATH, Field.PRUNED, Field.GOAL):
            self._continue_list(previous, clause)
            return
        match clause.field:
            case None | Field.VISITED:
                self._add_visits(clause)
            case Field.ITERATION:
                self.expects_cut = self._has_visits or not self.iteration_count
            case Field.CUT if clause.number:
                self._add_cut(CutToken(clause.number), clause)
            case Field.FILLER if clause.entries:
                raise create_token_error(clause.token)
            case Field.FILLER | Field.PRUNED | Field.CUT:
                pass
            case _:
                self._add_statement(clause.field, clause)
        self._previous = clause

    def _continue_list(self, previous: Clause, clause: Clause) -> None:
        if previous.field is Field.PRUNED:
            self.ignore_line(self._line, clause.token)
        else:
            statement = self.answer.statements[-1]
            statement.entries += clause.entries
            statement.is_ambiguous = True
        previous.is_open = clause.is_open or not previous.entries

    def _add_cut(self, cut: CutToken, clause: Clause) -> None:
        entries = self.answer.entries
        self.expects_cut = False
        self._announced_cut = None
        if entries and entries[-1] == cut:
            return  # A heading such as "Cut 7" precedes "7: S".
        if clause.is_ambiguous:
            self._add_ambiguity(clause.token, 0)
        self._close_iteration()
        if clause.token != clause.number:
            self._labeled_cut = Ambiguity(
                TokenLocation(self._line, clause.token), len(entries), len(entries) + 1
            )
        entries.append(cut)
        self.iteration_count += 1

    def _close_iteration(self) -> None:
        """A labeled cut without visits may be a remark in place of an iteration."""
        if self._labeled_cut and not self._has_visits:
            self.answer.ambiguities.append(self._labeled_cut)
        self._labeled_cut = None

    def build_answer(self) -> Answer:
        if not self.iteration_count:
            raise InputError(
                _("there is no iteration: write a line for each, such as '5: S, A, B'")
            )
        self._close_iteration()
        entries = self.answer.entries
        for statement in self._node_values:
            # Inside the trace, the value may belong to another path to the goal.
            is_outside_trace = statement.entry_count in (0, len(entries))
            if is_outside_trace and statement.entries in ([], entries[-1:]):
                self.answer.statements.append(replace(statement, is_ambiguous=True))
        return self.answer

    def _add_visits(self, clause: Clause) -> None:
        if not clause.entries:
            self._add_list_ambiguities(clause)
            return
        previous = self._previous
        begins_with_start = self._notation.is_start(clause.entries[0])
        if self._announced_cut and (self._has_visits or not self.iteration_count):
            if not begins_with_start:
                self._add_ambiguity(clause.token, math.inf)
            self._add_cut(self._announced_cut, clause)
        elif (
            self.expects_cut or not self.iteration_count or (self._has_visits and begins_with_start)
        ):
            message = _("{token} starts a list of nodes that has no cut: write the cut and a colon")
            raise InputError(message.format(token=quote_value(clause.token)))
        elif self._has_visits and previous:
            if clause.field is None and previous.field not in (None, Field.VISITED):
                raise create_token_error(clause.token)
            if clause.field is Field.VISITED:
                self._add_ambiguity(clause.token, len(clause.entries))
        self._add_list_ambiguities(clause)
        self.answer.entries += clause.entries

    def _add_list_ambiguities(self, clause: Clause) -> None:
        """An ambiguous token affects its whole list. A mismatch is attributed to the next one."""
        start = len(self.answer.entries)
        tokens = sorted(clause.ambiguous_tokens.items())
        if tokens:
            tokens.append((len(clause.entries), tokens[-1][1]))
        if _has_structure(set(clause.separators)):
            separator = list(dict.fromkeys(filter(None, clause.separators)))[-1]
            tokens.append((len(clause.entries), separator))
        for index, token in tokens:
            location = TokenLocation(self._line, token)
            self.answer.ambiguities.append(Ambiguity(location, start, start + index))

    def _add_statement(self, field: Field, clause: Clause) -> None:
        if field is Field.PATH and clause.is_declared_empty:
            field = Field.NO_PATH
        if field is Field.NO_PATH and clause.entries:
            raise create_token_error(clause.token)
        statement = self._create_statement(field, clause)
        if REVERSE_SEPARATOR in clause.separators:
            if set(clause.separators) != {REVERSE_SEPARATOR}:
                raise create_token_error(REVERSE_SEPARATOR)
            statement.entries.reverse()
        if field in CUT_FIELDS:
            self._announced_cut = statement.number
        elif clause.entries and self.iteration_count and not self._has_visits:
            self._add_ambiguity(clause.token, 0)  # The label may be the student's term for visits.
        self.answer.statements.append(statement)

    def _create_statement(self, field: Field, clause: Clause) -> AnswerStatement:
        return AnswerStatement(
            field,
            TokenLocation(self._line, next(iter(clause.ambiguous_tokens.values()), clause.token)),
            self.iteration_count,
            len(self.answer.entries),
            CutToken(clause.number) if clause.number else None,
            list(clause.entries),
            clause.is_ambiguous or bool(clause.ambiguous_tokens),
        )


def _has_structure(separators: set[str]) -> bool:
    """Return whether `separators` suggest columns or branches in place of one flat list."""
    if "|" in separators:
        return True
    if len(separators - {""}) > 1:
        return True
    return len(separators) > 1 and any(
        separator in (";", "\t", ".") or ARROW.match(separator) for separator in separators
    )
