from heapq import heappop, heappush

def search(problem):
    heap = [(problem.estimate(problem.start), problem.start, 0, [problem.start])]
    seen = {problem.start}
    while heap:
        _, state, g, path = heappop(heap)
        if problem.is_goal(state):
            print("cost", g)
            return path
        for child, cost in problem.successors(state):
            if child not in seen:
                seen.add(child)
                heappush(heap, (g + cost + problem.estimate(child), child, g + cost, path + [child]))
