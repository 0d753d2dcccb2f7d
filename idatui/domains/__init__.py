"""The registry of problem kinds. Each kind is a package, and is imported when it is first used."""

from typing import Any

from idatui.core.answer_notation import AnswerNotation
from idatui.core.problem import ImplicitProblem
from idatui.documents.document import Document
from idatui.domains.graph.graph_syntax import EDGE_LINE_PATTERN
from idatui.domains.problem_kind import InputFormat, ProblemKind
from idatui.i18n import N_
from idatui.search import Search
lazy from idatui.domains.cube.cube_format import format_cube, read_cube
lazy from idatui.domains.cube.problem import Cube
lazy from idatui.domains.graph.adjacency_matrix_format import (
    is_adjacency_matrix,
    read_adjacency_matrix,
)
lazy from idatui.domains.graph.aispace_format import read_aispace
lazy from idatui.domains.graph.dictionary_format import read_dictionary
lazy from idatui.domains.graph.dot_format import read_dot
lazy from idatui.domains.graph.edge_list_detection import is_edge_list
lazy from idatui.domains.graph.edge_list_format import read_edge_list
lazy from idatui.domains.graph.graph_format import format_graph, read_graph
lazy from idatui.domains.graph.problem import Graph
lazy from idatui.domains.graph.state_space_format import is_state_space, read_state_space
lazy from idatui.domains.grid.board import Board
lazy from idatui.domains.grid.cost_grid_format import is_cost_grid, read_cost_grid
lazy from idatui.domains.grid.maze_format import format_board, read_maze
lazy from idatui.domains.grid.moving_ai_format import read_map, read_scenario
lazy from idatui.domains.grid.notation import CellNotation
lazy from idatui.domains.name_notation import NameNotation
lazy from idatui.domains.planning.pddl_format import read_pddl
lazy from idatui.domains.planning.problem import StripsTask
lazy from idatui.domains.tiles.notation import TileNotation
lazy from idatui.domains.tiles.problem import TilesDefinition
lazy from idatui.domains.tiles.tiles_format import format_tiles, is_tile_puzzle, read_tiles
lazy from idatui.domains.user_defined.notation import PrintedStateNotation
lazy from idatui.domains.user_defined.problem import UserProblemDefinition
lazy from idatui.domains.user_defined.python_format import read_python
lazy from idatui.domains.user_heuristic.facades import (
    Facade,
    create_board_facade,
    create_cube_facade,
    create_graph_facade,
    create_planning_facade,
    create_tiles_facade,
)

_DICTIONARY_SIGNATURE = (
    r"(?:\A(?:[#/`].*+\s*+)*+|^\w+ *= *)"
    r"""\{\s*+(?:[#/`].*+\s*+)*+(?:"[^"\n]*"|'[^'\n]*'|[\w.-]+|\([^()]*\))\s*:"""
)
"""A brace and a key, at the start of the text or assigned to a variable, after any comments."""


def _create_move_notation(search: Search[Any], definition: object) -> AnswerNotation:
    assert isinstance(search.problem, ImplicitProblem)
    return NameNotation(search, search.problem.get_move_names())


PROBLEM_KINDS = frozendict(
    {
        "board": ProblemKind(
            label=N_("Example boards"),
            formats=(
                InputFormat(
                    name="maze",
                    read=lambda source: read_maze(source),
                    suffixes=(".board",),
                    is_native=True,
                    shared_suffixes=(".txt", ".csv", ".tsv", ".lay", ".maze"),
                    accepts=lambda source: not is_edge_list(source),
                    overrides=("cost-grid",),
                    flags=("wall",),
                    is_fallback=True,
                ),
                InputFormat(
                    name="cost-grid",
                    read=lambda source: read_cost_grid(source),
                    accepts=lambda source: is_cost_grid(source),
                ),
                InputFormat(
                    name="moving-ai-map",
                    read=lambda source: read_map(source),
                    shared_suffixes=(".map",),
                    signature=r"\Atype\s+octile",
                ),
                InputFormat(
                    name="moving-ai-scenario",
                    read=lambda source: read_scenario(source),
                    suffixes=(".scen",),
                    signature=r"\Aversion\s+\d",
                ),
            ),
            get_heuristics=lambda: Board.HEURISTICS,
            create_facade=lambda board, problem: create_board_facade(board, problem),
            create_notation=lambda search, board: CellNotation(search, board),
            format_document=lambda document, board: format_board(document, board),
            renderer="board",
            figure="board",
            editor="board",
        ),
        "graph": ProblemKind(
            label=N_("Example graphs"),
            formats=(
                InputFormat(
                    name="aispace",
                    read=lambda source: read_aispace(source),
                    suffixes=(".xml",),
                    signature=r"\A(?=<)(?s:.*<SEARCH\b|(?!.*<\w))",
                ),
                InputFormat(
                    name="dictionary",
                    read=lambda source: read_dictionary(source),
                    shared_suffixes=(".json",),
                    signature=_DICTIONARY_SIGNATURE,
                ),
                InputFormat(
                    name="dot",
                    read=lambda source: read_dot(source),
                    suffixes=(".dot", ".gv"),
                    signature=r"^(strict\s+)?(di)?graph\b[^\n{]*\s*\{",
                ),
                InputFormat(
                    name="graph",
                    read=lambda source: read_graph(source),
                    suffixes=(".graph",),
                    is_native=True,
                    signature=EDGE_LINE_PATTERN,
                ),
                InputFormat(
                    name="edge-list",
                    read=lambda source: read_edge_list(source),
                    accepts=lambda source: is_edge_list(source),
                    flags=("directed", "undirected"),
                ),
                InputFormat(
                    name="adjacency-matrix",
                    read=lambda source: read_adjacency_matrix(source),
                    accepts=lambda source: is_adjacency_matrix(source),
                ),
                InputFormat(
                    name="state-space",
                    read=lambda source: read_state_space(source),
                    accepts=lambda source: is_state_space(source),
                    overrides=("edge-list",),
                ),
            ),
            get_heuristics=lambda: Graph.HEURISTICS,
            create_facade=lambda graph, problem: create_graph_facade(graph, problem),
            create_notation=lambda search, graph: NameNotation(search, graph.nodes),
            format_document=lambda document, graph: format_graph(document, graph),
            renderer="graph",
            figure="graph",
            editor="text",
            syntax_hint=N_(
                "Write 'A -> B: 3' for an edge one way, 'A -- B: 3' for both ways, and 'h(A) = 2' "
                "for an estimate. Name the ends with 'start: A' and 'goal: B'."
            ),
        ),
        "tiles": ProblemKind(
            label=N_("Example tile puzzles"),
            formats=(
                InputFormat(
                    name="tiles",
                    read=lambda source: read_tiles(source),
                    suffixes=(".tiles",),
                    is_native=True,
                    accepts=lambda source: is_tile_puzzle(source),
                    overrides=("edge-list", "cost-grid", "adjacency-matrix"),
                ),
            ),
            get_heuristics=lambda: TilesDefinition.HEURISTICS,
            create_facade=lambda tiles, problem: create_tiles_facade(tiles, problem),
            create_notation=lambda search, tiles: TileNotation(search, len(tiles.start)),
            format_document=lambda document, tiles: format_tiles(document, tiles),
            renderer="tiles",
            figure="tiles",
            editor="tiles",
        ),
        "cube": ProblemKind(
            label=N_("Example cubes"),
            formats=(
                InputFormat(
                    name="cube",
                    read=lambda source: read_cube(source),
                    suffixes=(".cube",),
                    is_native=True,
                    signature=r"^scramble\s*:(?!.*,)",
                ),
            ),
            get_heuristics=lambda: Cube.HEURISTICS,
            create_facade=lambda cube, problem: create_cube_facade(problem),
            create_notation=_create_move_notation,
            format_document=lambda document, cube: format_cube(document, cube),
            renderer="cube",
            editor="text",
            syntax_hint=N_(
                "Turn a face clockwise with U, R, F, D, L or B. Add ' to go the other way, "
                "or 2 for a half turn."
            ),
        ),
        "planning": ProblemKind(
            label=N_("Example planning tasks"),
            formats=(
                InputFormat(
                    name="pddl",
                    read=lambda source: read_pddl(source),
                    suffixes=(".pddl",),
                    signature=r"^\s*\(define\s*\(",
                ),
            ),
            get_heuristics=lambda: StripsTask.HEURISTICS,
            create_facade=lambda task, problem: create_planning_facade(task, problem),
            create_notation=_create_move_notation,
            renderer="planning",
        ),
        "python": ProblemKind(
            formats=(
                InputFormat(
                    name="python",
                    read=lambda source: read_python(source),
                    suffixes=(".py",),
                    executes_code=True,
                ),
            ),
            get_heuristics=lambda: UserProblemDefinition.HEURISTICS,
            create_facade=lambda definition, problem: Facade(definition.user_problem),
            create_notation=lambda search, definition: PrintedStateNotation(search),
            draw_state=lambda definition, state: definition.draw_state(state),
        ),
    }
)
"""Keyed by the `KIND` of a `ProblemDefinition`. Formats are tried in this order."""

INPUT_FORMATS = frozendict(
    {entry.name: entry for kind in PROBLEM_KINDS.values() for entry in kind.formats}
)


def get_problem_kind(document: Document) -> ProblemKind:
    return PROBLEM_KINDS[document.definition.KIND]
