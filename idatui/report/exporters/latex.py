"""A LaTeX document of tables. pdflatex needs only its base packages."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from idatui.algorithms.explainer import StepExplainer
from idatui.core.step import Step
from idatui.report.exporters.frontier_lists import (
    describe_result,
    get_frontier_headers,
    iter_steps_with_rows,
)
from idatui.report.exporters.iteration_tables import (
    COLUMN_ALIGNMENTS,
    get_column_headers,
    iter_tables,
)

_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{array,longtable}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\addtolength{\textwidth}{4.6cm}\addtolength{\hoffset}{-2.3cm}
\setlength{\LTleft}{0pt}\setlength{\tabcolsep}{3pt}\setlength{\extrarowheight}{1pt}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1cm}}
\newcolumntype{R}[1]{>{\raggedleft\arraybackslash}p{#1cm}}
\begin{document}"""
_COLUMN_WIDTHS = 1.2, 2, 3.3, 2.1, 1.3, 1.3, 1.3, 2.4
"""In centimeters. Fixed widths align in one pdflatex pass; automatic widths need several."""
_FRONTIER_COLUMN_WIDTHS = 1.3, 2.7, 6.4, 5.4
_DIGIT_WIDTH = 0.177
_MAX_STEP_WIDTH = 2.5
_COMMANDS = frozendict(
    {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "'": r"\textquotesingle{}",
        '"': r"\textquotedbl{}",
        **{symbol: "\\" + symbol for symbol in "#$%&_{}"},
        **{symbol: symbol + "{}" for symbol in "-<>"},  # Prevents ligatures such as --.
        ",,": ",{},",
    }
)
# Group 1 matches a character that has no glyph in pdflatex's default fonts.
_SPECIAL_CHARACTER = re.compile(
    "|".join(map(re.escape, _COMMANDS))
    + r"|([^ -ſȘ-ț\u2013\u2014\u2018-\u201e€]|[ĦħĸĿŀŉŦŧſ\u201b])"
)


def export_latex(
    explainer: StepExplainer, heading: str, steps: Iterable[Step[Any]]
) -> Iterator[str]:
    yield from _PREAMBLE.splitlines()
    yield rf"\section*{{{_escape_text(heading)}}}"
    if explainer.search.capabilities.has_frontier:
        yield from _iter_frontier_table(explainer, steps)
    else:
        yield from _iter_iteration_tables(explainer, steps)
    yield from ["", r"\end{document}"]


def _iter_frontier_table(explainer: StepExplainer, steps: Iterable[Step[Any]]) -> Iterator[str]:
    widths = _FRONTIER_COLUMN_WIDTHS
    result = []
    yield ""
    yield from _iter_table_start(get_frontier_headers(), "rlll", widths)
    for row, step in iter_steps_with_rows(explainer.search, steps):
        if row:
            yield _format_row(map(_format_cell, row, widths, strict=True))
        result = describe_result(explainer.search, step)
    yield r"\end{longtable}"
    for label, text in result:
        yield ""
        yield rf"{{\raggedright {_escape_text(label)}: {_format_cell(text, sum(widths))}\par}}"


def _iter_table_start(
    headers: list[str], alignments: str, widths: Sequence[float]
) -> Iterator[str]:
    columns = (
        f"{align.upper()}{{{width:g}}}" for align, width in zip(alignments, widths, strict=True)
    )
    yield rf"\begin{{longtable}}{{{''.join(columns)}}}"
    yield rf"\hline {_format_row(map(_escape_text, headers))} \hline \endhead \hline \endfoot"


def _iter_iteration_tables(explainer: StepExplainer, steps: Iterable[Step[Any]]) -> Iterator[str]:
    for caption, rows in iter_tables(explainer, steps):
        yield ""
        if caption:
            yield rf"\subsection*{{{_escape_text(caption)}}}"
        first_rows = list(islice(rows, 1))
        widths = _compute_widths(len(first_rows[0][0]) if first_rows else 0)
        yield from _iter_table_start(get_column_headers(explainer), COLUMN_ALIGNMENTS, widths)
        for row in chain(first_rows, rows):
            yield _format_row(map(_format_cell, row, widths, strict=True))
        yield r"\end{longtable}"


def _compute_widths(step_digit_count: int) -> list[float]:
    """Return `_COLUMN_WIDTHS` with width for one more step digit, taken from the node column."""
    step_width, kind_width, node_width, *other_widths = _COLUMN_WIDTHS
    required_width = min((step_digit_count + 1) * _DIGIT_WIDTH, _MAX_STEP_WIDTH)
    extra_width = max(0, required_width - step_width)
    return [step_width + extra_width, kind_width, node_width - extra_width, *other_widths]


def _format_row(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


@lru_cache(maxsize=4096)
def _format_cell(text: str, width: float) -> str:
    """Escape `text`, and allow line breaks inside any word that may be wider than `width`."""
    if text.isascii() and text.isdigit() and len(text) * _DIGIT_WIDTH <= width:
        return text  # Fast path for step numbers, which never hit the cache.
    words = []
    for word in text.split(" "):
        if sum(map(_estimate_width, word)) > width:
            words.append(r"\allowbreak{}".join(map(_escape_text, word)))
        else:
            words.append(_escape_text(word))
    return " ".join(words)


@lru_cache(maxsize=1024)
def _estimate_width(character: str) -> float:
    """Return an upper bound, in centimeters, on the typeset width of `character`."""
    if character in "0123456789.,()-":
        return _DIGIT_WIDTH
    if _escape_text(character).startswith("<U+"):
        return 2.0
    if character.isascii() and character.islower() and character not in "mw":
        return 0.2
    return 0.37


def _escape_text(text: str) -> str:
    return _SPECIAL_CHARACTER.sub(_escape_match, text)


def _escape_match(match: re.Match[str]) -> str:
    return f"<U+{ord(match[1]):04X}>" if match[1] else _COMMANDS[match[0]]
