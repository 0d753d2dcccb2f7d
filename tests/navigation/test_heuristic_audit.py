from idatui.analysis.heuristic_audit import audit_heuristic
from idatui.cooperative import run_to_completion
from tests.oracle import (
    TOLERANCE,
    compute_estimate,
    compute_true_cost,
    create_random_case,
    get_neighbors,
)


def test_audit_matches_the_oracle():
    violating_case_count = 0
    for seed in range(200):
        document = create_random_case(seed)
        search = document.create_search()
        audit = run_to_completion(audit_heuristic(search))
        states = list(search.problem.iter_states())
        inadmissible_states = [
            s
            for s in states
            if compute_estimate(document, s) > compute_true_cost(document, s) + TOLERANCE
        ]
        inconsistent_edges = {
            (state, child)
            for state in states
            for child, cost in get_neighbors(document, state)
            if compute_estimate(document, state)
            > cost + compute_estimate(document, child) + TOLERANCE
        }
        assert [violation.state for violation in audit.overestimates] == inadmissible_states
        assert {
            (violation.source, violation.target) for violation in audit.inconsistencies
        } == inconsistent_edges
        violating_case_count += bool(inadmissible_states and inconsistent_edges)
    assert violating_case_count > 20
