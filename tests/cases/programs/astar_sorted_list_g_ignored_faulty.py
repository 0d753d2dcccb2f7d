def search(problem):
    frontier = [(0, [problem.start])]
    while frontier:
        frontier.sort(key=lambda entry: problem.estimate(entry[1][-1]))
        g, path = frontier.pop(0)
        if problem.is_goal(path[-1]):
            return path
        frontier += [(g + c, path + [s]) for s, c in problem.successors(path[-1]) if s not in path]
