import re
from itertools import product

import pytest

import idatui
from idatui.i18n import override_language
from idatui.teaching.quiz import CHILD, CUT, VERDICT, QuizSession
from tests.tui.app_driver import open_tracer

# The answers for the worked example: a number for a child, v or p for a verdict, and the cut.
FIRST_ITERATION_KEYS = "2 v 1 v 1 p p 2 p p 1 p p"
CORRECT_KEYS = FIRST_ITERATION_KEYS + " 7 enter 1 v 1 v 3 v 4 v 3 v 2 v 1 v"


def collapse_spaces(screen):
    return " ".join(screen.split())


@pytest.mark.parametrize(
    ("language", "expected_texts"),
    [
        (
            "en",
            [
                "Next child 12 of 12",
                "Visit or prune 15 of 15",
                "Next cut 1 of 1",
                "Visits: 11. Cuts: 5, 7.",
            ],
        ),
        (
            "es",
            [
                "Siguiente hijo 12 de 12",
                "Visitar o podar 15 de 15",
                "Próximo corte 1 de 1",
                "destino",
            ],
        ),
    ],
)
async def test_a_complete_quiz_reveals_no_later_step(language, expected_texts):
    with override_language(language):
        async with open_tracer(step=5) as driver:
            screen = await driver.press("t")
            for key in CORRECT_KEYS.split():
                assert not re.search(r"Step|Paso|waiting|esperan|→ 7|━", screen), screen
                screen = await driver.press(key)
            assert all(text in collapse_spaces(screen) for text in expected_texts), screen
            assert re.search("(Step 5 of|Paso 5 de) 23", await driver.press("escape"))


async def test_no_choice_is_preselected():
    async with open_tracer() as driver:
        screen = await driver.press("t enter")
        assert "Right 0 of 0" in screen
        assert not re.search(r"▶\d\)", screen)
        assert "[·]" not in screen
        assert "▶4) none" in await driver.press("up")
        assert "Right 1 of 1" in await driver.press("down tab enter")
        assert "Right 1 of 1" in await driver.press("enter")


async def test_a_click_answers():
    async with open_tracer() as driver:
        await driver.press("t")
        assert "Right 1 of 1" in await driver.click_text("2) (2,1)")
        assert "Right 2 of 2" in await driver.click_text("1) visit")
        start_x, start_y = driver.find_text("S→")
        current_x, _y = driver.find_text("@")
        assert "Right 3 of 3" in await driver.click(2 * current_x - start_x, start_y)


async def test_a_wrong_answer_is_explained_and_counted():
    async with open_tracer() as driver:
        screen = collapse_spaces(await driver.press("t 1"))
        assert "(2,1) comes before (3,0): its f = 1 + 4 = 5 is less than 1 + 5.10 = 6.10" in screen
        assert "Right 0 of 1" in await driver.press("2 v")  # Ignored until space is pressed.
        assert "f = 1 + 4 = 5 is within the cut of 5" in await driver.press("space p")
        await driver.press("space")
        assert "already on the stack" in await driver.click_text(") (2,0)")
        screen = await driver.press("enter v 1 p p 2 p p 1 p p 6 , 2 backspace 1 enter")
        assert "> 6,1" in screen
        assert "which rounds up to 7" in collapse_spaces(screen)
        screen = collapse_spaces(await driver.press("escape"))
        assert "Next child 3 of 5" in screen
        assert "Next cut 0 of 1" in screen
        assert "Right 0 of 0" in await driver.press("t")


async def test_an_invalid_cut_is_not_counted():
    async with open_tracer() as driver:
        screen = await driver.press(f"t {FIRST_ITERATION_KEYS} enter . . enter")
        assert "is not a number" in screen
        assert "Right 13 of 13" in screen


async def test_the_smallest_terminal_shows_the_question():
    async with open_tracer(size=(40, 12)) as driver:
        assert "Which child of (2,0)" in await driver.press("t")
        assert "→2) (2,1)" in await driver.press("4")


async def test_unsolvability_and_the_agenda_are_hidden():
    async with open_tracer("walled-off", style="agenda") as driver:
        assert "no path" in await driver.get_text()
        assert not re.search("no path|╭ Agenda", await driver.press("t"))


async def test_other_algorithms_are_rejected():
    async with open_tracer(algorithm="rbfs") as driver:
        assert "Practice is for IDA*" in await driver.press("t")


async def test_the_table_entry_is_shown_when_it_determines_the_verdict():
    async with open_tracer("lecture", repeats="table") as driver:
        await driver.press("t")
        assert "has nothing for it" in await driver.click_text(") A")
        await driver.press("p")
        await driver.click_text(") B")
        await driver.press("p p 8 enter")
        screen = await driver.click_text(") A")
        assert "A has g = 2" in screen
        assert "It has an old g = 2" in screen


@pytest.mark.parametrize("file", ["two-goals", "lecture", "eight-easy"])
def test_the_correct_answers_match_the_run_under_every_convention(file):
    conventions = product(
        ["f", "given", "name"], ["recursive", "agenda", "lifo"], ["path", "parent", "table"]
    )
    for order, style, repeats in conventions:
        search = idatui.load(file, order=order, style=style, repeats=repeats)
        steps = list(idatui.trace(search))
        quiz = QuizSession(search)
        while question := quiz.question:
            next_step = steps[quiz.last_step.number]
            correct_choices = [choice for choice in question.choices if not choice.feedback]
            if question.topic == CUT:
                assert quiz.submit_answer(f"{next_step.cut:.2f}")[0]
            elif question.topic == VERDICT:
                assert [choice.label for choice in correct_choices] == [next_step.kind]
                assert question.node.state == next_step.state
                quiz.submit_answer(0)
            else:
                assert question.topic == CHILD
                expected = None if next_step.kind == "backtrack" else next_step.state
                states = [choice.node and choice.node.state for choice in correct_choices]
                assert states == [expected]
            quiz.advance_question()
        tested_steps = [step for step in steps if step.kind in ("visit", "prune", "repeat")]
        assert quiz.question_count[VERDICT] == sum(step.node.depth > 0 for step in tested_steps)
        assert quiz.last_step.number == len(steps)
