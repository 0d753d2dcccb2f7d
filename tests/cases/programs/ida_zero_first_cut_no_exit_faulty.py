import sys

def buscar_camino(problema, nodo, g, corte, camino):
    f = g + problema.estimate(nodo)
    if f > corte:
        return f
    if problema.is_goal(nodo):
        return camino
    minimo = sys.maxsize
    for hijo, coste in reversed(list(problema.successors(nodo))):
        if hijo not in camino:
            t = buscar_camino(problema, hijo, g + coste, corte, camino + [hijo])
            if isinstance(t, list):
                return t
            if t < minimo:
                minimo = t
    return minimo

def search(problem):
    corte = 0
    while True:
        print("Iteración con corte", corte)
        t = buscar_camino(problem, problem.start, 0, corte, [problem.start])
        if isinstance(t, list):
            return t
        corte = t
