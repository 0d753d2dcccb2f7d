"""Everything that an algorithm needs in order to run on a problem."""

import math
import sys
from dataclasses import replace
from typing import Any

from idatui.cooperative import SlicedTask
from idatui.core.capabilities import Capabilities
from idatui.core.expansion import Expander
from idatui.core.limits import Limits
from idatui.core.policies import CHILD_ORDERS, Policies
from idatui.core.problem import ImplicitProblem, ProblemBase
from idatui.core.state_index import StateIndex
from idatui.core.step import ITERATION, START, STOPPED, Step
from idatui.settings import Settings


class SearchRules[State]:
    """A problem with its expansion rules and limits. It holds no state of a run."""

    def __init__(
        self,
        problem: ProblemBase[State],
        settings: Settings,
        capabilities: Capabilities,
        policies: Policies,
    ) -> None:
        self.problem = problem
        self.settings = settings
        self.capabilities = capabilities
        self.policies = policies
        self.tolerance = problem.tolerance
        self.is_depth_bounded = capabilities.is_depth_bounded
        self.is_enumerable = not isinstance(problem, ImplicitProblem)
        """Whether there are few enough states to keep data for each one that is generated."""
        self.supports_subtree_counting = capabilities.is_cut_driven and settings.repeats != "table"
        self.is_tree_search = settings.duplicates in ("path", "none")
        """Whether a frontier may hold several nodes for one state."""
        self.expander = Expander(problem, policies, settings.style, capabilities)
        self.limits = Limits(
            self.tolerance,
            has_fixed_cut=capabilities.has_fixed_cut,
            is_memory_limited=self.is_tree_search
            or not (self.is_enumerable or self.supports_subtree_counting),
            may_cycle=settings.repeats in ("parent", "none") and not self.is_depth_bounded,
            excludes_grandparent=settings.repeats == "parent",
        )

    def with_policies(self, **policies: Any) -> SearchRules[State]:
        """Return these rules with some fields of `Policies` replaced.

        The result is for stepping only: counting implements the built-in policies.
        """
        return SearchRules(
            self.problem, self.settings, self.capabilities, replace(self.policies, **policies)
        )

    def prepare_heuristic(self) -> SlicedTask[None]:
        if self.capabilities.uses_heuristic:
            yield from self.problem.prepare_heuristic()

    def create_state_index(self) -> StateIndex[State]:
        """Return a new index whose transitions are in the child order."""
        state_index = self.problem.create_state_index()
        if self.policies.order_children is not CHILD_ORDERS["given"]:
            state_index.successors = lambda state: [
                (child, cost) for child, cost, _h in self.expander.compute_moves(state)
            ]
        return state_index

    def create_first_step(self) -> Step[State]:
        start = self.expander.create_start_node()
        if not self.capabilities.has_iterations:
            return Step(1, START, start, 1, math.inf, math.inf, 0, 0, 0)
        cut = float(self.settings.limit) if self.capabilities.has_fixed_cut else start.f
        return Step(1, ITERATION, start, 1, cut, math.inf, 0, 0, 0)

    def create_stopped_step(self, step: Step[State]) -> Step[State]:
        """Return the step that ends a depth-first run, because `step` reached a limit."""
        stopped_step = step.create_next_step(STOPPED, self.expander.create_start_node())
        stopped_step.interrupted_node = step.top
        return stopped_step

    def get_f_limit(self, cut: float) -> float:
        """Return the greatest f within `cut`. An infinite f exceeds even an infinite cut."""
        return min(cut + self.tolerance, sys.float_info.max)

    def compute_next_cut(self, step: Step[State]) -> float:
        """Return the next iteration's cut, from the nodes pruned up to `step`."""
        return self.policies.compute_next_cut(step, self.tolerance)
