"""The command group and the search commands. Each command returns its exit status."""

import gc
import math
import os
import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import click

from idatui.algorithms.termination_messages import describe_stop_reason
from idatui.analysis.solve import solve
from idatui.cli.arguments import (
    DefaultCommandGroup,
    Flag,
    add_search_options,
    create_max_seconds_option,
    file_argument,
    find_problem,
    get_flag_values,
    open_problem,
    parse_count_flag,
    reopen_terminal_input,
)
from idatui.cli.check_command import check_answers
from idatui.cli.output import (
    EXIT_FAILURE,
    EXIT_LIMIT_REACHED,
    EXIT_SUCCESS,
    clear_status,
    print_diagnostic,
    print_lines,
    show_progress,
    show_status,
)
from idatui.cli.program_commands import judge_programs
from idatui.cli.sheet_command import write_sheets
from idatui.cli.teaching_commands import print_exercise
from idatui.cooperative import SlicedJob, SlicedTask, run_to_completion
from idatui.core.formatting import sanitize_text
from idatui.core.limits import StopReason
from idatui.core.result import Result
from idatui.core.step import STOPPED, TERMINAL_KINDS, Step
from idatui.errors import AmbiguousFormatError, InputError
from idatui.examples import get_bundled_examples, get_example_description
from idatui.i18n import _, format_thousands
from idatui.navigation import create_timeline
from idatui.navigation.timeline import Timeline, require_step
from idatui.report.exporters import DEFAULT_STEPS, EXPORT_FORMATS, SVG_FORMAT, export_steps
from idatui.report.result import (
    format_heading,
    format_outcome_lines,
    format_result_json,
    format_totals_lines,
)
from idatui.report.table import LINE_WIDTH
lazy from idatui.analysis.comparison import ComparisonEntry, run_comparison
lazy from idatui.analysis.heuristic_audit import audit_heuristic
lazy from idatui.report.comparison import format_comparison_json, format_comparison_lines
lazy from idatui.report.figures import render_cursor_svg
lazy from idatui.report.heuristic_audit import format_audit_json, format_audit_lines
lazy from idatui.tui.app import run_tracer

_EXIT_STATUSES = frozendict(found=EXIT_SUCCESS, no_path=EXIT_FAILURE, stopped=EXIT_LIMIT_REACHED)


@click.group(
    cls=DefaultCommandGroup,
    context_settings={"help_option_names": ["-h", "--help"]},
    options_metavar=_("[OPTIONS]"),
    subcommand_metavar=_("[FILE | COMMAND]"),
    help=_(
        "Step through IDA*. FILE is a board, graph, puzzle, PDDL or Python file, "
        "or the name of a bundled problem."
    ),
)
@click.version_option(package_name="idatui", message="%(prog)s %(version)s")
@click.option("--lang", metavar="en|es", help=_("The language: that of the locale by default."))
def idatui(lang: None) -> None:
    """`main` has already applied and removed `--lang`."""


@idatui.command("open", hidden=True, help=_("Open FILE in the tracer."))
@file_argument(required=False)
@click.option("--step", metavar="N", default="1", help=_("Open at this step."))
@click.option("--ascii", "ascii_only", is_flag=True, help=_("Draw with ASCII characters only."))
@add_search_options
def open_tracer(file: str | None, step: str, ascii_only: bool, **flags: Flag) -> int:
    path = find_problem(file) if file else next(iter(get_bundled_examples().values()))
    step_number = parse_count_flag("step", step)
    if file == "-":
        reopen_terminal_input()
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        with suppress(AmbiguousFormatError):
            open_problem(str(path), flags)  # An error in the file is reported first.
        raise InputError(_("the tracer needs a terminal: for plain text, use 'idatui trace FILE'"))
    gc.disable()  # Collections during the import of Textual would delay the first frame.
    return run_tracer(path, get_flag_values(flags), step_number, ascii_only)


@idatui.command("list", help=_("List the bundled problems, and what each teaches."))
def list_examples() -> int:
    width = max(map(len, get_bundled_examples())) + 2
    for name, path in get_bundled_examples().items():
        description = ". ".join(get_example_description(path))
        print_lines(
            textwrap.wrap(
                description,
                LINE_WIDTH,
                initial_indent=name.ljust(width),
                subsequent_indent=" " * width,
            )
        )
    return EXIT_SUCCESS


@idatui.command("solve", help=_("Print the result, and a row for each iteration."))
@file_argument()
@click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object."))
@create_max_seconds_option(_("The timeout in seconds: 30 by default, and 0 for none."), 30)
@add_search_options
def solve_file(file: str, as_json: bool, max_seconds: float, **flags: Flag) -> int:
    document, search = open_problem(file, flags)
    is_outcome_printed = False

    def print_outcome(result: Result[Any]) -> None:
        nonlocal is_outcome_printed
        if not (as_json or is_outcome_printed):
            clear_status()
            print_lines([format_heading(document), *format_outcome_lines(search, result)])
            is_outcome_printed = True

    result = solve(
        search, max_seconds, show_progress, print_outcome if sys.stdout.isatty() else None
    )
    clear_status()
    print_outcome(result)
    if as_json:
        print_lines([format_result_json(result)])
    else:
        print_lines(format_totals_lines(result))
    if result.status == "found" and result.steps is None:
        print_diagnostic(_("--max-seconds 0 counts the steps without a time limit"))
    if result.stopped_by is StopReason.TIME:
        if (
            "repeats" in document.options
            and search.supports_subtree_counting
            and search.is_enumerable
        ):
            print_diagnostic(_("--repeats table may let this run finish in time"))
        message = _("stopped after {seconds:g} s; --max-seconds 0 removes the limit")
        print_diagnostic(message.format(seconds=max_seconds))
    return _EXIT_STATUSES[result.status]


@idatui.command("trace", help=_("Print or export the steps."))
@file_argument()
@click.option("--from", "first", metavar="N", default="1", help=_("Begin at this step."))
@click.option(
    "--steps", metavar="K|all", help=_("The number of steps to print: 10,000 by default.")
)
@click.option(
    "--format",
    "format_name",
    metavar="F",
    type=click.Choice(list(EXPORT_FORMATS), case_sensitive=False),
    default="text",
    help=f"{', '.join(EXPORT_FORMATS)}. " + _("The output format: text by default."),
)
@click.option("--lists", is_flag=True, help=_("In text, add OPEN and CLOSED after each expansion."))
@add_search_options
def trace_file(
    file: str, first: str, steps: str | None, format_name: str, lists: bool, **flags: Flag
) -> int:
    max_step_count = _parse_step_count(steps)
    first_number = parse_count_flag("from", first)
    document, search = open_problem(file, flags)
    timeline = create_timeline(search, is_single_pass=True)
    if format_name == SVG_FORMAT.name:
        if steps is not None and max_step_count > 1:
            raise InputError(_("an SVG figure shows one step: choose it with --from"))
        cursor = _run_seek(timeline, timeline.create_cursor_at(first_number))
        require_step(cursor.step, first_number)
        svg = render_cursor_svg(document, search, cursor)
        # An XML file without a declaration is UTF-8, which standard output may not be.
        print_lines([svg.encode("ascii", "xmlcharrefreplace").decode()])
        return EXIT_SUCCESS
    remaining_steps = _run_seek(timeline, timeline.iter_steps_from(first_number))
    last_step = next(remaining_steps)
    previous_step = None
    require_step(last_step, first_number)

    def iter_requested_steps() -> Iterator[Step[Any]]:
        nonlocal previous_step, last_step
        yield last_step
        for step in remaining_steps:
            if step.number - first_number >= max_step_count:
                break
            previous_step = last_step
            last_step = step
            yield step

    heading = format_heading(document)
    print_lines(
        export_steps(format_name, search, heading, iter_requested_steps(), with_lists=lists)
    )
    if steps is None and last_step.kind not in TERMINAL_KINDS:
        message = _("stopped after {steps} steps; '--steps all' prints every one")
        print_diagnostic(message.format(steps=format_thousands(max_step_count)))
        return EXIT_LIMIT_REACHED
    if last_step.kind is STOPPED and previous_step is not None:
        print_diagnostic(describe_stop_reason(search.limits.get_stop_reason(previous_step)))
    return EXIT_SUCCESS


def _run_seek[T](timeline: Timeline[Any], task: SlicedTask[T]) -> T:
    job = SlicedJob(task)
    while not job.run_slice(0.25):
        show_progress(timeline.last_counted_step)
    clear_status()
    return job.value


def _parse_step_count(text: str | None) -> float:
    if text is None:
        return DEFAULT_STEPS
    return math.inf if text.lower() == "all" else parse_count_flag("steps", text)


@idatui.command("compare", help=_("Compare algorithms, heuristics or roundings."))
@file_argument()
@click.option(
    "--by",
    metavar="algorithm|heuristic|rounding",
    type=click.Choice(["algorithm", "heuristic", "rounding"], case_sensitive=False),
    default="algorithm",
    help=_("What to vary: the algorithm by default."),
)
@click.option("--json", "as_json", is_flag=True, help=_("Print a JSON list."))
@create_max_seconds_option(
    _("The timeout in seconds: 5 by default, 10 for a puzzle, and 0 for none.")
)
@add_search_options
def compare_file(
    file: str, by: str, as_json: bool, max_seconds: float | None, **flags: Flag
) -> int:
    document, _search = open_problem(file, flags, strict=False)
    entries = [
        ComparisonEntry(name, variant.create_search())
        for name, variant in document.get_variants(by).items()
    ]
    job = SlicedJob(run_comparison(entries, max_seconds))
    while not job.run_slice(0.25):
        finished_count = sum(entry.result is not None for entry in entries)
        message = _("Comparing: {count} of {total} finished")
        show_status(message.format(count=finished_count, total=len(entries)))
    clear_status()
    if as_json:
        print_lines([format_comparison_json(entries, by)])
    else:
        title = sanitize_text(document.title or document.name)
        print_lines([title, *format_comparison_lines(entries)])
    # The least exit status is that of the most conclusive result.
    return min(_EXIT_STATUSES[entry.result.status] for entry in entries if entry.result)


@idatui.command("audit", help=_("Check that the heuristic is admissible and consistent."))
@file_argument()
@click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object."))
@add_search_options
def audit_file(file: str, as_json: bool, **flags: Flag) -> int:
    document, search = open_problem(file, flags)
    document.require_option("heuristic")
    audit = run_to_completion(audit_heuristic(search))
    if as_json:
        print_lines([format_audit_json(audit)])
    else:
        print_lines([format_heading(document), *format_audit_lines(audit)])
    return EXIT_FAILURE if audit.overestimates or audit.inconsistencies else EXIT_SUCCESS


idatui.add_command(print_exercise)
idatui.add_command(write_sheets)
idatui.add_command(check_answers)
idatui.add_command(judge_programs)
