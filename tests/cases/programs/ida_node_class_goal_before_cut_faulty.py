class Node:
    def __init__(self, problem, state, parent=None, cost=0):
        self.state = state
        self.parent = parent
        self.depth = parent.depth + 1 if parent else 0
        self.g = parent.g + cost if parent else 0
        self.f = self.g + problem.estimate(state)

    def get_path(self):
        return (self.parent.get_path() if self.parent else []) + [self.state]

def search_contour(problem, node, f_limit):
    if problem.is_goal(node.state):
        return node, f_limit
    if node.f > f_limit:
        return None, node.f
    children = [Node(problem, s, node, c) for s, c in problem.successors(node.state)
                if s not in node.get_path()]
    next_f = float("inf")
    for child in sorted(children, key=lambda n: n.f):
        solution, new_f = search_contour(problem, child, f_limit)
        if solution:
            return solution, f_limit
        next_f = min(next_f, new_f)
    return None, next_f

def search(problem):
    root = Node(problem, problem.start)
    f_limit = root.f
    while f_limit != float("inf"):
        solution, f_limit = search_contour(problem, root, f_limit)
        if solution:
            return solution.get_path()
