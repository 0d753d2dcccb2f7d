from pathlib import Path

import pytest

import idatui as library
from idatui.teaching.answers.answer_file import AnswerFile
from idatui.teaching.submissions import Submission
from tests.teaching.helpers import create_graph_exercise, get_verdict, grade_text

ANSWER = "6: S, C\n7: S, C, E, B\n8: S, C, E, G\n"


@pytest.mark.parametrize(
    "text",
    [
        "seed: a7\nkind: graph\ndifficulty: hard",
        "seed: IDA* #A7 (graph, hard)",
        "**Seed:** A7 (graph, hard)",
        "IDA* #A7 (graph, hard)",
        "Exercise: IDA* #A7 (graph, hard)",
        "seed: A7 kind: graph difficulty: hard",
        "Semilla: A7, Tipo: grafo, Dificultad: difícil.",
        "seed: A7 # mine\nkind: Graph (undirected)\ndifficulty: hard",
        "IDA* #1\nseed: A7\nkind: graph\ndifficulty: hard",
    ],
)
def test_each_header_layout_names_the_exercise(text):
    header = AnswerFile(Submission("a.txt", text)).header
    assert (header["seed"].upper(), header["kind"], header["difficulty"]) == ("A7", "graph", "hard")


@pytest.mark.parametrize(
    "text",
    [
        "seed: 1 kind: graph difficulty: normal " + ANSWER,
        "seed: 1  6: S, C\nkind: graph  7: S, C, E, B\ndifficulty: normal  8: S, C, E, G",
        "6: S, C; 7: S, C, E, B; 8: S, C, E, G",
    ],
)
def test_an_iteration_may_share_its_line(text):
    assert get_verdict(grade_text(create_graph_exercise(), text)) == "correct"
    assert get_verdict(grade_text(create_graph_exercise(), text.replace("B", "D"))) == "wrong"


def test_a_title_selects_the_exercise(idatui):
    Path("a.txt").write_text("seed: IDA* #1\n" + ANSWER)
    process = idatui("check", "--exercises", "--kind", "graph", "a.txt")
    assert process.stdout == "a.txt (seed 1): correct\n"


@pytest.mark.parametrize(
    ("kind", "difficulty", "expected"),
    [("board", "normal", "kind: board"), ("graph", "hard", "difficulty: hard")],
)
def test_a_file_rejects_the_answer_of_another_exercise(idatui, kind, difficulty, expected):
    Path("1.graph").write_text(library.exercise(1, "graph").text)
    answer = library.exercise(1, kind, difficulty).answer
    Path("a.txt").write_text(f"seed: 1\nkind: {kind}\ndifficulty: {difficulty}\n{answer}")
    process = idatui("check", "1.graph", "a.txt")
    assert process.returncode == 2
    assert expected in " ".join(process.stdout.split())
