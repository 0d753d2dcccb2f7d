"""From end to end through real OpenSSH, on loopback, with throw-away keys."""

import fcntl
import getpass
import os
import shlex
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.pty_process import COMMAND, PtyProcess, create_environment

SSHD = shutil.which("sshd", path="/usr/sbin:/usr/bin:/usr/local/sbin")


@pytest.fixture
def ssh(home_directory):
    """The command that logs in to a private server and starts the tracer."""
    if not SSHD or not shutil.which("ssh"):
        pytest.skip("OpenSSH is not installed")
    if os.geteuid() == 0 and not Path("/run/sshd").is_dir():
        pytest.skip("as root, sshd needs /run/sshd")
    for key in ("host", "user"):
        subprocess.run(
            ["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", home_directory / key], check=True
        )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (home_directory / "known").write_text(
        f"[127.0.0.1]:{port} " + (home_directory / "host.pub").read_text()
    )
    (home_directory / "config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {home_directory}/host\n"
        f"AuthorizedKeysFile {home_directory}/user.pub\n"
        "PidFile none\nStrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
    )
    with subprocess.Popen(
        [SSHD, "-De", "-f", home_directory / "config"], stderr=subprocess.PIPE
    ) as server:
        assert b"listening" in server.stderr.readline()
        remote = [
            "exec",
            "env",
            "-i",
            *map("=".join, create_environment(home_directory).items()),
            *COMMAND,
        ]
        options = [
            "-F",
            "none",
            "-o",
            f"UserKnownHostsFile={home_directory}/known",
            "-o",
            "BatchMode=yes",
        ]
        login = ["-i", home_directory / "user", "-p", str(port), f"{getpass.getuser()}@127.0.0.1"]
        yield ["ssh", "-tt", *options, *login, shlex.join(remote)]
        server.terminate()


def test_step_edit_drop_reconnect_restore(home_directory, ssh):
    with PtyProcess(home_directory=home_directory, command=ssh) as terminal:
        terminal.wait_for_text("Step 1 of 23")
        terminal.send_keys("space", "space")
        terminal.wait_for_text("Step 3 of 23")
        terminal.send_keys("e", "right", "space", "e", "space", "space", "space")
        terminal.wait_for_text("Step 4 of", "(edited)", "●")
        before = terminal.wait_until_quiet()
        terminal.process.kill()
    [step_path] = home_directory.rglob("drafts/*.step")
    with step_path.open("rb") as step_file:
        fcntl.flock(step_file, fcntl.LOCK_EX)  # Blocks until the remote process has exited.
    with PtyProcess(home_directory=home_directory, command=ssh) as terminal:
        terminal.wait_for_text("Restore them?")
        terminal.send_keys("y", "space", "left")
        terminal.wait_for_text("Step 4 of", "(edited)", "●")
        assert terminal.wait_for_text(before) == before
