"""Recognition of a table's header by its column names, in English and Spanish."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from idatui.core.node_names import fold_name, normalize_node_name
from idatui.documents.cost_literals import is_number
from idatui.documents.table import Row, Table
from idatui.domains.graph.titles import resembles_data
from idatui.errors import InputError, format_name_list, quote_value
from idatui.i18n import _

_MAX_PREAMBLE_ROW_COUNT = 50
_LOOKAHEAD_ROW_COUNT = 1000


def _create_vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NODE_WORDS = _create_vocabulary(
    "node nodes vertex city town state station name nodo nodos vertice ciudad estado estacion "
    "nombre"
)
_FILLER_WORDS = _NODE_WORDS | _create_vocabulary("id edge arc of the in arista arco de del en")
_SOURCE_WORDS = _create_vocabulary(
    "from source src origin start parent u 1 origen desde de inicio inicial fuente salida padre"
)
_TARGET_WORDS = _create_vocabulary(
    "to target dst dest destination end sink child neighbor neighbour successor v 2 "
    "destino hasta hacia fin final llegada hijo vecino sucesor"
)
_COST_WORDS = _create_vocabulary("cost costs weight weights coste costes costo costos peso pesos")
_MEASURE_WORDS = _COST_WORDS | _create_vocabulary(
    "distance distances dist length len time duration price value km kms kilometers kilometres "
    "miles meters metres minutes hours seconds distancia distancias longitud tiempo duracion "
    "precio valor kilometros millas metros minutos horas segundos"
)
_ESTIMATE_WORDS = _create_vocabulary(
    "h hn hsld sld heuristic heuristics estimate estimates estimated heuristica heuristico "
    "estimacion estimado estimada"
)
_PANDAS_DEFAULT_HEADERS = (["", "0", "1"], ["", "0", "1", "2"])
"""An index column, and the numbers that pandas gives to unnamed columns."""
_INDEX_COLUMN = re.compile(r"|#|unnamed: \d+|index|indice|id|no?|row|fila|key")


@dataclass(frozen=True)
class Columns:
    names: tuple[int, ...]
    """The indexes of an edge's source and target, or of an estimate's node."""
    value: int | None
    """The index of the cost or estimate."""
    count: int

    @cached_property
    def required_count(self) -> int:
        return max(*self.names, self.value or 0) + 1


type HeaderParser = Callable[[Sequence[str], Sequence[Row]], Columns | None]
"""Given a row's fields and the rows below it, returns None if that row is not a header."""


def split_header(table: Table, parse: HeaderParser) -> tuple[list[Row], Columns | None, list[Row]]:
    """Return the title rows, the columns that the header defines, and the remaining rows."""
    rows = table.rows
    for index, row in enumerate(rows[:_MAX_PREAMBLE_ROW_COUNT]):
        table.source.line = row.line
        fields = row.fields
        following = [
            other
            for other in rows[index + 1 : index + _LOOKAHEAD_ROW_COUNT]
            if not other.has_comment_marker
        ]
        if row.has_comment_marker:
            # NumPy and SNAP write the header as a comment. Prose has another field count.
            if table.delimiter == " " or fields[0] != "#":
                fields = [fields[0].lstrip("#/ "), *fields[1:]]
                fields = fields if fields[0] else fields[1:]
            if not following or len(fields) != len(following[0].fields):
                continue
            if not all(map(_is_column_name, fields)) or parse(following[0].fields, following[1:]):
                continue
        if len(fields) > 1 and (columns := parse(fields, rows[index + 1 :])):
            titles = [title for title in rows[:index] if not title.has_comment_marker]
            return titles, columns, [other for other in rows[index + 1 :] if other.fields != fields]
        if len(fields) > 1 and not row.has_comment_marker and _is_data_row(row, following):
            break
    titles = []
    for row in rows:
        if not row.has_comment_marker:
            if len(row.fields) > 1:
                break
            titles.append(row)
    title_lines = {title.line for title in titles}
    return titles, None, [row for row in rows if row.line not in title_lines]


def _is_data_row(row: Row, following: Sequence[Row]) -> bool:
    """Return whether `row` is as long as the last row, and has a number or a recurring name."""
    has_same_length = not following or len(row.fields) == len(following[-1].fields)
    return has_same_length and (is_number(row.fields[-1]) or _occurs_in_rows(row.fields, following))


def validate_titles(table: Table, titles: Sequence[Row], nodes: Collection[str]) -> None:
    for title in titles:
        if resembles_data(" ".join(title.fields), nodes):
            table.source.line = title.line
            raise InputError(
                _("this line could be a title or a row: correct it, or start it with '# '")
            )


def parse_edge_header(fields: Sequence[str], rows: Sequence[Row]) -> Columns | None:
    if list(fields) in _PANDAS_DEFAULT_HEADERS:
        return Columns((1, 2), 3 if len(fields) > 3 else None, len(fields))
    sources = _find_columns(fields, _SOURCE_WORDS)
    targets = _find_columns(fields, _TARGET_WORDS)
    costs = _find_value_columns(fields, _COST_WORDS, excluded=sources + targets)
    if sources and targets:
        costs = costs or _find_columns(fields, {"w", "c", "d"})
    elif any(map(is_number, fields)):
        return None
    others = _find_other_columns(fields, sources + targets + costs)
    if not costs:
        has_node_names = all(_is_column_name(field) for field in fields)
        is_header = (sources and targets) or has_node_names
        if not is_header or any(map(is_number, fields)) or _occurs_in_rows(fields, rows):
            return None
    elif len(sources) + len(targets) + len(others) < 2:
        if rows and len(rows[0].fields) == 2 and is_number(rows[0].fields[-1]):
            raise InputError(_("each line has a name and a number, but an edge needs two names"))
        return None
    if not (sources and targets):
        if len(others) + bool(sources or targets) != 2:
            if not costs:
                return None
            raise InputError(_("name the columns of an edge's nodes 'from' and 'to'"))
        sources = sources or [others.pop(0)]
        targets = targets or [others.pop(0)]
    names = (_get_only_column(fields, sources), _get_only_column(fields, targets))
    if costs:
        return Columns(names, _get_only_column(fields, costs), len(fields))
    for index in others:
        if any(re.match(r"\W{0,2}\d", "".join(row.fields[index : index + 1])) for row in rows):
            message = _("the column {name} could be the cost: rename it to 'cost', or delete it")
            raise InputError(message.format(name=quote_value(fields[index])))
    return Columns(names, None, len(fields))


def parse_estimate_header(fields: Sequence[str], rows: Sequence[Row]) -> Columns | None:
    if any(map(is_number, fields)):
        return None
    values = _find_value_columns(fields, _ESTIMATE_WORDS, excluded=[])
    if not values:
        return None
    others = _find_other_columns(fields, values)
    names = [index for index in others if _NODE_WORDS & set(_split_words(fields[index]))]
    # pandas writes the names of a Series in its unnamed index column.
    names = names or others or [index for index in range(len(fields)) if index not in values]
    if not names:
        return None
    name = _get_only_column(fields, names)
    return Columns((name,), _get_only_column(fields, values), len(fields))


def _split_words(field: str) -> list[str]:
    """Split a column name such as 'FromNodeId' or 'Distancia (km)', omitting the unit."""
    field = re.sub(r"(?<=\w)\s*[(\[].*", "", normalize_node_name(field))
    field = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", field)
    if not re.match(r"\W*[^\W\d]", field):
        return []
    return re.findall(r"[^\W\d_]+|\d+", fold_name(field))


def _get_keywords(field: str) -> set[str]:
    words = set(_split_words(field))
    return words - _FILLER_WORDS or words


def _is_column_name(field: str) -> bool:
    vocabulary = _NODE_WORDS | _SOURCE_WORDS | _TARGET_WORDS | _MEASURE_WORDS | _ESTIMATE_WORDS
    keywords = _get_keywords(field)
    if keywords & {"1", "2"} and not _NODE_WORDS & set(_split_words(field)):
        return False
    return field in ("#", "w") or (bool(keywords) and keywords <= vocabulary)


def _find_columns(fields: Sequence[str], vocabulary: Collection[str]) -> list[int]:
    """Return the indexes of the fields all of whose keywords are in `vocabulary`."""
    return [
        index
        for index, field in enumerate(fields)
        if (keywords := _get_keywords(field)) and keywords.issubset(vocabulary)
    ]


def _find_value_columns(
    fields: Sequence[str], preferred: frozenset[str], excluded: Collection[int]
) -> list[int]:
    """Return the best candidates: 'cost' precedes 'distance', which precedes 'road distance'."""
    vocabulary = preferred | _MEASURE_WORDS
    partial_matches = [
        index
        for index, field in enumerate(fields)
        if index not in excluded and _get_keywords(field) & vocabulary
    ]
    return _find_columns(fields, preferred) or _find_columns(fields, vocabulary) or partial_matches


def _find_other_columns(fields: Sequence[str], excluded: Collection[int]) -> list[int]:
    """Return the indexes that are neither `excluded` nor those of row numbers."""
    return [
        index
        for index, field in enumerate(fields)
        if index not in excluded and not _is_index_column(index, field)
    ]


def _is_index_column(index: int, field: str) -> bool:
    is_unnamed_data = index > 0 and not field
    return not is_unnamed_data and _INDEX_COLUMN.fullmatch(fold_name(field)) is not None


def _occurs_in_rows(fields: Sequence[str], rows: Sequence[Row]) -> bool:
    """Return whether a field is also a node, as in an edge from 'Source' to 'Sink'."""
    names = {field.casefold() for field in fields if field}
    return any(
        field.casefold() in names for row in rows if row.fields != fields for field in row.fields
    )


def _get_only_column(fields: Sequence[str], indexes: Sequence[int]) -> int:
    if len(indexes) > 1:
        message = _("the columns {names} could have the same meaning: rename all but one")
        raise InputError(
            message.format(names=format_name_list([fields[index] for index in indexes]))
        )
    return indexes[0]


def validate_row(table: Table, row: Row, columns: Columns) -> None:
    """Reject a row with too few or too many fields, or with a line break inside a name."""
    table.source.line = row.line
    # Whitespace cannot delimit an empty field, so a shorter row could have shifted columns.
    min_count = columns.count if table.delimiter == " " else columns.required_count
    if not min_count <= len(row.fields) <= columns.count:
        message = _("expected {expected} fields, but found {count}: {row}")
        raise InputError(
            message.format(
                expected=columns.count, count=len(row.fields), row=quote_value(row.text.strip())
            )
        )
    if '"' in row.text and any("\n" in row.fields[index] for index in columns.names):
        raise InputError(
            _("{name} has an unbalanced quote").format(name=quote_value(row.text.strip()))
        )
