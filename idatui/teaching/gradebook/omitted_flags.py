"""Detection of a gradebook whose `--kind` or `--difficulty` is not that of the sheets."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import product

from idatui.errors import InputError
from idatui.i18n import _
from idatui.teaching.answers.answer_file import AnswerFile
from idatui.teaching.exercise_generator import EXERCISE_KINDS
from idatui.teaching.exercise_id import DIFFICULTIES
from idatui.teaching.grade_report import has_correct_trace
from idatui.teaching.gradebook.grading import Assignment, Gradebook, GradebookEntry, Status
from idatui.teaching.roster import get_student_seed

_SAMPLE_SIZE = 12
_MIN_SUPPORT_COUNT = 2
"""One student's answer to another exercise is a mistake of that student."""


def reject_omitted_flags(gradebook: Gradebook, omitted_flags: Collection[str]) -> None:
    """Raise `InputError` if the answers fit other values of `omitted_flags` than the defaults."""
    assignment = gradebook.assignment
    entries = [entry for entry in gradebook.entries if entry.submissions]
    correct_count = sum(entry.status is Status.CORRECT for entry in entries)
    if not omitted_flags or 4 * correct_count >= len(entries):
        return
    kinds = EXERCISE_KINDS if "kind" in omitted_flags else [assignment.kind]
    difficulties = DIFFICULTIES if "difficulty" in omitted_flags else [assignment.difficulty]
    candidates = [
        replace(assignment, kind=kind, difficulty=difficulty)
        for kind, difficulty in product(kinds, difficulties)
    ]
    sample = entries[:_SAMPLE_SIZE]
    support_counts = [_count_support(candidate, sample) for candidate in candidates]
    best_count = max(support_counts)
    if (
        best_count < _MIN_SUPPORT_COUNT
        or support_counts[candidates.index(assignment)] == best_count
    ):
        return
    best = candidates[support_counts.index(best_count)]
    message = _(
        "the answers fit --kind {kind} --difficulty {difficulty}: "
        "give both flags, with the values that the sheets were made with"
    )
    raise InputError(message.format(kind=best.kind, difficulty=best.difficulty))


def _count_support(assignment: Assignment, entries: Sequence[GradebookEntry]) -> int:
    return sum(_fits_assignment(assignment, entry) for entry in entries)


def _fits_assignment(assignment: Assignment, entry: GradebookEntry) -> bool:
    """Return whether the answer states the exercise of `assignment`, or is correct for it."""
    try:
        answer = AnswerFile(entry.submissions[0])
        stated = answer.header.get("kind"), answer.header.get("difficulty")
        if stated == (assignment.kind, assignment.difficulty):
            return True
        grader = assignment.create_grader(get_student_seed(assignment.name, entry.student))
    except InputError:
        return False
    return has_correct_trace(grader, answer)
