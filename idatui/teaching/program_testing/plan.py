"""What every program of one invocation is tested against."""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from idatui.cooperative import run_to_completion
from idatui.core.problem import EnumerableProblem
from idatui.documents.document import Document
from idatui.documents.source_file import STANDARD_INPUT
from idatui.errors import InputError
from idatui.i18n import _
from idatui.loading import read_file, reject_inapplicable_flags
from idatui.settings import Settings
from idatui.teaching.program_testing.cases import Case, simplify_number
from idatui.teaching.program_testing.conventions import CONVENTION_OPTIONS, Assignment
from idatui.teaching.program_testing.graph_case import GraphCase
from idatui.teaching.program_testing.implicit_case import ImplicitCase
from idatui.teaching.program_testing.observation import RunLimits
from idatui.teaching.program_testing.suite import generate_suite

_MAX_SECONDS = 1e6  # Stands for no timeout: timers reject infinity.


@dataclass(frozen=True)
class Plan:
    problem_files: tuple[Path, ...] = ()
    """Empty for the seeded suite."""
    flags: frozendict[str, str] = frozendict()
    checks_expansions: bool = True
    max_seconds: float | None = None
    is_command: bool = False
    """Whether each program is a command line, instead of a Python file."""

    @property
    def limits(self) -> RunLimits:
        if self.problem_files:
            return RunLimits(min(self.max_seconds or 30, _MAX_SECONDS), math.inf, 256 << 20)
        return RunLimits(min(self.max_seconds or 3, _MAX_SECONDS), 1_000_000, 16 << 20)


@cache
def load_plan(plan: Plan) -> tuple[Assignment, tuple[Case, ...]]:
    """Return the assignment and the cases, or raise `InputError` for a bad file or flag."""
    required_options = frozenset(plan.flags).intersection(CONVENTION_OPTIONS)
    documents = [read_file(file, plan.flags, allow_execution=True) for file in plan.problem_files]
    cases: tuple[Case, ...] = generate_suite()
    if documents:
        algorithm = documents[0].settings.algorithm
        if any(document.settings.algorithm != algorithm for document in documents):
            raise InputError(_("the problems name different algorithms: give --algorithm"))
        cases = tuple(
            _create_case(reject_inapplicable_flags(document, plan.flags), file, plan)
            for document, file in zip(documents, plan.problem_files, strict=True)
        )
    else:
        algorithm = Settings.algorithm
        for name in plan.flags.keys() - required_options:
            raise InputError(_("--{flag} requires --problem").format(flag=name))
    # The conventions in a file's header are for the tracer. Only a flag binds a program.
    document = generate_suite()[0].create_document(Settings(algorithm=algorithm))
    for name in required_options:
        document = document.with_option(name, plan.flags[name])
    reject_inapplicable_flags(document, dict.fromkeys(required_options, ""))
    automatic_options = {name for name in required_options if plan.flags[name].lower() == "auto"}
    assignment = Assignment(document.settings, required_options - automatic_options)
    if assignment.capabilities.has_fixed_cut:
        raise InputError(_("a search with a fixed limit cannot be tested: use --algorithm iddfs"))
    for case in cases:
        case.serialize_for_worker()  # Solves the case, so that one that is too large fails now.
    return assignment, cases


def _create_case(document: Document, file: Path, plan: Plan) -> Case:
    problem = document.create_search().problem
    if not isinstance(problem, EnumerableProblem):
        if file == STANDARD_INPUT:  # The worker could not read it again.
            raise InputError(_("give this problem as a file, and not on standard input"))
        return ImplicitCase(document, file, plan.flags)
    run_to_completion(problem.prepare_heuristic())
    edges = {
        state: [(child, simplify_number(cost)) for child, cost in problem.successors(state)]
        for state in problem.iter_states()
    }
    estimates = {state: simplify_number(problem.estimate(state)) for state in edges}
    return GraphCase(problem.start, document.definition.goals, edges, estimates, document)
