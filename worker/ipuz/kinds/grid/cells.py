"""Reads the `puzzle` and `solution` grids into one grid of cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from worker.ipuz import values
from worker.ipuz.fields import Context, Schema, read_fields
from worker.ipuz.kinds.grid.directions import STEPS, Step, direction_of
from worker.ipuz.kinds.squares import Markers, RawRows, Size, each_cell
from worker.ipuz.kinds.styles import Styles
from worker.ipuz.limits import MAX_CELL_VALUES
from worker.ipuz.positions import Path
from worker.ipuz.reading import JsonObject
from worker.ipuz.solutions import Point, Values

# The side of a cell that a step leaves by, and the side of the next that it enters by.
_SIDES_CROSSED = {(1, 0): ("R", "L"), (0, 1): ("B", "T")}


class CellSolution(NamedTuple):
    values: Values = ()
    # For a cell that reads differently in each direction: pairs of a direction and one of `values`.
    by_direction: tuple[tuple[str, str], ...] = ()

    def along(self, direction: str) -> Values:
        return tuple(value for name, value in self.by_direction if name == direction) or self.values


@dataclass(slots=True, repr=False)
class Cell:
    shape: Literal["open", "filled", "omitted"]
    public: Any
    label: str
    style: JsonObject
    given: str
    solution: CellSolution

    def show(self, label: str | int) -> None:
        """Gives the cell a number or a marker that the author left out."""
        self.public = self.public | {"cell": label} if isinstance(self.public, dict) else label
        self.label = str(label) if self.shape == "open" else ""


class CellGrid:
    def __init__(self, rows: list[list[Cell]]) -> None:
        self.rows = rows
        self.size = Size(len(rows[0]), len(rows))
        self.playable = {point: cell for point, cell in each_cell(rows) if cell.shape == "open"}
        self._walks: dict[tuple[Point, Step], list[Point]] = {}
        # Backwards, so that the first cell with a label wins.
        self.labelled = {cell.label: point for point, cell in reversed(self.playable.items()) if cell.label}

    @cached_property
    def showing(self) -> dict[str, Point]:
        """The first cell that shows each text: as its label, or failing that as a corner mark or a given letter."""
        cells = reversed(self.playable.items())
        others = {text: point for point, cell in cells for text in (*cell.style.get("mark", {}).values(), cell.given)}
        return {text: point for text, point in (others | self.labelled).items() if text}

    @property
    def is_filled(self) -> bool:
        return all(cell.solution.values for cell in self.playable.values())

    def walk(self, start: Point, step: Step) -> list[Point]:
        """Returns the cells from `start` to the end of its entry."""
        if (start, step) not in self._walks:
            points = self._walks[start, step] = [start] if start in self.playable else []
            while points and self.continues(points[-1], step):
                x, y = points[-1]
                points.append((x + step[0], y + step[1]))
        return self._walks[start, step]

    def runs(self, direction: str) -> Iterator[list[Point]]:
        """Yields each run of cells that a solver takes for an entry. In a numbered grid, that needs a number."""
        for point, cell in self.playable.items():
            if (cell.label or not self.labelled) and self.starts_entry(point, STEPS[direction]):
                yield self.walk(point, STEPS[direction])

    def stands_alone(self, point: Point) -> bool:
        """Tells whether a cell is in no run across or down."""
        x, y = point
        return not any(
            self.continues(point, (dx, dy)) or self.continues((x - dx, y - dy), (dx, dy)) for dx, dy in _SIDES_CROSSED
        )

    def starts_entry(self, point: Point, step: Step) -> bool:
        """Tells whether a cell is the first of a run of two or more."""
        before = (point[0] - step[0], point[1] - step[1])
        return self.continues(point, step) and not self.continues(before, step)

    def continues(self, point: Point, step: Step) -> bool:
        """Tells whether an entry goes on past a cell. It ends at an edge, a block, an omitted cell or a bar."""
        here, there = self.playable.get(point), self.playable.get((point[0] + step[0], point[1] + step[1]))
        if here is None or there is None:
            return False
        if step not in _SIDES_CROSSED:
            return True
        leaving, entering = _SIDES_CROSSED[step]
        return leaving not in here.style.get("barred", "") and entering not in there.style.get("barred", "")


def read_grid(
    context: Context, puzzle: RawRows, solution: RawRows | None, markers: Markers, styles: Styles
) -> CellGrid:
    """Reads both grids. Without a solution it still reads `puzzle`, so that the other problems are found."""
    schema: Schema = {"cell": values.text_or_number, "style": styles.read, "value": values.text}
    rows = [
        [_read_cell(context, cell, ("puzzle", y, x), markers, styles, schema) for x, cell in enumerate(row)]
        for y, row in enumerate(puzzle)
    ]
    if solution is not None and not any(cell.shape == "filled" for row in rows for cell in row):
        _take_blocks_from(context, solution, rows, markers)
    grid = CellGrid(rows)
    if not grid.playable:
        context.problems.error("missing-solution", ("puzzle",), "The grid has no cell to fill in. Open some.")
    elif solution is not None:
        for (x, y), cell in grid.playable.items():
            cell.solution = _read_solution(context, solution[y][x], ("solution", y, x), markers)
        _check_filled(context, grid)
    return grid


def _read_cell(context: Context, source: Any, path: Path, markers: Markers, styles: Styles, schema: Schema) -> Cell:
    fields: JsonObject = {}
    public: Any
    if isinstance(source, dict):
        public = fields = read_fields(context, source, path, schema).public
        if "cell" in source and source["cell"] is None:
            fields["cell"] = None
        label = fields.get("cell", markers.empty)
    elif source is None:
        public = label = None
    else:
        label = values.text_or_number(context, source, path)
        public = label = markers.empty if label is None else label
    style = styles.resolve(fields.get("style"))
    if label is None or str(label) == markers.block:
        return Cell("omitted" if label is None else "filled", public, "", style, "", CellSolution())
    shown = "" if str(label) == markers.empty else str(label).strip()
    return Cell("open", public, shown, style, fields.get("value", ""), CellSolution())


def _take_blocks_from(context: Context, solution: RawRows, rows: list[list[Cell]], markers: Markers) -> None:
    blocks = [
        cell
        for (x, y), cell in each_cell(rows)
        if cell.shape == "open"
        and not (cell.label or cell.given)
        and [text for _, text in _values_in(solution[y][x], "")] == [markers.block]
    ]
    for cell in blocks:
        cell.shape = "filled"
        cell.show(markers.block)
    if blocks:
        message = 'Only "solution" has blocks, so they are published from there. Mark them in "puzzle" too.'
        context.problems.warn("blocks-inferred", ("puzzle",), message)


def _read_solution(context: Context, source: Any, path: Path, markers: Markers) -> CellSolution:
    found = dict.fromkeys(pair for pair in _values_in(source, "") if pair[1].strip() and pair[1] not in markers)
    texts = tuple(dict.fromkeys(text for _, text in found))
    if len(texts) > MAX_CELL_VALUES:
        message = f"This cell has over {MAX_CELL_VALUES} values, which is the limit. Remove some."
        context.problems.error("too-many-cell-values", path, message)
        return CellSolution(texts[:1])
    for text in texts:
        values.fits_a_guess(context, text, path)
    return CellSolution(texts, tuple(pair for pair in found if pair[0]))


def _values_in(source: Any, direction: str) -> Iterator[tuple[str, str]]:
    if isinstance(source, list):
        for item in source:
            yield from _values_in(item, direction)
    elif isinstance(source, dict):
        yield from _values_in(source.get("value"), direction)
        for name, value in source.items():
            if direction_of(name) in STEPS:
                yield from _values_in(value, direction_of(name))
    elif (text := values.as_text(source)) is not None:
        yield direction, text


def _check_filled(context: Context, grid: CellGrid) -> None:
    unfilled = [point for point, cell in grid.playable.items() if not cell.solution.values]
    if unfilled:
        x, y = unfilled[0]
        others = f", and so do {len(unfilled) - 1:,} more" if len(unfilled) > 1 else ""
        message = (
            f"The playable cell in row {y + 1}, column {x + 1} lacks a solution{others}. Fill in the grid. "
            'If the value meant is the marker for an empty cell or a block, choose another in "empty" or "block".'
        )
        context.problems.error("unfilled-cell", ("solution", y, x), message)
