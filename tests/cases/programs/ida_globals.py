INF = float("inf")
next_cut = INF
path = []

def visit_node(p, node, g, cut):
    global next_cut
    f = g + p.estimate(node)
    print("  " * len(path), node, "f =", f)
    if f > cut:
        next_cut = min(next_cut, f)
        return False
    path.append(node)
    if p.is_goal(node):
        return True
    for child, cost in p.successors(node):
        if child not in path and visit_node(p, child, g + cost, cut):
            return True
    path.pop()
    return False

def search(problem):
    global next_cut
    cut = problem.estimate(problem.start)
    while cut != INF:
        next_cut = INF
        path.clear()
        if visit_node(problem, problem.start, 0, cut):
            return list(path)
        cut = next_cut
    return None
