"""Compares the time to the path with two other IDA* libraries: `python -m tests.bench.peers [SECONDS]`.

Neither peer checks for cycles, so they search larger trees for the same answer. A peer's timeout
counts as SECONDS, so the ratios are lower bounds. PathFinding.js is skipped unless Node can `require("pathfinding")`.
"""

import json
import subprocess
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import geometric_mean

from pathfinding.core import heuristic as heuristics
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.finder import ExecutionTimeException
from pathfinding.finder.ida_star import IDAStarFinder

import idatui
from tests.bench.boards import iter_fields
from tests.bench.timing import measure_durations, time_call
from tests.oracle import read_board

TIMEOUT_SECONDS = float(sys.argv[1]) if sys.argv[1:] else 10


def time_python_peer(document):
    board = document.definition
    diagonal = document.settings.moves == 8
    grid = Grid(matrix=[[cell != "#" for cell in row] for row in board.rows])
    finder = IDAStarFinder(
        heuristic=getattr(heuristics, document.heuristic),
        diagonal_movement=DiagonalMovement.only_when_no_obstacle
        if diagonal
        else DiagonalMovement.never,
        time_limit=TIMEOUT_SECONDS,
        track_recursion=False,
    )
    endpoints = grid.node(*board.start[::-1]), grid.node(*board.goals[0][::-1])
    with suppress(ExecutionTimeException):
        return time_call(finder.find_path, *endpoints, grid)[0]
    return TIMEOUT_SECONDS


def time_node_peer(document):
    board = document.definition
    request = {
        "walls": [[int(cell == "#") for cell in row] for row in board.rows],
        "start": board.start,
        "goal": board.goals[0],
        "diagonal": document.settings.moves == 8,
        "heuristic": document.heuristic,
        "limit": TIMEOUT_SECONDS,
    }
    command = ["node", Path(__file__).with_name("peer.js")]
    try:
        process = subprocess.run(
            command,
            input=json.dumps(request),
            capture_output=True,
            text=True,
            check=True,
            timeout=TIMEOUT_SECONDS + 2,
        )
    except subprocess.TimeoutExpired:
        return TIMEOUT_SECONDS
    except OSError, subprocess.CalledProcessError:
        return None
    return json.loads(process.stdout) or TIMEOUT_SECONDS


PEERS = frozendict({"pathfinding": time_python_peer, "PathFinding.js": time_node_peer})


def solve_document(document):
    return idatui.solve(document.create_search(), max_seconds=0)


def compare_boards(boards):
    ratios_by_peer = {peer_name: [] for peer_name in PEERS}
    for name, text in boards.items():
        document = read_board(text, name)
        seconds = min(measure_durations(3, solve_document, document))
        print(f"{name:20} idatui {seconds * 1000:8.1f} ms", end="")
        for peer_name, time_peer in PEERS.items():
            summary = "-"
            if peer_seconds := time_peer(document):
                ratios_by_peer[peer_name].append(peer_seconds / seconds)
                summary = f"{peer_seconds:7.3f} s {peer_seconds / seconds:6.0f}x"
            print(f"  {peer_name} {summary:>17}", end="")
        print(flush=True)
    for peer_name, ratios in ratios_by_peer.items():
        if ratios:
            print(
                f"{peer_name}: geometric mean {geometric_mean(ratios):.0f}x, {len(ratios)} boards"
            )


if __name__ == "__main__":
    compare_boards(dict(islice(iter_fields(), 16)))
