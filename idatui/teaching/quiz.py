"""A practice session: a run with a question before each step that has alternatives."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import Any, ClassVar, NamedTuple

from idatui.algorithms.ida.search import iter_run_steps
from idatui.core.formatting import format_cost, format_node_name, get_required_precision
from idatui.core.step import BACKTRACK, FOUND, ITERATION, PRUNE, REPEAT, VISIT, Node, Step
from idatui.errors import InputError, quote_value
from idatui.i18n import N_, _
from idatui.options import parse_number
from idatui.search import Search
from idatui.teaching import feedback
from idatui.teaching.answers.model import CutToken

CHILD = N_("Next child")
VERDICT = N_("Visit or prune")
CUT = N_("Next cut")
_MAX_CHOICE_COUNT = 20
_ORDER_RULES = frozendict(f=N_("by least f"), given=N_("in the given order"), name=N_("by name"))
_STYLE_RULES = frozendict(
    recursive=N_("Children are tried {order}."),
    agenda=N_("First those over the cut, then the rest; each {order}."),
    lifo=N_("First those over the cut, {order}; then the rest, in reverse."),
)
_ROUNDING_RULES = frozendict(
    {
        "ceil": N_("Cuts are rounded up to a whole number."),
        "plus-one": N_("Each cut is the one before plus 1."),
    }
)


class QuizChoice(NamedTuple):
    label: str
    feedback: str
    """Why the choice is wrong; empty if it is correct."""
    node: Node[Any] | None = None


@dataclass(frozen=True)
class QuizQuestion:
    topic: str
    text: str
    explanation: str
    """Shown after a correct answer. It does not reveal the answer to a later question."""
    choices: list[QuizChoice] = field(default_factory=list)
    """Shuffled children and then backtrack; or visit, prune and repeat, always in that order."""
    cut: float | None = None
    """The expected answer, for the topic `CUT`."""
    node: Node[Any] | None = None
    """The subject of the question."""
    rule: str = ""
    """The convention that determines the answer."""
    pruned: list[float] = field(default_factory=list)
    """The f values from which the next cut is computed."""


class QuizSession:
    TOPICS: ClassVar[tuple[str, ...]] = (CHILD, VERDICT, CUT)

    def __init__(self, search: Search[Any]) -> None:
        if not (search.capabilities.is_cost_bounded or search.capabilities.has_frontier):
            raise InputError(
                _("Practice is for IDA* and the frontier algorithms; a changes the algorithm.")
            )
        self._search = search
        self.question_count = Counter[str]()
        self.correct_count = Counter[str]()
        self.last_step = search.create_first_step()
        """The last step that may be shown without revealing an answer."""
        self._cuts = [self.last_step.cut]
        self._questions = self._iter_questions()
        self.question = next(self._questions, None)

    def submit_answer(self, given: int | str) -> tuple[bool, str]:
        """Grade a choice index or a typed cut. Return whether it is correct, and the feedback."""
        question = self.question
        assert question
        if isinstance(given, int):
            error = question.choices[given].feedback
        elif parse_number(given.strip().replace(",", ".")) is None:
            raise InputError(_("{value} is not a number").format(value=quote_value(given)))
        else:
            assert question.cut is not None
            is_correct = CutToken(given.strip()).matches(question.cut, self._search.tolerance)
            error = "" if is_correct else question.explanation
        self.question_count[question.topic] += 1
        self.correct_count[question.topic] += not error
        return not error, error or question.explanation

    def advance_question(self) -> None:
        self.question = next(self._questions, None)

    def describe_result(self) -> str:
        step = self.last_step
        template = _("{node} is a goal, so the search is over.")
        if step.kind is not FOUND:
            template = _("The search ends with no path.")
        name = format_node_name(self._search, step.node)
        return f"{template.format(node=name)} {self._describe_totals()}"

    def _describe_totals(self) -> str:
        cuts = ", ".join(map(format_cost, self._cuts))
        return _("Visits: {visits}. Cuts: {cuts}.").format(visits=self.last_step.visited, cuts=cuts)

    def _iter_questions(self) -> Iterator[QuizQuestion]:
        search = self._search
        pruned: dict[float, Node[Any]] = {}  # The first node pruned at each f in this iteration.
        table: dict[Any, Step[Any]] = {}  # The step that stored each transposition table entry.
        for previous, step in pairwise(iter_run_steps(search)):
            if step.kind is ITERATION:
                yield _create_cut_question(search, step, pruned)
                pruned = {}
                self._cuts.append(step.cut)
            elif previous.top and step.kind in (VISIT, PRUNE, REPEAT, BACKTRACK):
                if question := _create_child_question(search, previous, step):
                    yield question
                if step.kind is not BACKTRACK:
                    yield _create_verdict_question(search, step, table.get(step.state))
            if step.kind in (VISIT, PRUNE) and search.settings.repeats == "table":
                table[step.state] = step
            if step.kind is PRUNE:
                pruned.setdefault(round(step.node.f, 9), step.node)
            self.last_step = step


def _create_cut_question(
    search: Search[Any], step: Step[Any], pruned: dict[float, Node[Any]]
) -> QuizQuestion:
    rule = _ROUNDING_RULES.get(search.settings.rounding)
    return QuizQuestion(
        CUT,
        _("Type the next cut."),
        feedback.explain_new_cut(search, step, pruned[min(pruned)]),
        cut=step.cut,
        rule=_(rule) if rule else "",
        pruned=list(pruned),
    )


def _create_child_question(
    search: Search[Any], previous: Step[Any], step: Step[Any]
) -> QuizQuestion | None:
    """Return None if no child would be a wrong answer."""
    parent = previous.top
    assert parent
    choices = _create_child_choices(search, previous, step)
    if not any(choice.feedback for choice in choices):
        return None
    rule = _describe_child_order(search, [choice.node for choice in choices if choice.node])
    # The given order often is the search order. The seed makes a session reproducible.
    f_values = [choice.node and choice.node.f for choice in choices]
    Random(f"{step.number} {f_values}").shuffle(choices)
    parent_name = format_node_name(search, parent)
    error = ""
    if step.kind is not BACKTRACK:
        error = _("{node} has still to try {child}, whatever its f.")
        error = error.format(node=parent_name, child=format_node_name(search, step.node))
    choices.append(QuizChoice(_("none: backtrack"), error))
    answer = next(choice.label for choice in choices if not choice.feedback)
    return QuizQuestion(
        CHILD,
        _("Which child of {node} comes next?").format(node=parent_name),
        _("The answer was {answer}.").format(answer=answer),
        choices,
        node=parent,
        rule=rule,
    )


def _create_child_choices(
    search: Search[Any], previous: Step[Any], step: Step[Any]
) -> list[QuizChoice]:
    """Return a choice for each remaining child of `previous.top`, in the given order."""
    parent = previous.top
    assert parent
    limit = search.get_f_limit(previous.cut)
    on_stack = {node.state for node in previous.stack}
    remaining = search.expander.iter_children(parent, previous.next_child_index, limit, on_stack)
    allowed = {child.child_index for child in remaining}
    states = [state for state, _cost in search.problem.successors(parent.state)]
    indexes = sorted(allowed)[:_MAX_CHOICE_COUNT]
    # Excluded children are offered only with the first child, which shortens the session.
    if not previous.next_child_index:
        excluded = [index for index in range(len(states)) if index not in allowed]
        indexes += excluded[:_MAX_CHOICE_COUNT]
    children = [search.expander.create_child(parent, index, limit) for index in sorted(indexes)]
    choices = []
    for child in sorted(children, key=lambda child: states.index(child.state)):
        if step.kind is BACKTRACK or child.child_index not in allowed:
            error = feedback.explain_stack_duplicate(search, child)
        elif child.child_index != step.node.child_index:
            error = feedback.explain_child_order(search, step.node, child, step.cut)
        else:
            error = ""
        choices.append(QuizChoice(format_node_name(search, child), error, child))
    return choices


def _describe_child_order(search: Search[Any], children: list[Node[Any]]) -> str:
    """State the rule, and the given order of those `children` whose order it determines."""
    order = search.settings.order
    rule = _(_STYLE_RULES[search.settings.style]).format(order=_(_ORDER_RULES[order]))
    template = _("Given order: {nodes}.")
    if order == "f":
        template = _("Order of ties: {nodes}.")
        f_counts = Counter(round(child.f, 9) for child in children)
        children = [child for child in children if f_counts[round(child.f, 9)] > 1]
    if order == "name" or len(children) < 2:
        return rule
    names = ", ".join(format_node_name(search, child) for child in children)
    return f"{rule} {template.format(nodes=names)}"


def _create_verdict_question(
    search: Search[Any], step: Step[Any], stored: Step[Any] | None
) -> QuizQuestion:
    node = step.node
    labels = {VISIT: _("visit"), PRUNE: _("prune")}
    rule = ""
    if search.settings.repeats == "table":
        labels[REPEAT] = _("repeat")
        rule = _("The table is checked first, and has nothing for it.")
    if stored:
        if stored.iteration == step.iteration:
            rule = _(
                "The table is checked first. It has g = {g}, and rejects a g that is not less."
            )
        else:
            rule = _("The table is checked first. It has an old g = {g}, and rejects a greater g.")
        precision = get_required_precision(stored.node.g, node.g)
        rule = rule.format(g=format_cost(stored.node.g, precision))
    if step.kind is REPEAT:
        explanation = feedback.explain_transposition(search, step)
    else:
        explanation = feedback.explain_cut_test(search, node, step.cut)
    choices = [
        QuizChoice(label, "" if kind is step.kind else explanation)
        for kind, label in labels.items()
    ]
    precision = get_required_precision(node.f, step.cut)
    text = _("{node} has g = {g} and h = {h}, and the cut is {cut}.").format(
        node=format_node_name(search, node),
        g=format_cost(node.g, precision),
        h=format_cost(node.h, precision),
        cut=format_cost(step.cut, precision),
    )
    return QuizQuestion(VERDICT, text, explanation, choices, node=node, rule=rule)
