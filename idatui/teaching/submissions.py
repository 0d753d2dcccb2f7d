"""The answers in files, directories and ZIP archives. Nothing is extracted to disk."""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
lazy import zipfile

from idatui.documents.source_file import decode_text, read_bytes
from idatui.errors import InputError, get_error_reason
from idatui.i18n import N_, _, format_thousands
lazy from idatui.teaching.html_text import extract_text

MAX_MEMBER_COUNT = 20_000
MAX_MEMBER_MEGABYTES = 1
MAX_ARCHIVE_MEGABYTES = 64
"""The limit on the decompressed text of an archive."""
_BINARY_FORMATS = frozendict(
    {
        b"%PDF-": N_("a PDF file"),
        b"PK\x03\x04": N_("a Word document or another ZIP file"),
        b"\xd0\xcf\x11\xe0": N_("a Word or other Office document"),
        b"{\\rtf": N_("an RTF document"),
        b"\x89PNG": N_("an image"),
        b"\xff\xd8\xff": N_("an image"),
    }
)
_SIGNATURE_LENGTH = max(map(len, _BINARY_FORMATS))
_SYSTEM_PREFIXES = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Submission:
    file: str
    """Its path. That of an archive's member starts with the path of the archive."""
    text: str = ""
    error: InputError | None = None
    """Why it has no text."""


def read_submissions(arguments: Iterable[str]) -> list[Submission]:
    """Raise `InputError` if an archive or a directory in `arguments` is unusable or empty."""
    submissions = []
    for argument in arguments:
        if os.path.isdir(argument):
            found = list(_iter_directory(argument))
        elif _is_archive(argument):
            found = _read_archive(argument)
        else:
            found = [read_submission(argument)]
        if not found:
            raise InputError(_("it holds no answers"), argument)
        submissions += found
    return submissions


def read_submission(file: str) -> Submission:
    return _create_submission(file, partial(read_bytes, Path(file)))


def _create_submission(file: str, read_data: Callable[[], bytes]) -> Submission:
    try:
        data = read_data()
        _reject_binary_format(data, file)
        text = decode_text(data, Path(file))
    except InputError as error:
        return Submission(file, error=error)
    is_html = file.lower().endswith((".html", ".htm"))
    return Submission(file, extract_text(text) if is_html else text)


def _reject_binary_format(data: bytes, file: str) -> None:
    for signature, description in _BINARY_FORMATS.items():
        if data.startswith(signature):
            message = _("it is {format}, and only plain text can be graded")
            raise InputError(message.format(format=_(description)), file)


def _is_archive(file: str) -> bool:
    return file.lower().endswith(".zip")


def _is_system_file(path: PurePath) -> bool:
    return any(part.startswith(_SYSTEM_PREFIXES) and part != ".." for part in path.parts)


def _iter_directory(directory: str) -> Iterator[Submission]:
    for path in sorted(Path(directory).iterdir()):
        file = str(path)
        if _is_system_file(PurePath(path.name)):
            continue
        try:
            if path.is_dir(follow_symlinks=False):
                yield from _iter_directory(file)
            elif not path.is_file():
                raise InputError(_("it is not a regular file"), file)
            elif _is_archive(file):
                yield from _read_archive(file)
            else:
                yield read_submission(file)
        except InputError as error:
            yield Submission(file, error=error)
        except OSError as error:
            yield Submission(file, error=InputError(get_error_reason(error), file))


def _read_archive(file: str) -> list[Submission]:
    try:
        archive = zipfile.ZipFile(file)
    except OSError as error:
        raise InputError(get_error_reason(error), file) from None
    except zipfile.BadZipFile, NotImplementedError, ValueError:
        raise InputError(_("it is not a ZIP archive, or it is damaged"), file) from None
    with archive:
        if len(archive.infolist()) > MAX_MEMBER_COUNT:
            message = _("an archive may hold at most {limit} files")
            raise InputError(message.format(limit=format_thousands(MAX_MEMBER_COUNT)), file)
        submissions = []
        total_size = 0
        for member in archive.infolist():
            name = member.filename.replace("\\", "/")
            if name.endswith("/") or _is_system_file(PurePath(name)):
                continue
            member_file = f"{file}/{name}"
            submission = _create_submission(
                member_file, partial(_read_member, archive, member, member_file)
            )
            submissions.append(submission)
            total_size += 0 if submission.error else member.file_size
            if total_size > MAX_ARCHIVE_MEGABYTES << 20:
                message = _("an archive may hold at most {limit} MB of text")
                raise InputError(message.format(limit=MAX_ARCHIVE_MEGABYTES), file)
        return submissions


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, file: str) -> bytes:
    unreadable_message = _("it is damaged, encrypted or compressed by an unsupported method")
    # With any other method, `zipfile` decompresses past the size that is requested.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(unreadable_message, file)
    try:
        with archive.open(member) as stream:
            signature = stream.read(_SIGNATURE_LENGTH)
            _reject_binary_format(signature, file)
            if member.file_size > MAX_MEMBER_MEGABYTES << 20:
                message = _("an answer in an archive may hold at most {limit} MB")
                raise InputError(message.format(limit=MAX_MEMBER_MEGABYTES), file)
            return signature + stream.read(member.file_size)
    except zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, UnicodeError:
        raise InputError(unreadable_message, file) from None
