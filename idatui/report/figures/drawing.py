"""SVG primitives. Points and sizes are complex numbers, in pixels, with y downward.

The markup has no ids and no style sheet, so any number of figures can share one HTML page.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from typing import NamedTuple
from unicodedata import east_asian_width

from idatui.core.formatting import sanitize_text

FONT_SIZE = 13
_FONT_FAMILY = "Helvetica, Arial, sans-serif"
_MARGIN = 6
_ARROWHEAD_LENGTH = 10


class Drawing(NamedTuple):
    """SVG elements within the rectangle from the origin to `size`."""

    size: complex
    markup: str

    def render_at(self, offset: complex) -> str:
        return f'<g transform="translate({format_point(offset)})">{self.markup}</g>'


def render_svg(drawing: Drawing, title: str) -> str:
    """Return an `svg` element, which is also a whole SVG file. `title` is its accessible name."""
    width = round(drawing.size.real + 2 * _MARGIN)
    height = round(drawing.size.imag + 2 * _MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONT_FAMILY}" '
        f'font-size="{FONT_SIZE}" text-anchor="middle">\n<title>{escape_text(title)}</title>\n'
        f'<rect width="{width}" height="{height}" fill="#fff"/>\n'
        f"{drawing.render_at(complex(_MARGIN, _MARGIN))}\n</svg>"
    )


def escape_text(text: str) -> str:
    """Escape `text` for XML or HTML, and replace the characters that XML forbids."""
    return escape(sanitize_text(text))


def format_point(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def estimate_text_width(text: str, font_size: float = FONT_SIZE) -> float:
    """Return a width that is sufficient in the common sans-serif fonts."""
    return font_size * sum(map(_estimate_character_width, text))


@cache
def _estimate_character_width(character: str) -> float:
    if character in "MWmw@%" or east_asian_width(character) in ("W", "F"):
        return 1.0
    if character in "+=#&<>" or character.isupper():
        return 0.82
    return 0.38 if character in " .,:;()il" else 0.65


def draw_text(center: complex, text: str, font_size: float = FONT_SIZE, style: str = "") -> str:
    # An explicit baseline, because slide editors ignore `dominant-baseline`.
    baseline = center.imag + 0.35 * font_size
    return (
        f'<text x="{center.real:.1f}" y="{baseline:.1f}" font-size="{font_size:g}" {style}>'
        f"{escape_text(text)}</text>"
    )


def draw_box(center: complex, size: complex, style: str, radius: float = 0) -> str:
    corner = center - size / 2
    return (
        f'<rect x="{corner.real:.1f}" y="{corner.imag:.1f}" width="{size.real:.1f}" '
        f'height="{size.imag:.1f}" rx="{radius:g}" {style}/>'
    )


def draw_polyline(points: Iterable[complex], style: str = 'stroke="#000"') -> str:
    return f'<path d="M{"L".join(map(format_point, points))}" fill="none" {style}/>'


def draw_arrowhead(tail: complex, tip: complex) -> str:
    """Return a triangle at `tip` that points away from `tail`."""
    axis = (tail - tip) / abs(tail - tip) * _ARROWHEAD_LENGTH
    corners = tip, tip + axis * (1 + 0.4j), tip + axis * (1 - 0.4j)
    return f'<path d="M{"L".join(map(format_point, corners))}Z"/>'


def create_label(text: str, font_size: float = FONT_SIZE, style: str = "") -> Drawing:
    size = complex(estimate_text_width(text, font_size), 1.4 * font_size)
    return Drawing(size, draw_text(size / 2, text, font_size, style))


def stack_vertically(drawings: Sequence[Drawing], gap: float) -> Drawing:
    """Return `drawings` in a centered column."""
    width = max(drawing.size.real for drawing in drawings)
    top = 0.0
    parts = []
    for drawing in drawings:
        parts.append(drawing.render_at(complex((width - drawing.size.real) / 2, top)))
        top += drawing.size.imag + gap
    return Drawing(complex(width, top - gap), "\n".join(parts))


def stack_horizontally(drawings: Sequence[Drawing], gap: float) -> Drawing:
    """Return `drawings` in a centered row."""
    height = max(drawing.size.imag for drawing in drawings)
    left = 0.0
    parts = []
    for drawing in drawings:
        parts.append(drawing.render_at(complex(left, (height - drawing.size.imag) / 2)))
        left += drawing.size.real + gap
    return Drawing(complex(left - gap, height), "\n".join(parts))
