def search(problem):
    distance = {problem.start: 0}
    parent = {}
    done = set()
    while distance:
        node = min(distance, key=distance.get)
        g = distance.pop(node)
        if node == problem.goal:
            path = [node]
            while path[0] in parent:
                path.insert(0, parent[path[0]])
            return path
        done.add(node)
        for child, cost in problem.graph[node].items():
            if child not in done and g + cost < distance.get(child, float("inf")):
                distance[child] = g + cost
                parent[child] = node
