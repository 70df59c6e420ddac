"""Reads coordinates. The standard does not say whether they count from 0 or 1, so both are tried on the grid."""

from collections.abc import Iterator
from typing import Any

from worker.ipuz import values
from worker.ipuz.fields import Context, Reader
from worker.ipuz.kinds.grid.cells import CellGrid
from worker.ipuz.kinds.styles import Styles
from worker.ipuz.positions import Path
from worker.ipuz.reading import JsonObject
from worker.ipuz.solutions import Point

# The fields that hold a flat list of numbers, with how many of the first are coordinates.
_FLAT_FIELDS = {"location": 2, "rect": 4, "line": 2}


def _integers(count: int, shape: str) -> Reader:
    def read(context: Context, value: Any, path: Path) -> tuple[int | None, ...] | None:
        numbers = tuple(map(values.as_integer, value)) if isinstance(value, list) else ()
        if len(numbers) == count and None not in numbers:
            return numbers
        context.wrong_type(path, f"whole numbers: {shape}")
        return None

    return read


point = _integers(2, "[column, row]")


def zones(styles: Styles) -> Reader:
    """Returns a reader of zones that keeps each one's path, because dropping a zone moves those after it."""
    read_fields = values.object_of(
        {
            "cells": values.list_of(point),
            "rect": _integers(4, "[column, row, column, row]"),
            "line": _integers(5, "[column, row, step across, step down, length]"),
            "style": styles.read,
        }
    )

    def read_zone(context: Context, value: Any, path: Path) -> tuple[Path, JsonObject] | None:
        fields = read_fields(context, value, path)
        return None if fields is None else (path, fields)

    return values.list_of(read_zone)


def count_from_zero(context: Context, grid: CellGrid, holders: list[tuple[Path, JsonObject]]) -> None:
    """Rewrites the coordinates of clues and zones in place, and drops those that lie outside the grid."""
    written = [cell for _, holder in holders for cell in _cells_named(holder)]
    origin = max((0, 1), key=lambda start: sum((x - start, y - start) in grid.playable for x, y in written))
    if origin:
        message = "Coordinates are taken to count from 1, and are published from 0. Count from 0 to leave no doubt."
        context.problems.warn("coordinates-shifted", (), message)
    for path, holder in holders:
        if "cells" in holder:
            cells = [(x - origin, y - origin) for x, y in holder["cells"]]
            holder["cells"] = [cell for cell in cells if grid.size.holds(cell)]
            # A zone may well cover blocks.
            if len(holder["cells"]) < len(cells) or (path[0] == "clues" and not grid.playable.keys() >= set(cells)):
                _warn_of_stray(context, (*path, "cells"))
        for name, count in _FLAT_FIELDS.items():
            if name in holder:
                shifted = tuple(number - origin for number in holder[name][:count])
                holder[name] = shifted + holder[name][count:]
                if not all(map(grid.size.holds, _pairs(shifted))):
                    del holder[name]
                    _warn_of_stray(context, (*path, name))


def _cells_named(holder: JsonObject) -> Iterator[Point]:
    yield from holder.get("cells", ())
    for name in ("rect", "line"):
        yield from _pairs(holder.get(name, ())[: _FLAT_FIELDS[name]])


def _pairs(numbers: tuple[int, ...]) -> Iterator[Point]:
    return zip(numbers[::2], numbers[1::2], strict=True)


def _warn_of_stray(context: Context, path: Path) -> None:
    message = "A cell here is outside the grid or cannot be played, and is ignored. Check each [column, row]."
    context.problems.warn("cell-not-playable", path, message)
