"""Shell completion. click provides the scripts and the protocol, and this module the candidates."""

import glob
import shlex
from collections.abc import Iterable

import click
from click.shell_completion import (
    BashComplete,
    CompletionItem,
    FishComplete,
    ShellComplete,
    ZshComplete,
    add_completion_class,
)

from idatui.cli.arguments import get_heuristic_names
from idatui.domains import INPUT_FORMATS
from idatui.examples import get_bundled_examples
from idatui.i18n import _
from idatui.options import OPTIONS

_DEFAULT_COMMAND = "open"


class _Completer(ShellComplete):
    """Replaces click's resolution, which has no default command and no global `--lang`."""

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem[str]]:
        assert isinstance(self.cli, click.Group)
        commands = self.cli.commands
        command_name = next((arg for arg in args if arg in commands), None)
        command = commands[command_name or _DEFAULT_COMMAND]
        params = [*command.get_params(click.Context(command)), *self.cli.params]
        options = {
            flag: param
            for param in params
            if isinstance(param, click.Option) and not param.hidden
            for flag in param.opts
        }
        # bash splits `--flag=value` into three words; zsh and fish pass it as one.
        args = [arg for arg in args if arg != "="]
        if incomplete.startswith("--") and "=" in incomplete:
            flag, _equals, value = incomplete.partition("=")
            items = _complete_value(options[flag], value) if flag in options else []
            return [
                CompletionItem(f"{flag}={item.value}") for item in items if item.type == "plain"
            ]
        if args and args[-1] in options and not options[args[-1]].is_flag:
            return _complete_value(options[args[-1]], incomplete.removeprefix("="))
        if incomplete.startswith("-"):
            return [CompletionItem(flag) for flag in options if flag.startswith(incomplete)]
        if not any(isinstance(param, click.Argument) for param in params):
            return []
        names = list(get_bundled_examples())
        if command_name is None:
            names = [name for name in commands if not commands[name].hidden] + names
        return _complete_names_and_files(names, incomplete)


def register_completers() -> None:
    for shell in (BashComplete, ZshComplete, FishComplete):
        add_completion_class(type(shell.__name__, (_Completer, shell), {}), shell.name)


def _complete_value(option: click.Option, incomplete: str) -> list[CompletionItem[str]]:
    name = option.opts[0].removeprefix("--")
    metavar = option.metavar or ""
    choices: Iterable[str] = ()
    if name == "heuristic":
        return _complete_names_and_files(get_heuristic_names(), incomplete, "*.py")
    if metavar in (_("FILE"), _("DIRECTORY")) or isinstance(option.type, click.Path):
        return [CompletionItem(incomplete, type="file")]
    if name == "input-format":
        choices = INPUT_FORMATS
    elif name in OPTIONS:
        choices = OPTIONS[name].choices
    elif isinstance(option.type, click.Choice):
        choices = option.type.choices
    elif "|" in metavar:  # In `K|all`, the uppercase word is a placeholder.
        choices = [word for word in metavar.split("|") if not word.isupper()]
    return [CompletionItem(choice) for choice in choices if choice.startswith(incomplete)]


def _complete_names_and_files(
    names: Iterable[str], incomplete: str, pattern: str = "*"
) -> list[CompletionItem[str]]:
    """bash cannot mix names with its own file completion, so it gets that only if none matches."""
    matches = [name for name in names if name.startswith(incomplete)]
    if not matches:
        return [CompletionItem(incomplete, type="file")]
    files = sorted(glob.glob(glob.escape(incomplete) + pattern))
    # The shell inserts a plain item verbatim, so it must not need quotes.
    matches += [file for file in files if shlex.quote(file) == file]
    return [CompletionItem(match) for match in dict.fromkeys(matches)]
