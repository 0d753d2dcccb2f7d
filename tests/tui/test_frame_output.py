"""The frame buffer and the frame limiter."""

import random

import pyte
import pytest

from idatui.tui import frame_limiter
from idatui.tui.frame_buffer import FrameBuffer
from idatui.tui.frame_limiter import FrameLimiter, OutputRateLimiter

WIDTH = 24
HEIGHT = 4


def create_random_row(rng):
    """Return a full row in Textual's format. Every token is two cells wide."""
    tokens = rng.choices(["  ", "ab", "│·", "字", "e\u0301x"], [9, 3, 2, 1, 1], k=WIDTH // 2 - 1)
    tokens.insert(rng.choice([0, len(tokens)]), " ")
    styles = rng.choices(["", "1", "30;46"], [6, 1, 1], k=len(tokens))
    runs = [
        f"\x1b[{style}m{text}\x1b[0m" if style else text
        for style, text in zip(styles, tokens, strict=True)
    ]
    return "".join(runs) + " "


def get_cells(screen):
    return [[screen.buffer[y][x] for x in range(WIDTH)] for y in range(HEIGHT)]


@pytest.mark.parametrize("seed", range(5))
def test_minimized_output_draws_the_same_screen(seed):
    rng = random.Random(seed)
    frame_buffer = FrameBuffer()
    frame_buffer.resize(WIDTH, HEIGHT)
    expected = pyte.Screen(WIDTH, HEIGHT)
    actual = pyte.Screen(WIDTH, HEIGHT)
    for _frame_index in range(100):
        rows = rng.sample(range(HEIGHT), rng.randint(1, HEIGHT))
        frame = "".join(f"\x1b[{y + 1};1H{create_random_row(rng)}" for y in rows)
        pyte.Stream(expected).feed(frame)
        pyte.Stream(actual).feed(frame_buffer.minimize_output(frame))
        assert get_cells(actual) == get_cells(expected)
        assert frame_buffer.minimize_output(frame) == ""


def test_only_changed_cells_are_sent_until_invalidation():
    frame_buffer = FrameBuffer()
    frame_buffer.resize(WIDTH, HEIGHT)
    frame_buffer.minimize_output("\x1b[2;1HStep 14 of 23")
    assert frame_buffer.minimize_output("\x1b[2;1HStep 15 of 23") == "\x1b[2;7H5"
    frame_buffer.invalidate()
    assert frame_buffer.minimize_output("\x1b[2;1HStep 15 of 23") == "\x1b[2;1HStep 15 of 23"
    assert frame_buffer.minimize_output("\x1b[?25l") == "\x1b[?25l"


@pytest.fixture
def clock(monkeypatch):
    """A list whose only element is the limiter's current time."""
    now = [100.0]
    monkeypatch.setattr(frame_limiter, "monotonic", lambda: now[0])
    return now


@pytest.mark.parametrize("is_key_held", [False, True])
def test_frames_stay_within_the_connection_rate(clock, is_key_held):
    output = OutputRateLimiter()
    limiter = FrameLimiter(output)
    frame_size = 5000
    frame_count = 0
    for _tick in range(1000):  # Ten seconds.
        clock[0] += 0.01
        limiter.needs_redraw = True
        if is_key_held:
            limiter.record_input()
        if limiter.get_timeout() == 0:
            limiter.record_frame()
            output.enqueue_bytes(bytes(frame_size))
            output.unsent.clear()
            frame_count += 1
    assert frame_count * frame_size / 10 == pytest.approx(27_000, rel=0.1)


def test_single_key_is_answered_despite_a_backlog(clock):
    output = OutputRateLimiter()
    limiter = FrameLimiter(output)
    output.enqueue_bytes(bytes(50_000))
    output.unsent.clear()
    assert limiter.get_timeout() is None
    limiter.record_input()
    assert limiter.get_timeout() == 0
