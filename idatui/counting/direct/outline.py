"""What is known about a run before it is counted: its solution, its cuts, and then its totals."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from idatui.cooperative import SlicedJob, SlicedTask
from idatui.core.limits import MAX_ITERATIONS
from idatui.core.problem import EnumerableProblem
from idatui.core.search_rules import SearchRules
from idatui.core.step import BACKTRACK, FOUND, Step
from idatui.counting.direct.cuts import CutFinder
from idatui.counting.direct.layered_count import LayeredTotals, count_paths
from idatui.counting.direct.path import find_solution
from idatui.counting.direct.relaxed_graph import DirectMethodError, RelaxedGraph
from idatui.counting.direct.state_graph import StateGraph

UNKNOWN_STEP_NUMBER = 10**9
"""Stands in for the number of a step that has not been counted, so that it can be decremented."""


def supports_direct_methods[State](search: SearchRules[State]) -> bool:
    return (
        search.supports_subtree_counting
        and search.settings.repeats == "path"
        and isinstance(search.problem, EnumerableProblem)
    )


class RunOutline[State]:
    """Each result is computed once, by whichever caller first waits for it."""

    def __init__(self, search: SearchRules[State]) -> None:
        self.search = search
        self.solution: Step[State] | None = None
        """The `found` step. Its counters are invalid, as is its iteration until `has_all_cuts`."""
        self.iteration_ends: list[Step[State]] = []
        """The last step of each complete iteration found so far, without its counters."""
        self.has_all_cuts = False
        self.peak_table_bytes = 0
        """The most memory that a finished layered pass has used."""
        self._graph = StateGraph(search)
        self._relaxed_graph: RelaxedGraph[State] | None = None
        self._solution_job = SlicedJob(self._compute_solution())
        self._cuts_job = SlicedJob(self._compute_cuts())

    @property
    def node_count(self) -> int:
        """The size of the relaxed graph, to which the least time of a count is proportional."""
        return len(self._relaxed_graph.nodes) if self._relaxed_graph else 0

    def wait_for_solution(self) -> SlicedTask[Step[State] | None]:
        """Return the `found` step, or None if there is no path or the problem is too large."""
        while not self._solution_job.run_slice(0):
            yield
        return self.solution

    def wait_for_cuts(self, iteration_count: float = math.inf) -> SlicedTask[None]:
        """Return once `iteration_ends` has `iteration_count` entries, or can gain no more."""
        while len(self.iteration_ends) < iteration_count and not self._cuts_job.run_slice(0):
            yield

    def is_last_iteration(self, step: Step[State]) -> bool:
        return self.solution is not None and self.solution.cut <= self.search.get_f_limit(step.cut)

    def count_iterations(self, is_sample: bool) -> SlicedTask[list[Step[State]]]:
        """Return the last step of every iteration with its counters. Requires `has_all_cuts`.

        Raises:
            DirectMethodError: If the problem is too large for the layered pass, or has zero costs.
        """
        assert self.solution and self._relaxed_graph
        ends: list[Step[State]] = []
        if f_limits := [self.search.get_f_limit(end.cut) for end in self.iteration_ends]:
            totals = yield from count_paths(self._relaxed_graph, f_limits, is_sample)
            self.peak_table_bytes = max(self.peak_table_bytes, totals.peak_bytes)
            for index, end in enumerate(self.iteration_ends):
                ends.append(_add_totals(end, ends[-1] if ends else None, totals, index))
        last_step = yield from self.count_position(self.solution, ends, is_sample)
        return [*ends, last_step]

    def count_position(
        self, step: Step[State], iteration_ends: Sequence[Step[State]], is_sample: bool
    ) -> SlicedTask[Step[State]]:
        """Return `step` with its counters, which continue those of `iteration_ends`."""
        totals = yield from _count_finished_subtrees(self._graph, step, is_sample)
        self.peak_table_bytes = max(self.peak_table_bytes, totals.peak_bytes)
        previous_end = iteration_ends[step.iteration - 2] if step.iteration > 1 else None
        counted_step = _add_totals(step, previous_end, totals, 0)
        if not is_sample:
            counted_step.next_cut = totals.min_pruned_f
        return counted_step

    def compute_next_cut(self, step: Step[State]) -> SlicedTask[float]:
        """Return the least f that the iteration has pruned up to `step`."""
        cut_finder = CutFinder(RelaxedGraph(self._graph, step))
        return cut_finder.find_min_pruned_f(self.search.get_f_limit(step.cut))

    def _compute_solution(self) -> SlicedTask[None]:
        if not (yield from self.search.problem.check_solvable()):
            return
        # A graph of its own, so that the explored states are released afterwards.
        if solution := (yield from find_solution(StateGraph(self.search))):
            self.solution = Step(
                UNKNOWN_STEP_NUMBER, FOUND, solution.goal, 1, solution.cut, math.inf, 0, 0, 0
            )

    def _compute_cuts(self) -> SlicedTask[None]:
        if not (solution := (yield from self.wait_for_solution())):
            return
        search = self.search
        end = replace(search.create_first_step(), number=UNKNOWN_STEP_NUMBER, kind=BACKTRACK)
        relaxed_graph = RelaxedGraph(self._graph, end)
        cut_finder = CutFinder(relaxed_graph)
        while not self.is_last_iteration(end):
            if end.iteration > MAX_ITERATIONS:
                return
            try:
                end.next_cut = yield from cut_finder.find_min_pruned_f(search.get_f_limit(end.cut))
            except DirectMethodError:
                return
            self.iteration_ends.append(end)
            end = replace(end, iteration=end.iteration + 1, cut=search.compute_next_cut(end))
            yield
        self.solution = replace(solution, iteration=end.iteration, cut=end.cut)
        self._relaxed_graph = relaxed_graph
        self.has_all_cuts = True


def _count_finished_subtrees[State](
    graph: StateGraph[State], step: Step[State], is_sample: bool
) -> SlicedTask[LayeredTotals]:
    """Return the totals of the iteration of `step`, up to and including `step`."""
    return count_paths(RelaxedGraph(graph, step), [graph.search.get_f_limit(step.cut)], is_sample)


def _add_totals[State](
    step: Step[State], previous_end: Step[State] | None, totals: LayeredTotals, index: int
) -> Step[State]:
    base = previous_end or replace(step, number=0, visited=0, pruned=0, peak_nodes=0)
    visit_count = totals.visit_counts[index]
    prune_count = totals.prune_counts[index]
    # Every visit has its backtrack unless it is still on the stack, and the iteration is a step.
    step_count = 1 + 2 * visit_count - len(step.stack) + prune_count + (step.kind is FOUND)
    return replace(
        step,
        number=base.number + step_count,
        visited=base.visited + visit_count,
        pruned=base.pruned + prune_count,
        peak_nodes=max(base.peak_nodes, totals.heights[index]),
    )


def compute_visit_counts[State](
    search: SearchRules[State], step: Step[State]
) -> SlicedTask[Counter[State]]:
    """Return how often the iteration of `step` has visited each state, up to `step`."""
    graph = StateGraph(search)
    totals = yield from _count_finished_subtrees(graph, step, is_sample=False)
    return Counter({graph.get_state(index): n for index, n in totals.visits_by_state.items()})
