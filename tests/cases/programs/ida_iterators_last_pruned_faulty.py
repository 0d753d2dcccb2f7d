import math

def search(problem):
    if problem.is_goal(problem.start):
        return [problem.start]
    bound = problem.estimate(problem.start)
    while bound < math.inf:
        next_bound = math.inf
        path = [problem.start]
        frames = [(0, iter(problem.successors(problem.start)))]
        while frames:
            g, children = frames[-1]
            try:
                child, cost = next(children)
            except StopIteration:
                frames.pop()
                path.pop()
                continue
            if child in path:
                continue
            f = g + cost + problem.estimate(child)
            if f > bound:
                next_bound = f
                continue
            path.append(child)
            if problem.is_goal(child):
                return path
            frames.append((g + cost, iter(problem.successors(child))))
        bound = next_bound
