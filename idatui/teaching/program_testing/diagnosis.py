"""The causes of a failure: the misconceptions that reproduce every run of a program."""

import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from idatui.algorithms import ALGORITHMS
from idatui.i18n import N_, _
from idatui.options import OPTIONS
from idatui.settings import Settings
from idatui.teaching.misconceptions import get_misconceptions
from idatui.teaching.program_testing.cases import Case
from idatui.teaching.program_testing.conventions import Assignment
from idatui.teaching.program_testing.graph_case import GraphCase
from idatui.teaching.program_testing.observation import Fault
from idatui.teaching.program_testing.replay import (
    Model,
    Projection,
    Run,
    is_reproduced,
    is_terminating,
)
from idatui.teaching.program_testing.result_misconceptions import NO_EXIT, PATH_MISCONCEPTIONS

_FAILURE_SAMPLE_SIZE = 8
_VARIED_OPTIONS = ("rounding", "goal-test", "ties", "repeats", "duplicates")
_CONVENTION_DESCRIPTIONS = frozendict(
    {
        "rounding: plus-one": N_(
            "The cut is raised by one, where it should go to the least f pruned."
        ),
        "rounding: ceil": N_("The cut is rounded up, where it should be the least f pruned."),
        "goal-test: generation": N_(
            "The goal is tested when it is generated, where it should be when it is visited."
        ),
        "duplicates: closed": N_(
            "A closed state is never reopened, although a cheaper path reaches it."
        ),
        "duplicates: none": N_("Repeated states are not detected."),
    }
)


@dataclass(frozen=True)
class Diagnosis:
    causes: dict[str, str] = field(default_factory=dict)
    """Maps the name of each cause to its translated description."""
    models: Sequence[Model] = ()
    projection: Projection = Projection.VISITS


def _count_child_orders(run: Run) -> int:
    """Return a bound on the replays that refute one model, so that cheap runs are tried first."""
    if not isinstance(run.case, GraphCase):
        return sys.maxsize
    return math.prod(math.factorial(len(edges)) for edges in run.case.edges.values())


class _Evidence:
    """The runs that a model must reproduce."""

    def __init__(self, runs: Iterable[Run], projection: Projection) -> None:
        self.projection = projection
        self._groups = [(sorted(runs, key=_count_child_orders), 0)]
        """Each has some runs, and the number of them that a model may miss."""

    def allow_misses(self, failed_runs: Sequence[Run]) -> None:
        """Require only most of the runs, and most of a sample of `failed_runs`."""
        runs = self._groups[0][0]
        sample = sorted(failed_runs, key=_count_child_orders)[:_FAILURE_SAMPLE_SIZE]
        self._groups = [(sample, len(sample) // 4), (runs, len(runs) // 8)]

    def supports_model(self, model: Model) -> bool:
        for runs, max_miss_count in self._groups:
            miss_count = 0
            for index, run in enumerate(runs):
                if not is_reproduced(run, model, self.projection):
                    runs.insert(0, runs.pop(index))  # It will likely refute the next model too.
                    miss_count += 1
                    if miss_count > max_miss_count:
                        return False
        return True


class Diagnoser:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        capabilities = assignment.capabilities
        self._order = assignment.settings.order if "order" in assignment.required_options else None
        if self._order == "f" and not ALGORITHMS[assignment.settings.algorithm].sorts_children_by_f:
            self._order = "given"
        self.projections = [Projection.VISITS, Projection.FIRST_VISITS]
        if capabilities.is_depth_bounded:
            self.projections.insert(0, Projection.INNER_VISITS)
        self._misconceptions = [
            item
            for item in get_misconceptions(capabilities, includes_program_bugs=True)
            if not item.is_notational
        ]
        self._legal_settings = [
            settings
            for settings in assignment.iter_settings(_VARIED_OPTIONS)
            if not assignment.find_violations(settings)
        ]
        # With a required order, legal settings are suspects too: they may have another order.
        self._suspect_settings = [
            settings
            for settings in assignment.iter_settings(_VARIED_OPTIONS, is_strict=False)
            if self._order or assignment.find_violations(settings)
        ]
        self._templates = [Model(assignment.settings)]
        if capabilities.is_cost_bounded:
            self._templates.append(Model(assignment.settings, skips_start_test=True))
        if capabilities.has_frontier and capabilities.ignores_costs:
            self._templates.append(Model(assignment.settings, marks_on_push=True))

    def is_legal(self, runs: Iterable[Run], projection: Projection) -> bool:
        """Return whether one legal set of conventions reproduces all of `runs`."""
        return any(map(_Evidence(runs, projection).supports_model, self._iter_legal_models()))

    def requires_termination(self, case: Case, runs: Sequence[Run]) -> bool:
        """Return whether every repeat rule that `runs` may follow terminates on `case`."""
        models = list(self._iter_legal_models())
        nonterminating_models = [model for model in models if not is_terminating(case, model)]
        if not nonterminating_models:
            return True
        for projection in self.projections:
            if self.is_legal(runs, projection):
                evidence = _Evidence(runs, projection)
                return not any(map(evidence.supports_model, nonterminating_models))
        return False

    def diagnose_trace(self, runs: Sequence[Run]) -> Diagnosis | None:
        """Diagnose `runs`, whose results are correct. Expansions that fit no model are no bug."""
        for projection in self.projections:
            if self.is_legal(runs, projection):
                return None
            if diagnosis := self._find_faulty_models(_Evidence(runs, projection)):
                return diagnosis
        return None

    def diagnose_results(self, failed_runs: Sequence[Run], runs: Sequence[Run]) -> Diagnosis:
        """Diagnose `runs`, of which `failed_runs` have wrong results."""
        for item in PATH_MISCONCEPTIONS:
            path = failed_runs[0].observation.path
            if path and item.matches_path(failed_runs[0].case, path):
                return Diagnosis({item.name: _(item.description)})
        if not any(run.case.cheapest_path for run in failed_runs):
            has_solved_case = any(run.observation.path for run in runs)
            if has_solved_case and failed_runs[0].observation.fault not in (None, Fault.NOT_A_PATH):
                return Diagnosis({NO_EXIT.name: _(NO_EXIT.description)})
            return Diagnosis()
        # One bug has too many variants on a problem without a path for a model of each.
        solvable_runs = [run for run in (*failed_runs, *runs) if run.case.cheapest_path]
        if not any(run.observation.shows_search for run in solvable_runs):
            return Diagnosis()
        # The program may differ from a model in a detail, such as a tie, that few cases show.
        attempts = [(projection, False) for projection in self.projections]
        attempts += [(projection, True) for projection in self.projections]
        for projection, allows_misses in (*attempts, (Projection.RESULT, False)):
            evidence = _Evidence(solvable_runs, projection)
            if allows_misses:
                evidence.allow_misses([run for run in failed_runs if run.case.cheapest_path])
            if diagnosis := self._find_faulty_models(evidence):
                return diagnosis
        return Diagnosis()

    def _iter_legal_models(self) -> Iterator[Model]:
        capabilities = self._assignment.capabilities
        variants = [item for item in self._misconceptions if item.keeps_guarantee(capabilities)]
        for misconception, template in product([None, *variants], self._templates):
            for settings in self._legal_settings:
                yield template._replace(
                    settings=settings, misconception=misconception, order=self._order
                )

    def _find_faulty_models(self, evidence: _Evidence) -> Diagnosis | None:
        projection = evidence.projection
        for template in self._templates:
            candidates = _iter_variants(template, self._suspect_settings, projection)
            matches = filter(evidence.supports_model, candidates)
            if model := min(matches, key=self._count_violations, default=None):
                return Diagnosis(self._describe_violations(model, evidence), [model], projection)
            causes: dict[str, str] = {}
            models = []
            for item in self._misconceptions:
                if item.name in causes or item.keeps_guarantee(self._assignment.capabilities):
                    continue
                candidates = _iter_variants(
                    template._replace(misconception=item), self._legal_settings, projection
                )
                if model := next(filter(evidence.supports_model, candidates), None):
                    causes[item.name] = _(item.description)
                    models.append(model)
            if causes:
                return Diagnosis(causes, models, projection)
        return None

    def _count_violations(self, model: Model) -> int:
        return len(self._assignment.find_violations(model.settings))

    def _describe_violations(self, model: Model, evidence: _Evidence) -> dict[str, str]:
        names = [
            f"{name}: {getattr(model.settings, OPTIONS[name].field)}"
            for name in self._assignment.find_violations(model.settings)
        ]
        if not names:
            variants = (model._replace(order=order) for order in OPTIONS["order"].choices)
            variant = next(filter(evidence.supports_model, variants), None)
            if variant is None:
                return {"child-order": _("The children are not taken in the required order.")}
            names = [f"order: {variant.order}"]
        fallback = N_("It follows the convention {name}, which is not the required one.")
        return {
            name: _(_CONVENTION_DESCRIPTIONS.get(name, fallback)).format(name=name)
            for name in names
        }


def _iter_variants(
    template: Model, all_settings: Iterable[Settings], projection: Projection
) -> Iterator[Model]:
    # A free order in each case would let almost any model reproduce the results alone.
    orders = ("given", "reversed", "f", "name") if projection is Projection.RESULT else (None,)
    for settings, order in product(all_settings, orders):
        yield template._replace(settings=settings, order=order)
