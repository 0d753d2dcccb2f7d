from collections import deque

def search(problem):
    queue = deque([[problem.start]])
    seen = {problem.start}
    while queue:
        path = queue.pop()
        if problem.is_goal(path[-1]):
            return path
        for child, _ in problem.successors(path[-1]):
            if child not in seen:
                seen.add(child)
                queue.append(path + [child])
