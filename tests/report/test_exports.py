import copy
import csv
import json
import shutil
import subprocess
import xml.etree.ElementTree as xml
from itertools import islice
from pathlib import Path

import pytest

import idatui
from idatui.algorithms.frontier.stepper import FrontierStepper
from idatui.cooperative import run_to_completion
from idatui.core.node_names import format_name_literal
from idatui.navigation import create_timeline
from idatui.report.exporters import export_steps
from idatui.report.exporters.frontier_lists import attach_checkpoint
from tests.oracle import read_text

NAMES = [
    "=1+1", "a|b", "$x^2$ & 5%", r"\input{x}\N", "*a* _b_ `c`", "<b>&amp;</b>", '"q" -- it\'s',
    "[l](u) ~#", "@ref", "-3", "Cádiz ñ ș",
]  # fmt: skip


def require_program(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def export_graph(format_name, names=NAMES, **options):
    quoted = [format_name_literal(name, quote=True) for name in names]
    edges = "\n".join(f"S -> {name}: {index + 1}" for index, name in enumerate(quoted))
    text = f"start: S\ngoal: G\n{edges}\nS -> G: 99"
    search = read_text(text, "a.graph").create_search()
    steps = [step for step in idatui.trace(search) if step.iteration <= 2]
    return "\n".join(export_steps(format_name, search, " ".join(names), steps, **options)) + "\n"


def replace_step_number(step, number):
    return copy.replace(step, number=number)


def run_program(*command, text=None):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def test_csv_has_the_values_of_the_json_lines():
    search = idatui.load("wall-in-the-way")
    rows = list(csv.DictReader(export_steps("csv", search, "", idatui.trace(search))))
    steps = [*map(json.loads, export_steps("jsonl", search, "", idatui.trace(search)))]
    assert len(rows) == 23
    assert rows == [{key: "" if v is None else str(v) for key, v in step.items()} for step in steps]


def test_csv_holds_no_formula():
    states = {row["state"] for row in csv.DictReader(export_graph("csv").splitlines())}
    assert states == {"S", "G", "'=1+1", "'@ref", "'-3", *NAMES[1:8], NAMES[-1]}


CONVERTIBLE_NAMES = [
    "007", "1e5", "3-4", "3,4", "1/2", "12:30", "50%", "$5", "(5)", "MAR1", "TRUE", "false",
    "#N/A", "'a", '="&1&"', "+1", r'\"&1', "9" * 300,
]  # fmt: skip


def test_only_the_spreadsheet_file_has_a_byte_order_mark_and_string_constants():
    names = ["007", "TRUE", '=1&"', "Cádiz"]
    for for_spreadsheet, first_column, expected in [
        (False, "step", {"007", "TRUE", "'=1&\"", "Cádiz"}),
        (True, "\ufeffstep", {'="007"', '="TRUE"', "'=1&\"", "Cádiz"}),
    ]:
        reader = csv.DictReader(
            export_graph("csv", names, for_spreadsheet=for_spreadsheet).splitlines()
        )
        assert {row["state"] for row in reader} == {"S", "G", *expected}
        assert reader.fieldnames[0] == first_column


def test_spreadsheet_file_keeps_every_digit_of_a_step_number():
    search = idatui.load("lecture")
    step = replace_step_number(next(idatui.trace(search)), 10**17 + 1)
    [row] = csv.reader(list(export_steps("csv", search, "", [step], for_spreadsheet=True))[1:])
    assert row[0] == '="100000000000000001"'


@require_program("ssconvert")
def test_gnumeric_keeps_names_as_text():
    names = [*NAMES, *CONVERTIBLE_NAMES]
    Path("a.csv").write_text(export_graph("csv", names, for_spreadsheet=True), encoding="utf-8")
    run_program("ssconvert", "--recalc", "a.csv", "b.csv")
    rows = csv.DictReader(Path("b.csv").read_text(encoding="utf-8").splitlines())
    assert {row["state"] for row in rows} == {"S", "G", *names}


@require_program("pdflatex")
@pytest.mark.parametrize("digit_count", [1, 7, 10, 13, 40])
def test_latex_cells_fit_their_columns(digit_count):
    names = ["W" * 30, "北" * 5, "x" * 60]
    edges = "\n".join(f"S -> {name}: 12345678901.25" for name in names)
    search = read_text(f"start: S\ngoal: {names[-1]}\n{edges}", "a.graph").create_search()
    offset = 10**digit_count - 4
    steps = [replace_step_number(step, step.number + offset) for step in idatui.trace(search)]
    Path("a.tex").write_text("\n".join(export_steps("latex", search, "", steps)), encoding="utf-8")
    log = run_program("pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "a.tex")
    assert "Overfull" not in log
    assert (f"\n{offset + 2} & " in Path("a.tex").read_text()) == (digit_count <= 13)


@require_program("pandoc")
@pytest.mark.parametrize("dialect", ["markdown", "gfm"])
def test_markdown_keeps_names_as_text(dialect):
    html = run_program(
        "pandoc", "-f", dialect, "-t", "html", "--wrap=none", text=export_graph("markdown")
    )
    page = xml.fromstring(f"<body>{html}</body>")
    assert len(page.findall("table")) == 2
    assert all(len(row) == 8 and not any(map(len, row)) for row in page.iter("tr"))
    assert {row[2].text for row in page.iter("tr")} == {"Node", "S", "G", *NAMES}


@require_program("pdflatex")
@require_program("pdftotext")
def test_latex_compiles_and_keeps_names_as_text():
    alphabet = [chr(code) for code in [*range(0xA1, 0x250), *range(0x2010, 0x2030)]]
    for names in (
        ["x" + "".join(alphabet[index : index + 20]) for index in range(0, len(alphabet), 20)],
        [*NAMES, "北"],
    ):
        Path("a.tex").write_text(export_graph("latex", names), encoding="utf-8")
        run_program(
            "pdflatex", "-halt-on-error", "-interaction=batchmode", "-no-shell-escape", "a.tex"
        )
    pdf_text = run_program("pdftotext", "-layout", "a.pdf", "-")
    assert all(name in pdf_text for name in [*NAMES[:-1], "<U+5317>", "Iteration 2: cut 1"])


@require_program("dot")
def test_dot_keeps_names_as_text():
    svg = xml.fromstring(run_program("dot", "-Tsvg", text=export_graph("dot")))
    assert {*NAMES, "#1 S", "#2 =1+1"} <= {text.text for text in svg.iterfind(".//{*}text")}


@pytest.mark.parametrize("algorithm", ["ida", "iddfs", "astar", "rbfs", "bts", "bfs", "ucs"])
@pytest.mark.parametrize("first", [1, 9])
def test_dot_is_a_tree_for_each_iteration(algorithm, first):
    search = idatui.load("romania", algorithm=algorithm)
    lines = [line.split() for line in export_steps("dot", search, "", idatui.trace(search, first))]
    nodes = {
        line[0]
        for line in lines
        if line[1:] and line[1].startswith("[label") and line[0] != "graph"
    }
    children = [line[2].rstrip(";") for line in lines if line[1:2] == ["->"]]
    assert len(set(children)) == len(children) > 3
    assert set(children) | {line[0] for line in lines if line[1:2] == ["->"]} <= nodes


def export_run(format_name, search, first=1, **options):
    return list(export_steps(format_name, search, "", idatui.trace(search, first), **options))


def test_markdown_lists_open_and_closed_at_each_expansion():
    lines = export_run("markdown", idatui.load("romania", algorithm="astar"))
    assert lines[4:7] == [
        "| 0 |  | Arad (366) |  |",
        "| 1 | Arad | Sibiu (393), Timisoara (447), Zerind (449) | Arad |",
        "| 2 | Sibiu | Rimnicu Vilcea (413), Fagaras (415), Timisoara (447), Zerind (449), "
        "Oradea (671) | Arad, Sibiu |",
    ]
    assert lines[-1] == "Cost: 418"


@pytest.mark.parametrize("duplicates", ["reopen", "closed", "path"])
def test_the_closed_list_is_that_of_the_stepper(duplicates):
    search = idatui.load("inconsistent", algorithm="astar", duplicates=duplicates)
    stepper = search.create_stepper()
    snapshots = {step.visited: stepper.get_closed_states() for step in stepper.iter_steps()}
    lines = export_run("text", search, with_lists=True)
    assert [line for line in lines if "CLOSED" in line] == [
        f"  CLOSED: {', '.join(states)}".rstrip() for states in snapshots.values()
    ]
    step_lines = [line for line in lines if line and not line.startswith(("  OPEN", "  CLOSED"))]
    assert step_lines == export_run("text", search)


def test_long_lists_are_truncated_from_any_first_step():
    rows = ["S" + "." * 59, *["." * 60] * 58, "." * 59 + "G"]
    search = read_text("algorithm: bfs\n\n" + "\n".join(rows), "a.board").create_search()
    lines = export_run("markdown", search)
    assert max(map(len, lines[:-3])) < 340
    assert "(1,785 more), " in lines[4 + 1800]
    later_lines = export_run("markdown", search, 5000)[4:]
    assert later_lines == lines[-len(later_lines) :]


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs"])
@pytest.mark.parametrize("first_number", [1, 2002, 5000])
def test_export_with_a_checkpoint_does_not_replay_the_run(algorithm, first_number, monkeypatch):
    rows = ["S" + "." * 59, *["." * 60] * 57, "." * 59 + "#", "." * 58 + "#G"]
    search = read_text(f"algorithm: {algorithm}\n\n" + "\n".join(rows), "a.board").create_search()
    steps = list(islice(idatui.trace(search, first_number), 40))
    expected_lines = list(export_steps("markdown", search, "", steps))
    prepared_steps = run_to_completion(attach_checkpoint(create_timeline(search), iter(steps)))
    origins = []
    iter_steps = FrontierStepper.iter_steps

    def record_origin(stepper, skip_to):
        origins.append(stepper.step.number)
        return iter_steps(stepper, skip_to)

    monkeypatch.setattr(FrontierStepper, "iter_steps", record_origin)
    assert list(export_steps("markdown", search, "", prepared_steps)) == expected_lines
    assert origins == [max(1, first_number - 2001)]


@require_program("pdflatex")
@pytest.mark.parametrize("algorithm", ["astar", "bfs"])
def test_the_latex_table_of_open_and_closed_compiles(algorithm):
    quoted = [format_name_literal(name, quote=True) for name in [*NAMES, "x" * 90]]
    edges = "\n".join(f"S -> {name}: 1" for name in quoted)
    text = f"algorithm: {algorithm}\nstart: S\ngoal: G\n{edges}\nS -> G: 99"
    lines = export_run("latex", read_text(text, "a.graph").create_search())
    Path("a.tex").write_text("\n".join(lines), encoding="utf-8")
    log = run_program("pdflatex", "-halt-on-error", "-no-shell-escape", "a.tex")
    assert "Overfull" not in log
    assert sum(" & " in line for line in lines) == len(quoted) + 4


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "greedy"])
@pytest.mark.parametrize("goal_test", ["expansion", "generation"])
def test_dot_marks_the_goal_and_shows_only_the_costs_in_use(algorithm, goal_test):
    search = idatui.load("romania", algorithm=algorithm, goal_test=goal_test)
    text = "\n".join(export_run("dot", search))
    assert text.count("peripheries=2") == 1
    assert ("h = 366" if algorithm == "greedy" else "g = 140") in text
    assert " + " not in text
