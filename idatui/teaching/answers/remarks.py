"""The rules that decide whether a line that the grammar rejects may be ignored."""

import re
from enum import Enum, auto

from idatui.core.answer_notation import AnswerNotation
from idatui.teaching.answers.clause import Clause
from idatui.teaching.answers.labels import Field, get_role
from idatui.teaching.answers.tokenizer import evaluate_annotation

_MAX_LINE_LENGTH = 2_000
_WORD = re.compile(r"[^\W\d_]+")
_TOKEN = re.compile(r"\d+|\w+|\S")
_CUT_PREFIX = re.compile(r"\W*+\d[\d.,]*+ ?[:=|;\t]\W*+[^\W\d]")
_CALCULATION = re.compile(r"\W*+([fgh]) ?(\(+[^()]*+\)+) ?(=[\d\s.,+=<>≤≥gh]*+)")
_PATH_COST = re.compile(r"\bg\*? ?(?:\([^()]*+\))? ?= ?\d")
_NEGATED_VERB = re.compile(r"n't\b")
_CLOSING = re.compile(
    r"\W*+(?:(?:many|best|kind|muchas|un) )?"
    r"(?:thanks|thank you|regards|best|cheers|sincerely|gracias|saludos?|atentamente)\b",
    re.IGNORECASE,
)
_COUNT = re.compile(
    r"\W*+(?:(?:total|number|n[uú]mero)(?: of| de)? )?"
    r"(?:iterations|iteraciones|(?:visited |expanded )?nod[eo]s(?: visit\w+| expand\w+)?)"
    r" ?[:=] ?\d++\W*+",
    re.IGNORECASE,
)
"""A count of iterations or nodes, which is not graded."""
_NUMERIC_ROLES = {"cut", "cost", "next", "length"}
_RESULT_ROLES = {"goal", "found", "path"}
_STATEMENT_ROLES = _NUMERIC_ROLES | {"path", "visited"}


class Remark(Enum):
    PLAIN = auto()
    SUSPECT = auto()
    """It mentions nodes, so it may contain an entry that is missing from the trace."""


def classify_remark(text: str, notation: AnswerNotation, *, is_preamble: bool) -> Remark | None:
    """Return None if `text` may be part of the trace or a statement about the result."""
    if len(text) > _MAX_LINE_LENGTH:
        return None
    roles = [get_role(word) for word in _WORD.findall(text)]
    if _NEGATED_VERB.search(text):
        roles.append("not")
    if "not" in roles and not _RESULT_ROLES.isdisjoint(roles):
        return None
    has_number = False
    has_node = False
    has_listed_node = False
    has_start_after_number = False
    for token in _TOKEN.finditer(text):
        if match := notation.match_node(text, token.start()):
            has_node = True
            has_listed_node |= text[: token.start()].rstrip().endswith((":", ",", ">", "→", "-"))
            has_start_after_number |= has_number and notation.is_start(match.entries[0])
        has_number |= token[0].isdecimal()
    remark = Remark.SUSPECT if has_node else Remark.PLAIN
    if _CUT_PREFIX.match(text):
        return None
    if _COUNT.fullmatch(text):
        return Remark.PLAIN
    if roles[:1] == ["remark"] and (is_preamble or ":" in text):
        states_cost = has_number and ("cost" in roles or "length" in roles)
        if states_cost or _PATH_COST.search(text) or ("path" in roles and has_listed_node):
            return None
        return remark if has_start_after_number or not is_preamble else Remark.PLAIN
    has_statement = not _STATEMENT_ROLES.isdisjoint(roles)
    is_pruned_list = roles[:1] == ["pruned"] and ":" in text and not has_statement
    if _CALCULATION.fullmatch(text) or (is_pruned_list and not has_start_after_number):
        return remark
    if is_preamble:
        is_trace = (
            has_start_after_number
            or (has_number and not _NUMERIC_ROLES.isdisjoint(roles))
            or (has_listed_node and has_statement)
            or (_PATH_COST.search(text) and not _RESULT_ROLES.isdisjoint(roles))
        )
        if is_trace:
            return None
        return Remark.SUSPECT if has_listed_node or (has_number and ":" in text) else Remark.PLAIN
    # A line without any keyword may be a misspelled node.
    is_sentence = len(roles) > 2 and "filler" in roles and "not" not in roles
    has_content = has_number or has_node or has_statement or not _RESULT_ROLES.isdisjoint(roles)
    return Remark.SUSPECT if is_sentence and not has_content else None


def parse_node_value(text: str, notation: AnswerNotation) -> Clause | None:
    """Parse the remark `g(G) = 7`. In `g(goal) = 7`, the clause has no entries."""
    match = _CALCULATION.fullmatch(text)
    if not match or not (number := evaluate_annotation(match[1] + match[3])):
        return None
    argument = match[2][1:-1].strip()
    node = argument and (notation.match_node(argument, 0) or notation.match_node(match[2], 0))
    if not node and get_role(argument) != "goal":
        return None
    return Clause(Field.NODE_VALUE, text, number, node.entries if node else [])


def is_signature(text: str, previous_text: str, *, is_last_paragraph: bool = False) -> bool:
    """Return whether `text` is a closing such as `Regards`, or the name of the student."""
    closing = _CLOSING.match(text)
    name = text[closing.end() :] if closing else text
    words = _WORD.findall(name)
    if len(words) > 4 or re.search(r"[\d:=>]", name):
        return False
    if any(not word.istitle() or get_role(word) not in (None, "filler") for word in words):
        return False
    # Without a closing, a single word may be a misspelled node.
    is_full_name = (
        is_last_paragraph and sum(len(word) > 1 for word in words) > 1 and "," not in name
    )
    return bool(closing or _CLOSING.match(previous_text)) or is_full_name
