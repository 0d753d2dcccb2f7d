"""Tokenization of one line of a `.graph` file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from idatui.core.node_names import (
    DASHES,
    QUOTED_NAME,
    TYPOGRAPHIC_QUOTED_NAME,
    parse_node_name,
    read_verbatim_name,
    remove_invisible_characters,
)
from idatui.errors import InputError
from idatui.i18n import _

# U+F0E0, U+F0E8 and U+F0F3 are the Wingdings symbols that Word substitutes for -->, ==> and <=>.
_RIGHT_ARROWS = "→⟶⇒⟹⇨⇾↦➔➙➛➜➝➞➡➢➤⭢⮕🠖🡒🡢🡪🡺\uf0e0\uf0e8"
_TWO_WAY_ARROWS = "↔⟷⇔⟺⇄⇆⬌⭤\uf0f3"
_SHAFT = f"[{DASHES}=]"
ARROW = re.compile(
    # The lookahead skips the characters of names without trying each alternative.
    rf"(?=[^\w\s])(?:<{_SHAFT}++>|[{_TWO_WAY_ARROWS}]"
    rf"|(?<!{_SHAFT})(?P<one_way>{_SHAFT}++>+|{_SHAFT}*+[{_RIGHT_ARROWS}])"
    rf"|[{DASHES}]{{2,}}|(?P<dash>[\u2013-\u2015]|(?<=\s)[{DASHES}](?=\s)))"
)
EDGE_LINE_PATTERN = (
    rf'^(?![ \t]*(?:#|//))(?:"[^"\n]*"|[^:,;"\n])*(?<=[\w"\u201d]) *'
    rf"(?:<?{_SHAFT}+>|[{_RIGHT_ARROWS}{_TWO_WAY_ARROWS}]| -- [\w\"\u201c]"
    r"|(?:--|[\u2013\u2014])[^:\n]+: *\d+(?:[.,]\d+)?$)"
)
"""Detects the format. It matches no arrow in a comment, a quoted name or a later CSV field."""
_QUOTED_TEXT = re.compile(rf"{QUOTED_NAME}|(?<!\w){TYPOGRAPHIC_QUOTED_NAME}")
_COMMENT = re.compile(r"(^|\s)(#|//)(\s.*|$)|^\s*(#|//).*")
_ESTIMATE = re.compile(r"\s*h\s*\((.*)\)\s*[=:]\s*(.*)", re.IGNORECASE)
_POSITION = re.compile(r"\s*pos\s*\((.*)\)\s*[=:]\s*(.*)", re.IGNORECASE)


class Statement(NamedTuple):
    text: str
    """The line without its comment and its trailing semicolon."""
    masked: str
    """`text` with each quoted name replaced by as many underscores, for finding syntax."""


class EdgeTokens(NamedTuple):
    source: str
    arrow: re.Match[str]
    target: str
    cost: str | None


def remove_unquoted_invisible_characters(line: str) -> str:
    if line.isascii():
        return line
    parts = re.split(f"({QUOTED_NAME})", line)
    parts[::2] = map(remove_invisible_characters, parts[::2])
    return "".join(parts)


def parse_statement(line: str) -> Statement:
    masked = line
    if '"' in line or not line.isascii():
        masked = _QUOTED_TEXT.sub(lambda match: "_" * len(match[0]), line)
    if "#" in masked or "/" in masked:
        masked = _COMMENT.sub("", masked)
    masked = masked.rstrip().rstrip("; \t")
    return Statement(line[: len(masked)], masked)


def split_estimate(statement: Statement) -> tuple[str, str] | None:
    """Return the name and the value of 'h(name) = value', or None for another statement."""
    match = _ESTIMATE.fullmatch(statement.text)
    if match is None:
        return None
    if len(re.findall(r"h\s*\(", statement.masked, re.IGNORECASE)) > 1:
        raise InputError(_("give each estimate a line of its own"))
    return match[1], match[2]


def split_position(statement: Statement) -> tuple[str, str] | None:
    """Return the name and the coordinates of 'pos(name) = x, y', or None for another statement."""
    match = _POSITION.fullmatch(statement.masked)
    if match is None or split_edge(statement):
        return None
    return statement.text[match.start(1) : match.end(1)], statement.text[match.start(2) :]


def split_edge(statement: Statement) -> EdgeTokens | None:
    """Return None if there is no arrow. A single dash is an arrow only if there is no other."""
    nodes, colon, _cost = statement.masked.partition(":")
    arrows = list(ARROW.finditer(nodes))
    if len(arrows) > 1:
        arrows = [arrow for arrow in arrows if not arrow["dash"]] or arrows
    if not arrows:
        return None
    if len(arrows) > 1:
        raise InputError(_("give each edge a line of its own"))
    arrow = arrows[0]
    text = statement.text
    cost = text[len(nodes) + 1 :] if colon else None
    return EdgeTokens(text[: arrow.start()], arrow, text[arrow.end() : len(nodes)], cost)


def find_verbatim_names(lines: Iterable[str]) -> set[str]:
    """Return the names in ASCII quotes that normalization would erase, or merge with another."""
    spellings: defaultdict[str, set[str]] = defaultdict(set)
    unquoted_names = set()
    for text in _iterate_name_tokens(lines):
        name = read_verbatim_name(text)
        spellings[parse_node_name(text)].add(name)
        if not re.fullmatch(QUOTED_NAME, text.strip()):
            unquoted_names.add(name)
    conflicts = (names for key, names in spellings.items() if not key or len(names) > 1)
    return {name for names in conflicts for name in names} - unquoted_names


def _iterate_name_tokens(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        statement = parse_statement(remove_unquoted_invisible_characters(line))
        key, colon, value = statement.text.partition(":")
        if colon and key.strip().lower() == "node":
            yield value
        elif not split_estimate(statement) and (edge := split_edge(statement)):
            yield edge.source
            yield edge.target
