"""Parsing and formatting of node positions."""

import re

from idatui.domains.graph.problem import Point

_MAX_COORDINATE = 1e15
_NUMBER = r"\s*([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)\s*"
_POINT = re.compile(f"{_NUMBER},{_NUMBER}")


def parse_point(text: str) -> Point | None:
    """Parse 'x, y' or '(x, y)', or 'x; y' with decimal commas. Return None for anything else."""
    text = text.strip().removeprefix("(").removesuffix(")").replace("−", "-")
    if ";" in text:
        text = text.replace(",", ".").replace(";", ",")
    match = _POINT.fullmatch(text)
    if match is None:
        return None
    point = Point(float(match[1]), float(match[2]))
    return point if max(map(abs, point)) <= _MAX_COORDINATE else None


def format_point(point: Point) -> str:
    return ", ".join(repr(coordinate).removesuffix(".0") for coordinate in point)
