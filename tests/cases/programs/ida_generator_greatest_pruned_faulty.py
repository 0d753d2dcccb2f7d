def generate_solutions(problem, path, g, cut, pruned):
    f = g + problem.estimate(path[-1])
    if f > cut:
        pruned.append(f)
    elif problem.is_goal(path[-1]):
        yield list(path)
    else:
        for child, cost in problem.successors(path[-1]):
            if child not in path:
                yield from generate_solutions(problem, (*path, child), g + cost, cut, pruned)

def search(problem):
    cut = problem.estimate(problem.start)
    while cut is not None:
        pruned = []
        for path in generate_solutions(problem, (problem.start,), 0, cut, pruned):
            return path
        cut = max(pruned, default=None)
