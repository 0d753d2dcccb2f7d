import math
import random

import pytest

from idatui.cooperative import run_to_completion
from idatui.documents.document import Document
from idatui.domains.grid.board import Board
from idatui.domains.grid.distances import DISTANCES
from tests.oracle import MOVE_COSTS, compute_true_cost, create_random_board, with_random_geometry


def test_true_costs_and_flood_fill_match_dijkstra():
    for seed in range(400):
        document = with_random_geometry(create_random_board(seed, side=14), seed)
        grid = document.create_search().problem
        start = document.definition.start
        assert run_to_completion(grid.check_solvable()) == (
            compute_true_cost(document, start) < math.inf
        )
        for cell in [start, *(cell for cell, _cost in grid.successors(start))]:
            assert run_to_completion(grid.compute_true_cost(cell)) == pytest.approx(
                compute_true_cost(document, cell)
            )


def test_a_random_board_always_has_a_path():
    for seed in range(50):
        board = Board.create_random(seed % 9 + 1, 12, random.Random(seed))
        assert compute_true_cost(Document(board), board.start) < math.inf


@pytest.mark.parametrize("move_costs", MOVE_COSTS)
@pytest.mark.parametrize("moves", ["4", "8"])
@pytest.mark.parametrize("heuristic", DISTANCES)
def test_declared_admissibility_matches_dijkstra_on_an_empty_board(heuristic, moves, move_costs):
    document = Document(Board.create_empty(5, 6)).with_option("move-costs", move_costs)
    document = document.with_option("heuristic", heuristic).with_option("moves", moves)
    grid = document.create_search().problem
    is_admissible = all(
        grid.compute_heuristic(cell) <= compute_true_cost(document, cell) + 5e-14
        for cell in grid.iter_states()
    )
    assert grid.has_admissible_heuristic == is_admissible
    assert is_admissible or heuristic != document.with_option("heuristic", "auto").heuristic
