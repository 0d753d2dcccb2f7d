"""Finds the actions that are applicable when delete effects are ignored.

Atoms are dequeued one at a time. Each is matched with the preconditions that use its predicate
and joined with the atoms before it, so the product of the parameters' types is never enumerated.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence

from idatui.documents.worker_thread import check_interruption
from idatui.domains.planning.lifted_task import EQUALITY, ROOT_TYPE, ActionSchema, Atom, LiftedTask
from idatui.errors import InputError
from idatui.i18n import _, format_thousands

MAX_ACTIONS = 100_000
MAX_OPERATIONS = 3_000_000
"""An operation is the lookup, match, indexing or instantiation of one atom."""

type Binding = dict[str, str]


def substitute_variables(atom: Atom, binding: Binding) -> Atom:
    return tuple(map(binding.get, atom, atom, strict=True))


def _get_variables(atom: Atom) -> set[str]:
    return {term for term in atom if term[0] == "?"}


class _Budget:
    def __init__(self) -> None:
        self._operation_count = 0

    def consume_operations(self, operation_count: int) -> None:
        self._operation_count += operation_count
        if self._operation_count > MAX_OPERATIONS:
            message = _("grounding needs more than {limit} operations: use fewer objects")
            raise InputError(message.format(limit=format_thousands(MAX_OPERATIONS)))


class _Relation:
    """The atoms of one predicate, with a hash index for each set of positions that is queried."""

    def __init__(self, budget: _Budget) -> None:
        self._budget = budget
        self._atoms: list[Atom] = []
        self._indexes: dict[tuple[int, ...], defaultdict[Atom, list[Atom]]] = {}

    def add_atom(self, atom: Atom) -> None:
        self._budget.consume_operations(len(self._indexes))
        self._atoms.append(atom)
        for positions, index in self._indexes.items():
            index[tuple(map(atom.__getitem__, positions))].append(atom)

    def find_atoms(self, pattern: Atom) -> Sequence[Atom]:
        """Return the atoms that equal `pattern` wherever it has no variable."""
        positions = tuple([position for position, term in enumerate(pattern) if term[0] != "?"])
        index = self._indexes.get(positions)
        if index is None:
            self._budget.consume_operations(len(self._atoms))
            index = self._indexes[positions] = defaultdict(list)
            for atom in self._atoms:
                index[tuple(map(atom.__getitem__, positions))].append(atom)
        return index.get(tuple(map(pattern.__getitem__, positions)), ())


class Reachability:
    """The fixed point of the delete relaxation. Negated fluents are assumed to be satisfiable."""

    def __init__(self, task: LiftedTask) -> None:
        self.fluent_predicates = {
            atom[0] for schema in task.schemas for atoms in schema.effect for atom in atoms
        }
        self.initial_atoms = task.initial_atoms | {
            (EQUALITY, name, name) for name in task.object_types
        }
        self.atoms = set(self.initial_atoms)
        self.arguments: dict[ActionSchema, set[tuple[str, ...]]] = {
            schema: set() for schema in task.schemas
        }
        """For each schema, the arguments of its reachable ground actions."""
        self._task = task
        self._action_count = 0
        self._budget = _Budget()
        self._relations: dict[str, _Relation] = defaultdict(lambda: _Relation(self._budget))
        self._objects_by_types: dict[frozenset[str], Collection[str]] = {}
        self._queue: deque[Atom] = deque()
        self._compute_fixed_point()

    def _compute_fixed_point(self) -> None:
        for atom in sorted(self.atoms):
            if atom[0] in self.fluent_predicates:
                self._queue.append(atom)
            else:
                self._relations[atom[0]].add_atom(atom)
        # Keyed by the whole atom if it is ground, and otherwise by its predicate.
        triggers: dict[Atom | str, list[tuple[ActionSchema, Atom]]] = defaultdict(list)
        for schema in self._task.schemas:
            for pattern in schema.precondition.positive:
                key = pattern[0] if _get_variables(pattern) else pattern
                triggers[key].append((schema, pattern))
            self._add_actions(schema, {})  # Matches if every positive precondition is static.
        while self._queue:
            atom = self._queue.popleft()
            self._relations[atom[0]].add_atom(atom)
            for schema, pattern in (*triggers.get(atom, ()), *triggers.get(atom[0], ())):
                for binding in self._extend_binding(schema, {}, pattern, [atom]):
                    self._add_actions(schema, binding)

    def _add_actions(self, schema: ActionSchema, partial_binding: Binding) -> None:
        literal_count = len(schema.cost_terms) + sum(map(len, schema.precondition + schema.effect))
        for binding in self._join_preconditions(schema, partial_binding):
            check_interruption()
            arguments = tuple(map(binding.__getitem__, schema.parameters))
            if arguments in self.arguments[schema]:
                continue
            self.arguments[schema].add(arguments)
            self._budget.consume_operations(literal_count)
            self._action_count += 1
            if self._action_count > MAX_ACTIONS:
                message = _("a problem has at most {limit} ground actions")
                raise InputError(message.format(limit=format_thousands(MAX_ACTIONS)))
            for pattern in schema.effect.positive:
                atom = substitute_variables(pattern, binding)
                if atom not in self.atoms:
                    self.atoms.add(atom)
                    self._queue.append(atom)

    def _join_preconditions(self, schema: ActionSchema, binding: Binding) -> Iterator[Binding]:
        """Yield each extension of `binding` to all parameters that satisfies the precondition."""
        self._budget.consume_operations(len(schema.precondition.negative))
        negated = [
            atom for atom in schema.precondition.negative if atom[0] not in self.fluent_predicates
        ]
        stack = [(binding, schema.precondition.positive)]
        while stack:
            binding, patterns = stack.pop()
            self._budget.consume_operations(len(negated))
            # An atom that still has a variable is not in the initial state.
            if any(substitute_variables(atom, binding) in self.initial_atoms for atom in negated):
                continue
            if patterns:
                pattern, matches, patterns = self._select_pattern(patterns, binding)
            elif len(binding) < len(schema.parameters):
                # No positive precondition uses this parameter, so it ranges over its type.
                variable = next(name for name in schema.parameters if name not in binding)
                pattern = (variable,)
                matches = [(name,) for name in self._get_objects(schema.parameters[variable])]
            else:
                yield binding
                continue
            extensions = self._extend_binding(schema, binding, pattern, matches)
            stack += [(extension, patterns) for extension in extensions]

    def _select_pattern(
        self, patterns: list[Atom], binding: Binding
    ) -> tuple[Atom, Sequence[Atom], list[Atom]]:
        """Return the pattern with the fewest matches, its matches, and the patterns to join later.

        Patterns that `binding` makes ground and that hold need no later join.
        """
        candidates = []
        for lookup_count, unbound_pattern in enumerate(patterns, 1):
            pattern = substitute_variables(unbound_pattern, binding)
            matches = self._relations[pattern[0]].find_atoms(pattern)
            if not matches:
                self._budget.consume_operations(lookup_count)
                return pattern, (), []
            if matches[0] != pattern:
                candidates.append((pattern, matches))
        self._budget.consume_operations(len(patterns))
        if not candidates:
            return (), [()], []
        candidates.sort(key=lambda candidate: len(candidate[1]))
        return *candidates[0], [pattern for pattern, _matches in candidates[1:]]

    def _extend_binding(
        self, schema: ActionSchema, binding: Binding, pattern: Atom, atoms: Sequence[Atom]
    ) -> Iterator[Binding]:
        """Yield `binding` extended by each atom that unifies with `pattern` and is well typed."""
        self._budget.consume_operations(len(atoms))
        variables = [
            (position, term, self._get_objects(schema.parameters[term]))
            for position, term in enumerate(pattern)
            if term[0] == "?"
        ]
        for atom in atoms:
            extension = binding.copy()
            for position, variable, objects in variables:
                if atom[position] not in objects:
                    break
                extension[variable] = atom[position]
            else:
                if substitute_variables(pattern, extension) == atom:
                    yield extension

    def _get_objects(self, types: frozenset[str]) -> Collection[str]:
        """Return the objects of any of `types` or their subtypes, in declaration order."""
        if types not in self._objects_by_types:
            object_types = self._task.object_types
            self._budget.consume_operations(len(object_types))
            accepted = self._get_subtypes(types)
            self._objects_by_types[types] = dict.fromkeys(
                name
                for name, declared in object_types.items()
                if ROOT_TYPE in accepted or not accepted.isdisjoint(declared)
            )
        return self._objects_by_types[types]

    def _get_subtypes(self, types: Iterable[str]) -> set[str]:
        """Return `types` and their direct and indirect subtypes."""
        closure = set(types)
        stack = list(closure)
        while stack:
            subtypes = self._task.subtypes[stack.pop()]
            self._budget.consume_operations(len(subtypes))
            stack += subtypes - closure
            closure |= subtypes
        return closure
