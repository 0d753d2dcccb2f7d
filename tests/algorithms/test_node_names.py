import pytest

import idatui
from idatui.core.formatting import format_node_name, get_untranslated_node_name
from idatui.core.node_names import fold_name, strip_case_and_accents
from idatui.i18n import override_language


@pytest.mark.parametrize("fold", [fold_name, strip_case_and_accents])
@pytest.mark.parametrize(
    ("name", "expected"), [("Arad", "arad"), ("CÁDIZ", "cadiz"), ("Straße", "strasse")]
)
def test_folding_removes_case_and_accents(fold, name, expected):
    assert fold(name) == expected


def test_only_fold_name_keeps_the_marks_of_other_scripts():
    assert fold_name("が") != fold_name("か")
    assert strip_case_and_accents("が") == "か"


def test_untranslated_node_name_is_independent_of_the_language():
    search = idatui.load("eight-easy")
    start = next(idatui.trace(search)).node
    with override_language("es"):
        assert format_node_name(search, start) == "origen"
        assert get_untranslated_node_name(search, start) == "start"
