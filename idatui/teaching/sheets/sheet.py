"""One student's exercise, with the run that solves it."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from idatui.cooperative import run_to_completion
from idatui.core.step import TERMINAL_KINDS, Step
from idatui.documents.document import Document
from idatui.errors import InputError
from idatui.i18n import _, format_thousands
from idatui.report.exporters.model_answer import require_hand_traceable
from idatui.search import Search
from idatui.teaching.exercise_generator import require_short_run
from idatui.teaching.roster import Student

MAX_STEP_COUNT = 10_000


@dataclass(frozen=True)
class Sheet:
    student: Student
    document: Document
    search: Search[Any]
    steps: list[Step[Any]]


def create_sheet(student: Student, document: Document) -> Sheet:
    """Raise `InputError` if the run cannot be graded, or is too long for a key."""
    search = document.create_search()
    require_hand_traceable(search)
    run_to_completion(search.prepare_heuristic())
    require_short_run(search)
    stepper = search.create_stepper()
    steps = [stepper.step, *islice(stepper.iter_steps(), MAX_STEP_COUNT - 1)]
    if steps[-1].kind not in TERMINAL_KINDS:
        message = _(
            "with these options an exercise takes over {count} steps: "
            "use --difficulty easy, or other search options"
        )
        raise InputError(message.format(count=format_thousands(MAX_STEP_COUNT)))
    return Sheet(student, document, search, steps)
