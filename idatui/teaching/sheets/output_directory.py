"""The names of the generated files, and writing them without overwriting the user's."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from idatui.atomic_write import write_atomically
from idatui.errors import InputError, get_error_reason, quote_value
from idatui.i18n import _

_UNSAFE_CHARACTER = re.compile(r"[^\w@+.-]|^[.-]")
_MAX_FILE_NAME_BYTES = 255


def format_file_name(student_id: str, suffix: str) -> str:
    """Percent-encode path separators and the like, so that distinct ids have distinct names."""
    stem = _UNSAFE_CHARACTER.sub(lambda match: "%" + match[0].encode().hex("%").upper(), student_id)
    if len((stem + suffix).encode()) > _MAX_FILE_NAME_BYTES:
        message = _("the id {id} is too long for a file name")
        raise InputError(message.format(id=quote_value(student_id)))
    return stem + suffix


def write_files(directory: Path, texts: Mapping[Path, str], *, may_overwrite: bool) -> None:
    """Write `texts`, by relative path. Without `may_overwrite`, a conflict writes nothing."""
    path = directory
    try:
        changed_files = {}
        for relative_path, text in texts.items():
            path = directory / relative_path
            data = text.encode()
            if path.is_file() and path.read_bytes() == data:
                continue
            if os.path.lexists(path) and not may_overwrite:
                message = _(
                    "{file} exists with other contents: choose another --output, "
                    "or give --force to overwrite it"
                )
                raise InputError(message.format(file=path))
            changed_files[path] = data
        for path in sorted({path.parent for path in changed_files}):
            path.mkdir(parents=True, exist_ok=True)
        for path, data in changed_files.items():
            write_atomically(path, data, durable=False)
    except OSError as error:
        message = _("Could not write {file}: {reason}.")
        raise InputError(message.format(file=path, reason=get_error_reason(error))) from None
