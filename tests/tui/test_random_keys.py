"""Random keys, clicks and resizes across all screens. Nothing may crash or hang."""

import random
import string

import pytest
from textual import events

from idatui.examples import get_bundled_examples
from idatui.session import search_session
from idatui.tui.filters import TerminalCapabilities
from tests.tui.app_driver import create_key_event, open_tracer

NAMED_KEYS = (
    "space enter escape tab shift+tab backspace delete up down left right home end pageup pagedown"
)
CONTROL_KEYS = ["ctrl+" + letter for letter in "ukwnyogcp"]
# No slash, tilde or double dot can be typed, so every file written stays in the test's directory.
KEYS = [*string.ascii_lowercase, *"CHMATWLP0123456789[]+-?,é字", *CONTROL_KEYS]
KEYS += NAMED_KEYS.split() * 3
SIZES = [(80, 24), (80, 24), (160, 48), (120, 40), (64, 18), (40, 12), (41, 35), (200, 13), (9, 3)]
MOUSE_SEQUENCES = [
    [events.MouseDown, events.MouseUp],
    [events.MouseMove],
    [events.MouseScrollUp],
    [events.MouseScrollDown],
]


def create_random_events(rng, size):
    if rng.random() > 0.1:
        return [create_key_event(rng.choice(KEYS))]
    x = rng.randrange(size[0])
    y = rng.randrange(size[1])
    event_classes = rng.choice(MOUSE_SEQUENCES)
    return [event_class(None, x, y, 0, 0, 1, False, False, False) for event_class in event_classes]


@pytest.mark.parametrize("seed", range(12))
async def test_random_keys(seed, home_directory, monkeypatch):
    monkeypatch.setattr(search_session, "_SYNCHRONOUS_WORK_SECONDS", 0.002)
    directory = home_directory.joinpath(
        *"abcdefgh"
    )  # The load dialog can go up, and must stay in `home`.
    directory.mkdir(parents=True)
    monkeypatch.chdir(directory)
    rng = random.Random(seed)
    screen_names = set()
    example = list(get_bundled_examples())[-seed if seed < 7 else -2 * seed + 5]
    capabilities = TerminalCapabilities(is_ascii_only=seed % 2 == 1)
    async with open_tracer(example, capabilities=capabilities) as driver:
        monkeypatch.setattr(driver.app, "exit", lambda *args, **kwargs: None)
        size = (80, 24)
        for _burst_index in range(100):
            if rng.random() < 0.06:
                size = rng.choice(SIZES)
                await driver.resize(*size, wait=False)
            burst = [create_random_events(rng, size) for _index in range(rng.randint(1, 6))]
            await driver.send_events(*(event for group in burst for event in group), wait=False)
            screen_names.add(type(driver.app.screen).__name__)
        assert driver.app.is_running
    assert len(screen_names) >= 4
