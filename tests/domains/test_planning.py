"""Known answers and error messages of the PDDL reader."""

import re
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import idatui
from idatui.domains.planning import reachability as pddl_reachability
from idatui.examples import get_bundled_examples

FERRY_PROBLEM = get_bundled_examples()["ferry"].read_text()
FERRY_DOMAIN = get_bundled_examples()["ferry"].with_name("domain.pddl").read_text()

ROADS_DOMAIN = """(define (domain roads)
  (:types truck bike - vehicle  city)
  (:constants depot - city)
  (:predicates (at ?v - vehicle ?c - city) (road ?a ?b - city) (locked))
  (:functions (total-cost) (road-length ?a ?b - city) - number)
  (:action drive
    :parameters (?v - vehicle ?a ?b - city)
    :precondition (and (at ?v ?a) (road ?a ?b) (not (locked)))
    :effect (and (not (at ?v ?a)) (at ?v ?b) (increase (total-cost) (road-length ?a ?b))))
  (:action unlock :effect (not (locked))))
"""
ROADS_PROBLEM = """(define (problem detour) (:domain roads)
  (:objects van - truck  town port - city)
  (:init (at van depot) (locked) (road depot port) (road depot town) (road town port)
    (= (total-cost) 0) (= (road-length depot port) 9)
    (= (road-length depot town) 2.5) (= (road-length town port) 3))
  (:goal (at van port))
  (:metric minimize (total-cost)))
"""


def load_problem(directory, problem=FERRY_PROBLEM, domain=FERRY_DOMAIN, **options):
    (directory / "problem.pddl").write_text(problem)
    (directory / "domain.pddl").write_text(domain)
    return idatui.load(str(directory / "problem.pddl"), **options)


def load_sections(directory, domain_sections, problem_sections):
    return load_problem(
        directory,
        f"(define (problem p) (:domain d) {problem_sections})",
        f"(define (domain d) {domain_sections})",
    )


def test_ferry_has_the_known_plan_and_fact_order(home_directory):
    search = load_problem(home_directory, FERRY_PROBLEM.upper())
    result = idatui.solve(search)
    assert (result.cost, result.optimal) == (6, True)
    assert result.moves[:3] == ["board red north", "sail north south", "land red south"]
    assert result.path[0] == ["at blue south", "at red north", "empty", "ferry-at north"]
    assert result.path[-1] == ["at red south", "at blue north", "empty", "ferry-at north"]
    assert search.problem.estimate(search.problem.start) == 3  # Sail, board, land.
    assert len(search.problem.task.actions) == 10
    assert idatui.solve(load_problem(home_directory, heuristic="zero", algorithm="astar")).cost == 6


def test_unreachable_goal_has_no_path(home_directory):
    search = load_problem(home_directory, FERRY_PROBLEM.replace("(empty) ", ""))
    assert idatui.solve(search).status == "no_path"


def test_static_functions_give_the_action_costs(home_directory):
    search = load_problem(home_directory, ROADS_PROBLEM, ROADS_DOMAIN)
    result = idatui.solve(search)
    assert (result.cost, result.optimal) == (5.5, True)
    assert result.moves == ["unlock", "drive van depot town", "drive van town port"]
    assert search.problem.estimate(search.problem.start) == 5.5


def test_without_a_metric_every_action_costs_one(home_directory):
    problem = ROADS_PROBLEM.replace("(:metric minimize (total-cost))", "")
    result = idatui.solve(load_problem(home_directory, problem, ROADS_DOMAIN))
    assert (result.cost, result.moves) == (2, ["unlock", "drive van depot port"])


def test_cheapest_action_names_a_transition_and_its_increases_add_exactly(home_directory):
    domain = """(:predicates (p))
        (:action a :effect (and (p) (increase (total-cost) 1)))
        (:action b :effect (and (p) (increase (total-cost) 0.1) (increase (total-cost) 0.2)))"""
    search = load_sections(home_directory, domain, "(:goal (p)) (:metric minimize (total-cost))")
    assert [cost for _child, cost in search.problem.successors(search.problem.start)] == [0.3]
    assert idatui.solve(search).moves == ["b"]


def test_tiny_action_costs_decide_the_plan(home_directory):
    domain = """(:predicates (p) (g))
        (:action direct :effect (and (g) (increase (total-cost) 0.0000000000003)))
        (:action first :effect (and (p) (increase (total-cost) 0.0000000000001)))
        (:action second :precondition (p)
            :effect (and (g) (increase (total-cost) 0.0000000000001)))"""
    search = load_sections(home_directory, domain, "(:goal (g)) (:metric minimize (total-cost))")
    assert idatui.solve(search).moves == ["first", "second"]


def test_h_max_uses_a_cheaper_route_that_is_still_queued(home_directory):
    domain = """(:predicates (p) (g))
        (:action direct :effect (and (g) (increase (total-cost) 3)))
        (:action first :effect (and (p) (increase (total-cost) 2)))
        (:action second :precondition (p) :effect (and (g) (increase (total-cost) 2)))"""
    problem = load_sections(
        home_directory, domain, "(:goal (g)) (:metric minimize (total-cost))"
    ).problem
    assert problem.estimate(problem.start) == 3


def test_whitespace_around_variables_and_types_is_optional(home_directory):
    domain = FERRY_DOMAIN.replace("(aboard ?c)", "(aboard?c)").replace("- car", "-car")
    assert idatui.solve(load_problem(home_directory, domain=domain)).cost == 6


def test_deep_nesting_does_not_overflow_the_stack(home_directory):
    goal = "(and (not (not " * 2000 + "(p)" + ")))" * 2000
    search = load_sections(
        home_directory, "(:predicates (p)) (:action a :effect (p))", f"(:goal {goal})"
    )
    assert idatui.solve(search).cost == 1


def test_grounding_does_not_enumerate_the_product_of_the_parameters(home_directory):
    domain = """(:predicates (at ?a) (next ?a ?b))
        (:action jump :parameters (?e ?c ?a ?d ?b)
          :precondition (and (next ?d ?e) (next ?b ?c) (next ?c ?d) (next ?a ?b) (at ?a))
          :effect (and (not (at ?a)) (at ?e)))"""
    objects = " ".join(f"n{index}" for index in range(401))
    edges = " ".join(f"(next n{index} n{index + 1})" for index in range(400))
    problem = f"(:objects {objects}) (:init (at n0) {edges}) (:goal (at n400))"
    assert len(load_sections(home_directory, domain, problem).problem.task.actions) == 100


@pytest.mark.parametrize(
    ("limit_name", "message"),
    [("MAX_ACTIONS", "at most 9 ground actions"), ("MAX_OPERATIONS", "more than 9 operations")],
)
def test_grounding_stops_at_its_limits(home_directory, monkeypatch, limit_name, message):
    monkeypatch.setattr(pddl_reachability, limit_name, 9)
    with pytest.raises(idatui.InputError, match=message):
        load_problem(home_directory)


def test_oversized_file_is_rejected(home_directory):
    with pytest.raises(idatui.InputError, match="at most 1,000 kB"):
        load_problem(home_directory, FERRY_PROBLEM + ";" * 1_000_000)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(?v - vehicle", "(?v - vehicel", "7: the type 'vehicel' is not declared: did you mean"),
        ("(road ?a ?b) (not", "(raod ?a ?b) (not", "8: the predicate 'raod' is not declared"),
        ("(at ?v ?b)", "(at ?v ?c)", "9: the variable '?c' is not declared"),
        ("(at ?v ?b)", "(at ?v home)", "9: the object 'home' is not declared"),
        ("(at ?v ?b)", "(at ?v)", "9: wrong number of arguments for 'at': expected 2, found 1"),
        ("(road-length ?a ?b))", "(length ?a ?b))", "9: the function 'length' is not declared"),
        ("(road-length ?a ?b))", "(* 2 (road-length ?a ?b)))", "9: '*' is not supported"),
        ("(road-length ?a ?b))", "-1)", "9: '-1' is negative"),
        ("(increase (total-cost)", "(decrease (total-cost)", "9: 'decrease' is not supported"),
        ("(increase (total-cost)", "(increase (road-length ?a ?b)", "9: 'increase (road-length)'"),
        ("(at ?v ?b)", "(when (locked) (at ?v ?b))", "9: 'when' is not supported"),
        ("(at ?v ?b)", "(= ?a ?b)", "9: expected a name, found '='"),
        ("(and (at ?v ?a)", "(or (at ?v ?a)", "8: 'or' is not supported"),
        ("?b) (not (locked))", "?b) (not (and (locked) (at ?v ?b)))", "8: '(not (and ...))' is"),
        ("(road ?a ?b) (not", "(= (road-length ?a ?b) 1) (not", "8: ':numeric-fluents' is not"),
        ("(:action unlock", "(:durative-action unlock", "10: ':durative-action' is not supported"),
        ("unlock :effect", "unlock :vars", "10: ':vars' is not supported"),
        ("(:constants", "(:requirements :open-world) (:constants", "3: ':open-world' is not"),
        ("(?v - vehicle ?a ?b", "(?v - vehicle ?a ?a", "7: '?a' is defined twice"),
        (
            "(locked))\n  (:f",
            f"(locked {'?x ' * 101}))\n  (:f",
            "4: a parameter list has at most 100",
        ),
        ("(:constants depot - city)", "(:constants depot - city", "10: the parentheses are"),
    ],
)
def test_domain_error_names_its_cause_and_line(home_directory, old, new, message):
    with pytest.raises(idatui.InputError, match=re.escape(f"domain.pddl:{message}")):
        load_problem(home_directory, ROADS_PROBLEM, ROADS_DOMAIN.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "(:domain roads)",
            "(:domain rails)",
            "1: the problem requires domain 'rails', not 'roads'",
        ),
        ("(problem detour)", "(domain detour)", "1: this is a domain"),
        ("van - truck", "van - lorry", "2: the type 'lorry' is not declared"),
        ("van - truck", "van depot - truck", "2: 'depot' is defined twice"),
        ("(at van port)", "(at van prot)", "6: the object 'prot' is not declared"),
        ("(at van port)", "(at ?v port)", "6: the variable '?v' is not declared"),
        ("(:goal (at van port))", "", "1: the :goal section is missing"),
        ("(locked)", "(locked van)", "3: wrong number of arguments for 'locked'"),
        ("(locked)", "(locked) (not (locked))", "3: 'locked' is defined twice"),
        ("(locked)", "(at 5 (locked))", "3: '(at ... (...))' is not supported"),
        ("(= (total-cost) 0)", "(= (total-cost) 4)", "4: '(= (total-cost) 4)' is not supported"),
        ("(= (road-length town port) 3)", "", " 'road-length town port' is the cost of an action"),
        ("minimize", "maximize", "7: 'maximize' is not supported"),
        ("minimize (total-cost)", "minimize (total-time)", "7: 'total-time' is not supported"),
        ("(total-cost)))", "(total-cost))) (locked)", "7: expected the end of the file"),
    ],
)
def test_problem_error_names_its_cause_and_line(home_directory, old, new, message):
    with pytest.raises(idatui.InputError, match=re.escape(f"problem.pddl:{message}")):
        load_problem(home_directory, ROADS_PROBLEM.replace(old, new), ROADS_DOMAIN)


def split_tokens(text):
    return re.findall(r"[()]|[^\s()]+", text)


FRAGMENTS = st.recursive(
    st.sampled_from(sorted({*split_tokens(ROADS_DOMAIN + ROADS_PROBLEM), "either", "?", ""}))
    | st.text(max_size=5),
    lambda items: st.lists(items, max_size=4).map(lambda tokens: f"({' '.join(tokens)})"),
    max_leaves=6,
)


@st.composite
def mutate_text(draw, text):
    """Replace one token, or one whole expression, with an arbitrary fragment."""
    tokens = split_tokens(text)
    start = draw(st.integers(0, len(tokens) - 1))
    end = start + 1
    while tokens[start:end].count("(") > tokens[start:end].count(")"):
        end += 1
    tokens[start:end] = [draw(FRAGMENTS)]
    return " ".join(tokens)


@settings(
    max_examples=400,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(
    texts=st.tuples(mutate_text(ROADS_PROBLEM) | st.text(), st.just(ROADS_DOMAIN))
    | st.tuples(st.just(ROADS_PROBLEM), mutate_text(ROADS_DOMAIN) | st.text())
)
def test_no_text_raises_anything_but_input_error(home_directory, texts):
    with suppress(idatui.InputError):
        problem = load_problem(home_directory, *texts).problem
        assert problem.estimate(problem.start) >= 0
