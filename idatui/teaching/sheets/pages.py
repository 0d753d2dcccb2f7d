"""The HTML of the students' sheets and of the key. It is self-contained, and has no scripts."""

from collections.abc import Iterable, Iterator
from importlib.resources import files

from idatui.i18n import _, get_language
from idatui.report.exporters import export_steps
from idatui.report.exporters.frontier_lists import describe_result
from idatui.report.exporters.iteration_tables import group_by_iteration
from idatui.report.figures import render_problem_svg, render_tree_svg
from idatui.report.figures.drawing import escape_text
from idatui.teaching.sheets.instructions import create_instructions
from idatui.teaching.sheets.sheet import Sheet

_ANSWER_LINE_COUNT = 14
_MAX_TREE_STEP_COUNT = 300
"""The tree of a longer iteration would be illegible on a page."""


def render_html_document(title: str, sections: Iterable[str]) -> str:
    style_sheet = files(__package__).joinpath("print.css").read_text(encoding="utf-8")
    lines = [
        "<!DOCTYPE html>",
        f'<html lang="{get_language()}">',
        f'<head><meta charset="utf-8"/>{_render_element("title", title)}',
        f"<style>\n{style_sheet}</style></head>",
        "<body>",
        *sections,
        "</body>",
        "</html>\n",
    ]
    return "\n".join(lines)


def render_sheet_section(sheet: Sheet, title: str, difficulty: str) -> str:
    instructions = create_instructions(sheet.document, sheet.search)
    rows = [
        f"<tr>{_render_element('th', topic)}{_render_element('td', rule)}</tr>"
        for topic, rule in instructions.conventions
    ]
    answer_format = _(
        "If you type your answer, begin with the lines printed in the box. Example of the format:"
    )
    lines = [
        '<section class="sheet">',
        _render_header(sheet, title),
        f'<p class="task">{escape_text(instructions.task)}</p>',
        f"<figure>{render_problem_svg(sheet.document, sheet.search)}</figure>",
        _render_element("h2", _("Conventions")),
        "<table>",
        *rows,
        "</table>",
        _render_element("h2", _("Answer")),
        f"<p>{escape_text(instructions.answer_format)} {escape_text(answer_format)}",
        f"{_render_element('code', instructions.example)}</p>",
        f'<div class="answer">{_render_preformatted(_format_answer_header(sheet, difficulty))}',
        f'<div class="lines">{"<div></div>" * _ANSWER_LINE_COUNT}</div></div>',
        "</section>",
    ]
    return "\n".join(lines)


def render_key_section(sheet: Sheet, title: str, difficulty: str) -> str:
    answer = export_steps("answer", sheet.search, "", sheet.steps)
    result = describe_result(sheet.search, sheet.steps[-1])
    outcome = " ".join(f"{label}: {text}." for label, text in result)
    lines = [
        '<section class="key">',
        _render_header(sheet, title),
        _render_preformatted([*_format_answer_header(sheet, difficulty), *answer]),
        _render_element("p", outcome or _("No goal is found.")),
        f'<p class="legend">{escape_text(_describe_tree_symbols(sheet))}</p>',
        '<div class="trees">',
        *_render_trees(sheet),
        "</div>",
        "</section>",
    ]
    return "\n".join(lines)


def _render_trees(sheet: Sheet) -> Iterator[str]:
    student_id = _render_element("small", f"[{sheet.student.id}]")  # A key may span pages.
    for caption, group in group_by_iteration(sheet.search.create_explainer(), sheet.steps):
        caption = caption or _("The search tree")
        steps = list(group)
        if len(steps) <= _MAX_TREE_STEP_COUNT:
            tree = render_tree_svg(sheet.search, steps, caption)
        else:
            tree = _render_element("p", _("This tree is too large to print."))
        yield f"<figure><figcaption>{escape_text(caption)} {student_id}</figcaption>{tree}</figure>"


def _describe_tree_symbols(sheet: Sheet) -> str:
    sentences = [_("# numbers the visits, and the goal has a thick outline.")]
    if sheet.search.capabilities.has_frontier:
        sentences.append(_("A dashed node is generated but not visited."))
    else:
        sentences.append(_("A dashed node is pruned."))
    if sheet.search.settings.repeats == "table":
        sentences.append(_("A dotted node is skipped as a repeat."))
    return " ".join(sentences)


def _format_answer_header(sheet: Sheet, difficulty: str) -> list[str]:
    kind = sheet.document.definition.KIND
    return [f"seed: {sheet.document.name}", f"kind: {kind}", f"difficulty: {difficulty}"]


def _render_header(sheet: Sheet, title: str) -> str:
    # `bdi` keeps a right-to-left name from reordering the id.
    name = _render_element("bdi", sheet.student.name)
    student_id = _render_element("bdi", sheet.student.id)
    return f"<header>{_render_element('h1', title)}<p><b>{name}</b>\u2003{student_id}</p></header>"


def _render_element(tag: str, text: str) -> str:
    return f"<{tag}>{escape_text(text)}</{tag}>"


def _render_preformatted(lines: Iterable[str]) -> str:
    return "<pre>" + "\n".join(map(escape_text, lines)) + "</pre>"
