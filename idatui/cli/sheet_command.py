"""The `sheet` command."""

from pathlib import Path

import click

from idatui.cli.arguments import Flag, LocalizedCommand, add_search_options, get_flag_values
from idatui.cli.output import EXIT_SUCCESS, print_lines
from idatui.core.formatting import sanitize_text
from idatui.errors import InputError
from idatui.i18n import _, format_thousands, ngettext
lazy from idatui.teaching.exercise_id import DEFAULT_DIFFICULTY
lazy from idatui.teaching.roster import read_roster
lazy from idatui.teaching.sheets import KEY_PATH, PROBLEMS_PATH, SHEETS_PATH, render_class_files
lazy from idatui.teaching.sheets.output_directory import write_files


@click.command("sheet", LocalizedCommand, help=_("Write a class's printable exercises and key."))
@click.argument("roster", metavar=_("ROSTER"))
@click.option("--output", metavar=_("DIRECTORY"), help=_("Where to write the files."))
@click.option(
    "--assignment",
    metavar=_("NAME"),
    default="",
    help=_("The title. A student's seed is this name followed by the id."),
)
@click.option(
    "--kind",
    metavar="board|graph|tiles",
    default="board",
    help=_("The problem kind: board by default."),
)
@click.option(
    "--difficulty", metavar="easy|normal|hard", help=_("The difficulty: normal by default.")
)
@click.option("--force", is_flag=True, help=_("Overwrite files that have other contents."))
@add_search_options
def write_sheets(
    roster: str,
    output: str | None,
    assignment: str,
    kind: str,
    difficulty: str | None,
    force: bool,
    **flags: Flag,
) -> int:
    if not output:
        raise InputError(_("give --output DIRECTORY, for the sheets, the key and the problems"))
    students = read_roster(Path(roster))
    difficulty = (difficulty or DEFAULT_DIFFICULTY).lower()
    texts = render_class_files(students, assignment, kind, difficulty, get_flag_values(flags))
    output_directory = Path(output)
    write_files(output_directory, texts, may_overwrite=force)
    message = ngettext(
        "Wrote {count} sheet to {sheets}, its solution to {key} and its problem to {problems}.",
        "Wrote {count} sheets to {sheets}, the solutions to {key} and the problems to {problems}.",
        len(students),
    ).format(
        count=format_thousands(len(students)),
        sheets=output_directory / SHEETS_PATH,
        key=output_directory / KEY_PATH,
        problems=output_directory / PROBLEMS_PATH,
    )
    print_lines([sanitize_text(message)])
    return EXIT_SUCCESS
