"""Counting and seeking call a problem's methods only on states on which stepping does."""

from itertools import islice

from hypothesis import assume, given, settings
from hypothesis import strategies as st

import idatui
from idatui.algorithms import ALGORITHMS
from idatui.cooperative import run_to_completion
from idatui.navigation import create_timeline
from idatui.navigation.counting_timeline import CountingTimeline
from idatui.navigation.search_tree import get_recent_tree_rows
from tests.oracle import create_random_graph

MAX_STEPS = 1500


class RecordingProblem:
    def __init__(self, problem):
        self._problem = problem
        self.start = problem.start
        self.calls = set()

    def __getattr__(self, name):
        def record_call(state):
            self.calls.add((name, state))
            return getattr(self._problem, name)(state)

        return record_call


search_options = st.fixed_dictionaries(
    {
        "algorithm": st.sampled_from(["ida", *ALGORITHMS]),
        "repeats": st.sampled_from(["path", "parent", "none", "table"]),
        "style": st.sampled_from(["recursive", "agenda", "lifo"]),
        "order": st.sampled_from(["f", "given", "name"]),
        "limit": st.integers(0, 4),
    }
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.integers(0, 10_000), search_options)
def test_counting_and_seeking_make_no_extra_calls(seed, options):
    graph_problem = create_random_graph(seed, 9).create_search().problem
    reference = RecordingProblem(graph_problem)
    cursor = create_timeline(idatui.Search(reference, **options)).create_first_cursor()
    visited_states = set()
    for _ in islice(iter(cursor.step_forward, False), MAX_STEPS):
        if cursor.step.kind == "visit":
            visited_states.add(cursor.step.state)
    step_count = cursor.step.number
    assume(step_count < MAX_STEPS)
    expanded_states = {state for name, state in reference.calls if name == "successors"}
    assert expanded_states <= {s for s in visited_states if not graph_problem.is_goal(s)}

    problem = RecordingProblem(graph_problem)
    search = idatui.Search(problem, **options)
    idatui.solve(search)
    timeline = create_timeline(search)
    run_to_completion(timeline.count_steps())
    for number in {1, step_count // 2 + 1, max(step_count - 1, 1), step_count}:
        cursor = run_to_completion(timeline.create_cursor_at(number))
        for node in cursor.stack:
            list(cursor.iter_pending_children(node))
        run_to_completion(timeline.compute_iteration_visit_counts(cursor.step))
        if isinstance(timeline, CountingTimeline):
            run_to_completion(get_recent_tree_rows(timeline, cursor, 20))
    assert problem.calls <= reference.calls
