"""A gradebook entry for each student. The instructor's settings alone decide each exercise."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from idatui.errors import InputError
from idatui.i18n import _
from idatui.teaching.answers.answer_file import AnswerFile
from idatui.teaching.exercise_generator import filter_flags_for_kind, generate_exercise
from idatui.teaching.grade_report import (
    GradeResult,
    create_grader,
    format_details,
    grade_submission,
)
from idatui.teaching.gradebook.matching import StudentMatcher, get_distinctive_parts, get_seed_key
from idatui.teaching.grader import Grader
from idatui.teaching.roster import Student, get_student_seed
from idatui.teaching.submissions import Submission


class Status(StrEnum):
    CORRECT = auto()
    WRONG = auto()
    UNREADABLE = auto()
    MISSING = auto()
    SEED_MISMATCH = auto()
    DUPLICATE = auto()


@dataclass(frozen=True)
class Assignment:
    name: str
    kind: str
    difficulty: str
    flags: Mapping[str, str]

    def create_grader(self, seed: str) -> Grader:
        flags = filter_flags_for_kind(self.flags, self.kind)
        return create_grader(generate_exercise(seed, self.kind, flags, difficulty=self.difficulty))


@dataclass(frozen=True)
class GradebookEntry:
    student: Student
    status: Status
    feedback: str
    """For the student, so it names no file and no classmate."""
    submissions: Sequence[Submission] = ()
    result: GradeResult | None = None

    @property
    def files(self) -> list[str]:
        return [submission.file for submission in self.submissions]

    @property
    def score(self) -> int | None:
        """None where a person must decide."""
        if self.status is Status.MISSING:
            return 0
        return self.result.score if self.result else None


@dataclass(frozen=True)
class Gradebook:
    assignment: Assignment
    entries: Sequence[GradebookEntry]
    unmatched_files: Sequence[str]


def create_gradebook(
    students: Sequence[Student], assignment: Assignment, submissions: Sequence[Submission]
) -> Gradebook:
    matcher = StudentMatcher(students, assignment.name)
    submissions = list({(item.file, item.text): item for item in submissions}.values())
    by_student: dict[Student, list[Submission]] = {student: [] for student in students}
    unmatched_files = []
    all_parts = get_distinctive_parts([submission.file for submission in submissions])
    for submission, parts in zip(submissions, all_parts, strict=True):
        if student := matcher.find_student(parts, _read_header(submission).get("seed")):
            by_student[student].append(submission)
        else:
            unmatched_files.append(submission.file)
    entries = [_grade_student(student, assignment, by_student[student]) for student in students]
    return Gradebook(assignment, entries, unmatched_files)


def _read_header(submission: Submission) -> dict[str, str]:
    try:
        return AnswerFile(submission).header
    except InputError:
        return {}  # Grading reports the error.


def _grade_student(
    student: Student, assignment: Assignment, submissions: list[Submission]
) -> GradebookEntry:
    # An online text that was left blank is not a second answer beside a file.
    submissions = [item for item in submissions if item.error or item.text.strip()] or submissions
    if not submissions:
        return GradebookEntry(student, Status.MISSING, _("No answer was submitted."))
    if len(submissions) > 1:
        feedback = _("{count} files were submitted, and only one can be graded.")
        feedback = feedback.format(count=len(submissions))
        return GradebookEntry(student, Status.DUPLICATE, feedback, submissions)

    header = _read_header(submissions[0])
    seed = get_seed_key(get_student_seed(assignment.name, student))
    if header.get("seed") and (stated_seed := get_seed_key(header["seed"])) != seed:
        feedback = _("The answer names seed {stated}, but the assigned seed is {seed}.")
        feedback = feedback.format(stated=stated_seed, seed=seed)
        return GradebookEntry(student, Status.SEED_MISMATCH, feedback, submissions)

    result = grade_submission(submissions[0], lambda _answer: assignment.create_grader(seed))
    if not result.is_correct and (reason := _explain_other_exercise(header, assignment)):
        return GradebookEntry(student, Status.SEED_MISMATCH, reason, submissions)
    if result.is_correct:
        return GradebookEntry(student, Status.CORRECT, _("Correct."), submissions, result)
    if not result.error:
        feedback = " ".join(format_details(result))
        return GradebookEntry(student, Status.WRONG, feedback, submissions, result)
    reason = result.error.removeprefix(result.file).lstrip(": ")
    template = (
        _("Not graded: line {reason}.") if reason[0].isdigit() else _("Not graded: {reason}.")
    )
    feedback = " ".join(format_details(replace(result, error=template.format(reason=reason))))
    return GradebookEntry(student, Status.UNREADABLE, feedback, submissions, result)


def _explain_other_exercise(header: Mapping[str, str], assignment: Assignment) -> str | None:
    """Return a message if `header` states another kind or difficulty than `assignment`."""
    for key, value in ("kind", assignment.kind), ("difficulty", assignment.difficulty):
        if header.get(key, value) != value:
            message = _("The answer states another {key}: it was graded with --{key} {value}.")
            return message.format(key=key, value=value)
    return None
