"""The syntax of PDDL: S-expressions whose nodes record their line numbers.

Keywords are not part of the grammar, so that validation can reject an unsupported one by name.
"""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput

from idatui.errors import InputError, quote_value, suggest_alternative
from idatui.i18n import _, format_thousands

MAX_KILOBYTES = 1000

# "?" and a leading "-" start a new symbol: published domains contain `(at?x)` and `?x -car`.
_GRAMMAR = r"""
start: _node*
_node: SYMBOL | expression
expression: OPEN _node* ")"

OPEN: "("
SYMBOL: /-(?![\d.])|[^\s();][^\s();?]*/
%ignore /(\s|;[^\n]*)+/
"""


@dataclass(slots=True, eq=False)
class Expression:
    """A parenthesized list. `line` is that of its opening parenthesis."""

    items: list[Node]
    line: int | None

    @property
    def head(self) -> str:
        """The first item if it is a symbol; otherwise the empty string."""
        if self.items and isinstance(self.items[0], Token):
            return str(self.items[0])
        return ""


type Node = Token | Expression


class PddlError(InputError):
    """An error at a node of a PDDL file."""

    def __init__(self, message: str, line: int | None) -> None:
        super().__init__(message, line=line)


class _ExpressionBuilder(Transformer[Token, Any]):
    def start(self, items: list[Node]) -> list[Node]:
        return items

    def expression(self, items: list[Node]) -> Expression:
        return Expression(items[1:], items[0].line)


@cache
def _get_parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_ExpressionBuilder())


def parse_nodes(text: str) -> list[Node]:
    """Return the top-level nodes of `text`, in lower case, since PDDL is case-insensitive."""
    if len(text) > MAX_KILOBYTES * 1000:
        message = _("a PDDL file may hold at most {limit} kB")
        raise PddlError(message.format(limit=format_thousands(MAX_KILOBYTES)), None)
    try:
        nodes: Any = _get_parser().parse(unicodedata.normalize("NFC", text.lower()))
    except UnexpectedInput as error:
        # Every character belongs to a token, so only the parentheses can be wrong.
        raise PddlError(_("the parentheses are unbalanced"), error.line) from None
    return list(nodes)


def create_syntax_error(expected: str, node: Node) -> PddlError:
    found = str(node) if isinstance(node, Token) else f"({node.head} ...)"
    message = _("expected {expected}, found {found}")
    return PddlError(message.format(expected=expected, found=quote_value(found)), node.line)


def create_unsupported_error(feature: str, node: Node) -> PddlError:
    message = _(
        "{feature} is not supported: only STRIPS with types, equality, "
        "negative preconditions and action costs is"
    )
    return PddlError(message.format(feature=quote_value(feature)), node.line)


def create_duplicate_error(name: str, node: Node) -> PddlError:
    return PddlError(_("{name} is defined twice").format(name=quote_value(name)), node.line)


def require_declared(name: str, declared: Collection[str], message: str, node: Node) -> None:
    """Raise `message`, a template with `{name}`, unless `name` is in `declared`."""
    if name in declared:
        return
    message = message.format(name=quote_value(name))
    if declared:
        message += ": " + suggest_alternative(name, declared)
    raise PddlError(message, node.line)


def require_expression(node: Node) -> Expression:
    if isinstance(node, Token):
        raise create_syntax_error("'('", node)
    return node


def require_name(node: Node) -> str:
    if isinstance(node, Expression) or node.startswith(("?", ":", "-", "=")):
        raise create_syntax_error(_("a name"), node)
    return str(node)


def require_variable(node: Node) -> str:
    if isinstance(node, Expression) or not node.startswith("?") or node == "?":
        raise create_syntax_error(_("a variable, such as ?x"), node)
    return str(node)


def require_arguments(expression: Expression, expected_count: int) -> Sequence[Node]:
    """Return the items after the head, of which there must be `expected_count`."""
    arguments = expression.items[1:]
    if len(arguments) != expected_count:
        message = _("wrong number of arguments for {name}: expected {expected}, found {found}")
        raise PddlError(
            message.format(
                name=quote_value(expression.head), expected=expected_count, found=len(arguments)
            ),
            expression.line,
        )
    return arguments


def split_typed_list(nodes: Sequence[Node]) -> list[tuple[Node, Sequence[Node]]]:
    """Pair each item of `a b - t c - (either u v) d` with its types; `d` has none."""
    pairs: list[tuple[Node, Sequence[Node]]] = []
    untyped: list[Node] = []
    remaining = iter(nodes)
    for node in remaining:
        if node != "-":
            untyped.append(node)
            continue
        type_node = next(remaining, node)
        if isinstance(type_node, Token):
            require_name(type_node)
            types: Sequence[Node] = [type_node]
        elif type_node.head == "either" and len(type_node.items) > 1:
            types = type_node.items[1:]
        else:
            raise create_syntax_error(_("a name"), type_node)
        pairs += [(item, types) for item in untyped]
        untyped = []
    return pairs + [(item, ()) for item in untyped]
