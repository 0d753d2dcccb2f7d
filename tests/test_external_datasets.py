"""Third-party data sets. They are not distributed, so these tests need a local copy."""

import csv
import shlex

import pytest

import idatui
from tests.pty_process import ROOT

DATASET_DIRECTORY = ROOT.parent / "shared/public"
pytestmark = pytest.mark.skipif(
    not DATASET_DIRECTORY.is_dir(), reason="the data sets are not installed"
)


def read_answer_rows():
    table = DATASET_DIRECTORY / "answers.tsv"
    rows = csv.DictReader(table.read_text().splitlines(), delimiter="\t") if table.exists() else []
    return list(rows)


def read_scenarios(name):
    """Return (scenario number, published path length) for each row of the file `name`."""
    rows = [
        line.split() for line in (DATASET_DIRECTORY / "movingai" / name).read_text().splitlines()
    ]
    return list(enumerate((float(row[8]) for row in rows if len(row) == 9 and row[0].isdigit()), 1))


@pytest.mark.parametrize("row", read_answer_rows(), ids=lambda row: row["file"])
def test_cost_matches_the_reference(row, monkeypatch):
    monkeypatch.chdir(DATASET_DIRECTORY)
    flags = (shlex.split(flag) for flag in row["options"].split("--")[1:])
    options = {name: "".join(value) for name, *value in flags}
    if row["best_cost"] == "refused":
        with pytest.raises(idatui.InputError, match=r":\d+: "):
            idatui.load(row["file"], **options)
        return
    result = idatui.solve(idatui.load(row["file"], **options), max_seconds=20)
    assert result.best_cost == pytest.approx(float(row["best_cost"]))
    assert result.optimal or result.overestimate


@pytest.mark.parametrize("name", ["lak110d.map.scen", "arena.map.scen", "arena.variant.map.scen"])
def test_every_scenario_has_its_published_length(name):
    for number, length in read_scenarios(f"dao/{name}"):
        result = idatui.solve(
            idatui.load(DATASET_DIRECTORY / "movingai/dao" / name, scenario=number)
        )
        assert result.cost == pytest.approx(length, abs=1e-3), number


@pytest.mark.parametrize("name", ["dao/den312d.map.scen", "mapf/maze-32-32-2-random-1.scen"])
def test_transposition_table_solves_a_scenario_of_each_bucket(name):
    buckets = {length // 4: (number, length) for number, length in read_scenarios(name)}
    for number, length in buckets.values():
        search = idatui.load(
            DATASET_DIRECTORY / "movingai" / name, scenario=number, repeats="table"
        )
        assert idatui.solve(search).cost == pytest.approx(length, abs=1e-3), number


@pytest.mark.parametrize("name", ["rooms/32room_004.map.scen", "street/Berlin_0_1024.map.scen"])
def test_astar_solves_a_sample_of_large_scenarios(name):
    rows = read_scenarios(name)
    for number, length in rows[:: len(rows) // 4]:
        search = idatui.load(
            DATASET_DIRECTORY / "movingai" / name, scenario=number, algorithm="astar"
        )
        assert idatui.solve(search).cost == pytest.approx(length, abs=1e-3), number
