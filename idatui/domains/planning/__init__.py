"""STRIPS planning from PDDL."""
