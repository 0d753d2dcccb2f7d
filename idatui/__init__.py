"""A step-tracer for IDA*. `__all__` is the public API, which `docs/library.md` describes."""

# No submodule may have the name of one of these functions: importing it would replace the function.
lazy from idatui.analysis.heuristic_audit import Inconsistency
lazy from idatui.analysis.solve import solve
lazy from idatui.core.optimality import Overestimate
lazy from idatui.core.problem import Problem
lazy from idatui.core.result import Iteration, Result
lazy from idatui.core.step import Kind, Node, Step
lazy from idatui.errors import InputError
lazy from idatui.library.analysis import Audit, audit, compare
lazy from idatui.library.exercises import Exercise, Grade, check, exercise
lazy from idatui.library.problems import load, parse
lazy from idatui.library.steps import trace
lazy from idatui.search import Search

__all__ = [
    "Audit", "Exercise", "Grade", "Inconsistency", "InputError", "Iteration", "Kind", "Node",
    "Overestimate", "Problem", "Result", "Search", "Step",
    "audit", "check", "compare", "exercise", "load", "parse", "solve", "trace",
]  # fmt: skip
