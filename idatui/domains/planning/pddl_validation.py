"""Checks a PDDL domain and problem against their declarations, and builds the lifted task."""

from collections.abc import Collection, Iterator, Sequence

from idatui.documents.cost_literals import parse_cost
from idatui.domains.planning.lifted_task import (
    EQUALITY,
    ROOT_TYPE,
    ActionSchema,
    Atom,
    LiftedTask,
    Literals,
)
from idatui.domains.planning.pddl_definition import Definition, locate_errors
from idatui.domains.planning.pddl_syntax import (
    Expression,
    Node,
    PddlError,
    create_duplicate_error,
    create_syntax_error,
    create_unsupported_error,
    require_arguments,
    require_declared,
    require_expression,
    require_name,
    require_variable,
    split_typed_list,
)
from idatui.errors import InputError, quote_value
from idatui.i18n import _

MAX_PARAMETERS = 100
"""Bounds the time of one grounding operation."""

_TOTAL_COST = "total-cost"
_ACTION_KEYS = (":parameters", ":precondition", ":effect")
_OPERATORS = frozenset(
    """
    and not or imply exists forall when oneof probabilistic preference
    increase decrease assign scale-up scale-down < <= > >= + - * / total-time
    """.split()  # noqa: SIM905
)
"""Where an atom is expected, these are unsupported features, not undeclared names."""


def build_lifted_task(domain: Definition, problem: Definition) -> LiftedTask:
    builder = _TaskBuilder()
    with locate_errors(domain.path):
        builder.declare_types(domain.get_items(":types"))
        builder.declare_objects(domain.get_items(":constants"))
        builder.declare_predicates(domain.get_items(":predicates"))
        builder.declare_functions(domain.get_items(":functions"))
    with locate_errors(problem.path):
        domain_name = problem.require_value(":domain")
        if require_name(domain_name) != domain.name:
            message = _("the problem requires domain {expected}, not {actual}: give --domain FILE")
            message = message.format(
                expected=quote_value(str(domain_name)), actual=quote_value(domain.name)
            )
            raise PddlError(message, domain_name.line)
        # Before the actions, which in some published domains refer to the problem's objects.
        builder.declare_objects(problem.get_items(":objects"))
    with locate_errors(domain.path):
        builder.task.schemas = [builder.read_action(action) for action in domain.actions]
    with locate_errors(problem.path):
        builder.read_initial_state(problem.get_items(":init"))
        builder.task.goal = builder.read_condition(problem.require_value(":goal"), ())
        if metric := problem.sections.get(":metric"):
            builder.read_metric(metric)
    return builder.task


def _iter_conjuncts(formula: Node) -> Iterator[tuple[bool, Expression]]:
    """Flatten `and` and `not`. Yield each remaining expression, after whether it is positive."""
    stack = [(True, formula)]
    while stack:
        is_positive, node = stack.pop()
        expression = require_expression(node)
        if expression.head == "not":
            stack.append((not is_positive, require_arguments(expression, 1)[0]))
        elif expression.head == "and" or not expression.items:
            if not is_positive and len(expression.items) != 2:  # A disjunction.
                raise create_unsupported_error("(not (and ...))", expression)
            stack += [(is_positive, operand) for operand in reversed(expression.items[1:])]
        else:
            yield is_positive, expression


def _read_number(node: Node) -> float:
    if isinstance(node, Expression):
        raise create_syntax_error(_("a number"), node)
    try:
        return parse_cost(str(node))
    except InputError as error:
        raise PddlError(str(error), node.line) from None


def _is_numeric_equality(expression: Expression) -> bool:
    has_function = any(isinstance(item, Expression) for item in expression.items)
    return expression.head == EQUALITY and has_function


class _TaskBuilder:
    def __init__(self) -> None:
        self.task = LiftedTask()
        self._predicate_arities: dict[str, int] = {}
        self._function_arities: dict[str, int] = {}

    def declare_types(self, nodes: Sequence[Node]) -> None:
        """A type that appears only as a supertype is declared too."""
        for node, supertypes in split_typed_list(nodes):
            name = require_name(node)
            self.task.subtypes.setdefault(name, set())
            for supertype in supertypes:
                self.task.subtypes.setdefault(require_name(supertype), set()).add(name)

    def declare_objects(self, nodes: Sequence[Node]) -> None:
        for node, type_nodes in split_typed_list(nodes):
            name = require_name(node)
            types = self._read_types(type_nodes)
            if self.task.object_types.setdefault(name, types) != types:
                raise create_duplicate_error(name, node)

    def declare_predicates(self, nodes: Sequence[Node]) -> None:
        for node in nodes:
            self._declare_signature(node, self._predicate_arities)

    def declare_functions(self, nodes: Sequence[Node]) -> None:
        self._function_arities[_TOTAL_COST] = 0
        for node, type_nodes in split_typed_list(nodes):
            if any(type_node != "number" for type_node in type_nodes):
                raise create_unsupported_error(":object-fluents", node)
            self._declare_signature(node, self._function_arities)

    def read_action(self, action: Expression) -> ActionSchema:
        if len(action.items) < 2:
            raise create_syntax_error(_("a name"), action)
        name = require_name(action.items[1])
        fields: dict[str, Expression] = {}
        remaining = iter(action.items[2:])
        for key in remaining:
            if isinstance(key, Expression) or not key.startswith(":"):
                raise create_syntax_error(", ".join(_ACTION_KEYS), key)
            if key not in _ACTION_KEYS:
                raise create_unsupported_error(key, key)
            if key in fields:
                raise create_duplicate_error(key, key)
            fields[key] = require_expression(next(remaining, key))
        empty = Expression([], action.line)
        parameters: dict[str, frozenset[str]] = {}
        for variable, types in self._read_parameters(fields.get(":parameters", empty).items):
            if variable in parameters:
                raise create_duplicate_error(variable, fields[":parameters"])
            parameters[variable] = types
        precondition = self.read_condition(fields.get(":precondition", empty), parameters)
        effect = Literals([], [])
        cost_terms = []
        for is_positive, expression in _iter_conjuncts(fields.get(":effect", empty)):
            if is_positive and expression.head == "increase":
                cost_terms.append(self._read_cost_term(expression, parameters))
            else:
                atoms = effect.positive if is_positive else effect.negative
                atoms.append(self._read_atom(expression, parameters))
        return ActionSchema(name, parameters, precondition, effect, cost_terms)

    def read_condition(self, formula: Node, variables: Collection[str]) -> Literals:
        literals = Literals([], [])
        for is_positive, expression in _iter_conjuncts(formula):
            atoms = literals.positive if is_positive else literals.negative
            if _is_numeric_equality(expression):
                raise create_unsupported_error(":numeric-fluents", expression)
            if expression.head == EQUALITY:
                atoms.append(self._read_arguments(expression, 2, variables))
            else:
                atoms.append(self._read_atom(expression, variables))
        return literals

    def read_initial_state(self, nodes: Sequence[Node]) -> None:
        truth_values: dict[Atom, bool] = {}
        for node in nodes:
            for is_positive, expression in _iter_conjuncts(node):
                if is_positive and _is_numeric_equality(expression):
                    self._read_function_value(expression)
                    continue
                atom = self._read_atom(expression, ())
                if truth_values.setdefault(atom, is_positive) != is_positive:
                    raise create_duplicate_error(" ".join(atom), expression)
        self.task.initial_atoms = {atom for atom, is_true in truth_values.items() if is_true}

    def read_metric(self, metric: Expression) -> None:
        direction, objective = require_arguments(metric, 2)
        if direction != "minimize":
            raise create_unsupported_error(require_name(direction), direction)
        function = self._read_function(objective, ())
        if function != (_TOTAL_COST,):
            raise create_unsupported_error(f"minimize ({function[0]})", objective)
        self.task.has_cost_metric = True

    def _declare_signature(self, node: Node, arities: dict[str, int]) -> None:
        signature = require_expression(node)
        name = require_name(signature.items[0] if signature.items else signature)
        arity = len(self._read_parameters(signature.items[1:]))
        if arities.setdefault(name, arity) != arity:
            raise create_duplicate_error(name, node)

    def _read_parameters(self, nodes: Sequence[Node]) -> list[tuple[str, frozenset[str]]]:
        pairs = split_typed_list(nodes)
        if len(pairs) > MAX_PARAMETERS:
            message = _("a parameter list has at most {limit} variables")
            raise PddlError(message.format(limit=MAX_PARAMETERS), nodes[0].line)
        return [(require_variable(node), self._read_types(types)) for node, types in pairs]

    def _read_types(self, nodes: Sequence[Node]) -> frozenset[str]:
        for node in nodes:
            message = _("the type {name} is not declared")
            require_declared(require_name(node), self.task.subtypes, message, node)
        return frozenset(map(str, nodes)) or frozenset({ROOT_TYPE})

    def _read_function_value(self, assignment: Expression) -> None:
        target, number = require_arguments(assignment, 2)
        function = self._read_function(target, ())
        value = _read_number(number)
        if function == (_TOTAL_COST,) and value != 0:
            raise create_unsupported_error(f"(= ({_TOTAL_COST}) {number})", number)
        if self.task.function_values.setdefault(function, value) != value:
            raise create_duplicate_error(" ".join(function), assignment)

    def _read_cost_term(self, increase: Expression, variables: Collection[str]) -> float | Atom:
        target, amount = require_arguments(increase, 2)
        function = self._read_function(target, variables)
        if function != (_TOTAL_COST,):
            raise create_unsupported_error(f"increase ({function[0]})", target)
        if not isinstance(amount, Expression):
            return _read_number(amount)
        if amount.head == _TOTAL_COST:
            raise create_unsupported_error(":numeric-fluents", amount)
        return self._read_function(amount, variables)

    def _read_atom(self, node: Node, variables: Collection[str]) -> Atom:
        message = _("the predicate {name} is not declared")
        return self._read_application(node, self._predicate_arities, message, variables)

    def _read_function(self, node: Node, variables: Collection[str]) -> Atom:
        message = _("the function {name} is not declared")
        return self._read_application(node, self._function_arities, message, variables)

    def _read_application(
        self, node: Node, arities: dict[str, int], message: str, variables: Collection[str]
    ) -> Atom:
        """Read `(name argument...)`. Raise `message` if `name` is not in `arities`."""
        expression = require_expression(node)
        if expression.head in _OPERATORS and expression.head not in arities:
            raise create_unsupported_error(expression.head, expression)
        name = require_name(expression.items[0] if expression.items else expression)
        if name == "at" and any(isinstance(item, Expression) for item in expression.items):
            raise create_unsupported_error("(at ... (...))", expression)  # A timed literal.
        require_declared(name, arities, message, expression)
        return self._read_arguments(expression, arities[name], variables)

    def _read_arguments(
        self, expression: Expression, arity: int, variables: Collection[str]
    ) -> Atom:
        arguments = require_arguments(expression, arity)
        for node in arguments:
            if not isinstance(node, Expression) and node.startswith("?"):
                require_declared(node, variables, _("the variable {name} is not declared"), node)
            else:
                message = _("the object {name} is not declared")
                require_declared(require_name(node), self.task.object_types, message, node)
        return (expression.head, *map(str, arguments))
