def search(problem):
    if problem.start == problem.goal:
        return [problem.start]
    paths = {problem.start: [problem.start]}
    queue = [problem.start]
    for node in queue:
        for child in sorted(problem.graph[node]):
            if child not in paths:
                paths[child] = paths[node] + [child]
                if child == problem.goal:
                    return paths[child]
                queue.append(child)
