"""Which student of a roster a submission belongs to."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from idatui.teaching.exercise_id import normalize_seed
from idatui.teaching.roster import Student, convert_to_seed, get_student_seed

_WORD = re.compile(r"[^\W_]+")
_MOODLE_NAME = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?P<rest>.*)")
_CANVAS_NAME = re.compile(r"[^\W\d]+_(?P<id>\d+)_(?:\d+_|(?=(?:text|link)$))(?P<rest>.*)")
_COPY_NUMBER = re.compile(r" ?\(\d\)$")

type _Words = tuple[str, ...]


def get_seed_key(text: str) -> str:
    """Return the form in which seeds are compared."""
    return normalize_seed(convert_to_seed(text))


def get_distinctive_parts(files: Sequence[str]) -> list[list[str]]:
    """Return the components of each path, without its suffix and the directories that all share."""
    paths = [PurePath(os.path.abspath(file)) for file in files]
    shared = PurePath(os.path.commonpath([path.parent for path in paths] or [PurePath("/")]))
    if len(paths) == 1 or _MOODLE_NAME.match(shared.name):
        shared = shared.parent  # The innermost directory may be the student's own.
    return [[*path.parts[len(shared.parts) : -1], _remove_suffix(path.name)] for path in paths]


def _remove_suffix(file_name: str) -> str:
    return _COPY_NUMBER.sub("", re.sub(r"\.[A-Za-z]+$", "", file_name))


def _normalize_text(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def _split_words(text: str) -> _Words:
    return tuple(_WORD.findall(_normalize_text(text)))


class StudentMatcher:
    def __init__(self, students: Iterable[Student], assignment: str) -> None:
        self._assignment_words = _split_words(assignment)
        self._by_id: dict[str, Student] = {}
        self._by_id_words = defaultdict[_Words, list[Student]](list)
        self._by_name = defaultdict[_Words, list[Student]](list)
        self._by_seed = defaultdict[str, list[Student]](list)
        for student in students:
            self._by_id[_normalize_text(student.id)] = student
            self._by_id_words[_split_words(student.id)].append(student)
            self._by_name[tuple(sorted(_split_words(student.name)))].append(student)
            self._by_seed[get_seed_key(get_student_seed(assignment, student))].append(student)
        self._word_counts = sorted({len(words) for words in self._by_id_words}, reverse=True)

    def find_student(self, parts: Sequence[str], seed: str | None) -> Student | None:
        """Return the owner of the file with the path components `parts`, if there is only one.

        A name that a course site or the instructor gave outranks one that the student chose.
        """
        free_parts = []
        for part in parts:
            if student := self._by_id.get(_normalize_text(part)):
                return student
            if site_name := _MOODLE_NAME.fullmatch(part) or _CANVAS_NAME.fullmatch(part):
                if student := self._find_by_site_name(site_name):
                    return student
                # The site's other numbers are no ids, although they may equal one.
                free_parts += [site_name.groupdict().get("name", ""), site_name["rest"]]
            else:
                free_parts.append(part)
        candidates = {student for part in free_parts for student in self._find_ids(part)}
        if len(candidates) != 1:
            seed_owners = set(self._by_seed.get(get_seed_key(seed), ())) if seed else set()
            candidates = candidates & seed_owners if candidates else seed_owners
        return candidates.pop() if len(candidates) == 1 else None

    def _find_by_site_name(self, site_name: re.Match[str]) -> Student | None:
        """Only a grading worksheet has Moodle's participant number, so the full name counts too."""
        student = self._by_id.get(site_name["id"])
        name_words = tuple(sorted(_split_words(site_name.groupdict().get("name", ""))))
        namesakes = self._by_name.get(name_words, []) if name_words else []
        if not namesakes or student in namesakes:
            return student
        return namesakes[0] if len(namesakes) == 1 else None

    def _find_ids(self, part: str) -> list[Student]:
        """Return the students whose id is a run of whole words of `part`. The longest id wins."""
        text = _normalize_text(part)
        matches = list(_WORD.finditer(text))
        words = tuple(match[0] for match in matches)
        students = []
        index = 0
        while index < len(words):
            word_count = len(self._assignment_words)
            if not word_count or words[index : index + word_count] != self._assignment_words:
                runs = (words[index : index + count] for count in self._word_counts)
                run = next((run for run in runs if run in self._by_id_words), ())
                # In b.a@example.edu, a@example.edu is the end of another address.
                follows_dot = text.endswith(".", 0, matches[index].start())
                students += [
                    student
                    for student in self._by_id_words.get(run, ())
                    if not (follows_dot and "@" in student.id)
                ]
                word_count = len(run) or 1
            index += word_count
        return students
