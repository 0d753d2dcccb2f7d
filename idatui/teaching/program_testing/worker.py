"""The subprocess that runs one Python program. It exchanges pickles over its standard streams."""

import faulthandler
import io
import os
import pickle
import random
import reprlib
import sys
import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from types import CodeType, ModuleType
from typing import Any
lazy import linecache
lazy import traceback

from idatui.posix import TimeoutInterrupt, cancel_timeout, limit_memory, start_timeout
from idatui.teaching.program_testing.observation import (
    MAX_MEMORY_BYTES,
    Fault,
    Observation,
    RunLimits,
)
from idatui.teaching.program_testing.recording import Recorder, RecordingProblem, RunInterrupt
lazy from idatui.teaching.program_testing.implicit_case import load_implicit_problem

GRACE_SECONDS = 1.0
"""The time after a timeout at which a program that ignores the interrupt is terminated."""
_RECURSION_LIMIT = 3000
_MODULE_NAME = "student_program"
_FAULTS = (
    (TimeoutInterrupt, Fault.TIMEOUT),
    (SystemExit, Fault.EXIT),
    (MemoryError, Fault.MEMORY),
    (RecursionError, Fault.RECURSION),
    (SyntaxError, Fault.SYNTAX),
)


class _LimitedStream(io.RawIOBase):
    """Discards up to `max_bytes` of output, and rejects input."""

    name = os.devnull

    def __init__(self, descriptor: int, max_bytes: int) -> None:
        self._descriptor = descriptor
        self._remaining_bytes = max_bytes

    def fileno(self) -> int:
        return self._descriptor

    def readable(self) -> bool:
        return self._descriptor == 0

    def writable(self) -> bool:
        return self._descriptor != 0

    def readinto(self, buffer: Any) -> int:
        raise RunInterrupt(Fault.INPUT)

    def write(self, data: Any) -> int:
        self._remaining_bytes -= len(data)
        if self._remaining_bytes < 0:
            raise RunInterrupt(Fault.OUTPUT_LIMIT)
        return len(data)


@cache
def _compile_program(file: str, source: str) -> CodeType:
    return compile(source, file, "exec")


def _is_program_file(file: str, program_file: str) -> bool:
    """Return whether `file` is the program or a module beside it, and not an installed one."""
    library_directories = (sys.prefix, sys.base_prefix, __file__.rpartition("teaching")[0])
    if os.path.dirname(file) == os.path.dirname(program_file):
        return True
    is_below_program = file.startswith(os.path.dirname(program_file) + os.sep)
    return is_below_program and not file.startswith(library_directories)


def _load_program(file: str, source: str) -> ModuleType:
    """Execute the program and its sibling modules anew, so that no global outlives a case."""
    for name, module in list(sys.modules.items()):
        if _is_program_file(getattr(module, "__dict__", {}).get("__file__") or "", file):
            del sys.modules[name]
    module = sys.modules[_MODULE_NAME] = ModuleType(_MODULE_NAME)
    module.__file__ = file
    exec(_compile_program(file, source), vars(module))
    return module


def _create_problem(data: Mapping[str, Any], recorder: Recorder) -> RecordingProblem:
    if "file" in data:
        source = load_implicit_problem(data["file"], data["flags"])
        functions = source.successors, source.estimate, source.is_goal
        return RecordingProblem(recorder, source.start, data["goal"], None, *functions)
    return RecordingProblem(
        recorder,
        data["start"],
        data["goal"],
        data["edges"],
        data["edges"].__getitem__,
        data["estimates"].__getitem__,
        lambda state: state in data["goals"],
    )


def _is_plain_state(value: object) -> bool:
    if type(value) is tuple:
        return all(map(_is_plain_state, value))
    return value is None or type(value) in (str, int, float, bool)


def _normalize_state(value: Any) -> Any:
    """Replace NumPy values and named tuples with the equal built-in values."""
    if hasattr(value, "tolist"):
        value = value.tolist()
        return tuple(value) if isinstance(value, list) else value
    return tuple(map(_normalize_state, value)) if isinstance(value, tuple) else value


def _convert_result(result: object) -> Observation:
    if result is None or result is False:
        return Observation()
    if isinstance(result, Iterable) and not isinstance(result, str | Mapping | set):
        path = tuple(map(_normalize_state, result))
        if _is_plain_state(path):
            return Observation(path or None)
    return Observation(fault=Fault.NOT_A_PATH, detail=reprlib.repr(result))


def _convert_exception(error: BaseException, file: str, source: str) -> Observation:
    locations = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    traceback.clear_frames(error.__traceback__)  # Frees the memory of a `MemoryError`.
    fault = next((fault for kind, fault in _FAULTS if isinstance(error, kind)), Fault.EXCEPTION)
    message = str(error)
    if isinstance(error, RunInterrupt):
        fault = error.fault
    elif isinstance(error, SyntaxError):
        locations.append((error.filename or file, error.lineno or 1))
        message = error.msg
    detail = f"{type(error).__name__}: {message[:200]}".removesuffix(": ")
    # `linecache` could not decode every file. An entry without a modification time never expires.
    linecache.cache[file] = len(source), None, source.split("\n"), file
    for name, line in reversed(locations):
        if _is_program_file(name, file):
            location = f"{os.path.relpath(name, os.path.dirname(file))}:{line}"
            source_line = linecache.getline(name, line).strip()[:200]
            return Observation(None, (), fault, detail, location, source_line)
    return Observation(fault=fault, detail=detail)


def _run_program(file: str, source: str, data: Mapping[str, Any], limits: RunLimits) -> Observation:
    recorder = Recorder(limits.call_count)
    problem = _create_problem(data, recorder)
    streams = [_LimitedStream(descriptor, limits.output_bytes) for descriptor in range(3)]
    sys.stdin, sys.stdout, sys.stderr = (
        io.TextIOWrapper(stream, "utf-8", "replace") for stream in streams
    )
    sys.setrecursionlimit(_RECURSION_LIMIT)
    random.seed(0)
    is_loaded = False
    sys.path.insert(0, os.path.dirname(file))
    # This watchdog needs neither the interpreter lock nor a parent process that is still alive.
    watchdog_seconds = min(limits.seconds + GRACE_SECONDS, threading.TIMEOUT_MAX / 4)
    faulthandler.dump_traceback_later(watchdog_seconds + GRACE_SECONDS, exit=True, file=2)
    try:
        try:
            start_timeout(limits.seconds)
            search = getattr(_load_program(file, source), "search", None)
            if not callable(search):
                return Observation(fault=Fault.NO_FUNCTION, is_load_fault=True)
            is_loaded = True
            observation = _convert_result(search(problem))
        finally:
            cancel_timeout()
            del sys.path[0]
    except BaseException as error:
        observation = replace(_convert_exception(error, file, source), is_load_fault=not is_loaded)
    finally:
        faulthandler.cancel_dump_traceback_later()
    expansions = filter(_is_plain_state, map(_normalize_state, recorder.expansions))
    return replace(observation, expansions=tuple(expansions))


def serve_requests(file: str) -> None:
    requests = os.fdopen(os.dup(0), "rb")
    responses = os.fdopen(os.dup(1), "wb")
    null_descriptor = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(null_descriptor, descriptor)
    limit_memory(MAX_MEMORY_BYTES)
    sys.argv = [file]
    process_id = os.getpid()
    while requests.peek(1):
        observation = _run_program(file, *pickle.load(requests))
        if os.getpid() != process_id:  # The program forked, and this is the child.
            break
        pickle.dump(observation, responses)
        responses.flush()
    os._exit(0)  # Does not wait for the program's threads.


if __name__ == "__main__":
    serve_requests(sys.argv[1])
