def search(problem):
    threshold = problem.estimate(problem.start)
    while True:
        pruned = []
        stack = [([problem.start], 0)]
        while stack:
            path, g = stack.pop()
            f = g + problem.estimate(path[-1])
            if f > threshold:
                pruned.append(f)
                continue
            if problem.is_goal(path[-1]):
                return path
            for child, cost in problem.successors(path[-1]):
                if child not in path:
                    stack.append((path + [child], g + cost))
        if not pruned:
            return None
        threshold = max(pruned)
