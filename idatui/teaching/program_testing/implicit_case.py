"""A test case that is too large to enumerate, such as a puzzle. The worker reads its file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from idatui.cooperative import run_to_completion
from idatui.core.answer_notation import AnswerNotation
from idatui.core.problem import ImplicitProblem
from idatui.core.step import Node
from idatui.documents.document import Document
from idatui.documents.source_file import read_text
from idatui.loading import format_document, read_file
from idatui.settings import Settings
from idatui.teaching.program_testing.cases import Case, Edges, StatePath, simplify_number
from idatui.teaching.program_testing.conventions import copy_conventions
from idatui.teaching.program_testing.graph_case import GraphCase

_MAX_SUBGRAPH_EXPANSIONS = 500


class ImplicitCase(Case):
    """A state is the JSON form of the problem's own, with tuples in place of lists."""

    def __init__(self, document: Document, file: Path, flags: Mapping[str, str]) -> None:
        problem = document.create_search().problem
        assert isinstance(problem, ImplicitProblem)
        run_to_completion(problem.prepare_heuristic())
        self._problem: ImplicitProblem[Any] = problem
        self._document = document
        self._file = file
        self._flags = frozendict(flags)
        self._internal_states: dict[Any, Any] = {}
        self.start = self.convert_state(problem.start)
        self.suffix = document.definition.SUFFIX or file.suffix
        self.file = None if document.definition.SUFFIX else file

    def convert_state(self, internal_state: Any) -> Any:
        state = _freeze_value(self._problem.serialize_state(internal_state))
        self._internal_states.setdefault(state, internal_state)
        return state

    def successors(self, state: Any) -> Edges:
        edges = self._problem.get_neighbors(self._internal_states[state])
        return [(self.convert_state(child), simplify_number(cost)) for child, cost in edges]

    def is_goal(self, state: Any) -> bool:
        # The worker may have generated states that this process has not.
        internal_states = self._internal_states
        return state in internal_states and self._problem.is_goal(internal_states[state])

    def compute_heuristic(self, state: Any) -> float:
        return simplify_number(self._problem.estimate(self._internal_states[state]))

    @cached_property
    def is_admissible(self) -> bool:
        return self._problem.is_known_admissible

    def _find_best_path(self, counts_moves: bool) -> StatePath | None:
        if not run_to_completion(self._problem.check_solvable()):
            return None
        return super()._find_best_path(counts_moves and not self._problem.has_integer_heuristic)

    def serialize_for_worker(self) -> Mapping[str, Any]:
        goal = self.cheapest_path[-1] if self.cheapest_path else None
        return {"file": self._file.absolute(), "flags": self._flags, "goal": goal}

    def create_document(self, settings: Settings) -> Document:
        return replace(self._document, settings=copy_conventions(settings, self._document.settings))

    def format_file(self, settings: Settings) -> str:
        if self._document.definition.SUFFIX:
            return format_document(self.create_document(settings))
        return read_text(self._file)

    def resolve_visits(self, entries: Sequence[Any]) -> StatePath:
        return ()  # A move's name does not identify its parent.

    def resolve_path(self, entries: Sequence[Any], notation: AnswerNotation) -> StatePath:
        expander = self._document.create_search().expander
        node: Node[Any] = expander.create_start_node()
        path = [self.start]
        for entry in entries[notation.is_start(entries[0]) :]:
            children = expander.iter_children(node, 0, float("inf"), ())
            child = next((child for child in children if notation.matches(entry, child)), None)
            if child is None:
                return (*path, notation.format_entry_name(entry))
            node = child
            path.append(self.convert_state(node.state))
        return tuple(path)

    def extract_subgraph(self, expansions: Sequence[Any]) -> GraphCase | None:
        """Return the graph of a cheapest path and the first `expansions`, with their children."""
        if not self.cheapest_path:
            return None
        edges = {state: self.successors(state) for state in self.cheapest_path}
        for state in islice(dict.fromkeys(expansions), _MAX_SUBGRAPH_EXPANSIONS):
            if state in self._internal_states:
                edges[state] = self.successors(state)
        leaves = {child: () for children in edges.values() for child, _cost in children}
        all_edges = edges | {state: () for state in leaves if state not in edges}
        estimates = {state: self.estimate(state) for state in all_edges}
        return GraphCase(self.start, tuple(filter(self.is_goal, all_edges)), all_edges, estimates)


def _freeze_value(value: Any) -> Any:
    if isinstance(value, dict):
        value = list(value.items())
    return tuple(map(_freeze_value, value)) if isinstance(value, list | tuple) else value


@cache
def load_implicit_problem(file: Path, flags: frozendict[str, str]) -> ImplicitCase:
    return ImplicitCase(read_file(file, flags, allow_execution=True), file, flags)
