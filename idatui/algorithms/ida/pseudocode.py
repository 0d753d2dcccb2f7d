"""The pseudocode of IDA* and the depth-limited searches, for each combination of options."""

from idatui.algorithms.explainer import PseudocodeLine
from idatui.core.step import BACKTRACK, FOUND, ITERATION, NO_PATH, PRUNE, REPEAT, STOPPED, VISIT
from idatui.i18n import N_
from idatui.settings import Settings

_CUT_UPDATES = frozendict(
    {
        "exact": N_("cut = next"),
        "ceil": N_("cut = next, rounded up"),
        "plus-one": N_("cut = cut + 1"),
    }
)
_CHILD_LOOPS = frozendict(
    {
        "f": N_("for each child, least f first:"),
        "given": N_("for each child, as given:"),
        "name": N_("for each child, by name:"),
    }
)
_DUPLICATE_TESTS = frozendict(
    {
        "path": N_("if it is on the path: skip it"),
        "parent": N_("if it is the parent: skip it"),
    }
)
_TABLE_TEST = N_("if no cheaper than before: repeat")
_CUT_TEST = N_("if f > cut: next = min(next, f)")


def create_ida_pseudocode(settings: Settings) -> list[PseudocodeLine]:
    main_loop = [
        PseudocodeLine(0, N_("cut = h(start)")),
        PseudocodeLine(0, N_("repeat:")),
        PseudocodeLine(1, N_("next = inf; search(start)"), (ITERATION,)),
        PseudocodeLine(1, N_("if next = inf: no path"), (NO_PATH, STOPPED)),
        PseudocodeLine(1, _CUT_UPDATES[settings.rounding]),
    ]
    if settings.style == "recursive":
        return main_loop + create_recursive_pseudocode(settings, _CUT_TEST)
    return main_loop + _create_agenda_pseudocode(settings)


def create_recursive_pseudocode(settings: Settings, cut_test: str) -> list[PseudocodeLine]:
    """Return the function `search(node)`, with `cut_test` as the line that prunes."""
    lines = [PseudocodeLine(0, N_("search(node):"))]
    if settings.repeats == "table":
        lines.append(PseudocodeLine(1, _TABLE_TEST, (REPEAT,)))
    lines += [
        PseudocodeLine(1, cut_test, (PRUNE,)),
        PseudocodeLine(1, N_("else visit node:"), (VISIT,)),
        PseudocodeLine(2, N_("if it is a goal: found"), (FOUND,)),
        PseudocodeLine(2, _CHILD_LOOPS[settings.order]),
    ]
    if settings.repeats in _DUPLICATE_TESTS:
        lines.append(PseudocodeLine(3, _DUPLICATE_TESTS[settings.repeats]))
    lines.append(PseudocodeLine(3, N_("search(child)")))
    lines.append(PseudocodeLine(2, N_("backtrack"), (BACKTRACK,)))
    return lines


def _create_agenda_pseudocode(settings: Settings) -> list[PseudocodeLine]:
    lines = [
        PseudocodeLine(0, N_("search: while there is an agenda:"), (BACKTRACK,)),
        PseudocodeLine(1, N_("take its top node, and visit it"), (VISIT,)),
        PseudocodeLine(1, N_("if it is a goal: found"), (FOUND,)),
        PseudocodeLine(1, _CHILD_LOOPS[settings.order]),
    ]
    if settings.repeats == "table":
        lines.append(PseudocodeLine(2, _TABLE_TEST, (REPEAT,)))
    child_tests = [PseudocodeLine(2, _CUT_TEST, (PRUNE,))]
    if settings.repeats in _DUPLICATE_TESTS:
        child_tests.append(PseudocodeLine(2, _DUPLICATE_TESTS[settings.repeats]))
    if settings.style == "lifo":
        push_text = N_("push the rest, the last on top")
    else:
        child_tests.reverse()  # This style applies the duplicate rule before the cut.
        push_text = N_("push the rest, the first on top")
    return [*lines, *child_tests, PseudocodeLine(1, push_text)]
