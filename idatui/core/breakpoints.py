"""Conditions that pause a run."""

from dataclasses import dataclass

from idatui.core.step import OPEN, PRUNE, REOPEN, REPEAT, VISIT, Kind, Step


@dataclass(frozen=True)
class Breakpoints[State]:
    states: frozenset[State] = frozenset()
    """Pause when one of these states is visited, pruned, opened or rejected as a duplicate."""
    kinds: frozenset[Kind] = frozenset()
    depth: int | None = None
    """Pause when a node at this depth is visited."""
    next_cut: bool = False
    """Pause when a prune lowers the next cut."""

    def __bool__(self) -> bool:
        return bool(self.states or self.kinds or self.depth is not None or self.next_cut)

    def matches_event(self, kind: Kind, state: State, depth: int, lowers_next_cut: bool) -> bool:
        return (
            kind in self.kinds
            or (kind is VISIT and (state in self.states or depth == self.depth))
            or (kind is PRUNE and (state in self.states or (self.next_cut and lowers_next_cut)))
            or (kind in (REPEAT, OPEN, REOPEN) and state in self.states)
        )

    def matches_step(self, step: Step[State], previous_step: Step[State]) -> bool:
        return self.matches_event(
            step.kind, step.state, step.node.depth, step.next_cut < previous_step.next_cut
        )
