"""Selects the reader of a file: by `--input-format`, then by suffix, signature and content."""

from contextlib import suppress
from dataclasses import replace

from idatui.documents.document import Document
from idatui.documents.source_file import SourceFile
from idatui.domains import INPUT_FORMATS
from idatui.domains.problem_kind import InputFormat
from idatui.errors import AmbiguousFormatError, InputError, quote_value
from idatui.i18n import _

_FORMAT_FLAG = "input-format"


def read_source(source: SourceFile) -> Document:
    """Read `source` in its detected format.

    Raises:
        AmbiguousFormatError: Several formats read it, or its format needs a flag.
        InputError: No format reads it.
    """
    with source.annotate_errors_with_location():
        if _FORMAT_FLAG in source.flags:
            return _read_as(_get_format(source.flags[_FORMAT_FLAG]), source)
        formats = INPUT_FORMATS.values()
        suffix = source.path.suffix.lower()
        by_suffix = next((entry for entry in formats if suffix in entry.suffixes), None)
        if by_suffix:
            return _read_by_suffix(source, by_suffix)
        if by_signature := _find_by_signature(source):
            return _read_as(by_signature, source)
        return _read_by_content(source)


def _get_format(name: str) -> InputFormat:
    if (input_format := INPUT_FORMATS.get(name.strip().lower())) is None:
        hint = _("choose from {choices}").format(choices=", ".join(INPUT_FORMATS))
        message = _("{option} cannot be {value}: {hint}")
        raise InputError(message.format(option=_FORMAT_FLAG, value=quote_value(name), hint=hint))
    return input_format


def _read_as(input_format: InputFormat, source: SourceFile) -> Document:
    """Read a copy of `source`, since a reader records the header and the current line in it."""
    flags = {name: value for name, value in source.flags.items() if name != _FORMAT_FLAG}
    copy = replace(source, flags=flags)
    with copy.annotate_errors_with_location():
        return input_format.read(copy)


def _find_by_signature(source: SourceFile) -> InputFormat | None:
    return next((entry for entry in INPUT_FORMATS.values() if entry.has_signature(source)), None)


def _read_by_suffix(source: SourceFile, by_suffix: InputFormat) -> Document:
    """If the suffix's format rejects the file, try the format whose signature it has."""
    try:
        return _read_as(by_suffix, source)
    except AmbiguousFormatError:
        raise
    except InputError:
        by_signature = _find_by_signature(source)
        if by_signature and by_signature is not by_suffix and not by_suffix.executes_code:
            with suppress(InputError):
                return _read_as(by_signature, source)
        raise


def _read_by_content(source: SourceFile) -> Document:
    candidates = [entry for entry in INPUT_FORMATS.values() if entry.accepts(source)]
    # The first candidate's error is reported if none reads the file.
    candidates.sort(key=lambda entry: (not entry.is_selected_by(source.flags), entry.is_fallback))
    errors = []
    results: dict[str, Document | AmbiguousFormatError] = {}
    for candidate in candidates:
        try:
            results[candidate.name] = _read_as(candidate, source)
        except InputError as error:
            errors.append(error)
            if isinstance(error, AmbiguousFormatError) and (
                len(candidates) == 1 or _has_valid_interpretation(candidate, source, error)
            ):
                results[candidate.name] = error
        if results and candidate.is_selected_by(source.flags):
            break

    overridden = {other for name in results for other in INPUT_FORMATS[name].overrides}
    names = [name for name in results if name not in overridden]
    if len(names) > 1:
        raise _create_ambiguity_error(names)
    if not names:
        if candidates[0].is_fallback and not candidates[0].is_selected_by(source.flags):
            _append_format_list(errors[0], source)
        raise errors[0]
    if isinstance(result := results[names[0]], AmbiguousFormatError):
        raise result
    return result


def _has_valid_interpretation(
    input_format: InputFormat, source: SourceFile, error: AmbiguousFormatError
) -> bool:
    for flags in error.interpretations.values():
        try:
            _read_as(input_format, replace(source, flags={**source.flags, **flags}))
        except AmbiguousFormatError:
            return True
        except InputError:
            continue
        return True
    return False


def _create_ambiguity_error(names: list[str]) -> AmbiguousFormatError:
    hints = [f"--{_FORMAT_FLAG} {name}" for name in names]
    return AmbiguousFormatError(
        _("several formats match this file: give one of {flags}").format(flags=", ".join(hints)),
        _("Which format is this file in?"),
        {name: {_FORMAT_FLAG: name} for name in names},
    )


def _append_format_list(error: InputError, source: SourceFile) -> None:
    """Add the formats to the fallback reader's `error`, unless a flag may have caused it."""
    if error.line or not source.flags:
        message = _("{cause}. If it is not a maze, its format is unknown; the formats are {names}")
        error.message = message.format(cause=error.message, names=", ".join(INPUT_FORMATS))
