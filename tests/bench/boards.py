"""Seeded board generators, so that the benchmarks also cover inputs that were not tuned for."""

import random
from itertools import count

import idatui
from tests.oracle import read_board


def format_board(grid, start, goal):
    grid[start[0]][start[1]] = "S"
    grid[goal[0]][goal[1]] = "G"
    return "\n".join(map("".join, grid)) + "\n"


def iter_fields():
    """Yield (name, text) for solvable fields of 20 to 40 cells a side that need two iterations."""
    for seed in count():
        rng = random.Random(seed)
        side = rng.randint(20, 40)
        density = rng.uniform(0.1, 0.3)
        grid = [["#" if rng.random() < density else "." for _ in range(side)] for _ in range(side)]
        moves, heuristic = rng.choice([(4, "manhattan"), (4, "euclidean"), (8, "octile")])
        text = f"moves: {moves}\nheuristic: {heuristic}\n" + format_board(grid, (0, 0), (-1, -1))
        search = read_board(text).create_search()
        cost = idatui.solve(search, max_seconds=0).cost
        if cost and cost > search.get_f_limit(search.create_first_step().cut):
            yield f"{seed}-{side}-{heuristic}", text


def create_maze(side, seed=1):
    """Return an acyclic maze. It has no transpositions, so the subtree cache saves nothing."""
    rng = random.Random(seed)
    grid = [["#"] * side for _ in range(side)]
    stack = [(1, 1)]
    grid[1][1] = "."
    while stack:
        row, column = stack[-1]
        neighbors = [
            (row + down, column + right) for down, right in ((0, 2), (2, 0), (0, -2), (-2, 0))
        ]
        unvisited = [
            (y, x) for y, x in neighbors if 0 < y < side and 0 < x < side and grid[y][x] == "#"
        ]
        if unvisited:
            next_row, next_column = rng.choice(unvisited)
            grid[(row + next_row) // 2][(column + next_column) // 2] = grid[next_row][
                next_column
            ] = "."
            stack.append((next_row, next_column))
        else:
            stack.pop()
    return format_board(grid, (1, 1), (side - 2, side - 2))


def create_pocket(side):
    """Return an open board with five walls beside the goal."""
    grid = [["."] * side for _ in range(side)]
    for row, column in (4, 4), (4, 3), (4, 2), (3, 4), (2, 4):
        grid[-row][-column] = "#"
    return format_board(grid, (0, 0), (-3, -3))


def create_unsolvable(side):
    """Return an open board whose goal is unreachable."""
    grid = [["."] * side for _ in range(side)]
    grid[-2][-2] = grid[-2][-1] = grid[-1][-2] = "#"
    return format_board(grid, (0, 0), (-1, -1))


def create_random(side, seed=1):
    """Return a board on which each cell is a wall with probability 1/6."""
    rng = random.Random(seed)
    grid = [rng.choices(".....#", k=side) for _ in range(side)]
    return format_board(grid, (0, 0), (-1, -1))
