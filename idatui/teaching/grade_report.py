"""The grades of a set of answers, as text and as JSON."""

import json
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from idatui.algorithms import ALGORITHMS
from idatui.core.formatting import sanitize_text
from idatui.documents.document import Document
from idatui.errors import InputError, format_name_list
from idatui.i18n import _
from idatui.report.table import LINE_WIDTH
from idatui.teaching.answers.answer_file import AnswerFile
from idatui.teaching.answers.model import AmbiguousAnswerError
from idatui.teaching.exercise_id import require_same_exercise
from idatui.teaching.first_mismatch import TraceMismatch
from idatui.teaching.frontier_grader import FrontierGrader
from idatui.teaching.grader import Diagnosis, Grader
from idatui.teaching.submissions import Submission


@dataclass(frozen=True)
class GradeResult:
    file: str
    exercise: str | None = None
    """The seed that the answer states, for comparison with the student's number."""
    mismatch: TraceMismatch | None = None
    diagnosis: Diagnosis | None = None
    error: str | None = None
    """Why the answer is unreadable."""
    ignored_lines: Sequence[int] = ()
    """The numbers of the lines that were skipped as remarks."""
    score: int | None = None
    """From 0 to 100, or None if the answer is unreadable."""

    @property
    def is_correct(self) -> bool:
        return not (self.mismatch or self.error)


def create_grader(document: Document) -> Grader:
    has_frontier = ALGORITHMS[document.settings.algorithm].capabilities.has_frontier
    return FrontierGrader(document) if has_frontier else Grader(document)


def has_correct_trace(grader: Grader, answer: AnswerFile) -> bool:
    try:
        return not grader.find_trace_mistake(
            answer.parse_answer(grader.notation, grader.READER_CLASS)
        )
    except InputError:
        return False


def confirm_grader(grader: Grader, answer: AnswerFile) -> Grader:
    """Return `grader`. Raise `InputError` if `answer` is that of another exercise."""
    header = answer.header
    # Above a correct trace, a line such as 'difficulty: easy' is only a remark.
    if header.keys() - {"seed"} and has_correct_trace(grader, answer):
        header = {key: value for key, value in header.items() if key == "seed"}
    require_same_exercise(grader.document.title, grader.document.definition.KIND, header)
    return grader


def grade_submission(
    submission: Submission, get_grader: Callable[[AnswerFile], Grader]
) -> GradeResult:
    file = submission.file
    try:
        answer_file = AnswerFile(submission)
        with answer_file.source.annotate_errors_with_location():
            grader = get_grader(answer_file)
        answer = answer_file.parse_answer(grader.notation, grader.READER_CLASS)
    except InputError as error:
        return GradeResult(file, error=str(error))
    seed = answer_file.header.get("seed", "").upper() or None
    try:
        mismatch = grader.find_trace_mistake(answer)
        diagnosis = grader.diagnose_answer(answer.entries) if mismatch else None
        mismatch = mismatch or grader.find_statement_mistake(answer)
    except AmbiguousAnswerError as error:
        error.set_default_location(answer_file.source.path)
        return GradeResult(file, seed, error=str(error), ignored_lines=answer.ignored_lines)
    score = grader.compute_partial_score(answer.entries) if mismatch else 100
    return GradeResult(
        file, seed, mismatch, diagnosis, ignored_lines=answer.ignored_lines, score=score
    )


def format_grade_lines(results: Sequence[GradeResult]) -> Iterator[str]:
    for result in results:
        seed = " (" + _("seed {seed}").format(seed=result.exercise) + ")" if result.exercise else ""
        yield sanitize_text(f"{result.file}{seed}: {_format_verdict(result)}")
        for paragraph in format_details(result):
            yield from wrap_detail(paragraph)
    if len(results) > 1:
        correct_count = sum(result.is_correct for result in results)
        unreadable_count = sum(bool(result.error) for result in results)
        wrong_count = len(results) - correct_count - unreadable_count
        yield ""
        yield _("Correct: {correct}. Wrong: {wrong}. Unreadable: {unreadable}.").format(
            correct=correct_count, wrong=wrong_count, unreadable=unreadable_count
        )


def format_details(result: GradeResult) -> list[str]:
    """Return the paragraphs that explain the verdict."""
    details = [result.error, result.diagnosis and result.diagnosis.message]
    if mismatch := result.mismatch:
        template = _("Iteration {iteration}: {summary}.")
        if mismatch.visit_number is not None:
            template = _("Visit {number}: {summary}.")
        summary = template.format(
            iteration=mismatch.iteration, number=mismatch.visit_number, summary=mismatch.summary
        )
        details.insert(0, f"{summary} {mismatch.explanation}")
    if result.ignored_lines:
        numbers = format_name_list([str(line) for line in result.ignored_lines])
        details.append(_("Ignored lines: {lines}.").format(lines=numbers))
    return [sanitize_text(str(paragraph)) for paragraph in details if paragraph]


def wrap_detail(paragraph: str) -> list[str]:
    return textwrap.wrap(paragraph, LINE_WIDTH, initial_indent="  ", subsequent_indent="  ")


def _format_verdict(result: GradeResult) -> str:
    if result.error:
        return _("unreadable")
    return _("correct") if result.is_correct else _("wrong")


def format_grades_json(results: Sequence[GradeResult]) -> str:
    return json.dumps([serialize_result(result) for result in results])


def serialize_result(result: GradeResult) -> dict[str, object]:
    first_mistake = None
    if mismatch := result.mismatch:
        first_mistake = {
            "iteration": mismatch.iteration,
            "expected": mismatch.expected,
            "given": mismatch.given,
            "why": mismatch.explanation,
        }
        if mismatch.visit_number is not None:
            first_mistake["visit"] = mismatch.visit_number
    diagnosis = result.diagnosis
    return {
        "file": result.file,
        "correct": result.is_correct,
        "score": result.score,
        "first_mistake": first_mistake,
        "diagnosis": diagnosis and diagnosis.message,
        "causes": diagnosis.causes if diagnosis else [],
        "seed": result.exercise,
        "error": result.error,
        "ignored_lines": list(result.ignored_lines),
    }
