"""What a CSV file and a workbook's sheet are both read into, and how its header is found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from worker.importing.formats import CannotImport
from worker.ipuz import fold
from worker.ipuz.kinds.spellings import MATCH

MAX_COLUMNS = 256
COLUMNS = ("clue", "answer", "alternates", "explanation", "label", "enumeration", "id", MATCH)
_BY_SINGULAR = {fold(name).removesuffix("s"): name for name in COLUMNS}
_LONGEST_HEADING = 100


@dataclass(frozen=True, slots=True)
class Refused:
    """A cell that has no sure text. That is an error only if the cell is used."""

    # The rest of a sentence that starts with the cell's address, and then the fix.
    why: str


Cell = str | Refused


class Row(NamedTuple):
    # From 1, as a spreadsheet shows it.
    number: int
    # By column, from 1. Empty cells are left out.
    cells: Mapping[int, Cell]

    def address(self, column: int) -> str:
        return f"{get_column_letter(column)}{self.number}"


def column_named(cell: Cell) -> str | None:
    is_heading = isinstance(cell, str) and len(cell) <= _LONGEST_HEADING
    return _BY_SINGULAR.get(fold(str(cell)).removesuffix("s")) if is_heading else None


def is_header(cells: Iterable[Cell]) -> bool:
    return {"clue", "answer"} <= set(map(column_named, cells))


class NoHeader(CannotImport):
    def __init__(self, where: str) -> None:
        super().__init__(f'No row {where} names both the columns "clue" and "answer". Put such a row above the clues.')
