"""The command `test`, which finds the bug in a student's search program."""

import os
from collections.abc import Sequence
from pathlib import Path
lazy from tempfile import mkdtemp

import click

from idatui.cli.arguments import (
    Flag,
    LocalizedCommand,
    add_search_options,
    create_max_seconds_option,
    find_problem,
    get_flag_values,
)
from idatui.cli.output import (
    EXIT_FAILURE,
    EXIT_SUCCESS,
    clear_status,
    print_diagnostic,
    print_lines,
    show_status,
)
from idatui.errors import InputError, get_error_reason
from idatui.i18n import _
lazy from idatui.teaching.program_testing.batch import iter_verdicts
lazy from idatui.teaching.program_testing.command_runner import split_command
lazy from idatui.teaching.program_testing.plan import Plan
lazy from idatui.teaching.program_testing.reports import (
    format_table_lines,
    format_verdict_lines,
    format_verdicts_csv,
    format_verdicts_json,
    save_counterexample,
)
lazy from idatui.teaching.program_testing.tester import Verdict


@click.command("test", LocalizedCommand, help=_("Find the bug in a search program."))
@click.argument("programs", nargs=-1, metavar=_("PROGRAM..."))
@click.option(
    "--problem",
    "problems",
    metavar=_("FILE"),
    multiple=True,
    help=_("Test on this problem, in place of the built-in graphs."),
)
@click.option(
    "--command",
    "commands",
    metavar=_("COMMAND"),
    multiple=True,
    help=_("In place of PROGRAM: a command line, in which {} is the problem file."),
)
@click.option("--results-only", is_flag=True, help=_("Do not check the expansions."))
@click.option("--save", metavar=_("DIRECTORY"), help=_("Save the counterexamples here."))
@click.option("--json", "as_json", is_flag=True, help=_("Print a JSON list."))
@click.option("--csv", "as_csv", is_flag=True, help=_("Print a CSV table."))
@create_max_seconds_option(
    _("The timeout of each run in seconds: 3 by default, 30 with --problem, and 0 for none.")
)
@add_search_options
def judge_programs(
    programs: tuple[str, ...],
    problems: tuple[str, ...],
    commands: tuple[str, ...],
    results_only: bool,
    save: str | None,
    as_json: bool,
    as_csv: bool,
    max_seconds: float | None,
    **flags: Flag,
) -> int:
    if bool(programs) == bool(commands):
        raise InputError(_("give either Python programs or --command"))
    if as_json and as_csv:
        raise InputError(_("give either --json or --csv"))
    for command in commands:
        split_command(command)
    programs = tuple(file for path in programs for file in _list_programs(path))
    if len(programs) == 1 and not os.path.isfile(programs[0]):
        raise InputError(_("{file}: no such file").format(file=programs[0]))
    plan = Plan(
        tuple(map(find_problem, problems)),
        frozendict(get_flag_values(flags)),
        checks_expansions=not results_only,
        max_seconds=max_seconds,
        is_command=bool(commands),
    )
    language = "en" if as_json else os.environ.get("LANGUAGE", "en")
    verdicts = []
    for verdict in iter_verdicts(programs or commands, plan, language):
        verdicts.append(verdict)
        message = _("Testing: {count} of {total} finished")
        show_status(message.format(count=len(verdicts), total=len(programs or commands)))
    clear_status()
    is_single_report = len(verdicts) == 1 and not (as_json or as_csv)
    saved_paths: list[Path | None] = [None] * len(verdicts)
    if save or is_single_report:
        saved_paths = _save_counterexamples(verdicts, Path(save or "."), plan.is_command)
    if as_json:
        print_lines([format_verdicts_json(verdicts)])
    elif as_csv:
        print_lines([format_verdicts_csv(verdicts)])
    elif is_single_report:
        print_lines(format_verdict_lines(verdicts[0], saved_paths[0]))
    else:
        print_lines(format_table_lines(verdicts, saved_paths))
    return EXIT_FAILURE if any(verdict.failure for verdict in verdicts) else EXIT_SUCCESS


def _list_programs(path: str) -> list[str]:
    """Return the Python files in `path` if it is a directory, and otherwise `path` itself."""
    if not os.path.isdir(path):
        return [path]
    if files := sorted(Path(path).glob("[!.]*.py")):
        return list(map(str, files))
    raise InputError(_("{directory}: the directory has no .py file").format(directory=path))


def _save_counterexamples(
    verdicts: Sequence[Verdict], directory: Path, is_command: bool
) -> list[Path | None]:
    paths = []
    for verdict in verdicts:
        stem = "counterexample"
        if len(verdicts) > 1 and not is_command:
            stem = f"{Path(verdict.file).stem}-{stem}"
        path = None
        if verdict.failure:
            try:
                path = save_counterexample(verdict.failure, directory, stem)
            except OSError as error:  # The verdicts are still reported.
                reason = get_error_reason(error)
                message = _("Could not write {file}: {reason}.")
                print_diagnostic(message.format(file=directory, reason=reason))
                directory = Path(mkdtemp(prefix="idatui-"))
                path = save_counterexample(verdict.failure, directory, stem)
        paths.append(path)
    return paths
