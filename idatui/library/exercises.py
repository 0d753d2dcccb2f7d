"""Generates exercises, and grades hand traces."""

from dataclasses import dataclass
from functools import partial
from numbers import Integral
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal

from idatui.documents.document import Document
from idatui.documents.source_file import decode_text
from idatui.errors import InputError
from idatui.library.arguments import convert_options
from idatui.library.loaded_search import LoadedSearch, require_document
from idatui.library.steps import trace
from idatui.loading import format_document
from idatui.search import Search
from idatui.teaching.exercise_generator import generate_exercise, require_short_run
lazy from idatui.report.exporters import export_steps
lazy from idatui.teaching.grade_report import (
    confirm_grader,
    create_grader,
    format_details,
    grade_submission,
)
lazy from idatui.teaching.submissions import Submission, read_submission

_ANSWER_FILE = "<answer>"


class Exercise(LoadedSearch):
    """A generated problem, as returned by `exercise`. It is a `Search`.

    Attributes:
        seed: The seed, in uppercase and without leading zeros.
        title: The title, which identifies the exercise.
        file_name: A name for its file, such as `1234.graph`.
        text: The contents of its file, as `idatui exercise` prints them.
    """

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.seed = document.name
        self.title = document.title
        self.file_name = document.name + document.definition.SUFFIX
        self.text = format_document(document)

    @property
    def answer(self) -> str:
        """The model answer. Raises `InputError` for `rbfs` and `bts`, which are not graded."""
        lines = export_steps("answer", self, self.title, trace(self))
        return "".join(f"{line}\n" for line in lines)

    def __repr__(self) -> str:
        return f"<Exercise {self.title}>"


@dataclass(frozen=True)
class Grade:
    """The grade of an answer, as returned by `check`.

    Attributes:
        status: `unreadable` if the verdict would be a guess, so that a person must decide.
        score: The percentage of the expected cuts and visits that precede the first mistake, or
            None if the answer is unreadable. Only a correct answer scores 100.
        feedback: The first mistake and its diagnosis, or why the answer is unreadable. It has a
            line for each paragraph, and also lists any lines that were ignored as remarks.
        causes: The misconceptions or conventions, each of which explains the whole answer.
    """

    status: Literal["correct", "wrong", "unreadable"]
    score: int | None
    feedback: str
    causes: list[str]


def exercise(
    seed: str | int,
    kind: Literal["board", "graph", "tiles"] = "board",
    difficulty: Literal["easy", "normal", "hard"] = "normal",
    **options: object,
) -> Exercise:
    """Generate a problem that is small enough to trace by hand.

    Args:
        seed: Digits and letters, such as a student number. With `kind` and `difficulty` it
            determines the problem, on every machine and in every release.
        kind: The kind of problem.
        difficulty: `easy` is short. In `hard`, the repeat rule and the child order matter.
        **options: Search options, as for `load`, but with a built-in `heuristic`.

    Returns:
        An `Exercise`, which every function that takes a `Search` accepts.

    Raises:
        InputError: An argument is invalid, or the options make the run too long to trace by hand.

    Example:
        >>> import idatui
        >>> print(idatui.exercise(1, "graph").answer, end="")
        6: S, C
        7: S, C, E, B
        8: S, C, E, G
    """
    if not isinstance(seed, str | Integral):
        raise InputError(f"seed must be a str or an int, not {type(seed).__name__}")
    flags, function = convert_options(options)
    if function:
        raise InputError("heuristic must be a built-in one, since an exercise's file states it")
    search = Exercise(generate_exercise(str(seed), kind, flags, difficulty=difficulty))
    require_short_run(search)
    return search


def check(search: Search[Any], answer: str | PathLike[str]) -> Grade:
    r"""Grade a hand trace of a search.

    Args:
        search: The result of `load`, `parse` or `exercise`.
        answer: The text of the answer, or a `pathlib.Path` to its file. A `str` is never a path.

    Returns:
        A `Grade`. An answer is `unreadable` if it cannot be parsed, if its file cannot be read, or
        if it names another exercise.

    Raises:
        InputError: `search` is of your own `Problem`, or its algorithm is `rbfs` or `bts`.

    Example:
        >>> import idatui
        >>> task = idatui.exercise(1, "graph")
        >>> idatui.check(task, task.answer).score
        100
        >>> idatui.check(task, "6: S, C\n7: S, B").status
        'wrong'
    """
    grader = create_grader(require_document(search, "check"))
    if isinstance(answer, str):
        text = decode_text(answer.encode(errors="replace"), Path(_ANSWER_FILE))
        submission = Submission(_ANSWER_FILE, text)
    elif isinstance(answer, PathLike):
        submission = read_submission(fspath(answer))
    else:
        raise InputError(f"answer must be a str or a Path, not {type(answer).__name__}")
    result = grade_submission(submission, partial(confirm_grader, grader))
    feedback = "\n".join(format_details(result))
    if result.error:
        return Grade("unreadable", None, feedback, [])
    causes = result.diagnosis.causes if result.diagnosis else []
    return Grade("correct" if result.is_correct else "wrong", result.score, feedback, causes)
