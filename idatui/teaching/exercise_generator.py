"""A problem from a seed, small enough to trace by hand.

Grading regenerates the exercise, so the output for a seed must never change, nor the order of the
random draws. Only `Random.random` is used: Python guarantees its sequence across versions.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any

from idatui.core.problem_definition import ProblemDefinition
from idatui.documents.document import ENDPOINT_OPTIONS, Document
from idatui.documents.source_file import SourceFile
from idatui.domains.graph.problem import Graph
from idatui.domains.grid.board import Board
from idatui.domains.tiles.problem import TilesDefinition
from idatui.errors import InputError
from idatui.i18n import _
from idatui.loading import reject_inapplicable_flags
from idatui.search import Search
from idatui.teaching.exercise_criteria import (
    GIVEN_ORDER,
    NO_REPEAT_RULE,
    PARENT_REPEAT_RULE,
    REVERSED_TIES,
    ExerciseCriteria,
    has_at_most_visits,
)
from idatui.teaching.exercise_id import (
    DEFAULT_DIFFICULTY,
    DIFFICULTIES,
    ExerciseId,
    normalize_seed,
    validate_choice,
)
from idatui.teaching.exercise_problems import (
    RandomBelow,
    generate_board,
    generate_easy_graph,
    generate_hard_graph,
    generate_normal_graph,
    generate_tiles,
)

_MAX_VISIT_COUNT = 100
_CONVENTIONS = (
    "algorithm", "limit", "rounding", "directions", "order", "repeats", "style", "ties",
    "duplicates", "goal-test",
)  # fmt: skip
"""The options that a note states, since a header omits those that have their default value."""


@dataclass(frozen=True)
class ExerciseRecipe:
    generate_candidate: Callable[[RandomBelow], ProblemDefinition[Any]]
    criteria: ExerciseCriteria


@dataclass(frozen=True)
class ExerciseKind:
    definition_class: type[ProblemDefinition[Any]]
    recipes: Mapping[str, ExerciseRecipe]
    """The recipe of each of `DIFFICULTIES`."""
    annotate_document: Callable[[Document], Document] = lambda document: document

    @property
    def specific_names(self) -> set[str]:
        """The names of its kind-specific options and of its heuristics."""
        return {*self.definition_class.OPTIONS, *self.definition_class.HEURISTICS}


def generate_exercise(
    seed: str, kind: str, flags: Mapping[str, str], *, difficulty: str = DEFAULT_DIFFICULTY
) -> Document:
    """`flags` sets the search options, which do not affect the choice of the problem."""
    kind = validate_choice("kind", kind, EXERCISE_KINDS)
    difficulty = validate_choice("difficulty", difficulty, DIFFICULTIES)
    exercise_id = ExerciseId(normalize_seed(seed), kind, difficulty)
    document = Document(
        _select_definition(exercise_id), title=exercise_id.title, name=exercise_id.seed
    )
    document = reject_inapplicable_flags(
        SourceFile("", Path(), flags).apply_options(document), flags
    )
    document = EXERCISE_KINDS[kind].annotate_document(document)
    return document if exercise_id.has_original_format else _state_conventions(document)


def _select_definition(exercise_id: ExerciseId) -> ProblemDefinition[Any]:
    """Return the first random candidate that meets the criteria."""
    seed, kind, difficulty = exercise_id
    recipe = EXERCISE_KINDS[kind].recipes[difficulty]
    key = f"{kind} {seed}" if exercise_id.has_original_format else f"{kind} {difficulty} {seed}"
    rng = Random(int.from_bytes(sha256(key.encode()).digest(), "big"))
    while True:
        definition = recipe.generate_candidate(lambda stop: int(rng.random() * stop))
        if recipe.criteria.accepts_search(Document(definition).create_search()):
            return definition


def require_short_run(search: Search[Any]) -> None:
    """Raise `InputError` if a tree search, or any search of a puzzle, is too long to trace."""
    if search.is_enumerable and not search.is_tree_search:
        return
    if has_at_most_visits(search, _MAX_VISIT_COUNT):
        return
    if search.is_enumerable:
        message = _(
            "this exercise takes over {count} visits as a tree search: "
            "use --kind graph or --duplicates closed"
        )
    else:
        message = _(
            "this exercise takes over {count} visits with these options: "
            "use --kind graph, or ida, astar or greedy with the default heuristic"
        )
    raise InputError(message.format(count=_MAX_VISIT_COUNT))


def filter_flags_for_kind(flags: Mapping[str, str], kind: str) -> dict[str, str]:
    """Return `flags` without the options and heuristics that only other exercise kinds have."""
    all_names = {name for other in EXERCISE_KINDS.values() for name in other.specific_names}
    exercise_kind = EXERCISE_KINDS[validate_choice("kind", kind, EXERCISE_KINDS)]
    inapplicable = all_names - exercise_kind.specific_names
    return {name: text for name, text in flags.items() if not {name, text.lower()} & inapplicable}


def _state_heuristic(document: Document) -> Document:
    return document.with_option("heuristic", document.heuristic)


def _annotate_board(document: Document) -> Document:
    """State the conventions in the header. The note is untranslated, so that the file is stable."""
    endpoints = "S = ({}), G = ({})".format(*map(document.get_option, ENDPOINT_OPTIONS))
    note = f"{endpoints}; directions: {document.get_option('directions')}"
    return replace(_state_heuristic(document), note=note)


def _state_conventions(document: Document) -> Document:
    """Add to the note each convention that applies, with `auto` resolved."""
    resolved_settings = replace(
        document.create_search().settings, directions=document.settings.directions
    )
    resolved = replace(document, settings=resolved_settings)
    clauses = document.note.split("; ") if document.note else []
    clauses += [
        f"{name}: {resolved.get_option(name)}" for name in _CONVENTIONS if name in document.options
    ]
    return replace(document, note="; ".join(dict.fromkeys(clauses)))


_EASY = ExerciseCriteria(range(2, 4), range(5, 13), needs_second_branch=False)
_NORMAL = ExerciseCriteria(range(2, 6), range(10, 31))
_HARD = ExerciseCriteria(
    range(2, 6), range(20, 46), variants=(GIVEN_ORDER, REVERSED_TIES, NO_REPEAT_RULE)
)

EXERCISE_KINDS = frozendict(
    board=ExerciseKind(
        Board,
        frozendict(
            easy=ExerciseRecipe(partial(generate_board, min_height=3, min_width=4), _EASY),
            normal=ExerciseRecipe(partial(generate_board, min_height=4, min_width=5), _NORMAL),
            hard=ExerciseRecipe(partial(generate_board, min_height=5, min_width=6), _HARD),
        ),
        _annotate_board,
    ),
    graph=ExerciseKind(
        Graph,
        frozendict(
            easy=ExerciseRecipe(generate_easy_graph, _EASY),
            normal=ExerciseRecipe(generate_normal_graph, _NORMAL),
            hard=ExerciseRecipe(
                generate_hard_graph,
                replace(_HARD, variants=(PARENT_REPEAT_RULE, *_HARD.variants)),
            ),
        ),
    ),
    tiles=ExerciseKind(
        TilesDefinition,
        frozendict(
            easy=ExerciseRecipe(partial(generate_tiles, move_counts=range(6, 9)), _EASY),
            normal=ExerciseRecipe(partial(generate_tiles, move_counts=range(8, 12)), _NORMAL),
            hard=ExerciseRecipe(partial(generate_tiles, move_counts=range(9, 13)), _HARD),
        ),
        _state_heuristic,
    ),
)
