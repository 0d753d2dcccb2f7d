"""Solutions are checked on an independent model: a list of stickers and explicit cycles."""

import json
import random

import pytest

import idatui
from tests.oracle import read_text
from tests.tui.app_driver import open_tracer

FACES = "URFDLB"
QUARTER_TURNS = {"": 1, "2": 2, "'": 3}
MOVES = [face + suffix for face in FACES for suffix in QUARTER_TURNS]
# Each face of the net is numbered 0 1 / 2 3. A clockwise turn moves each sticker to the next.
SIDE_CYCLES = {
    "U": ["F0 L0 B0 R0", "F1 L1 B1 R1"],
    "D": ["F2 R2 B2 L2", "F3 R3 B3 L3"],
    "R": ["F1 U1 B2 D1", "F3 U3 B0 D3"],
    "L": ["F0 D0 B3 U0", "F2 D2 B1 U2"],
    "F": ["U2 R0 D1 L3", "U3 R2 D0 L1"],
    "B": ["U0 L2 D3 R1", "U1 L0 D2 R3"],
}


def apply_moves(moves):
    """The 24 stickers of a 2×2×2 cube after `moves`, in the order of the JSON output."""
    stickers = {f"{face}{index}": face for face in FACES for index in range(4)}
    for move in moves:
        face = move[0]
        cycles = [cycle.split() for cycle in SIDE_CYCLES[face]]
        cycles.append([face + index for index in "0132"])
        for _ in range(QUARTER_TURNS[move[1:]]):
            stickers |= {
                cycle[index]: stickers[cycle[index - 1]] for cycle in cycles for index in range(4)
            }
    return "".join(stickers.values())


def is_solved(stickers):
    return all(len(set(stickers[index : index + 4])) == 1 for index in range(0, 24, 4))


def format_cube(scramble):
    return f"size: 2\nscramble: {' '.join(scramble)}"


@pytest.mark.parametrize("seed", range(30))
def test_the_moves_solve_the_scrambled_cube(seed):
    scramble = random.Random(seed).choices(MOVES, k=1 + seed % 8)
    result = idatui.solve(read_text(format_cube(scramble), "a.cube").create_search())

    assert is_solved(apply_moves(scramble + result.moves))
    assert result.cost <= len(scramble)
    assert result.path == [
        apply_moves(scramble + result.moves[:count]) for count in range(len(result.moves) + 1)
    ]


def test_solve_and_trace_print_moves_in_the_orientation_of_the_scramble(home_directory, idatui):
    (home_directory / "a.cube").write_text(format_cube(["L", "U"]))
    assert is_solved(apply_moves(["L", "U", "U'", "R'"]))
    assert "Path: U', R'\n" in idatui("solve", "a.cube").stdout
    assert json.loads(idatui("solve", "a.cube", "--json").stdout)["moves"] == ["U'", "R'"]
    lines = idatui("trace", "a.cube").stdout.splitlines()
    visited = [line.split("visit")[1].split()[1] for line in lines if " visit " in line]
    assert visited[-2:] == ["U'", "R'"]


async def test_the_screen_shows_the_scrambled_cube_without_rotating_it(home_directory):
    (home_directory / "a.cube").write_text(format_cube(["L", "U"]))
    async with open_tracer(str(home_directory / "a.cube")) as driver:
        for keys, moves in (("home", ["L", "U"]), ("end", ["L", "U", "U'", "R'"])):
            stickers = apply_moves(moves)
            top_row = "".join(stickers[4 * FACES.index(face) :][:2] for face in "LFRB")
            assert " ".join(top_row) in " ".join((await driver.press(keys)).split())
