"""Practice mode: a question before each step. Totals and later steps are hidden."""

from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size

from idatui.core.formatting import format_cost, format_count
from idatui.i18n import N_, _
from idatui.session.search_session import SearchSession
from idatui.teaching.frontier_quiz import create_quiz
from idatui.teaching.quiz import CUT, VERDICT
from idatui.tui import bindings
from idatui.tui.bindings import LEARNING
from idatui.tui.bindings import bind_key as bind
from idatui.tui.renderers.overlay import SearchOverlay
from idatui.tui.screens.base import MIN_TWO_COLUMN_WIDTH, ProblemScreen
from idatui.tui.segments import Line, make_line
from idatui.tui.theme import BOLD, DIM
from idatui.tui.widgets.counters import build_counter, join_counters
from idatui.tui.widgets.question_panel import Attempt, QuestionPanel, format_score
from idatui.tui.widgets.stack_table import StackTable

_MIN_QUESTION_HEIGHT = 10
_MIN_STACK_HEIGHT = 4
_MAX_CUT_LENGTH = 20
_MIN_WIDTH_FOR_ITERATION = 56


class QuizScreen(ProblemScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("space,enter,right", "advance_question", N_("next question"), N_("next"), LEARNING),
        bind("v", "pick_verdict(0)", N_("visit"), N_("visit"), LEARNING),
        bind("p", "pick_verdict(1)", N_("prune"), N_("prune"), LEARNING),
        bind("r", "pick_verdict(2)", N_("repeat"), N_("repeat"), LEARNING),
        bind("1", "pick_choice(0)", N_("answer at once"), N_("pick"), LEARNING, key_display="1-9"),
        *(bind(str(index + 1), f"pick_choice({index})") for index in range(1, 9)),
        bind("escape", "close", N_("end, and see the score"), N_("finish"), LEARNING),
        bind(
            "up,shift+tab",
            "move_selection(-1)",
            N_("choose an answer"),
            N_("choose"),
            LEARNING,
            key_display="↑↓",
        ),
        bind("down,tab", "move_selection(1)"),
        bind("enter", "submit_answer", N_("submit the answer"), N_("answer"), LEARNING),
        bind("t", "restart_quiz", N_("begin again"), N_("again"), LEARNING),
        bindings.ZOOM,
        *bindings.COMMON,
    ]

    _attempt: Attempt | None
    """None once the quiz is over."""

    def __init__(self, search_session: SearchSession[Any]) -> None:
        super().__init__()
        self._search_session = search_session
        self._question_panel = QuestionPanel()
        self._stack_table = StackTable()
        self._start_quiz()

    def _start_quiz(self) -> None:
        self._quiz = create_quiz(self._search_session.search)
        self._cursor = self._search_session.create_first_cursor()
        self._feedback = _("Trace it yourself: answer, and the search goes on.")
        self._load_question()

    def _load_question(self) -> None:
        question = self._quiz.question
        self._attempt = Attempt(question) if question else None
        while self._cursor.step.number < self._quiz.last_step.number:
            self._cursor.step_forward()
        if not question:
            self._feedback = self._quiz.describe_result()

    @property
    def _pending_attempt(self) -> Attempt | None:
        """The attempt, while it still accepts an answer."""
        return self._attempt if self._attempt and not self._attempt.is_wrong else None

    # View

    def compose_side_panel(self) -> ComposeResult:
        yield self._question_panel
        yield self._stack_table

    def update_layout(self, size: Size) -> None:
        # In a single column, the question takes the problem view's space.
        self.problem_view.display = size.width >= MIN_TWO_COLUMN_WIDTH
        self.problem_view.styles.width = self.get_problem_width(size)
        choice_count = len(self._attempt.question.choices) if self._attempt else 0
        height = max(_MIN_QUESTION_HEIGHT, choice_count + 4)
        has_frontier = self._cursor.search.capabilities.has_frontier
        has_stack = not has_frontier and size.height >= height + _MIN_STACK_HEIGHT
        self._stack_table.display = has_stack
        self._question_panel.styles.height = height if has_stack else "1fr"

    def update_side_panel(self) -> None:
        self._question_panel.show_attempt(self._quiz, self._attempt)
        document = self.session.document
        self._stack_table.show_stack(self._cursor, self.renderer, document, hide_pending=True)
        self.refresh_bindings()

    def create_overlay(self) -> SearchOverlay:
        node = None
        if attempt := self._attempt:
            node = attempt.question.node
            if attempt.selected_index is not None and self.renderer.SHOWS_ALL_STATES:
                node = attempt.question.choices[attempt.selected_index].node or node
        return SearchOverlay(
            self.session.document,
            self._cursor,
            search_session=self._search_session,
            question_node=node,
            hide_outcome=True,
        )

    def build_counters(self, width: int) -> Line:
        step = self._cursor.step
        score = format_score(self._quiz.correct_count.total(), self._quiz.question_count.total())
        counters = [make_line(_("Practice"), BOLD)]
        if self._cursor.search.capabilities.has_iterations:
            if width >= _MIN_WIDTH_FOR_ITERATION:
                counters.append(build_counter(_("Iteration"), format_count(step.iteration)))
            counters.append(build_counter(_("Cut"), format_cost(step.cut)))
        counters.append(build_counter(_("Right"), score))
        return join_counters(counters, width)

    def _get_rule(self) -> str:
        return self._pending_attempt.question.rule if self._pending_attempt else ""

    def get_explanation(self) -> str:
        """Return the feedback, or the rule if that is too long for the status line."""
        rule = self._get_rule()
        return rule if len(rule) > self.app.size.width - 2 else self._feedback

    def build_status(self, width: int) -> Line:
        if self._attempt and self._attempt.is_wrong:
            return make_line(_("Press space to go on."), BOLD)
        rule = self._get_rule()
        return make_line(rule, DIM) if len(rule) <= width else []

    # Input

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        question = self._pending_attempt.question if self._pending_attempt else None
        match action:
            case "advance_question":
                return self._attempt is not None and self._attempt.is_wrong
            case "restart_quiz":
                return self._attempt is None
            case "submit_answer":
                return question is not None
            case "move_selection" | "pick_choice":
                return bool(question and question.choices)
            case "pick_verdict" if question and question.topic == VERDICT:
                return parameters[0] in range(len(question.choices))
            case "pick_verdict":
                return False
        return super().check_action(action, parameters)

    def on_key(self, event: events.Key) -> None:
        attempt = self._pending_attempt
        if not attempt or attempt.question.topic != CUT:
            return
        if event.key == "backspace":
            attempt.typed_text = attempt.typed_text[:-1]
        elif event.character and event.character in "0123456789.,":
            attempt.typed_text = (attempt.typed_text + event.character)[:_MAX_CUT_LENGTH]

    def action_move_selection(self, distance: int) -> None:
        if attempt := self._pending_attempt:
            if attempt.selected_index is None:
                index = 0 if distance > 0 else -1
            else:
                index = attempt.selected_index + distance
            attempt.selected_index = index % len(attempt.question.choices)

    def action_pick_choice(self, index: int) -> None:
        attempt = self._pending_attempt
        if attempt and index < len(attempt.question.choices):
            attempt.selected_index = index
            self.action_submit_answer()

    def action_pick_verdict(self, index: int) -> None:
        self.action_pick_choice(index)

    def action_submit_answer(self) -> None:
        if not (attempt := self._pending_attempt):
            return
        answer = attempt.typed_text or attempt.selected_index
        if answer is None:
            return
        is_correct, explanation = self._quiz.submit_answer(answer)
        attempt.is_wrong = not is_correct
        self._feedback = f"{_('Right.') if is_correct else _('Wrong.')} {explanation}"
        if is_correct:
            self._quiz.advance_question()
            self._load_question()

    def action_advance_question(self) -> None:
        self._feedback = ""
        self._quiz.advance_question()
        self._load_question()

    def action_restart_quiz(self) -> None:
        self._start_quiz()

    def action_close(self) -> None:
        """Show the score first, if any question was answered."""
        if self._attempt and self._quiz.question_count:
            self._attempt = None
            self._feedback = ""
        else:
            self.dismiss()

    async def on_question_panel_choice_clicked(self, message: QuestionPanel.ChoiceClicked) -> None:
        await self.run_action(f"pick_choice({message.index})")

    def select_state(self, state: Any) -> None:
        choices = self._attempt.question.choices if self._attempt else []
        states = [choice.node.state for choice in choices if choice.node]
        if state in states:
            self.action_pick_choice(states.index(state))
