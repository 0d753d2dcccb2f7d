"""Listing, completing and displaying the paths that the user types."""

import os
from collections.abc import Iterable
from pathlib import Path

PARENT_DIRECTORY = ".." + os.sep


def split_typed_path(text: str) -> tuple[str, str]:
    """Return the directory of `text` as typed, with its trailing separator, and the rest."""
    name = os.path.basename(text)
    return text.removesuffix(name), name


def list_directory(directory: str, typed_name: str) -> list[str]:
    """Return the sorted names in `directory`. A subdirectory's name ends with a separator.

    Hidden names are listed only if `typed_name` starts with a dot. Unreadable means empty.
    """
    directory = os.path.expanduser(directory or os.curdir)
    try:
        names = sorted(os.listdir(directory), key=str.casefold)
    except OSError:
        return []
    listed_names = []
    for name in names:
        path = os.path.join(directory, name)
        if name.startswith(".") and not typed_name.startswith("."):
            continue
        if os.path.isfile(path):
            listed_names.append(name)
        elif os.path.isdir(path):
            listed_names.append(name + os.sep)
    return listed_names


def complete_name(prefix: str, names: Iterable[str]) -> str:
    """Extend `prefix` as far as all the `names` that start with it agree."""
    matches = [name for name in names if name.startswith(prefix)]
    if not matches:
        return prefix
    completion = min(matches)
    while not max(matches).startswith(completion):
        completion = completion[:-1]
    return completion


def format_path(path: Path) -> str:
    """Return `path` relative to the working directory if it is inside that, or else absolute."""
    return str(path).removeprefix(os.path.join(os.path.abspath(""), ""))
