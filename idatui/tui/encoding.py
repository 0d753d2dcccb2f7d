"""Detection of the terminal's character encoding from the locale."""

import locale
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from idatui.i18n import C_LOCALES, get_locale_name


def supports_utf8() -> bool:
    """Return whether both the user's locale and standard output use UTF-8."""
    return is_utf8_locale(_read_initial_environment()) and _is_utf8(sys.stdout.encoding)


def is_utf8_locale(environment: Mapping[str, str]) -> bool:
    """Return whether the `LC_CTYPE` locale of `environment` is UTF-8 or unset.

    The codeset in the name decides. SSH forwards the client's locale, which describes the
    terminal even if it is not installed on the server.
    """
    name = get_locale_name("LC_CTYPE", environment)
    if not name:
        return True
    if name in C_LOCALES:
        return False
    codeset = name.partition("@")[0].partition(".")[2]
    return _is_utf8(name) or _is_utf8(codeset or locale.getencoding())


def _is_utf8(encoding: str) -> bool:
    return encoding.lower().replace("-", "") == "utf8"


def _read_initial_environment() -> Mapping[str, str]:
    """Return the environment from before Python's locale coercion overwrote `LC_CTYPE`.

    Where there is no /proc, return the current environment.
    """
    try:
        entries = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
    except OSError:
        return os.environ
    return dict(entry.split("=", 1) for entry in entries if "=" in entry)
