"""Routes edges between node labels as orthogonal lines that meet only at crossings."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from idatui.core.formatting import format_cost
from idatui.domains.graph.problem import Edge

# A direction is an index. `direction ^ 1` is its opposite, and `direction & 2` means vertical.
_LEFT, _RIGHT, _UP, _DOWN = range(4)
_NEXT_DIRECTIONS = ((0, 2, 3), (1, 2, 3), (2, 0, 1), (3, 0, 1))
_ARROWHEADS = "◀▶▲▼"
_LINE_GLYPHS = ("─?╰╭", "?─╯╮", "╮╭│?", "╯╰?│")
"""By the direction in which a cell is entered, and then that in which it is left."""

_FREE, _HORIZONTAL, _VERTICAL, _BLOCKED = range(4)
_CROSSABLE = (_VERTICAL, _VERTICAL, _HORIZONTAL, _HORIZONTAL)
_STEP_COSTS = (1, 1, 2, 2)
_TURN_COST = 5
_CROSSING_COST = 14
_NEAR_LABEL_COST = 3
_VERTICAL_DEPARTURE_COST = 2
_EDGE_EXPANSION_LIMIT = 3000
_HEURISTIC_WEIGHT = 1.15

type _Move = tuple[int, int]
"""The index of a cell, and the direction in which it is entered."""


class Route(NamedTuple):
    glyphs: dict[Offset, str]
    """The line, in order from the source to the target."""
    cost_region: Region
    """The cells of the cost, at least one of which replaces a cell of the line."""
    crossing_count: int
    """The number of crossings with earlier routes."""


class EdgeRouter:
    """Routes one edge at a time by weighted A*, around the labels and the earlier routes."""

    def __init__(self, boxes: Mapping[str, Region], size: Size, expansion_limit: int) -> None:
        self.remaining_expansions = expansion_limit
        self._boxes = boxes
        # A blocked border, two cells thick, makes bounds checks unnecessary.
        self._stride = size.width + 4
        self._deltas = (-1, 1, -self._stride, self._stride)
        self._cells = bytearray([_BLOCKED]) * (self._stride * (size.height + 4))
        self._penalties = [0.0] * len(self._cells)
        self._cost_cells: set[int] = set()
        for y in range(size.height):
            start = self._get_index(0, y)
            self._cells[start : start + size.width] = bytes(size.width)
        for box in boxes.values():
            for x in range(box.x - 1, box.right + 1):
                index = self._get_index(x, box.y)
                self._cells[index] = _BLOCKED
                for delta in self._deltas:
                    self._penalties[index + delta] = _NEAR_LABEL_COST

    def route_edge(self, edge: Edge) -> Route | None:
        """Reserve and return a route, or return None if there is no space or no budget left."""
        moves = self._find_path(edge)
        if not moves:
            return None
        # Beside a label, the line also covers the cell that is reserved for a bracket.
        index, direction = moves[0]
        if not direction & 2:
            moves.insert(0, (index - self._deltas[direction], direction))
        index, direction = moves[-1]
        if not direction & 2:
            moves.append((index + self._deltas[direction], direction))
        glyphs = {
            index: _LINE_GLYPHS[entry][onward]
            for (index, entry), (_next, onward) in pairwise(moves)
        }
        if not edge.is_undirected:
            glyphs[moves[-2][0]] = _ARROWHEADS[direction]
        cost_cells = self._find_cost_cells(glyphs, len(format_cost(edge.cost)))
        if cost_cells is None or len(glyphs) < len(moves) - 1:
            return None
        crossing_count = sum(self._cells[index] in _CROSSABLE for index in glyphs)
        self._reserve_cells(glyphs, cost_cells)
        return Route(
            {self._get_offset(index): glyph for index, glyph in glyphs.items()},
            Region(*self._get_offset(cost_cells.start), len(cost_cells), 1),
            crossing_count,
        )

    def _get_index(self, x: int, y: int) -> int:
        return (y + 2) * self._stride + x + 2

    def _get_offset(self, index: int) -> Offset:
        y, x = divmod(index, self._stride)
        return Offset(x - 2, y - 2)

    def _iter_ports(self, box: Region) -> Iterator[tuple[int, int, float]]:
        """Yield each free cell at which a line can leave `box`, its direction and its cost."""
        ports = [(box.x - 2, box.y, _LEFT, 0.0), (box.right + 1, box.y, _RIGHT, 0.0)]
        center = box.x + box.width // 2
        for x in range(box.x + (box.width > 3), box.right):
            cost = 1 + 1.7 * abs(x - center)
            ports += [(x, box.y - 1, _UP, cost), (x, box.y + 1, _DOWN, cost)]
        for x, y, direction, cost in ports:
            if self._cells[index := self._get_index(x, y)] == _FREE:
                yield index, direction, cost

    def _find_path(self, edge: Edge) -> list[_Move]:
        """Return the moves from a port of the source to one step past a port of the target.

        A search state is `4 * index + direction`.
        """
        source = self._boxes[edge.source]
        target = self._boxes[edge.target]
        cells = self._cells
        penalties = self._penalties
        deltas = self._deltas
        stride = self._stride
        starts = list(self._iter_ports(source))
        ends = list(self._iter_ports(target))
        if source == target:
            # A self-loop spans the label, which leaves space for its cost.
            starts = [port for port in starts if self._get_offset(port[0]).x <= source.x + 1]
            ends = [port for port in ends if self._get_offset(port[0]).x >= source.right - 1]
        arrivals = {index: (direction ^ 1, cost) for index, direction, cost in ends}
        target_y, target_x = divmod(self._get_index(target.x + target.width // 2, target.y), stride)
        reach = target.width // 2 + 2

        def estimate_cost(index: int) -> float:
            y, x = divmod(index, stride)
            dx = abs(x - target_x)
            if y == target_y:
                return _HEURISTIC_WEIGHT * max(0, dx - reach)
            return _HEURISTIC_WEIGHT * (dx + 2 * abs(y - target_y) - 2)

        frontier: list[tuple[float, float, int, int]] = []
        for index, direction, cost in starts:
            if direction & 2:
                cost += _VERTICAL_DEPARTURE_COST
            heappush(frontier, (cost + estimate_cost(index), cost, 4 * index + direction, -1))
        parents: dict[int, int] = {}
        goals = set()
        while frontier and self.remaining_expansions > 0 and len(parents) < _EDGE_EXPANSION_LIMIT:
            _priority, cost, state, parent = heappop(frontier)
            if state in parents:
                continue
            parents[state] = parent
            if state in goals:
                moves = [divmod(state, 4)]
                while (state := parents[state]) != -1:
                    moves.append(divmod(state, 4))
                return moves[::-1]
            self.remaining_expansions -= 1
            index, direction = divmod(state, 4)
            if index in arrivals and parent != -1:
                inward, port_cost = arrivals[index]
                # A vertical arrowhead occupies the port, so the line cannot turn there.
                can_turn = (edge.is_undirected or not inward & 2) and direction != inward ^ 1
                if direction == inward or can_turn:
                    total = cost + port_cost + _TURN_COST * (direction != inward)
                    goals.add(goal := 4 * (index + deltas[inward]) + inward)
                    heappush(frontier, (total, total, goal, state))
            # A line goes straight through a crossing.
            for onward in (direction,) if cells[index] else _NEXT_DIRECTIONS[direction]:
                neighbor = index + deltas[onward]
                content = cells[neighbor]
                successor = 4 * neighbor + onward
                if (content and content != _CROSSABLE[onward]) or successor in parents:
                    continue
                total = cost + _STEP_COSTS[onward] + penalties[neighbor]
                if content:
                    total += _CROSSING_COST
                if onward != direction:
                    total += _TURN_COST
                heappush(frontier, (total + estimate_cost(neighbor), total, successor, state))
        return []

    def _find_cost_cells(self, glyphs: Mapping[int, str], width: int) -> range | None:
        """Return free cells on a straight part of the line, near its middle and clear of others."""
        candidates = []
        for position, (index, glyph) in enumerate(glyphs.items()):
            if glyph not in "─│":
                continue
            for shift in range(width):
                cells = range(index - shift, index - shift + width)
                expected = {cell: glyph for cell in cells if glyph == "─" or cell == index}
                sides = (cells.start - 1, cells.stop)
                if (
                    any(
                        self._cells[cell] or glyphs.get(cell) != expected.get(cell)
                        for cell in cells
                    )
                    or any(side in self._cost_cells for side in sides)
                    or any(glyphs.get(side, " ") in "◀▶" for side in sides)
                ):
                    continue
                penalty = abs(position - (len(glyphs) - 1.5) / 2) + 3 * abs(shift - width // 2)
                penalty += 20 * sum(bool(self._cells[side]) for side in sides if side not in glyphs)
                penalty += 4 * sum(glyphs.get(side, "─") != "─" for side in sides)
                candidates.append((penalty, cells.start))
        if not candidates:
            return None
        start = min(candidates)[1]
        return range(start, start + width)

    def _reserve_cells(self, glyphs: Mapping[int, str], cost_cells: range) -> None:
        for index, glyph in glyphs.items():
            if self._cells[index]:
                self._cells[index] = _BLOCKED
            else:
                self._cells[index] = {"─": _HORIZONTAL, "│": _VERTICAL}.get(glyph, _BLOCKED)
            if glyph != "─":  # Adjacent vertical lines are hard to follow.
                self._penalties[index - 1] += 2.5
                self._penalties[index + 1] += 2.5
        self._cost_cells.update(cost_cells)
        # Another line that touched the cost would appear to own it.
        for index in range(cost_cells.start - 1, cost_cells.stop + 1):
            self._cells[index] = _BLOCKED
