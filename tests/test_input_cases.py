"""Files as people save them: each row of `expected.tsv` is solved correctly or rejected."""

import csv
import json
import shlex

import pytest

from tests.oracle import CASES

ROWS = [
    row | {"directory": directory}
    for directory in (CASES / "faults", CASES / "formats")
    for row in csv.DictReader(
        (directory / "expected.tsv").read_text().splitlines(),
        delimiter="\t",
        quoting=csv.QUOTE_NONE,
    )
]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["arguments"].split()[0])
def test_case_has_an_expected_outcome(row, idatui, monkeypatch):
    monkeypatch.chdir(row["directory"])
    process = idatui("solve", "--json", *shlex.split(row["arguments"]))
    assert "Traceback" not in process.stderr
    outcomes = row["expected"].split("|")
    if process.returncode == 2:
        assert "refused" in outcomes, process.stderr
        return
    result = json.loads(process.stdout)
    if result["status"] == "found":
        costs = [float(text) for text in outcomes if text[0].isdigit()]
        assert result["cost"] in [pytest.approx(cost, abs=1e-7) for cost in costs]
    else:
        assert result["status"] in outcomes
