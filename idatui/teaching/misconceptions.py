"""Common misconceptions, each with the algorithms that it applies to and the steps it produces."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from idatui.core.capabilities import Capabilities, Priority
from idatui.core.step import Step
from idatui.i18n import N_
from idatui.search import Search
from idatui.teaching import depth_first_misconceptions as depth_first
from idatui.teaching import frontier_misconceptions as frontier

type Steps = Iterator[Step[Any]]


class Misconception(NamedTuple):
    name: str
    description: str
    iter_steps: Callable[[Search[Any]], Steps]
    applies_to: Callable[[Capabilities], bool]
    is_notational: bool = False
    """Whether the search is right, and only its written trace is wrong."""
    keeps_guarantee: Callable[[Capabilities], bool] = lambda capabilities: False
    """Whether it is a correct variant of an algorithm, which a program may implement."""
    is_program_only: bool = False
    """Whether it is a programming error that a hand trace does not show."""


WORST_FIRST = N_("The children are taken worst first, where the least f should come first.")
_EARLY_GOAL = N_("The goal is accepted beyond the cut, where it should be pruned like any node.")
_IS_CUT_DRIVEN = attrgetter("is_cut_driven")
_HAS_FRONTIER = attrgetter("has_frontier")


def _has_priority(*priorities: Priority) -> Callable[[Capabilities], bool]:
    return lambda capabilities: capabilities.priority in priorities


def _create_variants(
    name: str,
    description: str,
    applies_to: Callable[[Capabilities], bool],
    *variants: Callable[[Search[Any]], Steps],
    **fields: Any,
) -> list[Misconception]:
    return [Misconception(name, description, steps, applies_to, **fields) for steps in variants]


def _iter_with_cost_rule(search: Search[Any], compute_g: depth_first.CostRule) -> Steps:
    if not search.capabilities.has_frontier:
        return depth_first.iter_with_cost_rule(search, compute_g)
    return frontier.iter_with_edges(
        search,
        lambda node, edges: [
            (child, compute_g(search, node, cost) - node.g) for child, cost in edges
        ],
    )


def _create_cost_variants(
    name: str, description: str, *rules: depth_first.CostRule, uses_heuristic: bool = False
) -> list[Misconception]:
    def applies_to(capabilities: Capabilities) -> bool:
        uses_g = capabilities.is_cost_bounded or capabilities.priority in ("f", "g")
        return uses_g and (capabilities.uses_heuristic or not uses_heuristic)

    variants = [partial(_iter_with_cost_rule, compute_g=rule) for rule in rules]
    return _create_variants(name, description, applies_to, *variants)


_VISITED_SET = N_("A visited set is used, where only the nodes on the stack should be avoided.")
_IS_COST_BOUNDED = attrgetter("is_cost_bounded")

MISCONCEPTIONS = (
    *_create_variants(
        "goal-beyond-cut",
        _EARLY_GOAL,
        _IS_CUT_DRIVEN,
        depth_first.iter_accepting_pruned_goal,
        depth_first.iter_accepting_generated_goal,
        keeps_guarantee=attrgetter("is_depth_bounded"),
    ),
    Misconception("visited-set", _VISITED_SET, depth_first.iter_with_visited_set, _IS_CUT_DRIVEN),
    *_create_variants(
        "visited-set",
        _VISITED_SET,
        _IS_CUT_DRIVEN,
        partial(depth_first.iter_with_visited_set, marks_pruned=True),
        partial(depth_first.iter_with_visited_set, is_persistent=True),
        partial(depth_first.iter_with_visited_set, marks_pruned=True, is_persistent=True),
        partial(depth_first.iter_marking_on_push, marks_pruned=True),
        partial(depth_first.iter_marking_on_push, marks_pruned=False),
        is_program_only=True,
    ),
    Misconception(
        "worst-first",
        WORST_FIRST,
        depth_first.iter_worst_first,
        _IS_CUT_DRIVEN,
        keeps_guarantee=_IS_CUT_DRIVEN,
    ),
    *_create_variants(
        "last-pruned-cut",
        N_("The next cut is the last f pruned, where it should be the least."),
        _IS_COST_BOUNDED,
        partial(depth_first.iter_with_cut_rule, select_cut=itemgetter(-1)),
        partial(depth_first.iter_with_cut_rule, select_cut=itemgetter(-1), counts_dead_ends=True),
    ),
    *_create_variants(
        "greatest-pruned-cut",
        N_("The next cut is the greatest f pruned, where it should be the least."),
        _IS_COST_BOUNDED,
        partial(depth_first.iter_with_cut_rule, select_cut=max),
        partial(depth_first.iter_with_cut_rule, select_cut=max, counts_dead_ends=True),
    ),
    Misconception(
        "g-shared-by-siblings",
        N_("The g of a child includes the edges to its earlier siblings, as with g += cost."),
        depth_first.iter_sharing_g,
        _IS_COST_BOUNDED,
        is_program_only=True,
    ),
    Misconception(
        "cut-not-raised",
        N_("The cut is never raised, so the first iteration repeats."),
        depth_first.iter_without_raising_cut,
        _IS_CUT_DRIVEN,
        is_program_only=True,
    ),
    *_create_variants(
        "pruned-at-cut",
        N_("A node whose f equals the cut is pruned: the test is f >= cut, and should be f > cut."),
        _IS_COST_BOUNDED,
        *(
            partial(depth_first.iter_pruning_at_cut, tests_start=tests_start, raises_cut=raises_cut)
            for tests_start, raises_cut in product((False, True), repeat=2)
        ),
    ),
    *_create_variants(
        "h-ignored",
        N_("The cut is compared with g alone, where it should be with g + h."),
        _IS_COST_BOUNDED,
        partial(depth_first.iter_ignoring_h, keeps_first_cut=False),
        partial(depth_first.iter_ignoring_h, keeps_first_cut=True),
    ),
    *_create_variants(
        "g-ignored",
        N_("The cut is compared with h alone, where it should be with g + h."),
        _IS_COST_BOUNDED,
        partial(_iter_with_cost_rule, compute_g=lambda search, parent, cost: 0),
    ),
    Misconception(
        "prunes-listed",
        N_("Pruned nodes are listed as if they were visited."),
        depth_first.iter_prunes_as_visits,
        _IS_CUT_DRIVEN,
        is_notational=True,
    ),
    Misconception(
        "h-ignored",
        N_("The frontier is ordered by g alone, where it should be by g + h."),
        partial(frontier.iter_with_priority, priority="g"),
        _has_priority("f"),
    ),
    Misconception(
        "g-ignored",
        N_("The frontier is ordered by h alone, where it should be by g + h."),
        partial(frontier.iter_with_priority, priority="h"),
        _has_priority("f"),
    ),
    *_create_cost_variants(
        "g-not-accumulated",
        N_("The g of a node is the cost of its last edge, where it should be that of its path."),
        lambda search, parent, cost: cost,
    ),
    *_create_cost_variants(
        "h-accumulated",
        N_("The cost of an edge is added to the parent's f, where it should be added to its g."),
        lambda search, parent, cost: parent.g + cost + parent.h,
        uses_heuristic=True,
    ),
    *_create_cost_variants(
        "g-counted-twice",
        N_("A cost is added to g twice, where each edge should count once."),
        lambda search, parent, cost: 2 * parent.g + cost,
        lambda search, parent, cost: 2 * depth_first.compute_path_cost(search, parent) + cost,
        lambda search, parent, cost: depth_first.compute_path_cost(search, parent) + 2 * cost,
    ),
    *_create_cost_variants(
        "g-counted-twice",
        N_("A cost is added to g twice, where each edge should count once."),
        lambda search, parent, cost: parent.g + 2 * cost,
        uses_heuristic=True,  # Without h, doubling every cost changes nothing.
    ),
    *_create_cost_variants(
        "depth-as-g",
        N_("The g of a node is its depth, where it should be the cost of its path."),
        lambda search, parent, cost: parent.depth + 1,
    ),
    Misconception(
        "closed-on-generation",
        N_("A state is closed when it is first generated, so a later path to it is discarded."),
        frontier.iter_closing_on_generation,
        _HAS_FRONTIER,
        keeps_guarantee=attrgetter("ignores_costs"),
    ),
    Misconception(
        "last-child-first",
        N_("The children are taken in reverse order."),
        frontier.iter_last_child_first,
        _has_priority("newest", "oldest"),
        keeps_guarantee=_HAS_FRONTIER,
    ),
    Misconception(
        "stack-for-queue",
        N_("The frontier is a stack, where it should be a queue."),
        partial(frontier.iter_with_priority, priority="newest"),
        _has_priority("oldest"),
    ),
    Misconception(
        "queue-for-stack",
        N_("The frontier is a queue, where it should be a stack."),
        partial(frontier.iter_with_priority, priority="oldest"),
        _has_priority("newest"),
    ),
    Misconception(
        "g-included",
        N_("The frontier is ordered by g + h, where it should be by h alone."),
        partial(frontier.iter_with_priority, priority="f"),
        _has_priority("h"),
    ),
    Misconception(
        "generated-listed",
        N_("Nodes are listed when they are generated, and not when they are visited."),
        frontier.iter_generated_as_visits,
        _HAS_FRONTIER,
        is_notational=True,
    ),
    Misconception(
        "path-listed",
        N_("Only the path is listed, where every visited node should be."),
        frontier.iter_path_as_visits,
        _HAS_FRONTIER,
        is_notational=True,
    ),
)


def get_misconceptions(
    capabilities: Capabilities, includes_program_bugs: bool = False
) -> list[Misconception]:
    return [
        item
        for item in MISCONCEPTIONS
        if item.applies_to(capabilities) and (includes_program_bugs or not item.is_program_only)
    ]
