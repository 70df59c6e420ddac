"""Which cells each clue fills, and so what solves it."""

import re
from collections.abc import Iterator

from worker.ipuz.answer_key import ClueKey
from worker.ipuz.common import CLUE_ID
from worker.ipuz.fields import Context
from worker.ipuz.folding import fold
from worker.ipuz.kinds.grid.cells import Grid
from worker.ipuz.kinds.grid.clues import GridClue
from worker.ipuz.kinds.grid.directions import STEPS, direction_of
from worker.ipuz.kinds.squares import Point
from worker.ipuz.limits import MAX_ENTRY_CHARACTERS, MAX_GUESS_LENGTH
from worker.ipuz.matching import spells
from worker.ipuz.patterns import literal
from worker.ipuz.solutions import Values

# A stretch of an entry: its direction and its cells.
Part = tuple[str, list[Point]]

_CROSSING = {"across": "down", "down": "across"}


class _TooLarge(Exception):
    pass


def clue_keys(context: Context, grid: Grid, clues: list[GridClue]) -> tuple[ClueKey, ...]:
    entries = _Entries(grid, clues)
    try:
        return tuple(_key(context, clue, entries.cells_of(clue)) for clue in clues)
    except _TooLarge:
        message = f"The entries together are over the limit of {MAX_ENTRY_CHARACTERS:,} characters. Link fewer of them."
        context.problems.error("entries-too-large", ("clues",), message)
        return ()


class _Entries:
    def __init__(self, grid: Grid, clues: list[GridClue]) -> None:
        self._grid = grid
        self._characters = 0
        self._listed = {(clue.direction, clue.name): clue.public["cells"] for clue in clues if clue.public.get("cells")}

    def cells_of(self, clue: GridClue) -> list[Values]:
        """Empty unless every part of the entry is found, or the clue lists its own cells."""
        cells: list[Values] = []
        listed = set(clue.public.get("cells", ()))
        for index, (direction, points) in enumerate(self._parts(clue)):
            if not points and not listed:
                return []
            part = [self._values_at(point, direction) for point in points]
            # Some writers list the cells of a continuation too.
            if index == 0 or not listed.issuperset(points):
                cells += filter(None, part)
        return cells

    def _values_at(self, point: Point, direction: str) -> Values:
        cell = self._grid.playable.get(point)
        values = cell.solution.along(direction) if cell else ()
        self._characters += sum(map(len, values)) or 1
        if self._characters > MAX_ENTRY_CHARACTERS:
            raise _TooLarge
        return values

    def _parts(self, clue: GridClue) -> Iterator[Part]:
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
        """A number such as `2-3` can give what an entry's first and last cells show."""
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

    def _linked(self, direction: str, number: str) -> Part:
        return direction, self._listed.get((direction, number.strip())) or self._walk(direction, number)

    def _linked_either_way(self, direction: str, number: str) -> Part:
        """A bare number continues in the clue's own direction, unless only a crossing entry starts there."""
        crossing = _CROSSING.get(direction)
        if crossing and self._starts_entry(crossing, number) and not self._starts_entry(direction, number):
            return self._linked(crossing, number)
        return self._linked(direction, number)

    def _starts_entry(self, direction: str, number: str) -> bool:
        start, step = self._grid.labelled.get(number.strip()), STEPS[direction]
        if start is None:
            return False
        before = (start[0] - step[0], start[1] - step[1])
        return self._grid.continues(start, step) and not self._grid.continues(before, step)

    def _walk(self, direction: str, number: str) -> list[Point]:
        start = self._grid.labelled.get(number.strip())
        return self._grid.walk(start, STEPS[direction]) if start and direction in STEPS else []


def _key(context: Context, clue: GridClue, cells: list[Values]) -> ClueKey:
    warn = context.problems.warn
    letters = "".join(values[0] for values in cells)
    written = clue.secret.get("answer", "").strip()
    answer = written or letters
    if not answer:
        message = 'This clue is not tied to the grid, so no guess solves it. Give it "cells" or the number of a cell.'
        warn("clue-without-entry", clue.path, message)
    elif not written and len(letters) > MAX_GUESS_LENGTH:
        message = (
            f"This entry is longer than a guess may be ({MAX_GUESS_LENGTH:,} characters), so only the grid solves it."
        )
        warn("entry-too-long", clue.path, message)
    differs = bool(written and letters) and fold(written) != fold(letters)
    if differs and not spells(fold(written), [tuple(map(fold, values)) for values in cells]):
        message = "This is not what the entry's cells spell, so both solve the clue. Check that this is meant."
        warn("answer-differs-from-grid", (*clue.path, "answer"), message)
    pattern = literal(answer)
    return ClueKey(
        id=clue.public[CLUE_ID],
        answer=answer or None,
        match=None if pattern == answer else pattern,
        alternates=(literal(letters),) if differs else (),
        cells=tuple(cells) if any(len(values) > 1 for values in cells) else (),
        explanation=clue.secret.get("explanation") or None,
    )
