"""The ways in which a whole grid can be right."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar, Self

from worker.ipuz.folding import compose, fold

Rows = Sequence[Sequence[str]]
# The texts that may stand in one cell. There are none for a block or an omitted cell.
Values = tuple[str, ...]
# A length and a colour.
Run = tuple[int, str]

BLANK = ""
FILLED = "#"


def cell_form(text: str) -> str:
    """A cell is folded as a guess is. One that holds only a symbol keeps it, or an empty cell would match it."""
    return fold(text) or compose(text.strip())


def dump_cells(cells: Iterable[Values]) -> list[str | Values]:
    return [values[0] if len(values) == 1 else values for values in cells]


def load_cells(cells: Iterable[str | list[str]]) -> tuple[Values, ...]:
    return tuple((values,) if isinstance(values, str) else tuple(values) for values in cells)


@dataclass(frozen=True, slots=True, repr=False)
class LetterSolution:
    """Right when every playable cell holds one of its values."""

    tag: ClassVar[str] = "letters"
    rows: tuple[tuple[Values, ...], ...]

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    def accepts(self, grid: Rows) -> bool:
        return all(
            not values or text in values or cell_form(text) in map(cell_form, values)
            for row, texts in zip(self.rows, grid, strict=True)
            for values, text in zip(row, texts, strict=True)
        )

    def to_json(self) -> dict[str, Any]:
        return {"rows": [dump_cells(row) for row in self.rows]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(tuple(load_cells(row) for row in data["rows"]))


@dataclass(frozen=True, slots=True, repr=False)
class PictureSolution:
    """Right when every row and column has the given runs, whichever picture that makes."""

    tag: ClassVar[str] = "runs"
    rows: tuple[tuple[Run, ...], ...]
    columns: tuple[tuple[Run, ...], ...]
    omitted: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, picture: Rows, omitted: tuple[tuple[int, int], ...]) -> Self:
        lines = [[text.strip() for text in row] for row in picture]
        for column, row in omitted:
            lines[row][column] = BLANK
        return cls(tuple(map(_runs, lines)), tuple(map(_runs, zip(*lines, strict=True))), omitted)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.columns), len(self.rows)

    def accepts(self, grid: Rows) -> bool:
        return self.of(grid, self.omitted) == self

    def to_json(self) -> dict[str, Any]:
        return {"rows": self.rows, "columns": self.columns, "omitted": self.omitted}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        rows, columns = (tuple(tuple(map(tuple, line)) for line in data[name]) for name in ("rows", "columns"))
        return cls(rows, columns, tuple(map(tuple, data["omitted"])))


def _runs(line: Iterable[str]) -> tuple[Run, ...]:
    return tuple((len(list(cells)), colour) for colour, cells in groupby(line) if colour != BLANK)


GridSolution = LetterSolution | PictureSolution
SOLUTION_TYPES: dict[str, type[GridSolution]] = {
    LetterSolution.tag: LetterSolution,
    PictureSolution.tag: PictureSolution,
}
