"""The check that a line which was read as a title is not a malformed edge or estimate."""

import re
from collections.abc import Iterable

from idatui.core.node_names import fold_name, normalize_node_name

_WORD = re.compile(r"[\w*']+")
_TRAILING_COST = re.compile(r"(?<![\w.,])\d[\d.,]*\W*$")


def _split_words(text: str) -> tuple[str, ...]:
    return tuple(word.strip("'") for word in _WORD.findall(fold_name(normalize_node_name(text))))


def resembles_data(title: str, nodes: Iterable[str]) -> bool:
    """Return whether `title` has a node at both ends, or at one end followed by a cost."""
    names = {_split_words(node) for node in nodes}

    def count_end_nodes(text: str) -> int:
        words = _split_words(text)
        lengths = range(1, len(words) + 1)
        has_first = any(words[:length] in names for length in lengths)
        has_last = any(words[-length:] in names for length in lengths)
        return has_first + has_last

    if count_end_nodes(title) == 2:
        return True
    cost = _TRAILING_COST.search(title)
    return cost is not None and count_end_nodes(title[: cost.start()]) > 0
