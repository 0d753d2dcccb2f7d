"""Practice for the frontier algorithms: which open node is next, and what happens to each child."""

import math
from collections import deque
from collections.abc import Iterator
from random import Random
from typing import Any

from idatui.algorithms.frontier.search import get_frontier_counts
from idatui.core.formatting import format_cost, format_node_name, get_required_precision
from idatui.core.step import FOUND, OPEN, PRUNE, REOPEN, STOPPED, VISIT, Node, Step
from idatui.i18n import N_, _
from idatui.search import Search
from idatui.teaching import frontier_feedback as feedback
from idatui.teaching.quiz import QuizChoice, QuizQuestion, QuizSession

NEXT_NODE = N_("Next node")
CHILD_OUTCOME = N_("Open or discard")
_MAX_CHOICE_COUNT = 9

_OPEN = N_("open it")
_DISCARD = N_("discard it")
_REPLACE = N_("replace its open entry")
_REOPEN = N_("reopen it")
_STOP = N_("stop: it is a goal")
_OUTCOMES = frozendict(
    reopen=(_OPEN, _DISCARD, _REPLACE, _REOPEN),
    closed=(_OPEN, _DISCARD, _REPLACE),
    path=(_OPEN, _DISCARD),
    none=(_OPEN, _DISCARD),
)
"""The choices for each duplicate rule, in an order that does not depend on the answer."""
_EXPLANATIONS = frozendict(
    {
        _OPEN: N_("{node} joins the frontier."),
        _DISCARD: N_("{node} is discarded."),
        _REPLACE: N_("{node} replaces its older entry in the frontier."),
        _REOPEN: N_("{node} returns from the closed list to the frontier."),
        _STOP: N_("{node} is a goal, so the search is over when it is generated."),
    }
)


def create_quiz(search: Search[Any]) -> QuizSession:
    return FrontierQuizSession(search) if search.capabilities.has_frontier else QuizSession(search)


class FrontierQuizSession(QuizSession):
    TOPICS = (NEXT_NODE, CHILD_OUTCOME)

    def __init__(self, search: Search[Any]) -> None:
        self._stepper = search.create_stepper()
        self._opening_numbers: dict[Node[Any], int] = {}
        self._latest_g: dict[Any, float] = {}
        self._closed_states: set[Any] = set()
        super().__init__(search)

    def _describe_totals(self) -> str:
        return _("Visits: {visits}.").format(visits=self.last_step.visited)

    def _iter_questions(self) -> Iterator[QuizQuestion]:
        search = self._search
        children: deque[Node[Any]] = deque()  # Those of the current node that have no question yet.
        for step in self._stepper.iter_steps():
            node = step.node
            is_child_step = step.kind in (OPEN, REOPEN, PRUNE, FOUND)
            # A discarded child is no step, so it precedes the step of a later child or visit.
            while children and step.kind is not STOPPED:
                child = children.popleft()
                is_same_g = abs(child.g - node.g) <= search.tolerance
                if is_child_step and child.state == node.state and is_same_g:
                    yield self._create_child_question(child, _get_outcome(step))
                    break
                yield self._create_child_question(child, _DISCARD)
            if step.kind is VISIT:
                if get_frontier_counts(step).open_count:
                    yield self._create_next_node_question(step)
                self._closed_states.add(node.state)
                if not search.problem.is_goal(node.state):
                    move_count = len(search.expander.get_moves(node, math.inf))
                    children.extend(
                        search.expander.create_child(node, index, math.inf)
                        for index in range(move_count)
                    )
            elif step.kind in (OPEN, REOPEN):
                self._opening_numbers[node] = len(self._opening_numbers) + 1
                self._latest_g[node.state] = node.g
                self._closed_states.discard(node.state)
            self.last_step = step

    def _create_next_node_question(self, step: Step[Any]) -> QuizQuestion:
        search = self._search
        first = step.node
        choices = [
            QuizChoice(
                f"#{self._opening_numbers[node]} {format_node_name(search, node)}",
                "" if node is first else feedback.explain_precedence(search, first, node),
                node,
            )
            for node in [first, *self._stepper.peek_frontier(_MAX_CHOICE_COUNT - 1)]
        ]
        # The seed makes a session reproducible.
        Random(f"{step.number} {[choice.label for choice in choices]}").shuffle(choices)
        return QuizQuestion(
            NEXT_NODE,
            _("Which open node is visited next? # is the order of opening."),
            feedback.explain_first_node(search, first),
            choices,
            rule=feedback.describe_visit_order(search),
        )

    def _create_child_question(self, child: Node[Any], outcome: str) -> QuizQuestion:
        search = self._search
        name = format_node_name(search, child)
        rule = feedback.describe_duplicate_rule(search)
        explanation = _(_EXPLANATIONS[outcome]).format(node=name)
        if child.h == math.inf and outcome == _DISCARD:
            explanation = _("Prune {node}: its h is infinite, so no goal can be reached from it.")
            explanation = explanation.format(node=name)
        elif outcome != _STOP and child.state in self._latest_g:
            explanation += " " + rule
        elif outcome == _OPEN and search.problem.is_goal(child.state):
            explanation += " " + _("A goal ends the search only when it is visited.")
        outcomes = [*_OUTCOMES[search.settings.duplicates]]
        if search.settings.goal_test == "generation":
            outcomes.append(_STOP)
        choices = [QuizChoice(_(item), "" if item == outcome else explanation) for item in outcomes]
        text = self._describe_child(child)
        return QuizQuestion(CHILD_OUTCOME, text, explanation, choices, node=child, rule=rule)

    def _describe_child(self, child: Node[Any]) -> str:
        search = self._search
        assert child.parent
        old_g = self._latest_g.get(child.state, child.g)
        precision = get_required_precision(child.g, old_g)
        template = _("{parent} generates {node}, with g = {g}.")
        if search.capabilities.uses_heuristic:
            template = _("{parent} generates {node}, with g = {g} and h = {h}.")
        if search.is_tree_search:
            if any(node.state == child.state for node in child.parent.get_path()):
                template += " " + _("It repeats an ancestor.")
        elif child.state in self._closed_states:
            template += " " + _("It is closed, with g = {old_g}.")
        elif child.state in self._latest_g:
            template += " " + _("It is open, with g = {old_g}.")
        return template.format(
            parent=format_node_name(search, child.parent),
            node=format_node_name(search, child),
            g=format_cost(child.g, precision),
            h=format_cost(child.h, precision),
            old_g=format_cost(old_g, precision),
        )


def _get_outcome(step: Step[Any]) -> str:
    if step.kind is OPEN:
        return _OPEN if get_frontier_counts(step).previous_g is None else _REPLACE
    return {REOPEN: _REOPEN, PRUNE: _DISCARD, FOUND: _STOP}[step.kind]
