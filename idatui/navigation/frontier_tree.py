"""The search tree of an algorithm with a frontier, rebuilt from the latest steps."""

from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter

from idatui.core.step import FOUND, OPEN, PRUNE, REOPEN, VISIT, Node, Step
from idatui.navigation.search_tree import SearchTreeRow

TREE_STEP_COUNT = 200
"""The tree has the nodes of this many steps, and their ancestors."""


def build_frontier_tree_rows[State](
    steps: Sequence[Step[State]], *, is_tree_search: bool
) -> list[SearchTreeRow[State]]:
    """Return the rows in preorder. `steps` are consecutive, and end with the current step."""
    children: dict[Node[State] | None, list[Node[State]]] = defaultdict(list)
    known_nodes: set[Node[State]] = set()
    visit_numbers: dict[Node[State], int] = {}
    # Outside a tree search, a new node replaces the open node of the same state.
    open_nodes: dict[object, Node[State]] = {}
    for step in steps:
        if step.kind not in (OPEN, REOPEN, PRUNE, VISIT, FOUND):
            continue
        if step.kind is VISIT:
            visit_numbers[step.node] = step.visited
        elif step.kind is not PRUNE:
            open_nodes[step.node if is_tree_search else step.state] = step.node
        ancestor: Node[State] | None = step.node
        while ancestor and ancestor not in known_nodes:
            known_nodes.add(ancestor)
            children[ancestor.parent].append(ancestor)
            ancestor = ancestor.parent

    path = set(steps[-1].stack)
    rows = []
    pending_nodes = children[None]
    while pending_nodes:
        node = pending_nodes.pop()
        is_visited_earlier = node not in visit_numbers and bool(children[node])
        visit_number = 0 if is_visited_earlier else visit_numbers.get(node)
        is_latest = open_nodes.get(node if is_tree_search else node.state) == node
        rows.append(
            SearchTreeRow(
                node,
                visit_number,
                is_on_stack=node in path,
                is_counted=not is_visited_earlier,
                is_open=visit_number is None and is_latest,
                is_current=node == steps[-1].node,
            )
        )
        pending_nodes += sorted(children[node], key=attrgetter("child_index"), reverse=True)
    return rows
