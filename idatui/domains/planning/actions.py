"""Ground STRIPS actions. A state is an int in which bit `i` is set if fact `i` is true."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple


def encode_facts(facts: Iterable[int]) -> int:
    mask = 0
    for fact in facts:
        mask |= 1 << fact
    return mask


def decode_facts(mask: int) -> list[int]:
    """Return the indexes of the set bits, in ascending order."""
    facts = []
    while mask:
        fact = mask.bit_length() - 1
        facts.append(fact)
        mask ^= 1 << fact
    return facts[::-1]


class GroundAction(NamedTuple):
    """Conditions and effects are fact indexes: masks would need actions × facts bits of memory."""

    name: str
    preconditions: tuple[int, ...]
    negative_preconditions: tuple[int, ...]
    add_effects: tuple[int, ...]
    delete_effects: tuple[int, ...]
    cost: float

    def apply_effects(self, state: int) -> int:
        """A fact that is both deleted and added is true afterwards."""
        return state & ~encode_facts(self.delete_effects) | encode_facts(self.add_effects)


class ActionIndex:
    """Stores each action under its least common precondition, so a state tests few actions."""

    def __init__(self, actions: Sequence[GroundAction]) -> None:
        self._actions = actions
        self._unconditional: list[int] = []
        self._by_precondition: dict[int, list[int]] = defaultdict(list)
        use_counts = Counter(fact for action in actions for fact in action.preconditions)
        for index, action in enumerate(actions):
            if action.preconditions:
                fact = min(action.preconditions, key=use_counts.__getitem__)
                self._by_precondition[fact].append(index)
            else:
                self._unconditional.append(index)

    def find_applicable(self, state: int) -> list[GroundAction]:
        """Return the actions that are applicable in `state`, in their original order."""
        facts = set(decode_facts(state))
        candidates = self._unconditional.copy()
        for fact in facts:
            candidates += self._by_precondition.get(fact, ())
        return [
            action
            for action in map(self._actions.__getitem__, sorted(candidates))
            if facts.issuperset(action.preconditions)
            and facts.isdisjoint(action.negative_preconditions)
        ]
