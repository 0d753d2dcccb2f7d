"""Add new messages to the Spanish catalog, remove obsolete ones, and compile it.

Run as `python -m scripts.update_translations`.
"""

import ast
import io

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from idatui.examples import get_bundled_examples, get_example_description
from idatui.i18n import DOMAIN, LOCALE_DIRECTORY

PO_PATH = LOCALE_DIRECTORY / "es" / "LC_MESSAGES" / f"{DOMAIN}.po"
MO_PATH = PO_PATH.with_suffix(".mo")
EXTERNAL_COMMENT = "Not in our source: from click or the system."
"""Marks a message that is kept although `extract_messages` does not find it."""


def extract_messages():
    """Return the message IDs in the source, and the descriptions of the bundled problems."""
    messages = []
    for path in sorted(LOCALE_DIRECTORY.parent.rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if getattr(call.func, "id", "") in ("_", "N_", "ngettext"):
                texts = tuple(arg.value for arg in call.args[:2] if isinstance(arg, ast.Constant))
                if len(texts) == 2:
                    messages.append(texts)  # The ID of a plural message is (singular, plural).
                else:
                    messages.extend(texts)
    for path in get_bundled_examples().values():
        messages.extend(get_example_description(path))
    return list(dict.fromkeys(messages))


def read_catalog():
    with PO_PATH.open("rb") as file:
        return read_po(file)


def compile_catalog(catalog):
    """Return the contents of the `.mo` file for `catalog`."""
    buffer = io.BytesIO()
    write_mo(buffer, catalog)
    return buffer.getvalue()


def update_catalog():
    old_catalog = read_catalog()
    new_catalog = read_catalog()
    for message in old_catalog:
        new_catalog.delete(message.id)
    for message_id in extract_messages():
        translation = old_catalog[message_id].string if message_id in old_catalog else None
        new_catalog.add(message_id, translation)
    for message in old_catalog:
        if message.id and EXTERNAL_COMMENT in message.user_comments:
            new_catalog[message.id] = message
    for message in new_catalog:
        message.flags.clear()
    with PO_PATH.open("wb") as file:
        write_po(file, new_catalog, width=100)
    MO_PATH.write_bytes(compile_catalog(read_catalog()))


if __name__ == "__main__":
    update_catalog()
