"""The path, the cuts and the totals of an IDA* run on a board or graph, without its search tree.

The three computations are independent, and `docs/fast-forward.md` explains each. They share the
problem's transitions through `StateGraph`, and property tests compare them with the generator.
"""
