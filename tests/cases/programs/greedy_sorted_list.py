def search(problem):
    frontier = [[problem.start]]
    closed = []
    while frontier:
        frontier.sort(key=lambda path: problem.h[path[-1]])
        path = frontier.pop(0)
        if path[-1] == problem.goal:
            return path
        if path[-1] not in closed:
            closed.append(path[-1])
            frontier.extend(path + [s] for s in problem.graph[path[-1]] if s not in closed)
