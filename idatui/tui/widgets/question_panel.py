"""The panel that shows a practice question with the answer in progress, or the score."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Size
from textual.message import Message

from idatui.core.formatting import format_cost, get_required_precision
from idatui.i18n import _
from idatui.teaching.quiz import CUT, QuizChoice, QuizQuestion, QuizSession
from idatui.tui.segments import (
    Line,
    format_columns,
    get_visible_range,
    indent_line,
    make_line,
    truncate_text,
    wrap_text,
)
from idatui.tui.theme import ALERT, BOLD, GOOD, SELECTED
from idatui.tui.widgets.panel import CONTENT_OFFSET, Panel

_MAX_PRUNED_VALUE_COUNT = 12
_NUMBERED_CHOICE_COUNT = 9


@dataclass
class Attempt:
    """A question and the user's answer so far."""

    question: QuizQuestion
    selected_index: int | None = None
    """None until the user selects a choice, since a default would be a hint."""
    typed_text: str = ""
    is_wrong: bool = False
    """Whether a wrong answer was submitted, and the correction is on screen."""


class QuestionPanel(Panel):
    @dataclass
    class ChoiceClicked(Message):
        index: int

    _quiz: QuizSession | None = None
    _attempt: Attempt | None = None

    def show_attempt(self, quiz: QuizSession, attempt: Attempt | None) -> None:
        """Show `attempt`, or the score of `quiz` if it is None."""
        self._quiz = quiz
        self._attempt = attempt
        self.update_lines()

    def build_title(self, width: int) -> Line:
        return make_line(_(self._attempt.question.topic) if self._attempt else _("Score"), BOLD)

    def build_content(self, size: Size) -> list[Line]:
        size -= (2, 0)
        if not self._attempt:
            lines = _build_score_table(self._quiz) if self._quiz else []
        elif self._attempt.question.topic == CUT:
            lines = _build_cut_question(self._attempt, size)
        else:
            lines, indexes = _lay_out_choices(self._attempt, size)
            lines += _build_choices(self._attempt, indexes, size.width)
        return [indent_line(line) for line in lines]

    def on_click(self, event: events.Click) -> None:
        if self._attempt:
            header, indexes = _lay_out_choices(self._attempt, self.inner_size - (2, 0))
            index = indexes.start + event.y - CONTENT_OFFSET.y - len(header)
            if index in indexes:
                self.post_message(self.ChoiceClicked(index))


def format_score(correct_count: int, question_count: int) -> str:
    return _("{right} of {asked}").format(right=correct_count, asked=question_count)


def _build_score_table(quiz: QuizSession) -> list[Line]:
    table = [
        [_(topic), format_score(quiz.correct_count[topic], quiz.question_count[topic])]
        for topic in quiz.TOPICS
    ]
    total = format_score(quiz.correct_count.total(), quiz.question_count.total())
    *rows, total_row = format_columns([*table, [_("In all"), total]], "<>")
    return [*map(make_line, rows), make_line(total_row, BOLD)]


def _lay_out_choices(attempt: Attempt, size: Size) -> tuple[list[Line], range]:
    """Return the lines above the choices, and the indexes of the visible choices."""
    choice_count = len(attempt.question.choices)
    max_line_count = max(2, size.height - choice_count - 1)
    header = wrap_text(attempt.question.text, size.width, BOLD, max_lines=max_line_count)
    if len(header) + choice_count < size.height:
        header.append([])
    height = max(1, size.height - len(header))
    index = attempt.selected_index or 0
    if attempt.is_wrong:  # Scroll to the correct choice.
        index = [choice.feedback for choice in attempt.question.choices].index("")
    return header, get_visible_range(choice_count, index, height)


def _build_choices(attempt: Attempt, indexes: range, width: int) -> list[Line]:
    choices = attempt.question.choices
    labels = _format_choices(choices, width - 6)
    lines = []
    for index in indexes:
        marker = " "
        style = None
        if attempt.is_wrong and not choices[index].feedback:
            marker = "→"
            style = GOOD
        elif index == attempt.selected_index:
            marker = "×" if attempt.is_wrong else "▶"
            style = ALERT if attempt.is_wrong else SELECTED
        number = f"{index + 1})" if index < _NUMBERED_CHOICE_COUNT else ""
        text = f"{marker}{number:2} {labels[index]}"
        if index == indexes[-1] < len(choices) - 1:
            text += " ↓"
        lines.append(make_line(truncate_text(text.ljust(width), width), style))
    return lines


def _format_choices(choices: list[QuizChoice], width: int) -> list[str]:
    """Return a row for each choice. The children precede the others, and show their g and h."""
    nodes = [choice.node for choice in choices if choice.node]
    precision = get_required_precision(*(node.f for node in nodes))
    costs = [
        [f"g={format_cost(node.g, precision)}", f"h={format_cost(node.h, precision)}"]
        for node in nodes
    ]
    cost_rows = format_columns(costs, "<<")
    label_width = max(4, width - 2 - max(map(len, cost_rows), default=0))
    rows = [
        [truncate_text(choice.label, label_width), cost_row]
        for choice, cost_row in zip(choices, cost_rows, strict=False)
    ]
    return [*format_columns(rows, "<<"), *(choice.label for choice in choices[len(nodes) :])]


def _build_cut_question(attempt: Attempt, size: Size) -> list[Line]:
    lines = wrap_text(attempt.question.text, size.width, BOLD, max_lines=2)
    lines += _build_pruned_values(attempt.question.pruned, size - (0, len(lines) + 1))
    if len(lines) + 1 < size.height:
        lines.append([])
    field = make_line("> " + attempt.typed_text, ALERT if attempt.is_wrong else None)
    return [*lines, field + make_line(" ", SELECTED)]


def _build_pruned_values(values: list[float], size: Size) -> list[Line]:
    """List `values` in their given order, omitting the greatest until they fit `size`."""
    for count in range(_MAX_PRUNED_VALUE_COUNT, 0, -1):
        smallest = sorted(values)[:count]
        precision = get_required_precision(*smallest)
        text = ", ".join(format_cost(value, precision) for value in values if value in smallest)
        lines = wrap_text(_("f values pruned: {values}").format(values=text), size.width)
        if len(lines) <= size.height:
            break
    return lines
