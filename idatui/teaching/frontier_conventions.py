"""The search for other conventions under which a frontier algorithm's answer is correct."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import Any, NamedTuple

from idatui.algorithms import ALGORITHMS
from idatui.documents.document import Document
from idatui.options import OPTIONS
from idatui.search import Search
from idatui.settings import STRAIGHT_DIRECTIONS, Settings
from idatui.teaching.answers.model import AnswerEntry

PROBLEM_CONVENTIONS = frozenset({"directions", "heuristic"})
"""Each has many values and needs a new problem, so it is combined with one other at most."""


class _RunKey(NamedTuple):
    """Equal for settings that give the same run."""

    ordering: tuple[object, ...]
    duplicates: str
    goal_test: str


class _Variant(NamedTuple):
    names: tuple[str, ...]
    label: str
    settings: Settings
    run_key: _RunKey


@dataclass(frozen=True)
class _VariantSource:
    """The exercises of a class have equal sources, and so share their variants."""

    definition_class: type
    settings: Settings
    document: Document = field(compare=False)
    search: Search[Any] = field(compare=False)


def create_variant_search(search: Search[Any], settings: Settings) -> Search[Any]:
    """Return a search of the same problem, with the frontier conventions of `settings`."""
    return Search(
        search.problem,
        order=settings.order,
        algorithm=settings.algorithm,
        ties=settings.ties,
        duplicates=settings.duplicates,
        goal_test=settings.goal_test,
    )


def find_conventions(
    document: Document,
    search: Search[Any],
    entries: Sequence[AnswerEntry],
    count_matches: Callable[[Settings], int],
) -> list[str]:
    """Return the smallest changes of settings for which `count_matches` exceeds `len(entries)`."""
    tree_length = _get_tree_prefix_length(search, entries)
    if tree_length is None:
        return []
    source = _VariantSource(type(document.definition), document.settings, document, search)
    failed_keys = set[_RunKey]()
    solutions: list[_Variant] = []
    for variant in _get_variants(source):
        if solutions and len(variant.names) > len(solutions[-1].names):
            break
        is_repeated = bool(solutions) and solutions[-1].names == variant.names
        if variant.run_key in failed_keys or (is_repeated and "directions" in variant.names):
            continue
        match_count = count_matches(variant.settings)
        if match_count > len(entries):
            solutions.append(variant)
            continue
        key = variant.run_key
        # The duplicate rule has no effect until some state is generated twice.
        rules = OPTIONS["duplicates"].choices if match_count <= tree_length else [key.duplicates]
        # A goal test at generation only ends the same visits earlier.
        differs_early = key.goal_test == "expansion" and match_count < len(entries) - 1
        goal_tests = OPTIONS["goal-test"].choices if differs_early else [key.goal_test]
        failed_keys.update(_RunKey(key.ordering, *values) for values in product(rules, goal_tests))
    return [variant.label for variant in solutions]


def _get_tree_prefix_length(search: Search[Any], entries: Sequence[AnswerEntry]) -> int | None:
    """Return how many leading `entries` are expanded without generating any state twice.

    None if some entry is not a child of an earlier one, which no convention explains.
    """
    if not search.is_enumerable:
        return 0  # An entry is a move, which does not identify a state.
    generated_states = {search.problem.start}
    generated_count = 1
    prefix_length = 0
    for entry in entries:
        if entry not in generated_states:
            return None
        children = [child for child, _cost in search.problem.successors(entry)]
        generated_states.update(children)
        generated_count += len(children)
        prefix_length += generated_count == len(generated_states)
    return prefix_length


@lru_cache(maxsize=1)
def _get_variants(source: _VariantSource) -> list[_Variant]:
    """Return the combinations of other values, in ascending order of the number of changes."""
    alternatives = _get_alternative_values(source.document)
    # A puzzle's entries are moves, which exclude few variants without running them.
    max_change_count = len(alternatives) if source.search.is_enumerable else 1
    return [
        _create_variant(names, document, source.search)
        for change_count in range(1, max_change_count + 1)
        for names in combinations(alternatives, change_count)
        if change_count <= 2 or PROBLEM_CONVENTIONS.isdisjoint(names)
        for document in _iter_documents(source.document, names, alternatives)
        if set(names) <= set(document.options)
    ]


def _create_variant(names: tuple[str, ...], document: Document, search: Search[Any]) -> _Variant:
    settings = document.settings
    used = create_variant_search(search, settings).settings
    ordering = used.algorithm, used.ties, used.order, settings.directions, settings.heuristic
    label = ", ".join(f"{name}: {document.get_option(name)}" for name in names)
    return _Variant(names, label, settings, _RunKey(ordering, used.duplicates, used.goal_test))


def _get_alternative_values(document: Document) -> dict[str, list[str]]:
    values = {
        name: [value for value in OPTIONS[name].choices if value not in ("auto", "f")]
        for name in ("ties", "duplicates", "goal-test", "order")
    }
    values["algorithm"] = [
        name for name, algorithm in ALGORITHMS.items() if algorithm.capabilities.has_frontier
    ]
    values["heuristic"] = list(document.definition.DIAGNOSIS_HEURISTICS)
    if "directions" in document.options:
        values["directions"] = [",".join(names) for names in permutations(STRAIGHT_DIRECTIONS)]
    return values


def _iter_documents(
    document: Document, names: Sequence[str], alternatives: dict[str, list[str]]
) -> Iterator[Document]:
    """Yield `document` with each combination of values of `names`."""
    if not names:
        yield document
        return
    for value in alternatives[names[0]]:
        yield from _iter_documents(document.with_option(names[0], value), names[1:], alternatives)
