from pathlib import Path

import pytest

from idatui.errors import InputError
from idatui.teaching.exercise_id import normalize_seed
from idatui.teaching.roster import MAX_STUDENT_COUNT, Student, get_student_seed, read_roster


def read_students(text, encoding="utf-8"):
    Path("roster.csv").write_bytes(text.encode(encoding))
    return [(student.id, student.name) for student in read_roster(Path("roster.csv"))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Año A\n12,Año B\n",
        "Lab 1\r\n\r\nName; ID\r\nAño A; 007\r\n;\r\nAño B;12",
        'sep=\t\n"id"\t"name"\n007\tAño A\n12\t"Año\nB"\n',
        "Identifier,Full name,Email address\nParticipant 007,Año A,a@x\nParticipant 12,Año B,b@x",
        "First name,Last name,ID number,Email address\nAño,A,007,a@x\nAño,B,12,b@x\n",
        "Student,ID,SIS User ID,Section,Lab\n,,,,Manual Posting\n    Points Possible,,,,10\n"
        "Año A,007,s1,One,\nAño B,12,s2,One,\n",
    ],
)
def test_roster_formats_give_the_same_students(text, encoding):
    assert read_students(text, encoding) == [("007", "Año A"), ("12", "Año B")]


def test_an_empty_id_number_column_is_skipped():
    assert read_students("ID number,Email address\n,a@example.edu\n") == [("a@example.edu", "")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name\nA\n", "'id' column"),
        ("id\n", "no students"),
        ("id,name\n1,A\n,B\n", "roster.csv:3: this student has no id"),
        ("id\nab\nAB\n", "roster.csv:3: 'AB' was already given on line 2"),
        ("name,id\nA, B,1\n", "roster.csv:2: this row does not fit"),
        ('id,name\n1,"A\n2,B\n', "roster.csv:2: this row does not fit"),
        ('id,name\n1,"A\n2,B', "roster.csv:2: this row does not fit"),
        ("id\n2.02E+11\n", "rounded the id"),
        ("id\n" + "\n".join(map(str, range(MAX_STUDENT_COUNT + 1))), "at most 10,000"),
    ],
    ids=lambda value: value[:20],
)
def test_invalid_roster_is_rejected_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_students(text)


@pytest.mark.parametrize(
    ("assignment", "student_id", "expected"),
    [("", "007", "7"), ("Lab 1", "007", "LAB1007"), ("año", "a.b@x.edu", "ANOABXEDU")],
)
def test_seed_is_the_assignment_followed_by_the_id(assignment, student_id, expected):
    assert normalize_seed(get_student_seed(assignment, Student(student_id))) == expected


def test_long_and_non_latin_ids_have_distinct_valid_seeds():
    student_ids = ["a" * 50 + "1", "a" * 50 + "2", "学生一", "学生二"]
    seeds = {normalize_seed(get_student_seed("lab", Student(text))) for text in student_ids}
    assert len(seeds) == len(student_ids)
