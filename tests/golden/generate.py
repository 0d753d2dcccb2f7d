"""Write `data/` from the idatui that is installed in the running interpreter.

The committed data is the output of commit 1d2fc85. To add a case, install that commit in a virtual
environment and run, from `tests/`: `VENV/bin/python -m golden.generate`. Never regenerate the data
with the code under test. `saved/` and `draft/` hold files that the tracer of that commit wrote.
"""

import json

from .capture import GOLDEN_DIRECTORY, capture_json, capture_library, capture_trace, run_cli

ALGORITHMS = ["ida", "dls", "iddfs", "astar", "rbfs", "bts"]
PROBLEM_OF_EACH_KIND = [
    "wall-in-the-way", "romania", "saved/custom-goal.tiles", "saved/pocket.cube", "ferry",
    "inputs/jugs.py",
]  # fmt: skip
OPTION_VALUES = {
    "wall-in-the-way": {
        "heuristic": "manhattan octile chebyshev zero perfect",
        "rounding": "exact plus-one",
        "moves": "8",
        "weight": "0.5 2",
        "directions": "left,down,right,up",
        "order": "given",
        "style": "agenda lifo",
        "repeats": "parent none table",
        "start": "0,0",
        "goal": "4,4",
    },
    "romania": {
        "heuristic": "zero perfect",
        "weight": "1.5",
        "order": "given name",
        "style": "agenda lifo",
        "repeats": "parent none table",
        "start": "Oradea",
    },
    "eight-easy": {"heuristic": "misplaced linear-conflict patterns", "order": "given"},
    "ferry": {"heuristic": "zero", "order": "name", "repeats": "table"},
    "inputs/jugs.py": {"heuristic": "zero", "repeats": "table"},
}
OTHER_RUNS = [
    "open-field", "switchback", "swamp", "two-goals", "overestimate", "rounding-up", "walled-off",
    "lecture", "goal-beyond-the-cut", "inconsistent", "free-cycle", "eight-easy", "pocket-cube",
    "free-cycle --repeats none", "inconsistent --algorithm astar", "inconsistent --algorithm rbfs",
    "walled-off --algorithm astar", "swamp --algorithm iddfs", "swamp --moves 8 --algorithm bts",
    "romania --algorithm dls --limit 2", "romania --goal Iasi --goal Craiova --heuristic zero",
    "saved/terrain.board", "saved/depth-limited.board", "saved/quoted-names.graph",
    "saved/romania.graph",
]  # fmt: skip
LONG_TRACES = ["cup --from 600000", "many-paths --from 5000", "saved/rubik.cube"]
SEEDS = ["0", "1", "2", "3", "7", "42", "007", "1234", "20231234", "AB12cd", "lab3s99", "9" * 30]
ANSWERED_RUNS = [
    *PROBLEM_OF_EACH_KIND, "lecture", "eight-easy", "saved/terrain.board",
    "saved/quoted-names.graph", "saved/depth-limited.board", "lecture --algorithm iddfs",
    "romania --style lifo", "wall-in-the-way --rounding exact",
]  # fmt: skip
LIBRARY_CALLS = [
    ("wall-in-the-way", {}),
    ("wall-in-the-way", {"moves": 8, "heuristic": "octile", "rounding": "exact"}),
    ("overestimate", {}),
    ("romania", {"algorithm": "astar", "weight": 1.5}),
    ("romania", {"algorithm": "dls", "limit": 2}),
    ("eight-easy", {}),
    ("inputs/jugs.py", {}),
]


def list_runs():
    for problem in PROBLEM_OF_EACH_KIND:
        for algorithm in ALGORITHMS:
            limit = " --limit 3" if algorithm == "dls" and problem.endswith(".cube") else ""
            yield f"{problem} --algorithm {algorithm}{limit}"
    for problem, options in OPTION_VALUES.items():
        for option, values in options.items():
            for value in values.split():
                yield f"{problem} --{option} {value}"
    yield from OTHER_RUNS


def write_data(name, cases):
    """Write `cases` as one JSON object, with a line for each case."""
    lines = (json.dumps({key: case}, separators=(",", ":"))[1:-1] for key, case in cases.items())
    path = GOLDEN_DIRECTORY / "data" / f"{name}.json"
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def generate_data():
    runs = list(list_runs())
    commands = [f"solve {run}" for run in [*runs, "cup"]]
    commands += ["audit inconsistent", "audit overestimate", "audit romania"]
    write_data("commands", {command: capture_json(command) for command in commands})

    traces = [f"{run} --steps 300" for run in [*runs, *LONG_TRACES]]
    write_data("traces", {arguments: capture_trace(arguments) for arguments in traces})

    commands = [
        f"exercise --seed {seed} --kind {kind}" for seed in SEEDS for kind in ("board", "graph")
    ]
    commands += ["exercise --seed 5", "exercise --seed 5 --style lifo --order given"]
    commands += ["trace lecture --format csv", "trace wall-in-the-way --format csv"]
    write_data("texts", {command: run_cli(command)[1] for command in commands})

    write_data(
        "answers", {run: run_cli(f"trace {run} --format answer")[1] for run in ANSWERED_RUNS}
    )
    write_data("library", {json.dumps(call): capture_library(*call) for call in LIBRARY_CALLS})


if __name__ == "__main__":
    generate_data()
