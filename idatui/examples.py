"""The bundled example problems."""

import re
from functools import cache
from pathlib import Path

from idatui.i18n import _

_PACKAGE_DIRECTORY = Path(__file__).parent
_EXAMPLE_DIRECTORY = _PACKAGE_DIRECTORY / "boards"
if not _EXAMPLE_DIRECTORY.is_dir():  # In a source checkout it is at the repository root.
    _EXAMPLE_DIRECTORY = _PACKAGE_DIRECTORY.parent / "boards"


@cache
def get_bundled_examples() -> dict[str, Path]:
    """Map each example's name to its path, in the order of `index.txt`."""
    files = (_EXAMPLE_DIRECTORY / "index.txt").read_text(encoding="utf-8").split()
    return {Path(file).stem: _EXAMPLE_DIRECTORY / file for file in files}


def read_example_text(path: Path) -> str:
    """Bundled files are UTF-8, so start-up does not import the encoding detector for them."""
    return path.read_text(encoding="utf-8")


def get_example_description(path: Path) -> tuple[str, str]:
    """Return the translated title and note of the example at `path`, without parsing it."""
    title, note = re.findall(r"(?m)^(?:; )?(?:title|note): (.*)", read_example_text(path))
    return _(title), _(note)
