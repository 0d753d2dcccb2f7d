def search_bounded(problem, path, g, bound):
    node = path[-1]
    f = g + problem.estimate(node)
    if f > bound:
        return False, f
    if problem.is_goal(node):
        return True, f
    lowest = float("inf")
    if len(list(problem.successors(node))) == 0:
        return False, lowest
    for child, cost in problem.successors(node):
        if child in path:
            continue
        path.append(child)
        found, value = search_bounded(problem, path, g + 1, bound)
        if found:
            return True, value
        path.pop()
        lowest = min(lowest, value)
    return False, lowest

def search(problem):
    bound = problem.estimate(problem.start)
    while bound != float("inf"):
        path = [problem.start]
        found, bound = search_bounded(problem, path, 0, bound)
        if found:
            return path
