def search(problem):
    open_list = [problem.start]
    closed = set()
    g = {problem.start: 0}
    paths = {problem.start: [problem.start]}
    while open_list:
        node = min(open_list, key=lambda n: (g[n] + problem.h[n], n))
        print("OPEN", open_list, "CLOSED", sorted(closed))
        if node == problem.goal:
            return paths[node]
        open_list.remove(node)
        closed.add(node)
        for child, cost in problem.graph[node].items():
            if child in closed:
                continue
            if child not in g or g[node] + cost < g[child]:
                g[child] = g[node] + cost
                paths[child] = paths[node] + [child]
                if child not in open_list:
                    open_list.append(child)
