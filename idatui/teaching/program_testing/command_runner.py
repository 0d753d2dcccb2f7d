"""Runs a program in any language: it reads a problem file, and prints an answer."""

import math
import re
import shlex
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from typing import Any

from idatui.core.answer_notation import AnswerNotation
from idatui.domains import get_problem_kind
from idatui.errors import InputError, get_error_reason
from idatui.i18n import _
from idatui.posix import kill_process_group
from idatui.teaching.answers.answer_file import AnswerFile
from idatui.teaching.answers.labels import Field
from idatui.teaching.answers.line_reader import LineReader
from idatui.teaching.answers.model import CutToken
from idatui.teaching.frontier_grader import FrontierGrader
from idatui.teaching.grader import Grader
from idatui.teaching.program_testing.cases import Case, StatePath
from idatui.teaching.program_testing.conventions import Assignment
from idatui.teaching.program_testing.observation import Fault, Observation, RunLimits
from idatui.teaching.submissions import read_submission

_POLL_SECONDS = 0.02
_PATH_LINE = re.compile(r"^[ \t]*(?:path|camino)[ \t]*:.*", re.IGNORECASE | re.MULTILINE)


def split_command(command: str) -> list[str]:
    try:
        arguments = shlex.split(command)
    except ValueError as error:
        raise InputError(f"--command: {error}") from None
    if not any("{}" in argument for argument in arguments):
        raise InputError(_("--command must contain {}, which stands for the problem file"))
    return arguments


class CommandRunner:
    def __init__(self, command: str, temporary_directory: Path, assignment: Assignment) -> None:
        self._arguments = split_command(command)
        self._directory = temporary_directory
        self._assignment = assignment
        self._output_path = temporary_directory / "output"
        self._error_path = temporary_directory / "errors"

    def run_case(self, case: Case, limits: RunLimits) -> Observation:
        problem_path = case.file
        if problem_path is None:
            problem_path = self._directory / f"problem{case.suffix}"
            problem_path.write_text(case.format_file(self._assignment.settings), encoding="utf-8")
        arguments = [argument.replace("{}", str(problem_path)) for argument in self._arguments]
        with self._output_path.open("wb") as output, self._error_path.open("wb") as errors:
            try:
                process = subprocess.Popen(
                    arguments,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=errors,
                    start_new_session=True,
                )
            except OSError as error:
                reason = f"{arguments[0]}: {get_error_reason(error)}"
                return Observation(fault=Fault.UNREADABLE, detail=reason, is_load_fault=True)
        with process:
            try:
                fault = self._wait_for_exit(process, limits)
            finally:
                kill_process_group(process)
        if fault:
            return Observation(fault=fault)
        try:
            observation = self._parse_output(case)
        except InputError as error:
            observation = Observation(fault=Fault.NOT_A_PATH, detail=error.message)
        # As in `idatui solve`, a nonzero exit status may accompany "no path".
        if process.returncode and (observation.fault or observation.path):
            error_lines = self._error_path.read_text("utf-8", "replace").strip().splitlines()
            return Observation(
                fault=Fault.TERMINATED,
                detail=str(process.returncode),
                source_line=" ".join(error_lines[-3:])[:300],
            )
        return observation

    def close(self) -> None:
        """Do nothing: `run_case` leaves no process running."""

    def _wait_for_exit(self, process: subprocess.Popen[bytes], limits: RunLimits) -> Fault | None:
        deadline = time.monotonic() + limits.seconds
        while time.monotonic() < deadline:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
            output_bytes = self._output_path.stat().st_size + self._error_path.stat().st_size
            if output_bytes > limits.output_bytes:
                return Fault.OUTPUT_LIMIT
            if process.returncode is not None:
                return None
        return Fault.TIMEOUT

    def _parse_output(self, case: Case) -> Observation:
        document = case.create_document(self._assignment.settings)
        search = document.create_search()
        notation = get_problem_kind(document).create_notation(search, document.definition)
        submission = read_submission(str(self._output_path))
        has_frontier = search.capabilities.has_frontier
        path_lines = _PATH_LINE.findall(submission.text)
        trace = replace(submission, text=_PATH_LINE.sub("", submission.text))
        reader_class = (FrontierGrader if has_frontier else Grader).READER_CLASS
        try:
            entries = AnswerFile(trace).parse_answer(notation, reader_class).entries
        except InputError:
            if not path_lines:
                raise
            entries = []  # The other lines are absent, or are debugging output.
        visits = case.resolve_visits([item for item in entries if not isinstance(item, CutToken)])
        if path_lines:
            return Observation(_parse_path(case, path_lines[-1].strip(), notation), visits)
        return Observation(_infer_path(case, visits, self._assignment), visits)


def _parse_path(case: Case, line: str, notation: AnswerNotation) -> StatePath | None:
    reader = LineReader(notation, 1)
    reader.read_line(1, line, line)
    for statement in reader.builder.answer.statements:
        if statement.field is Field.PATH and statement.entries:
            return case.resolve_path(statement.entries, notation)
    return None


def _infer_path(case: Case, visits: Sequence[Any], assignment: Assignment) -> StatePath | None:
    """Return the cheapest path to a goal that is a subsequence of `visits`."""
    best_paths: dict[Any, tuple[float, StatePath]] = {case.start: (0, (case.start,))}
    for state in visits:
        if state in best_paths:
            g, path = best_paths[state]
            for child, cost in case.successors(state):
                child_g = g + (1 if assignment.counts_moves else cost)
                if child_g < best_paths.get(child, (math.inf,))[0]:
                    best_paths[child] = child_g, (*path, child)
    # The answer of a frontier algorithm may omit the final goal.
    last_states = best_paths if assignment.capabilities.has_frontier else visits[-1:]
    solutions = [
        best_paths[state] for state in last_states if state in best_paths and case.is_goal(state)
    ]
    return min(solutions, key=itemgetter(0))[1] if solutions else None
