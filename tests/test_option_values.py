"""Option values from Python and from the command line."""

import click
import pytest

import idatui
from idatui.cli.commands import idatui as command_group

TILES = [1, 2, 3, 4, 5, 6, 7, 0, 8]


@pytest.mark.parametrize(
    ("file", "option", "value", "text"),
    [
        ("romania", "goal", ["Iasi", "Craiova"], "Iasi; Craiova"),
        ("romania", "goal", {"Iasi", "Rimnicu Vilcea"}, "Iasi; Rimnicu Vilcea"),
        ("romania", "start", ("Iasi",), "Iasi"),
        ("wall-in-the-way", "start", (0, 1), "0,1"),
        ("wall-in-the-way", "start", [0, 1], "0,1"),
        ("wall-in-the-way", "goal", [(0, 5), [4, 0]], "0,5; 4,0"),
        ("wall-in-the-way", "goal", ["0,5", "(4, 0)"], "0,5; 4,0"),
        ("wall-in-the-way", "directions", ["down", "left", "up", "right"], "down,left,up,right"),
        ("wall-in-the-way", "weight", 1.5, "1.5"),
        ("eight-easy", "start", TILES, "1 2 3 4 5 6 7 0 8"),
        ("eight-easy", "start", bytes(TILES), "1 2 3 4 5 6 7 0 8"),
        ("eight-easy", "start", [TILES[:3], TILES[3:6], TILES[6:]], "1 2 3 4 5 6 7 0 8"),
    ],
)
def test_a_python_value_is_equivalent_to_the_flag_text(file, option, value, text):
    result = idatui.solve(idatui.load(file, **{option: value}))
    assert result == idatui.solve(idatui.load(file, **{option: text}))
    assert result != idatui.solve(idatui.load(file))


def test_none_omits_an_option():
    assert idatui.solve(idatui.load("romania", goal=None, heuristic=None)).cost == 418


def test_list_items_may_be_numbers_or_contain_separators(home_directory):
    (home_directory / "a.graph").write_text(
        '1 -> 2: 5\n1 -> 3: 4\n1 -> "A, east": 2\n1 -> "B; west": 3'
    )
    assert idatui.solve(idatui.load("a.graph", start=1, goal=[2, 3])).cost == 4
    assert idatui.solve(idatui.load("a.graph", start=1, goal=["B; west", "A, east"])).cost == 2


@pytest.mark.parametrize("following", [[], ["--help"], ["--weight=2"]])
def test_every_flag_without_its_value_is_rejected_by_name(following):
    checked = set()
    for name, command in command_group.commands.items():
        flags = [
            option.opts[0]
            for option in command.params
            if isinstance(option, click.Option) and not option.is_flag
        ]
        for flag in flags if "--weight" in flags else []:
            with pytest.raises(idatui.InputError, match=f"^{flag} requires a value"):
                command_group.main([name, "romania", flag, *following], standalone_mode=False)
            checked.add(flag)
    assert checked >= {"--goal", "--estimates", "--max-seconds", "--seed"}
