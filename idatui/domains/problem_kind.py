"""The records with which a kind of problem registers itself."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Any

from idatui.core.answer_notation import AnswerNotation
from idatui.core.canonical_text import format_canonical_text
from idatui.core.problem import ProblemBase
from idatui.documents.document import Document
from idatui.documents.source_file import SourceFile
from idatui.search import Search
lazy from idatui.domains.user_heuristic.facades import Facade

_SIGNATURE_LENGTH = 2000


@dataclass(frozen=True, kw_only=True)
class InputFormat:
    """A reader, and how a file is detected: by suffix, then `signature`, then `accepts`."""

    name: str
    """The value of `--input-format`."""
    read: Callable[[SourceFile], Document]
    suffixes: tuple[str, ...] = ()
    """The suffixes that select this format, unless it rejects a file with another signature."""
    shared_suffixes: tuple[str, ...] = ()
    """Other suffixes that the load dialog lists."""
    signature: str | None = None
    """A regular expression that matches near the beginning of the text."""
    accepts: Callable[[SourceFile], bool] = lambda source: False
    """A quick test of the content. Each format that passes it reads the file; one must succeed."""
    overrides: tuple[str, ...] = ()
    """The names of the more general formats that it is preferred to, if both read a file."""
    flags: tuple[str, ...] = ()
    """The flags that make it the preferred format."""
    is_fallback: bool = False
    """Whether it reads a file that no format recognizes."""
    is_native: bool = False
    """Whether documents are saved in it. Its suffix may be omitted on the command line."""
    executes_code: bool = False

    def is_selected_by(self, flags: Container[str]) -> bool:
        return any(flag in flags for flag in self.flags)

    def has_signature(self, source: SourceFile) -> bool:
        if self.signature is None:
            return False
        beginning = source.text.lstrip()[:_SIGNATURE_LENGTH]
        return bool(re.search(self.signature, beginning, re.IGNORECASE | re.MULTILINE))


@dataclass(frozen=True, kw_only=True)
class ProblemKind:
    """One registration. The functions are lambdas, so that their imports stay lazy."""

    label: str = ""
    """The untranslated heading of its bundled examples."""
    formats: tuple[InputFormat, ...]
    get_heuristics: Callable[[], tuple[str, ...]]
    create_notation: Callable[[Search[Any], Any], AnswerNotation]
    """Maps (search, definition) to the syntax of a node in a student's answer."""
    create_facade: Callable[[Any, ProblemBase[Any]], Facade]
    """Maps (definition, problem) to the arguments of a user's heuristic."""
    format_document: Callable[[Document, Any], str] | None = None
    """Maps (document, definition) to the text of a file with the definition's `SUFFIX`."""
    renderer: str = "state"
    """A key of the TUI's renderer table. The default draws any state as text."""
    figure: str = "text"
    """A key of the table of SVG figures. The default draws any state as text."""
    editor: str | None = None
    """The TUI's editor: "board", "tiles" or "text"."""
    syntax_hint: str = ""
    """Shown under the text editor. Marked with `N_`."""
    draw_state: Callable[[Any, Any], str] = lambda definition, state: format_canonical_text(state)
    """Maps (definition, state) to the text that the default renderer shows."""

    @property
    def native_format(self) -> InputFormat:
        """The format of `format_document`'s text."""
        return next(entry for entry in self.formats if entry.is_native)
