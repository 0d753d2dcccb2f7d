"""Tiles and cubes: `python -m tests.bench.puzzles [KORF_100_TSV]`.

The peer pins an old numpy, so install it with `pip install --no-deps slidingpuzzle`.
"""

import csv
import random
import sys
from pathlib import Path
from statistics import median

lazy import slidingpuzzle

import idatui
from idatui.cooperative import run_to_completion
from idatui.domains.cube.problem import TURNS
from idatui.navigation import create_timeline
from tests.bench.timing import time_call
from tests.oracle import read_text


def time_solve(search, max_seconds=None):
    run_to_completion(search.prepare_heuristic())
    return time_call(idatui.solve, search, max_seconds)


def measure_node_rates():
    puzzle = read_text("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0", "a.tiles").definition
    board = slidingpuzzle.from_iter(4, 4, puzzle.with_random_start(44, random.Random(2)).start)
    peer_seconds, peer_result = time_call(
        slidingpuzzle.search, board, "ida*", heuristic=slidingpuzzle.manhattan_distance
    )
    peer_rate = peer_result.generated / peer_seconds
    print(f"slidingpuzzle: {peer_rate:,.0f} nodes a second, over {peer_result.generated:,}")
    for options in {}, {"order": "f", "repeats": "path"}:
        seconds, result = time_solve(
            idatui.load("korf-55", start="4 5 7 2 9 14 12 13 0 3 6 11 8 1 15 10", **options)
        )
        rate = (result.visited + result.pruned) / seconds
        label = options or "Korf's conventions"
        print(f"idatui, {label}: {rate:,.0f} nodes a second, {rate / peer_rate:.1f}x")


def get_axis(move):
    return "URFDLB".index(move[0]) % 3


def measure_cube_solves():
    rng = random.Random(1)
    for side, length in (2, 40), (3, 9):
        durations = []
        for _ in range(15):
            moves = []
            while len(moves) < length:
                move = rng.choice(list(TURNS))
                if not moves or get_axis(move) != get_axis(moves[-1]):
                    moves.append(move)
            document = read_text(f"size: {side}\nscramble: {' '.join(moves)}", "a.cube")
            durations.append(time_solve(document.create_search())[0])
        print(
            f"cube {side}, {length} moves: median {median(durations):.2f} s, worst {max(durations):.2f} s"
        )


def measure_seeks():
    timeline = create_timeline(
        idatui.load("korf-55", start="13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6")
    )
    run_to_completion(timeline.count_steps(steps=10_000_000))
    durations = []
    for number in random.Random(1).sample(range(10_000_000), 30):
        seconds, _ = time_call(run_to_completion, timeline.create_cursor_at(number))
        durations.append(seconds * 1000)
    print(f"seek in 1e7 steps: median {median(durations):.1f} ms, worst {max(durations):.1f} ms")


def solve_korf_instances(file):
    solved_count = 0
    for row in csv.DictReader(Path(file).read_text().splitlines(), delimiter="\t"):
        _, result = time_solve(idatui.load("korf-55", start=row["tiles"], heuristic="patterns"), 10)
        assert result.cost in (None, int(row["optimal_length"]))
        solved_count += result.status == "found"
    print(f"with patterns, {solved_count} of Korf's instances are solved within 10 s each")


if __name__ == "__main__":
    for benchmark in measure_node_rates, measure_cube_solves, measure_seeks:
        benchmark()
    for file in sys.argv[1:]:
        solve_korf_instances(file)
