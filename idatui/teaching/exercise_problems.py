"""Random candidates for an exercise. Neither a draw nor the order of the draws may ever change."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import islice, pairwise

from idatui.domains.graph.problem import Edge, Graph, Point
from idatui.domains.grid.board import Board
from idatui.domains.grid.terrain import FREE, WALL
from idatui.domains.tiles.problem import TilesDefinition

type RandomBelow = Callable[[int], int]
"""Returns a random integer in `range(argument)`."""

_LAYERS = "S", "ABC", "DEF", "G"
_EASY_LAYER_SIZES = (2, 1), (2, 2), (2, 3), (3, 2)
_HARD_LAYER_SIZES = (2, 3), (3, 2), (3, 3), (2, 2, 2), (2, 3, 2), (3, 2, 2), (2, 3, 3), (3, 3, 2)
_CELL_DISTANCES = [
    [abs(cell // 3 - other // 3) + abs(cell % 3 - other % 3) for other in range(9)]
    for cell in range(9)
]
"""The Manhattan distance between each two cells of the 8-puzzle."""
_TILE_NEIGHBORS = [[cell for cell in range(9) if row[cell] == 1] for row in _CELL_DISTANCES]


def _choose[Item](random_below: RandomBelow, items: Sequence[Item]) -> Item:
    return items[random_below(len(items))]


def generate_board(random_below: RandomBelow, min_height: int, min_width: int) -> Board:
    """A wall blocks the direct path, so that the first cut is less than the optimal cost."""
    height = min_height + random_below(2)
    width = min_width + random_below(2)
    cells = [[FREE if random_below(6) else WALL for _col in range(width)] for _row in range(height)]
    start = random_below(height), random_below(2)
    goal_row = max(0, min(start[0] + random_below(3) - 1, height - 1))
    goal = goal_row, width - 1 - random_below(2)
    wall_column = start[1] + 1 + random_below(max(1, goal[1] - start[1] - 1))
    for row in start[0], goal[0]:
        cells[row][wall_column] = WALL
    if random_below(2):
        start, goal = goal, start
    if random_below(2):
        cells = [list(column) for column in zip(*cells, strict=True)]
        start = start[::-1]
        goal = goal[::-1]
    return Board(tuple(map("".join, cells))).with_endpoints(start, [goal])


def generate_normal_graph(random_below: RandomBelow) -> Graph:
    """Edges lead to the next layer. No h exceeds the true cost, so it is admissible."""
    edges: list[Edge] = []
    true_costs = {"G": 0}
    for layer_index in reversed(range(len(_LAYERS) - 1)):
        for node_index, node in reversed(list(enumerate(_LAYERS[layer_index]))):
            targets = _LAYERS[layer_index + 1]
            # Edges go to the same index and an adjacent one, so that few of them cross.
            if len(targets) == len(_LAYERS[layer_index]):
                neighbor = targets[1 if node_index != 1 else 2 * random_below(2)]
                targets = targets[node_index]
                if random_below(4):
                    targets = "".join(sorted(targets + neighbor))
            costs = {target: 1 + random_below(6) for target in targets}
            true_costs[node] = min(cost + true_costs[target] for target, cost in costs.items())
            edges[:0] = [Edge(node, target, cost, False) for target, cost in costs.items()]
    nodes = tuple("".join(_LAYERS))
    estimates = {node: max(1, true_costs[node] - random_below(4)) for node in nodes[:-1]} | {"G": 0}
    return _create_graph(edges, estimates, {})


def generate_easy_graph(random_below: RandomBelow) -> Graph:
    """A directed acyclic graph of 5 to 7 nodes."""
    layers = _create_layers(_choose(random_below, _EASY_LAYER_SIZES))
    pairs = _connect_layers(random_below, layers)
    edges = [Edge(*pair, 1 + random_below(5), False) for pair in pairs]
    return _create_graph(
        edges, _generate_estimates(random_below, edges, 2), _compute_positions(layers)
    )


def generate_hard_graph(random_below: RandomBelow) -> Graph:
    """An undirected graph of 7 to 10 nodes. Its costs are small, so that ties are frequent."""
    layers = _create_layers(_choose(random_below, _HARD_LAYER_SIZES))
    # A cycle of unit edges through the start is cheap enough to be within a cut.
    triangle = {"S", *_choose(random_below, list(pairwise(layers[1])))}
    pairs = _connect_layers(random_below, layers)
    for layer in layers:
        pairs += [pair for pair in pairwise(layer) if triangle.issuperset(pair) or random_below(2)]
    edges = [
        Edge(*pair, 1 if triangle.issuperset(pair) else 2 + random_below(3), True) for pair in pairs
    ]
    # In this order, the children of each node are alphabetical, which a drawing can state.
    edges.sort(key=lambda edge: sorted((edge.source, edge.target)))
    return _create_graph(
        edges, _generate_estimates(random_below, edges, 4), _compute_positions(layers)
    )


def _create_layers(inner_sizes: Sequence[int]) -> list[str]:
    names = iter("ABCDEFHI")
    return ["S", *("".join(islice(names, size)) for size in inner_sizes), "G"]


def _connect_layers(random_below: RandomBelow, layers: Sequence[str]) -> list[tuple[str, str]]:
    """Join each node to the adjacent layers. Neither index ever decreases, so no edges cross."""
    pairs = []
    for sources, targets in pairwise(layers):
        pairs.append((sources[0], targets[0]))
        while len(sources) > 1 or len(targets) > 1:
            increments = [(1, 0), (0, 1), (1, 1)]
            source_increment, target_increment = _choose(
                random_below,
                [pair for pair in increments if pair[0] < len(sources) and pair[1] < len(targets)],
            )
            sources = sources[source_increment:]
            targets = targets[target_increment:]
            pairs.append((sources[0], targets[0]))
    return pairs


def _compute_positions(layers: Sequence[str]) -> dict[str, Point]:
    height = max(map(len, layers))
    return {
        node: Point(3 * layer_index, 2 * node_index + height - len(layer))
        for layer_index, layer in enumerate(layers)
        for node_index, node in enumerate(layer)
    }


def _generate_estimates(
    random_below: RandomBelow, edges: Sequence[Edge], max_error: int
) -> dict[str, int]:
    """Return an h for each node, at most `max_error` less than its true cost."""
    arcs = [(edge.source, edge.target, int(edge.cost)) for edge in edges]
    arcs += [(edge.target, edge.source, int(edge.cost)) for edge in edges if edge.is_undirected]
    true_costs = {"G": 0}
    queue = ["G"]
    for node in queue:
        for source, target, cost in arcs:
            if target == node and cost + true_costs[node] < true_costs.get(source, math.inf):
                true_costs[source] = cost + true_costs[node]
                queue.append(source)
    estimates = {"S": max(1, true_costs["S"] - max_error)}
    for node in sorted(true_costs.keys() - {"S", "G"}):
        estimates[node] = max(1, true_costs[node] - random_below(max_error + 1))
    return estimates | {"G": 0}


def _create_graph(
    edges: Sequence[Edge], estimates: Mapping[str, int], positions: Mapping[str, Point]
) -> Graph:
    lines = [
        f"{source} {'--' if is_undirected else '->'} {target}: {cost}"
        for source, target, cost, is_undirected in edges
    ]
    lines += ["", *(f"h({node}) = {h}" for node, h in estimates.items())]
    if positions:
        lines += ["", *(f"pos({node}) = {x}, {y}" for node, (x, y) in positions.items())]
    return Graph(
        tuple(estimates), tuple(edges), estimates, "\n".join(lines), "S", ("G",), positions
    )


def generate_tiles(random_below: RandomBelow, move_counts: range) -> TilesDefinition:
    """An 8-puzzle whose Manhattan distance is less than the length of its scramble.

    The goal varies, since too few puzzles are this near to a single one. Its tiles ascend or
    descend, by rows or by columns, and its blank is anywhere.
    """
    goal = sorted(range(1, 9), reverse=bool(random_below(2)))
    goal.insert(random_below(9), 0)
    if random_below(2):
        goal = goal[0::3] + goal[1::3] + goal[2::3]
    while True:
        tiles = goal.copy()
        blank = tiles.index(0)
        previous_blank = None
        has_detour = False
        for _move in range(_choose(random_below, move_counts)):
            cells = [cell for cell in _TILE_NEIGHBORS[blank] if cell != previous_blank]
            cell = _choose(random_below, cells)
            distances = _CELL_DISTANCES[goal.index(tiles[cell])]
            has_detour |= distances[blank] < distances[cell]
            tiles[blank] = tiles[cell]
            tiles[cell] = 0
            previous_blank = blank
            blank = cell
        if has_detour:
            return TilesDefinition(3, bytes(tiles), (bytes(goal),))
