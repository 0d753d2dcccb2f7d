"""A problem written in Python. Every error in it is reported at a line of the user's file."""

import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from idatui.core.canonical_text import format_canonical_text
from idatui.core.cost import validate_cost, validate_move_cost
from idatui.core.problem import ImplicitProblem
from idatui.core.problem_definition import FixedEndpointDefinition
from idatui.errors import InputError, UserCodeError
from idatui.i18n import _, format_thousands
from idatui.posix import TimeoutInterrupt, cancel_timeout, start_timeout
from idatui.settings import Settings

CALL_TIMEOUT_SECONDS = 3
_LOAD_TIMEOUT_SECONDS = 20
_MAX_SUCCESSOR_COUNT = 100_000
_MAX_MESSAGE_LENGTH = 300


def call_user_code[T](
    file: str, callback: Callable[[], T], timeout: float | None = None, function: Any = None
) -> T:
    """Return `callback()`, with standard output redirected to standard error.

    Args:
        file: The user's source file.
        callback: Calls the code in `file`.
        timeout: In seconds; `CALL_TIMEOUT_SECONDS` by default.
        function: The user's function, which locates an error that has no frame in `file`.

    Raises:
        UserCodeError: The callback raised an exception, exited or timed out.
    """
    timeout = timeout or CALL_TIMEOUT_SECONDS
    try:
        start_timeout(timeout)
        try:
            with redirect_stdout(sys.stderr):
                return callback()
        finally:
            cancel_timeout()
    except (Exception, SystemExit, TimeoutInterrupt) as error:
        line = _find_error_line(error, file, function)
        if isinstance(error, SyntaxError) and error.filename == file:
            line = error.lineno or 1
            message = f"SyntaxError: {error.msg}"
        elif isinstance(error, TimeoutInterrupt):
            message = _("timed out after {seconds} s: is there an infinite loop?").format(
                seconds=timeout
            )
        elif isinstance(error, InputError):
            message = str(error)
        else:
            message = f"{type(error).__name__}: {error}"
        raise UserCodeError(message[:_MAX_MESSAGE_LENGTH], file, line) from error


def execute_module(name: str, path: Path, text: str) -> ModuleType:
    """Run `text`, the source of the user's file at `path`, as the module `name`."""
    file = str(path)
    module = ModuleType(name)
    module.__file__ = file
    sys.modules[name] = module  # `dataclass` looks up the module of a class here.
    # As for a script, so that sibling modules can be imported, also after loading.
    directory = str(path.resolve().parent)
    if directory not in sys.path:
        sys.path.append(directory)
    call_user_code(
        file, lambda: exec(compile(text, file, "exec"), vars(module)), _LOAD_TIMEOUT_SECONDS
    )
    return module


def _find_error_line(error: BaseException, file: str, function: Any) -> int | None:
    """Return the line of the innermost frame in `file`, or else the first line of `function`."""
    code = getattr(function, "__code__", None)
    error_line = code.co_firstlineno if code and code.co_filename == file else None
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == file:
            error_line = line
    return error_line


@dataclass(frozen=True)
class UserProblemDefinition(FixedEndpointDefinition[Any]):
    KIND = "python"
    SUFFIX = ""
    HEURISTICS = ("given", "zero")

    file: str
    user_problem: Any

    def create_problem(self, settings: Settings) -> UserProblem:
        return UserProblem(self, self.resolve_heuristic(settings), settings.weight)

    def format_size(self) -> str:
        return "Python"

    def call_method[T](self, method_name: str, validate: Callable[[Any], T], state: Any) -> T:
        """Call a method of the user's problem on `state`, and pass its result to `validate`."""
        method = getattr(self.user_problem, method_name)
        return call_user_code(self.file, lambda: validate(method(state)), function=method)

    def format_state(self, state: Any) -> str:
        return call_user_code(self.file, lambda: format_canonical_text(state))

    def draw_state(self, state: Any) -> str:
        if hasattr(self.user_problem, "draw"):
            return self.call_method("draw", format_canonical_text, state)
        return self.format_state(state)


class UserProblem(ImplicitProblem[Any]):
    MOVES_ARE_STATE_NAMES = True
    has_many_transpositions = True
    runs_user_code = True

    def __init__(self, definition: UserProblemDefinition, heuristic: str, weight: float) -> None:
        user_problem = definition.user_problem
        self._definition = definition
        self._uses_estimate = heuristic != "zero" and hasattr(user_problem, "estimate")
        self.weight = weight
        self.has_admissible_heuristic = not self._uses_estimate
        self.start = call_user_code(definition.file, lambda: _validate_state(user_problem.start))

    def successors(self, state: Any) -> list[tuple[Any, float]]:
        return self._definition.call_method("successors", _validate_moves, state)

    def is_goal(self, state: Any) -> bool:
        return self._definition.call_method("is_goal", _validate_goal_test, state)

    def compute_heuristic(self, state: Any) -> float:
        if not self._uses_estimate:
            return 0.0
        return self._definition.call_method("estimate", validate_cost, state)

    def get_move_name(self, state: Any, child: Any) -> str:
        return self._definition.format_state(child)

    def serialize_state(self, state: Any) -> object:
        return state

    def format_state(self, state: Any) -> str:
        return self._definition.format_state(state)


def _validate_state(state: Any) -> Any:
    try:
        hash(state)
    except TypeError:
        raise InputError(
            _("a state cannot be a list, a set or a dict: use a tuple or a frozenset")
        ) from None
    return state


def _validate_goal_test(result: Any) -> bool:
    if result is None:
        raise InputError(_("is_goal returned None: is a return statement missing?"))
    return bool(result)


def _validate_moves(moves: Any) -> list[tuple[Any, float]]:
    if moves is None:
        raise InputError(_("successors returned None: is a return statement missing?"))
    valid_moves = []
    for move in moves:
        if not (isinstance(move, tuple | list) and len(move) == 2):
            message = _("successors must return pairs of (state, cost), not {value!r}")
            raise InputError(message.format(value=move))
        valid_moves.append((_validate_state(move[0]), validate_move_cost(move[1])))
        if len(valid_moves) > _MAX_SUCCESSOR_COUNT:
            message = _("a state has at most {limit} successors")
            raise InputError(message.format(limit=format_thousands(_MAX_SUCCESSOR_COUNT)))
    return valid_moves
