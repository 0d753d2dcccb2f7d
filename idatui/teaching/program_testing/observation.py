"""The input and the output of one run of a program. The worker process imports this too."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

MAX_MEMORY_BYTES = 2 << 30
MAX_RECORDED_EXPANSIONS = 20_000


@dataclass(frozen=True)
class RunLimits:
    seconds: float
    call_count: float
    """The maximum number of calls on the problem. It detects most infinite loops quickly."""
    output_bytes: int


class Fault(Enum):
    """Why a run has no result."""

    EXCEPTION = auto()
    SYNTAX = auto()
    NO_FUNCTION = auto()
    UNREADABLE = auto()
    INPUT = auto()
    EXIT = auto()
    TERMINATED = auto()
    MEMORY = auto()
    RECURSION = auto()
    TIMEOUT = auto()
    CALL_LIMIT = auto()
    OUTPUT_LIMIT = auto()
    NOT_A_PATH = auto()


LIMIT_FAULTS = frozenset({Fault.TIMEOUT, Fault.CALL_LIMIT, Fault.OUTPUT_LIMIT})
NONTERMINATION_FAULTS = LIMIT_FAULTS | {Fault.RECURSION}


@dataclass(frozen=True)
class Observation:
    path: tuple[Any, ...] | None = None
    expansions: tuple[Any, ...] = ()
    fault: Fault | None = None
    detail: str = ""
    """The exception, the exit status or the returned value, depending on `fault`."""
    location: str = ""
    """FILE:LINE in the program. It is empty if unknown."""
    source_line: str = ""
    is_load_fault: bool = False
    """Whether `fault` occurred before `search` was called, so that no problem is involved."""

    @property
    def shows_search(self) -> bool:
        """Whether the run has anything to compare with a correct search."""
        return bool(self.expansions or self.path) or self.fault is Fault.CALL_LIMIT
