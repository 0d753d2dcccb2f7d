def search(problem):
    limit = 0
    truncated = True
    while truncated:
        truncated = False
        stack = [[problem.start]]
        while stack:
            path = stack.pop()
            if len(path) - 1 > limit:
                truncated = True
                continue
            if path[-1] == problem.goal:
                return path
            for child in sorted(problem.graph[path[-1]], reverse=True):
                if child not in path:
                    stack.append(path + [child])
        limit += 1
