"""`idatui sheet`: the pages, the key and the problem files of a class."""

import json
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest

from idatui.algorithms import ALGORITHMS
from idatui.i18n import override_language
from idatui.loading import read_file
from idatui.options import OPTIONS
from idatui.teaching.exercise_generator import EXERCISE_KINDS, generate_exercise
from idatui.teaching.exercise_id import DIFFICULTIES
from idatui.teaching.roster import Student
from idatui.teaching.sheets import KEY_PATH, SHEETS_PATH, render_class_files
from idatui.teaching.sheets.instructions import create_instructions
from tests.teaching.helpers import format_model_answer, grade_text


def parse_sections(html):
    """The pages are also well-formed XML, which is the stricter syntax."""
    return ElementTree.fromstring(html).findall(".//section")


def get_text(element):
    return "".join(element.itertext())


def get_instructions(kind, **flags):
    document = generate_exercise("1", kind, flags)
    return create_instructions(document, document.create_search())


def read_directory(directory):
    return {path: path.read_bytes() for path in Path(directory).rglob("*") if path.is_file()}


@pytest.fixture
def roster():
    Path("roster.csv").write_text("id,name\n11,First Student\n12,Second Student\n")
    return "roster.csv"


@pytest.mark.parametrize(("kind", "difficulty"), list(product(EXERCISE_KINDS, DIFFICULTIES)))
def test_key_solves_each_problem_file(kind, difficulty):
    students = [Student(str(number)) for number in range(3)]
    texts = render_class_files(students, "lab", kind, difficulty, {})
    sheets = parse_sections(texts[SHEETS_PATH])
    for student, sheet, key in zip(students, sheets, parse_sections(texts[KEY_PATH]), strict=True):
        path = Path(f"{student.id}.{kind}")
        path.write_text(texts["problems" / path])
        header = f"seed: LAB{student.id}\nkind: {kind}\ndifficulty: {difficulty}"
        answer = format_model_answer(read_file(path))
        assert sheet.find(".//pre").text == header
        assert len(sheet.findall(".//{*}svg")) == 1
        assert key.find("pre").text == f"{header}\n{answer}".strip()
        assert len(key.findall(".//{*}svg")) == len(answer.splitlines())


@pytest.mark.parametrize("algorithm", sorted(ALGORITHMS.keys() - {"rbfs", "bts"}))
def test_check_accepts_the_key(idatui, roster, algorithm):
    options = "--assignment", "Lab 1", "--kind", "graph", "--algorithm", algorithm
    assert idatui("sheet", roster, "--output", "lab", *options).returncode == 0
    keys = parse_sections(Path("lab/key.html").read_text())
    for student_id, key in zip(("11", "12"), keys, strict=True):
        Path(f"{student_id}.txt").write_text(key.find("pre").text)
    arguments = "--exercises", "--roster", roster, "--json", "11.txt", "12.txt"
    grades = json.loads(idatui("check", *arguments, *options).stdout)
    assert [grade["correct"] for grade in grades] == [True, True]


def test_problem_file_equals_the_exercise(idatui, roster):
    options = "--kind", "tiles", "--difficulty", "easy", "--order", "given"
    idatui("sheet", roster, "--output", "lab", "--assignment", "lab1", *options)
    expected = idatui("exercise", "--seed", "lab112", *options).stdout
    assert Path("lab/problems/12.tiles").read_text() == expected


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("kind", EXERCISE_KINDS)
def test_each_convention_changes_the_instructions(kind, language):
    extra_values = {
        "weight": ("1", "2"),
        "limit": ("3", "4"),
        "move-costs": ("auto", "10,14"),
        "directions": ("up,right,down,left", "left,down,right,up"),
    }
    with override_language(language):
        for algorithm in "ida", "dls", "astar", "bfs":
            flags = {"algorithm": algorithm} | ({"moves": "8"} if kind == "board" else {})
            document = generate_exercise("1", kind, flags)
            for name in set(document.options) - {"algorithm", "start", "goal"}:
                if kind == "graph" and name in ("heuristic", "order"):
                    continue  # h is in the figure, and the given order is alphabetical.
                values = set(extra_values.get(name) or document.get_choices(name)) - {"auto"}
                if name == "order" and algorithm != "ida":
                    values.remove("f")
                values |= set(extra_values.get(name, ()))
                texts = {str(get_instructions(kind, **flags | {name: value})) for value in values}
                assert len(texts) == len(values) > 1, OPTIONS[name]


@pytest.mark.parametrize(
    ("kind", "flags", "expected"),
    [
        ("board", {}, "by increasing f, and those of equal f in the order up, right, down, left."),
        (
            "board",
            {"order": "name", "coordinates": "x-y"},
            "children in increasing order of (x,y).",
        ),
        ("graph", {"algorithm": "bfs"}, "children in alphabetical order."),
        ("tiles", {"order": "given"}, "the blank moves up, left, right, down."),
    ],
)
def test_child_order_is_stated(kind, flags, expected):
    assert dict(get_instructions(kind, **flags).conventions)["Child order"].endswith(expected)


def test_nonalphabetical_child_order_is_listed():
    Path("a.graph").write_text("start: S\ngoal: G\nS -> G: 2\nS -> A: 1\nA -> G: 1")
    document = read_file(Path("a.graph"))
    conventions = dict(create_instructions(document, document.create_search()).conventions)
    assert "in the order S → G, A; A → G." in conventions["Child order"]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("kind", ["board", "tiles"])
def test_example_is_readable(kind, language):
    with override_language(language):
        example = get_instructions(kind).example
        assert not grade_text(generate_exercise("1", kind, {}), example).error


def test_roster_text_stays_text_and_inside_the_directory(idatui):
    ids = ["../../up1", "/absolute2", "a\\b3", ".4", "%2E4x", "<i>5"]
    name = "</p><script>alert(1)</script>&amp;"
    Path("roster.csv").write_text("id,name\n" + "".join(f"{text},{name}\n" for text in ids))
    process = idatui("sheet", "roster.csv", "--output", "a/lab", "--assignment", "</title><b>")
    assert process.returncode == 0, process.stderr
    assert len(list(Path("a/lab/problems").glob("[!.]*.board"))) == len(ids)
    assert len(read_directory("a")) == len(ids) + 2
    for page in "sheets.html", "key.html":
        sections = parse_sections(Path("a/lab", page).read_text())
        for student_id, section in zip(ids, sections, strict=True):
            assert [element.text for element in section.iter("bdi")] == [name, student_id]
            assert section.find(".//h1").text.endswith("</title><b>")


def test_only_force_overwrites_a_changed_file(idatui, roster):
    arguments = "sheet", roster, "--output", "lab"
    assert idatui(*arguments).returncode == idatui(*arguments).returncode == 0
    generated = read_directory("lab")
    Path("lab/sheets.html").unlink()
    Path("lab/problems/12.board").write_text("edited")
    edited = read_directory("lab")
    process = idatui(*arguments)
    assert (process.returncode, read_directory("lab")) == (2, edited)
    assert "12.board exists" in process.stderr
    assert idatui(*arguments, "--force").returncode == 0
    assert read_directory("lab") == generated


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], "give --output"),
        (["--output", "roster.csv"], "Could not write"),
        (["--output", "lab", "--kind", "cube"], "kind cannot be"),
        (["--output", "lab", "--difficulty", "extreme"], "difficulty cannot be"),
        (["--output", "lab", "--algorithm", "rbfs"], "not of rbfs"),
        (["--output", "lab", "--algorithm", "dfs", "--duplicates", "none"], "tree search"),
    ],
)
def test_invalid_arguments_write_nothing(idatui, roster, arguments, expected):
    process = idatui("sheet", roster, *arguments)
    assert process.returncode == 2
    assert expected in process.stderr
    assert not Path("lab").exists()


def test_pages_are_translated(idatui, roster):
    idatui("sheet", roster, "--output", "lab", "--lang", "es")
    html = Path("lab/sheets.html").read_text()
    assert ElementTree.fromstring(html).get("lang") == "es"
    assert "en el orden arriba, derecha, abajo, izquierda" in get_text(parse_sections(html)[0])
    assert "Iteración 1: corte" in Path("lab/key.html").read_text()
