import csv
import io
import json
from pathlib import Path

import pytest

from idatui.loading import read_file
from idatui.teaching.exercise_generator import generate_exercise
from tests.teaching.helpers import (
    create_graph_exercise,
    format_model_answer,
    grade_text,
    load_example,
    write_archive,
)

ANSWER = "6: S, C\n7: S, C, E, B\n8: S, C, E, G\n"
"""That of the graph of seed 1: three cuts and ten visits."""
CHECK = "check", "--exercises", "--roster", "roster.csv", "--kind", "graph"


def parse_csv(process):
    return list(csv.DictReader(io.StringIO(process.stdout)))


def truncate_answer(answer):
    """Return the first iteration of a graph's `answer`, and its score."""
    entry_counts = [2 + line.count(",") for line in answer.splitlines()]
    return answer.splitlines()[0], round(100 * entry_counts[0] / sum(entry_counts))


def test_a_roster_of_60_becomes_sheets_and_then_a_gradebook(idatui):
    student_ids = ["007", "12", "123", "a.b@example.edu", *map(str, range(2001, 2057))]
    Path("roster.csv").write_text("\n".join(["id", *student_ids]))
    options = "--assignment", "Lab 1", "--kind", "graph", "--difficulty", "hard", "--order", "name"
    process = idatui("sheet", "roster.csv", "--output", "sheets", *options)
    assert process.returncode == 0, process.stderr
    sheets = Path("sheets/sheets.html").read_text(encoding="utf-8")
    answers = []
    for student_id in student_ids:
        document = read_file(Path(f"sheets/problems/{student_id}.graph"))
        seed = document.title.split("#")[1].split()[0]
        assert seed.lower() in sheets.lower()
        answers.append((f"seed: {seed}\n", format_model_answer(document)))

    members = {"Participant_9_assignsubmission_file/answer.txt": "seed: 9\n" + ANSWER}
    expected = []
    for index, (student_id, (header, answer)) in enumerate(zip(student_ids, answers, strict=True)):
        directory = f"Participant_{student_id}_assignsubmission_file"
        truncated, truncated_score = truncate_answer(answer)
        online_text = "".join(f"<p>{line}</p>" for line in answer.splitlines())
        cases = [
            ({f"{directory}/answer.txt": header + answer}, "correct", 100),
            ({f"{directory}/answer.txt": header + truncated}, "wrong", truncated_score),
            ({f"{directory}/answer.txt": "".join(answers[index - 1])}, "seed_mismatch", ""),
            ({f"upload-x{index}.txt": header + answer}, "correct", 100),
            ({}, "missing", 0),
            ({f"{directory}/answer.pdf": "%PDF-1.7"}, "unreadable", ""),
            ({f"{directory}/a.txt": answer, f"{directory}/b.txt": truncated}, "duplicate", ""),
            ({f"student_{student_id}_text.html": online_text}, "correct", 100),
            ({f"student_LATE_{student_id}_12_answer.txt": "999" + answer}, "wrong", 0),
            ({f"{student_id}.txt": header + answer.replace("S", "S, Q7", 1)}, "unreadable", ""),
        ]
        files, status, score = cases[index % len(cases)]
        members |= files
        expected.append((student_id, status, str(score)))
    write_archive("answers.zip", members)

    process = idatui(*CHECK, *options, "--csv", "answers.zip")
    rows = parse_csv(process)
    assert [(row["id"], row["status"], row["score"]) for row in rows] == expected
    assert all(row["feedback"] for row in rows)
    assert "PDF" in rows[5]["feedback"]
    assert process.returncode == 2
    [diagnostic] = process.stderr.splitlines()
    assert "Participant_9_" in diagnostic


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ANSWER, 100),
        (ANSWER.replace("6", "5"), 0),
        (ANSWER.replace("E, B", "B, E"), 46),
        (ANSWER.replace(", G", ""), 92),
        (ANSWER + "cost: 9", 93),
        (ANSWER.replace("G", "G, B"), 93),
        (ANSWER + "9: S", 93),
        (ANSWER.replace("B", "Q7"), None),
    ],
)
def test_score_is_the_share_before_the_first_mistake(text, expected):
    assert grade_text(create_graph_exercise(), text).score == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Arad, Sibiu, Fagaras", 33),
        ("Arad, Sibiu, Rimnicu Vilcea, Fagaras, Pitesti\ncost: 1", 86),
        ("Arad, Sibiu, Rimnicu Vilcea, Fagaras, Pitesti", 100),
    ],
)
def test_frontier_score_counts_visits(text, expected):
    assert grade_text(load_example("romania", algorithm="astar"), text).score == expected


def test_score_does_not_finish_a_long_run():
    assert grade_text(load_example("cup", heuristic="zero"), "0:").score == 0


@pytest.mark.parametrize(
    ("header", "kind", "difficulty", "flags", "expected"),
    [
        ("kind: board", "board", "hard", {}, "seed_mismatch"),
        ("difficulty: easy", "graph", "easy", {}, "seed_mismatch"),
        ("# style: lifo", "graph", "hard", {"style": "lifo"}, "wrong"),
        ("kind: graph\ndifficulty: hard", "graph", "hard", {}, "correct"),
    ],
)
def test_an_answer_cannot_choose_its_exercise(idatui, header, kind, difficulty, flags, expected):
    Path("roster.csv").write_text("id\n1\n")
    answer = format_model_answer(generate_exercise("1", kind, flags, difficulty=difficulty))
    Path("1.txt").write_text(f"{header}\n{answer}")
    [entry] = json.loads(idatui(*CHECK, "--difficulty", "hard", "--json", "1.txt").stdout)
    assert (entry["id"], entry["status"]) == ("1", expected)


def test_json_and_text_report_every_student_and_unmatched_file(idatui):
    Path("roster.csv").write_text("id\n1\n2\n")
    write_archive("a.zip", {"1/a.txt": ANSWER, "1/onlinetext.html": "<p></p>", "b.txt": ANSWER})
    entries = json.loads(idatui(*CHECK, "--json", "a.zip").stdout)
    assert [(entry["id"], entry["status"], entry["score"], entry["file"]) for entry in entries] == [
        ("1", "correct", 100, "a.zip/1/a.txt"),
        ("2", "missing", 0, None),
        (None, "unmatched", None, "a.zip/b.txt"),
    ]
    process = idatui(*CHECK, "a.zip")
    assert process.stdout.startswith("1: correct, 100\n2: missing, 0\n")
    assert "a.zip/b.txt" in process.stderr


def test_canvas_layout_has_its_columns_and_no_formula(idatui):
    Path("roster.csv").write_text('Student,ID,SIS Login ID,Section\n=1+1,1,a,"x;@y"\n')
    Path("1.txt").write_text(ANSWER)
    process = idatui(*CHECK, "--csv-layout", "canvas", "1.txt")
    assert process.returncode == 0
    assert process.stdout == "Student,ID,Section,idatui\nPoints Possible,,,100\n'=1+1,1,x;'@y,100\n"


def test_moodle_layout_keeps_a_grade_that_a_person_must_decide(idatui):
    Path("roster.csv").write_text(
        "Identifier,Grade,Maximum grade,Last modified (grade)\n"
        "Participant 1,,100.00,-\nParticipant 2,55.00,100.00,1 May 2026\n"
    )
    write_archive("a.zip", {"1.txt": ANSWER, "2.docx": "PK\x03\x04"})
    assert idatui(*CHECK, "--csv-layout", "moodle", "a.zip").stdout.splitlines() == [
        "Identifier,Grade,Last modified (grade),Feedback comments",
        "Participant 1,100,,Correct.",
        'Participant 2,55.00,1 May 2026,"Not graded: it is a Word document or another ZIP file, '
        'and only plain text can be graded."',
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*CHECK, "absent"], "absent: No such file"),
        ([*CHECK, "--csv", "--json", "1.txt"], "not both"),
        ([*CHECK, "--csv-layout", "canvas", "1.txt"], "the column 'Section'"),
        (["check", "--exercises", "--csv", "1.txt"], "--csv requires --roster"),
    ],
)
def test_invalid_arguments_print_no_gradebook(idatui, arguments, message):
    Path("roster.csv").write_text("id\n1\n")
    Path("1.txt").write_text(ANSWER)
    process = idatui(*arguments)
    assert (process.returncode, process.stdout) == (2, "")
    assert message in process.stderr


@pytest.mark.parametrize(("difficulty", "exit_status"), [("normal", 0), ("easy", 2)])
def test_without_a_roster_a_stated_difficulty_selects_nothing(idatui, difficulty, exit_status):
    answer = format_model_answer(generate_exercise("1", "board", {}, difficulty=difficulty))
    Path("1.txt").write_text(f"seed: 1\ndifficulty: easy\n{answer}")
    assert idatui("check", "--exercises", "1.txt").returncode == exit_status


def write_class_answers(header):
    Path("roster.csv").write_text("id\n1\n2\n3\n")
    documents = {seed: generate_exercise(seed, "graph", {}, difficulty="hard") for seed in "123"}
    members = {f"{seed}.txt": header + format_model_answer(documents[seed]) for seed in documents}
    write_archive("a.zip", members)


@pytest.mark.parametrize("header", ["", "kind: graph\ndifficulty: hard\n9: S\n"])
@pytest.mark.parametrize("flags", [[], ["--kind", "graph"], ["--difficulty", "hard"]])
def test_an_omitted_kind_or_difficulty_is_an_error(idatui, header, flags):
    write_class_answers(header)
    process = idatui("check", "--exercises", "--roster", "roster.csv", "--csv", "a.zip", *flags)
    assert (process.returncode, process.stdout) == (2, "")
    assert "--kind graph --difficulty hard" in process.stderr


def test_explicit_flags_are_used_with_a_hint_if_no_answer_is_correct(idatui):
    write_class_answers("")
    process = idatui(*CHECK, "--difficulty", "normal", "--csv", "a.zip")
    assert len(parse_csv(process)) == 3
    assert "no answer is correct" in process.stderr
