from queue import PriorityQueue

def search(problem):
    frontier = PriorityQueue()
    frontier.put((0, problem.start, []))
    explored = set()
    while not frontier.empty():
        g, state, prefix = frontier.get()
        if state in explored:
            continue
        explored.add(state)
        if problem.is_goal(state):
            return prefix + [state]
        for child, cost in problem.successors(state):
            frontier.put((cost, child, prefix + [state]))
