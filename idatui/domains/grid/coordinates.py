"""Conversion between a `Cell` and the pair of numbers that the user reads and writes."""

from dataclasses import dataclass
from typing import Self

from idatui.domains.grid.terrain import Cell
from idatui.i18n import _
from idatui.settings import Settings


@dataclass(frozen=True)
class Coordinates:
    """A coordinate system. Its origin is always the top left cell."""

    is_column_first: bool
    index_base: int

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        return cls(settings.coordinates == "x-y", settings.index_base)

    def to_display(self, cell: Cell) -> tuple[int, int]:
        row = cell[0] + self.index_base
        col = cell[1] + self.index_base
        return (col, row) if self.is_column_first else (row, col)

    def from_display(self, first: int, second: int) -> Cell:
        first -= self.index_base
        second -= self.index_base
        return (second, first) if self.is_column_first else (first, second)

    def format_cell(self, cell: Cell) -> str:
        """Return `cell` as a flag or a header gives it, such as 2,5."""
        return ",".join(map(str, self.to_display(cell)))

    def format_axes(self) -> str:
        return "x,y" if self.is_column_first else _("row,col")
