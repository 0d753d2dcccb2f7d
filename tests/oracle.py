"""Reference algorithms that share no code with the package, and random problem generators."""

import heapq
import json
import math
import random
from dataclasses import replace
from functools import cmp_to_key
from itertools import pairwise
from pathlib import Path

from idatui.documents.document import Document
from idatui.documents.source_file import SourceFile
from idatui.domains.grid.board import Board
from idatui.loading import read_source
from idatui.settings import DIAGONAL_DIRECTIONS, STRAIGHT_DIRECTIONS, Settings

CASES = Path(__file__).parent / "cases"
ANSWERS = json.loads((CASES / "answers.json").read_text())
TOLERANCE = 1e-9
MOVE_COSTS = ["auto", "10,14", "1,1", "1,2", "2,5", "3,1", "0.1,0.3", "0.7,0.2", "1,1.414213562373"]
OFFSETS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def read_text(text, name, **flags):
    return read_source(SourceFile(text, Path(name), flags))


def read_board(text, name="test"):
    return read_text(text, name.removesuffix(".board") + ".board")


def create_random_graph(seed, max_node_count=7):
    """Return a graph that may have zero costs, self-loops and inadmissible estimates."""
    rng = random.Random(seed)
    names = rng.sample("ABCDEFGHIJKLMNOP", rng.randint(2, max_node_count))
    costs = rng.choice([[1, 2, 3], [0, 1, 2], [0.1, 0.2, 0.3, 0.7, 1.5], [0, 0, 0.5, 2.25]])
    lines = [
        f"start: {names[0]}",
        "goal: " + ", ".join(rng.sample(names, rng.choice([1, 1, 2]))),
    ]
    lines += [f"node: {name}" for name in names]
    for _ in range(rng.randint(1, 3 * len(names))):
        source, target = rng.choices(names, k=2)
        lines.append(f"{source} {rng.choice(['->', '--'])} {target}: {rng.choice(costs)}")
    lines += [f"h({name}) = {rng.choice([0, 0, 0, *costs, *costs, 4, 'inf'])}" for name in names]
    return read_text("\n".join(lines), "random.graph")


def with_random_geometry(document, seed):
    """Return a board with random move costs and corner cutting, or a graph unchanged."""
    if not isinstance(document.definition, Board):
        return document
    rng = random.Random(f"geometry {seed}")
    document = document.with_option("move-costs", rng.choice(MOVE_COSTS))
    return document.with_option("corner-cutting", rng.choice(["never", "one", "always"]))


def create_random_case(seed, side=5):
    """Return a board or a graph with random search options."""
    rng = random.Random(-seed)
    document = create_random_board(seed, side) if seed % 2 else create_random_graph(seed, side + 3)
    settings = replace(
        document.settings,
        rounding=rng.choice(["exact", "ceil", "plus-one"]),
        order=rng.choice(["f", "given", "name"]),
        repeats=rng.choice(["path", "path", "parent", "none"]),
        style=rng.choice(["recursive", "agenda", "lifo"]),
    )
    return replace(document, settings=settings)


def create_random_puzzle(seed):
    """Return a shuffled 2×3 sliding puzzle, which is counted without the subtree cache."""
    rng = random.Random(seed)
    options = {
        "heuristic": rng.choice(["manhattan", "misplaced", "linear-conflict", "patterns"]),
        "order": rng.choice(["f", "given", "name"]),
        "repeats": rng.choice(["path", "parent"]),
        "weight": rng.choice(["1", "1", "0.7"]),
    }
    document = read_text("1 2 3\n4 5 0", "a.tiles", **options)
    return replace(document, definition=document.definition.with_random_start(40, rng))


def create_random_board(seed, side=5, use_default_settings=False):
    """Return a board of at most `side` rows and columns."""
    rng = random.Random(seed)
    height = rng.randint(1, side)
    width = rng.randint(2, side)
    terrain_symbols = rng.choice(["....#", "......#23", "...#", "."])
    rows = tuple("".join(rng.choices(terrain_symbols, k=width)) for _ in range(height))
    cells = [(row, col) for row in range(height) for col in range(width)]
    goals = rng.sample(cells, rng.choice([1, 1, 2]))
    board = Board(rows).with_endpoints(rng.choice(cells), goals)
    moves = rng.choice([4, 8])
    if use_default_settings:
        return Document(board, Settings(moves=moves))
    directions = rng.sample([*STRAIGHT_DIRECTIONS, *DIAGONAL_DIRECTIONS], 8)
    settings = Settings(
        heuristic=rng.choice(["auto", *Board.HEURISTICS]),
        weight=rng.choice([1, 1, 1, 0.5, 1.5]),
        rounding=rng.choice(["exact", "ceil", "plus-one"]),
        moves=moves,
        directions=tuple(directions),
    )
    return Document(board, settings)


def get_neighbors(document, state):
    """Return the distinct (child, cost) pairs of `state`, in the given order."""
    if isinstance(document.definition, Board):
        return list(iter_board_neighbors(document, state))
    moves = []
    for source, target, cost, is_undirected in document.definition.edges:
        if source == state:
            moves.append((target, cost))
        elif is_undirected and target == state:
            moves.append((source, cost))
    return list(dict.fromkeys(moves))


def get_move_costs(document):
    return document.settings.move_costs or (1, math.sqrt(2))


def iter_board_neighbors(document, cell):
    rows = document.definition.rows
    is_allowed = {"never": all, "one": any, "always": lambda _sides: True}[
        document.settings.corner_cutting
    ]

    def is_passable(row, col):
        return 0 <= row < len(rows) and 0 <= col < len(rows[0]) and rows[row][col] != "#"

    for direction in document.settings.directions or [*STRAIGHT_DIRECTIONS, *DIAGONAL_DIRECTIONS]:
        offsets = [OFFSETS[component] for component in direction.split("-")]
        if len(offsets) > 1 and document.settings.moves != 8:
            continue
        row = cell[0] + sum(offset[0] for offset in offsets)
        col = cell[1] + sum(offset[1] for offset in offsets)
        side_cells = [(cell[0] + offset[0], cell[1] + offset[1]) for offset in offsets]
        if is_passable(row, col) and is_allowed(
            is_passable(*side_cell) for side_cell in side_cells
        ):
            terrain = 1 if rows[row][col] == "." else int(rows[row][col])
            yield (row, col), terrain * get_move_costs(document)[len(offsets) - 1]


def compute_true_cost(document, start):
    """Return the cost of a cheapest path from `start` to a goal, or infinity."""
    heap = [(0, start)]
    closed_states = set()
    while heap:
        cost, state = heapq.heappop(heap)
        if state in document.definition.goals:
            return cost
        if state not in closed_states:
            closed_states.add(state)
            for child, edge_cost in get_neighbors(document, state):
                heapq.heappush(heap, (cost + edge_cost, child))
    return math.inf


def compute_estimate(document, state):
    """Return the weighted h of `state`."""
    heuristic = document.settings.heuristic
    weight = document.settings.weight
    if heuristic == "auto" and not isinstance(document.definition, Board):
        return document.definition.estimates.get(state, 0)
    if heuristic == "auto":
        heuristic = {4: "manhattan", 8: "octile"}[document.settings.moves]
    if heuristic == "perfect":
        return compute_true_cost(document, state) * weight
    deltas = [(abs(state[0] - row), abs(state[1] - col)) for row, col in document.definition.goals]
    straight, diagonal = get_move_costs(document)
    compute_distance = {
        "manhattan": lambda dy, dx: straight * (dy + dx),
        "octile": lambda dy, dx: min(
            straight * (dy + dx),
            straight * max(dy, dx) + (diagonal - straight) * min(dy, dx),
            diagonal * max(dy, dx),
        ),
        "euclidean": lambda dy, dx: straight * math.sqrt(dy * dy + dx * dx),
        "chebyshev": lambda dy, dx: straight * max(dy, dx),
        "zero": lambda dy, dx: 0,
    }[heuristic]
    return weight * min(compute_distance(*delta) for delta in deltas)


def iter_recursive_ida_steps(document):
    """Yield (kind, iteration, cut, depth, state, g) for each step of textbook IDA*."""
    settings = document.settings
    start = document.definition.start
    cut = compute_estimate(document, start)
    iteration = 0

    def compare_by_f(first_move, second_move):
        first_f = first_move[1] + compute_estimate(document, first_move[0])
        second_f = second_move[1] + compute_estimate(document, second_move[0])
        return (
            0 if first_f == second_f or abs(first_f - second_f) <= TOLERANCE else first_f - second_f
        )

    def exceeds_cut(state, g):
        h = compute_estimate(document, state)
        return g + h > cut + TOLERANCE or h == math.inf

    def get_ordered_moves(path, g):
        moves = get_neighbors(document, path[-1])
        if settings.order == "f":
            moves.sort(key=cmp_to_key(compare_by_f))
        elif settings.order == "name":
            moves.sort(key=lambda move: move[0])
        excluded_states = {"path": path, "parent": path[-2:-1], "none": []}[settings.repeats]
        allowed_moves = [move for move in moves if move[0] not in excluded_states]
        if settings.style == "recursive":
            return allowed_moves
        tested_moves = moves if settings.style == "lifo" else allowed_moves
        pruned_moves = [move for move in tested_moves if exceeds_cut(move[0], g + move[1])]
        pushed_moves = [move for move in allowed_moves if not exceeds_cut(move[0], g + move[1])]
        if settings.style == "lifo":
            pushed_moves.reverse()
        return pruned_moves + pushed_moves

    def has_zero_cost_cycle(path, g_values):
        positions = path
        if settings.repeats == "parent":
            positions = list(pairwise([None, *path]))
        return any(
            position == positions[-1] and g_values[-1] - g <= TOLERANCE
            for position, g in zip(positions[:-1], g_values[:-1], strict=True)
        )

    def search_subtree(path, g_values):
        """Yield the steps under `path`. Return the least pruned f, or None if the run has ended."""
        state = path[-1]
        g = g_values[-1]

        def create_event(kind):
            return kind, iteration, cut, len(path) - 1, state, g

        if exceeds_cut(state, g):
            yield create_event("prune")
            return g + compute_estimate(document, state)
        yield create_event("visit")
        if state in document.definition.goals:
            yield create_event("found")
            return None
        if has_zero_cost_cycle(path, g_values):
            yield "stopped", iteration, cut, 0, start, 0
            return None
        min_pruned_f = math.inf
        for child, cost in get_ordered_moves(path, g):
            pruned_f = yield from search_subtree([*path, child], [*g_values, g + cost])
            if pruned_f is None:
                return None
            min_pruned_f = min(min_pruned_f, pruned_f)
        yield create_event("backtrack")
        return min_pruned_f

    while True:
        iteration += 1
        yield "iteration", iteration, cut, 0, start, 0
        next_cut = yield from search_subtree([start], [0])
        if next_cut is None:
            return
        if next_cut == math.inf:
            yield "no_path", iteration, cut, 0, start, 0
            return
        next_cuts = {
            "exact": next_cut,
            "ceil": math.ceil(next_cut - TOLERANCE),
            "plus-one": cut + 1,
        }
        cut = next_cuts[settings.rounding]


def get_step_fields(step):
    """Return the fields of `step` for comparison, with costs rounded to 7 decimals."""
    nodes = [(node.state, round(node.g, 7), node.child_index) for node in step.node.get_path()]
    cuts = round(step.cut, 7), round(step.next_cut, 7)
    counters = step.visited, step.pruned, step.peak_nodes
    return step.number, step.kind, step.iteration, cuts, counters, nodes
