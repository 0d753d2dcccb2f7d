"""The default output of `networkx.write_edgelist`, with rows such as `a b {'weight': 3}`."""

import re

from idatui.documents.source_file import SourceFile
from idatui.errors import InputError, quote_value
from idatui.i18n import _

ATTRIBUTE_DICTIONARY = re.compile(r"([ ,;\t])\{((?:'[^{}\r\n]*)?)\}(?=[ \t]*\r?$)", re.MULTILINE)
_NUMERIC_ITEM = re.compile(r"(?:^|, )'([^']*)': (?:np\.\w+\()?(-?\d[^,)]*|inf|nan)")
COST_KEYS = ("weight", "cost", "distance", "length")
"""In order of precedence."""


def create_unclear_cost_error(key: str) -> InputError:
    message = _("the attribute {name} could be the cost: give a numeric 'weight'")
    return InputError(message.format(name=quote_value(key)))


def expand_networkx_attributes(source: SourceFile) -> str:
    """Return `source.text` with each attribute dictionary replaced by its cost, by default 1."""

    def replace_dictionary(match: re.Match[str]) -> str:
        numbers = dict(_NUMERIC_ITEM.findall(match[2]))
        for key in COST_KEYS:
            if key in numbers:
                return match[1] + str(numbers[key])
        unclear_keys = [*numbers, *(key for key in COST_KEYS if f"'{key}':" in match[2])]
        if unclear_keys:
            source.line = source.text.count("\n", 0, match.start()) + 1
            raise create_unclear_cost_error(unclear_keys[0])
        return match[1] + "1"

    return ATTRIBUTE_DICTIONARY.sub(replace_dictionary, source.text)
