"""An answer file: its header. Every other line goes to a `LineReader`."""

import re
import unicodedata
from pathlib import Path

from idatui.core.answer_notation import AnswerNotation
from idatui.core.node_names import remove_invisible_characters
from idatui.documents.source_file import Line, SourceFile
from idatui.teaching.answers.header import AnswerHeader
from idatui.teaching.answers.line_reader import LineReader
from idatui.teaching.answers.model import Answer
from idatui.teaching.submissions import Submission

_SPACES = re.compile(r"[^\S\t]+")
_APOSTROPHES = str.maketrans("\u2018\u2019", "''")
_PRUNED_LEGEND = re.compile(
    r"\W*?\*\)? ?(?:[=:]|means|marks|indica) ?(?:pruned|podad[oa]s?)(?: nodes?)?\W*+", re.IGNORECASE
)
_ASTERISK_SUFFIX = re.compile(r"(?<=[\w)])\*(?!\*)")


class AnswerFile:
    def __init__(self, submission: Submission) -> None:
        if submission.error:
            raise submission.error
        self.source = SourceFile(submission.text, Path(submission.file))
        header = AnswerHeader()
        self._lines: list[Line] = []
        self._raw_lines: dict[int, str] = {}
        with self.source.annotate_errors_with_location():
            for line in self.source.iter_tracking_line(self.source.iter_lines()):
                raw_text = _normalize_line(line)
                text = _SPACES.sub(" ", raw_text).strip(" ")
                if trace_text := header.parse_line(text):
                    line_number = self.source.line or 0
                    self._lines.append((line_number, trace_text))
                    self._raw_lines[line_number] = raw_text if trace_text == text else trace_text
        self.header = header.fields
        """The `seed`, `kind` and `difficulty` of its exercise, if it states them."""

    def parse_answer(
        self, notation: AnswerNotation, reader_class: type[LineReader] = LineReader
    ) -> Answer:
        reader = reader_class(notation, self._lines[-1][0] if self._lines else 0)
        has_legend = any(_PRUNED_LEGEND.fullmatch(text) for _line, text in self._lines)
        with self.source.annotate_errors_with_location():
            for text in self.source.iter_tracking_line(self._lines):
                expanded = _ASTERISK_SUFFIX.sub(" (pruned)", text) if has_legend else text
                line = self.source.line or 0
                reader.read_line(line, expanded, self._raw_lines[line])
            return reader.build_answer()


def _normalize_line(line: str) -> str:
    text = unicodedata.normalize("NFC", remove_invisible_characters(line))
    return text.translate(_APOSTROPHES)
