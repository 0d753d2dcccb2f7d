"""The text of an answer that was typed into a course site's editor, which saves HTML."""

import re
from html.parser import HTMLParser

_BLOCK_TAGS = frozenset({"br", "div", "li", "p", "pre", "tr", "h1", "h2", "h3", "h4", "h5", "h6"})
_CELL_TAGS = frozenset({"td", "th"})
_HIDDEN_TAGS = frozenset({"script", "style", "title"})
_STRIKETHROUGH_TAGS = frozenset({"del", "s", "strike"})


def extract_text(html: str) -> str:
    """Return a line for each block, with tabs between cells and `~~` around struck text."""
    parser = _TextExtractor()
    parser.feed(html)
    parser.close()
    lines = [line.strip(" ") for line in "".join(parser.parts).split("\n") if line.strip()]
    # Canvas repeats the title, which names the assignment and the student, as a heading.
    if lines and lines[0].split() == parser.title.split():
        del lines[0]
    return "\n".join(lines)


class _TextExtractor(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.title = ""
        self._open_tags: set[str] = set()
        self._has_cell = False
        self._is_struck_span = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _CELL_TAGS:
            if self._has_cell:
                self.parts.append("\t")
            self._has_cell = True
        elif tag == "span" and "line-through" in (dict(attrs).get("style") or ""):
            self._is_struck_span = True
            self.parts.append("~~")
        self._add_boundary(tag)
        self._open_tags.add(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == "span" and self._is_struck_span:
            self._is_struck_span = False
            self.parts.append("~~")
        self._open_tags.discard(tag)
        self._add_boundary(tag)

    def handle_data(self, data: str) -> None:
        if "title" in self._open_tags:
            self.title += data
        if self._open_tags.isdisjoint(_HIDDEN_TAGS):
            self.parts.append(data if "pre" in self._open_tags else re.sub(r"\s+", " ", data))

    def _add_boundary(self, tag: str) -> None:
        if tag in ("tr", "table"):
            self._has_cell = False
            self.parts.append("\n")
        elif tag in _BLOCK_TAGS:
            self.parts.append(" " if self._has_cell else "\n")
        elif tag in _STRIKETHROUGH_TAGS:
            self.parts.append("~~")
