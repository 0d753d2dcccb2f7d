"""Normalization, parsing, validation and quoting of node names."""

import re
import unicodedata
from itertools import filterfalse

from idatui.errors import InputError, quote_value
from idatui.i18n import _

QUOTED_NAME = r'"(?:[^"\\]|\\.)*"'
DOUBLE_QUOTES = "\u201c\u201d\u201e\u201f\u00ab\u00bb"
"""The typographic forms of the double quote."""
TYPOGRAPHIC_QUOTED_NAME = f'[{DOUBLE_QUOTES}][^"{DOUBLE_QUOTES}]*["{DOUBLE_QUOTES}]'
DASHES = r"\-\u2010-\u2015\u2212\u2500"
"""The contents of a regular expression character class."""

_SINGLE_QUOTES = "\u2018\u2019\u201a\u201b"
_ASCII_PUNCTUATION = str.maketrans(
    dict.fromkeys(DOUBLE_QUOTES, '"')
    | dict.fromkeys(_SINGLE_QUOTES, "'")
    | dict.fromkeys("\u2010\u2011", "-")
)
_INVISIBLE = re.compile(
    r"[\u00ad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    r"\ufe00-\ufe0f\ufeff\ufff9-\ufffb\U000e0000-\U000e01ef]"
    # A joiner is part of the spelling inside Arabic, Indic and emoji sequences.
    r"|(?<![\u0600-\u0dff\u2600-\u27bf\U0001f000-\U0001faff])[\u200c\u200d]"
    r"|[\u200c\u200d](?![\u0600-\u0dff\u2600-\u27bf\U0001f000-\U0001faff])"
)
_DIACRITIC = re.compile(r"[\u0300-\u036f]")
_IGNORED_IN_COMPARISON = re.compile(r'[\u200c\u200d\x00-\x1f\x7f-\x9f"]')
_PLAIN_NAME = re.compile(r"\w+(?:[ .'-]\w+)*")
_ARROW_PART = re.compile(
    # The arrow blocks, and the private-use range in which Word stores Wingdings symbols.
    r"[<>\u2190-\u21ff\u2794-\u27bf\u27f0-\u27ff\u2900-\u297f\u2b00-\u2b11\u2b60-\u2bb8"
    r"\u25b6-\u25bb\u25c0-\u25c5\uf000-\uf0ff\U0001f800-\U0001f8ff]"
    rf"|[{DASHES}=]{{2}}|^(?![-\u2212]\.?\d)[{DASHES}=~]|[{DASHES}=~]$|\s[{DASHES}][\w(\[]"
)
_LIST_MARKER = re.compile(
    r"[\u00b7\u2022\u2023\u2043\u2219\u25a0\u25aa\u25ab\u25cb\u25cf\u25e6\u2610-\u2612\u2713].+"
    rf"|(?:[{DASHES}*+\u00a7]|\[[ xX]?\]|(?:\d+|[a-z]|[ivx]+)\.-?|\d+\s?[{DASHES}])\s.+"
    r"|\(?(?:\d+|[a-zA-Z]|[ivx]+)\).+|(?:o|\d+)\t.+"
)


def remove_invisible_characters(text: str) -> str:
    if text.isascii():
        return text
    return _INVISIBLE.sub("", text)


def normalize_node_name(name: str) -> str:
    """Return `name` in NFC, with ASCII quotes, single spaces and no invisible characters."""
    if not name.isascii():
        name = remove_invisible_characters(name).translate(_ASCII_PUNCTUATION)
        name = unicodedata.normalize("NFC", name)
    return " ".join(name.split())


def _fold_letters(name: str) -> str:
    """Return `name` case-folded, in NFD, and without Latin, Greek and Cyrillic diacritics."""
    if name.isascii():
        return name.lower()
    return _DIACRITIC.sub("", unicodedata.normalize("NFD", name.casefold()))


def strip_case_and_accents(name: str) -> str:
    """Return `name` without case and the combining marks of any script, to sort or look it up."""
    return "".join(filterfalse(unicodedata.combining, _fold_letters(name)))


def fold_name(name: str) -> str:
    """Return a key shared by names that differ only in case, accents or stray punctuation.

    Marks that distinguish words in other scripts, such as the Japanese dakuten, are kept.
    """
    if not name.isascii():
        name = re.sub(r"[\u00b4\u02bc\u2032]", "'", name)
        name = re.sub(f"[{DASHES}]", "-", unicodedata.normalize("NFKD", name))
    return _IGNORED_IN_COMPARISON.sub("", _fold_letters(name)).rstrip(".")


def _remove_quotes(name: str) -> str | None:
    """Return the contents of the normalized `name`, or None if it is not enclosed in quotes."""
    if name.startswith('"') and re.fullmatch(QUOTED_NAME, name):
        return re.sub(r"\\(.)", r"\1", name[1:-1])
    if len(name) > 2 and name[0] == name[-1] == "'" and "'" not in name[1:-1]:
        return name[1:-1]
    return None


def parse_name(text: str) -> tuple[str, bool]:
    """Return the normalized name in `text`, and whether it is quoted."""
    name = text.strip()
    if name.isascii() and not name.startswith(('"', "'")):
        return " ".join(name.split()), False
    # Inside ASCII quotes a typographic quote is content, so they are removed before normalizing.
    contents = _remove_quotes(remove_invisible_characters(text).strip())
    if contents is not None:
        return normalize_node_name(contents), True
    name = normalize_node_name(text)
    if (contents := _remove_quotes(name)) is not None:
        return contents.strip(), True
    return name, False


def parse_node_name(text: str) -> str:
    """Return the normalized name in `text`, which may be quoted."""
    return parse_name(text)[0]


def read_verbatim_name(text: str) -> str:
    """Like `parse_node_name`, but keep typographic punctuation and invisible characters."""
    text = text.strip()
    if text.startswith('"') and (contents := _remove_quotes(text)) is not None:
        text = contents
    return unicodedata.normalize("NFC", " ".join(text.split()))


def needs_quotes(name: str) -> bool:
    return _PLAIN_NAME.fullmatch(name) is None


def contains_arrow_part(text: str) -> bool:
    return _ARROW_PART.search(text) is not None


def validate_unquoted_name(text: str) -> None:
    """Raise `InputError` if `text` includes syntax that was probably not meant as a name."""
    if text.replace(" ", "").isalnum():
        return
    text = remove_invisible_characters(text).strip()
    name = normalize_node_name(text)
    if _LIST_MARKER.fullmatch(text):
        message = _("{name} starts with a list marker: remove the marker, or quote the name")
    elif contains_arrow_part(name):
        message = _("{name} contains part of an arrow: correct the edge, or quote the name")
    elif name.startswith('"'):
        message = _("{name} has an unbalanced quote")
    elif re.search(r" (#|//) ", name):
        message = _("{name} contains a comment: move it to its own line, or quote the name")
    else:
        return
    raise InputError(message.format(name=quote_value(name)))


def format_name_literal(name: str, *, quote: bool = False) -> str:
    """Return the text that `parse_node_name` parses as `name`."""
    if not (quote or needs_quotes(name)):
        return name
    return '"' + re.sub(r'(["\\])', r"\\\1", name) + '"'
