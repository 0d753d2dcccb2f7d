"""Budgeted Tree Search."""
