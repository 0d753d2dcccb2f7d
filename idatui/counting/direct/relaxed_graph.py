"""An iteration's search tree with all nodes of equal state and g merged.

Merging forgets the stack, so the graph also has paths that repeat a state. It has every path of
the tree, and its size is polynomial where the tree's is exponential.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Any

from idatui.cooperative import SlicedTask
from idatui.core.cost import ROUNDING_OFFSET
from idatui.core.step import Node, Step
from idatui.counting.direct.state_graph import Edge, StateGraph

MAX_NODES = 100_000
"""The most nodes in a graph. Each takes about 600 bytes."""
_NODES_PER_YIELD = 100


class DirectMethodError(Exception):
    """The problem exceeds a memory limit of the direct methods, or has a zero-cost edge."""


class RelaxedNode:
    __slots__ = ("bit", "children", "f", "g", "parents", "skipped_edges", "state", "witness")

    def __init__(self, state: int, bit: int, g: float, f: float) -> None:
        self.state = state
        self.bit = bit
        """The position of its state in a mask of states."""
        self.g = g
        self.f = f
        self.parents: list[RelaxedNode] = []
        self.children: list[RelaxedNode] = []
        self.skipped_edges: Sequence[Edge] = ()
        """The edges back to its only parent state, which no path of the tree takes."""
        self.witness = 0
        """The mask of the states on some simple path to it, or 0 if none is known."""


class RelaxedGraph[State]:
    """The subtrees that are finished at a step, expanded in order of f.

    The last step of an iteration gives the whole iteration, which a higher cut can extend.
    """

    def __init__(self, graph: StateGraph[State], step: Step[State]) -> None:
        self.graph = graph
        self.root = RelaxedNode(-1, 0, 0.0, 0.0)
        """The empty stack."""
        self.root.witness = 1
        self.nodes = [self.root]
        """The expanded nodes."""
        self.frontier: list[tuple[float, float, int, RelaxedNode]] = []
        self.is_consistent = True
        """Whether no edge so far lowers f."""
        self._merged_nodes: dict[tuple[int, float], RelaxedNode] = {}
        self._bits: dict[int, int] = {}
        self._tolerance = graph.search.tolerance
        # The style `lifo` prunes a duplicate that exceeds the cut, so it needs every edge.
        settings = graph.search.settings
        self._skips_reversals = settings.repeats != "none" and settings.style != "lifo"
        self._add_stack(step)

    def __del__(self) -> None:
        # Without cycles the nodes are freed at once, and not in a long garbage collection.
        for node in self.nodes:
            node.children.clear()

    @property
    def state_count(self) -> int:
        return len(self._bits)

    def expand_nodes(self, f_limit: float) -> SlicedTask[None]:
        """Expand every node with f up to `f_limit`.

        Raises:
            DirectMethodError: If the graph exceeds `MAX_NODES`.
        """
        frontier = self.frontier
        while frontier and frontier[0][0] <= f_limit:
            node = heappop(frontier)[-1]
            self.nodes.append(node)
            edges = self.graph.get_edges(node.state)
            parent_state = node.parents[0].state
            if self._skips_reversals and all(each.state == parent_state for each in node.parents):
                node.skipped_edges = [edge for edge in edges if edge[0] == parent_state]
                edges = [edge for edge in edges if edge[0] != parent_state]
            self._add_edges(node, edges)
            if len(self.nodes) % _NODES_PER_YIELD == 0:
                # A mask takes a bit for each state, which on a large board outweighs the node.
                if len(self._merged_nodes) * (1 + self.state_count / 4000) > MAX_NODES:
                    raise DirectMethodError
                yield

    def _add_stack(self, step: Step[State]) -> None:
        """Add the stack as unmerged nodes, each with an edge to each of its finished children."""
        expander = self.graph.search.expander
        f_limit = self.graph.search.get_f_limit(step.cut)
        for stack_node, finished_count in step.iter_stack_levels():
            if stack_node:
                node = self._create_stack_node(stack_node)
                self._link_nodes(self.nodes[-1], node)
                self.nodes.append(node)
            parent = self.nodes[-1]
            for child_index in range(finished_count):
                child = expander.create_child(stack_node, child_index, f_limit)
                cost = expander.get_consumed_budget(child) - parent.g
                self._add_edges(parent, [(self.graph.get_index(child.state), cost, child.h)])

    def _create_stack_node(self, node: Node[Any]) -> RelaxedNode:
        g = self.graph.search.expander.get_consumed_budget(node)
        return self._create_node(self.graph.get_index(node.state), g, node.f)

    def _create_node(self, state: int, g: float, f: float) -> RelaxedNode:
        return RelaxedNode(state, self._bits.setdefault(state, len(self._bits) + 1), g, f)

    def _add_edges(self, parent: RelaxedNode, edges: Sequence[Edge]) -> None:
        pending = [(parent, edges)]
        while pending:
            parent, edges = pending.pop()
            for state, cost, h in edges:
                g = parent.g + cost
                key = state, g / self._tolerance + ROUNDING_OFFSET
                child = self._merged_nodes.get(key)
                if child is None:
                    child = self._merged_nodes[key] = self._create_node(state, g, g + h)
                    heappush(self.frontier, (child.f, g, len(self._merged_nodes), child))
                elif child.skipped_edges and child.skipped_edges[0][0] != parent.state:
                    pending.append((child, child.skipped_edges))
                    child.skipped_edges = ()
                self._link_nodes(parent, child)

    def _link_nodes(self, parent: RelaxedNode, child: RelaxedNode) -> None:
        parent.children.append(child)
        child.parents.append(parent)
        if child.f < parent.f - self._tolerance:
            self.is_consistent = False
        if parent.witness and not child.witness and not parent.witness >> child.bit & 1:
            child.witness = parent.witness | 1 << child.bit
