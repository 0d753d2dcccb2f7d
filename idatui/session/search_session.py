"""One search as the screen follows it: the cursor, and the jobs that run between keys."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import islice
from time import monotonic

from idatui.algorithms.explainer import StepContext
from idatui.analysis.heuristic_audit import HeuristicAudit, audit_heuristic
from idatui.analysis.solve import compute_optimality_reference
from idatui.cooperative import SlicedJob, SlicedTask
from idatui.core.breakpoints import Breakpoints
from idatui.core.optimality import OptimalityReference
from idatui.core.problem import EnumerableProblem
from idatui.core.result import Iteration
from idatui.core.step import FOUND, TERMINAL_KINDS, Node, Step
from idatui.navigation import create_navigator, create_timeline
from idatui.navigation.cursor import LOG_LENGTH, Cursor, Precision
from idatui.navigation.frontier_tree import TREE_STEP_COUNT, build_frontier_tree_rows
from idatui.navigation.position import Position
from idatui.navigation.search_tree import SearchTreeRow, get_recent_tree_rows
from idatui.search import Search
from idatui.session.job_scheduler import JobScheduler
from idatui.session.totals import RunTotals
lazy from idatui.report.exporters.frontier_lists import attach_checkpoint

COUNTING_SECONDS = 4.0
"""The machine may be shared, so counting pauses after this much work."""
_SYNCHRONOUS_WORK_SECONDS = 0.02
"""A job gets this long before the next frame, so that a short one never shows as pending."""
_STARTUP_WORK_SECONDS = 0.003
"""The same before the program's first frame, which matters more than the totals."""
_TRIAL_SECONDS = frozendict(cursor=1.0, steps=1.0, tree=0.25, visit_counts=0.25)
"""These requests can take exponential time. After its trial, each one pauses with the count."""


class SearchSession[State]:
    """A `request_` method starts a job, and returns None until that job is done."""

    def __init__(self, search: Search[State], *, is_startup: bool = False) -> None:
        self.search = search
        self.timeline = create_timeline(search)
        """For use within the session package only."""
        self.navigator = create_navigator(self.timeline)
        self.scheduler = JobScheduler(self.timeline, COUNTING_SECONDS)
        self.explainer = search.create_explainer()
        self.cursor = self.timeline.create_first_cursor()
        self.queued_step_offset = 0
        """The net steps to take when the pending seek ends."""
        self.replay_depth: int | None = None
        """While the path found is being replayed, the depth of the node on show."""
        self.replay_origin: Position = 1
        """The position to which the end of a replay returns."""
        self._seek_job: SlicedJob[None] | None = None
        self._request_solvability()
        self.run_slice(_STARTUP_WORK_SECONDS if is_startup else _SYNCHRONOUS_WORK_SECONDS)

    @property
    def is_counting(self) -> bool:
        return self.scheduler.is_counting

    @property
    def is_seeking(self) -> bool:
        return self._seek_job is not None

    @property
    def is_unsolvable(self) -> bool:
        """Whether the problem is known to have no path."""
        return self._request_solvability() is False

    @property
    def is_busy(self) -> bool:
        key = self._get_refinement_key()
        needs_refinement = key is not None and not self.scheduler.has_request("cursor", key)
        return self.is_seeking or needs_refinement or self.scheduler.is_busy

    def run_slice(self, seconds: float) -> None:
        """Run the seek, or else the requests and the count, for at most `seconds`."""
        deadline = monotonic() + seconds
        while self.is_busy and (remaining_seconds := deadline - monotonic()) > 0:
            if not self._seek_job:
                self.scheduler.run_turn(remaining_seconds)
            elif self._seek_job.run_slice(remaining_seconds):
                self._seek_job = None
            self._refine_cursor()

    def _get_refinement_key(self) -> object | None:
        """Return None unless the cursor can be refined. Each stage of the count has its own key."""
        cursor = self.cursor
        timeline = self.timeline
        if cursor.is_exact or self.is_seeking:
            return None
        has_estimate = timeline.estimated_step_count is not None
        can_estimate = has_estimate and cursor.accuracy.counters is Precision.UNKNOWN
        if not (can_estimate or timeline.is_fully_counted or self.is_counting):
            return None
        return cursor.step, has_estimate, timeline.is_fully_counted, timeline.iteration_count

    def _refine_cursor(self) -> None:
        """Request a more accurate cursor at the same position, and adopt it once it is ready."""
        if (key := self._get_refinement_key()) is None:
            self.cancel_request("cursor")
            return
        create_task = partial(self.navigator.refine_cursor, copy(self.cursor))
        trial_seconds = _TRIAL_SECONDS["cursor"]
        cursor = self.scheduler.request_value("cursor", key, create_task, 0, trial_seconds)
        self.cursor = cursor or self.cursor

    # Cursor movement

    @property
    def position(self) -> Position:
        return self.navigator.get_position(self.cursor)

    def start_seek(self, destination: SlicedTask[Cursor[State] | None]) -> None:
        """Move to the cursor that `destination` returns, unless that is None."""

        def move_cursor() -> SlicedTask[None]:
            self.cursor = (yield from destination) or self.cursor
            while offset := self.queued_step_offset:
                self.queued_step_offset = 0
                self.cursor = yield from self.navigator.create_cursor_at_offset(self.cursor, offset)

        self.cancel_seek()
        job = SlicedJob(move_cursor())
        if not job.run_slice(_SYNCHRONOUS_WORK_SECONDS):
            self._seek_job = job

    def seek_position(self, position: Position) -> None:
        """Move the cursor to `position`, or to the last step if the run is shorter."""
        self.start_seek(self.navigator.create_cursor_at_position(position))

    def cancel_seek(self) -> None:
        self._seek_job = None
        self.queued_step_offset = 0
        self.replay_depth = None

    def play_steps(
        self, step_count: float, seconds: float, breakpoints: Breakpoints[State]
    ) -> bool:
        """Take up to `step_count` steps. Return False at the end of the run or a breakpoint."""
        cursor = self.cursor
        deadline = monotonic() + seconds
        if not cursor.has_next_cut:
            breakpoints = replace(breakpoints, next_cut=False)
        has_breakpoints = bool(breakpoints)
        # A step number can be too large to add to a float.
        last_number = cursor.step.number + step_count if step_count < math.inf else math.inf
        while (previous_step := cursor.step).number < last_number:
            if not cursor.step_forward():
                return False
            if has_breakpoints and breakpoints.matches_step(cursor.step, previous_step):
                return False
            if previous_step.number % 64 == 0 and monotonic() > deadline:
                break
        return True

    # Values that need no job

    def get_totals(self) -> RunTotals:
        timeline = self.timeline
        last_step = self._get_last_exact_step()
        is_exact = last_step.kind in TERMINAL_KINDS
        solution = last_step if last_step.kind is FOUND else timeline.known_solution
        return RunTotals(
            step_count=last_step.number,
            iteration_count=max(last_step.iteration, timeline.known_iteration_count),
            is_exact=is_exact,
            last_cut=last_step.cut,
            path_cost=solution.node.g if solution else None,
            estimated_step_count=timeline.estimated_step_count,
            has_all_iterations=is_exact or timeline.iteration_count is not None,
        )

    def _get_last_exact_step(self) -> Step[State]:
        step = self.timeline.last_counted_step
        if self.cursor.is_exact and self.cursor.step.number > step.number:
            return self.cursor.step
        return step

    def get_nearest_exact_number(self) -> int:
        """Return the cursor's step number if it is exact, and otherwise that of a counted step."""
        cursor = self.cursor
        step = cursor.step
        ends = self.timeline.iteration_ends
        if cursor.is_exact:
            return step.number
        is_iteration_counted = cursor.accuracy.has_iteration and step.iteration <= len(ends)
        if not is_iteration_counted or step.kind in TERMINAL_KINDS:
            return self.timeline.last_counted_step.number
        return ends[step.iteration - 2].number + 1 if step.iteration > 1 else 1

    def get_peak_node_count(self) -> int | None:
        """Return the most nodes that the run holds at once, or None until it is counted."""
        timeline = self.timeline
        return timeline.last_counted_step.peak_nodes if timeline.is_fully_counted else None

    @property
    def known_iteration_count(self) -> int:
        """The number of iterations that `get_iteration` accepts."""
        return self.timeline.known_iteration_count

    @property
    def finished_iteration_count(self) -> int:
        """The number of iterations whose totals are final."""
        return len(self.timeline.iteration_ends)

    def get_iteration(self, number: int) -> Iteration:
        return self.timeline.get_iteration(number)

    def get_estimated_iteration(self, number: int) -> Iteration | None:
        return self.timeline.get_estimated_iteration(number)

    def create_first_cursor(self) -> Cursor[State]:
        """Return an independent cursor at step 1."""
        return self.timeline.create_first_cursor()

    def iter_steps_from(self, position: Position) -> SlicedTask[Iterator[Step[State]]]:
        """Iterate from `position`, once its counters are exact."""
        if not isinstance(position, int):
            cursor = yield from self.navigator.create_cursor_at_position(position)
            position = (yield from self.navigator.create_exact_cursor(cursor)).step.number
        return (yield from self.timeline.iter_steps_from(position))

    def prepare_export(
        self, position: Position, max_count: int
    ) -> SlicedTask[Iterable[Step[State]]]:
        """Return up to `max_count` steps from `position`, for `export_steps`."""
        steps = islice((yield from self.iter_steps_from(position)), max_count)
        return (yield from attach_checkpoint(self.timeline, steps))

    def get_replayed_node(self) -> Node[State] | None:
        step = self.cursor.step
        if self.replay_depth is None or step.kind is not FOUND:
            return None
        return step.node.get_path()[self.replay_depth]

    def get_iteration_starts(self, max_count: int) -> list[int]:
        """Return the first step numbers of the last `max_count` iterations, except iteration 1."""
        return [end.number + 1 for end in self.timeline.iteration_ends[-max_count - 1 : -1]]

    def get_step_context(self) -> StepContext:
        cursor = self.cursor
        children = cursor.iter_pending_children(cursor.stack[-1]) if cursor.stack else ()
        previous_step = cursor.previous_step or cursor.step
        return StepContext(
            cursor.step,
            previous_step,
            list(islice(children, 2)),
            cursor.accuracy.has_iteration,
            cursor.has_next_cut,
        )

    def get_visits_before_iteration(self) -> int | None:
        """Return None while the visit numbers of the cursor's iteration are not exact."""
        ends = self.timeline.iteration_ends
        number = self.cursor.step.iteration
        if not self.cursor.is_exact or number > len(ends) + 1:
            return None
        return ends[number - 2].visited if number > 1 else 0

    # Values that a job computes

    def request_optimality_reference(self) -> OptimalityReference[State] | None:
        """Request the cost of the cheapest path. It is None too until the run's end is known."""
        last_step = self.timeline.known_solution or self._get_last_exact_step()
        if self.is_unsolvable or last_step.kind not in TERMINAL_KINDS:
            return None
        return self._request(
            "optimality", None, lambda: compute_optimality_reference(self.search, last_step)
        )

    def request_true_cost(self, state: State) -> float | None:
        problem = self.search.problem
        if not isinstance(problem, EnumerableProblem):
            return None
        return self._request("true_cost", state, lambda: problem.compute_true_cost(state))

    def request_visit_counts(self) -> Counter[State] | None:
        """Request the visits to each state in the whole of the cursor's iteration."""
        step = self.cursor.step
        if not self.cursor.accuracy.has_iteration:
            return None
        return self._request(
            "visit_counts",
            step.iteration,
            lambda: self.timeline.compute_iteration_visit_counts(step),
        )

    def request_audit(self) -> HeuristicAudit[State] | None:
        return self._request("audit", None, lambda: audit_heuristic(self.search))

    def request_tree_rows(self, row_count: int) -> list[SearchTreeRow[State]] | None:
        """Request the last `row_count` rows of the search tree. They are uncounted at first."""
        cursor = self.cursor
        if self.search.capabilities.has_frontier:
            return self._request("tree", cursor.step, self._compute_frontier_tree_rows)
        key = cursor.step, row_count
        create_task = partial(get_recent_tree_rows, self.timeline, cursor, row_count)
        rows = self._request("tree", key, create_task)
        if rows is None:
            return self._request("uncounted_tree", key, partial(create_task, should_count=False))
        return rows

    def _compute_frontier_tree_rows(self) -> SlicedTask[list[SearchTreeRow[State]]]:
        last_number = self.cursor.step.number
        first_number = max(1, last_number - TREE_STEP_COUNT + 1)
        steps = yield from self.timeline.iter_steps_from(first_number)
        recent_steps = list(islice(steps, last_number - first_number + 1))
        return build_frontier_tree_rows(recent_steps, is_tree_search=self.search.is_tree_search)

    def request_steps(self, numbers: range) -> list[Step[State]] | None:
        """Request the steps with these `numbers`, which continue those of the cursor."""
        cursor = self.cursor
        age = cursor.step.number - numbers.start + 1
        if len(numbers) <= age <= LOG_LENGTH:
            self.cancel_request("steps")
            return [step for step in cursor.get_recent_steps(age) if step.number in numbers]

        origin = copy(cursor)

        def collect_steps() -> SlicedTask[list[Step[State]]]:
            steps = yield from self.navigator.iter_steps_at_offset(origin, 1 - age)
            return [step for step in islice(steps, len(numbers)) if step.number in numbers]

        return self._request("steps", (numbers, cursor.is_exact or cursor.step), collect_steps)

    def cancel_request(self, topic: str) -> None:
        """Cancel the pending job of `topic`, such as "audit" or "visit_counts"."""
        self.scheduler.cancel_request(topic)

    def _request_solvability(self) -> bool | None:
        return self._request("path", None, self.search.problem.check_solvable)

    def _request[T](
        self, topic: str, key: object, create_task: Callable[[], SlicedTask[T]]
    ) -> T | None:
        seconds = _SYNCHRONOUS_WORK_SECONDS / 2
        trial_seconds = _TRIAL_SECONDS.get(topic, math.inf)
        return self.scheduler.request_value(topic, key, create_task, seconds, trial_seconds)
