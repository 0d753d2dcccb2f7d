"""OPEN and CLOSED after each expansion of a frontier algorithm, as a textbook lists them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

from idatui.algorithms.frontier.search import get_frontier_counts
from idatui.algorithms.frontier.stepper import FrontierStepper
from idatui.algorithms.stepper import Stepper
from idatui.cooperative import SlicedTask
from idatui.core.formatting import format_cost, format_node_name, get_required_precision
from idatui.core.search_rules import SearchRules
from idatui.core.step import FOUND, REOPEN, TERMINAL_KINDS, VISIT, Node, Step
from idatui.errors import InputError
from idatui.i18n import _, format_thousands
lazy from idatui.navigation.replay_timeline import ReplayTimeline
lazy from idatui.navigation.timeline import Timeline

MAX_LISTED_NODE_COUNT = 15
_REPLAYED_STEP_COUNT = 2_000
"""The steps before the first exported one from which the end of CLOSED is recovered."""


class FrontierRow(NamedTuple):
    visit_number: str
    node: str
    """The expanded node; empty in the row of the initial frontier."""
    open_list: str
    closed_list: str


@dataclass(frozen=True)
class _StepsWithCheckpoint:
    steps: Iterable[Step[Any]]
    checkpoint: Stepper[Any]
    """The stepper from which `_Replay` starts, instead of from step 1."""

    def __iter__(self) -> Iterator[Step[Any]]:
        return iter(self.steps)


def attach_checkpoint(
    timeline: Timeline[Any], steps: Iterator[Step[Any]]
) -> SlicedTask[Iterable[Step[Any]]]:
    """Return the nonempty `steps`, such that exporting them replays a bounded number of steps."""
    if not timeline.search.capabilities.has_frontier:
        return steps
    assert isinstance(timeline, ReplayTimeline)
    first_step = next(steps)
    checkpoint = yield from timeline.replay_to(first_step.number - _REPLAYED_STEP_COUNT - 1)
    return _StepsWithCheckpoint(chain([first_step], steps), checkpoint)


def require_frontier(search: SearchRules[Any]) -> None:
    if not search.capabilities.has_frontier:
        message = _("{algorithm} has no OPEN and CLOSED lists")
        raise InputError(message.format(algorithm=search.settings.algorithm))


def get_frontier_headers() -> list[str]:
    return ["#", _("Node"), _("OPEN"), _("CLOSED")]


def iter_steps_with_rows(
    search: SearchRules[Any], steps: Iterable[Step[Any]]
) -> Iterator[tuple[FrontierRow | None, Step[Any]]]:
    """Yield each of the consecutive `steps`, after the row of any expansion that it ends."""
    stepper = steps.checkpoint if isinstance(steps, _StepsWithCheckpoint) else None
    replay = None
    for step in steps:
        replay = replay or _Replay(stepper or FrontierStepper(search), step.number)
        row = None
        if step.kind is VISIT or step.kind in TERMINAL_KINDS:
            replay.advance_to(step.number - 1)
            row = replay.create_row()
        yield row, step


class _Replay:
    """A second run, which follows the exported one, since a step does not hold the frontier."""

    def __init__(self, stepper: Stepper[Any], first_step_number: int) -> None:
        self._search = stepper.search
        self._stepper = stepper
        self._first_recorded_number = first_step_number - _REPLAYED_STEP_COUNT
        self._steps = self._stepper.iter_steps(self._first_recorded_number)
        self._closed_names: dict[Any, str] = {}
        """By state or, in a tree search, by visit number."""

    def advance_to(self, step_number: int) -> None:
        while self._stepper.step.number < step_number:
            step = next(self._steps)
            if step.kind is VISIT and step.number >= self._first_recorded_number:
                key = step.visited if self._search.is_tree_search else step.state
                self._closed_names[key] = format_node_name(self._search, step.node)
            elif step.kind is REOPEN:
                self._closed_names.pop(step.state, None)

    def create_row(self) -> FrontierRow:
        """List the front of OPEN, in order, and the end of CLOSED."""
        step = self._stepper.step
        counts = get_frontier_counts(step)
        nodes = self._stepper.peek_frontier(MAX_LISTED_NODE_COUNT)
        precision = get_required_precision(*{node.f for node in nodes})
        open_names = [self._format_open_node(node, precision) for node in nodes]
        open_names += _describe_omission(counts.open_count - len(nodes))
        latest_names = list(islice(reversed(self._closed_names.values()), MAX_LISTED_NODE_COUNT))
        closed_names = _describe_omission(counts.closed_count - len(latest_names))
        closed_names += reversed(latest_names)
        name = format_node_name(self._search, step.top) if step.top else ""
        return FrontierRow(str(step.visited), name, ", ".join(open_names), ", ".join(closed_names))

    def _format_open_node(self, node: Node[Any], precision: int) -> str:
        name = format_node_name(self._search, node)
        if self._search.capabilities.priority in ("oldest", "newest"):
            return name
        return f"{name} ({format_cost(node.f, precision)})"


def _describe_omission(node_count: int) -> list[str]:
    if not node_count:
        return []
    return ["(" + _("{count} more").format(count=format_thousands(node_count)) + ")"]


def describe_result(search: SearchRules[Any], step: Step[Any]) -> list[tuple[str, str]]:
    """Return the labeled path and cost if `step` finds a goal, and otherwise an empty list."""
    if step.kind is not FOUND:
        return []
    names = ", ".join(format_node_name(search, node) for node in step.node.get_path())
    return [(_("Path"), names), (_("Cost"), format_cost(step.node.g))]
