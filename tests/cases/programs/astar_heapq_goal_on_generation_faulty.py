import heapq
from itertools import count

def search(problem):
    counter = count()
    best_g = {problem.start: 0}
    heap = [(0, next(counter), 0, [problem.start])]
    while heap:
        _, _, g, path = heapq.heappop(heap)
        if g > best_g[path[-1]]:
            continue  # Lazy deletion of a stale entry.
        if problem.is_goal(path[-1]):
            return path
        for child, cost in problem.successors(path[-1]):
            if problem.is_goal(child):
                return path + [child]
            new_g = g + cost
            if new_g < best_g.get(child, float("inf")):
                best_g[child] = new_g
                f = new_g + problem.estimate(child)
                heapq.heappush(heap, (f, next(counter), new_g, path + [child]))
