"""Generates the children of a node. Stepping and counting share it, so they cannot disagree."""

import math
from collections.abc import Callable, Container, Iterator
from functools import lru_cache
from operator import itemgetter

from idatui.core.capabilities import Capabilities
from idatui.core.policies import CHILD_ORDERS, Policies
from idatui.core.problem import ImplicitProblem, Move, ProblemBase
from idatui.core.step import Node

_MOVE_CACHE_SIZE = 1 << 14


class Expander[State]:
    """Applies the child order, the duplicate rule and the style to a problem's successors.

    A `parent` of None is the empty stack, whose only child is the start. `f_limit` is the greatest
    f within the cut; the agenda styles need it, because they process the pruned children first.
    """

    def __init__(
        self,
        problem: ProblemBase[State],
        policies: Policies,
        style: str,
        capabilities: Capabilities,
    ) -> None:
        self._problem = problem
        self._policies = policies
        self._style = style
        self._is_depth_bounded = capabilities.is_depth_bounded
        self.estimate = problem.get_estimator() if capabilities.uses_heuristic else _estimate_zero
        self._get_cached_moves = lru_cache(maxsize=_MOVE_CACHE_SIZE)(self.compute_moves)

    def compute_moves(self, state: State) -> list[Move[State]]:
        """Return the moves of `state` in the child order, without the cache."""
        problem = self._problem
        estimate = self.estimate
        moves = [(child, cost, estimate(child)) for child, cost in problem.successors(state)]
        return self._policies.order_children(problem, state, moves)

    def get_fast_move_generator(self) -> Callable[[State, float], list[Move[State]]]:
        """Return the fastest function of (state, h) that equals `compute_moves`."""
        problem = self._problem
        order = self._policies.order_children
        if (
            isinstance(problem, ImplicitProblem)
            and problem.has_integer_heuristic
            and problem.weight == 1
        ):
            generate_moves = problem.generate_moves
            get_h = itemgetter(2)
            if order is CHILD_ORDERS["given"]:
                return generate_moves
            if order is CHILD_ORDERS["f"]:
                return lambda state, h: sorted(generate_moves(state, h), key=get_h)
        return lambda state, h: self._get_cached_moves(state)

    def order_for_agenda[Child](
        self, children: list[Child], exceeds_cut: Callable[[Child], bool]
    ) -> list[Child]:
        """Reorder `children` as an agenda processes them: those that exceed the cut first."""
        pushed = [child for child in children if not exceeds_cut(child)]
        if self._style == "lifo":
            pushed.reverse()
        return [*filter(exceeds_cut, children), *pushed]

    def get_moves(self, parent: Node[State] | None, f_limit: float) -> list[Move[State]]:
        """Return the moves of `parent` in search order, duplicates included."""
        if parent is None:
            start = self._problem.start
            return [(start, 0.0, self.estimate(start))]
        moves = self._get_cached_moves(parent.state)
        if self._style == "recursive":
            return moves
        return self._order_moves_for_agenda(moves, f_limit - parent.g)

    def create_start_node(self) -> Node[State]:
        return self.create_child(None, 0, math.inf)

    def create_child(
        self, parent: Node[State] | None, child_index: int, f_limit: float
    ) -> Node[State]:
        return self._create_node(parent, child_index, self.get_moves(parent, f_limit)[child_index])

    def get_next_child(
        self,
        parent: Node[State] | None,
        child_index: int,
        f_limit: float,
        on_stack: Container[State],
    ) -> Node[State] | None:
        """Return the first child from `child_index` on that the duplicate rule allows."""
        if parent and self._style == "recursive":  # Saves a call on the hottest path.
            moves = self._get_cached_moves(parent.state)
        else:
            moves = self.get_moves(parent, f_limit)
        excluded_states = self._policies.get_excluded_states(parent, on_stack)
        while child_index < len(moves):
            move = moves[child_index]
            if move[0] not in excluded_states:
                return self._create_node(parent, child_index, move)
            if self._style == "lifo":  # This style tests the cut before the duplicate rule.
                child = self._create_node(parent, child_index, move)
                if child.f > f_limit:
                    return child
            child_index += 1
        return None

    def iter_children(
        self,
        parent: Node[State] | None,
        child_index: int,
        f_limit: float,
        on_stack: Container[State],
    ) -> Iterator[Node[State]]:
        """Yield every child from `child_index` on that the duplicate rule allows."""
        while child := self.get_next_child(parent, child_index, f_limit, on_stack):
            yield child
            child_index = child.child_index + 1

    def get_consumed_budget(self, node: Node[State]) -> float:
        """Return the part of the cut that the path to `node` uses: its g, or its depth."""
        return node.f if self._is_depth_bounded else node.g

    def _order_moves_for_agenda(self, moves: list[Move[State]], budget: float) -> list[Move[State]]:
        # A method of its own, because a closure would slow down every call of `get_moves`.
        return self.order_for_agenda(moves, lambda move: move[1] + move[2] > budget)

    def _create_node(
        self, parent: Node[State] | None, child_index: int, move: Move[State]
    ) -> Node[State]:
        state, cost, h = move
        if parent is None:
            return Node(state, cost, h, h, 0, None, child_index)
        g = parent.g + cost
        depth = parent.depth + 1
        f = depth if self._is_depth_bounded else g + h
        return Node(state, g, h, f, depth, parent, child_index)


def _estimate_zero(state: object) -> float:
    return 0.0
