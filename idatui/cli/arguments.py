"""Command-line parsing: the shared options, and the loading of a problem from them."""

import math
import os
import sys
from collections.abc import Callable, Collection
from functools import partial
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

import click

from idatui.cli.output import clear_status, print_diagnostic, show_status
from idatui.cooperative import SlicedJob
from idatui.core.formatting import parse_count
from idatui.documents.document import Document
from idatui.documents.source_file import READING_FLAGS, STANDARD_INPUT, read_text
from idatui.domains import INPUT_FORMATS, PROBLEM_KINDS
from idatui.errors import InputError, quote_value, suggest_alternative
from idatui.examples import get_bundled_examples
from idatui.i18n import _
from idatui.loading import find_file, read_file, reject_inapplicable_flags
from idatui.options import OPTIONS
from idatui.report.result import format_preparation_status
from idatui.search import Search

type Flag = tuple[str, ...] | bool
type Flags = dict[str, Flag]

file_argument = partial(click.argument, "file", metavar=_("FILE"))


class LocalizedCommand(click.Command):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.options_metavar = _("[OPTIONS]")

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Reject `--goal --json`, in which click would take `--json` as the value of `--goal`."""
        options = {
            flag: param
            for param in self.get_params(ctx)
            if isinstance(param, click.Option)
            for flag in param.opts
        }
        for flag, following in pairwise([*takewhile(lambda arg: arg != "--", args), None]):
            takes_value = flag in options and not options[flag].is_flag
            if takes_value and (following is None or following.partition("=")[0] in options):
                raise InputError(_("{flag} requires a value").format(flag=flag))
        return super().parse_args(ctx, args)


class _HeuristicOption(click.Option):
    """Lists its values only when help is shown, because that imports every problem kind."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        record = super().get_help_record(ctx)
        if record is None:
            return None
        usage, help_text = record
        return usage, _prepend_choices([*get_heuristic_names(), _("FILE") + ".py"], help_text)


def get_heuristic_names() -> list[str]:
    names = [name for kind in PROBLEM_KINDS.values() for name in kind.get_heuristics()]
    return list(dict.fromkeys(["auto", *names]))


def _prepend_choices(choices: Collection[str], help_text: str) -> str:
    return f"{', '.join(choices)}. {help_text}" if choices else help_text


def add_search_options[Function: Callable[..., int]](command: Function) -> Function:
    """Add a flag to `command` for each of `OPTIONS` and `READING_FLAGS`."""
    flags = {
        name: (option.metavar, _prepend_choices(option.choices, _(option.help)))
        for name, option in OPTIONS.items()
    }
    for name, (metavar, help_text) in READING_FLAGS.items():
        choices = INPUT_FORMATS.keys() if name == "input-format" else ()
        flags[name] = metavar, _prepend_choices(choices, _(help_text))
    for name, (metavar, help_text) in reversed(flags.items()):
        if metavar:
            option_class = _HeuristicOption if name == "heuristic" else click.Option
            add_option = click.option(
                f"--{name}", cls=option_class, metavar=_(metavar), multiple=True, help=help_text
            )
        else:
            add_option = click.option(f"--{name}", is_flag=True, help=help_text)
        command = add_option(command)
    return command


def create_max_seconds_option[Function: Callable[..., int]](
    help_text: str, default: float | None = None
) -> Callable[[Function], Function]:
    return click.option(
        "--max-seconds",
        metavar="S",
        type=float,
        default=default,
        callback=_validate_max_seconds,
        help=help_text,
    )


def _validate_max_seconds(context: object, option: object, seconds: float | None) -> float | None:
    if seconds is not None and not seconds >= 0:  # Also rejects NaN.
        raise InputError(_("--max-seconds must be 0 or more"))
    return math.inf if seconds == 0 else seconds


def get_flag_values(flags: Flags) -> dict[str, str]:
    """Return the text of each given flag. Repeated goals accumulate; otherwise the last wins."""
    return {
        name.replace("_", "-"): _format_flag(name, values)
        for name, values in flags.items()
        if values
    }


def _format_flag(name: str, values: Flag) -> str:
    if isinstance(values, bool):
        return ""
    return "; ".join(values) if name == "goal" else values[-1]


def find_problem(file: str) -> Path:
    path = find_file(file)
    if path in get_bundled_examples().values() and file != path.name and os.path.isfile(path.name):
        print_diagnostic(
            _("using the bundled {name}; for your own copy, give {file}").format(
                name=file, file=path.name
            )
        )
    return path


def reopen_terminal_input() -> None:
    """Read the problem from standard input, and then connect that to the terminal for the keys."""
    read_text(STANDARD_INPUT)
    try:
        descriptor = os.open(os.ttyname(sys.stdout.fileno()), os.O_RDWR)
    except AttributeError, OSError:  # Windows has no `os.ttyname`.
        message = _(
            "the tracer cannot reopen the terminal after reading standard input: "
            "give a file, or use 'idatui trace -'"
        )
        raise InputError(message) from None
    os.dup2(descriptor, 0)
    os.close(descriptor)


def open_problem(file: str, flags: Flags, *, strict: bool = True) -> tuple[Document, Search[Any]]:
    """Load `file` and prepare its heuristic. `strict` rejects the flags that do not apply."""
    flag_values = get_flag_values(flags)
    document = read_file(find_problem(file), flag_values, allow_execution=True)
    reject_inapplicable_flags(document, flag_values if strict else {})
    try:
        search = document.create_search()
    except InputError as error:
        error.set_default_location(STANDARD_INPUT if file == "-" else file)
        raise
    if not search.is_enumerable:
        preparation = SlicedJob(search.prepare_heuristic())
        while not preparation.run_slice(0.2):
            show_status(format_preparation_status(search))
        clear_status()
    return document, search


def parse_count_flag(flag: str, text: str) -> int:
    try:
        return parse_count(text)
    except InputError as error:
        raise InputError(f"--{flag}: {error}") from None


class DefaultCommandGroup(click.Group):
    """`idatui FILE` is `idatui open FILE`, and flags may come before a command."""

    command_class = LocalizedCommand

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first_arg = args[0] if args else ""
        command_names = [name for name in self.commands if name != "open"]
        command_name = next((arg for arg in args if arg in command_names), None)
        if first_arg == "help" and not os.path.exists(first_arg):
            args = [*args[1:2], "--help"]
        elif first_arg.startswith("--") and command_name:
            args.remove(command_name)
            args.insert(0, command_name)
        elif first_arg not in (*self.commands, "-h", "--help", "--version"):
            # `open` takes one FILE, so two positional arguments indicate a misspelled command.
            if len(args) > 1 and not any(arg.startswith("-") for arg in args[:2]):
                hint = suggest_alternative(first_arg, command_names)
                message = _("{word} is not a command: {hint}")
                raise InputError(message.format(word=quote_value(first_arg), hint=hint))
            args = ["open", *args]
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        params = [*self.commands["open"].params[1:], *self.get_params(ctx)]  # All but FILE.
        with formatter.section(_("Options")):
            formatter.write_dl([row for param in params if (row := param.get_help_record(ctx))])
