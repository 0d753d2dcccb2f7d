from idatui.analysis import comparison
from idatui.documents.document import Document
from tests.domains.test_user_problem import JUGS
from tests.pty_process import PtyProcess
from tests.tui.app_driver import open_tracer


async def test_tiles_show_the_move_and_the_shares_of_h():
    async with open_tracer("korf-55", step=400_000) as driver:
        await driver.press()
        screen = await driver.press("left space")
        assert all(
            expected_texts in screen
            for expected_texts in ("Step 400,000 of", "shares add up to", "]+")
        )
        assert "needs a map" in await driver.press("i")
        assert "conflicts" in await driver.press("H H H")


async def test_sliding_shuffling_and_writing(home_directory):
    async with open_tracer("eight-easy") as driver:
        assert "Cost 2" in await driver.press("e c right down")
        await driver.press("x u e w enter")
    assert (home_directory / "eight-easy.tiles").read_text().split()[-9:] == list("123406758")


async def test_a_cube_is_unfolded_and_its_scramble_can_be_typed():
    async with open_tracer("pocket-cube") as driver:
        assert "Cost 1" in await driver.press("e " + "backspace " * 14)
        screen = await driver.press("escape end")
        assert "L L F F R R B B" in " ".join(screen.split())


async def test_planning_shows_what_the_action_changed():
    async with open_tracer("ferry") as driver:
        screen = await driver.press("end")
        assert all(
            fact in screen for fact in ("+* at blue north", "-  aboard blue", "*  at red south")
        )
        assert "its own file" in await driver.press("w")


async def test_comparison_contrasts_memory_use(monkeypatch):
    get_all_variants = Document.get_variants

    def get_fast_variants(document, option_name):
        variants = get_all_variants(document, option_name)
        return {name: variants[name] for name in ("ida", "astar")}

    monkeypatch.setattr(Document, "get_variants", get_fast_variants)
    monkeypatch.setattr(comparison, "IMPLICIT_TIMEOUT_SECONDS", 3600)
    async with open_tracer("eight-hardest") as driver:
        screen = " ".join((await driver.press("x")).split())
        assert "A* makes" in screen
        assert "holds 32" in screen


async def test_open_dialog_never_runs_python(home_directory):
    (home_directory / "a.py").write_text("open('ran', 'w')")
    async with open_tracer() as driver:
        await driver.press("l")
        assert "only when it is named" in await driver.submit_text("a.py")
    assert not (home_directory / "ran").exists()


def test_error_in_user_code_does_not_crash_the_app(home_directory):
    for old, new, expected_text in [
        ("zip(state, (4, 3)", "zip(state, (4,)", "ValueError"),
        ("return state[0] == 2", "return 1 / (3 - state[1]) < 0", "jugs.py:15: ZeroDivisionError"),
    ]:
        (home_directory / "jugs.py").write_text(JUGS.replace(old, new))
        with PtyProcess("jugs.py", home_directory=home_directory) as terminal:
            terminal.wait_for_text("A mistake in the problem", expected_text)
            terminal.send_keys(" rxs", "ctrl+c", "l", "enter")
            terminal.wait_for_text("Step 1 of 23")


async def test_planning_shows_negative_goals(home_directory):
    (home_directory / "domain.pddl").write_text(
        "(define (domain d) (:predicates (locked)) (:action unlock :effect (not (locked))))"
    )
    (home_directory / "door.pddl").write_text(
        "(define (problem p) (:domain d) (:init (locked)) (:goal (not (locked))))"
    )
    async with open_tracer("door.pddl") as driver:
        assert "?  not locked" in await driver.press("home")
        assert "*  not locked" in await driver.press("end")
