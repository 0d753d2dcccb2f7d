"""The `exercise` command."""

import sys

import click

from idatui.cli.arguments import (
    Flag,
    LocalizedCommand,
    add_search_options,
    get_flag_values,
)
from idatui.cli.output import (
    EXIT_SUCCESS,
    print_diagnostic,
    print_lines,
)
from idatui.errors import InputError
from idatui.i18n import _
from idatui.loading import format_document
lazy from idatui.teaching.exercise_generator import (
    generate_exercise,
    require_short_run,
)


@click.command(
    "exercise", LocalizedCommand, help=_("Print a problem small enough to trace by hand.")
)
@click.option("--seed", metavar="N", help=_("Any digits and letters, such as a student number."))
@click.option(
    "--kind",
    metavar="board|graph|tiles",
    default="board",
    help=_("The problem kind: board by default."),
)
@click.option(
    "--difficulty", metavar="easy|normal|hard", default="normal", help=_("Normal by default.")
)
@add_search_options
def print_exercise(seed: str | None, kind: str, difficulty: str, **flags: Flag) -> int:
    if seed is None:
        raise InputError(_("give --seed N, such as a student number"))
    document = generate_exercise(seed, kind, get_flag_values(flags), difficulty=difficulty)
    require_short_run(document.create_search())
    print_lines(format_document(document).splitlines())
    if sys.stdout.isatty():
        print_diagnostic(
            _("to open it, add '> {file}' and then give idatui that file").format(
                file=document.name + document.definition.SUFFIX
            )
        )
    return EXIT_SUCCESS
