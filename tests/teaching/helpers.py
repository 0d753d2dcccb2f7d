"""Problems and grading functions that the teaching tests share."""

import zipfile
from functools import cache
from pathlib import Path

import idatui
from idatui.loading import find_file, read_file
from idatui.report.exporters import export_steps
from idatui.teaching.exercise_generator import generate_exercise
from idatui.teaching.grade_report import create_grader, grade_submission
from idatui.teaching.grader import Grader
from idatui.teaching.submissions import read_submission
from tests.pty_process import ROOT

ROMANIA = """366: Arad
393: Arad, Sibiu
413: Arad, Sibiu, Rimnicu Vilcea
415: Arad, Sibiu, Rimnicu Vilcea, Fagaras
417: Arad, Sibiu, Rimnicu Vilcea, Pitesti, Fagaras
418: Arad, Sibiu, Rimnicu Vilcea, Pitesti, Bucharest
"""


def load_example(name, **flags):
    return read_file(find_file(name), flags)


def format_model_answer(document):
    search = document.create_search()
    return "\n".join(export_steps("answer", search, "", idatui.trace(search))) + "\n"


def grade_text(document, text):
    Path("answer.txt").write_text(text, encoding="utf-8")
    grader = document if isinstance(document, Grader) else create_grader(document)
    return grade_submission(read_submission("answer.txt"), lambda answer: grader)


def create_graph_exercise():
    """Its answer is 6: S C / 7: S C E B / 8: S C E G."""
    return generate_exercise("1", "graph", {})


LECTURE = "7: S\n8: S, A\n10: S, A, B, E, C\n11: S, A, D, B, E, H, G\n"


JUGS = str(ROOT / "docs/jugs.py")


@cache
def get_grader(name):
    return Grader(read_file(find_file(name), allow_execution=True))


def get_verdict(result):
    if result.error:
        return "unreadable"
    return "correct" if result.is_correct else "wrong"


def write_archive(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
