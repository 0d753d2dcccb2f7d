class IDAStar:
    def __init__(self, graph, heuristic, goal):
        self.graph = graph
        self.heuristic = heuristic
        self.goal = goal

    def visit_node(self, node, g):
        f = g + self.heuristic[node]
        if f > self.threshold:
            self.candidates.add(f)
            return None
        if node == self.goal:
            return [node]
        self.visited.add(node)
        for child, cost in sorted(self.graph[node].items()):
            if child not in self.visited:
                suffix = self.visit_node(child, g + cost)
                if suffix:
                    return [node] + suffix

    def find_path(self, start):
        self.candidates = {self.heuristic[start]}
        while self.candidates:
            self.threshold = min(self.candidates)
            self.candidates = set()
            self.visited = set()
            path = self.visit_node(start, 0)
            if path:
                return path

def search(problem):
    return IDAStar(problem.graph, problem.h, problem.goal).find_path(problem.start)
