"""Checks of what a program returns, whatever it expands."""

import math
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from idatui.core.formatting import format_cost, get_required_precision
from idatui.i18n import N_, _
from idatui.teaching.program_testing.cases import Case, StatePath
from idatui.teaching.program_testing.conventions import Assignment
from idatui.teaching.program_testing.observation import LIMIT_FAULTS, Fault, Observation


class FailureKind(StrEnum):
    """In order of preference as a counterexample."""

    INVALID_PATH = "invalid_path"
    SUBOPTIMAL = "suboptimal"
    MISSED_PATH = "missed_path"
    CRASH = "crash"
    TIMEOUT = "timeout"
    TRACE = "trace"


class ResultError(NamedTuple):
    kind: FailureKind
    message: str


_FAULT_MESSAGES = frozendict(
    {
        Fault.EXCEPTION: N_("It raises {detail}."),
        Fault.SYNTAX: N_("It does not compile: {detail}."),
        Fault.NO_FUNCTION: N_("It defines no function search(problem)."),
        Fault.UNREADABLE: N_("It cannot be run: {detail}."),
        Fault.INPUT: N_(
            "It reads standard input, which a test does not provide. "
            "Move that code under if __name__ == '__main__'."
        ),
        Fault.EXIT: N_("It calls sys.exit, where search(problem) should return a path or None."),
        Fault.TERMINATED: N_("Its process ends with exit status {detail}."),
        Fault.MEMORY: N_("It exceeds the memory limit."),
        Fault.RECURSION: N_("It exceeds the recursion limit."),
        Fault.TIMEOUT: N_("It does not finish within the time limit."),
        Fault.CALL_LIMIT: N_("It does not finish: it keeps searching in an infinite loop."),
        Fault.OUTPUT_LIMIT: N_("It does not finish within the output limit."),
        Fault.NOT_A_PATH: N_("Its result is not a list of states: {detail}"),
    }
)


def check_result(
    case: Case, observation: Observation, assignment: Assignment
) -> ResultError | None:
    if observation.fault:
        return _describe_fault(observation.fault, observation)
    path = observation.path
    if path is None:
        # An infinite estimate that is not admissible may hide every path.
        if not case.cheapest_path or math.inf in map(case.estimate, case.cheapest_path):
            return None
        message = _("It returns no path, but there is one: {path}.")
        return ResultError(
            FailureKind.MISSED_PATH, message.format(path=case.format_states(case.cheapest_path))
        )
    if reason := _explain_invalid_path(case, path):
        message = _("It returns {path}, but {reason}.")
        return ResultError(
            FailureKind.INVALID_PATH, message.format(path=_format_path(case, path), reason=reason)
        )
    if suboptimality := _explain_suboptimality(case, path, assignment):
        return ResultError(FailureKind.SUBOPTIMAL, suboptimality)
    return None


def _describe_fault(fault: Fault, observation: Observation) -> ResultError:
    message = _(_FAULT_MESSAGES[fault]).format(detail=observation.detail.removesuffix("."))
    if source := ": ".join(filter(None, (observation.location, observation.source_line))):
        message += "\n" + source
    if fault in LIMIT_FAULTS:
        return ResultError(FailureKind.TIMEOUT, message)
    if fault is Fault.NOT_A_PATH:
        return ResultError(FailureKind.INVALID_PATH, message)
    return ResultError(FailureKind.CRASH, message)


def _format_path(case: Case, path: StatePath, max_length: int = 30) -> str:
    return case.format_states(path[:max_length]) + (", ..." if len(path) > max_length else "")


def _explain_invalid_path(case: Case, path: StatePath) -> str:
    if path[0] != case.start:
        return _("a path must begin at {start}").format(start=case.format_states([case.start]))
    for source, target in pairwise(path):
        if case.get_edge_cost(source, target) is None:
            return _("there is no edge from {source} to {target}").format(
                source=case.format_states([source]), target=case.format_states([target])
            )
    if not case.is_goal(path[-1]):
        return _("{state} is not a goal").format(state=case.format_states(path[-1:]))
    return ""


def _guarantees_least_cost(case: Case, assignment: Assignment) -> bool:
    capabilities = assignment.capabilities
    settings = assignment.settings
    if capabilities.ignores_costs or settings.rounding != "exact":
        return False
    if capabilities.has_frontier and settings.goal_test == "generation":
        return False
    if not capabilities.uses_heuristic:
        return True
    if capabilities.has_frontier and settings.duplicates == "closed":
        return case.is_consistent
    return case.is_admissible


def _explain_suboptimality(case: Case, path: StatePath, assignment: Assignment) -> str:
    if assignment.counts_moves:
        best_path = case.shortest_path or path
        if len(path) > len(best_path) and assignment.settings.duplicates != "reopen":
            message = _("It returns {path}, with {count} moves. The shortest path is {best_path}.")
            return message.format(
                path=_format_path(case, path),
                count=len(path) - 1,
                best_path=_format_path(case, best_path),
            )
    elif _guarantees_least_cost(case, assignment):
        cost = case.compute_path_cost(path)
        best_cost = case.compute_path_cost(case.cheapest_path or path)
        if cost > best_cost and not math.isclose(cost, best_cost):
            decimals = get_required_precision(cost, best_cost)
            message = _("It returns {path} at cost {cost}. The cheapest path costs {best_cost}.")
            return message.format(
                path=_format_path(case, path),
                cost=format_cost(cost, decimals),
                best_cost=format_cost(best_cost, decimals),
            )
    return ""
