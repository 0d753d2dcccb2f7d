from hashlib import sha256
from itertools import pairwise

import pytest

import idatui
from idatui.analysis.heuristic_audit import audit_heuristic
from idatui.cooperative import run_to_completion
from idatui.loading import format_document
from idatui.teaching.exercise_generator import generate_exercise
from tests.oracle import read_text


@pytest.mark.parametrize("kind", ["board", "graph"])
def test_every_exercise_meets_the_size_criteria(kind):
    texts = [format_document(generate_exercise(str(seed), kind, {})) for seed in range(300)]
    assert len({text.split("\n", 1)[1] for text in texts}) >= 298
    for text in texts:
        search = read_text(text, f"a.{kind}").create_search()
        result = idatui.solve(search)
        assert result.optimal
        assert not run_to_completion(audit_heuristic(search)).overestimates
        assert 2 <= len(result.iterations) <= 5
        assert result.visited <= 30
        visits = [step.node for step in idatui.trace(search) if step.kind == "visit"]
        assert any(0 < b.depth <= a.depth for a, b in pairwise(visits))


def test_exercise_files_match_the_release():
    """An answer names only a seed, so a change would grade it against a different exercise."""
    texts = [
        format_document(generate_exercise(str(seed), kind, {}))
        for kind in ("board", "graph")
        for seed in range(200)
    ]
    assert sha256("".join(texts).encode()).hexdigest()[:16] == "ac4c55dfeea34c14"


def test_a_student_number_may_be_typed_in_several_ways():
    assert (
        generate_exercise(" 0042z", "graph", {})
        == generate_exercise("42Z", "graph", {})
        != generate_exercise("42", "graph", {})
    )
    with pytest.raises(idatui.InputError, match="not a seed"):
        generate_exercise("4 2", "board", {})


def test_flags_change_the_options_but_not_the_board():
    plain = generate_exercise("7", "board", {})
    other = generate_exercise("7", "board", {"style": "lifo", "moves": "8"})
    assert plain.definition == other.definition
    assert {"style: lifo", "heuristic: octile"} < set(format_document(other).splitlines())
