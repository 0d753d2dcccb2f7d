"""Compares the path, cuts, totals and positions that need no count with those of stepping."""

import json
import random
import subprocess
import sys
from dataclasses import replace
from itertools import count, islice, pairwise

import pytest

import idatui
from idatui.cooperative import run_to_completion
from idatui.core.step import BACKTRACK, FOUND, ITERATION
from idatui.counting.direct import layered_count, path, relaxed_graph
from idatui.counting.direct.outline import RunOutline
from idatui.counting.direct.relaxed_graph import DirectMethodError
from idatui.navigation import create_navigator, create_timeline, direct_navigator, direct_timeline
from idatui.navigation.cursor import EXACT, LOG_LENGTH, Precision
from tests.oracle import (
    ANSWERS,
    CASES,
    create_random_case,
    get_step_fields,
    read_board,
    with_random_geometry,
)

HARD_ANSWERS = json.loads((CASES / "hard" / "answers.json").read_text())
MAX_STEPS = 6000


def generate_solvable_cases(case_count, min_steps=1):
    """Yield (search, steps, rng) for boards and graphs under every order, style and rounding."""
    for seed in count():
        document = create_random_case(seed, side=7).with_option("repeats", "path")
        if seed % 4 == 1:
            document = with_random_geometry(document, seed)
        if seed % 7 == 0:
            document = document.with_option("algorithm", ["iddfs", "dls"][seed % 2])
        search = document.create_search()
        steps = list(islice(idatui.trace(search), MAX_STEPS))
        if steps[-1].kind is FOUND and len(steps) >= min_steps:
            yield search, steps, random.Random(seed)
            case_count -= 1
            if not case_count:
                return


def get_iteration_ends(steps):
    return [step for step, following in pairwise(steps) if following.kind is ITERATION]


def get_position(cursor):
    """Return all that is displayed at a cursor, except the counters."""
    return (
        [
            (step.kind, step.iteration, round(step.cut, 7), round(step.next_cut, 7), step.state)
            for step in cursor.get_recent_steps(LOG_LENGTH)
        ],
        [(node.state, round(node.g, 7)) for node in cursor.stack],
        {state: round(f, 7) for state, f in cursor.f_values.items()},
    )


@pytest.mark.parametrize("min_steps", [1, 150])
def test_path_cuts_and_totals_equal_stepping(min_steps):
    fallback_count = 0
    for search, steps, rng in generate_solvable_cases(600 if min_steps == 1 else 250, min_steps):
        outline = RunOutline(search)
        solution = run_to_completion(outline.wait_for_solution())
        assert [node.state for node in solution.stack] == [node.state for node in steps[-1].stack]
        assert solution.cut == pytest.approx(steps[-1].cut)
        run_to_completion(outline.wait_for_cuts())
        ends = get_iteration_ends(steps)
        assert [end.next_cut for end in outline.iteration_ends] == pytest.approx(
            [end.next_cut for end in ends]
        )
        step = rng.choice(steps)
        assert run_to_completion(outline.compute_next_cut(step)) == pytest.approx(step.next_cut)
        try:
            counted_ends = run_to_completion(outline.count_iterations(is_sample=False))
        except DirectMethodError:
            assert any(edge.cost == 0 for edge in search.problem.graph.edges)
            fallback_count += 1
            continue
        assert list(map(get_step_fields, counted_ends)) == list(
            map(get_step_fields, [*ends, steps[-1]])
        )
        uncounted_step = replace(step, number=0, visited=0, pruned=0, peak_nodes=0)
        counted_step = run_to_completion(outline.count_position(uncounted_step, ends, False))
        assert get_step_fields(counted_step) == get_step_fields(step)
    assert 0 < fallback_count < 100


def test_path_of_a_large_board_uses_true_costs(monkeypatch):
    monkeypatch.setattr(path, "MAX_STATES", 1)
    checked_count = 0
    for search, steps, _rng in generate_solvable_cases(300):
        if search.problem.is_known_admissible and not search.is_depth_bounded:
            solution = run_to_completion(RunOutline(search).wait_for_solution())
            assert get_step_fields(solution)[-1] == get_step_fields(steps[-1])[-1]
            checked_count += 1
    assert checked_count > 50


@pytest.mark.parametrize("counter", ["layered", "cache"])
def test_uncounted_positions_equal_stepping_and_become_exact(monkeypatch, counter):
    monkeypatch.setattr(direct_navigator, "_SUBTREE_TRIAL_SECONDS", 0)
    monkeypatch.setattr(direct_navigator, "_CUTS_TIMEOUT_SECONDS", 60)
    allowance = float("inf") if counter == "layered" else 0
    monkeypatch.setattr(
        direct_timeline.DirectTimeline, "_get_direct_allowance", lambda *_arguments: allowance
    )
    uncounted_count = 0
    for search, steps, rng in generate_solvable_cases(60, min_steps=300):
        reference = create_timeline(search).create_first_cursor()
        positions = [get_position(reference)]
        while reference.step_forward():
            positions.append(get_position(reference))
        first_numbers = [step.number for step in steps if step.kind is ITERATION]
        navigator = create_navigator(create_timeline(search))
        cursor = navigator.timeline.create_first_cursor()
        number = 1
        for move in rng.choices(["end", "iteration", "back", "out", "forward", "refine"], k=14):
            if move == "end":
                cursor = run_to_completion(navigator.create_cursor_at_end())
                number = len(steps)
            elif move == "iteration":
                iteration = rng.randint(1, len(first_numbers))
                cursor = run_to_completion(navigator.create_cursor_at_iteration(iteration))
                number = first_numbers[iteration - 1]
            elif move == "back":
                for _step in range(min(number - 1, rng.choice([1, 90]))):
                    if not cursor.step_back():
                        cursor = run_to_completion(navigator.create_cursor_before(cursor))
                    number -= 1
            elif move == "out" and cursor.stack:
                depth = rng.randrange(len(cursor.stack))
                cursor = run_to_completion(navigator.create_cursor_after_subtree(cursor, depth))
                ends = (s for s in steps[number:] if s.kind is BACKTRACK and s.node.depth == depth)
                number = next(ends, steps[-1]).number
            elif move == "forward":
                number += sum(cursor.step_forward() for _step in range(rng.randint(1, 30)))
            elif move == "refine":
                while cursor.accuracy != EXACT:
                    cursor = run_to_completion(navigator.refine_cursor(cursor))
            assert get_position(cursor) == positions[number - 1], move
            if cursor.accuracy == EXACT:
                expected = steps[number - 1]
                assert (cursor.step.number, cursor.step.visited, cursor.step.pruned) == (
                    expected.number,
                    expected.visited,
                    expected.pruned,
                )
            else:
                uncounted_count += 1
    assert uncounted_count > 100


@pytest.mark.parametrize("name", HARD_ANSWERS)
def test_hard_case(name):
    expected = HARD_ANSWERS[name]
    file, *flags = name.split()
    problem_file = CASES.parent / file
    if not file.startswith("cases/"):
        problem_file = CASES.parents[2] / "shared" / file
        if not problem_file.exists():
            pytest.skip("the external datasets are absent")
    options = {flag[2:]: value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
    search = idatui.load(problem_file, **options)

    uncounted = idatui.solve(search, max_seconds=0)
    assert (uncounted.status, uncounted.steps, uncounted.visited) == ("found", None, None)
    assert [list(cell) for cell in uncounted.path] == expected["path"]

    outline = RunOutline(search)
    run_to_completion(outline.wait_for_cuts())
    estimate = run_to_completion(outline.count_iterations(is_sample=True))[-1].number
    assert estimate == pytest.approx(expected["steps"], rel=0.25)

    result = idatui.solve(search)
    assert result.cost == pytest.approx(expected["cost"])
    assert (result.steps, result.visited, result.pruned, result.estimated_steps) == (
        expected["steps"],
        expected["visited"],
        expected["pruned"],
        None,
    )
    assert len(result.iterations) == expected["iteration_count"]
    iteration = vars(result.iterations[expected["one_iteration"]["number"] - 1])
    for field, value in expected["one_iteration"].items():
        assert iteration[field] == (pytest.approx(value) if field == "cut" else value)


def test_counts_beyond_64_bits_are_exact():
    outline = RunOutline(idatui.load(CASES / "long/pocket-40.board"))
    run_to_completion(outline.wait_for_cuts())
    step_count = run_to_completion(outline.count_iterations(is_sample=False))[-1].number
    assert step_count == ANSWERS["long/pocket-40.board"]["steps"] > 2**64


def test_totals_remain_an_estimate_beyond_the_memory_limit(monkeypatch):
    monkeypatch.setattr(layered_count, "MAX_TABLE_BYTES", 1 << 20)
    timeline = create_timeline(idatui.load(CASES / "hard/wall-19.board"))
    counting = timeline.count_steps()
    while timeline.is_counting_directly:
        next(counting)
    expected = HARD_ANSWERS["cases/hard/wall-19.board"]
    assert timeline.estimated_step_count == pytest.approx(expected["steps"], rel=0.25)
    assert timeline.get_iteration(timeline.iteration_count).steps is None


def test_end_is_reached_when_the_cuts_are_out_of_reach(monkeypatch):
    monkeypatch.setattr(relaxed_graph, "MAX_NODES", 50)
    search = idatui.load(CASES / "hard/field-30-euclidean.board")
    navigator = create_navigator(create_timeline(search))
    cursor = run_to_completion(navigator.create_cursor_at_end())
    assert (cursor.step.kind, cursor.step.node.g) == (FOUND, 58)
    assert cursor.accuracy.counters is Precision.UNKNOWN
    assert not cursor.accuracy.has_iteration
    cursor = run_to_completion(navigator.create_cursor_before(cursor))
    assert (cursor.step.kind, cursor.step.state) == ("visit", (29, 29))


def test_board_without_a_path_has_no_solution():
    search = read_board("S.#G").create_search()
    assert run_to_completion(RunOutline(search).wait_for_solution()) is None


def test_small_board_does_not_import_numpy():
    program = (
        "import idatui, sys; idatui.solve(idatui.load('swamp')); print('numpy' in sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert output == "False\n"
