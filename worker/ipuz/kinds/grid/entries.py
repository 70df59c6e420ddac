"""Finds the cells that each clue of a grid fills, which are its entry."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from worker.ipuz.fields import Context
from worker.ipuz.kinds.grid.cells import CellGrid
from worker.ipuz.kinds.grid.clues import GridClue
from worker.ipuz.kinds.grid.directions import STEPS, direction_of
from worker.ipuz.limits import MAX_ENTRY_CHARACTERS
from worker.ipuz.solutions import Point, Values

_CROSSING = {"across": "down", "down": "across"}
_DIRECTED_NUMBER = re.compile(r"\s*([0-9]+) ?([adAD])\s*")


class EntryPart(NamedTuple):
    """A stretch of playable cells. An entry has one, unless its clue links several."""

    direction: str
    points: tuple[Point, ...]


Entry = list[EntryPart]
# A part as a clue gives it, which may include cells that cannot be played.
_Written = tuple[str, list[Point]]


class _TooLarge(Exception):
    pass


def find_entries(context: Context, grid: CellGrid, clues: list[GridClue]) -> list[Entry] | None:
    """Returns the entry of each clue, or None after reporting that they are too large together."""
    finder = _EntryFinder(grid, clues)
    try:
        return [finder.entry_of(clue) for clue in clues]
    except _TooLarge:
        message = f"The entries together are over the limit of {MAX_ENTRY_CHARACTERS:,} characters. Link fewer of them."
        context.problems.error("entries-too-large", ("clues",), message)
        return None


def values_of(grid: CellGrid, entry: Entry) -> list[Values]:
    return [grid.playable[point].solution.along(part.direction) for part in entry for point in part.points]


class _EntryFinder:
    def __init__(self, grid: CellGrid, clues: list[GridClue]) -> None:
        self._grid = grid
        self._characters = 0
        self._listed = {(clue.direction, clue.name): clue.public["cells"] for clue in clues if clue.public.get("cells")}
        self._measured: dict[tuple[str, tuple[Point, ...]], tuple[EntryPart, int]] = {}

    def entry_of(self, clue: GridClue) -> Entry:
        """Returns a clue's entry. It is empty unless every part is found, or the clue lists its own cells."""
        entry: Entry = []
        listed = set(clue.public.get("cells", ()))
        for index, (direction, points) in enumerate(self._parts(clue)):
            if not points and not listed:
                return []
            part = self._counted(direction, tuple(points))
            # Some writers list the cells of a continuation too.
            if part.points and (index == 0 or not listed.issuperset(points)):
                entry.append(part)
        return entry

    def _counted(self, direction: str, points: tuple[Point, ...]) -> EntryPart:
        """Returns the playable cells among these, and counts their characters against the limit."""
        if (direction, points) not in self._measured:
            playable = self._grid.playable
            part = EntryPart(direction, tuple(point for point in points if point in playable))
            characters = sum(len(value) for point in part.points for value in playable[point].solution.along(direction))
            self._measured[direction, points] = part, characters + len(points) - len(part.points)
        part, characters = self._measured[direction, points]
        self._characters += characters
        if self._characters > MAX_ENTRY_CHARACTERS:
            raise _TooLarge
        return part

    def _parts(self, clue: GridClue) -> Iterator[_Written]:
        direction, public = clue.direction, clue.public
        links = public.get("continued", ())
        if public.get("cells"):
            yield direction, public["cells"]
        elif "location" in public and direction in STEPS and clue.name not in self._grid.labelled:
            (x, y), step = public["location"], STEPS[direction]
            yield direction, self._grid.walk((x + step[0], y + step[1]), step)
        elif span := self._span(direction, clue.name):
            yield direction, span
        else:
            first, *rest = self._numbers(clue)
            yield direction, self._walk(direction, first)
            links = links or rest
        for link in links:
            if isinstance(link, dict):
                yield self._linked(direction_of(link.get("direction", direction)), str(link.get("number")))
            else:
                yield self._linked_either_way(direction, str(link))

    def _span(self, direction: str, name: str) -> list[Point]:
        """Returns the cells of a number such as `2-3`, which gives what the first and last cells show."""
        first, dash, last = name.partition("-")
        if not dash or name in self._grid.labelled or direction not in STEPS:
            return []
        start, end = self._grid.showing.get(first.strip()), self._grid.showing.get(last.strip())
        if start is None or end is None:
            return []
        points = self._grid.walk(start, STEPS[direction])
        return points[: points.index(end) + 1] if end in points else []

    def _numbers(self, clue: GridClue) -> list[str]:
        if clue.public.get("numbers"):
            return [str(number) for number in clue.public["numbers"]]
        return [clue.name] if clue.name in self._grid.labelled else re.split(r"[,/]", clue.name)

    def _linked(self, direction: str, number: str) -> _Written:
        return direction, self._listed.get((direction, number.strip())) or self._walk(direction, number)

    def _linked_either_way(self, direction: str, number: str) -> _Written:
        """Follows a link such as `3d`. A bare number keeps the direction, unless only a crossing entry starts there."""
        if number not in self._grid.labelled and (directed := _DIRECTED_NUMBER.fullmatch(number)):
            return self._linked("across" if directed[2] in "aA" else "down", directed[1])
        crossing = _CROSSING.get(direction)
        if crossing and self._starts_entry(crossing, number) and not self._starts_entry(direction, number):
            return self._linked(crossing, number)
        return self._linked(direction, number)

    def _starts_entry(self, direction: str, number: str) -> bool:
        start = self._grid.labelled.get(number.strip())
        return start is not None and self._grid.starts_entry(start, STEPS[direction])

    def _walk(self, direction: str, number: str) -> list[Point]:
        start = self._grid.labelled.get(number.strip())
        points = self._grid.walk(start, STEPS[direction]) if start and direction in STEPS else []
        # One cell of a longer entry is no entry itself: the number is wrong, or the grid reads another way.
        return [] if len(points) == 1 and not self._grid.stands_alone(points[0]) else points
