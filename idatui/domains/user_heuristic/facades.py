"""The `state` and `problem` arguments of a user's `estimate`, for each kind of problem.

A search uses compact states, such as bytes and bit masks. The user's code gets plain Python values.
`docs/heuristics.md` lists the attributes, which are public API.
"""

from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import Any, NamedTuple

from idatui.core.problem import ProblemBase
from idatui.errors import InputError
from idatui.i18n import _
lazy from idatui.domains.cube.problem import CubeProblem
lazy from idatui.domains.cube.stickers import apply_turn
lazy from idatui.domains.graph.problem import Graph
lazy from idatui.domains.grid.board import Board
lazy from idatui.domains.planning.actions import decode_facts, encode_facts
lazy from idatui.domains.planning.problem import StripsTask
lazy from idatui.domains.tiles.problem import TilesDefinition


def _keep_state(state: Any) -> Any:
    return state


class Facade(NamedTuple):
    problem: Any
    """The `problem` argument."""
    export_state: Callable[[Any], Any] = _keep_state
    """Maps a state of the search to the `state` argument."""


class Problem(SimpleNamespace):
    """The `problem` argument. Its name appears in the user's `AttributeError`."""

    def __getattr__(self, name: str) -> Any:
        if name == "goal":
            raise InputError(_("this problem has several goals: use problem.goals"))
        message = _("problem has no attribute '{name}': choose from {choices}")
        raise AttributeError(message.format(name=name, choices=", ".join(sorted(vars(self)))))


def _create_facade(
    problem: ProblemBase[Any],
    export_state: Callable[[Any], Any] = _keep_state,
    import_state: Callable[[Any], Any] = _keep_state,
    **attributes: Any,
) -> Facade:
    def get_successors(state: Any) -> list[tuple[Any, float]]:
        moves = problem.successors(import_state(state))
        return [(export_state(child), cost) for child, cost in moves]

    defaults = {
        "start": export_state(problem.start),
        "successors": get_successors,
        "is_goal": lambda state: problem.is_goal(import_state(state)),
    }
    if len(attributes.get("goals", ())) == 1:
        defaults["goal"] = attributes["goals"][0]
    return Facade(Problem(**defaults | attributes), export_state)


def create_board_facade(board: Board, problem: ProblemBase[Any]) -> Facade:
    return _create_facade(
        problem, goals=board.goals, height=board.height, width=board.width, rows=board.rows
    )


def create_graph_facade(graph: Graph, problem: ProblemBase[Any]) -> Facade:
    return _create_facade(
        problem,
        successors=lambda state: list(graph.successors[state]),
        goals=graph.goals,
        nodes=graph.nodes,
        estimates=frozendict(graph.estimates),
        positions=frozendict(graph.positions),
    )


def create_tiles_facade(tiles: TilesDefinition, problem: ProblemBase[Any]) -> Facade:
    goals = tuple(map(tuple, tiles.goals))
    return _create_facade(
        problem, tuple, bytes, goals=goals, height=tiles.height, width=tiles.width
    )


def create_cube_facade(problem: ProblemBase[Any]) -> Facade:
    """Its `successors` applies every turn, without the move pruning of the search."""
    assert isinstance(problem, CubeProblem)
    side = problem.cube.side
    goal = problem.serialize_state(problem.get_reversible_goal())
    return _create_facade(
        problem,
        problem.serialize_state,
        successors=lambda state: [
            (apply_turn(state, side, name), 1) for name in problem.turn_names
        ],
        is_goal=lambda state: state == goal,
        goals=(goal,),
        side=side,
    )


def create_planning_facade(task: StripsTask, problem: ProblemBase[Any]) -> Facade:
    fact_indexes = {name: index for index, name in enumerate(task.facts)}

    def get_names(facts: Iterable[int]) -> frozenset[str]:
        return frozenset(task.facts[fact] for fact in facts)

    def export_state(state: int) -> frozenset[str]:
        return get_names(decode_facts(state))

    actions = tuple(
        SimpleNamespace(
            name=action.name,
            preconditions=get_names(action.preconditions),
            negative_preconditions=get_names(action.negative_preconditions),
            add_effects=get_names(action.add_effects),
            delete_effects=get_names(action.delete_effects),
            cost=action.cost,
        )
        for action in task.actions
    )
    return _create_facade(
        problem,
        export_state,
        lambda state: encode_facts(fact_indexes[name] for name in state),
        goal=export_state(task.goal_mask),
        negative_goal=export_state(task.negative_goal_mask),
        actions=actions,
    )
