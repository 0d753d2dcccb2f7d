"""The properties of an algorithm that code outside its package may depend on."""

from dataclasses import dataclass
from typing import Literal

type Priority = Literal["oldest", "newest", "g", "h", "f"]


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    has_iterations: bool = False
    """Whether it searches repeatedly under a cut."""
    is_cut_driven: bool = False
    """Whether its steps are those of the IDA* generator, whose subtrees can be counted."""
    is_depth_bounded: bool = False
    """Whether the cut applies to the depth instead of g + h."""
    has_fixed_cut: bool = False
    """Whether the cut is the `limit` option, and is never raised."""
    priority: Priority | None = None
    """Which open node is visited first: the oldest, the newest, or the least g, h or f."""
    has_stored_values: bool = False
    """Whether each child on the stack has a backed-up value F."""

    @property
    def has_frontier(self) -> bool:
        """Whether it keeps open and closed nodes instead of a stack."""
        return self.priority is not None

    @property
    def uses_heuristic(self) -> bool:
        """If False, the h of every node is 0."""
        return not self.is_depth_bounded and self.priority in (None, "h", "f")

    @property
    def ignores_costs(self) -> bool:
        """Whether g has no effect on which node is visited next."""
        return self.is_depth_bounded or self.priority in ("oldest", "newest", "h")

    @property
    def is_cost_bounded(self) -> bool:
        """Whether it is IDA* proper: a cut on g + h, raised to the least pruned f."""
        return self.is_cut_driven and not self.is_depth_bounded
