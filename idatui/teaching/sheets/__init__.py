"""A class's printable sheets, their key and their problem files."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from idatui.i18n import _
from idatui.loading import format_document
from idatui.teaching.exercise_generator import generate_exercise
from idatui.teaching.roster import Student, get_student_seed
from idatui.teaching.sheets.output_directory import format_file_name
from idatui.teaching.sheets.pages import (
    render_html_document,
    render_key_section,
    render_sheet_section,
)
from idatui.teaching.sheets.sheet import create_sheet

SHEETS_PATH = Path("sheets.html")
KEY_PATH = Path("key.html")
PROBLEMS_PATH = Path("problems")


def render_class_files(
    students: Iterable[Student],
    assignment: str,
    kind: str,
    difficulty: str,
    flags: Mapping[str, str],
) -> dict[Path, str]:
    """Return the text of each file, by its path within the output directory."""
    title = assignment or _("Search exercise")
    key_title = _("Key: {title}").format(title=title)
    sheet_sections = []
    key_sections = []
    problem_texts = {}
    for student in students:
        seed = get_student_seed(assignment, student)
        document = generate_exercise(seed, kind, flags, difficulty=difficulty)
        sheet = create_sheet(student, document)
        sheet_sections.append(render_sheet_section(sheet, title, difficulty))
        key_sections.append(render_key_section(sheet, key_title, difficulty))
        file_name = format_file_name(student.id, document.definition.SUFFIX)
        problem_texts[PROBLEMS_PATH / file_name] = format_document(document)
    return {
        SHEETS_PATH: render_html_document(title, sheet_sections),
        KEY_PATH: render_html_document(key_title, key_sections),
        **problem_texts,
    }
