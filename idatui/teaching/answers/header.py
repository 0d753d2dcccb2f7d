"""The lines in which an answer names its exercise: `seed`, `kind`, `difficulty` or a title."""

import re

from idatui.errors import InputError
from idatui.i18n import _
from idatui.teaching.exercise_id import DIFFICULTIES, TITLE_PREFIX, parse_title

_KEYS = frozendict(seed="seed", kind="kind", difficulty="difficulty") | frozendict(
    semilla="seed", tipo="kind", dificultad="difficulty"
)
_SPANISH_VALUES = frozendict(
    tablero="board", grafo="graph", fichas="tiles", fácil="easy", difícil="hard"
)
_LABEL = re.compile(rf"\b({'|'.join(_KEYS)})[\s*]*+[:=][\s*]*+", re.IGNORECASE)
_COMMENT = re.compile(r"(?<!IDA\*) #.*", re.IGNORECASE)
_FIRST_ITERATION = re.compile(r"\s(?=\d++: )")
_PUNCTUATION = '*" \t;,.|'


class AnswerHeader:
    def __init__(self) -> None:
        self._labeled_fields: dict[str, str] = {}
        self._title_fields: dict[str, str] = {}

    @property
    def fields(self) -> dict[str, str]:
        """A labeled field overrides a title, which may be only the student's heading."""
        return self._title_fields | self._labeled_fields

    def parse_line(self, text: str) -> str:
        """Record the fields at the start of `text`, and return the rest of it."""
        if text.startswith(("#", "//")):
            return text
        label = _LABEL.search(text)
        if label and not re.search(r"\w", text[: label.start()]):
            return self._parse_fields(text, label)
        title_fields = parse_title(text.rpartition(":")[2].strip(_PUNCTUATION))
        if not title_fields or text.count(":") > 1:
            return text
        self._title_fields = self._title_fields or title_fields
        return ""

    def _parse_fields(self, text: str, first_label: re.Match[str]) -> str:
        """Text that is copied from a sheet may have all the fields, and the trace, on one line."""
        fields_text = _COMMENT.sub("", text[first_label.end() :])
        fields_text, *rest = _FIRST_ITERATION.split(fields_text, maxsplit=1)
        parts = [first_label[1], *_LABEL.split(fields_text)]
        keys = [_KEYS.get(label.lower(), "") for label in parts[::2]]
        values = parts[1::2]
        if len(keys) > 1 and keys[-1] == "difficulty":
            value, _space, trace = values[-1].partition(" ")
            if _normalize_value(value) in DIFFICULTIES:
                values[-1] = value
                rest.insert(0, trace)
        is_recorded = [self._record_field(*field) for field in zip(keys, values, strict=True)]
        return " ".join(rest).strip() if any(is_recorded) else text

    def _record_field(self, key: str, text: str) -> bool:
        """Return False if the field is only a remark, such as `difficulty: too much`."""
        value = _normalize_value(text)
        if key == "seed":
            title = value if value.startswith("ida*") else TITLE_PREFIX + value
            if not value.removeprefix("#").isalnum() and (title_fields := parse_title(title)):
                self._title_fields = title_fields
                value = title_fields["seed"].lower()
        elif key == "kind":
            value = _normalize_value(value.partition("(")[0])
        elif key != "difficulty" or value not in DIFFICULTIES:
            return False
        if self._labeled_fields.setdefault(key, value) != value:
            raise InputError(_("{key} is given twice: keep one").format(key=key))
        return True


def _normalize_value(text: str) -> str:
    value = text.strip(_PUNCTUATION).lower()
    return _SPANISH_VALUES.get(value, value)
