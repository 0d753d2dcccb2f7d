"""A memory-bounded list of positions from which a seek can resume."""

from collections.abc import Callable


class Checkpoints[T]:
    """Keeps `first`, and added items whose `get_size` values total about `capacity` at most."""

    def __init__(self, first: T, capacity: int, get_size: Callable[[T], int]) -> None:
        self.items = [first]
        self.spacing = 1
        """The factor by which the caller multiplies its interval between checkpoints."""
        self._capacity = capacity
        self._get_size = get_size
        self._total_size = 0

    def add_item(self, item: T) -> None:
        """Append `item`. Over capacity, discard every second item and double `spacing`."""
        self.items.append(item)
        self._total_size += self._get_size(item)
        if self._total_size > self._capacity:
            del self.items[1::2]
            self._total_size = sum(map(self._get_size, self.items))
            self.spacing *= 2
