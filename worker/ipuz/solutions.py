"""The solution of a whole grid: letters for a crossword, or a picture for a nonogram."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, ClassVar, NamedTuple, Self

from worker.ipuz.folding import Fold, fold_or_symbols, plain_symbols

# A column and a row, from 0.
Point = tuple[int, int]
Rows = Sequence[Sequence[str]]
# The texts that may stand in one cell. There are none for a block or an omitted cell.
Values = tuple[str, ...]
# A length and a colour.
Run = tuple[int, str]

BLANK = ""
FILLED = "#"


def dump_cells(cells: Iterable[Values]) -> list[str | Values]:
    return [values[0] if len(values) == 1 else values for values in cells]


def load_cells(cells: Iterable[str | list[str]]) -> tuple[Values, ...]:
    return tuple([(values,) if isinstance(values, str) else tuple(values) for values in cells])


def fills(text: str, values: Values, fold: Fold) -> bool:
    """Tells whether a text is right for a cell. A value that is only a symbol needs that symbol."""
    if text in values:
        return True
    folded = fold_or_symbols(plain_symbols(text), fold)
    return any(folded == fold_or_symbols(plain_symbols(value), fold) for value in values)


class Segment(NamedTuple):
    """The cells of an entry, or of one of the entries that a linked clue joins. Clues refer to segments by number."""

    # Each is its row times the grid's width, plus its column. A straight line is a range, whatever its length.
    cells: Sequence[int]
    # Empty unless one of the cells reads differently in each direction.
    direction: str = ""

    @classmethod
    def of(cls, cells: Sequence[int], direction: str) -> Self:
        if len(cells) > 1 and (step := cells[1] - cells[0]):
            line = range(cells[0], cells[0] + step * len(cells), step)
            if list(line) == list(cells):
                return cls(line, direction)
        return cls(tuple(cells), direction)

    def to_json(self) -> list[Any]:
        cells = self.cells
        return [self.direction, *((cells.start, cells.stop, cells.step) if isinstance(cells, range) else (cells,))]

    @classmethod
    def from_json(cls, data: list[Any]) -> Self:
        return cls(tuple(data[1]) if len(data) == 2 else range(*data[1:]), data[0])


@dataclass(frozen=True, slots=True, repr=False)
class LetterSolution:
    """A grid is right when every playable cell holds one of its values."""

    tag: ClassVar[str] = "letters"
    rows: tuple[tuple[Values, ...], ...]
    segments: tuple[Segment, ...] = ()
    # The values of a cell in one direction, where they are not all of its values.
    by_direction: Mapping[tuple[int, str], Values] = field(default_factory=dict)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    def accepts(self, grid: Rows, fold: Fold) -> bool:
        return next(self._differences(grid, fold), None) is None

    def wrong_cells(self, grid: Rows, fold: Fold) -> list[Point]:
        return [(x, y) for x, y in self._differences(grid, fold) if grid[y][x].strip()]

    def value_at(self, point: Point) -> str | None:
        """Returns what a solver is shown in a cell, or None if it is not playable."""
        return next(iter(self.rows[point[1]][point[0]]), None)

    def points_of(self, entry: Iterable[int]) -> list[Point]:
        """Returns the cells of an entry, which is given as the numbers of its segments."""
        width = len(self.rows[0])
        return [(cell % width, cell // width) for number in entry for cell in self.segments[number].cells]

    def values_of(self, entry: Iterable[int]) -> Iterator[Values]:
        width = len(self.rows[0])
        for number in entry:
            cells, direction = self.segments[number]
            for cell in cells:
                yield self.by_direction.get((cell, direction)) or self.rows[cell // width][cell % width]

    def text_of(self, entry: Iterable[int]) -> str:
        return "".join(values[0] for values in self.values_of(entry))

    def _differences(self, grid: Rows, fold: Fold) -> Iterator[Point]:
        for y, (row, texts) in enumerate(zip(self.rows, grid, strict=True)):
            for x, (values, text) in enumerate(zip(row, texts, strict=True)):
                if values and not fills(text, values, fold):
                    yield x, y

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": [dump_cells(row) for row in self.rows],
            "segments": [segment.to_json() for segment in self.segments],
            "byDirection": [[*place, values] for place, values in self.by_direction.items()],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            tuple(map(load_cells, data["rows"])),
            tuple(map(Segment.from_json, data.get("segments", ()))),
            {(cell, direction): tuple(values) for cell, direction, values in data.get("byDirection", ())},
        )


@dataclass(frozen=True, slots=True, repr=False)
class PictureSolution:
    """A grid is right when every row and column has the given runs, whichever picture that makes."""

    tag: ClassVar[str] = "runs"
    rows: tuple[tuple[Run, ...], ...]
    columns: tuple[tuple[Run, ...], ...]
    omitted: frozenset[Point]
    # The author's own picture. It is empty in a key of version 1.
    picture: tuple[tuple[str, ...], ...] = ()
    # For each row, the cells in which another solution may differ from the picture: bit n stands for column n.
    undecided: tuple[int, ...] = ()

    @classmethod
    def of(cls, grid: Rows, omitted: frozenset[Point]) -> Self:
        picture = tuple(
            tuple(BLANK if (x, y) in omitted else text.strip() for x, text in enumerate(row))
            for y, row in enumerate(grid)
        )
        return cls(tuple(map(_runs, picture)), tuple(map(_runs, zip(*picture, strict=True))), omitted, picture)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.columns), len(self.rows)

    def accepts(self, grid: Rows, fold: Fold) -> bool:
        drawn = self.of(grid, self.omitted)
        return (drawn.rows, drawn.columns) == (self.rows, self.columns)

    def wrong_cells(self, grid: Rows, fold: Fold) -> list[Point]:
        in_rows, in_columns = ([{colour for _, colour in runs} for runs in axis] for axis in (self.rows, self.columns))

        def may_be(colour: str, x: int, y: int) -> bool:
            if colour in (BLANK, self.picture[y][x]) or (x, y) in self.omitted:
                return True
            is_undecided = bool(self.undecided and self.undecided[y] >> x & 1)
            return is_undecided and colour in in_rows[y] and colour in in_columns[x]

        return [(x, y) for y, row in enumerate(grid) for x, text in enumerate(row) if not may_be(text.strip(), x, y)]

    def value_at(self, point: Point) -> str | None:
        """Returns the colour of a cell, or None if it is omitted."""
        return None if point in self.omitted else self.picture[point[1]][point[0]]

    def to_json(self) -> dict[str, Any]:
        lines = {"picture": self.picture} if self.picture else {"rows": self.rows, "columns": self.columns}
        return {**lines, "omitted": sorted(self.omitted), "undecided": self.undecided}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        omitted = frozenset(map(tuple, data.get("omitted", ())))
        if "picture" in data:
            return replace(cls.of(data["picture"], omitted), undecided=tuple(data.get("undecided", ())))
        rows, columns = (tuple(tuple(map(tuple, line)) for line in data[name]) for name in ("rows", "columns"))
        return cls(rows, columns, omitted)


def _runs(line: Iterable[str]) -> tuple[Run, ...]:
    return tuple((len(list(cells)), colour) for colour, cells in groupby(line) if colour != BLANK)


GridSolution = LetterSolution | PictureSolution
SOLUTION_TYPES: dict[str, type[GridSolution]] = {
    LetterSolution.tag: LetterSolution,
    PictureSolution.tag: PictureSolution,
}
