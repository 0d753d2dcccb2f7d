"""The open and closed lists, in flat arrays. `Node` objects are created only on demand."""

import math
from array import array
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from functools import cached_property, partial
from heapq import heappop, heappush
from typing import Any, Final

from idatui.core.search_rules import SearchRules
from idatui.core.state_index import Transition
from idatui.core.step import Node

type HeapEntry = tuple[float, Any, int, int, float, float, int, HeapEntry | None, int]
"""(priority, tie-breaker, opening step number, state index, g, h, depth, parent, child index).

The first three fields are the sort key. It is a plain tuple, because a named one is slower to
create and to unpack.
"""
_OPENING_NUMBER: Final = 2
_STATE_INDEX: Final = 3

UNVISITED, CLOSED, REOPENED = range(3)


class HeapEntryNode[State](Node[State]):
    """A `Node` view of a `HeapEntry`. Its parent is created on first access."""

    def __init__(self, entry: HeapEntry, frontier: Frontier[State]) -> None:
        _priority, _tie, _number, index, g, h, depth, parent_entry, child_index = entry
        self.entry = entry
        self.state = frontier.state_index.get_state(index)
        self.g = g
        self.h = h
        self.f = frontier.compute_f(g, h)
        self.depth = depth
        self.child_index = child_index
        self._parent_entry = parent_entry
        self._frontier = frontier

    @cached_property
    def parent(self) -> Node[State] | None:  # type: ignore[override]
        return HeapEntryNode(self._parent_entry, self._frontier) if self._parent_entry else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HeapEntryNode) and other.entry is self.entry

    def __hash__(self) -> int:
        return id(self.entry)


class Frontier[State]:
    """The open and closed nodes. A state is identified by its index in `state_index`."""

    def __init__(self, search: SearchRules[State]) -> None:
        self.search = search
        self.state_index = search.create_state_index()
        self.heap: list[HeapEntry] | deque[HeapEntry] = []
        """The open nodes, and stale entries, which a later one for their state has replaced."""
        if search.capabilities.priority == "oldest":
            self.heap = deque()  # The entries arrive in order, and a sorted sequence is a heap.
        self.open_entries: dict[int, HeapEntry] = {}
        """The open nodes by state index or, in a tree search, by opening step number."""
        self.g_values: list[float] = []
        """The g of each state's latest entry or, in a tree search, the least g of its entries."""
        self.g_limits: list[float] = []
        """A child is a duplicate unless its g is less than the limit of its state."""
        self.h_values: list[float | None] = []
        """The h of each state, or None before it is computed. Copies share this cache."""
        self.status = bytearray()
        self.opened_states = array("i")
        """Each state that has ever been opened."""
        self.visited_states = array("i")
        """The state of each visit, in order."""
        self.dead_ends: set[int] = set()
        """Each generated state whose h is infinite."""

    def __len__(self) -> int:
        """Return the approximate memory of a copy, in heap entries."""
        array_size = len(self.g_values) // 4 + len(self.visited_states) // 16
        return len(self.heap) + len(self.dead_ends) + array_size

    def copy(self) -> Frontier[State]:
        clone = copy(self)
        clone.heap = self.heap.copy()
        clone.open_entries = self.open_entries.copy()
        clone.g_values = self.g_values.copy()
        clone.g_limits = self.g_limits.copy()
        clone.status = self.status.copy()
        clone.opened_states = copy(self.opened_states)
        clone.visited_states = copy(self.visited_states)
        clone.dead_ends = self.dead_ends.copy()
        return clone

    def ensure_capacity(self) -> int:
        """Extend the arrays to cover every indexed state, and return their length."""
        missing_count = self.state_index.size - len(self.status)
        if missing_count > 0:
            added_count = missing_count + len(self.status) // 8  # Amortizes the growth.
            padding = [math.inf] * added_count
            self.g_values += padding
            self.g_limits += padding
            self.status += bytes(added_count)
            initial_h = None if self.search.capabilities.uses_heuristic else 0.0
            self.h_values += [initial_h] * (len(self.status) - len(self.h_values))
        return len(self.status)

    def get_push_function(self) -> Callable[[HeapEntry], None]:
        return self.heap.append if isinstance(self.heap, deque) else partial(heappush, self.heap)

    def pop_and_close_entries(self) -> Iterator[HeapEntry]:
        """Close and yield the first open entry, until none is left. The caller may push more."""
        heap = self.heap
        pop_entry = heap.popleft if isinstance(heap, deque) else partial(heappop, heap)
        open_entries = self.open_entries
        is_tree_search = self.search.is_tree_search
        has_closed_set = self.search.settings.duplicates == "closed"
        closed_g_limit = -math.inf
        while heap:
            entry: HeapEntry = pop_entry()
            index = entry[_STATE_INDEX]
            key = entry[_OPENING_NUMBER] if is_tree_search else index
            if open_entries.get(key) is entry:  # Otherwise the entry is stale.
                del open_entries[key]
                self.status[index] = CLOSED
                if has_closed_set:
                    self.g_limits[index] = closed_g_limit
                self.visited_states.append(index)
                yield entry

    def compute_f(self, g: float, h: float) -> float:
        return h if self.search.capabilities.priority == "h" else g + h

    def is_closed(self, state: State) -> bool:
        index = self.state_index.get_index(state)
        return index < len(self.status) and self.status[index] == CLOSED

    def count_visited_states(self) -> int:
        return len(self.status) - self.status.count(UNVISITED)

    def get_closed_states(self) -> list[State]:
        """Return the closed list, oldest first. A tree search lists a state once for each visit."""
        indexes = list(self.visited_states)
        if not self.search.is_tree_search:
            latest_first = dict.fromkeys(reversed(indexes))
            indexes = [index for index in reversed(latest_first) if self.status[index] == CLOSED]
        return [self.state_index.get_state(index) for index in indexes]

    def peek_nodes(self, max_count: int) -> list[Node[State]]:
        """Return the first `max_count` open nodes in priority order, without modifying `heap`."""
        heap = self.heap
        nodes: list[Node[State]] = []
        candidates = [(heap[0], 0)] if heap else []
        while candidates and len(nodes) < max_count:
            entry, heap_index = heappop(candidates)
            if self.search.is_tree_search or self.open_entries.get(entry[_STATE_INDEX]) is entry:
                nodes.append(HeapEntryNode(entry, self))
            for child_heap_index in (2 * heap_index + 1, 2 * heap_index + 2):
                if child_heap_index < len(heap):
                    heappush(candidates, (heap[child_heap_index], child_heap_index))
        return nodes


class AncestorSet:
    """The state indices on the path to a node. An update costs only the part that differs."""

    def __init__(self) -> None:
        self._entries_by_index: dict[int, HeapEntry] = {}  # In order of depth.

    def remove_cycles(self, entry: HeapEntry, transitions: list[Transition]) -> list[Transition]:
        """Return the `transitions` of `entry` that lead to no state on its path."""
        self._move_to(entry)
        index = entry[_STATE_INDEX]
        return [
            (child_index, offset, cost)
            for child_index, offset, cost in transitions
            if index + offset not in self._entries_by_index
        ]

    def _move_to(self, entry: HeapEntry | None) -> None:
        entries = self._entries_by_index
        added_entries = []
        shared_count = 0
        while entry:
            _priority, _tie, _number, index, _g, _h, depth, parent, _child_index = entry
            if entries.get(index) is entry:
                shared_count = depth + 1
                break
            added_entries.append((index, entry))
            entry = parent
        while len(entries) > shared_count:
            entries.popitem()
        entries.update(reversed(added_entries))


class FrontierFValues[State](Mapping[State, float]):
    """The f of each generated state, from `Frontier.g_values`."""

    def __init__(self, frontier: Frontier[State]) -> None:
        self._frontier = frontier
        self._state_index = frontier.state_index

    def __contains__(self, state: Any) -> bool:
        index = self._state_index.get_index(state)
        g_values = self._frontier.g_values
        was_opened = index < len(g_values) and g_values[index] < math.inf
        return was_opened or index in self._frontier.dead_ends

    def __getitem__(self, state: State) -> float:
        if state not in self:
            raise KeyError(state)
        g = self._frontier.g_values[self._state_index.get_index(state)]
        return self._frontier.compute_f(g, self._frontier.search.expander.estimate(state))

    def __iter__(self) -> Iterator[State]:
        for indexes in self._frontier.opened_states, self._frontier.dead_ends:
            yield from map(self._state_index.get_state, indexes)

    def __len__(self) -> int:
        return len(self._frontier.opened_states) + len(self._frontier.dead_ends)
