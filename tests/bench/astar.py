"""Compares `solve` with the BFS, Dijkstra and A* of `pathfinding`, each as a subprocess.

`python -m tests.bench.astar SCENARIO_FILE...` runs the first, the middle and the last scenario of
each file, and prints the CPU time of each process, which includes start-up and loading.
"""

import json
import resource
import subprocess
import sys
from pathlib import Path

from tests.pty_process import COMMAND

PEER_FINDERS = {
    "bfs": "breadth_first import BreadthFirstFinder",
    "ucs": "dijkstra import DijkstraFinder",
    "astar": "a_star import AStarFinder",
}
PEER_PROGRAM = """
import sys
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.{finder} as Finder
rows = open(sys.argv[1]).read().split()[7:]
grid = Grid(matrix=[[cell in ".GS" for cell in row] for row in rows])
x1, y1, x2, y2 = map(int, sys.argv[2:])
finder = Finder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
assert finder.find_path(grid.node(x1, y1), grid.node(x2, y2), grid)[0]
"""


def get_child_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_command(*command):
    """Return the CPU time of `command` in seconds, and its standard output."""
    start_seconds = get_child_cpu_seconds()
    output = subprocess.check_output(list(map(str, command)))
    return get_child_cpu_seconds() - start_seconds, output


def compare_scenario(file, number, row, algorithm):
    idatui_seconds, output = time_command(
        *COMMAND, "solve", file, "--scenario", number, "--algorithm", algorithm, "--json"
    )
    assert abs(json.loads(output)["best_cost"] - float(row[8])) < 0.001
    program = PEER_PROGRAM.format(finder=PEER_FINDERS[algorithm])
    peer_seconds, _ = time_command(
        sys.executable, "-c", program, file.with_name(Path(row[1]).name), *row[4:8]
    )
    print(
        f"{file.name} {number:5} {algorithm:5}: {idatui_seconds:.2f} s, "
        f"peer {peer_seconds:.2f} s, {peer_seconds / idatui_seconds:.1f}x",
        flush=True,
    )


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:]):
        rows = [line.split() for line in file.read_text().splitlines()[1:]]
        for number in (1, len(rows) // 2, len(rows)):
            for algorithm in PEER_FINDERS:
                compare_scenario(file, number, rows[number - 1], algorithm)
