"""The lists of nodes in an answer line, with their annotations and punctuation.

node = (NODE | "~~" NODE* "~~") (annotation | backtrack)*
"""

import re

from idatui.core.answer_notation import AnswerNotation, NodeMatch
from idatui.teaching.answers import tokenizer as patterns
from idatui.teaching.answers.clause import Clause
from idatui.teaching.answers.labels import Field
from idatui.teaching.answers.tokenizer import Tokenizer

_MAX_BRACKET_DEPTH = 4
_LINE_END = re.compile(r"[\W_]{0,20}?(?:$|#|//|(?i:goal|found|optimal|reached|is\b))")
_CLOSING = re.compile(r" ?[)\]]")
_EXCEEDS_CUT = re.compile(r">(?!=)")
_AMBIGUOUS_COMPARISON = re.compile(r"<(?!=)|>=|≥")
_PATH_COST = re.compile(r"\bg\b(?:\([^()]*+\))? ?[=:]")


class NodeListParser:
    """Appends each list that it opens to `clauses`."""

    def __init__(self, tokens: Tokenizer, notation: AnswerNotation, clauses: list[Clause]) -> None:
        self._tokens = tokens
        self._notation = notation
        self._clauses = clauses
        self.current: Clause | None = None
        """The clause that receives the next node."""
        self.is_struck_through = False
        self._brackets: list[Clause | None] = []
        """For each open bracket, the nonempty list that it interrupts."""
        self._separator = ""
        self._is_closed = False
        self._node_offset = 0
        self._node_index = 0
        """The offset in the line, and the index in `current.entries`, of the last node."""

    @property
    def has_nodes(self) -> bool:
        return bool(self.current and self.current.entries)

    @property
    def follows_unlabeled_node(self) -> bool:
        """Whether the line is a list without a label, and its last token is a node."""
        clause = self.current
        if not clause or clause is not self._clauses[0]:
            return False
        return not (clause.field or self._separator or self._brackets)

    def start_list(self, clause: Clause | None) -> None:
        self.current = clause
        self._is_closed = False

    def match_node(self) -> NodeMatch | None:
        tokens = self._tokens
        if tokens.offset == len(tokens.text):
            return None
        return self._notation.match_node(tokens.text, tokens.offset)

    def parse_node(self, match: NodeMatch | None) -> bool:
        if not match or self._is_closed:
            return False
        if self._brackets and self.current is self._brackets[-1] is not None:
            return False  # Brackets around part of a list may mean that it is pruned.
        if not self.current:
            self.current = Clause(None, self._tokens.get_token())
            self._clauses.append(self.current)
        clause = self.current
        self._node_offset = self._tokens.offset
        self._node_index = len(clause.entries)
        self._tokens.offset = match.end
        if clause.entries:
            clause.separators.append(self._separator)
        self._separator = ""
        clause.is_open = False
        if not self.is_struck_through:
            clause.entries += match.entries
        if match.is_ambiguous:
            self._mark_ambiguous()
        return True

    def _mark_ambiguous(self) -> None:
        """Record that the text from the last node to the current offset has two readings."""
        assert self.current
        token = self._tokens.text[self._node_offset : self._tokens.offset].strip()
        self.current.ambiguous_tokens[self._node_index] = token

    def _remove_last_node(self) -> None:
        """Remove a pruned node. A second mark on the same node has no effect."""
        assert self.current
        entries = self.current.entries
        if len(entries) > self._node_index:
            entries.pop()
            self._node_index = len(entries)
        self._mark_ambiguous()

    def parse_pruned_suffix(self) -> bool:
        """Handle the label `pruned` after a node, and return whether it is as in `F (pruned)`."""
        if not (self._brackets and self._tokens.peek(_CLOSING)):
            self._mark_ambiguous()
            return False
        self._tokens.accept(_CLOSING)
        self._remove_last_node()
        self._close_bracket()
        return True

    def parse_assignment(self) -> bool:
        """Parse `f=5` after a node, unless it is the node F with its value."""
        tokens = self._tokens
        assignment = tokens.peek(patterns.ASSIGNMENT)
        if not (self.current and self.has_nodes and assignment):
            return False
        if self.match_node() and (self._separator or tokens.get_token().isupper()):
            if tokens.get_token().islower():
                self.current.ambiguous_tokens[len(self.current.entries)] = assignment
            return False
        self._record_annotation(tokens.accept(patterns.ASSIGNMENT))
        return True

    def parse_annotation(self) -> bool:
        annotation = self.has_nodes and self._tokens.accept(patterns.ANNOTATION)
        if annotation:
            self._record_annotation(annotation)
        return bool(annotation)

    def _record_annotation(self, annotation: str) -> None:
        clause = self.current
        assert clause
        if clause.field in (None, Field.VISITED):
            if _EXCEEDS_CUT.search(annotation):
                self._remove_last_node()
                return
            if _AMBIGUOUS_COMPARISON.search(annotation):  # The cut may be on either side.
                self._mark_ambiguous()
        number = patterns.evaluate_annotation(annotation)
        if not (number and self._is_at_line_end()):
            return
        if clause.field in (Field.PATH, Field.GOAL):
            self._clauses.append(Clause(Field.COST, annotation, number, is_ambiguous=True))
        elif clause.field is not Field.PRUNED and _PATH_COST.search(annotation):
            self._clauses.append(Clause(Field.NODE_VALUE, annotation, number, clause.entries[-1:]))

    def _is_at_line_end(self) -> bool:
        return bool(_LINE_END.match(self._tokens.text, self._tokens.offset))

    def parse_backtrack(self) -> bool:
        """Skip `backtrack` or `back to S`, neither of which is a visit."""
        tokens = self._tokens
        if not (keyword := tokens.accept(patterns.BACKTRACK)):
            return False
        start = tokens.offset
        if tokens.accept(patterns.BACKTRACK_PREPOSITION) and (target := self.match_node()):
            tokens.offset = target.end
        else:
            tokens.offset = start
        if tokens.peek(_CLOSING) or self._is_at_line_end():
            return True
        if not self.current:
            raise patterns.create_token_error(keyword)
        # The next node may be the target of the backtrack.
        self.current.ambiguous_tokens[len(self.current.entries)] = keyword
        return True

    def parse_punctuation(self) -> bool:
        tokens = self._tokens
        if tokens.accept(patterns.STRIKETHROUGH):
            self.is_struck_through = not self.is_struck_through
            return True
        is_path = self.current and self.current.field is Field.PATH
        if is_path and tokens.accept(patterns.LEFT_ARROW):
            self._separator = patterns.REVERSE_SEPARATOR
            return True
        if tokens.accept(patterns.OPENING_BRACKET):
            self._brackets.append(self.current if self.has_nodes else None)
            return len(self._brackets) <= _MAX_BRACKET_DEPTH
        is_arrow = tokens.peek(patterns.ARROW) and not (self._brackets and "<" in tokens.text[:80])
        if not is_arrow and tokens.accept(patterns.CLOSING_BRACKET):
            self._close_bracket()
            return True
        if separator := tokens.accept(patterns.SEPARATOR):
            if self._separator != "|":
                self._separator = separator
            if self.current and self.has_nodes:
                self.current.is_open = separator not in ".|"
            return True
        if markup := tokens.accept(patterns.MARKUP):
            if self.has_nodes and markup == "*":  # It may be a footnote mark.
                self._mark_ambiguous()
            return True
        return not self.has_nodes and bool(tokens.accept(patterns.COLON))

    def _close_bracket(self) -> None:
        if self._brackets and (interrupted := self._brackets.pop()):
            self.current = interrupted
        else:
            self._is_closed = self.has_nodes
