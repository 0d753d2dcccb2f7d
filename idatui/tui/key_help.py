"""Turns bindings into the rows that the help and the command palette list."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.binding import Binding

from idatui.i18n import _
from idatui.tui.bindings import GENERAL, format_key

_MAX_ALIAS_COUNT = 2


class HelpRow(NamedTuple):
    keys: str
    help_text: str
    binding: Binding


def group_bindings(bindings: Sequence[Binding]) -> dict[str, list[HelpRow]]:
    """Map each translated heading to one row for each action that has a help text."""
    bindings_by_id: dict[str, list[Binding]] = {}
    for binding in bindings:
        if binding.id and binding.tooltip:
            bindings_by_id.setdefault(binding.id, []).append(binding)
    groups: dict[str, list[HelpRow]] = {}
    for aliases in sorted(bindings_by_id.values(), key=_is_general):
        binding = aliases[0]
        key_names = [format_key(alias.key) for alias in aliases[:_MAX_ALIAS_COUNT]]
        keys = binding.key_display or " ".join(key_names)
        heading = _((binding.group or GENERAL).description)
        groups.setdefault(heading, []).append(HelpRow(keys, _(binding.tooltip), binding))
    return groups


def _is_general(aliases: Sequence[Binding]) -> bool:
    return aliases[0].group in (None, GENERAL)
