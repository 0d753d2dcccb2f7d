def search(problem):
    graph, h = problem.graph, problem.h

    def explore_path(path, g):
        if path[-1] == problem.goal:
            return path
        for neighbor, weight in graph[path[-1]].items():
            if neighbor in path:
                continue
            new_g = g + weight
            f = new_g + h[neighbor]
            if f > limit:
                exceeded.append(f)
                continue
            result = explore_path(path + [neighbor], new_g)
            if result:
                return result

    limit = h[problem.start]
    while True:
        exceeded = []
        result = explore_path([problem.start], 0)
        if result or not exceeded:
            return result
        limit = min(exceeded)
