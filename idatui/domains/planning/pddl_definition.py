"""The outer structure of a PDDL file: `(define (KIND NAME) SECTION...)`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from idatui.domains.planning.pddl_syntax import (
    Expression,
    Node,
    PddlError,
    create_duplicate_error,
    create_syntax_error,
    create_unsupported_error,
    parse_nodes,
    require_arguments,
    require_expression,
    require_name,
)
from idatui.i18n import _

_SECTIONS = frozendict(
    domain=(":requirements", ":types", ":constants", ":predicates", ":functions", ":action"),
    problem=(":domain", ":requirements", ":objects", ":init", ":goal", ":metric"),
)
# Declaring one of these changes nothing: an unsupported feature is rejected where it is used.
_REQUIREMENTS = frozenset(
    """
    :strips :typing :equality :negative-preconditions :action-costs :adl :fluents :numeric-fluents
    :object-fluents :disjunctive-preconditions :existential-preconditions :universal-preconditions
    :quantified-preconditions :conditional-effects :derived-predicates :domain-axioms
    :durative-actions :duration-inequalities :continuous-effects :timed-initial-literals
    :preferences :constraints :non-deterministic
    """.split()  # noqa: SIM905
)


@contextmanager
def locate_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except PddlError as error:
        error.set_default_location(path, 1)
        raise


@dataclass
class Definition:
    path: Path
    name: str
    line: int | None
    sections: dict[str, Expression]
    """By keyword, without the actions."""
    actions: list[Expression]

    def get_items(self, keyword: str) -> list[Node]:
        """Return the contents of an optional section."""
        section = self.sections.get(keyword)
        return section.items[1:] if section else []

    def require_value(self, keyword: str) -> Node:
        """Return the only item of a mandatory section."""
        if keyword not in self.sections:
            message = _("the {keyword} section is missing")
            raise PddlError(message.format(keyword=keyword), self.line)
        return require_arguments(self.sections[keyword], 1)[0]


def parse_definition(text: str, path: Path, kind: str) -> Definition:
    """Parse the file at `path`, whose `kind` must be "domain" or "problem"."""
    with locate_errors(path):
        nodes = parse_nodes(text)
        if not nodes:
            raise PddlError(_("the file has no PDDL definition"), None)
        root = require_expression(nodes[0])
        if root.head != "define" or len(root.items) < 2:
            raise create_syntax_error(f"'(define ({kind} ...) ...)'", root)
        header = require_expression(root.items[1])
        if header.head == "domain" and kind == "problem":
            message = _("this is a domain: give the problem's file, and this one with --domain")
            raise PddlError(message, header.line)
        if header.head != kind:
            raise create_syntax_error(f"'({kind} ...)'", header)
        if len(nodes) > 1:
            raise create_syntax_error(_("the end of the file"), nodes[1])
        name = require_name(require_arguments(header, 1)[0])
        definition = Definition(path, name, root.line, {}, [])
        for node in root.items[2:]:
            _add_section(definition, require_expression(node), kind)
        for node in definition.get_items(":requirements"):
            if isinstance(node, Expression):
                raise create_syntax_error(_("a name"), node)
            if node not in _REQUIREMENTS:
                raise create_unsupported_error(node, node)
        return definition


def _add_section(definition: Definition, section: Expression, kind: str) -> None:
    if not section.head.startswith(":"):
        raise create_syntax_error(", ".join(_SECTIONS[kind]), section)
    if section.head not in _SECTIONS[kind]:
        raise create_unsupported_error(section.head, section)
    if section.head in definition.sections:
        raise create_duplicate_error(section.head, section)
    if section.head == ":action":
        definition.actions.append(section)
    else:
        definition.sections[section.head] = section
