def search(problem):
    limit = 0
    truncated = True
    while truncated:
        truncated = False
        stack = [[problem.start]]
        visited = set()
        while stack:
            path = stack.pop()
            if len(path) - 1 > limit:
                truncated = True
                continue
            if path[-1] == problem.goal:
                return path
            visited.add(path[-1])
            for child in sorted(problem.graph[path[-1]], reverse=True):
                if child not in visited:
                    stack.append(path + [child])
        limit += 1
