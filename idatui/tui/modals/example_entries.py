"""The bundled problems, as entries of a picker."""

from idatui.domains import PROBLEM_KINDS
from idatui.examples import get_bundled_examples, get_example_description
from idatui.i18n import _
from idatui.tui.file_loading import FileReference
from idatui.tui.modals.picker import Entry


def create_example_entries() -> list[Entry[FileReference]]:
    """Return an entry for each bundled problem, grouped by its kind."""
    return [
        Entry(name, FileReference(path), _(kind.label), get_example_description(path)[0])
        for kind in PROBLEM_KINDS.values()
        for name, path in get_bundled_examples().items()
        if any(path.suffix in input_format.suffixes for input_format in kind.formats)
    ]
