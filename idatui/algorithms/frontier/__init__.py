"""The frontier algorithms: breadth-first, depth-first, uniform-cost, greedy and A* search."""
