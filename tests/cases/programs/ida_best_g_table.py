from math import inf

def search(problem):
    def visit_state(state, g):
        nonlocal next_bound
        if g >= best_g.get(state, inf):
            return None
        best_g[state] = g
        f = g + problem.estimate(state)
        if f > bound:
            next_bound = min(next_bound, f)
            return None
        if problem.is_goal(state):
            return [state]
        for child, cost in problem.successors(state):
            suffix = visit_state(child, g + cost)
            if suffix:
                return [state] + suffix

    bound = problem.estimate(problem.start)
    while bound < inf:
        best_g = {}
        next_bound = inf
        path = visit_state(problem.start, 0)
        if path:
            return path
        bound = next_bound
