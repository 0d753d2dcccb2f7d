"""Atomic file replacement: a crash or a full disk leaves the previous contents intact."""

import os
from functools import partial
from pathlib import Path

from idatui.i18n import _


def write_atomically(path: Path, data: bytes, *, durable: bool = True, mode: int = 0o666) -> None:
    """Replace the contents of `path` with `data`, or raise `OSError` and leave it unchanged.

    `durable` syncs the data to disk. `mode` applies to a new file; an existing file keeps its own.
    """
    path = Path(os.path.realpath(path))  # Replace the target of a symbolic link, not the link.
    if path.exists():
        if not (path.is_file() or path.is_dir()):
            raise OSError(0, _("it is not a regular file"))
        # A rename ignores the permissions of the file that it replaces, so check them first.
        os.close(os.open(path, os.O_WRONLY))
    temporary_path = path.with_name(f".idatui-{os.urandom(6).hex()}")
    try:
        with open(temporary_path, "xb", opener=partial(os.open, mode=mode)) as file:
            if path.exists():
                temporary_path.chmod(path.stat().st_mode & 0o777)
            file.write(data)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)
