"""Reads a file in the background, for the load dialog and its preview."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from idatui.cooperative import SlicedTask
from idatui.documents.document import Document
from idatui.documents.worker_thread import check_interruption, run_in_thread
from idatui.errors import InputError
from idatui.loading import read_file


class FileReference(NamedTuple):
    path: Path
    flags: Mapping[str, str] = frozendict()


def load_document(file: FileReference) -> SlicedTask[Document | InputError]:
    """Return the document in `file`, or the error: raising it would abort the open search."""

    def read_document() -> Document:
        document = read_file(*file)
        _populate_caches(document)
        return document

    try:
        return (yield from run_in_thread(read_document))
    except InputError as error:
        return error


def _populate_caches(document: Document) -> None:
    """Build the indexes that the definition caches on first use, which would block a key."""
    with suppress(InputError):  # The session reports it when it starts the search.
        if document.has_endpoints:
            check_interruption()
            problem = document.create_search().problem
            check_interruption()
            problem.successors(problem.start)
            check_interruption()
            next(problem.check_solvable(), None)
