"""The cheapest path of a large board, by jump point search, against Dijkstra's algorithm."""

import math
import random
from itertools import pairwise

import pytest

from idatui.cooperative import run_to_completion
from idatui.domains.grid import problem as grid_problem
from tests.oracle import compute_true_cost, get_neighbors, read_board


def test_jump_point_path_is_a_cheapest_path(monkeypatch):
    monkeypatch.setattr(grid_problem, "_MIN_JUMP_POINT_CELLS", 0)
    for seed in range(400):
        rng = random.Random(seed)
        width = rng.randint(2, 14)
        cells = rng.choices(".#", [1, rng.random() / 2], k=width * rng.randint(2, 14))
        for index, symbol in zip(
            rng.sample(range(len(cells)), 3), "SG" + rng.choice(".G"), strict=True
        ):
            cells[index] = symbol
        rows = ["".join(cells[index : index + width]) for index in range(0, len(cells), width)]
        document = read_board("\n".join(rows)).with_option("moves", "8")
        path = run_to_completion(document.create_search().problem.find_cheapest_path())
        cost = path[0][1] if path else math.inf
        assert cost == pytest.approx(compute_true_cost(document, document.definition.start)), seed
        for (cell, remaining_cost), (next_cell, next_cost) in pairwise(path):
            move_cost = dict(get_neighbors(document, cell))[next_cell]
            assert remaining_cost - next_cost == pytest.approx(move_cost)
