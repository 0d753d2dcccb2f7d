"""The test of one program: run every case, diagnose, and shrink a failing case."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from idatui.i18n import _, override_language
from idatui.teaching.program_testing.cases import Case
from idatui.teaching.program_testing.conventions import CONVENTION_OPTIONS
from idatui.teaching.program_testing.diagnosis import Diagnoser, Diagnosis
from idatui.teaching.program_testing.divergence import find_divergence
from idatui.teaching.program_testing.graph_case import GraphCase
from idatui.teaching.program_testing.implicit_case import ImplicitCase
from idatui.teaching.program_testing.observation import LIMIT_FAULTS, Fault, RunLimits
from idatui.teaching.program_testing.plan import Plan, load_plan
from idatui.teaching.program_testing.python_runner import PythonRunner
from idatui.teaching.program_testing.replay import Run, is_reproduced
from idatui.teaching.program_testing.result_checks import FailureKind, check_result
from idatui.teaching.program_testing.shrinking import shrink_case
from idatui.teaching.program_testing.suite import create_cyclic_unsolvable_cases, generate_suite
lazy from idatui.teaching.program_testing.command_runner import CommandRunner

_MAX_SLOW_FAILURE_COUNT = 3
_MAX_LIMIT_FAILURE_COUNT = 40  # Enough for a diagnosis. Each costs as much as ten normal runs.
_SLOW_FAULTS = (Fault.TIMEOUT, Fault.MEMORY, Fault.TERMINATED)
_COMMAND_CASE_COUNT = 50  # A command starts a process for each case.
_MAX_SHRINK_ATTEMPTS = 4
_SMALL_NODE_COUNT = 4
_MAX_PRINTED_EDGE_COUNT = 30
_CONFIRMATION_CALL_COUNT = 100_000


@dataclass(frozen=True)
class Failure:
    kind: FailureKind
    message: str
    causes: dict[str, str] = field(default_factory=dict)
    problem: str | None = None
    """The text of the counterexample's file. It is None if the program cannot be loaded."""
    suffix: str = ""
    step: int | None = None
    node_count: int | None = None
    graph_lines: Sequence[Sequence[str]] = ()
    """The edges and the estimates, if they are few enough to print."""
    tracer_arguments: Sequence[str] = ()
    """The user's file and its flags, if a saved copy of `problem` could not stand for it."""


@dataclass(frozen=True)
class Verdict:
    file: str
    case_count: int
    failure: Failure | None = None


def judge_program(program: str, plan: Plan, language: str) -> Verdict:
    assignment, _cases = load_plan(plan)
    with (
        override_language(language),
        TemporaryDirectory(prefix="idatui-", ignore_cleanup_errors=True) as directory,
    ):
        runner: PythonRunner | CommandRunner
        if plan.is_command:
            runner = CommandRunner(program, Path(directory), assignment)
        else:
            runner = PythonRunner(program, Path(directory))
        with closing(runner):
            return _Tester(runner, plan).judge_program(program)


class _Tester:
    def __init__(self, runner: PythonRunner | CommandRunner, plan: Plan) -> None:
        self._runner = runner
        self._plan = plan
        self._assignment, self._cases = load_plan(plan)
        self._diagnoser = Diagnoser(self._assignment)
        self._limits = plan.limits
        self._suite: Sequence[Case] = generate_suite()
        if plan.is_command:
            self._suite = self._suite[:_COMMAND_CASE_COUNT]

    def judge_program(self, program: str) -> Verdict:
        runs = self._run_cases(self._cases if self._plan.problem_files else self._suite)
        failed_runs = self._list_failed_runs(runs)
        failure = None
        if failed_runs:
            failure = self._explain_wrong_result(failed_runs, runs)
        elif self._plan.checks_expansions:
            failure = self._check_expansions(runs)
        if not (failure or self._plan.problem_files):
            failure = self._check_termination(runs)
        return Verdict(program, len(runs), failure)

    def _run_cases(self, cases: Iterable[Case]) -> list[Run]:
        runs: list[Run] = []
        slow_failure_count = 0
        limit_failure_count = 0
        for case in cases:
            runs.append(self._run_case(case))
            observation = runs[-1].observation
            slow_failure_count += observation.fault in _SLOW_FAULTS
            limit_failure_count += observation.fault in LIMIT_FAULTS
            if (
                observation.is_load_fault
                or slow_failure_count == _MAX_SLOW_FAILURE_COUNT
                or limit_failure_count == _MAX_LIMIT_FAILURE_COUNT
            ):
                break
        return runs

    def _run_case(self, case: Case) -> Run:
        observation = self._runner.run_case(case, self._limits)
        if observation.fault in LIMIT_FAULTS:
            # The program has failed. Lower limits keep its diagnosis and the shrinking quick.
            self._limits = self._get_reduced_limits()
        return Run(case, observation)

    def _get_reduced_limits(self) -> RunLimits:
        seconds = min(self._limits.seconds, 1 if self._plan.is_command else 0.2)
        return RunLimits(seconds, 5000, 1 << 20)

    def _check_termination(self, runs: Sequence[Run]) -> Failure | None:
        """Run the cyclic cases without a path, on which a tree search may legally loop."""
        for case in create_cyclic_unsolvable_cases():
            probe = Run(case, self._runner.run_case(case, self._get_reduced_limits()))
            if not self._get_failure_kind(probe):
                continue
            if not self._diagnoser.requires_termination(case, runs):
                return None
            run = self._run_case(case)  # The reduced limits may have stopped a slow program.
            if self._get_failure_kind(run):
                return self._explain_wrong_result([run], [*runs, run])
        return None

    def _get_failure_kind(self, run: Run) -> FailureKind | None:
        error = check_result(run.case, run.observation, self._assignment)
        return error.kind if error else None

    def _list_failed_runs(self, runs: Iterable[Run]) -> list[Run]:
        """Return the runs with a wrong result, best counterexample first."""
        kinds = list(FailureKind)
        ranked_runs = [
            ((not run.case.cheapest_path, kinds.index(kind)), run)
            for run in runs
            if (kind := self._get_failure_kind(run))
        ]
        return [run for _rank, run in sorted(ranked_runs, key=lambda pair: pair[0])]

    def _run_suite_as_evidence(self) -> list[Run]:
        """One problem rarely separates the misconceptions, so the suite is run too."""
        if not self._plan.problem_files:
            return []
        self._limits = Plan().limits
        runs = self._run_cases(self._suite)
        # A program that is written for one kind of problem may not accept a graph.
        return runs if any(run.observation.path for run in runs) else []

    def _explain_wrong_result(self, failed_runs: Sequence[Run], runs: Sequence[Run]) -> Failure:
        first_run = failed_runs[0]
        error = check_result(first_run.case, first_run.observation, self._assignment)
        assert error
        if first_run.observation.is_load_fault:
            return Failure(error.kind, error.message)
        kind = error.kind
        evidence = self._run_suite_as_evidence() or runs
        failed_evidence = self._list_failed_runs(evidence)
        if kind is FailureKind.TIMEOUT and not failed_evidence:
            # The program may be correct and slow, so there is nothing to shrink.
            diagnosis = self._diagnoser.diagnose_trace(evidence) or Diagnosis()
            failure = self._create_failure(first_run, kind, error.message, diagnosis)
            return replace(failure, message=error.message, step=1, graph_lines=())
        similar_runs = [run for run in failed_runs if self._get_failure_kind(run) is kind]
        fault = first_run.observation.fault
        if kind is FailureKind.TIMEOUT or fault in _SLOW_FAULTS:
            similar_runs = similar_runs[:1]

        def is_failing(run: Run) -> bool:
            is_same_line = run.observation.location == first_run.observation.location
            return self._get_failure_kind(run) is kind and (
                fault is not Fault.EXCEPTION or is_same_line
            )

        run = first_run
        if fault is not Fault.MEMORY:
            run = self._shrink_runs(similar_runs, is_failing)
        if kind is FailureKind.TIMEOUT and run is not first_run:
            # The lower limits may have stopped a run that is only slow.
            seconds = min(self._plan.limits.seconds, 3)
            limits = replace(Plan().limits, seconds=seconds, call_count=_CONFIRMATION_CALL_COUNT)
            confirmation = Run(run.case, self._runner.run_case(run.case, limits))
            run = confirmation if is_failing(confirmation) else first_run
        diagnosis = self._diagnoser.diagnose_results([run, *failed_evidence], evidence)
        error = check_result(run.case, run.observation, self._assignment)
        assert error
        return self._create_failure(run, kind, error.message, diagnosis)

    def _check_expansions(self, runs: Sequence[Run]) -> Failure | None:
        diagnoser = self._diagnoser
        if not any(run.observation.expansions for run in runs):
            return None
        evidence = self._run_suite_as_evidence() if self._plan.problem_files else runs
        diagnosis = diagnoser.diagnose_trace(evidence) if evidence else None
        if not diagnosis:
            return None

        def is_failing(run: Run) -> bool:
            return (
                not self._get_failure_kind(run)
                and is_reproduced(run, diagnosis.models[0], diagnosis.projection)
                and not diagnoser.is_legal([run], diagnosis.projection)
            )

        failed_runs = list(islice(filter(is_failing, runs), _MAX_SHRINK_ATTEMPTS))
        if not failed_runs:
            return None
        run = self._shrink_runs(failed_runs, is_failing)
        message = _("Its result is right, but its expansions are not: {states}.").format(
            states=run.case.format_states(run.observation.expansions[:_MAX_PRINTED_EDGE_COUNT])
        )
        return self._create_failure(run, FailureKind.TRACE, message, diagnosis)

    def _shrink_runs(self, runs: Sequence[Run], is_failing: Callable[[Run], bool]) -> Run:
        """Shrinking finds a local minimum, so several of `runs` may be tried."""
        smallest_run = runs[0]

        def try_case(case: GraphCase) -> bool:
            nonlocal smallest_run
            run = self._run_case(case)
            if not is_failing(run):
                return False
            if _count_nodes(case) <= _count_nodes(smallest_run.case):
                smallest_run = run
            return True

        for run in runs[:_MAX_SHRINK_ATTEMPTS]:
            case: Case | None = run.case
            if isinstance(case, ImplicitCase):
                case = case.extract_subgraph(run.observation.expansions)
            if isinstance(case, GraphCase):
                shrink_case(case, try_case)
            if _count_nodes(smallest_run.case) <= _SMALL_NODE_COUNT:
                break
        return smallest_run

    def _create_failure(
        self, run: Run, kind: FailureKind, message: str, diagnosis: Diagnosis
    ) -> Failure:
        case = run.case
        projection = diagnosis.projection if diagnosis.models else self._diagnoser.projections[0]
        divergence = find_divergence(run, self._assignment, projection)
        if run.observation.shows_search or not run.observation.fault:
            message = "\n".join([message, *divergence.lines])
        failure = Failure(
            kind,
            message,
            diagnosis.causes,
            case.format_file(divergence.settings),
            case.suffix,
            divergence.step_number,
        )
        if case.file:
            document = case.create_document(divergence.settings)
            conventions = [name for name in CONVENTION_OPTIONS if name in document.options]
            flags = self._plan.flags | {name: document.get_option(name) for name in conventions}
            arguments = [f"--{name}={value}".removesuffix("=") for name, value in flags.items()]
            return replace(failure, tracer_arguments=[str(case.file), *arguments])
        if not isinstance(case, GraphCase):
            return failure
        graph_lines = []
        if len(case.format_edge_lines()) <= _MAX_PRINTED_EDGE_COUNT:
            graph_lines.append(case.format_edge_lines())
            if self._assignment.capabilities.uses_heuristic:
                graph_lines.append(case.format_estimate_lines())
        return replace(failure, node_count=len(case.edges), graph_lines=graph_lines)


def _count_nodes(case: Case) -> float:
    return len(case.edges) if isinstance(case, GraphCase) else math.inf
