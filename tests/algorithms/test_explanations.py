import math
import textwrap
from itertools import islice, pairwise

import pytest

import idatui
from idatui.algorithms import ALGORITHMS
from idatui.algorithms.explainer import StepContext
from idatui.analysis.solve import compute_optimality_reference
from idatui.cooperative import run_to_completion
from idatui.core.formatting import format_cost, format_count, get_required_precision, parse_count
from idatui.errors import InputError
from idatui.i18n import LANGUAGES, _, override_language


def test_distinct_costs_are_formatted_differently():
    assert get_required_precision(6.1, 7, math.inf) == 2
    assert get_required_precision(18.029386, 18.03122) == 3
    assert get_required_precision(7.0, 7.0004) == 4
    assert get_required_precision(0.1 + 0.2, 0.3) == 2
    assert [format_cost(value) for value in (7.0, 6.999999999999, 6.1, 7.001)] == [
        "7",
        "7",
        "6.10",
        "7.00",
    ]


@pytest.mark.parametrize(
    ("value", "max_width", "text"),
    [
        (612_405, 3, "612,405"),
        (400_624_730_327, 15, "400,624,730,327"),
        (400_624_730_327, 13, "~401 billion"),
        (999_999_999_999, 14, "~1.00 trillion"),
        (727_056_093_013_845_528_516_839, 14, "~7.27e23"),
    ],
)
def test_format_count_abbreviates_to_fit_max_width(value, max_width, text):
    assert format_count(value, max_width) == text


def test_parse_count_accepts_separators_and_exponents():
    assert {parse_count(text) for text in ("1500", " 1,500", "1.500", "1 500", "1.5e3")} == {1500}
    assert parse_count("7e23") == 7 * 10**23
    for text in ("", "0", "-1", "1.5", "1,5", "1e9999"):
        with pytest.raises(InputError):
            parse_count(text)


@pytest.mark.parametrize(
    ("number", "expected_text"),
    [
        (1, "h = 5"),
        (5, "f = 3 + 3.16 = 6.16 is over the cut of 5"),
        (6, "stays at 6.16"),
        (8, "drops from 6.16 to 6.12"),
        (13, "the cut must rise"),
        (14, "was 6.10, which rounds up to a cut of 7"),
        (22, "It is a goal"),
    ],
)
def test_explanations_contain_the_step_values(number, expected_text):
    search = idatui.load("wall-in-the-way")
    steps = [None, *idatui.trace(search)]
    assert expected_text in search.create_explainer().explain_step(
        StepContext(steps[number], steps[number - 1] or steps[1], []), None
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "file", ["romania", "rounding-up", "inconsistent", "walled-off", "eight-easy"]
)
def test_explanations_and_pseudocode_fit_80_columns(language, file):
    ida_variants = [
        {"style": "lifo"},
        {"style": "agenda", "rounding": "plus-one"},
        {"repeats": "table"},
    ]
    for options in [*ida_variants, *({"algorithm": name} for name in ALGORITHMS)]:
        search = idatui.load(file, **options)
        explainer = search.create_explainer()
        steps = list(islice(idatui.trace(search), 300))
        reference = run_to_completion(compute_optimality_reference(search, steps[-1]))
        with override_language(language):
            for previous_step, step in pairwise([steps[0], *steps]):
                explanation = explainer.explain_step(
                    StepContext(step, previous_step, [step.node] * 2), reference
                )
                assert len(textwrap.wrap(explanation, 78, break_on_hyphens=False)) <= 3, explanation
            for line in explainer.get_pseudocode():
                assert 1 + 2 * line.depth + len(_(line.text)) <= 38, _(line.text)
