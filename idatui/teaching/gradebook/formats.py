"""A gradebook as text, JSON and CSV, and in the layouts that Moodle and Canvas import."""

import csv
import html
import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from idatui.core.formatting import sanitize_text
from idatui.errors import InputError
from idatui.i18n import N_, _
from idatui.teaching.grade_report import GradeResult, serialize_result, wrap_detail
from idatui.teaching.gradebook.grading import Gradebook, Status
from idatui.teaching.roster import get_column_key

_STATUS_LABELS = frozendict(
    {
        Status.CORRECT: N_("correct"),
        Status.WRONG: N_("wrong"),
        Status.UNREADABLE: N_("unreadable"),
        Status.MISSING: N_("missing"),
        Status.SEED_MISMATCH: N_("seed mismatch"),
        Status.DUPLICATE: N_("duplicate"),
    }
)
UNMATCHED_MESSAGE = N_("its path and seed identify no single student of the roster")
# In many locales, a spreadsheet also starts a cell after a semicolon.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@])')
_MOODLE_COLUMNS = ("Identifier", "Grade", "Last modified (grade)")

type _Row = Sequence[str | int | None]


def format_gradebook_lines(gradebook: Gradebook) -> Iterator[str]:
    for entry in gradebook.entries:
        student = f"{entry.student.id} {entry.student.name}".rstrip()
        score = "" if entry.score is None else f", {entry.score}"
        yield sanitize_text(f"{student}: {_(_STATUS_LABELS[entry.status])}{score}")
        if entry.status not in (Status.CORRECT, Status.MISSING):
            yield from (f"  {sanitize_text(file)}" for file in entry.files)
            yield from wrap_detail(entry.feedback)
    counts = Counter(entry.status for entry in gradebook.entries)
    yield ""
    yield " ".join(
        f"{_(label).capitalize()}: {counts[status]}." for status, label in _STATUS_LABELS.items()
    )


def format_gradebook_json(gradebook: Gradebook) -> str:
    objects = [
        serialize_result(entry.result or GradeResult(""))
        | {
            "file": entry.files[0] if entry.files else None,
            "correct": entry.status is Status.CORRECT,
            "id": entry.student.id,
            "status": entry.status,
            "score": entry.score,
            "feedback": entry.feedback,
            "files": list(entry.files),
        }
        for entry in gradebook.entries
    ]
    objects += [
        serialize_result(GradeResult(file, error=UNMATCHED_MESSAGE))
        | {"id": None, "status": "unmatched", "feedback": "", "files": [file]}
        for file in gradebook.unmatched_files
    ]
    return json.dumps(objects)


def format_gradebook_csv(gradebook: Gradebook, layout: str) -> list[str]:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerows(map(_escape_cell, row) for row in CSV_LAYOUTS[layout](gradebook))
    return buffer.getvalue().splitlines()


def _escape_cell(value: str | int | None) -> str:
    return _FORMULA_START.sub(r"\1'", sanitize_text("" if value is None else str(value)))


def _iter_plain_rows(gradebook: Gradebook) -> Iterator[_Row]:
    yield "id", "status", "score", "feedback"
    for entry in gradebook.entries:
        yield entry.student.id, entry.status, entry.score, entry.feedback


def _iter_canvas_rows(gradebook: Gradebook) -> Iterator[_Row]:
    _require_columns(gradebook, "canvas", ("ID", "Section"))
    yield "Student", "ID", "Section", gradebook.assignment.name or "idatui"
    yield "Points Possible", "", "", 100
    for entry in gradebook.entries:
        yield entry.student.name, entry.student.id, entry.student.get_cell("section"), entry.score


def _iter_moodle_rows(gradebook: Gradebook) -> Iterator[_Row]:
    """Repeat the worksheet's grade where a person must decide, so that the upload keeps it."""
    _require_columns(gradebook, "moodle", _MOODLE_COLUMNS)
    maximum = gradebook.entries[0].student.get_cell("maximumgrade") or "100"
    if not re.fullmatch(r"100([.,]0+)?", maximum):
        raise InputError(_("scores are out of 100: set the assignment's maximum grade to 100"))
    yield *_MOODLE_COLUMNS, "Feedback comments"
    for entry in gradebook.entries:
        identifier, grade, modified = (
            entry.student.get_cell(get_column_key(name)) or "" for name in _MOODLE_COLUMNS
        )
        score = grade if entry.score is None else entry.score
        yield identifier, score, modified.strip("-"), html.escape(entry.feedback, quote=False)


def _require_columns(gradebook: Gradebook, layout: str, column_names: Sequence[str]) -> None:
    for name in column_names:
        if gradebook.entries[0].student.get_cell(get_column_key(name)) is None:
            message = _("--csv-layout {layout} needs that site's roster, with the column '{name}'")
            raise InputError(message.format(layout=layout, name=name))


CSV_LAYOUTS = frozendict(plain=_iter_plain_rows, moodle=_iter_moodle_rows, canvas=_iter_canvas_rows)
