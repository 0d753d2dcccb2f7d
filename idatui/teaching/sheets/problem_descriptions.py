"""The part of a sheet's text that depends on the kind of problem."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from idatui.core.formatting import START_NAME, format_state_name
from idatui.core.policies import get_collation_key
from idatui.core.problem import ImplicitProblem
from idatui.documents.document import Document
from idatui.domains.graph.problem import Graph
from idatui.domains.grid.coordinates import Coordinates
from idatui.domains.grid.distances import MoveCosts, get_octile_costs
from idatui.i18n import N_, _
from idatui.options import OPTIONS
from idatui.search import Search
from idatui.settings import DIRECTIONS, STRAIGHT_DIRECTIONS

_DIRECTION_LABELS = frozendict(
    {
        "up": N_("up"),
        "right": N_("right"),
        "down": N_("down"),
        "left": N_("left"),
        "up-right": N_("up-right"),
        "down-right": N_("down-right"),
        "down-left": N_("down-left"),
        "up-left": N_("up-left"),
    }
)
_CORNER_RULES = frozendict(
    never=N_("A diagonal move needs both cells beside it to be free."),
    one=N_("A diagonal move needs one of the two cells beside it to be free."),
    always=N_("A diagonal move may pass between two walls."),
)
_BOARD_FORMULAS = frozendict(
    manhattan="{factor}(a + b)",
    euclidean="{factor}√(a² + b²)",
    chebyshev="{factor}max(a, b)",
    octile="{diagonal} · min(a, b) + {factor}|a − b|",
)
_HEURISTIC_RULES = frozendict(
    zero=N_("h is 0 for every node."),
    perfect=N_("h is the cost of a cheapest path to the goal."),
)
_TILES_HEURISTIC_RULES = _HEURISTIC_RULES | {
    "manhattan": N_(
        "h is the sum of the Manhattan distances of the tiles to their goal cells. "
        "The blank is not counted."
    ),
    "misplaced": N_("h is the number of misplaced tiles. The blank is not counted."),
    "linear-conflict": N_(
        "h is the sum of the tiles' Manhattan distances, plus 2 for each tile that must leave "
        "its goal row or column to let others pass. The blank is not counted."
    ),
}


class ProblemDescription(NamedTuple):
    """Translated text. The orders are phrases that complete a sentence."""

    endpoints: str
    moves: str
    heuristic: str
    given_order: str
    name_order: str
    notation: str
    example_nodes: str


def describe_problem(document: Document, search: Search[Any]) -> ProblemDescription:
    return PROBLEM_DESCRIBERS[document.definition.KIND](document, search)


def _describe_board(document: Document, search: Search[Any]) -> ProblemDescription:
    settings = document.settings
    costs = MoveCosts(*settings.move_costs)
    directions = [
        name
        for name in settings.directions or DIRECTIONS
        if settings.moves == 8 or name in STRAIGHT_DIRECTIONS
    ]
    moves = _("A move up, down, left or right costs {cost}. Dark cells are walls.").format(
        cost=_format_move_cost(costs.straight)
    )
    if settings.moves == 8:
        moves += " " + _("A diagonal move costs {cost}.").format(
            cost=_format_move_cost(costs.diagonal)
        )
        moves += " " + _(_CORNER_RULES[settings.corner_cutting])
    start = format_state_name(search.problem, search.problem.start)
    axes = Coordinates.from_settings(settings).format_axes()
    example_cells = (0, 0), (0, 1), (1, 1)
    return ProblemDescription(
        endpoints=_("from {start} to {goal}").format(
            start=f"S = {start}", goal=_format_goals(document, search, "G = ")
        ),
        moves=moves,
        heuristic=_describe_board_heuristic(document.heuristic, costs),
        given_order=_("in the order {names}").format(names=_join_directions(directions)),
        name_order=_("in increasing order of ({axes})").format(axes=axes),
        notation=_("Write a cell as ({axes}).").format(axes=axes),
        example_nodes=" ".join(format_state_name(search.problem, cell) for cell in example_cells),
    )


def _describe_board_heuristic(name: str, costs: MoveCosts) -> str:
    if name not in _BOARD_FORMULAS:
        return _describe_heuristic(name, _HEURISTIC_RULES)
    if name == "octile":
        costs = get_octile_costs(*costs)
    formula = _BOARD_FORMULAS[name].format(
        factor="" if costs.straight == 1 else f"{_format_move_cost(costs.straight)} · ",
        diagonal=_format_move_cost(costs.diagonal),
    )
    message = _(
        "h = {formula}, where a and b are the distances to the nearest goal in rows and in "
        "columns, ignoring walls."
    )
    sentence = message.format(formula="a + b" if formula == "(a + b)" else formula)
    return f"{OPTIONS['heuristic'].format_label(name)}: {sentence}"


def _describe_graph(document: Document, search: Search[Any]) -> ProblemDescription:
    graph = document.definition
    assert isinstance(graph, Graph)
    children = {node: [child for child, _cost in moves] for node, moves in graph.successors.items()}
    name_order = _("in alphabetical order")
    given_order = name_order
    if any(names != sorted(names, key=get_collation_key) for names in children.values()):
        lists = [f"{node} → {', '.join(names)}" for node, names in children.items() if names]
        given_order = _("in the order {names}").format(names="; ".join(lists))
    moves = [_("The number on an edge is its cost.")]
    if any(not edge.is_undirected for edge in graph.edges):
        moves.append(_("An arrow is followed in its own direction only."))
    if any(edge.is_undirected for edge in graph.edges):
        moves.append(_("An edge without an arrow is followed in both directions."))
    return ProblemDescription(
        endpoints=_("from {start} to {goal}").format(
            start=graph.start, goal=_format_goals(document, search, "")
        ),
        moves=" ".join(moves),
        heuristic=_("h is written in each node."),
        given_order=given_order,
        name_order=name_order,
        notation=_("Write a node as its letter."),
        example_nodes=f"{graph.start}, X, Y",
    )


def _describe_tiles(document: Document, search: Search[Any]) -> ProblemDescription:
    assert isinstance(search.problem, ImplicitProblem)
    directions = document.get_option("directions").split(",")
    directions = [name for name in directions if name in STRAIGHT_DIRECTIONS]
    example_moves = map(search.problem.translate_move_name, ("8 right", "7 down"))
    return ProblemDescription(
        endpoints=_("from the start to the goal shown below"),
        moves=_("A move slides a tile into the adjacent blank (shaded), and costs 1."),
        heuristic=_describe_heuristic(document.heuristic, _TILES_HEURISTIC_RULES),
        given_order=_("in the order in which the blank moves {directions}").format(
            directions=_join_directions(directions)
        ),
        name_order=_("in increasing order of the tile that moves"),
        notation=_(
            "Write a node as the tile that moved and that tile's direction; the first is '{start}'."
        ).format(start=_(START_NAME)),
        example_nodes=", ".join([_(START_NAME), *example_moves]),
    )


def _describe_heuristic(name: str, rules: Mapping[str, str]) -> str:
    return _(rules[name]) if name in rules else f"h: {OPTIONS['heuristic'].format_label(name)}."


def _format_goals(document: Document, search: Search[Any], prefix: str) -> str:
    names = (format_state_name(search.problem, goal) for goal in document.definition.goals)
    return prefix + f" {_('or')} ".join(names)


def _format_move_cost(cost: float) -> str:
    return "√2" if cost == MoveCosts().diagonal else f"{cost:.12g}"


def _join_directions(names: list[str]) -> str:
    return ", ".join(_(_DIRECTION_LABELS[name]) for name in names)


PROBLEM_DESCRIBERS: frozendict[str, Callable[[Document, Search[Any]], ProblemDescription]] = (
    frozendict(board=_describe_board, graph=_describe_graph, tiles=_describe_tiles)
)
"""Has the keys of `EXERCISE_KINDS`."""
