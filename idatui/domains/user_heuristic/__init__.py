"""A heuristic that the user wrote in Python, for any kind of problem."""
