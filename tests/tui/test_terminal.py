"""The program on a real pty, with terminal, connection and disk failures."""

import os
import random
import re
import signal
import stat
import subprocess
import termios
import time
from pathlib import Path
from statistics import median

import pytest
from rich.cells import cell_len

from tests.pty_process import COMMAND, TIMEOUT_SECONDS, PtyProcess, create_environment

EDIT = "e", "up", "space", "e"


def find_drafts(home_directory):
    return list(home_directory.rglob("drafts/*.json"))


def assert_terminal_restored(terminal):
    assert termios.tcgetattr(terminal.slave) == terminal.modes_before
    assert os.get_blocking(terminal.slave)
    modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.output))
    assert {number for number, state in modes.items() if state == b"h"} == {b"7", b"25"}


@pytest.mark.parametrize("term", ["xterm", "linux", "screen", "xterm-256color"])
def test_output_uses_16_colors_on_any_terminal(home_directory, term):
    with PtyProcess(home_directory=home_directory, TERM=term, COLORTERM="truecolor") as terminal:
        terminal.wait_for_text("Step 1 of 23")
        terminal.send_keys("space", "end")
        terminal.wait_for_text("Step 23 of 23", "cost 7")
        assert not re.search(rb"[34]8;[25];", terminal.output)
        assert ("╭" in terminal.text) == (term != "linux")


def test_no_color(home_directory):
    with PtyProcess("--step", 8, home_directory=home_directory, NO_COLOR="1") as terminal:
        terminal.wait_for_text("[×]", "@", "∘", "S→")
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert {cell.fg for cell in cells} | {cell.bg for cell in cells} == {"default"}


@pytest.mark.parametrize(
    ("args", "env"),
    [
        (["--ascii"], {}),
        ([], {"LC_ALL": "C"}),
        ([], {"LANG": "C"}),
        ([], {"LC_CTYPE": "POSIX"}),
        ([], {"LANG": "es_ES.ISO-8859-1", "LC_MESSAGES": "C"}),
        ([], {"PYTHONIOENCODING": "latin-1"}),
    ],
)
def test_ascii(home_directory, args, env):
    with PtyProcess("--step", 8, *args, home_directory=home_directory, **env) as terminal:
        terminal.wait_for_text("Next cut 6.12 -> 7", "[x]")
        terminal.send_keys("?")
        terminal.wait_for_text("next heuristic")
        assert terminal.output.isascii()
        assert b"??" not in terminal.output


@pytest.mark.parametrize(
    "env",
    [
        {"LANG": "C", "LC_ALL": "C.UTF-8"},
        {"LANG": "C", "LC_CTYPE": "C.UTF-8"},
        {"LC_ALL": "en_ZZ.utf8@euro"},
        {"LANG": ""},
    ],
)
def test_utf8_locale_selects_unicode(home_directory, env):
    with PtyProcess(home_directory=home_directory, **env) as terminal:
        assert "╭" in terminal.wait_for_text("Step 1 of 23", "q quit")


def test_resizing_keeps_the_position(home_directory):
    with PtyProcess("--step", 8, home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 8 of 23")
        terminal.resize(30, 8)
        terminal.wait_for_text("needs 40×12")
        terminal.resize(160, 48)
        terminal.wait_for_text("Step 8 of 23", "Growth")


def test_missing_terminal_suggests_trace(home_directory):
    done = subprocess.run(
        COMMAND, env=create_environment(home_directory), capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert "idatui trace" in done.stderr
    with PtyProcess(home_directory=home_directory, TERM="dumb") as terminal:
        assert terminal.wait_for_exit() == 2
        assert b"\x1b" not in terminal.output


def test_stray_bytes(home_directory):
    rng = random.Random(1)
    noise = bytes(rng.choices(b"\x00\x01\x1b\x1b[[<;;0123M~$\x80\xc3\xe9\xff", k=3000))
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1")
        terminal.send_keys(
            b"\xe9", b"\x1b[M \xff\xff", b"\x1b[<0;0;0M\x1b[<0;999;999M\x1b[99999999u", noise
        )
        terminal.wait_until_quiet(0.3)
        terminal.send_keys("end")
        terminal.wait_for_text("Found a path")


def test_a_paste_is_not_taken_for_keys(home_directory):
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1")
        terminal.send_keys("\x1b[200~quit\x1b[201~", "g", "\x1b[200~14\n\x1b[201~", "enter")
        terminal.wait_for_text("Step 14 of 23")


def send_with_pause(terminal, data, index, pause_seconds):
    terminal.send_keys(data[:index])
    time.sleep(pause_seconds)
    terminal.send_keys(data[index:])


def test_pause_inside_a_sequence_runs_no_other_command(home_directory):
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1 of 23")
        for step, (index, pause_seconds) in enumerate([(1, 0.15), (2, 0.15), (1, 1.3), (2, 1.3)]):
            send_with_pause(terminal, b"\x1b[C", index, pause_seconds)
            terminal.wait_for_text(f"Step {step + 2} of 23")


def test_pause_inside_the_paste_end_marker_keeps_the_keyboard_working(home_directory):
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1 of 23")
        for index, pause_seconds in [(1, 0.15), (2, 0.15), (3, 1.3), (4, 0.15), (5, 0.15)]:
            terminal.send_keys(f"g\x1b[200~1{index}")
            send_with_pause(terminal, b"\x1b[201~\r", index, pause_seconds)
            terminal.wait_for_text(f"Step 1{index} of 23")


@pytest.mark.parametrize(("key", "pause_seconds"), [("ctrl+c", 0.3), ("q", 2)])
def test_unterminated_paste_does_not_block_quitting(home_directory, key, pause_seconds):
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1 of 23")
        terminal.send_keys("\x1b[200~text")
        for _attempt in range(15):  # A busy machine can read the key together with the paste.
            time.sleep(pause_seconds)
            if terminal.process.poll() is not None:
                break
            terminal.send_keys(key)
        assert terminal.wait_for_exit() == 0


def test_escape_acts_alone_and_alt_keys_run_no_command(home_directory):
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1 of 23")
        terminal.send_keys("\x1bq", "\x1ba", "\x1b ", "\x1b\x1b[C", "\x1b[1;3C", "space")
        terminal.wait_for_text("Step 2 of 23")
        terminal.send_keys("?")
        terminal.wait_for_text("next heuristic")
        terminal.send_keys("escape")
        terminal.wait_until(lambda text: "next heuristic" not in text and "Step 2 of 23" in text)
        terminal.send_keys("[")
        terminal.wait_for_text("Step 1 of 23")


def test_users_text_stays_text(home_directory):
    name = "[red]\x1b[31m字.board"
    title, note = "[/a] \x1b]0;x\x07 " + "迷路" * 30, "[b]\x9b2J " + "字" * 80
    (home_directory / name).write_text(f"title: {title}\nnote: {note}\nS.G", encoding="utf-8")
    with PtyProcess(name, home_directory=home_directory) as terminal:
        for keys, expected_text in [
            ("", "[/a] ?]0;x? 迷路"),
            ("w", "[red]?[31m字.board"),
            ("\x03lred", "Your files"),
        ]:
            terminal.send_keys(keys)
            terminal.wait_for_text(expected_text)
            boxed = [
                line for line in terminal.wait_until_quiet().split("\n") if line.startswith("│")
            ]
            assert {cell_len(line) for line in boxed} == {80}
        assert b"\x1b]" not in terminal.output
        assert "\x9b".encode() not in terminal.output


def test_idle_app_sends_nothing_and_never_wakes(home_directory):
    with PtyProcess("cup", home_directory=home_directory) as terminal:
        terminal.wait_for_text("of 612,405")
        terminal.wait_until_quiet(0.7)
        status = Path(f"/proc/{terminal.process.pid}/status")
        if not status.exists():
            pytest.skip("needs /proc")
        wakes = re.findall(r"ctxt_switches:.*", status.read_text())
        assert terminal.read_output(1) == b""
        assert re.findall(r"ctxt_switches:.*", status.read_text()) == wakes


def test_key_burst_draws_few_frames(home_directory):
    with PtyProcess("cup", home_directory=home_directory) as terminal:
        terminal.wait_for_text("of 612,405")
        before = len(terminal.output)
        terminal.send_keys(" " * 1000)
        terminal.wait_for_text("Step 1,001 of")
        assert len(terminal.output) - before < 5_000


def test_key_burst_is_handled_in_order(home_directory):
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1 of 23")
        for number in 15, 3, 21, 8, 15:
            terminal.send_keys(f"g{number}\r ")
            terminal.wait_for_text(f"Step {number + 1} of 23")
            assert f"Step {number + 1} of 23" in terminal.wait_until_quiet(0.05)


def test_keys_typed_during_startup_are_handled_in_order(home_directory):
    with PtyProcess(home_directory=home_directory) as terminal:
        while b"\x1b[?1049h" not in terminal.output:
            terminal.read_output(5)
        terminal.send_keys("g15\r ")
        terminal.wait_for_text("Step 16 of 23")


def measure_output(terminal, keys, expected_text):
    """Return the number of bytes that the program sends in response to `keys`."""
    size_before = len(terminal.output)
    terminal.send_keys(keys)
    terminal.wait_for_text(expected_text)
    terminal.wait_until_quiet(0.05)
    return len(terminal.output) - size_before


def test_step_and_dialog_stay_within_their_byte_budgets(home_directory):
    with PtyProcess("cup", home_directory=home_directory) as terminal:
        terminal.wait_for_text("of 612,405")
        terminal.wait_until_quiet()
        sizes = [measure_output(terminal, " ", f"Step {number} of") for number in range(2, 32)]
        assert median(sizes) <= 700
        assert measure_output(terminal, "g", "Go to step") <= 10_000


def test_redraw_repairs_a_corrupted_screen(home_directory):
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1 of 23", "q quit")
        expected = terminal.wait_until_quiet()
        terminal.screen.reset()
        terminal.send_keys("\x0c")
        assert terminal.wait_for_text(expected) == expected


def test_playback_skips_frames_on_a_slow_connection(home_directory):
    script = (
        "from idatui.tui.frame_limiter import OutputRateLimiter;"
        "OutputRateLimiter.BYTES_PER_SECOND = 100; import idatui.__main__"
    )
    with PtyProcess(
        "five-walls", home_directory=home_directory, command=[COMMAND[0], "-c", script]
    ) as terminal:
        terminal.wait_for_text("Step 1 of", "●")
        terminal.send_keys("++++++r")
        terminal.wait_for_text("Running")
        start_time = time.monotonic()
        frames = [terminal.read_output(TIMEOUT_SECONDS) for _index in range(4)]
        assert all(frames)
        # Every frame fills the backlog of 0.5 s. A slow machine only makes the intervals longer.
        assert time.monotonic() - start_time > 1


def test_large_board_zooms_and_steps(home_directory):
    (home_directory / "large.board").write_text("S" + "\n".join(["." * 1024] * 1024)[1:-1] + "G")
    with PtyProcess("large.board", home_directory=home_directory) as terminal:
        terminal.send_keys("")
        terminal.wait_for_text("Step 1 of 2,049")
        terminal.send_keys("end")
        terminal.wait_for_text("1023", "cost 2046")
        terminal.send_keys("z")
        terminal.wait_for_text("1024×1024 overview")


@pytest.mark.parametrize(
    ("termination", "status"), [("q", 0), ("ctrl+c", 0), (signal.SIGTERM, 143)]
)
def test_terminal_is_restored_on_exit(home_directory, termination, status):
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1")
        terminal.send_keys(termination) if isinstance(
            termination, str
        ) else terminal.process.send_signal(termination)
        assert terminal.wait_for_exit() == status
        assert_terminal_restored(terminal)


def test_crash_restores_the_terminal_and_keeps_the_draft(home_directory):
    broken = (
        "from idatui.tui.screens.base import ProblemScreen;"
        "ProblemScreen.action_zoom = lambda self: 1 / 0; import idatui.__main__"
    )
    with PtyProcess(home_directory=home_directory, command=[COMMAND[0], "-c", broken]) as terminal:
        terminal.wait_for_text("Step 1")
        terminal.send_keys(*EDIT, "z")
        assert terminal.wait_for_exit() == 1
        assert_terminal_restored(terminal)
    assert len(find_drafts(home_directory)) == 1


def test_ctrl_z_and_fg(home_directory):
    with PtyProcess(
        home_directory=home_directory, command=["bash", "--norc", "-i"], PS1="ready> "
    ) as terminal:
        terminal.wait_for_text("ready>")
        terminal.send_keys(" ".join(COMMAND) + " --step 8", "enter")
        terminal.wait_for_text("Step 8 of 23")
        terminal.send_keys("ctrl+z")
        terminal.wait_for_text("Stopped")
        terminal.screen.reset()
        terminal.send_keys("fg", "enter")
        terminal.wait_for_text("Step 8 of 23", "Board", "q quit")
        terminal.send_keys("space")
        terminal.wait_for_text("Step 9 of 23")


@pytest.mark.parametrize("termination", ["hang up", "hang up unsignalled", signal.SIGTERM])
def test_app_exits_when_output_is_stalled(home_directory, termination):
    command = COMMAND
    if termination == "hang up unsignalled":
        command = ["sh", "-c", 'trap "" HUP; exec "$@"', "sh", *COMMAND]
    with PtyProcess("five-walls", home_directory=home_directory, command=command) as terminal:
        terminal.wait_for_text("Step 1")
        termios.tcflow(terminal.slave, termios.TCOOFF)
        terminal.send_keys("++++++r")
        time.sleep(0.4)
        if isinstance(termination, str):
            terminal.close_pty()
        else:
            terminal.process.send_signal(termination)
        assert terminal.process.wait(timeout=TIMEOUT_SECONDS) != 0


@pytest.mark.parametrize("termination", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
def test_draft_restores_edits_settings_and_step(home_directory, termination):
    (home_directory / "mine.board").write_text(original := "....\nS..G\n")
    with PtyProcess("mine.board", home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1")
        terminal.send_keys(*EDIT, "m", "space", "space")
        terminal.wait_for_text("Step 3", "8 moves", "●")
        before = terminal.wait_until_quiet()
        terminal.process.send_signal(termination)
        terminal.wait_for_exit()
    assert (home_directory / "mine.board").read_text() == original
    assert [stat.S_IMODE(draft.stat().st_mode) for draft in find_drafts(home_directory)] == [0o600]
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Restore them?")
        terminal.send_keys("y", "space", "left")
        terminal.wait_for_text("Step 3", "mine (edited)", "●")
        assert terminal.wait_for_text(before) == before
        terminal.send_keys("w", "enter", "y")
        terminal.wait_for_text("Wrote mine.board")
    assert "#" in (home_directory / "mine.board").read_text()
    assert not find_drafts(home_directory)


def test_edit_reaches_the_draft_while_output_is_stalled(home_directory):
    with PtyProcess(home_directory=home_directory) as terminal:
        terminal.wait_for_text("Step 1")
        terminal.send_keys("e")
        terminal.wait_for_text("Editing")
        termios.tcflow(terminal.slave, termios.TCOOFF)
        terminal.send_keys("up")
        time.sleep(0.3)
        terminal.send_keys("space")
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not find_drafts(home_directory):
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_textuals_driver_is_used_without_termios(home_directory):
    script = (
        "import sys, idatui.tui.app as app; app.find_spec = lambda name: None;"
        "sys.modules['idatui.tui.driver'] = None; import idatui.__main__"
    )
    with PtyProcess(home_directory=home_directory, command=[COMMAND[0], "-c", script]) as terminal:
        terminal.wait_for_text("Step 1 of 23")
        terminal.send_keys("g15\r ")
        terminal.wait_for_text("Step 16 of 23")
        terminal.send_keys("q")
        assert terminal.wait_for_exit() == 0


def test_draft_of_a_running_process_is_not_offered(home_directory):
    with PtyProcess(home_directory=home_directory) as first:
        first.wait_for_text("Step 1")
        first.send_keys(*EDIT)
        first.wait_for_text("(edited)")
        with PtyProcess(home_directory=home_directory) as second:
            assert "Restore" not in second.wait_for_text("Step 1", "q quit")
            second.send_keys("q")
            second.wait_for_exit()
        assert len(find_drafts(home_directory)) == 1
        first.send_keys("q", "d")
        first.wait_for_exit()
    assert not find_drafts(home_directory)


def test_version_1_draft_opens_and_a_corrupt_one_is_kept(home_directory):
    directory = home_directory / "state/idatui/drafts"
    directory.mkdir(parents=True)
    (directory / "a.json").write_text(
        '{"version": 1, "name": "old", "path": null, "suffix": ".board", "typing": null, '
        '"text": "moves: 8\\n\\nS.G\\n"}'
    )
    (directory / "a.step").write_text("3\n")
    (directory / "b.json").write_text('{"version": 1, "na')
    with PtyProcess(
        home_directory=home_directory, XDG_STATE_HOME=str(home_directory / "state")
    ) as terminal:
        terminal.wait_for_text("Restore them?")
        terminal.send_keys("n", "q")
        assert terminal.wait_for_exit() == 0
    with PtyProcess(
        home_directory=home_directory, XDG_STATE_HOME=str(home_directory / "state")
    ) as terminal:
        terminal.wait_for_text("Restore them?")
        terminal.send_keys("enter")
        terminal.wait_for_text("old (edited)", "8 moves", "Step 3 of 5")
    assert (directory / "b.json").exists()


def test_full_disk_preserves_the_file_and_the_edits(home_directory):
    (home_directory / "mine.board").write_text(original := "....\nS..G\n")
    size_limited_command = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *COMMAND]
    with PtyProcess(
        "mine.board", home_directory=home_directory, command=size_limited_command
    ) as terminal:
        terminal.wait_for_text("Step 1")
        terminal.send_keys("e", "up", "space")
        terminal.wait_for_text("No draft can be kept")
        terminal.send_keys("w", "enter")
        terminal.wait_for_text("Could not write mine.board", "(edited)")
    assert (home_directory / "mine.board").read_text() == original
    assert not list(home_directory.rglob(".idatui-*"))


def test_read_only_directory_shows_an_error(home_directory):
    (home_directory / "locked").mkdir(mode=0o555)
    # Root may write anywhere, unless it gives that right up.
    as_user = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    with PtyProcess(home_directory=home_directory, command=[*as_user, *COMMAND]) as terminal:
        terminal.wait_for_text("Step 1")
        terminal.send_keys(*EDIT, "w", "locked/mine", "enter")
        terminal.wait_for_text("Could not write mine.board: Permission denied", "(edited)")


def test_unwritable_home_is_not_fatal(home_directory):
    with PtyProcess(home_directory=home_directory, HOME="/dev/null/home") as terminal:
        terminal.wait_for_text("Step 1")
        terminal.send_keys(*EDIT, "end")
        terminal.wait_for_text("Found a path")
