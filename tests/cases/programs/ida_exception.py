class GoalFound(Exception):
    pass

def probe_path(problem, path, budget):
    excess = problem.estimate(path[-1]) - budget
    if excess > 0:
        return excess
    if problem.is_goal(path[-1]):
        raise GoalFound(path)
    edges = sorted(problem.successors(path[-1]), key=lambda edge: edge[1])
    return min((probe_path(problem, path + [s], budget - c) for s, c in edges if s not in path),
               default=float("inf"))

def search(problem):
    bound = problem.estimate(problem.start)
    try:
        while bound < float("inf"):
            bound += probe_path(problem, [problem.start], bound)
    except GoalFound as found:
        return found.args[0]
