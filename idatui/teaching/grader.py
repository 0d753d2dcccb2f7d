"""Grading of a trace: its first mistake, and the misconceptions that explain all of it."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import islice, permutations, product, tee
from typing import Any, ClassVar

from idatui.algorithms.ida.search import iter_run_steps
from idatui.core.step import ITERATION, TERMINAL_KINDS, VISIT, Step
from idatui.documents.document import Document
from idatui.domains import get_problem_kind
from idatui.i18n import N_, _
from idatui.options import OPTIONS
from idatui.report.exporters.model_answer import require_hand_traceable
from idatui.settings import DIAGONAL_DIRECTIONS, STRAIGHT_DIRECTIONS, Settings
from idatui.teaching.answers.line_reader import LineReader
from idatui.teaching.answers.model import Answer, AnswerEntry, CutToken
from idatui.teaching.first_mismatch import ANSWER_STEP_KINDS, TraceMismatch, describe_mismatch
from idatui.teaching.misconceptions import WORST_FIRST, Misconception, get_misconceptions
from idatui.teaching.statement_checker import StatementChecker

_CONVENTION_DESCRIPTIONS = frozendict(
    {
        "order: given": N_("The children are not sorted: they are taken in the given order."),
        "order: name": N_("The children are not sorted by f: they are taken by name."),
        "style: lifo": WORST_FIRST,
        "rounding: plus-one": N_(
            "The cut is raised by one, where it should go to the least f pruned."
        ),
    }
)
_CONVENTIONS = "order", "style", "directions", "repeats", "rounding", "heuristic"
DIAGNOSIS_TIMEOUT_SECONDS = 2.0
"""The CPU time for one answer, after which no further candidate cause is run."""

type MatchCounter = Callable[[Settings | Misconception], int]
"""Counts the leading entries of one answer that match a run, plus one if both end there."""


@dataclass(frozen=True)
class Diagnosis:
    causes: list[str]
    """Each explains the whole answer: the name of a misconception, or other settings."""
    message: str


class Grader:
    """Each run is cached, and is generated only as far as some answer matches it."""

    READER_CLASS: ClassVar[type[LineReader]] = LineReader

    def __init__(self, document: Document) -> None:
        self.document = document
        self.search = document.create_search()
        require_hand_traceable(self.search)
        self.notation = get_problem_kind(document).create_notation(self.search, document.definition)
        self._runs: dict[Settings | Misconception, Iterator[Step[Any]]] = {}
        self._uncounted_steps = self._iter_scored_steps()
        self._expected_count = 0

    def find_trace_mistake(self, answer: Answer) -> TraceMismatch | None:
        """Raise `AmbiguousAnswerError` if the first mismatch may be a misreading."""
        match_count = self._count_matching_entries(answer.entries, self.document.settings)
        if match_count > len(answer.entries):
            return None
        answer.require_unambiguous(match_count)
        return self._describe_mismatch(answer.entries, match_count)

    def compute_partial_score(self, entries: Sequence[AnswerEntry]) -> int:
        """Return the percentage of the expected cuts and visits that precede the first mistake.

        A mistake after the complete trace counts as one more expected item.
        """
        match_count = self._count_matching_entries(entries, self.document.settings)
        # Past this count the score rounds to 0, so a long run need not be finished.
        remaining_count = max(0, 200 * match_count + 1 - self._expected_count)
        self._expected_count += sum(1 for _step in islice(self._uncounted_steps, remaining_count))
        match_count = min(match_count, self._expected_count)
        return min(99, round(100 * match_count / max(self._expected_count, match_count + 1)))

    def _iter_scored_steps(self) -> Iterator[Step[Any]]:
        for step in iter_run_steps(self.search):
            if step.kind in (ITERATION, VISIT):
                yield step

    def _describe_mismatch(self, entries: Sequence[AnswerEntry], index: int) -> TraceMismatch:
        return describe_mismatch(self.search, self.notation, entries, index)

    def find_statement_mistake(self, answer: Answer) -> TraceMismatch | None:
        """Check the statements of an `answer` whose trace is correct."""
        if not answer.statements:
            return None
        steps = list(self._iter_answer_steps(self.document.settings))
        cuts = [step.cut for step in steps if step.kind is ITERATION]
        return StatementChecker(self.search, self.notation, cuts, steps[-1]).find_mistake(answer)

    def diagnose_answer(self, entries: Sequence[AnswerEntry]) -> Diagnosis | None:
        """Return every cause that reproduces `entries`: a small problem may have several."""
        deadline = time.process_time() + DIAGNOSIS_TIMEOUT_SECONDS

        def count_matches(run: Settings | Misconception) -> int:
            if time.process_time() >= deadline:
                return 0
            return self._count_matching_entries(entries, run)

        misconceptions = [
            misconception
            for misconception in get_misconceptions(self.search.capabilities)
            if count_matches(misconception) > len(entries)
        ]
        causes = [misconception.name for misconception in misconceptions]
        descriptions = [_(misconception.description) for misconception in misconceptions]
        conventions = self._find_conventions(entries, count_matches)
        if self.search.settings.order == "f" and self.search.settings.style != "lifo":
            descriptions[:0] = [
                _(_CONVENTION_DESCRIPTIONS[name])
                for name in conventions
                if name in _CONVENTION_DESCRIPTIONS
            ]
        message = f" {_('Or:')} ".join(dict.fromkeys(descriptions))
        if conventions:
            settings = f"; {_('or')} ".join(conventions)
            message += " " + _("The whole answer is right under {settings}.").format(
                settings=settings
            )
        causes = list(dict.fromkeys(causes + conventions))
        return Diagnosis(causes, message.strip()) if causes else None

    def _find_conventions(
        self, entries: Sequence[AnswerEntry], count_matches: MatchCounter
    ) -> list[str]:
        """Return the smallest changes of settings under which `entries` is correct.

        The search is breadth first, and extends each change that matches a longer prefix.
        """
        original = self.document.settings
        queue = [(original, self._count_matching_entries(entries, original))]
        seen = {original}
        solutions: dict[tuple[str, ...], Document] = {}
        for settings, match_count in queue:
            expected = next(islice(self._iter_answer_steps(settings), match_count, None))
            given = entries[match_count] if match_count < len(entries) else None
            for candidate in self._iter_alternative_settings(settings, expected, given):
                if candidate in seen:
                    continue
                seen.add(candidate)
                candidate_count = count_matches(candidate)
                if candidate_count > len(entries):
                    names = tuple(
                        name
                        for name in _CONVENTIONS
                        if getattr(candidate, name) != getattr(original, name)
                    )
                    solutions.setdefault(names, replace(self.document, settings=candidate))
                elif candidate_count > match_count:
                    queue.append((candidate, candidate_count))
            if solutions:
                break
        return [
            ", ".join(f"{name}: {document.get_option(name)}" for name in names)
            for names, document in solutions.items()
            if len(names) == min(map(len, solutions))
        ]

    def _iter_alternative_settings(
        self, settings: Settings, expected: Step[Any], given: AnswerEntry
    ) -> Iterable[Settings]:
        """Yield each variant of `settings` that could produce `given` instead of `expected`."""
        options = self.document.options
        changes: list[dict[str, Any]] = []
        if isinstance(given, CutToken):
            changes += [{"rounding": name} for name in OPTIONS["rounding"].choices]
        elif given is not None and expected.kind is VISIT:
            siblings = self.search.expander.iter_children(expected.node.parent, 0, math.inf, ())
            if any(self.notation.matches(given, sibling) for sibling in siblings):
                # An agenda visits as recursion does, so lifo is the only other style.
                other_style = "recursive" if settings.style == "lifo" else "lifo"
                styles = (settings.style, other_style)
                orders = OPTIONS["order"].choices
                changes += [
                    {"style": style, "order": order} for style, order in product(styles, orders)
                ]
                changes += [
                    {"directions": (*directions, *DIAGONAL_DIRECTIONS)}
                    for directions in permutations(STRAIGHT_DIRECTIONS)
                ]
        changes += [{"repeats": name} for name in OPTIONS["repeats"].choices]
        changes += [{"heuristic": name} for name in self.document.definition.DIAGNOSIS_HEURISTICS]
        applicable = (
            {name: change[name] for name in change if name in options} for change in changes
        )
        return (replace(settings, **change) for change in applicable if change)

    def _iter_answer_steps(self, run: Settings | Misconception) -> Iterator[Step[Any]]:
        """Iterate from the start over the steps of `run` that an answer lists."""
        if run not in self._runs:
            steps = self._generate_steps(run)
            self._runs[run] = tee((step for step in steps if step.kind in ANSWER_STEP_KINDS), 1)[0]
        return copy(self._runs[run])

    def _generate_steps(self, run: Settings | Misconception) -> Iterator[Step[Any]]:
        if isinstance(run, Misconception):
            return run.iter_steps(self.search)
        return iter_run_steps(replace(self.document, settings=run).create_search())

    def _count_matching_entries(
        self, entries: Sequence[AnswerEntry], run: Settings | Misconception
    ) -> int:
        """Count the leading `entries` that match `run`, plus one if both end there."""
        steps = self._iter_answer_steps(run)
        for index, (entry, step) in enumerate(zip(entries, steps, strict=False)):
            if isinstance(entry, CutToken):
                if step.kind is not ITERATION or not entry.matches(step.cut, self.search.tolerance):
                    return index
            elif step.kind is not VISIT or not self.notation.matches(entry, step.node):
                return index
        return len(entries) + (next(steps).kind in TERMINAL_KINDS)
