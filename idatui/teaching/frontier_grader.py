"""Grading for the frontier algorithms: the visited nodes in order, with or without the goal."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import Any

from idatui.algorithms.frontier.search import get_frontier_counts
from idatui.core.formatting import format_node_name
from idatui.core.step import FOUND, TERMINAL_KINDS, VISIT, Node, Step
from idatui.i18n import _
from idatui.search import Search
from idatui.settings import Settings
from idatui.teaching import frontier_feedback as feedback
from idatui.teaching.answers.frontier_reader import FrontierLineReader
from idatui.teaching.answers.model import Answer, AnswerEntry
from idatui.teaching.first_mismatch import ANSWER_STEP_KINDS, TraceMismatch
from idatui.teaching.frontier_conventions import (
    PROBLEM_CONVENTIONS,
    create_variant_search,
    find_conventions,
)
from idatui.teaching.grader import Grader, MatchCounter
from idatui.teaching.misconceptions import Misconception
from idatui.teaching.statement_checker import StatementChecker

_MAX_CANDIDATE_COUNT = 200


class FrontierGrader(Grader):
    READER_CLASS = FrontierLineReader

    def find_statement_mistake(self, answer: Answer) -> TraceMismatch | None:
        if not answer.statements:
            return None
        *_visits, last = self._iter_answer_steps(self.document.settings)
        # The g or path that is written beside the last visit is the result only at the goal.
        statements = [
            statement
            for statement in answer.statements
            if all(self.notation.matches(entry, last.node) for entry in statement.annotated_entries)
        ]
        checker = StatementChecker(self.search, self.notation, [last.cut], last)
        mistake = checker.find_mistake(replace(answer, statements=statements))
        return mistake and replace(mistake, visit_number=len(answer.entries))

    def _iter_answer_steps(self, run: Settings | Misconception) -> Iterator[Step[Any]]:
        """Cache only the expected run: each of the hundreds of others would retain a frontier."""
        if run == self.document.settings:
            return super()._iter_answer_steps(run)
        return (step for step in self._generate_steps(run) if step.kind in ANSWER_STEP_KINDS)

    def _iter_scored_steps(self) -> Iterator[Step[Any]]:
        for step in self.search.create_stepper().iter_steps():
            if step.kind is VISIT:
                yield step

    def _create_search(self, settings: Settings) -> Search[Any]:
        """Reuse the problem, and its precomputed heuristic, unless `settings` changes it."""
        original = self.document.settings
        if any(getattr(settings, name) != getattr(original, name) for name in PROBLEM_CONVENTIONS):
            return replace(self.document, settings=settings).create_search()
        return create_variant_search(self.search, settings)

    def _generate_steps(self, run: Settings | Misconception) -> Iterator[Step[Any]]:
        """Omit the visit to the goal, so that both goal tests end alike."""
        if isinstance(run, Misconception):
            steps = run.iter_steps(self.search)
        else:
            steps = self._create_search(run).create_stepper().iter_steps()
        is_goal = self.search.problem.is_goal
        for step, next_step in pairwise(chain(steps, [None])):
            assert step
            ends_run = step.kind is VISIT and next_step and next_step.kind is FOUND
            if not (ends_run and is_goal(step.state)):
                yield step

    def _count_matching_entries(
        self, entries: Sequence[AnswerEntry], run: Settings | Misconception
    ) -> int:
        steps = self._iter_answer_steps(run)
        for index, (entry, step) in enumerate(zip(entries, steps, strict=False)):
            if step.kind not in (VISIT, FOUND) or not self.notation.matches(entry, step.node):
                return index
            if step.kind is FOUND:
                return index + 1 + (index + 1 == len(entries))
        return len(entries) + (next(steps).kind in TERMINAL_KINDS)

    def _find_conventions(
        self, entries: Sequence[AnswerEntry], count_matches: MatchCounter
    ) -> list[str]:
        if not self.search.is_enumerable and not self._has_connected_moves(entries):
            return []
        return find_conventions(self.document, self.search, entries, count_matches)

    def _has_connected_moves(self, entries: Sequence[AnswerEntry]) -> bool:
        """Return False only if some entry can be no child of an earlier one.

        A move does not identify a state, so every node that it may name is expanded.
        """
        generated_nodes = [self.search.expander.create_start_node()]
        expanded_states = set()
        for entry in entries:
            nodes = [node for node in generated_nodes if self.notation.matches(entry, node)]
            if not nodes or len(generated_nodes) > _MAX_CANDIDATE_COUNT:
                return bool(nodes)
            for node in nodes:
                if node.state not in expanded_states:
                    expanded_states.add(node.state)
                    generated_nodes += self.search.expander.iter_children(node, 0, math.inf, ())
        return True

    def _describe_mismatch(self, entries: Sequence[AnswerEntry], index: int) -> TraceMismatch:
        steps = list(islice(self._iter_answer_steps(self.document.settings), index + 1))
        step = steps[-1]
        given = entries[index] if index < len(entries) else None
        is_over = index == len(steps) or step.kind not in (VISIT, FOUND)
        if is_over:
            summary = _("the search is over, with no visit to {given}")
        elif not index:
            summary = _("it begins with {expected}")
        elif given is None:
            summary = _("after {last} comes {expected}, which is missing")
        else:
            summary = _("after {last} comes {expected}, not {given}")
        visits = [visit.node for visit in steps[:index]]
        explanation = self._explain_mismatch(given, step, visits, is_over=is_over)
        summary = summary.format(
            last=format_node_name(self.search, visits[-1]) if visits else "",
            expected=format_node_name(self.search, step.node),
            given="" if given is None else self.notation.format_entry_name(given),
        )
        given = None if given is None else self.notation.format_entry(given)
        expected = None if is_over else self.notation.get_entry(step.node)
        return TraceMismatch(step.iteration, expected, given, summary, explanation, index + 1)

    def _explain_mismatch(
        self, given: Any, step: Step[Any], visits: list[Node[Any]], *, is_over: bool
    ) -> str:
        search = self.search
        name = format_node_name(search, step.node)
        if given is not None and (reason := self.notation.explain_invalid(given)):
            return reason
        if step.kind is FOUND and search.settings.goal_test == "generation":
            message = _("{node} is a goal, so the search is over when it is generated.")
            return message.format(node=name)
        if is_over and step.kind is FOUND:
            return _("{node} is a goal, so the search is over when it is visited.").format(
                node=name
            )
        if is_over:
            return _("The search finds no path.")
        if not visits:
            return f"{_('The start is visited first.')} {self.notation.describe_syntax()}".rstrip()
        reason = feedback.explain_first_node(search, step.node)
        if given is None:
            return reason
        first, *others = self._get_open_nodes(len(visits))
        for node in others:
            if self.notation.matches(given, node):
                return feedback.explain_precedence(search, first, node)
        if search.is_enumerable and any(self.notation.matches(given, node) for node in visits):
            template = _("{node} is already closed.")
        else:
            template = _("{node} is not in the frontier.")
        given_name = self.notation.format_entry_name(given)
        return f"{template.format(node=given_name)} {reason}"

    def _get_open_nodes(self, visit_count: int) -> list[Node[Any]]:
        """Return the frontier, in order, from which the visit after `visit_count` is selected."""
        stepper = self.search.create_stepper()
        step = next(step for step in stepper.iter_steps() if step.visited > visit_count)
        return [step.node, *stepper.peek_frontier(get_frontier_counts(step).open_count)]
