import re
from itertools import pairwise

import pytest

import idatui
from idatui.cli.commands import idatui as command_group
from tests.pty_process import ROOT
from tests.tui.app_driver import open_tracer

HANDOUTS = ["handout.md", "handout.es.md"]
PYTHON_BLOCK = re.compile(r"```python\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_python_examples_run(page):
    examples = PYTHON_BLOCK.findall((ROOT / page).read_text(encoding="utf-8"))
    assert examples
    for example in examples:
        exec(example, {})


def test_the_table_of_algorithms_is_true():
    text = (ROOT / "docs/algorithms.md").read_text(encoding="utf-8")
    lines = re.findall(r"^\| (?:Problem|.* / ).*", text.replace("`", ""), re.MULTILINE)
    head, *rows = (line.split("|")[1:-1] for line in lines)
    assert rows
    for problem, *cells in rows:
        for name, cell in zip(head[1:], cells, strict=True):
            if "/" in cell:
                options = {"repeats": "table"} if "+" in name else {"algorithm": name}
                result = idatui.solve(idatui.load(problem.strip(), **options))
                assert cell.strip() == f"{result.visited:,} / {result.peak_nodes}"


def compute_search_answers():
    def solve_file(file, **options):
        return idatui.solve(idatui.load(file, **options))

    wall, lecture, over = map(solve_file, ["wall-in-the-way", "lecture", "overestimate"])
    cup, table, puzzle = (
        solve_file("cup"),
        solve_file("cup", repeats="table"),
        solve_file("eight-hardest"),
    )
    first, second = wall.iterations
    heuristics = "manhattan", "linear-conflict", "patterns"
    return [
        [first.cut],
        [first.next_cut, second.cut],
        [wall.cost, wall.steps],
        [len(solve_file("wall-in-the-way", rounding="exact").iterations)],
        [row.cut for row in lecture.iterations],
        [lecture.visited],
        [over.cost, over.best_cost],
        [solve_file("overestimate", heuristic="octile").cost],
        [cup.visited, solve_file("cup", algorithm="astar").visited],
        [table.visited, table.peak_nodes, cup.peak_nodes],
        [puzzle.cost, *{b.cut - a.cut for a, b in pairwise(puzzle.iterations)}],
        [puzzle.peak_nodes, solve_file("eight-hardest", algorithm="astar").peak_nodes],
        [solve_file("eight-hardest", heuristic=name).visited for name in heuristics],
    ]


def compute_program_answers(run_command, program_file, source):
    """Return the numbers that `idatui test` prints for `source`, and for its corrected version."""
    program_file.write_text(source, encoding="utf-8")
    output = run_command("test", program_file).stdout
    costs = re.search(r"at cost (\d+)\. The cheapest path costs (\d+)", output).groups()
    assert "greatest f pruned" in output
    assert output.splitlines()[-1].endswith("idatui counterexample.graph --step 4")
    program_file.write_text(source.replace("max(", "min("), encoding="utf-8")
    case_count = re.search(r"passed (\d+) cases", run_command("test", program_file).stdout)[1]
    return [[int(cost) for cost in costs], [int(case_count)]]


@pytest.mark.parametrize("page", HANDOUTS)
def test_every_answer_in_the_handout_is_true(page, idatui, home_directory):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    answers = re.findall(r"^\d+\. (.*\*\*.*)", text, re.MULTILINE)
    stated = [
        [float(re.sub("[, ]", "", number)) for number in re.findall(r"\*\*(.+?)\*\*", answer)]
        for answer in answers
    ]
    (source,) = PYTHON_BLOCK.findall(text)
    expected = compute_search_answers()
    expected += compute_program_answers(idatui, home_directory / "mine.py", source)
    assert stated == [[round(number, 2) for number in row] for row in expected]
    assert sum(map(int, re.findall(r"\((\d+) minut", text))) == 45
    # Every number is in bold, and so is checked above.
    assert not re.search(
        r"\d", re.sub(r"(?m)\*\*.+?\*\*|^#.*|^\d+\.", "", text.replace(source, ""))
    )


async def test_the_handouts_keys_lead_to_its_answers():
    for file, keys, expected_text in [
        ("wall-in-the-way", "end p", "Iteration 1 of 7"),
        ("lecture", "t down enter", "of 1"),
        ("cup", "end v", "visits in iteration 5"),
        ("cup", "end v x", "IDA* + repeat table"),
        ("overestimate", "end d escape h end", "cost 7.24"),
        ("eight-hardest", "x tab", "475"),
    ]:
        async with open_tracer(file) as driver:
            assert expected_text in await driver.press(keys)


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for page in (ROOT / "docs").glob("*.md"):
        assert f"](docs/{page.name})" in readme


@pytest.mark.parametrize("language", ["en", "es"])
def test_help_fits_80_columns_without_truncation(idatui, language):
    command_names = [[name] for name in command_group.commands]
    for arguments in [[], *command_names]:
        process = idatui(*arguments, "--lang", language, "--help", COLUMNS="80")
        assert process.returncode == 0
        for line in process.stdout.splitlines():
            assert len(line) <= 80, line
            assert not re.search(r"[a-z]\.\.\.$", line), line


def test_every_link_and_anchor_exists():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for file, anchor in re.findall(
            r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / (file or page.name)
            assert target.exists(), (page.name, file)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
                assert anchor in [
                    re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings
                ]
