"""Language selection, and the gettext functions that translate every user-visible string."""

import gettext
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

LANGUAGES = ("en", "es")
C_LOCALES = ("C", "POSIX")
DOMAIN = "idatui"
LOCALE_DIRECTORY = Path(__file__).with_name("locale")
# In Spanish, the comma is the decimal separator.
_THOUSANDS_SEPARATORS = frozendict(en=",", es="\N{NO-BREAK SPACE}")

_language = "en"
_translations = gettext.NullTranslations()


def get_locale_name(category: str, environment: Mapping[str, str]) -> str:
    """Return the locale of `category`, such as "LC_CTYPE", by POSIX precedence; "" if unset."""
    return environment.get("LC_ALL") or environment.get(category) or environment.get("LANG", "")


def get_locale_language() -> str:
    """Return the first of `LANGUAGES` that the environment selects, by GNU gettext's rules.

    The priority list `$LANGUAGE` replaces the message locale, unless that is C or unset.
    """
    locale_name = get_locale_name("LC_MESSAGES", os.environ)
    if locale_name in ("", *C_LOCALES):
        return "en"
    for name in (os.environ.get("LANGUAGE") or locale_name).split(":"):
        if name in C_LOCALES:
            break
        language = re.split("[_.@]", name)[0]
        if language in LANGUAGES:
            return language
    return "en"


def get_language() -> str:
    return _language


def set_language(language: str) -> None:
    global _language, _translations
    _language = language
    _translations = gettext.translation(DOMAIN, LOCALE_DIRECTORY, [language], fallback=True)


@contextmanager
def override_language(language: str) -> Iterator[None]:
    previous_language = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(previous_language)


def _(text: str) -> str:
    return text and _translations.gettext(text)  # gettext maps "" to the catalog header.


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def N_(text: str) -> str:
    """Mark `text` for extraction without translating it; `_` translates it when it is shown."""
    return text


def format_thousands(number: float) -> str:
    """Return `number` with the current language's thousands separator."""
    return f"{number:,}".replace(",", _THOUSANDS_SEPARATORS[_language])
