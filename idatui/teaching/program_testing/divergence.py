"""The step of the tracer at which a program first differs from the correct search."""

from typing import Any, NamedTuple

from idatui.algorithms.explainer import StepContext
from idatui.cooperative import run_to_completion
from idatui.core.step import BACKTRACK, FOUND, PRUNE, REPEAT, VISIT, Step
from idatui.i18n import _
from idatui.search import Search
from idatui.settings import Settings
from idatui.teaching.feedback import explain_cut_test
from idatui.teaching.program_testing.conventions import Assignment
from idatui.teaching.program_testing.replay import (
    Match,
    Model,
    Projection,
    Run,
    is_terminating,
    match_steps,
)

_TRACER_OPTIONS = ("style", "order", "ties", "repeats", "duplicates")


class Divergence(NamedTuple):
    settings: Settings
    """The legal conventions under which the tracer follows the program furthest."""
    step_number: int
    lines: list[str]


class _Candidate(NamedTuple):
    settings: Settings
    search: Search[Any]
    match: Match
    rejection_index: int | None
    """The index in `match.steps` of a step that rejects the state that the program takes next."""


def find_divergence(run: Run, assignment: Assignment, projection: Projection) -> Divergence:
    if projection is Projection.RESULT:
        projection = Projection.FIRST_VISITS
    legal_settings = [
        settings
        for settings in (assignment.settings, *assignment.iter_settings(_TRACER_OPTIONS))
        if not assignment.find_violations(settings)
    ]
    if not run.case.cheapest_path:  # A tracer that loops too would not show the missing exit.
        legal_settings = [
            settings for settings in legal_settings if is_terminating(run.case, Model(settings))
        ] or legal_settings
    candidates = (_compare_with_tracer(run, settings, projection) for settings in legal_settings)
    best = max(
        candidates, key=lambda item: (item.match.expansion_count, item.rejection_index is not None)
    )
    steps = best.match.steps
    index = len(steps) - 1
    if best.rejection_index is not None:
        index = best.rejection_index
    elif steps[index].kind is FOUND and index and steps[index - 1].node == steps[index].node:
        index -= 1  # The visit of the goal shows its f.
    lines = []
    if expansions := run.expansions[projection][best.match.expansion_count :]:
        message = _("The first expansion that differs is that of {state}.")
        lines.append(message.format(state=run.case.format_states(expansions[:1])))
    message = _("Step {number} of the correct search: {explanation}")
    explanation = _explain_step(best.search, steps[index], steps[max(0, index - 1)])
    lines.append(message.format(number=steps[index].number, explanation=explanation))
    return Divergence(best.settings, steps[index].number, lines)


def _compare_with_tracer(run: Run, settings: Settings, projection: Projection) -> _Candidate:
    search = run.case.create_document(settings).create_search()
    run_to_completion(search.prepare_heuristic())
    steps = search.create_stepper().iter_steps()
    match = match_steps(run, steps, projection, run.case.convert_state)
    expansions = run.expansions[projection][match.expansion_count :]
    next_states = expansions[:1] or (run.observation.path or ())[-1:]
    rejected_states = dict.fromkeys((PRUNE, REPEAT), next_states)
    if not expansions and match.steps[-1].iteration == match.steps[0].iteration:
        rejected_states[BACKTRACK] = run.observation.path or ()  # The path should not keep these.
    rejection_indexes = (
        index
        for index, step in enumerate(match.steps)
        if run.case.convert_state(step.state) in rejected_states.get(step.kind, ())
    )
    return _Candidate(settings, search, match, next(rejection_indexes, None))


def _explain_step(search: Search[Any], step: Step[Any], previous_step: Step[Any]) -> str:
    if search.capabilities.is_cut_driven and step.kind in (VISIT, PRUNE):
        return explain_cut_test(search, step.node, step.cut)
    return search.create_explainer().explain_step(StepContext(step, previous_step, ()), None)
