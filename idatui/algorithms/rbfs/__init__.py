"""Recursive best-first search."""
