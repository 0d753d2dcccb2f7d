"""The grammar of an answer line. A token that no rule accepts raises `InputError`.

line   = bullet* [[index] cut] (clause | node | separator)* [comment]
clause = iteration-heading [cut] | label [relation] (number | empty | node*) | "(" clause* ")"
"""

import re

from idatui.core.answer_notation import AnswerNotation
from idatui.teaching.answers import tokenizer as patterns
from idatui.teaching.answers.clause import Clause
from idatui.teaching.answers.labels import (
    ITERATION_HEADING,
    NUMBER_FIELDS,
    UNIT,
    Field,
    Label,
    apply_unit,
    get_role,
    match_label,
)
from idatui.teaching.answers.node_list import NodeListParser
from idatui.teaching.answers.tokenizer import Tokenizer

_CUT_DELIMITER = re.compile(r"[ *`)\]]*+(?:[:|\t]|=(?!>))")
_COLUMN_DELIMITER = re.compile(r"\s*+[:|;,=&]?\s*+")
_LABEL_END = re.compile(r"[ *]*+(?:[:=≤]|<=|\d)")
_BARE_PATH_COST = re.compile(rf"(?=[gG] ?=){patterns.ASSIGNMENT.pattern}\W*+", re.IGNORECASE)
_FUNCTION_VALUE = re.compile(r"[fgh] ?\((\w++)\) ?=")
_BRACKETED_CUT = re.compile(rf"\[({patterns.NUMBER.pattern})\](?= *+\S)")
_UNKNOWN_LABEL = re.compile(r"[^\W\d][^\d:]{0,40}+(?=\d)")


class LineParser:
    def __init__(self, text: str, notation: AnswerNotation, iteration_count: int) -> None:
        self._tokens = Tokenizer(text)
        self._notation = notation
        self._iteration_count = iteration_count
        self._clauses: list[Clause] = []
        self._nodes = NodeListParser(self._tokens, notation, self._clauses)

    def parse_line(self, *, expects_cut: bool = False, has_cuts: bool = True) -> list[Clause]:
        tokens = self._tokens
        is_table_row = tokens.text.startswith("|")
        has_bullet = False
        while tokens.skip_spaces() and (tokens.accept(patterns.BULLET) or self._skip_markup()):
            has_bullet = True
        function = _FUNCTION_VALUE.match(tokens.text, tokens.offset)
        if function and get_role(function[1]) == "goal":
            raise tokens.create_error()  # "g(goal) = 7" is a calculation, and not a visit to G.
        if not (has_cuts and self._parse_leading_cut(expects_cut)):
            self._parse_leading_label()
        self._parse_clauses()
        for clause in self._clauses:
            # Without a header, a second column of nodes may be the pruned ones.
            if has_bullet and is_table_row and "|" in clause.separators:
                raise patterns.create_token_error("|")
        return self._clauses

    def parse_cell(self, column: Field) -> list[Clause]:
        """Parse a table cell as the value of the label in the header of `column`."""
        self._parse_value(column, self._tokens.get_token())
        self._parse_clauses()
        return self._clauses

    def _skip_markup(self) -> bool:
        tokens = self._tokens
        if self._notation.match_node(tokens.text, tokens.offset):
            return False
        if tokens.text[tokens.offset] == "\t":
            tokens.offset += 1
            return True
        return bool(tokens.accept(patterns.MARKUP))

    def _parse_leading_cut(self, expects_cut: bool) -> bool:
        tokens = self._tokens
        start = tokens.offset
        is_node = bool(self._nodes.match_node())
        if not is_node and (bracketed := _BRACKETED_CUT.match(tokens.text, start)):
            clause = Clause(Field.CUT, bracketed[0], bracketed[1])
            clause.is_ambiguous = clause.number == str(self._iteration_count + 1)
            self._clauses.append(clause)
            tokens.offset = bracketed.end()
            return True
        if tokens.peek(ITERATION_HEADING) or not (number := tokens.accept(patterns.NUMBER)):
            return False
        delimiter = tokens.peek(_CUT_DELIMITER)
        if not delimiter and (is_node or not (tokens.skip_spaces() or expects_cut)):
            tokens.offset = start
            return False
        cut = None
        if number in (str(self._iteration_count), str(self._iteration_count + 1)):
            cut = self._parse_cut_after_index()
        clause = Clause(Field.CUT, number, cut or number)
        clause.is_ambiguous = not cut and not delimiter.endswith(":")
        self._clauses.append(clause)
        return True

    def _parse_cut_after_index(self) -> str | None:
        tokens = self._tokens
        start = tokens.offset
        tokens.accept(_COLUMN_DELIMITER)
        node = self._nodes.match_node()
        number = tokens.accept(patterns.NUMBER)
        is_start = node and self._notation.is_start(node.entries[0])
        if number and (not node or (not is_start and tokens.peek(_CUT_DELIMITER))):
            return number
        tokens.offset = start
        return None

    def _parse_leading_label(self) -> None:
        """At the start of a line, a label that has a value takes precedence over a node."""
        tokens = self._tokens
        if self._parse_iteration_heading():
            return
        label = match_label(tokens.text, tokens.offset)
        if label and _LABEL_END.match(tokens.text, label.end):
            self._parse_label(label)
        elif not label:
            self._parse_unknown_label()

    def _parse_unknown_label(self) -> None:
        """Read the number in `c = 5: S` as a cut, provided that the start follows."""
        tokens = self._tokens
        start = tokens.offset
        token = tokens.get_token()
        if tokens.accept(_UNKNOWN_LABEL):
            number = tokens.accept(patterns.NUMBER)
            if number and tokens.accept(_CUT_DELIMITER).endswith(":"):
                tokens.skip_presentation()
                node = self._nodes.match_node()
                if not node and tokens.skip_spaces():
                    node = self._notation.match_fallback(tokens.text, tokens.offset)
                if node and self._notation.is_start(node.entries[0]):
                    self._clauses.append(Clause(Field.CUT, token, number, is_ambiguous=True))
                    return
        tokens.offset = start

    def _parse_clauses(self) -> None:
        tokens = self._tokens
        while tokens.skip_spaces() and not tokens.accept(patterns.COMMENT):
            if not (
                self._parse_goal_value()
                or self._nodes.parse_assignment()
                or self._nodes.parse_node(self._nodes.match_node())
                or self._nodes.parse_annotation()
                or self._nodes.parse_backtrack()
                or self._parse_iteration_heading()
                or self._nodes.parse_punctuation()
                or self._parse_word()
            ):
                raise tokens.create_error()
        if self._nodes.is_struck_through:
            raise patterns.create_token_error("~~")

    def _parse_word(self) -> bool:
        tokens = self._tokens
        label = match_label(tokens.text, tokens.offset)
        # In a list, DE is two nodes and not a Spanish preposition.
        if not label or (label.field is Field.FILLER and tokens.get_token().isupper()):
            match = self._notation.match_fallback(tokens.text, tokens.offset)
            if (self._clauses or not label) and self._nodes.parse_node(match):
                return True
        if not label or self._nodes.is_struck_through:
            return False
        self._parse_label(label)
        return True

    def _parse_goal_value(self) -> bool:
        """Parse `g = 7` at the start of a line, or after a label such as `goal reached with`."""
        tokens = self._tokens
        assignment = tokens.peek(patterns.ASSIGNMENT)
        number = assignment and patterns.evaluate_annotation(assignment)
        if not number:
            return False
        current = self._nodes.current
        if current and current.field is Field.GOAL and not current.entries:
            clause = Clause(Field.COST, assignment, number, is_ambiguous=assignment[0] != "g")
        elif not self._clauses and _BARE_PATH_COST.fullmatch(tokens.text, tokens.offset):
            node = self._nodes.match_node()
            clause = Clause(Field.COST, assignment, number, node.entries if node else [])
        else:
            return False
        self._clauses.append(clause)
        tokens.offset += len(assignment)
        return True

    def _parse_iteration_heading(self) -> bool:
        tokens = self._tokens
        if not (heading := tokens.accept(ITERATION_HEADING)):
            return False
        follows_cut = bool(self._clauses) and self._clauses[-1].field is Field.CUT
        self._clauses.append(Clause(Field.ITERATION, heading))
        self._nodes.start_list(None)
        while (
            tokens.skip_spaces()
            and not self._nodes.match_node()
            and self._nodes.parse_punctuation()
        ):
            pass
        start = tokens.offset
        is_node = bool(self._nodes.match_node())
        if not follows_cut and (number := tokens.accept(patterns.NUMBER)):
            if not is_node or tokens.peek(_CUT_DELIMITER) or not tokens.skip_spaces():
                self._clauses.append(Clause(Field.CUT, number, number))
            else:
                tokens.offset = start
        elif (label := match_label(tokens.text, start)) and label.field in NUMBER_FIELDS:
            has_value = _LABEL_END.match(tokens.text, label.end)
            if has_value or not is_node:
                self._parse_label(label)
        return True

    def _parse_label(self, label: Label) -> None:
        tokens = self._tokens
        if label.field in (None, Field.REMARK):
            raise tokens.create_error()
        assert label.field
        token = tokens.text[tokens.offset : label.end]
        is_predicate = " " in token and not _LABEL_END.match(tokens.text, label.end)
        if is_predicate and self._nodes.follows_unlabeled_node:
            raise tokens.create_error()  # "G is the goal" is a sentence, and not a visit.
        tokens.offset = label.end
        if label.field in (Field.FILLER, Field.ITERATION):
            if tokens.peek(_LABEL_END).endswith(":") and label.field is Field.FILLER:
                # "Result: S, A" does not say what the nodes are.
                self._clauses.append(Clause(Field.FILLER, token))
                self._nodes.current = self._clauses[-1]
            return
        is_suffix = self._nodes.has_nodes and not tokens.peek(_LABEL_END)
        if label.field is Field.PRUNED and is_suffix and self._nodes.parse_pruned_suffix():
            return
        self._parse_value(label.field, token)

    def _parse_value(self, label_field: Field, token: str) -> None:
        tokens = self._tokens
        clause = Clause(label_field, token)
        self._clauses.append(clause)
        self._nodes.start_list(None)
        tokens.skip_presentation()
        tokens.accept(patterns.RELATION)
        tokens.skip_presentation()
        if not self._nodes.match_node() and tokens.accept(patterns.EMPTY_VALUE):
            clause.is_open = False
            clause.is_declared_empty = True
        elif label_field in NUMBER_FIELDS:
            while tokens.accept(patterns.DERIVATION):
                pass
            clause.number = tokens.accept(patterns.NUMBER)
            if not clause.number:
                raise tokens.create_error()
            if tokens.skip_spaces() and not self._nodes.match_node():
                clause.field = apply_unit(label_field, tokens.accept(UNIT))
            if label_field is Field.CUT and clause.number == str(self._iteration_count + 1):
                clause.number = self._parse_cut_after_index() or clause.number  # "Cut 1: 7"
        else:
            self._nodes.start_list(clause)
