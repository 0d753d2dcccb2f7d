"""Exit statuses and output. Results go to standard output, and all else to standard error."""

import os
import sys
from collections.abc import Iterable
from typing import Any

from idatui.i18n import _, format_thousands
from idatui.posix import exit_on_broken_pipe
lazy from idatui.core.formatting import format_count, sanitize_text
lazy from idatui.core.step import Step

EXIT_SUCCESS = 0
EXIT_FAILURE = 1
EXIT_BAD_INPUT = 2
EXIT_LIMIT_REACHED = 3
EXIT_INTERRUPTED = 130


def print_lines(lines: Iterable[str]) -> None:
    exit_on_broken_pipe()
    sys.stdout.writelines(line + "\n" for line in lines)
    sys.stdout.flush()


def print_diagnostic(message: str) -> None:
    print(f"idatui: {sanitize_text(message)}", file=sys.stderr)


def show_status(text: str) -> None:
    """Overwrite the status line with `text`, if standard error is a terminal."""
    if sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
        print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)


def clear_status() -> None:
    show_status("")


def show_progress(step: Step[Any]) -> None:
    show_status(
        _("Counting: {steps} steps, iteration {iteration}").format(
            steps=format_count(step.number, 30), iteration=format_thousands(step.iteration)
        )
    )
