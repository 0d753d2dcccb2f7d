"""The students of a class, from a CSV with an `id` column or a Moodle or Canvas export."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from idatui.core.node_names import remove_invisible_characters
from idatui.documents.source_file import read_text
from idatui.errors import InputError, quote_value
from idatui.i18n import _, format_thousands

MAX_STUDENT_COUNT = 10_000
_MAX_ID_LENGTH = 100
_MAX_SEED_LENGTH = 40
_MAX_HEADER_ROW_INDEX = 20
_ID_COLUMNS = (
    *("id", "identifier", "identificador", "studentid", "idnumber", "númerodeid"),
    *("sisuserid", "sisloginid", "username", "emailaddress", "direccióndecorreo", "email"),
)
"""In order of preference. Moodle exports `ID number` even where it is empty."""
_NAME_COLUMNS = (
    ("firstname", "lastname"),
    ("firstname", "surname"),
    ("nombre", "apellidos"),
    *((name,) for name in ("name", "fullname", "student", "nombrecompleto", "nombre")),
)
_MOODLE_PARTICIPANT = re.compile(r"Participante? ?(\d+)", re.IGNORECASE)
_SCIENTIFIC_NOTATION = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_END_SENTINEL = "\0"
"""A last line that reads as an empty row, unless an unclosed quote includes it in a cell."""

type _Record = tuple[int, dict[str, str]]
"""(line number, cells by column name)"""


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    cells: Mapping[str, str] = field(default=frozendict(), compare=False, repr=False)
    """The student's row of the roster, by column name."""

    def get_cell(self, *column_keys: str) -> str | None:
        """Return the cell of the first of `column_keys` that the roster has."""
        cells = {get_column_key(name): text for name, text in self.cells.items()}
        return next((cells[key] for key in column_keys if key in cells), None)


def get_column_key(column_name: str) -> str:
    return re.sub(r"[\W_]", "", column_name.casefold())


def get_student_seed(assignment: str, student: Student) -> str:
    return convert_to_seed(assignment + student.id)


def convert_to_seed(text: str) -> str:
    """Return the letters and digits of `text`, or a digest of them if they are no valid seed.

    Printed sheets depend on the result, so it must never change.
    """
    characters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text)))
    if characters.isascii() and 0 < len(characters) <= _MAX_SEED_LENGTH:
        return characters
    return sha256(characters.casefold().encode()).hexdigest()[:12].upper()


def read_roster(path: Path) -> list[Student]:
    records = list(_iter_records(read_text(path), str(path)))
    if not records:
        raise InputError(_("the roster lists no students"), str(path))
    columns = {get_column_key(name): name for name in records[0][1]}
    id_column = _select_id_column(columns, records)
    name_keys = next((keys for keys in _NAME_COLUMNS if set(keys) <= columns.keys()), ())
    students = []
    lines_by_id: dict[str, int] = {}
    for line, cells in records:
        student_id = cells[id_column]
        if participant := _MOODLE_PARTICIPANT.fullmatch(student_id):
            student_id = participant[1]
        if reason := _explain_invalid_id(student_id, id_column):
            raise InputError(reason, str(path), line)
        if (first_line := lines_by_id.setdefault(student_id.casefold(), line)) != line:
            message = _("{key} was already given on line {line}: keep one of them")
            key = quote_value(student_id)
            raise InputError(message.format(key=key, line=first_line), str(path), line)
        name = " ".join(cells[columns[key]] for key in name_keys).strip()
        students.append(Student(student_id, name, frozendict(cells)))
    return students


def _select_id_column(columns: Mapping[str, str], records: list[_Record]) -> str:
    """Skip only an empty column: one student without an id must not change the others' seeds."""
    names = [columns[key] for key in _ID_COLUMNS if key in columns]
    return next((name for name in names if any(row[name] for _line, row in records)), names[0])


def _explain_invalid_id(student_id: str, column: str) -> str | None:
    if not any(map(str.isalnum, student_id)):
        return _("this student has no id in column {column}").format(column=quote_value(column))
    if _SCIENTIFIC_NOTATION.fullmatch(student_id):
        message = _("a spreadsheet has rounded the id {id}: format its column as text")
        return message.format(id=quote_value(student_id))
    if len(student_id) > _MAX_ID_LENGTH:
        return _("an id may have at most {limit} characters").format(limit=_MAX_ID_LENGTH)
    return None


def _iter_records(text: str, file: str) -> Iterator[_Record]:
    header_line, delimiter = _find_header(text, file)
    lines = [*text.split("\n")[header_line - 1 :], _END_SENTINEL]
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True)
    header = [_normalize_cell(cell) for cell in next(reader)]
    is_canvas_export = "Section" in header and "ID" in header
    record_count = 0
    line = header_line + reader.line_num
    try:
        for raw_row in reader:
            row = [_normalize_cell(cell) for cell in raw_row]
            is_unterminated = raw_row and raw_row[-1].endswith("\n" + _END_SENTINEL)
            if any(row[len(header) :]) or is_unterminated:
                raise csv.Error
            cells = dict(zip(header, row + [""] * len(header), strict=False))
            # Under its header, Canvas writes each assignment's posting policy and maximum points.
            is_metadata = is_canvas_export and not record_count and not cells["ID"]
            if any(row) and row != header and not is_metadata:
                record_count += 1
                if record_count > MAX_STUDENT_COUNT:
                    message = _("a roster may list at most {limit} students")
                    limit = format_thousands(MAX_STUDENT_COUNT)
                    raise InputError(message.format(limit=limit), file)
                yield line, cells
            line = header_line + reader.line_num
    except csv.Error:
        message = _("this row does not fit the header: check its quotes and delimiters")
        raise InputError(message, file, line) from None


def _find_header(text: str, file: str) -> tuple[int, str]:
    """Return the number and the delimiter of the first line that names an id column."""
    lines = text.split("\n", _MAX_HEADER_ROW_INDEX)[:_MAX_HEADER_ROW_INDEX]
    for number, line in enumerate(lines, 1):
        for delimiter in sorted(",;\t", key=line.count, reverse=True):
            if any(get_column_key(cell) in _ID_COLUMNS for cell in line.split(delimiter)):
                return number, delimiter
    message = _("a roster is a CSV file with an 'id' column, or a Moodle or Canvas export")
    raise InputError(message, file)


def _normalize_cell(cell: str) -> str:
    text = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", remove_invisible_characters(cell))
    return unicodedata.normalize("NFC", text.strip())
