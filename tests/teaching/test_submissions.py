import zipfile
from pathlib import Path

import pytest

from idatui.errors import InputError
from idatui.teaching import submissions
from idatui.teaching.gradebook.matching import StudentMatcher, get_distinctive_parts
from idatui.teaching.html_text import extract_text
from idatui.teaching.roster import Student
from idatui.teaching.submissions import read_submissions
from tests.teaching.helpers import create_graph_exercise, grade_text, write_archive

STUDENTS = [
    *map(Student, ["2", "7", "007", "12", "123", "ab", "ab-c", "a@example.edu"]),
    Student("500", "Student One"),
    Student("501", "Student Two"),
    Student("502", "Student Two"),
]


@pytest.mark.parametrize(
    ("path", "seed", "expected"),
    [
        ("123.txt", None, "123"),
        ("1234.txt", None, None),
        ("answer_12.txt", "lab2123", "12"),
        ("answer.txt", "LAB2123", "123"),
        ("answer.txt", "lab 2 a@example.edu", "a@example.edu"),
        ("007.txt", None, "007"),
        ("lab-2_12.txt", None, "12"),
        ("answer (2).txt", None, None),
        ("12/123.txt", None, "12"),
        ("12_123.txt", None, None),
        ("12_123.txt", "lab2123", "123"),
        ("answer_AB-C.txt", None, "ab-c"),
        ("answer_a@example.edu.txt", None, "a@example.edu"),
        ("b.a@example.edu.txt", None, None),
        ("Student X_12_assignsubmission_file_/123.txt", "lab2123", "12"),
        ("One Student_12_assignsubmission_file/answer.txt", None, "500"),
        ("Student Two_502_assignsubmission_file_answer.txt", None, "502"),
        ("Student Two_12_assignsubmission_file/answer.txt", None, None),
        ("Student X_99_assignsubmission_file/123.txt", None, "123"),
        ("studentx_LATE_12_123_answer-2.txt", None, "12"),
        ("studentx_99_123_answer.txt", None, None),
        ("studentx_12_text.html", None, "12"),
    ],
)
def test_submission_is_matched_to_its_student(path, seed, expected):
    parts, _other = get_distinctive_parts([f"/7/week-12/{path}", "/7/week-12/other.txt"])
    student = StudentMatcher(STUDENTS, "Lab 2").find_student(parts, seed)
    assert (student and student.id) == expected


def test_directory_and_archive_give_the_same_submissions():
    members = {"a/1.txt": b"6: S", "b.pdf": b"%PDF-1.7", ".DS_Store": b"", "__MACOSX/a/x": b""}
    write_archive("answers.zip", members)
    with zipfile.ZipFile("answers.zip") as archive:
        archive.extractall("answers")
    for argument in "answers", "answers.zip":
        text, pdf = read_submissions([argument])
        assert (text.file, text.text) == (f"{argument}/a/1.txt", "6: S")
        assert "a PDF file" in str(pdf.error)


def test_an_oversized_or_damaged_member_does_not_stop_the_others():
    members = {"large.txt": " " * (2 << 20), "large.pdf": "%PDF-" + " " * (2 << 20)}
    write_archive("answers.zip", members)
    with zipfile.ZipFile("answers.zip", "a") as archive:
        archive.writestr("damaged.txt", "original")
        archive.writestr("valid.txt", "6: S")
    data = Path("answers.zip").read_bytes()
    Path("answers.zip").write_bytes(data.replace(b"original", b"modified"))
    large, pdf, damaged, valid = read_submissions(["answers.zip"])
    assert "at most 1 MB" in large.error.message
    assert "PDF" in pdf.error.message
    assert "damaged" in damaged.error.message
    assert valid.text == "6: S"


@pytest.mark.parametrize("limit_name", ["MAX_MEMBER_COUNT", "MAX_ARCHIVE_MEGABYTES"])
def test_archive_past_a_limit_is_refused(limit_name, monkeypatch):
    monkeypatch.setattr(submissions, limit_name, 1)
    write_archive("answers.zip", {f"{index}.txt": " " * 600_000 for index in range(2)})
    with pytest.raises(InputError, match="an archive may hold at most 1 "):
        read_submissions(["answers.zip"])


def test_truncated_archive_is_refused():
    Path("answers.zip").write_bytes(b"PK\x03\x04")
    with pytest.raises(InputError, match="not a ZIP archive"):
        read_submissions(["answers.zip"])


@pytest.mark.parametrize(
    "html",
    [
        "<p>6: S,&nbsp;C</p><p>7: S -&gt; C -&gt; E -&gt; B<br>8: S,\n C, <b>E</b>, G</p>",
        "<head><title>Lab 1: A B</title></head><h1>Lab 1: A B</h1>"
        "<pre>6: S C\n7: S C E B\n8: S C E G</pre>",
        "<ul><li>6: S, C, <s>A</s></li><li>7: S C E B</li><li>8: S C E G</li></ul>",
        "<table><tr><th>Cut</th><th>Visited</th></tr><tr>\n<td><p>6</p></td> <td>S, C</td></tr>"
        "<tr><td>7</td><td>S, C, E, B</td></tr><tr><td>8</td><td>S, C, E, G</td></tr></table>",
    ],
)
def test_online_text_is_graded_like_plain_text(html):
    result = grade_text(create_graph_exercise(), extract_text(html))
    assert (result.error, result.is_correct, list(result.ignored_lines)) == (None, True, [])
