"""The English and Spanish keywords of an answer, and the field that a sequence of them labels."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from idatui.core.node_names import strip_case_and_accents


class Field(Enum):
    ITERATION = auto()
    CUT = auto()
    FIRST_CUT = auto()
    NEXT_CUT = auto()
    FINAL_CUT = auto()
    COST = auto()
    LENGTH = auto()
    """The cost of the path or its number of edges."""
    EDGE_COUNT = auto()
    NODE_COUNT = auto()
    NODE_VALUE = auto()
    """The f or g of a node, which is graded only for the goal."""
    VISITED = auto()
    PRUNED = auto()
    """Also any other list of nodes that is not graded, such as the frontier."""
    PATH = auto()
    NO_PATH = auto()
    START = auto()
    GOAL = auto()
    REMARK = auto()
    FILLER = auto()


CUT_FIELDS = frozenset({Field.CUT, Field.FIRST_CUT, Field.NEXT_CUT, Field.FINAL_CUT})
NUMBER_FIELDS = CUT_FIELDS | {Field.COST, Field.LENGTH}

_KEYWORDS = frozendict(
    {
        "iteration": "iteration iter it round pass step iteracion ronda pasada paso vuelta",
        "cut": "cut cutoff bound threshold limit flimit fmax depth corte cota umbral limite "
        "profundidad",
        "f": "f",
        "first": "first initial starting primer primera primero inicial",
        "next": "next new updated proximo proxima nuevo nueva siguiente",
        "final": "final last ultimo ultima",
        "cost": "cost costs coste costo",
        "length": "length longitud",
        "visited": "visited visit visits visiting expanded expand expansion expansions explored "
        "order sequence traversal visitado visitados visitadas visita visitas visitamos visitan "
        "visito expando expande expandimos "
        "expanden closed cerrados expandido expandidos explorados orden recorrido secuencia",
        "nodes": "node nodes cells states nodo nodos celdas casillas estados",
        "pruned": "pruned prune prunes discarded rejected skipped exceeded unvisited frontier "
        "fringe generated children successors open generados hijos sucesores abiertos podado "
        "podados podada podadas poda podas descartados descartado frontera",
        "path": "path route solution camino ruta solucion",
        "goal": "goal target destino meta objetivo",
        "found": "found reached encontrado encontrada alcanzado alcanzada",
        "start": "start origen inicio",
        "not": "no not without sin never cannot unreachable unsolvable impossible fail fails "
        "failed failure nunca inalcanzable imposible falla fracaso",
        "remark": "name student id group date lab exercise problem question part note notes "
        "comment comments remark remarks nombre alumno alumna estudiante dni grupo fecha practica "
        "ejercicio problema pregunta parte nota notas comentario comentarios observaciones",
        "filler": "and then the is are was were with of in at for to so we total optimal best "
        "cheapest shortest value current end done stop thanks trace answer result dfs search list "
        "y luego un una el la los para lista busqueda las es son con de del en se hay optimo "
        "optima mejor valor actual fin gracias traza respuesta resultado",
    }
)
_ROLES = {word: role for role, words in _KEYWORDS.items() for word in words.split()}
# The first rule whose roles are all present applies. None rejects the combination.
_RULES: list[tuple[set[str], Field | None]] = [
    ({"remark"}, Field.REMARK),
    ({"pruned", "visited"}, None),
    ({"pruned", "cost"}, None),
    ({"pruned", "cut"}, None),
    ({"pruned"}, Field.PRUNED),
    ({"next", "cut"}, Field.NEXT_CUT),
    ({"next", "f"}, Field.NEXT_CUT),
    ({"not", "cut"}, None),
    ({"not", "cost"}, None),
    ({"not", "length"}, None),
    ({"not", "path"}, Field.NO_PATH),
    ({"not", "goal"}, Field.NO_PATH),
    ({"not", "found"}, Field.NO_PATH),
    ({"not", "visited"}, Field.PRUNED),
    ({"not"}, None),
    ({"first", "cut"}, Field.FIRST_CUT),
    ({"final", "cut"}, Field.FINAL_CUT),
    ({"found", "cut"}, Field.FINAL_CUT),
    ({"path", "cut"}, Field.FINAL_CUT),
    ({"cut"}, Field.CUT),
    ({"f"}, Field.CUT),
    ({"cost"}, Field.COST),
    ({"length", "path"}, Field.LENGTH),
    ({"length"}, None),
    ({"path", "visited"}, None),
    ({"path"}, Field.PATH),
    ({"goal"}, Field.GOAL),
    ({"found"}, Field.GOAL),
    ({"start"}, Field.START),
    ({"first", "nodes"}, Field.START),
    ({"final", "nodes"}, Field.GOAL),
    ({"next", "nodes"}, None),
    ({"visited"}, Field.VISITED),
    ({"nodes"}, Field.VISITED),
    ({"iteration"}, Field.ITERATION),
    ({"next"}, Field.NEXT_CUT),
    (set(), Field.FILLER),
]
_WORD = re.compile(r"(?:(?<=with) a(?= ))?[ _-]?([^\W\d_]++)")
_MAX_WORD_COUNT = 12

_ITERATION = r"(?:it(?:er[^\W\d]*+)?|round|pass|step|ronda|pasada|paso|vuelta)"
_ORDINAL = (
    r"\d{1,6}(?:st|nd|rd|th|\.?[ªº°]|[a-z]{0,2}a)|first|second|third|fourth|fifth|sixth|last"
    r"|final|primera|segunda|tercera|cuarta|quinta|sexta|[uú]ltima"
)
ITERATION_HEADING = re.compile(
    rf"{_ITERATION}[ .:#]{{0,3}}(?:n[oº°]?\.? ?)?\d{{1,6}}(?!\d)|(?:{_ORDINAL}) ?{_ITERATION}\b",
    re.IGNORECASE,
)
_EDGE_UNIT = r"edges?|arcs?|hops?|steps?|moves?|aristas?|arcos?|saltos?|pasos?|movimientos?"
_NODE_UNIT = r"nodes?|cells?|states?|nodos?|celdas?|casillas?|estados?"
UNIT = re.compile(
    rf"(?:(?:{_EDGE_UNIT}|k?ms?|mi|miles?|millas?|(?:kil[oó])?met(?:er|re|ro)s?|min(?:ut[eo])?s?"
    rf"|hours?|horas?|units?|unidad(?:es)?|euros?|(?:{_NODE_UNIT})(?=[.)]*+$))\b|€)(?! ?#?\d)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Label:
    field: Field | None
    """None if the keywords contradict each other."""
    end: int


def get_role(word: str) -> str | None:
    return _ROLES.get(strip_case_and_accents(word))


def apply_unit(field: Field, unit: str) -> Field:
    """Return the field of a number that has the label `field` and is followed by `unit`."""
    if field is not Field.LENGTH or not unit:
        return field
    if re.fullmatch(_EDGE_UNIT, unit, re.IGNORECASE):
        return Field.EDGE_COUNT
    if re.fullmatch(_NODE_UNIT, unit, re.IGNORECASE):
        return Field.NODE_COUNT
    return Field.COST


def match_label(text: str, offset: int) -> Label | None:
    """Match the longest sequence of keywords at `offset`."""
    roles: list[str] = []
    while len(roles) < _MAX_WORD_COUNT and (word := _WORD.match(text, offset)):
        role = get_role(word[1])
        is_heading = roles and "next" not in roles and ITERATION_HEADING.match(text, word.start(1))
        if not role or is_heading:
            break
        # In "visited F" and "and Y", the letter is a node.
        if roles and len(word[1]) == 1 and not {"next", "cut", "first"} & set(roles):
            break
        roles.append(role)
        offset = word.end()
    if not roles:
        return None
    return Label(next(field for required, field in _RULES if required <= set(roles)), offset)
