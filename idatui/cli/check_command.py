"""The `check` command."""

import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

import click

from idatui.cli.arguments import (
    Flag,
    LocalizedCommand,
    add_search_options,
    get_flag_values,
    open_problem,
)
from idatui.cli.output import (
    EXIT_BAD_INPUT,
    EXIT_FAILURE,
    EXIT_SUCCESS,
    print_diagnostic,
    print_lines,
)
from idatui.errors import InputError
from idatui.i18n import _, override_language
lazy from idatui.teaching.answers.answer_file import AnswerFile
lazy from idatui.teaching.exercise_id import (
    DEFAULT_DIFFICULTY,
    validate_choice,
)
lazy from idatui.teaching.grade_report import (
    confirm_grader,
    create_grader,
    format_grade_lines,
    format_grades_json,
    grade_submission,
)
lazy from idatui.teaching.gradebook.formats import (
    CSV_LAYOUTS,
    UNMATCHED_MESSAGE,
    format_gradebook_csv,
    format_gradebook_json,
    format_gradebook_lines,
)
lazy from idatui.teaching.gradebook.grading import (
    Assignment,
    Gradebook,
    Status,
    create_gradebook,
)
lazy from idatui.teaching.gradebook.omitted_flags import reject_omitted_flags
lazy from idatui.teaching.grader import Grader
lazy from idatui.teaching.roster import read_roster
lazy from idatui.teaching.submissions import read_submissions

type _GraderSelector = Callable[[AnswerFile], Grader]


@click.command("check", LocalizedCommand, help=_("Grade hand traces of FILE, or of exercises."))
@click.argument("files", nargs=-1, metavar=_("[FILE] ANSWER..."))
@click.option(
    "--exercises",
    is_flag=True,
    help=_("In place of FILE: each answer names its own with 'seed:' and 'kind:' lines."),
)
@click.option("--roster", metavar=_("FILE"), help=_("Grade each student of this CSV file."))
@click.option("--assignment", metavar=_("NAME"), help=_("The name that the sheets were made with."))
@click.option(
    "--kind",
    metavar="board|graph|tiles",
    help=_("The problem kind: board by default. Without --roster, an answer may name another."),
)
@click.option(
    "--difficulty", metavar="easy|normal|hard", help=_("The difficulty: normal by default.")
)
@click.option("--csv", "as_csv", is_flag=True, help=_("Print a CSV row for each student."))
@click.option(
    "--csv-layout",
    metavar="plain|moodle|canvas",
    help=_("Print the CSV for the site that exported the roster."),
)
@click.option("--json", "as_json", is_flag=True, help=_("Print a JSON list."))
@add_search_options
def check_answers(
    files: tuple[str, ...],
    *,
    exercises: bool,
    roster: str | None,
    assignment: str | None,
    kind: str | None,
    difficulty: str | None,
    as_csv: bool,
    csv_layout: str | None,
    as_json: bool,
    **flags: Flag,
) -> int:
    if len(files) < (1 if exercises else 2):
        raise InputError(_("give a problem and then the answers, or --exercises and the answers"))
    if not exercises:
        _reject_flags({"kind": kind, "difficulty": difficulty, "roster": roster}, "exercises")
    if not roster:
        _reject_flags({"assignment": assignment, "csv": as_csv, "csv-layout": csv_layout}, "roster")
    if as_csv or csv_layout:
        csv_layout = validate_choice("csv-layout", csv_layout or "plain", CSV_LAYOUTS)
        if as_json:
            raise InputError(_("give --csv or --json, not both"))
    if not exercises:
        document, _search = open_problem(files[0], flags)
        select_grader = partial(confirm_grader, create_grader(document))
        return _check_files(files[1:], select_grader, as_json=as_json)

    settings = Assignment(
        assignment or "",
        (kind or "board").lower(),
        (difficulty or DEFAULT_DIFFICULTY).lower(),
        get_flag_values(flags),
    )
    settings.create_grader("0")  # So that an invalid flag is not reported as an error in an answer.
    if not roster:
        return _check_files(files, _create_exercise_selector(settings), as_json=as_json)
    students = read_roster(Path(roster))
    for file in files:
        if not os.path.exists(file):  # A mistyped path must not make its students missing.
            raise InputError(_("No such file or directory"), file)
    with override_language("en") if as_json else nullcontext():
        gradebook = create_gradebook(students, settings, read_submissions(files))
    exercise_flags = {"kind": kind, "difficulty": difficulty}
    reject_omitted_flags(gradebook, [name for name, value in exercise_flags.items() if not value])
    return _print_gradebook(gradebook, csv_layout, as_json=as_json)


def _reject_flags(values: dict[str, object], required_flag: str) -> None:
    for name, value in values.items():
        if value:
            message = _("--{flag} requires --{required}")
            raise InputError(message.format(flag=name, required=required_flag))


def _create_exercise_selector(assignment: Assignment) -> _GraderSelector:
    @lru_cache(maxsize=64)
    def get_grader(seed: str, kind: str) -> Grader:
        return replace(assignment, kind=kind).create_grader(seed)

    def select_grader(answer: AnswerFile) -> Grader:
        if not (seed := answer.header.get("seed")):
            raise InputError(_("it names no exercise: add a line such as 'seed: 1234'"))
        return confirm_grader(get_grader(seed, answer.header.get("kind", assignment.kind)), answer)

    return select_grader


def _check_files(files: Sequence[str], select_grader: _GraderSelector, *, as_json: bool) -> int:
    with override_language("en") if as_json else nullcontext():
        grades = [grade_submission(item, select_grader) for item in read_submissions(files)]
    print_lines([format_grades_json(grades)] if as_json else format_grade_lines(grades))
    if any(grade.error for grade in grades):
        return EXIT_BAD_INPUT
    return EXIT_SUCCESS if all(grade.is_correct for grade in grades) else EXIT_FAILURE


def _print_gradebook(gradebook: Gradebook, csv_layout: str | None, *, as_json: bool) -> int:
    if as_json:
        print_lines([format_gradebook_json(gradebook)])
    elif csv_layout:
        print_lines(format_gradebook_csv(gradebook, csv_layout))
    else:
        print_lines(format_gradebook_lines(gradebook))
    for file in gradebook.unmatched_files:
        print_diagnostic(f"{file}: {_(UNMATCHED_MESSAGE)}")
    statuses = [entry.status for entry in gradebook.entries if entry.submissions]
    if len(statuses) > 1 and Status.CORRECT not in statuses:
        print_diagnostic(
            _(
                "no answer is correct: check that --assignment, --kind, --difficulty and the "
                "search options are those that the sheets were made with"
            )
        )
    if gradebook.unmatched_files or any(entry.score is None for entry in gradebook.entries):
        return EXIT_BAD_INPUT
    is_all_correct = all(entry.status is Status.CORRECT for entry in gradebook.entries)
    return EXIT_SUCCESS if is_all_correct else EXIT_FAILURE
