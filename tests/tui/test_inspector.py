"""The inspector and the heuristic audit."""

from tests.tui.app_driver import open_tracer


def collapse_spaces(screen):
    return " ".join(screen.split())


async def test_the_inspector_compares_h_with_the_true_cost():
    async with open_tracer(step=8) as driver:
        await driver.press("home i")
        screen = collapse_spaces(await driver.press("right"))
        assert (
            "At (2,1), h = 4 falls short of the true cost, 6. Iteration 1 visits it once." in screen
        )
        assert "h = 1 is exactly the true cost" in await driver.press("right right right")
        assert "never visits it" in driver.text
        assert "Step 1 of 23" in await driver.press("i")


async def test_the_inspector_shows_the_stack_depth_in_a_graph():
    async with open_tracer("romania", step=9) as driver:
        screen = collapse_spaces(await driver.press("i"))
        assert "At Sibiu, h = 253 falls short of the true cost, 278" in screen
        assert "on the stack at depth 1" in screen


async def test_a_click_in_the_tracer_inspects_that_cell():
    async with open_tracer() as driver:
        assert "Cell (2,5)" in await driver.click_text("G  ")


async def test_the_inspector_toggles_a_breakpoint_except_on_a_wall():
    async with open_tracer() as driver:
        assert "Breakpoint set" in await driver.press("i right right b")
        assert "wall" in await driver.press("right b")
        assert driver.session.breakpoints.states == {(2, 2)}
        await driver.press("escape c")
        assert driver.session.search_session.cursor.step.state == (2, 2)
        await driver.press("i space")
        assert not driver.session.breakpoints.states


async def test_the_inspector_needs_an_enumerable_problem():
    async with open_tracer("eight-easy") as driver:
        assert "needs a map of all the states" in await driver.press("i")


async def test_the_audit_follows_the_heuristic():
    async with open_tracer("inconsistent") as driver:
        screen = await driver.press("d")
        assert all(text in screen for text in ("Admissible", "Not consistent", "/A(5)"))
        screen = await driver.press("h")
        assert "Consistent: no move" in screen
        assert "Violations" not in screen
        assert "Step 1" in await driver.press("d")


async def test_a_violation_is_selected_by_key_or_click():
    async with open_tracer("overestimate") as driver:
        assert "At (1,0), h is 2, but the true cost is 1.41" in await driver.press("d")
        assert "At (1,5), h is 5" in await driver.press("down down")
        assert "At (2,2), h is 3" in await driver.click_text("^ (2,2)")
        assert "At (4,6), h is 9" in await driver.click_text("S^")
        assert "31 of 31" in await driver.press("pagedown pagedown pagedown")
        assert "21 of 31" in await driver.press("pageup")
