"""The tokens of an answer line. The grammar selects the pattern: 7 may be a cut or a node."""

import re
from decimal import Decimal

from idatui.core.node_names import DASHES, DOUBLE_QUOTES
from idatui.errors import InputError, quote_value
from idatui.i18n import _


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_NUMBER = r"(?:\d{1,400}+(?:[.,]\d{1,400}+)?+(?:e[-+]?\d{1,3})?+(?!\d)|inf(?:inity|inito)?\b|∞)"
_SUM = rf"{_NUMBER}(?: ?[+=<>≤≥]=? ?{_NUMBER}){{0,20}}+"
_ASSIGNMENT = rf"[fgh](?:\([^()]{{1,40}}\))? ?[=:] ?(?:g ?\+ ?h ?= ?)?{_SUM}"
_VALUES = rf"(?:{_ASSIGNMENT}|{_SUM})(?:[,;/ ]{{1,3}}(?:{_ASSIGNMENT}|{_SUM})){{0,3}}+"
_ARROW_CHARACTERS = (
    r"\u2192\u21a6\u21d2\u21e2\u21e8\u21fe\u2794-\u27be\u27f6\u27f9\u2b62\u2b95\u25b6\u25ba"
    r"\u203a\uf0e0\uf0e8\uf0ae\U0001f800-\U0001f8ff"
)
_ARROW = rf"[{DASHES}=]{{0,3}}>|[{_ARROW_CHARACTERS}]|\\(?:to|(?:long)?rightarrow)\b"

NUMBER = _compile(_NUMBER)
DERIVATION = _compile(
    rf"(?:(?:[fgh]|min) ?[({{][^(){{}}]{{1,200}}[)}}]|{_NUMBER}(?: ?\+ ?{_NUMBER})++) ?= ?"
)
"""What precedes the result in `h(S) = 7` or `2 + 5 = 7`."""
EMPTY_VALUE = _compile(
    rf"(?:none|nothing|n/a|ningun[oa]|nada|∅|[{DASHES}]{{1,3}})(?=\s*+(?:$|[)\]|;,.]))"
    r"|\[(?:none)?\]|\{\}"
)
ASSIGNMENT = _compile(_ASSIGNMENT)
ANNOTATION = _compile(rf"[(\[{{] ?{_VALUES} ?[)\]}}]|[:=] ?{_SUM}")
"""The f, g or h values after a node."""
RELATION = _compile(rf"<=|≤|[:=](?!>)|{_ARROW}|[{DASHES}](?=\s++[^\s)\]|;,.])")
"""What links a label to its value."""
COLON = _compile(r"[:=](?![=>])")
ARROW = _compile(_ARROW)
LEFT_ARROW = _compile(rf"<[{DASHES}=]{{1,3}}|[←⇐⟵⬅]|\\(?:gets|leftarrow)\b")
REVERSE_SEPARATOR = "←"
"""The canonical form of `LEFT_ARROW`."""
STRIKETHROUGH = _compile("~~")
BACKTRACK = _compile(r"(?:back(?:[ -]?track(?:s|ing|ed)?)?|dead[ -]end|retroce[ds]\w++)\b")
BACKTRACK_PREPOSITION = re.compile(r" (?:to|hasta|a) ")
SEPARATOR = _compile(rf"{_ARROW}|[,;|/.&\t·{DASHES}]")
OPENING_BRACKET = _compile(r"[(\[{<⟨]")
CLOSING_BRACKET = _compile(r"[)\]}>⟩]")
MARKUP = _compile(rf"[*`$!¡_✓✔\"{DOUBLE_QUOTES}]|\\\\|\\item\b|\\hline\b")
BULLET = _compile(
    rf"(?:[|>*+•◦▪■●○‣·\uf0b7\uf0a7\uf0d8{DASHES}]|o\t|[a-z]\)\s|\(?\d{{1,3}}[.)]-?(?:\s|$))"
)
COMMENT = _compile(r"(?<!\S)(?:#|//).*")
_COMPARISON = re.compile("[<>≤≥]")
_VALUE_PATTERNS = [
    _compile(rf"\bg(?:\([^()]*+\))? ?[=:] ?({_SUM})"),
    _compile(rf"\bf(?:\([^()]*+\))? ?[=:](?:[ +=]|[gh](?:\([^()]*+\))?)*+({_SUM})"),
    _compile(rf"^[^h]*?({_SUM})[^h\d]*+$"),
]
_SPACE = re.compile(r" *+")
_PRESENTATION = re.compile(r"[\s*`$]*+")
_TOKEN = re.compile(r"[\w']+|\S")


class Tokenizer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.offset = 0

    def skip_spaces(self) -> bool:
        """Advance to the next token, and return whether there is one."""
        self.accept(_SPACE)
        return self.offset < len(self.text)

    def skip_presentation(self) -> None:
        self.accept(_PRESENTATION)

    def peek(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.offset)
        return match[0] if match else ""

    def accept(self, pattern: re.Pattern[str]) -> str:
        """Consume and return the token that matches `pattern`, or return an empty string."""
        token = self.peek(pattern)
        self.offset += len(token)
        return token

    def get_token(self) -> str:
        """Return the next token, or the last one at the end of the line."""
        match = _TOKEN.search(self.text, self.offset)
        return match[0] if match else "".join(self.text.split()[-1:])

    def create_error(self) -> InputError:
        return create_token_error(self.get_token())


def evaluate_annotation(text: str) -> str | None:
    """Return the g that `text` states, or else its f, or else its last number unless it has h."""
    for pattern in _VALUE_PATTERNS:
        if match := pattern.search(text):
            result = _COMPARISON.split(match[1])[0].rpartition("=")[2]
            terms: list[str] = NUMBER.findall(result)
            if len(terms) > 1 and all(term[0].isdecimal() for term in terms):
                return str(sum(Decimal(term.replace(",", ".")) for term in terms))
            return terms[-1]
    return None


class UnexpectedTokenError(InputError):
    token = ""


def create_token_error(token: str) -> InputError:
    message = _(
        "{token} is not a node, or is not expected here: write a cut, a colon and the nodes, "
        "or put # before a remark"
    )
    error = UnexpectedTokenError(message.format(token=quote_value(token)))
    error.token = token
    return error
