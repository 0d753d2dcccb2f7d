"""Cell coordinates and terrain symbols."""

type Cell = tuple[int, int]
"""(row, col), 0-based from the top left."""

WALL = "#"
FREE = "."
TERRAIN = "23456789"
"""Each digit multiplies the cost of a move into its cell."""
