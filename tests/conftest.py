import subprocess

import pytest
from hypothesis import HealthCheck, settings

from tests.pty_process import COMMAND, create_environment

# No test may fail because the machine is slow or busy.
settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")


@pytest.fixture(scope="session")
def cache_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def home_directory(tmp_path, cache_directory, monkeypatch):
    """Give each test its own working directory, which is also `$HOME`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_STATE_HOME", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache_directory))
    return tmp_path


@pytest.fixture
def idatui(home_directory):
    """Return a function that runs `idatui` in a subprocess."""

    def run_command(*args, **env):
        command = [*COMMAND, *map(str, args)]
        return subprocess.run(
            command, env=create_environment(home_directory, **env), capture_output=True, text=True
        )

    return run_command
