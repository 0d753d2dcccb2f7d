"""A heuristic audit, as text and as JSON."""

import json
import textwrap
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from idatui.analysis.heuristic_audit import HeuristicAudit, Inconsistency
from idatui.core.canonical_text import format_canonical_text
from idatui.core.formatting import (
    format_cost,
    format_state_name,
    get_required_precision,
    round_for_json,
)
from idatui.core.optimality import Overestimate
from idatui.core.problem import ImplicitProblem
from idatui.i18n import _, format_thousands, ngettext
from idatui.report.table import LINE_WIDTH

_MAX_LISTED_VIOLATIONS = 20
_MAX_LISTED_IMPLICIT_VIOLATIONS = 5
"""Fewer, because each of these states takes about a line."""
_MAX_STATE_LENGTH = 400


def format_audited_state(audit: HeuristicAudit[Any], state: Any) -> str:
    text = format_state_name(audit.problem, state)
    return text if len(text) <= _MAX_STATE_LENGTH else text[:_MAX_STATE_LENGTH] + "..."


def describe_coverage(audit: HeuristicAudit[Any]) -> str:
    """State which states were audited. The result is empty for a board or a graph."""
    if not isinstance(audit.problem, ImplicitProblem):
        return ""
    if audit.is_exhaustive:
        message = _("Checked every reachable state: {count}.")
    elif audit.is_near_goal:
        message = _("There are too many states: checked a sample of {count} near the goal.")
    else:
        message = _(
            "There are too many states, and no goal was found: "
            "checked a sample of {count} near the start, for consistency only."
        )
    return message.format(count=format_thousands(audit.state_count))


def describe_admissibility(audit: HeuristicAudit[Any]) -> str:
    if audit.is_admissible is None:
        return _("Admissibility is unknown: the sample shows no overestimate.")
    if not (count := len(audit.overestimates)):
        return _("Admissible: h is never above the true cost.")
    return ngettext(
        "Not admissible: h is above the true cost at {count} state.",
        "Not admissible: h is above the true cost at {count} states.",
        count,
    ).format(count=format_thousands(count))


def describe_consistency(audit: HeuristicAudit[Any]) -> str:
    if audit.is_consistent is None:
        return _("Consistency is unknown: the sample shows no inconsistent move.")
    if not (count := len(audit.inconsistencies)):
        return _("Consistent: no move lowers h by more than it costs.")
    return ngettext(
        "Not consistent: {count} move lowers h by more than it costs.",
        "Not consistent: {count} moves lower h by more than they cost.",
        count,
    ).format(count=format_thousands(count))


def describe_violation(
    audit: HeuristicAudit[Any], violation: Overestimate[Any] | Inconsistency[Any]
) -> str:
    if isinstance(violation, Overestimate):
        decimals = get_required_precision(violation.h, violation.true_cost)
        if audit.has_exact_costs:
            message = _("At {node}, h is {h}, but the true cost is {cost}.")
        else:
            message = _("At {node}, h is {h}, but the true cost is at most {cost}.")
        return message.format(
            node=format_audited_state(audit, violation.state),
            h=format_cost(violation.h, decimals),
            cost=format_cost(violation.true_cost, decimals),
        )
    decimals = get_required_precision(violation.h_source, violation.cost + violation.h_target)
    return _(
        "From {source} to {target}, h drops from {high} to {low}, but the move costs {cost}."
    ).format(
        source=format_audited_state(audit, violation.source),
        target=format_audited_state(audit, violation.target),
        high=format_cost(violation.h_source, decimals),
        low=format_cost(violation.h_target, decimals),
        cost=format_cost(violation.cost, decimals),
    )


def format_audit_lines(audit: HeuristicAudit[Any]) -> Iterator[str]:
    is_implicit = isinstance(audit.problem, ImplicitProblem)
    max_count = _MAX_LISTED_IMPLICIT_VIOLATIONS if is_implicit else _MAX_LISTED_VIOLATIONS
    yield from textwrap.wrap(describe_coverage(audit), LINE_WIDTH)
    for verdict, violations in (
        (describe_admissibility(audit), audit.overestimates),
        (describe_consistency(audit), audit.inconsistencies),
    ):
        yield verdict
        for violation in violations[:max_count]:
            yield from textwrap.wrap(
                describe_violation(audit, violation),
                LINE_WIDTH,
                initial_indent="  ",
                subsequent_indent="    ",
            )
        if len(violations) > max_count:
            yield "  " + _("And {count} more; --json lists them all.").format(
                count=format_thousands(len(violations) - max_count)
            )


def _serialize_state(audit: HeuristicAudit[Any], state: Any) -> Any:
    problem = audit.problem
    return problem.serialize_state(state) if isinstance(problem, ImplicitProblem) else state


def format_audit_json(audit: HeuristicAudit[Any]) -> str:
    serialize = cache(partial(_serialize_state, audit))
    return json.dumps(
        {
            "admissible": audit.is_admissible,
            "consistent": audit.is_consistent,
            "exhaustive": audit.is_exhaustive,
            "state_count": audit.state_count,
            "exact_costs": audit.has_exact_costs,
            "overestimates": [
                {
                    "state": serialize(violation.state),
                    "h": round_for_json(violation.h),
                    "true_cost": round_for_json(violation.true_cost),
                }
                for violation in audit.overestimates
            ],
            "inconsistent_edges": [
                {"from": serialize(violation.source), "to": serialize(violation.target)}
                for violation in audit.inconsistencies
            ],
        },
        default=format_canonical_text,
    )
