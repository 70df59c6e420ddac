"""Reads what crosswords and nonograms share: a size, rows of cells, and the markers for blocks and empty cells."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self, TypeVar

from worker.ipuz import values
from worker.ipuz.common import COMMON_FIELDS
from worker.ipuz.fields import Context, Schema
from worker.ipuz.limits import MAX_GRID_SIDE
from worker.ipuz.reading import JsonObject
from worker.ipuz.solutions import Point

T = TypeVar("T")

RawRows = list[list[Any]]

SQUARE_FIELDS: Schema = {
    **COMMON_FIELDS,
    "dimensions": values.object_of({"width": values.number, "height": values.number}),
    "block": values.text,
    "empty": values.text_or_number,
    **dict.fromkeys(("puzzle", "styles", "solution", "saved", "checksum", "guesses"), values.WITHHELD),
    **dict.fromkeys(("answer", "answers", "misses"), values.WITHHELD),
}


class Markers(NamedTuple):
    block: str
    empty: str

    @classmethod
    def of(cls, public: JsonObject) -> Self:
        return cls(public.get("block", "#"), str(public.get("empty", 0)))


class Size(NamedTuple):
    width: int
    height: int

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height


def each_cell(rows: Sequence[Sequence[T]]) -> Iterator[tuple[Point, T]]:
    """Yields each cell with its place, in reading order."""
    return (((column, row), cell) for row, cells in enumerate(rows) for column, cell in enumerate(cells))


def read_size(context: Context, public: JsonObject) -> Size | None:
    """Reads the grid's size, and writes it into the public form as numbers."""
    problems = context.problems
    rows = context.document.get("puzzle")
    if context.document.get("dimensions") is not None:
        width, height = (values.as_integer(public.get("dimensions", {}).get(side)) for side in Size._fields)
    elif isinstance(rows, list) and rows and isinstance(rows[0], list):
        width, height = len(rows[0]), len(rows)
        problems.warn("dimensions-inferred", (), f'The grid is taken to be {width} by {height}. Add "dimensions".')
    else:
        problems.error("missing-field", (), 'Add "dimensions" and "puzzle": the size of the grid, and its rows.')
        return None
    if width is None or height is None or min(width, height) < 1:
        problems.error("wrong-type", ("dimensions",), 'Give "width" and "height" as whole numbers, 1 or more.')
        return None
    if max(width, height) > MAX_GRID_SIDE:
        message = f"The grid is over the limit of {MAX_GRID_SIDE} by {MAX_GRID_SIDE} cells. Make it smaller."
        problems.error("grid-too-large", ("dimensions",), message)
        return None
    public["dimensions"] = {"width": width, "height": height}
    return Size(width, height)


def read_rows(context: Context, name: str, size: Size | None) -> RawRows | None:
    problems = context.problems
    rows = context.document.get(name)
    if rows is None:
        message = f'Add "{name}", with every row of the grid. The worker needs the full form, not the public one.'
        problems.error("missing-solution" if name == "solution" else "missing-field", (), message)
        return None
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        problems.error("wrong-type", (name,), "Make this a list of rows, each a list of cells.")
        return None
    if size is None:
        return None
    if len(rows) != size.height:
        message = f'This has {len(rows)} rows, but "dimensions" gives a height of {size.height}. Make them agree.'
        problems.error("grid-size-mismatch", (name,), message)
    uneven = [index for index, row in enumerate(rows) if len(row) != size.width]
    for index in uneven:
        message = (
            f'This row has {len(rows[index])} cells, but "dimensions" gives a width of {size.width}. Make them agree.'
        )
        problems.error("grid-size-mismatch", (name, index), message)
    return rows if len(rows) == size.height and not uneven else None
