"""The registry of algorithms. Each family is a package, and is imported when it is first used."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from idatui.core.capabilities import Capabilities, Priority
from idatui.core.search_rules import SearchRules
from idatui.core.step import Step
from idatui.i18n import N_
lazy from idatui.algorithms.bts.explainer import BtsExplainer
lazy from idatui.algorithms.bts.search import BtsStepper, count_bts_nodes
lazy from idatui.algorithms.explainer import StepExplainer
lazy from idatui.algorithms.frontier.explainer import FrontierExplainer
lazy from idatui.algorithms.frontier.search import count_frontier_nodes
lazy from idatui.algorithms.frontier.stepper import FrontierStepper
lazy from idatui.algorithms.ida.depth_limited_explainer import DepthLimitedExplainer
lazy from idatui.algorithms.ida.explainer import IdaExplainer
lazy from idatui.algorithms.ida.stepper import IdaStepper
lazy from idatui.algorithms.node_counts import NodeCounts, count_ida_nodes
lazy from idatui.algorithms.rbfs.explainer import RbfsExplainer
lazy from idatui.algorithms.rbfs.search import count_rbfs_nodes
lazy from idatui.algorithms.rbfs.stepper import RbfsStepper
lazy from idatui.algorithms.stepper import Stepper


@dataclass(frozen=True, kw_only=True)
class Algorithm:
    """One registration. The factories are lambdas, so that their imports stay lazy."""

    label: str
    full_name: str = ""
    """What `label` stands for, untranslated."""
    options: frozenset[str]
    """The options that apply to it, among those that apply only to some algorithms."""
    capabilities: Capabilities
    create_stepper: Callable[[SearchRules[Any]], Stepper[Any]]
    create_explainer: Callable[[SearchRules[Any]], StepExplainer]
    count_nodes: Callable[[SearchRules[Any], Step[Any]], NodeCounts] = lambda search, step: (
        count_ida_nodes(step)
    )
    """Returns the expanded and generated nodes up to a step."""
    defaults: Mapping[str, str] = frozendict()
    """The value that `auto` stands for, by option."""
    sorts_children_by_f: bool = False
    """If False, the order `f` means `given`."""
    comparison_variants: tuple[tuple[str, str], ...] = ()
    """(option, value) pairs that each get a row of their own in a comparison of algorithms."""


HEURISTIC_OPTIONS = frozenset({"heuristic", "weight"})


def _create_frontier_algorithm(
    label: str, full_name: str, priority: Priority, **defaults: str
) -> Algorithm:
    """Register the frontier loop with `priority`. Each key of `defaults` is also an option."""
    capabilities = Capabilities(priority=priority)
    options = frozenset({"order", "goal-test", *defaults})
    if capabilities.uses_heuristic:
        options |= HEURISTIC_OPTIONS
    return Algorithm(
        label=label,
        full_name=full_name,
        options=options,
        defaults=frozendict(defaults),
        capabilities=capabilities,
        create_stepper=lambda search: FrontierStepper(search),
        create_explainer=lambda search: FrontierExplainer(search),
        count_nodes=lambda search, step: count_frontier_nodes(search, step),
    )


ALGORITHMS = frozendict(
    {
        "ida": Algorithm(
            label="IDA*",
            full_name=N_("iterative deepening A*"),
            options=HEURISTIC_OPTIONS | {"rounding", "order", "repeats", "style"},
            capabilities=Capabilities(has_iterations=True, is_cut_driven=True),
            create_stepper=lambda search: IdaStepper(search),
            create_explainer=lambda search: IdaExplainer(search),
            sorts_children_by_f=True,
            comparison_variants=(("repeats", "table"),),
        ),
        "dls": Algorithm(
            label="DLS",
            full_name=N_("depth-limited search"),
            options=frozenset({"limit", "order", "repeats"}),
            capabilities=Capabilities(
                has_iterations=True, is_cut_driven=True, is_depth_bounded=True, has_fixed_cut=True
            ),
            create_stepper=lambda search: IdaStepper(search),
            create_explainer=lambda search: DepthLimitedExplainer(search),
        ),
        "iddfs": Algorithm(
            label="IDDFS",
            full_name=N_("iterative deepening"),
            options=frozenset({"order", "repeats"}),
            capabilities=Capabilities(
                has_iterations=True, is_cut_driven=True, is_depth_bounded=True
            ),
            create_stepper=lambda search: IdaStepper(search),
            create_explainer=lambda search: DepthLimitedExplainer(search),
        ),
        "astar": _create_frontier_algorithm(
            "A*", N_("best-first search"), "f", duplicates="reopen", ties="h"
        ),
        "rbfs": Algorithm(
            label="RBFS",
            full_name=N_("recursive best-first"),
            options=HEURISTIC_OPTIONS | {"order"},
            capabilities=Capabilities(has_stored_values=True),
            create_stepper=lambda search: RbfsStepper(search),
            create_explainer=lambda search: RbfsExplainer(search),
            count_nodes=lambda search, step: count_rbfs_nodes(step),
        ),
        "bts": Algorithm(
            label="BTS",
            full_name=N_("budgeted tree search"),
            options=HEURISTIC_OPTIONS | {"order"},
            capabilities=Capabilities(has_iterations=True),
            create_stepper=lambda search: BtsStepper(search),
            create_explainer=lambda search: BtsExplainer(search),
            count_nodes=lambda search, step: count_bts_nodes(step),
            sorts_children_by_f=True,
        ),
        "bfs": _create_frontier_algorithm(
            "BFS", N_("breadth-first search"), "oldest", duplicates="closed"
        ),
        "dfs": _create_frontier_algorithm(
            "DFS", N_("depth-first search"), "newest", duplicates="closed"
        ),
        "ucs": _create_frontier_algorithm(
            "UCS", N_("uniform-cost search"), "g", duplicates="reopen", ties="fifo"
        ),
        "greedy": _create_frontier_algorithm(
            "GBFS", N_("greedy best-first"), "h", duplicates="closed", ties="fifo"
        ),
    }
)
ALGORITHM_OPTIONS = frozenset(name for each in ALGORITHMS.values() for name in each.options)
"""The options that apply only to some algorithms."""
