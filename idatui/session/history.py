"""The undo stacks of an open document."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from idatui.documents.document import Document
from idatui.navigation.position import Position

_MAX_UNDO_ENTRIES = 500


class Bookmark(NamedTuple):
    document: Document
    position: Position


class History:
    """Edits, which the editors undo, and bookmarks, which the tracer returns to."""

    def __init__(self) -> None:
        self._undo_stack: deque[Document] = deque(maxlen=_MAX_UNDO_ENTRIES)
        self._redo_stack: deque[Document] = deque()
        self._bookmarks: deque[Bookmark] = deque(maxlen=_MAX_UNDO_ENTRIES)

    def record_edit(self, previous: Document) -> None:
        self._undo_stack.append(previous)
        self._redo_stack.clear()

    def undo_edit(self, current: Document) -> Document | None:
        """Return the version before `current`, or None if there is none."""
        if not self._undo_stack:
            return None
        self._redo_stack.append(current)
        return self._undo_stack.pop()

    def redo_edit(self, current: Document) -> Document | None:
        """Return the version that was last undone, or None if there is none."""
        if not self._redo_stack:
            return None
        self._undo_stack.append(current)
        return self._redo_stack.pop()

    def push_bookmark(self, bookmark: Bookmark) -> None:
        if not self._bookmarks or self._bookmarks[-1] != bookmark:
            self._bookmarks.append(bookmark)

    def pop_bookmark(self, current: Bookmark) -> Bookmark | None:
        """Return the latest bookmark that differs from `current`, or None if there is none."""
        while self._bookmarks:
            bookmark = self._bookmarks.pop()
            if bookmark != current:
                return bookmark
        return None

    def map_documents(self, transform: Callable[[Document], Document]) -> None:
        """Replace every stored document with `transform(document)`."""
        self._undo_stack = deque(map(transform, self._undo_stack), _MAX_UNDO_ENTRIES)
        self._redo_stack = deque(map(transform, self._redo_stack))
        self._bookmarks = deque(
            (Bookmark(transform(document), position) for document, position in self._bookmarks),
            _MAX_UNDO_ENTRIES,
        )
