"""The real program on a real pseudo-terminal, with an emulator to read its screen."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "idatui"]
TIMEOUT_SECONDS = 60
"""Only a failing test waits this long."""
KEYS = {
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "home": "\x1b[H",
    "end": "\x1b[F", "enter": "\r", "space": " ", "tab": "\t", "escape": "\x1b",
    "backspace": "\x7f", "pagedown": "\x1b[6~", "ctrl+c": "\x03", "ctrl+z": "\x1a",
}  # fmt: skip


def create_environment(home_directory, **changes):
    plain = {"PATH": os.environ["PATH"], "TERM": "xterm", "LANG": "C.UTF-8"}
    return plain | {"HOME": str(home_directory), "PYTHONPATH": str(ROOT)} | changes


class Screen(pyte.Screen):
    def select_graphic_rendition(self, *codes, **options):
        # pyte has no faint, so it is kept as italics, which the program does not use.
        super().select_graphic_rendition(*(3 if code == 2 else code for code in codes))


class PtyProcess:
    def __init__(self, *args, home_directory, size=(80, 24), command=COMMAND, **env):
        self.master, self.slave = os.openpty()
        self.modes_before = termios.tcgetattr(self.slave)
        self.screen = Screen(*size)
        self.output = b""
        self._stream, self._fed = pyte.ByteStream(self.screen), 0
        self.resize(*size)
        self.process = subprocess.Popen(
            [*command, *map(str, args)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=home_directory,
            env=create_environment(home_directory, **env),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.close_pty()
        self.process.wait()
        os.close(self.slave)

    def close_pty(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    def send_keys(self, *keys):
        """Send each of `keys`: a name in `KEYS`, text or bytes."""
        os.write(
            self.master,
            b"".join(k if isinstance(k, bytes) else KEYS.get(k, k).encode() for k in keys),
        )

    def read_output(self, seconds, max_bytes=65536):
        """Return the next output, or no bytes after a timeout of `seconds`."""
        ready = select.select([self.master], [], [], seconds)[0]
        data = os.read(self.master, max_bytes) if ready else b""
        self.output += data
        return data

    def wait_until_quiet(self, seconds=0.2):
        while self.read_output(seconds):
            pass
        return self.text

    @property
    def text(self):
        self._stream.feed(self.output[self._fed :])
        self._fed = len(self.output)
        return "\n".join(line.rstrip() for line in self.screen.display)

    def wait_until(self, predicate, seconds=TIMEOUT_SECONDS, description="the expected screen"):
        """Return the screen's text once `predicate` accepts it."""
        deadline = time.monotonic() + seconds
        while not predicate(self.text):
            assert time.monotonic() < deadline, f"{description} did not appear:\n{self.text}"
            self.read_output(0.05)
        return self.text

    def wait_for_text(self, *words, seconds=TIMEOUT_SECONDS):
        return self.wait_until(lambda text: all(word in text for word in words), seconds, words)

    def wait_for_exit(self, seconds=TIMEOUT_SECONDS):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
            self.read_output(0.02)
        self.wait_until_quiet(0.02)
        return self.process.returncode
