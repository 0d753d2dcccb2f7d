"""Computes the totals of a run without executing its steps."""
