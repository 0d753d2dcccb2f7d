"""Text for a user-defined state that does not depend on the hash seed."""

import gc
from collections import deque
from collections.abc import Iterator
from types import ModuleType

type _AnySet = set[object] | frozenset[object]

_MAX_OBJECTS_PER_CHARACTER = 20
"""Bounds the traversal of a state that refers to much more data than it prints."""


def format_canonical_text(value: object) -> str:
    """Return `str(value)`, with the elements of each set in it sorted."""
    return _sort_printed_sets(value, str(value))


def _sort_printed_sets(value: object, text: str) -> str:
    # Editing the text preserves any `__str__` or `__repr__` of the objects that hold the sets.
    if "{" not in text:
        return text
    for elements in _iter_sets(value, _MAX_OBJECTS_PER_CHARACTER * len(text)):
        if len(elements) < len(text):
            unsorted_text = "{" + ", ".join(map(repr, elements)) + "}"
            if unsorted_text in text:
                text = text.replace(unsorted_text, _format_sorted_set(elements))
    return text


def _format_sorted_set(elements: _AnySet) -> str:
    """Format the numbers in numeric order, and then the other elements in text order."""
    numbers = sorted(element for element in elements if isinstance(element, int | float))
    other_texts = sorted(
        _sort_printed_sets(element, repr(element))
        for element in elements
        if not isinstance(element, int | float)
    )
    return "{" + ", ".join([*map(repr, numbers), *other_texts]) + "}"


def _iter_sets(root: object, max_object_count: int) -> Iterator[_AnySet]:
    """Yield the outermost sets that are reachable from `root`, in breadth-first order."""
    queue = deque([root])
    visited_ids: set[int] = set()
    while queue and len(visited_ids) < max_object_count:
        value = queue.popleft()
        if id(value) in visited_ids or callable(value) or isinstance(value, ModuleType):
            continue
        visited_ids.add(id(value))
        if isinstance(value, set | frozenset):
            yield value
        else:
            queue.extend(gc.get_referents(value)[:max_object_count])
