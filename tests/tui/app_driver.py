"""Drives the real app through Pilot, and reads its output with a terminal emulator."""

import asyncio
from contextlib import asynccontextmanager

import pyte
from textual import events
from textual.binding import Binding
from textual.drivers.headless_driver import HeadlessDriver
from textual.geometry import Size
from textual.keys import key_to_character

from idatui.loading import find_file, read_file
from idatui.tui.app import TracerApp
from tests.pty_process import Screen


class RecordingDriver(HeadlessDriver):
    """Appends the app's output to `app.recorded_output`."""

    @property
    def is_headless(self):
        return False

    def write(self, data):
        self._app.recorded_output.append(data)


def create_key_event(key):
    """Return the event for a character or a Textual key name."""
    name = "comma" if key == "," else key.replace(" ", "space")
    (binding,) = Binding.make_bindings([Binding(name, "")])
    character = key if len(key) == 1 else key_to_character(key)
    return events.Key(binding.key, " " if key == "space" else character)


class AppDriver:
    """Each coroutine waits until the app is idle, and returns the text on the screen."""

    def __init__(self, app, pilot, size):
        self.app = app
        self.pilot = pilot
        self.session = app.session
        self.terminal = Screen(*size)
        self._stream = pyte.Stream(self.terminal)

    async def press(self, keys="", *, wait=True):
        """Send space-separated `keys` in one burst. With `wait=False`, jobs may still run."""
        return await self.send_events(*map(create_key_event, keys.split()), wait=wait)

    async def type_text(self, text):
        return await self.send_events(*map(create_key_event, text))

    async def submit_text(self, text):
        return await self.send_events(*map(create_key_event, [*text, "enter"]))

    async def paste_text(self, text):
        return await self.send_events(events.Paste(text))

    async def send_mouse(self, event_class, x, y):
        """Send one mouse event, such as `events.MouseMove`, with the left button down."""
        return await self.send_events(event_class(None, x, y, 0, 0, 1, False, False, False))

    async def click(self, x, y):
        await self.send_mouse(events.MouseDown, x, y)
        return await self.send_mouse(events.MouseUp, x, y)

    async def click_text(self, text):
        return await self.click(*self.find_text(text))

    async def resize(self, width, height, *, wait=True):
        self.terminal.resize(height, width)
        size = Size(width, height)
        self.app.post_message(events.Resize(size, size))
        await self.pilot.pause(0.03)  # Textual debounces resizing.
        return await self.get_text(wait=wait)

    async def send_events(self, *input_events, wait=True):
        for event in input_events:
            self.app.post_message(event)
        return await self.get_text(wait=wait)

    async def get_text(self, *, wait=True):
        quiet_round_count = 0
        while quiet_round_count < 2 and self.app.is_running and self.app.return_code is None:
            await self.pilot.pause(0)
            has_work = self.session.get_idle_timeout() is not None
            if self.app.is_view_current and not (wait and has_work):
                quiet_round_count += 1
            else:
                quiet_round_count = 0
                await asyncio.sleep(0.002)
            if self.app.recorded_output:
                self._stream.feed("".join(self.app.recorded_output))
                self.app.recorded_output.clear()
                if not has_work:
                    quiet_round_count = 0
            if has_work and not wait and not self.app.has_pending_input:
                self.app.draw_frame()
                await self.pilot.pause(0)
                await self.pilot.pause(0)
                self._stream.feed("".join(self.app.recorded_output))
                self.app.recorded_output.clear()
                break
        return self.text

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.terminal.display)

    def find_text(self, text):
        """Return the x and y of the first occurrence of `text`."""
        for y, line in enumerate(self.terminal.display):
            if text in line:
                return line.index(text), y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def get_style_at(self, x, y):
        """Return the style of a cell as words, such as "bold black on cyan"."""
        cell = self.terminal.buffer[y][x]
        flags = {"bold": cell.bold, "dim": cell.italics, "reverse": cell.reverse}
        words = [name for name, is_set in flags.items() if is_set]
        if cell.fg != "default":
            words.append(cell.fg)
        if cell.bg != "default":
            words.append(f"on {cell.bg}")
        return " ".join(words)

    def get_styled_text(self):
        """Return the text, then a grid with one letter for each cell's style, then their key."""
        letters = {"": " "}
        rows = []
        for y in range(self.terminal.lines):
            styles = [self.get_style_at(x, y) for x in range(self.terminal.columns)]
            row = [letters.setdefault(style, chr(ord("a") + len(letters) - 1)) for style in styles]
            rows.append("".join(row).rstrip())
        key = [f"{letter}: {style}" for style, letter in letters.items() if style]
        return "\n".join([self.text, "", *rows, "", *key]) + "\n"


@asynccontextmanager
async def open_tracer(file="wall-in-the-way", size=(80, 24), step=1, capabilities=None, **options):
    """Run the app on a bundled problem or a path, with `options` as command-line flags."""
    document = read_file(find_file(str(file)), options, allow_execution=True)
    app = TracerApp(document, step, capabilities, driver_class=RecordingDriver)
    app.recorded_output = []
    async with app.run_test(headless=False, size=size) as pilot:
        driver = AppDriver(app, pilot, size)
        await driver.get_text(wait=False)
        yield driver
