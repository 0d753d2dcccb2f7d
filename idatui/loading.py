"""Finding, reading and writing files."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from idatui.atomic_write import write_atomically
from idatui.documents.document import Document
from idatui.documents.source_file import STANDARD_INPUT, SourceFile, read_text
from idatui.domains import INPUT_FORMATS, get_problem_kind
from idatui.domains.format_detection import read_source as read_source
from idatui.errors import InputError, get_error_reason, suggest_alternative
from idatui.examples import get_bundled_examples, read_example_text
from idatui.i18n import _
from idatui.options import OPTIONS
lazy from idatui.domains.user_heuristic.loader import load_heuristic_file

LISTED_SUFFIXES = frozenset(
    suffix
    for input_format in INPUT_FORMATS.values()
    if not input_format.executes_code
    for suffix in input_format.suffixes + input_format.shared_suffixes
)
"""The suffixes of the files that the load dialog lists."""
_NATIVE_SUFFIXES = tuple(
    input_format.suffixes[0] for input_format in INPUT_FORMATS.values() if input_format.is_native
)


def format_document(document: Document) -> str:
    """Return the text of a file, in the native format, that reads back as `document`."""
    format_text = get_problem_kind(document).format_document
    assert format_text is not None
    return format_text(document.with_user_heuristic(None), document.definition)


def read_file(
    path: Path, flags: Mapping[str, str] | None = None, *, allow_execution: bool = False
) -> Document:
    """Read `path`. Set `allow_execution` only if the user gave the path explicitly."""
    is_bundled = path in get_bundled_examples().values()
    text = read_example_text(path) if is_bundled else read_text(path)
    flags = dict(flags or {})
    # Only a flag can name a heuristic file: the readers, which also see the header, reject one.
    has_heuristic_file = flags.get("heuristic", "").lower().endswith(".py")
    heuristic_file = flags.pop("heuristic") if has_heuristic_file else None
    document = read_source(SourceFile(text, path, flags, allow_execution))
    if heuristic_file:
        document = document.with_user_heuristic(load_heuristic_file(Path(heuristic_file)))
    if is_bundled:
        document = replace(document, title=_(document.title), note=_(document.note))
    is_user_file = path.suffix.lower() == document.definition.SUFFIX and not is_bundled
    return replace(
        document,
        name="stdin" if path == STANDARD_INPUT else path.stem,
        path=Path(os.path.abspath(path)) if is_user_file else None,
    )


def reject_inapplicable_flags(document: Document, flags: Mapping[str, str]) -> Document:
    """Raise `InputError` if one of `flags` is an option that the algorithm would ignore."""
    for name in flags:
        if name in OPTIONS:
            document.require_option(name)
    return document


def find_file(file: str) -> Path:
    """Resolve `file` as a path, a bundled example's name, or a path without its native suffix."""
    if file in ("-", str(STANDARD_INPUT)):
        return STANDARD_INPUT
    examples = get_bundled_examples()
    bundled_paths = examples | {path.name: path for path in examples.values()}
    if os.path.exists(file) and not (os.path.isdir(file) and file in bundled_paths):
        return Path(file)
    if file in bundled_paths:
        return bundled_paths[file]
    for suffix in _NATIVE_SUFFIXES:
        if os.path.isfile(file + suffix):
            return Path(file + suffix)
    message = _("{file}: no such file or bundled problem: {hint}")
    raise InputError(message.format(file=file, hint=suggest_alternative(file, examples)))


def write_text(path: Path, text: str) -> None:
    try:
        write_atomically(path, text.encode(errors="replace"))
    except OSError as error:
        raise InputError(
            _("Could not write {file}: {reason}.").format(
                file=path.name, reason=get_error_reason(error)
            )
        ) from None


def write_document(document: Document, path: Path) -> None:
    write_text(path, format_document(document))
