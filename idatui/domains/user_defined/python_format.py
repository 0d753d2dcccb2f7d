"""A Python file that defines `problem`, or a graph as a dictionary."""

from contextlib import suppress
from functools import partial
from types import ModuleType

from idatui.documents.document import Document
from idatui.documents.literals import Literal, NotLiteralError, convert_value, parse_variables
from idatui.documents.source_file import SourceFile
from idatui.domains.graph.dictionary_format import has_graph, read_variables
from idatui.domains.user_defined.problem import (
    UserProblemDefinition,
    call_user_code,
    execute_module,
)
from idatui.errors import InputError
from idatui.i18n import _


def read_python(source: SourceFile) -> Document:
    """Read its `problem`, or else its dictionary. A file with only literals is not executed."""
    variables = {}
    with suppress(NotLiteralError):
        variables = parse_variables(source)
    if "problem" not in variables and has_graph(variables):
        return read_variables(source, variables)
    if not source.allow_execution:
        raise InputError(_("a Python file is run only when it is named on the command line"))
    file = str(source.path)
    module = execute_module("idatui_problem", source.path, source.text)
    if (user_problem := getattr(module, "problem", None)) is None or isinstance(user_problem, type):
        variables = call_user_code(file, partial(_convert_variables, module))
        if has_graph(variables):
            return read_variables(source, variables)
        raise InputError(_("it needs a line such as 'problem = Jugs()'"))
    for name in ("start", "successors", "is_goal"):
        if not call_user_code(file, partial(hasattr, user_problem, name)):
            raise InputError(_("its problem has no '{name}'").format(name=name))
    note = " ".join((module.__doc__ or "").split())
    return source.apply_options(Document(UserProblemDefinition(file, user_problem), note=note))


def _convert_variables(module: ModuleType) -> dict[str, Literal]:
    return {
        name: convert_value(value)
        for name, value in vars(module).items()
        if not name.startswith("_")
    }
