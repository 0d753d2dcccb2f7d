"""Solving, comparison and the heuristic audit."""
