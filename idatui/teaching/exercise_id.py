"""The seed, kind and difficulty that identify an exercise, and the title that states them."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from idatui.errors import InputError, quote_value, suggest_alternative
from idatui.i18n import _

DIFFICULTIES = ("easy", "normal", "hard")
DEFAULT_DIFFICULTY = "normal"
TITLE_PREFIX = "IDA* #"
_TITLE = re.compile(
    r"IDA\* ?#(?P<seed>[0-9A-Z]{1,40})(?: ?\((?P<kind>\w+), ?(?P<difficulty>\w+)\))?", re.IGNORECASE
)


class ExerciseId(NamedTuple):
    seed: str
    kind: str
    difficulty: str

    @property
    def has_original_format(self) -> bool:
        """Whether its file predates difficulties, and so must not state its kind or difficulty."""
        return self.difficulty == DEFAULT_DIFFICULTY and self.kind in ("board", "graph")

    @property
    def title(self) -> str:
        suffix = "" if self.has_original_format else f" ({self.kind}, {self.difficulty})"
        return TITLE_PREFIX + self.seed + suffix


def parse_title(title: str) -> dict[str, str]:
    """Return the `seed`, `difficulty` and, if stated, `kind` of an exercise's `title`.

    The result is empty if `title` is not that of an exercise.
    """
    if not (match := _TITLE.fullmatch(title.strip())):
        return {}
    fields = {key: value.lower() for key, value in match.groupdict().items() if value}
    return {"difficulty": DEFAULT_DIFFICULTY} | fields | {"seed": normalize_seed(match["seed"])}


def require_same_exercise(title: str, kind: str, header: Mapping[str, str]) -> None:
    """Raise `InputError` if an answer's `header` contradicts an exercise's `title` or `kind`."""
    if not (fields := parse_title(title)):
        return
    for key, expected in ({"seed": fields["seed"], "kind": kind} | fields).items():
        value = header.get(key, expected)
        if (normalize_seed(value) if key == "seed" else value) != expected:
            message = _("it answers another exercise, that of '{key}: {value}'")
            raise InputError(message.format(key=key, value=value))


def normalize_seed(seed: str) -> str:
    """Ignore letter case, and the leading zeros that spreadsheets remove from student numbers."""
    if not re.fullmatch(r"#?[0-9A-Za-z]{1,40}", seed := seed.strip()):
        raise InputError(
            _("{value} is not a seed: use digits and letters, such as a student number").format(
                value=quote_value(seed)
            )
        )
    return seed.upper().lstrip("#0") or "0"


def validate_choice(option: str, value: str, choices: Collection[str]) -> str:
    """Return `value` in lowercase. Raise `InputError` if it is not one of `choices`."""
    if (value := value.lower()) not in choices:
        message = _("{option} cannot be {value}: {hint}")
        hint = suggest_alternative(value, choices)
        raise InputError(message.format(option=option, value=quote_value(value), hint=hint))
    return value
