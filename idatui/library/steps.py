"""The steps of a search, which a notebook displays as figures."""

from collections.abc import Callable, Iterator
from itertools import dropwhile

from idatui.cooperative import run_to_completion
from idatui.core.step import Step
from idatui.library.loaded_search import LoadedSearch
from idatui.navigation import create_timeline
from idatui.search import Search
lazy from idatui.report.figures import render_step_svg


def trace[State](search: Search[State], first: int = 1) -> Iterator[Step[State]]:
    """Return the steps of a search, in order.

    Args:
        search: The result of `load`, `parse` or `exercise`, or a `Search` of your own `Problem`.
        first: The number of the first step to yield, from 1. IDA* skips the earlier steps by
            counting subtrees where it can, so `first` may be very large.

    Returns:
        A lazy iterator of steps, which stay valid as it advances. It is empty if the run
        has fewer than `first` steps.

    Raises:
        InputError: The code of a `.py` problem failed or timed out, or any problem returned an
            invalid cost or estimate. This may be raised during iteration. An exception in a
            `Problem` passed to `Search` propagates unchanged.

    Example:
        >>> import idatui
        >>> steps = idatui.trace(idatui.load("romania"))
        >>> [step.state for step in steps if step.kind == "visit" and step.iteration == 2]
        ['Arad', 'Sibiu']
    """
    timeline = create_timeline(search, is_single_pass=True)
    steps = run_to_completion(timeline.iter_steps_from(first))
    steps = dropwhile(lambda step: step.number < first, steps)
    if not isinstance(search, LoadedSearch):
        return steps
    return _attach_renderer(steps, lambda number: render_step_svg(search.document, number))


def _attach_renderer[State](
    steps: Iterator[Step[State]], svg_renderer: Callable[[int], str]
) -> Iterator[Step[State]]:
    for step in steps:
        step.svg_renderer = svg_renderer
        yield step
