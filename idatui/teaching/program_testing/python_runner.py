"""Runs a Python program on one case after another, in a worker process."""

import os
import pickle
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

from idatui.documents.source_file import decode_text
from idatui.errors import InputError, get_error_reason
from idatui.posix import kill_process_group
from idatui.teaching.program_testing.cases import Case
from idatui.teaching.program_testing.observation import Fault, Observation, RunLimits
from idatui.teaching.program_testing.worker import GRACE_SECONDS

_WORKER_MODULE = "idatui.teaching.program_testing.worker"
_STARTUP_SECONDS = 10
_MAX_DATA_FILE_COUNT = 100
_MAX_DATA_FILE_BYTES = 1 << 20


class PythonRunner:
    """The program runs in `working_directory`, so that its output files replace no user's file."""

    def __init__(self, file: str, working_directory: Path) -> None:
        self._path = Path(file).absolute()
        self._working_directory = working_directory
        self._source = ""
        self._process: subprocess.Popen[bytes] | None = None

    def run_case(self, case: Case, limits: RunLimits) -> Observation:
        timeout = limits.seconds + GRACE_SECONDS
        if self._process is None:
            try:
                self._source = decode_text(self._path.read_bytes(), self._path)
            except OSError as error:
                reason = get_error_reason(error)
                return Observation(fault=Fault.UNREADABLE, detail=reason, is_load_fault=True)
            except InputError as error:
                return Observation(fault=Fault.UNREADABLE, detail=error.message, is_load_fault=True)
            self._process = self._start_worker()
            timeout += _STARTUP_SECONDS
        process = self._process
        assert process.stdin and process.stdout
        timer = threading.Timer(timeout, kill_process_group, [process])
        start_time = time.monotonic()
        try:
            timer.start()
            pickle.dump((self._source, case.serialize_for_worker(), limits), process.stdin)
            process.stdin.flush()
            observation: Observation = pickle.load(process.stdout)
        except EOFError, OSError, pickle.UnpicklingError:
            self.close()
            if time.monotonic() - start_time > limits.seconds + GRACE_SECONDS:
                return Observation(fault=Fault.TIMEOUT)
            return Observation(fault=Fault.TERMINATED, detail=str(process.returncode))
        finally:
            timer.cancel()
        return observation

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:  # Closes the pipes, and waits.
                kill_process_group(process)

    def _start_worker(self) -> subprocess.Popen[bytes]:
        self._copy_data_files()
        return subprocess.Popen(
            [sys.executable, "-B", "-P", "-m", _WORKER_MODULE, self._path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._working_directory,
            # A fixed hash seed makes the order of a set, and so the verdict, reproducible.
            env=os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
        )

    def _copy_data_files(self) -> None:
        """Copy the small files beside the program, which it may open by a relative path."""
        paths = (path for path in self._path.parent.glob("[!.]*") if path.suffix != ".py")
        for path in islice(paths, _MAX_DATA_FILE_COUNT):
            with suppress(OSError):
                if path.is_file() and path.stat().st_size <= _MAX_DATA_FILE_BYTES:
                    shutil.copyfile(path, self._working_directory / path.name)
