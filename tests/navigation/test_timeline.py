"""Compares every kind of seek with sequential stepping."""

import random
from collections import Counter
from itertools import islice, pairwise

import pytest

import idatui
from idatui.algorithms import ALGORITHMS
from idatui.algorithms.frontier import search as frontier_search
from idatui.algorithms.ida.search import iter_ida_steps
from idatui.cooperative import SlicedJob, run_to_completion
from idatui.core.breakpoints import Breakpoints
from idatui.core.step import BACKTRACK, TERMINAL_KINDS, VISIT, Kind
from idatui.counting import fast_forward, memoized_count, subtree_cache
from idatui.navigation import counting_timeline, create_timeline, replay_timeline
from idatui.navigation.cursor import LOG_LENGTH
from idatui.navigation.search_tree import get_recent_tree_rows
from idatui.settings import Settings
from tests.oracle import ANSWERS, CASES, create_random_case, create_random_puzzle, get_step_fields

LONG_CASES = [name for name in ANSWERS if name.startswith("long/")]
ALGORITHM_OPTIONS = [
    *(("algorithm", name) for name in ALGORITHMS if name != Settings.algorithm),
    ("repeats", "table"),
]
CACHE_CONDITIONS = ["full", "empty", "tiny", "unindexed", "intermittent"]


def generate_search_cases(count, max_steps=2500, include_replayed=True):
    """Yield `count` nontrivial searches, each with up to `max_steps` steps and a seeded RNG."""
    seed = 0
    while count:
        seed += 1
        document = create_random_case(seed, side=6)
        if seed % 10 == 0:
            document = create_random_puzzle(seed)
        if seed % 3 == 0:
            option = random.Random(seed).choice(
                ALGORITHM_OPTIONS if include_replayed else ALGORITHM_OPTIONS[:2]
            )
            document = document.with_option(*option)
        search = document.create_search()
        if len(steps := list(islice(idatui.trace(search), max_steps))) > (
            60 if search.supports_subtree_counting else 20
        ):
            count -= 1
            yield search, steps, random.Random(seed)


@pytest.fixture(params=CACHE_CONDITIONS)
def timeline_factory(request, monkeypatch):
    """Return a function that creates timelines, once for each of `CACHE_CONDITIONS`."""
    monkeypatch.setattr(memoized_count, "_VISITS_PER_BATCH", 7)
    for module in frontier_search, replay_timeline:
        monkeypatch.setattr(module, "YIELD_INTERVAL", 5)
    monkeypatch.setattr(counting_timeline, "_MAX_CHECKPOINT_NODES", 60)
    if request.param == "unindexed":
        monkeypatch.setattr(subtree_cache, "MAX_INDEXED_STATES", 12)
    if request.param == "intermittent":
        monkeypatch.setattr(subtree_cache, "_TRIAL_CREDIT", 1)
        monkeypatch.setattr(fast_forward, "_STEPS_PER_BATCH", 10)

    def create_test_timeline(search, steps):
        timeline = create_timeline(
            search, 40_000 if request.param == "tiny" else subtree_cache.DEFAULT_CAPACITY_BYTES
        )
        if request.param != "empty":
            run_to_completion(timeline.count_steps(steps=len(steps)))
        return timeline

    return create_test_timeline


def get_cursor_state(cursor):
    return (
        [get_step_fields(step) for step in cursor.get_recent_steps(LOG_LENGTH)],
        {state: round(f, 7) for state, f in cursor.f_values.items()},
        [
            (node.state, [child.state for child in cursor.iter_pending_children(node)])
            for node in cursor.stack
        ],
        set(cursor.on_stack),
        [node.state for node in cursor.peek_frontier(5)],
        {state for state in cursor.f_values if cursor.has_visited(state)},
    )


@pytest.mark.parametrize("name", LONG_CASES)
def test_one_step_of_each_long_case(name):
    expected = ANSWERS[name]["one_step"]
    step = next(idatui.trace(idatui.load(CASES / name), expected["step"]))
    actual = step.number, step.kind, step.iteration, step.node.depth, list(step.state)
    assert actual == tuple(expected.values())


def test_seeking_equals_stepping(timeline_factory):
    for search, steps, rng in generate_search_cases(90):
        timeline = timeline_factory(search, steps)
        stepping_cursor = create_timeline(search).create_first_cursor()
        numbers = [1, len(steps), *rng.sample(range(1, len(steps)), 6)]
        expected = {}
        for number in sorted(numbers):
            while stepping_cursor.step.number < number:
                stepping_cursor.step_forward()
            expected[number] = get_cursor_state(stepping_cursor)
        rng.shuffle(numbers)
        for number in numbers:
            assert get_step_fields(
                run_to_completion(timeline.seek_step(number))
            ) == get_step_fields(steps[number - 1])
            assert (
                get_cursor_state(run_to_completion(timeline.create_cursor_at(number)))
                == expected[number]
            )


def test_stepping_back_undoes_stepping():
    for search, steps, _rng in generate_search_cases(20, max_steps=150, include_replayed=False):
        cursor = create_timeline(search).create_first_cursor()
        history = []
        for _step in steps[1:]:
            history.append(get_cursor_state(cursor))
            cursor.step_forward()
        while cursor.step_back():
            assert get_cursor_state(cursor) == history.pop()
        assert not history


def test_stepping_out_stops_at_the_backtrack(timeline_factory):
    for search, steps, rng in generate_search_cases(30, include_replayed=False):
        timeline = timeline_factory(search, steps)
        for origin in rng.sample([step for step in steps if step.top], 4):
            depth = rng.randint(0, origin.top.depth)
            later = steps[origin.number :]
            if backtrack := next(
                (s for s in later if s.kind is BACKTRACK and s.node.depth == depth), None
            ):
                assert get_step_fields(
                    run_to_completion(timeline.find_subtree_end(origin, depth))
                ) == get_step_fields(backtrack)


def create_random_breakpoints(steps, rng):
    return rng.choice(
        [
            Breakpoints(states=frozenset([rng.choice(sorted({step.state for step in steps}))])),
            Breakpoints(kinds=frozenset([rng.choice(list(Kind))])),
            Breakpoints(depth=max(step.node.depth for step in steps) - rng.randint(0, 2)),
            Breakpoints(next_cut=True),
        ]
    )


def matches_breakpoint(breakpoints, step, previous_step):
    return (
        step.kind in breakpoints.kinds
        or (
            step.kind in ("visit", "prune", "repeat", "open", "reopen")
            and step.state in breakpoints.states
        )
        or (step.kind == "visit" and len(step.stack) - 1 == breakpoints.depth)
        or (
            breakpoints.next_cut and step.kind == "prune" and step.next_cut < previous_step.next_cut
        )
    )


def assert_breakpoints_match_stepping(timeline, steps, origin, rng):
    breakpoints = create_random_breakpoints(steps, rng)
    pairs = pairwise([steps[0], *steps])
    hits = [
        step.number
        for previous_step, step in pairs
        if matches_breakpoint(breakpoints, step, previous_step)
    ]
    later = run_to_completion(timeline.find_next_breakpoint(origin, breakpoints, until=len(steps)))
    earlier = run_to_completion(timeline.find_previous_breakpoint(origin, breakpoints))
    assert (later and later.number) == min((n for n in hits if n > origin.number), default=None)
    assert (earlier and earlier.number) == max((n for n in hits if n < origin.number), default=None)


def test_continuing_stops_where_stepping_would(timeline_factory):
    for search, steps, rng in generate_search_cases(40):
        timeline = timeline_factory(search, steps)
        for origin in rng.sample(steps[:-1], 6):
            assert_breakpoints_match_stepping(timeline, steps, origin, rng)


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs", "greedy", "astar"])
@pytest.mark.parametrize("duplicates", ["reopen", "closed", "path"])
@pytest.mark.parametrize("goal_test", ["expansion", "generation"])
def test_frontier_breakpoints_stop_where_stepping_would(algorithm, duplicates, goal_test):
    rng = random.Random(0)
    for name in ("romania", "inconsistent", "wall-in-the-way", "walled-off"):
        search = idatui.load(name, algorithm=algorithm, duplicates=duplicates, goal_test=goal_test)
        steps = list(islice(idatui.trace(search), 300))
        timeline = create_timeline(search)
        for origin in rng.choices(steps, k=10):
            assert_breakpoints_match_stepping(timeline, steps, origin, rng)


@pytest.mark.parametrize("max_stepped_length", [0, 50_000])
def test_the_heat_map_counts_the_visits(timeline_factory, monkeypatch, max_stepped_length):
    monkeypatch.setattr(counting_timeline, "_MAX_STEPPED_ITERATION_LENGTH", max_stepped_length)
    for search, steps, rng in generate_search_cases(40):
        timeline = timeline_factory(search, steps)
        for last in [steps[-1], rng.choice(steps)]:
            iteration_steps = [step for step in steps if step.iteration == last.iteration]
            if iteration_steps[-1] is steps[-1] and steps[-1].kind not in TERMINAL_KINDS:
                continue
            expected = Counter(step.state for step in iteration_steps if step.kind is VISIT)
            assert run_to_completion(timeline.compute_iteration_visit_counts(last)) == expected


def test_tree_rows_match_visits_and_prunes(timeline_factory):
    for search, steps, rng in generate_search_cases(40, include_replayed=False):
        timeline = timeline_factory(search, steps)
        last = rng.choice(steps)
        cursor = run_to_completion(timeline.create_cursor_at(last.number))
        node_steps = [
            s
            for s in steps[: last.number]
            if s.iteration == last.iteration and s.kind in ("visit", "prune")
        ]
        expected = [
            (s.state, s.node.depth, s.visited if s.kind is VISIT else None) for s in node_steps
        ]
        for max_rows in (5, 20, 10_000):
            tree_rows = run_to_completion(get_recent_tree_rows(timeline, cursor, max_rows))
            assert len(tree_rows) <= max_rows
            index = len(expected)
            for row in reversed(tree_rows):
                index -= 1 + sum(row.collapsed_counts)
                assert (row.node.state, row.node.depth, row.visit_number) == expected[index]
        assert len(tree_rows) == len(expected)


def test_counts_are_exact_after_cache_eviction():
    timeline = create_timeline(idatui.load(CASES / "long/cup.board"), capacity=500_000)
    run_to_completion(timeline.count_steps())
    assert timeline.cache.has_evicted
    assert timeline.last_counted_step.number == ANSWERS["long/cup.board"]["steps"]


def test_counting_and_seeking_can_be_interleaved():
    search = idatui.load(CASES / "long/wall-7.board")
    timeline = create_timeline(search, capacity=300_000)
    expected = list(iter_ida_steps(search))
    counting = SlicedJob(timeline.count_steps())
    for number in range(1, len(expected), 7919):
        counting.run_slice(0)
        assert get_step_fields(run_to_completion(timeline.seek_step(number))) == get_step_fields(
            expected[number - 1]
        )
    assert counting.run_slice()
    assert get_step_fields(timeline.last_counted_step) == get_step_fields(expected[-1])
