"""The syntax of Graphviz DOT: parses text into statements, with the grammar in `dot.lark`."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import batched
from typing import Any, NamedTuple, cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken
from lark.lark import PostLex

from idatui.documents.source_file import SourceFile
from idatui.documents.worker_thread import check_interruption
from idatui.errors import InputError, quote_value
from idatui.i18n import _

MAX_MEGABYTES = 2
MAX_DEPTH = 32

_STRING_ESCAPE = re.compile(r'\\(?:\r?\n|["\\])')
_UNESCAPED = {'\\"': '"', "\\\\": "\\\\"}  # A double backslash is decoded later, in labels only.


class Id(NamedTuple):
    """A DOT ID (a name or an attribute value), without its delimiters."""

    text: str
    line: int
    is_html: bool = False


type Attributes = dict[str, Id]
type Statement = CompoundStatement | DefaultsStatement


class Subgraph(NamedTuple):
    name: str | None
    statements: list[Statement]


class CompoundStatement(NamedTuple):
    """Node lists or subgraphs joined by edge operators; a declaration if there is one operand."""

    operands: list[list[Id] | Subgraph]
    operators: list[Token]
    attributes: Attributes


class DefaultsStatement(NamedTuple):
    kind: str
    """`graph`, `node` or `edge`."""
    attributes: Attributes


class SyntaxTree(NamedTuple):
    is_strict: bool
    is_directed: bool
    statements: list[Statement]


def parse_dot(source: SourceFile) -> SyntaxTree:
    """Parse `source.text`. On a syntax error, set `source.line` and raise `InputError`."""
    if len(source.text) > MAX_MEGABYTES * 1_000_000:
        raise InputError(_("a DOT file may hold at most {limit} MB").format(limit=MAX_MEGABYTES))
    try:
        return cast(SyntaxTree, _build_parser().parse(source.text))
    except _BraceError as error:
        source.line = error.line
        raise InputError(str(error)) from None
    except (UnexpectedCharacters, UnexpectedToken) as error:
        source.line = error.line
        raise InputError(_describe_syntax_error(error, source.text)) from None


def _describe_syntax_error(error: UnexpectedCharacters | UnexpectedToken, text: str) -> str:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return _("this is not valid DOT: the file ends before the graph's closing brace")
    remainder = text[error.pos_in_stream :].partition("\n")[0].strip()
    if isinstance(error, UnexpectedCharacters) and remainder.startswith(('"', "“", "<", "/*")):
        message = _("this is not valid DOT: the string or comment {text} is not terminated")
    else:
        message = _("this is not valid DOT: unexpected {text}")
    return message.format(text=quote_value(remainder))


@cache
def _build_parser() -> Lark:
    return Lark.open(
        "dot.lark",
        rel_to=__file__,
        start="graph",
        parser="lalr",
        lexer="basic",
        postlex=_BraceChecker(),
        transformer=_TreeBuilder(),
    )


class _BraceError(Exception):
    def __init__(self, message: str, token: Token) -> None:
        super().__init__(message)
        self.line = token.line


class _BraceChecker(PostLex):
    """Rejects a brace deeper than `MAX_DEPTH`, and any token after the graph's closing brace."""

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        depth = 0
        for token in stream:
            check_interruption()
            yield token
            if token.type == "LBRACE":
                depth += 1
                if depth > MAX_DEPTH:
                    message = _("braces may be at most {limit} deep")
                    raise _BraceError(message.format(limit=MAX_DEPTH), token)
            elif token.type == "RBRACE":
                depth -= 1
                if depth == 0:
                    break
        for token in stream:
            if token.type in ("STRICT", "GRAPH", "DIGRAPH"):
                raise _BraceError(_("it holds several graphs: keep one"), token)
            message = _("this is not valid DOT: {text} follows the graph's closing brace")
            raise _BraceError(message.format(text=quote_value(token.value)), token)


def _unquote_string(token: Token) -> str:
    if token.type == "HTML_STRING":
        return token[1:-1]
    return _STRING_ESCAPE.sub(lambda match: _UNESCAPED.get(match[0], ""), token[1:-1])


def _collect_attributes(ids: list[Id]) -> Attributes:
    return {name.text: value for name, value in batched(ids, 2, strict=True)}


class _TreeBuilder(Transformer[Token, SyntaxTree]):
    """Lark calls the method that is named after each rule of the grammar."""

    def graph(self, children: list[Any]) -> SyntaxTree:
        strict, keyword, _name, statements = children
        return SyntaxTree(strict is not None, keyword.type == "DIGRAPH", statements)

    def body(self, statements: list[Statement]) -> list[Statement]:
        return statements

    def compound_statement(self, children: list[Any]) -> CompoundStatement:
        return CompoundStatement(children[:-1:2], children[1:-1:2], children[-1])

    def defaults_statement(self, children: list[Any]) -> DefaultsStatement:
        keyword, *first_list, other_lists = children
        return DefaultsStatement(
            keyword.type.lower(), _collect_attributes(first_list) | other_lists
        )

    def graph_attribute(self, ids: list[Id]) -> DefaultsStatement:
        return DefaultsStatement("graph", _collect_attributes(ids))

    def node_list(self, ids: list[Id]) -> list[Id]:
        return ids

    def node_with_port(self, ids: list[Id]) -> Id:
        return ids[0]

    def subgraph(self, children: list[Any]) -> Subgraph:
        name, statements = children
        return Subgraph(name.text if name else None, statements)

    def attributes(self, ids: list[Id]) -> Attributes:
        return _collect_attributes(ids)

    def string(self, tokens: list[Token]) -> Id:
        is_html = len(tokens) == 1 and tokens[0].type == "HTML_STRING"
        return Id("".join(map(_unquote_string, tokens)), tokens[0].line or 0, is_html)

    def bare_id(self, tokens: list[Token]) -> Id:
        return Id(tokens[0].value, tokens[0].line or 0)
