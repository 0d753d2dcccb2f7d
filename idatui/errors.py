"""The errors that are shown to users, and helpers for their messages."""

from collections.abc import Collection
from itertools import islice
lazy from difflib import get_close_matches

from idatui.i18n import _

_MAX_QUOTED_LENGTH = 40
_MAX_LISTED_NAMES = 12


class InputError(ValueError):
    """An invalid file, flag or value. `str(error)` is one line: the location, then the cause.

    Attributes:
        message: The cause and the remedy, without the location.
        file: The file that holds the error, or None.
        line: The line number in `file`, from 1, or None.
    """

    def __init__(self, message: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.file = file
        self.line = line

    def __str__(self) -> str:
        if self.file is None:
            return self.message
        location = f"{self.file}:{self.line}" if self.line else self.file
        return f"{location}: {self.message}"

    def set_default_location(self, file: object, line: int | None = None) -> None:
        """Attach a location, unless the error already has one."""
        if self.file is None:
            self.file = str(file)
            self.line = self.line or line


class UserCodeError(InputError):
    """An exception, an invalid return value or a timeout in a problem that is written in Python."""


class AmbiguousFormatError(InputError):
    """A file with several interpretations. A command needs a flag; the tracer asks the user."""

    def __init__(
        self, message: str, question: str, interpretations: dict[str, dict[str, str]]
    ) -> None:
        """`interpretations` maps each answer to `question` to the flags that select it."""
        super().__init__(message)
        self.question = question
        self.interpretations = interpretations


def get_error_reason(error: Exception) -> str:
    """Return the operating system's message for `error`, translated if it is a common one."""
    return _(getattr(error, "strerror", None) or str(error))


def quote_value(text: str) -> str:
    """Return `text` in quotes, truncated to fit a one-line message."""
    if len(text) > _MAX_QUOTED_LENGTH:
        text = text[: _MAX_QUOTED_LENGTH - 3] + "..."
    return f"'{text}'"


def suggest_alternative(word: str, known: Collection[str]) -> str:
    """Return a hint with the closest match for `word` in `known`, or else a list of `known`."""
    if matches := get_close_matches(word[:100], list(islice(known, 5000)), n=1):
        return _("did you mean {word}?").format(word=quote_value(matches[0]))
    return _("choose from {choices}").format(choices=format_name_list(known))


def format_name_list(names: Collection[str]) -> str:
    """Return the first few of `names`, separated by commas."""
    items = [name[:_MAX_QUOTED_LENGTH] for name in islice(names, _MAX_LISTED_NAMES)]
    if len(names) > _MAX_LISTED_NAMES:
        items.append("...")
    return ", ".join(items)
