from collections import deque

def search(problem):
    cut = problem.estimate(problem.start)
    while True:
        next_cut = float("inf")
        agenda = deque([(cut, 0, [problem.start])])
        while agenda:
            _, g, path = agenda.popleft()
            if problem.is_goal(path[-1]):
                return path
            children = []
            for child, cost in problem.successors(path[-1]):
                if child in path:
                    continue
                f = g + cost + problem.estimate(child)
                if f <= cut:
                    children.append((f, g + cost, path + [child]))
                else:
                    next_cut = min(next_cut, f)
            agenda.extendleft(sorted(children, reverse=True))
        if next_cut == float("inf"):
            return None
        cut = next_cut
