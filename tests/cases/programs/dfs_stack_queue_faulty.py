def search(problem):
    fringe = [[problem.start]]
    visited = set()
    while fringe:
        path = fringe.pop(0)
        if path[-1] in visited:
            continue
        visited.add(path[-1])
        if problem.is_goal(path[-1]):
            return path
        for child, _ in problem.successors(path[-1]):
            fringe.append(path + [child])
