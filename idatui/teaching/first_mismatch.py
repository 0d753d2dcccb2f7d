"""Description of the first entry at which an answer differs from the run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from idatui.algorithms.ida.search import iter_run_steps
from idatui.core.answer_notation import AnswerNotation
from idatui.core.formatting import format_cost, format_node_name, round_for_json
from idatui.core.step import FOUND, ITERATION, PRUNE, REPEAT, TERMINAL_KINDS, VISIT, Node, Step
from idatui.i18n import _
from idatui.search import Search
from idatui.teaching import feedback
from idatui.teaching.answers.model import AnswerEntry, CutToken

ANSWER_STEP_KINDS = frozenset({ITERATION, VISIT, *TERMINAL_KINDS})
"""The kinds of step that an answer lists, and those that end a run."""


@dataclass(frozen=True)
class TraceMismatch:
    iteration: int
    expected: Any
    """A cut or a node; None where the iteration or the run should have ended."""
    given: Any
    """A cut or a node; None where the iteration or the answer ended."""
    summary: str
    explanation: str
    visit_number: int | None = None
    """The position of the mistake, from 1, for an algorithm without iterations."""


def describe_mismatch(
    search: Search[Any],
    notation: AnswerNotation,
    entries: Sequence[AnswerEntry],
    mismatch_index: int,
) -> TraceMismatch:
    """The entries before `mismatch_index` match the run."""
    recent_steps: list[Step[Any]] = []  # From the last matching entry onward.
    least_pruned = None
    entry_count = 0
    for step in iter_run_steps(search):
        if step.kind in ANSWER_STEP_KINDS:
            if entry_count == mismatch_index:
                break
            recent_steps = []
            entry_count += 1
        if step.kind is ITERATION:
            least_pruned = None
        elif step.kind is PRUNE and step.next_cut < recent_steps[-1].next_cut:
            least_pruned = step.node
        recent_steps.append(step)

    given = entries[mismatch_index] if mismatch_index < len(entries) else None
    if step.kind is VISIT or not (given is None or isinstance(given, CutToken)):
        return _describe_node_mismatch(
            search, notation, None if isinstance(given, CutToken) else given, recent_steps, step
        )
    if step.kind in TERMINAL_KINDS:
        assert given
        summary = _("there should be no such iteration")
        return TraceMismatch(
            step.iteration + 1,
            None,
            round_for_json(given.value),
            summary,
            _explain_termination(search, step),
        )
    explanation = feedback.explain_new_cut(search, step, least_pruned)
    if given is None:
        return TraceMismatch(
            step.iteration, round_for_json(step.cut), None, _("it is missing"), explanation
        )
    summary = _("the cut is {expected}, not {given}").format(
        expected=format_cost(step.cut), given=given.text
    )
    return TraceMismatch(
        step.iteration, round_for_json(step.cut), round_for_json(given.value), summary, explanation
    )


def _describe_node_mismatch(
    search: Search[Any],
    notation: AnswerNotation,
    given: Any,
    recent_steps: list[Step[Any]],
    expected_step: Step[Any],
) -> TraceMismatch:
    last = recent_steps[0]
    expected = None
    if expected_step.kind is not VISIT:
        summary = _("it ends at {last}, with no visit to {given}")
    elif last.kind is ITERATION:
        summary = _("it begins with {expected}")
    elif given is None:
        summary = _("after {last} comes {expected}, which is missing")
    else:
        summary = _("after {last} comes {expected}, not {given}")
    sentences = []
    if given is not None:
        sentences.append(
            _explain_unexpected_node(search, notation, given, recent_steps, expected_step)
        )
    if expected_step.kind is VISIT:
        expected = notation.get_entry(expected_step.node)
        sentences.append(feedback.explain_cut_test(search, expected_step.node, expected_step.cut))
    names = {
        "last": format_node_name(search, last.node),
        "expected": format_node_name(search, expected_step.node),
    }
    if given is not None:
        names["given"] = notation.format_entry_name(given)
        given = notation.format_entry(given)
    summary = summary.format(**names)
    return TraceMismatch(last.iteration, expected, given, summary, " ".join(sentences))


def _explain_unexpected_node(
    search: Search[Any],
    notation: AnswerNotation,
    given: Any,
    recent_steps: list[Step[Any]],
    expected_step: Step[Any],
) -> str:
    last = recent_steps[0]
    if reason := notation.explain_invalid(given):
        return reason
    if last.kind is ITERATION:
        rule = _("Every iteration begins again from the start.")
        return f"{rule} {notation.describe_syntax()}".rstrip()
    if expected_step.kind is FOUND:
        return _explain_termination(search, expected_step)
    pending = (
        _find_pending_child(search, notation, given, expected_step)
        if expected_step.kind is VISIT
        else None
    )
    if pending and pending.f <= search.get_f_limit(expected_step.cut):
        if pending.parent is expected_step.node.parent:
            return feedback.explain_child_order(
                search, expected_step.node, pending, expected_step.cut
            )
        return _("{node} must wait: the search goes deeper before it goes back.").format(
            node=format_node_name(search, pending)
        )
    for step in recent_steps:
        if step.kind in (PRUNE, REPEAT) and notation.matches(given, step.node):
            if step.kind is REPEAT:
                return feedback.explain_transposition(search, step)
            return feedback.explain_cut_test(search, step.node, step.cut)
    if pending:
        return feedback.explain_cut_test(search, pending, expected_step.cut)
    if search.is_enumerable and any(notation.matches(given, node) for node in last.stack):
        return _("{node} is already on the stack, and going back to it is no visit.").format(
            node=notation.format_entry_name(given)
        )
    return _("No node on the stack has {node} still to try.").format(
        node=notation.format_entry_name(given)
    )


def _find_pending_child(
    search: Search[Any], notation: AnswerNotation, given: Any, expected_step: Step[Any]
) -> Node[Any] | None:
    """Return the deepest untried child of a stack node that matches `given`."""
    stack = expected_step.stack
    ancestors = {node.state for node in stack}
    for node in reversed(stack[1:]):
        ancestors.discard(node.state)
        for child in search.expander.iter_children(
            node.parent, node.child_index + 1, search.get_f_limit(expected_step.cut), ancestors
        ):
            if notation.matches(given, child):
                return child
    return None


def _explain_termination(search: Search[Any], last: Step[Any]) -> str:
    if last.kind is FOUND:
        template = _("{node} is a goal, so the search is over when it is visited.")
        return template.format(node=format_node_name(search, last.node))
    return _("The run ends with the iteration before, and finds no path.")
