from itertools import count

def search_limited(problem, path, limit):
    if problem.is_goal(path[-1]):
        return path
    if limit == 0:
        return "cutoff"
    outcome = None
    for child, _ in problem.successors(path[-1]):
        if child not in path:
            result = search_limited(problem, path + [child], limit - 1)
            if result == "cutoff":
                outcome = result
            elif result:
                return result
    return outcome

def search(problem):
    for limit in count():
        result = search_limited(problem, [problem.start], limit)
        if isinstance(result, list):
            return result
