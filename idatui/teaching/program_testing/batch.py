"""Tests several programs at once, with one process for each CPU."""

import os
import signal
import threading
from collections.abc import Iterator, Sequence
from functools import partial
lazy import multiprocessing
lazy from concurrent.futures import ProcessPoolExecutor

from idatui.documents.source_file import STANDARD_INPUT
from idatui.teaching.program_testing.plan import Plan, load_plan
from idatui.teaching.program_testing.tester import Verdict, judge_program


def iter_verdicts(programs: Sequence[str], plan: Plan, language: str) -> Iterator[Verdict]:
    """Yield a verdict for each of `programs`, in order."""
    load_plan(plan)  # A bad problem or flag is reported before any program runs.
    process_count = min(len(programs), os.process_cpu_count() or 1)
    if process_count == 1 or STANDARD_INPUT in plan.problem_files:
        yield from (judge_program(program, plan, language) for program in programs)
        return
    judge = partial(_judge_until_terminated, plan=plan, language=language)
    with ProcessPoolExecutor(process_count, initializer=_initialize_process) as executor:
        try:
            # Without a buffer limit, one slow program leaves no CPU idle.
            yield from executor.map(judge, programs)
        except BaseException:
            executor.terminate_workers()  # A shutdown would wait for the queued programs.
            raise


def _initialize_process() -> None:
    """Leave ctrl+c to the parent process, and terminate if that process is killed."""
    signal.signal(signal.SIGINT, lambda *_arguments: None)  # A program would inherit `SIG_IGN`.
    threading.Thread(target=_terminate_after_parent, daemon=True).start()


def _terminate_after_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


def _judge_until_terminated(program: str, plan: Plan, language: str) -> Verdict:
    """On `SIGTERM`, unwind before the exit, to kill the program and remove its directory."""
    try:
        signal.signal(signal.SIGTERM, _interrupt_once)
        return judge_program(program, plan, language)
    except KeyboardInterrupt:
        os._exit(1)  # The executor would catch an exception, and start the next program.
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _interrupt_once(*_arguments: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A second signal would abort the cleanup.
    raise KeyboardInterrupt
