"""Random PDDL tasks, compared with brute-force grounding and Dijkstra's algorithm."""

import heapq
import math
import random
from itertools import product
from typing import NamedTuple

import pytest

import idatui

OBJECTS_BY_TYPE = {
    "object": "abc",
    "vehicle": "ab",
    "car": "a",
    "(either car city)": "ac",
}
FLUENT_ARITIES = {"p": 0, "q": 1, "r": 1, "s": 0}
ARITIES = FLUENT_ARITIES | {"link": 2, "=": 2}


class Schema(NamedTuple):
    parameters: dict
    precondition: list
    effect: list
    cost: int | tuple


class RandomTask:
    def __init__(self, seed):
        self._random = random.Random(seed)
        # In half of the tasks, actions change the binary predicate too.
        self._effect_predicates = self._random.choice(["p q r s", "p q link"]).split()
        self.schemas = [self._create_schema() for _ in range(self._random.randint(2, 5))]
        self.initial_state = frozenset(
            (predicate, *arguments)
            for predicate in [*FLUENT_ARITIES, "link"]
            for arguments in product("abc", repeat=ARITIES[predicate])
            if self._random.random() < 0.45
        )
        self.goal = self._create_literals(self._effect_predicates, "abc", 1, 2)
        self.tolls = {name: self._random.randint(0, 4) for name in "abc"}

    def _create_schema(self):
        parameters = {
            f"?v{index}": self._random.choice(list(OBJECTS_BY_TYPE))
            for index in range(self._random.randint(0, 3))
        }
        terms = [*parameters, *parameters, "a"]
        return Schema(
            parameters,
            self._create_literals(list(ARITIES), terms, 0, 3),
            self._create_literals(self._effect_predicates, terms, 1, 3),
            self._random.choice([0, 2, 3, 5, ("toll", self._random.choice(terms))]),
        )

    def _create_literals(self, predicates, terms, min_count, max_count):
        return [
            (self._random.random() < 0.6, (name, *self._random.choices(terms, k=ARITIES[name])))
            for name in self._random.choices(
                predicates, k=self._random.randint(min_count, max_count)
            )
        ]

    def format_domain(self):
        text = """(define (domain d) (:types car - vehicle city) (:constants a - car)
            (:predicates (p) (s) (q ?x) (r ?x) (link ?x ?y)) (:functions (toll ?x))"""
        for index, schema in enumerate(self.schemas):
            parameters = " ".join(" - ".join(pair) for pair in schema.parameters.items())
            cost = format_atom(schema.cost) if isinstance(schema.cost, tuple) else schema.cost
            text += f"""(:action act{index} :parameters ({parameters})
                :precondition {format_literals(schema.precondition)}
                :effect (and {format_literals(schema.effect)} (increase (total-cost) {cost})))"""
        return text + ")"

    def format_problem(self):
        atoms = " ".join(map(format_atom, sorted(self.initial_state)))
        tolls = " ".join(f"(= (toll {name}) {toll})" for name, toll in self.tolls.items())
        return f"""(define (problem p) (:domain d) (:objects b - vehicle c - city)
            (:init {atoms} {tolls}) (:goal {format_literals(self.goal)})
            (:metric minimize (total-cost)))"""

    def compute_transitions(self, state):
        """Map each child to the cost and name of the first cheapest action, trying them all."""
        transitions = {}
        for index, schema in enumerate(self.schemas):
            for arguments in product(*map(OBJECTS_BY_TYPE.get, schema.parameters.values())):
                binding = dict(zip(schema.parameters, arguments, strict=True))
                if not is_satisfied(bind_literals(schema.precondition, binding), state):
                    continue
                effect = bind_literals(schema.effect, binding)
                child = state - {atom for is_positive, atom in effect if not is_positive}
                child |= {atom for is_positive, atom in effect if is_positive}
                cost = schema.cost
                if isinstance(cost, tuple):
                    cost = self.tolls[binding.get(cost[1], cost[1])]
                if child != state and cost < transitions.get(child, (math.inf,))[0]:
                    transitions[child] = (cost, " ".join([f"act{index}", *arguments]))
        return transitions


def format_atom(atom):
    return f"({' '.join(atom)})"


def format_literals(literals):
    texts = [
        format_atom(atom) if is_positive else f"(not {format_atom(atom)})"
        for is_positive, atom in literals
    ]
    return f"(and {' '.join(texts)})"


def bind_literals(literals, binding):
    return [
        (is_positive, tuple(binding.get(term, term) for term in atom))
        for is_positive, atom in literals
    ]


def is_satisfied(literals, state):
    return all(
        is_positive == (atom[1] == atom[2] if atom[0] == "=" else atom in state)
        for is_positive, atom in literals
    )


def compute_goal_distances(predecessors, goal_states):
    distances = {}
    heap = sorted((0, state) for state in goal_states)
    while heap:
        distance, state = heapq.heappop(heap)
        if state not in distances:
            distances[state] = distance
            for parent, cost in predecessors.get(state, ()):
                heapq.heappush(heap, (distance + cost, parent))
    return distances


def compute_h_max(task, state):
    """Iterate the definition to its fixed point. A literal is a (fact, truth value) pair."""
    facts = range(len(task.facts))
    costs = {(fact, bool(state >> fact & 1)): 0 for fact in facts}

    def get_cost(true_facts, false_facts):
        literals = [*product(true_facts, [True]), *product(false_facts, [False])]
        return max((costs.get(literal, math.inf) for literal in literals), default=0)

    previous_costs = None
    while costs != previous_costs:
        previous_costs = costs.copy()
        for action in task.actions:
            cost = get_cost(action.preconditions, action.negative_preconditions) + action.cost
            for fact in action.add_effects + action.delete_effects:
                literal = (fact, fact in action.add_effects)
                costs[literal] = min(cost, costs.get(literal, math.inf))
    return get_cost(
        [fact for fact in facts if task.goal_mask >> fact & 1],
        [fact for fact in facts if task.negative_goal_mask >> fact & 1],
    )


@pytest.mark.parametrize("seed", range(300))
def test_state_space_estimates_and_cost_match_the_oracle(home_directory, seed):
    task = RandomTask(seed)
    (home_directory / "domain.pddl").write_text(task.format_domain())
    (home_directory / "problem.pddl").write_text(task.format_problem())
    search = idatui.load("problem.pddl", repeats="table")
    problem = search.problem

    oracle_states = {problem.start: task.initial_state}
    predecessors = {}
    queue = [problem.start]
    for state in queue:
        expected = task.compute_transitions(oracle_states[state])
        successors = problem.successors(state)
        actual = [(cost, problem.get_move_name(state, child)) for child, cost in successors]
        assert actual == list(expected.values())
        assert problem.is_goal(state) == is_satisfied(task.goal, oracle_states[state])
        for (child, cost), oracle_child in zip(successors, expected, strict=True):
            if child not in oracle_states:
                queue.append(child)
            assert oracle_states.setdefault(child, oracle_child) == oracle_child
            predecessors.setdefault(child, []).append((state, cost))

    distances = compute_goal_distances(predecessors, filter(problem.is_goal, queue))
    for state in queue:
        assert problem.estimate(state) == compute_h_max(problem.task, state)
        assert problem.estimate(state) <= distances.get(state, math.inf)
    assert idatui.solve(search).cost == distances.get(problem.start)
