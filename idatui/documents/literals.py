"""JSON and Python literals, parsed without executing them. Each value keeps its line number."""

import ast
import json
import re
import warnings
from collections.abc import Mapping, Set
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import NamedTuple

from idatui.documents.source_file import SourceFile
from idatui.errors import InputError
from idatui.i18n import _

MAX_MEGABYTES = 4
_MAX_DEPTH = 8
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_COMMENT_OR_FENCE_LINE = re.compile(r"^[ \t]*+(?://|```).*", re.MULTILINE)
_NAMED_CONSTANTS = frozendict(
    {"true": True, "false": False, "null": None}
    | dict.fromkeys(["Infinity", "inf", "math.inf", "np.inf", "float('inf')"], "inf")
)
_COLLECTION_TYPES = ("list", "set", "tuple", "frozenset")


class Number(str):
    """A number as it is written, so that no digit is lost."""

    __slots__ = ()


class Literal(NamedTuple):
    line: int | None
    value: Dictionary | list[Literal] | str | bool | None


class Dictionary(NamedTuple):
    items: list[tuple[Literal, Literal]]
    """In order, including any repeated key."""


class NotLiteralError(InputError):
    """An expression whose value is known only by executing it."""


def parse_variables(source: SourceFile) -> dict[str, Literal]:
    """Map each top-level variable to its value. A value without a name has the key "".

    Raises:
        NotLiteralError: A statement is not a literal, a definition, an import or a main block.
    """
    if len(source.text) > MAX_MEGABYTES << 20:
        raise NotLiteralError(
            _("a dictionary may hold at most {limit} MB").format(limit=MAX_MEGABYTES)
        )
    text = source.text
    if source.path.suffix.lower() != ".py":
        text = _COMMENT_OR_FENCE_LINE.sub("", text)
    text = _convert_json_escapes(text)
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except SyntaxError as error:
        raise NotLiteralError(f"SyntaxError: {error.msg}", line=error.lineno) from None
    except ValueError, RecursionError, MemoryError:
        raise _create_not_literal_error(None) from None

    converter = _Converter(text)
    variables = {}
    for statement in module.body:
        match statement:
            case ast.Expr(ast.Constant()) | ast.Import():
                pass
            case ast.Expr(value) if "" not in variables:
                variables[""] = converter.convert_node(value)
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, ast.expr() as value
            ):
                variables[name] = converter.convert_node(value)
            case ast.ImportFrom(names=aliases) if all(alias.name != "*" for alias in aliases):
                for alias in aliases:
                    variables[alias.asname or alias.name] = Literal(statement.lineno, None)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                variables[name] = Literal(statement.lineno, None)
            case ast.If(
                ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), orelse=[]
            ):
                pass
            case _:
                raise _create_not_literal_error(statement.lineno)
    return variables


def convert_value(value: object, depth: int = 0) -> Literal:
    """Return the literal for the result of executed code. Its value is None for another type."""
    if depth > _MAX_DEPTH // 2:
        return Literal(None, None)
    match value:
        case bool() | str():
            return Literal(None, value)
        case Real() | Decimal():
            return Literal(None, Number(value))
        case Mapping():
            items = [
                (convert_value(key, depth + 1), convert_value(item, depth + 1))
                for key, item in value.items()
            ]
            return Literal(None, Dictionary(items))
        case list() | tuple():
            return Literal(None, [convert_value(item, depth + 1) for item in value])
        case Set():  # Sorted, since the iteration order of a set differs between runs.
            return convert_value(sorted(value, key=str), depth)
    return Literal(None, None)


def _convert_json_escapes(text: str) -> str:
    """Rewrite the strings of JSON text, in which `\\/` and surrogate pairs differ from Python."""
    if "\\" in text:
        with suppress(ValueError, RecursionError):
            json.loads(text)
            text = _JSON_STRING.sub(lambda match: ascii(json.loads(match[0])), text)
    return re.sub(r"\A(\n*+)([ \t]+)", r"\1", text)  # Python rejects an indented first line.


def _create_not_literal_error(line: int | None) -> NotLiteralError:
    message = _("this is not a JSON or Python literal: use numbers and quoted names")
    return NotLiteralError(message, line=line)


class _Converter:
    def __init__(self, text: str) -> None:
        self._lines = text.encode().split(b"\n")  # A column offset counts UTF-8 bytes.

    def convert_node(self, node: ast.expr, depth: int = 0) -> Literal:
        if depth > _MAX_DEPTH:
            raise _create_not_literal_error(node.lineno)
        return Literal(node.lineno, self._convert_value(node, depth + 1))

    def _convert_value(
        self, node: ast.expr, depth: int
    ) -> Dictionary | list[Literal] | str | bool | None:
        match node:
            case ast.Constant(str(text)):
                return text.encode(errors="replace").decode()
            case ast.Constant(bool() | None as value):
                return value
            case ast.Constant(int() | float()) | ast.UnaryOp(
                ast.USub(), ast.Constant(int() | float())
            ):
                return Number(self._get_text(node).replace("_", ""))
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return [self.convert_node(item, depth) for item in items]
            case ast.Dict(keys, values) if None not in keys:
                return Dictionary(
                    [
                        (self.convert_node(key, depth), self.convert_node(item, depth))
                        for key, item in zip(filter(None, keys), values, strict=True)
                    ]
                )
            case ast.Call(ast.Name("dict"), [], keywords) if all(item.arg for item in keywords):
                return Dictionary(
                    [
                        (Literal(item.lineno, item.arg), self.convert_node(item.value, depth))
                        for item in keywords
                    ]
                )
            case ast.Call(ast.Name(name), [], []) if name in _COLLECTION_TYPES:
                return []
            case ast.Call(ast.Name(name), [ast.List() as items], []) if name in _COLLECTION_TYPES:
                return self._convert_value(items, depth)
        name = self._get_text(node).replace('"', "'")
        if name not in _NAMED_CONSTANTS or node.end_lineno != node.lineno:
            raise _create_not_literal_error(node.lineno)
        constant = _NAMED_CONSTANTS[name]
        return Number(constant) if isinstance(constant, str) else constant

    def _get_text(self, node: ast.expr) -> str:
        line = self._lines[node.lineno - 1]
        return line[node.col_offset : node.end_col_offset].decode(errors="replace")
