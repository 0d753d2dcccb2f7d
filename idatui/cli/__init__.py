"""The command-line entry point. It reports every expected error as one line and an exit status."""

import gc
import gettext
import io
import os
import sys
from typing import NoReturn

import click

from idatui import i18n
from idatui.cli.output import EXIT_BAD_INPUT, EXIT_INTERRUPTED, print_diagnostic
from idatui.errors import InputError, get_error_reason

# Its help texts are translated on import, which must follow the selection of the language.
lazy from idatui.cli.commands import idatui
lazy from idatui.cli.completion import register_completers


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        args = _apply_language_option(sys.argv[1:])
        gc.disable()  # Imports create little garbage, so collections would only delay start-up.
        run_command = idatui.main
        if "_IDATUI_COMPLETE" in os.environ:
            register_completers()
        gc.freeze()
        gc.enable()
        status = run_command(args, prog_name="idatui", standalone_mode=False)
    except click.ClickException as error:
        print_diagnostic(" ".join(error.format_message().split()))
        status = EXIT_BAD_INPUT
    except InputError as error:
        print_diagnostic(str(error))
        status = EXIT_BAD_INPUT
    except OSError as error:  # For example, standard output is a file on a full disk.
        print_diagnostic(get_error_reason(error))
        os._exit(EXIT_BAD_INPUT)  # `sys.exit` would flush standard output and fail again.
    except click.Abort:
        status = EXIT_INTERRUPTED
    gc.freeze()  # Skips the final collection, which is slow after a large search.
    sys.exit(status)


def _apply_language_option(args: list[str]) -> list[str]:
    """Apply `--lang`, at any position before `--`, and return the other arguments."""
    _activate_language(i18n.get_locale_language())
    option = click.Option(["--lang"], type=click.Choice(i18n.LANGUAGES, case_sensitive=False))
    context_settings = {"ignore_unknown_options": True, "allow_extra_args": True}
    parser = click.Command(None, context_settings, params=[option], add_help_option=False)
    end_index = args.index("--") if "--" in args else len(args)
    context = parser.make_context("idatui", args[:end_index])
    if language := context.params["lang"]:
        _activate_language(language)
    return context.args + args[end_index:]


def _activate_language(language: str) -> None:
    i18n.set_language(language)
    # click translates its own messages with the global text domain and the environment.
    os.environ["LANGUAGE"] = language
    gettext.bindtextdomain(i18n.DOMAIN, i18n.LOCALE_DIRECTORY)
    gettext.textdomain(i18n.DOMAIN)
