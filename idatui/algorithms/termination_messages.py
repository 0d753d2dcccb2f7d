"""Messages that explain how a run ended."""

from typing import Any

from idatui.core.formatting import format_cost, format_state_name, get_required_precision
from idatui.core.limits import MAX_DEPTH, MAX_ITERATIONS, MAX_RETAINED_NODES, StopReason
from idatui.core.optimality import OptimalityReference, Overestimate, SuboptimalityCause
from idatui.core.problem import ProblemBase
from idatui.i18n import _, format_thousands, ngettext


def describe_solution(
    problem: ProblemBase[Any],
    path_cost: float,
    move_count: int,
    reference: OptimalityReference[Any] | None,
    cause: SuboptimalityCause | None,
) -> str:
    """Describe the path that was found and, given a `reference`, whether it is optimal."""
    decimals = get_required_precision(path_cost, reference.best_cost) if reference else 2
    summary = ngettext(
        "Found a path of cost {cost} in {moves} move.",
        "Found a path of cost {cost} in {moves} moves.",
        move_count,
    ).format(cost=format_cost(path_cost, decimals), moves=format_thousands(move_count))
    if reference is None:
        return summary
    if reference.is_optimal(path_cost):
        return summary + " " + _("It is a cheapest path.")
    comparison = _("It is not the cheapest, which costs {best}.").format(
        best=format_cost(reference.best_cost, decimals)
    )
    if cause == "algorithm":
        reason = _("This search ignores costs: it accepts the first goal that it reaches.")
    elif cause == "duplicates":
        reason = _("The heuristic is inconsistent, and this search never reopens a closed node.")
    elif cause == "goal_test":
        reason = _("The goal was accepted when generated, before a cheaper path reached it.")
    else:
        reason = explain_suboptimal_path(problem, reference.overestimate)
    return f"{summary} {comparison} {reason}"


def describe_missed_path(problem: ProblemBase[Any], reference: OptimalityReference[Any]) -> str:
    """Explain a run that found no path because an infinite estimate pruned every one."""
    summary = _("The search found no path, but there is one, of cost {best}.").format(
        best=format_cost(reference.best_cost)
    )
    return f"{summary} {explain_suboptimal_path(problem, reference.overestimate)}"


def explain_no_path(problem: ProblemBase[Any]) -> str:
    """State that no goal is reachable, with the cause if `problem` provides one."""
    verdict = _("There is no path: no goal can be reached from the start.")
    return f"{verdict} {problem.explain_unsolvability()}".rstrip()


def explain_suboptimal_path(
    problem: ProblemBase[Any], overestimate: Overestimate[Any] | None
) -> str:
    if overestimate is None:  # An exact cut would then never exceed the optimal cost.
        return _("Rounding raised the cut above that cost, and a costlier path was found first.")
    decimals = get_required_precision(overestimate.h, overestimate.true_cost)
    return _(
        "The heuristic overestimates: at {node} it says {h} where the true cost is {cost}."
    ).format(
        node=format_state_name(problem, overestimate.state),
        h=format_cost(overestimate.h, decimals),
        cost=format_cost(overestimate.true_cost, decimals),
    )


def describe_stop_reason(reason: StopReason | None) -> str:
    if reason is StopReason.ZERO_COST_CYCLE:
        return _(
            "Stopped: the path contains a zero-cost cycle. Its f never increases, so the "
            "search would repeat the cycle forever. Setting repeats to path prevents "
            "that."
        )
    if reason is StopReason.DLS_LIMIT:
        return _(
            "Stopped: no goal lies within the limit. Nodes were pruned, so one may lie beyond it."
        )
    if reason is StopReason.MEMORY:
        return _(
            "Stopped: the search exceeded the memory limit of {limit} nodes. Plain IDA* "
            "needs only its stack."
        ).format(limit=format_thousands(MAX_RETAINED_NODES))
    if reason is StopReason.ITERATIONS:
        return _("Stopped: a run may have at most {limit} iterations.").format(
            limit=format_thousands(MAX_ITERATIONS)
        )
    if reason is StopReason.DEPTH:
        return _("Stopped: the stack may be at most {limit} deep.").format(
            limit=format_thousands(MAX_DEPTH)
        )
    return _("Stopped at the time limit: the totals are partial.")
