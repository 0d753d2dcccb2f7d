def visit_node(graph, node, goal, visited):
    visited.add(node)
    if node == goal:
        return [node]
    for child in graph[node]:
        if child not in visited:
            suffix = visit_node(graph, child, goal, visited)
            if suffix:
                return [node] + suffix

def search(problem):
    return visit_node(problem.graph, problem.start, problem.goal, set())
