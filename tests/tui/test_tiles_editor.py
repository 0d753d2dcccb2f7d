import pytest

from tests.tui.app_driver import open_tracer


@pytest.fixture
def tiles_path(home_directory):
    path = home_directory / "mine.tiles"
    path.write_text("1 2 3\n4 0 5\n7 8 6\n")
    return path


def get_digits(driver, option):
    return driver.session.document.get_option(option).replace(" ", "")


@pytest.mark.parametrize(
    ("keys", "expected_start"),
    [
        ("left", "123450786"),
        ("left left", "123450786"),
        ("right", "123045786"),
        ("up", "123485706"),
        ("down", "103425786"),
        ("c", "123456780"),
        ("left up u", "123450786"),
        ("left up u y", "123456780"),
        ("x u", "123405786"),
        ("left e backspace", "123405786"),
    ],
)
async def test_keys_edit_the_start(tiles_path, keys, expected_start):
    async with open_tracer(tiles_path) as driver:
        await driver.press("e " + keys)
        assert get_digits(driver, "start") == expected_start


@pytest.mark.parametrize(
    "text", ["1 2 3 4 5 6 7 0 8", "123456708", "123/456/7_8", "1,2,3,4,5,6,7,0,8"]
)
async def test_the_start_can_be_typed(tiles_path, text):
    async with open_tracer(tiles_path) as driver:
        await driver.press("e s")
        assert "Cost 1" in await driver.submit_text(text)
        assert get_digits(driver, "start") == "123456708"


async def test_the_goal_can_be_typed_and_undone(tiles_path):
    async with open_tracer(tiles_path) as driver:
        await driver.press("e g")
        assert "Cost 1" in await driver.submit_text("123045786")
        assert get_digits(driver, "goal") == "123045786"
        assert "Cost 2" in await driver.press("u")


async def test_two_digit_tiles_can_be_typed(home_directory):
    (home_directory / "wide.tiles").write_text("1 2 3 4\n5 6 7 8\n9 10 11 0\n")
    async with open_tracer("wide.tiles") as driver:
        await driver.press("e s")
        assert "Cost 2" in await driver.submit_text("1 2 3 4 / 5 6 7 8 / 9 0 10 11")


async def test_an_invalid_state_keeps_the_prompt_open(tiles_path):
    async with open_tracer(tiles_path) as driver:
        await driver.press("e s")
        assert "8 missing" in await driver.submit_text("123456770")
        assert not driver.session.is_edited


async def test_an_unsolvable_start_is_explained(tiles_path):
    async with open_tracer(tiles_path) as driver:
        await driver.press("e s")
        assert "opposite parity" in await driver.press("2 1 3 4 5 6 7 8 0 enter", wait=False)
