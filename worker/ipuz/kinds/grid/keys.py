"""Puts a grid's solution and entries into its answer key."""

from dataclasses import replace

from worker.ipuz.answer_key import AnswerKey, ClueKey
from worker.ipuz.kinds.grid.cells import CellGrid
from worker.ipuz.kinds.grid.clues import GridClue
from worker.ipuz.kinds.grid.entries import Entry, EntryPart
from worker.ipuz.puzzle import CLUE_ID
from worker.ipuz.solutions import LetterSolution, Segment


def with_entries(key: AnswerKey, grid: CellGrid, clues: list[GridClue], entries: list[Entry]) -> AnswerKey:
    """Completes a key. A part that several clues share is stored once."""
    numbers: dict[EntryPart, int] = {}
    keys = tuple(
        _clue_key(clue, tuple(numbers.setdefault(part, len(numbers)) for part in entry))
        for clue, entry in zip(clues, entries, strict=True)
    )
    width = grid.size.width
    solution = LetterSolution(
        rows=tuple(tuple(cell.solution.values for cell in row) for row in grid.rows),
        segments=tuple(_segment(grid, part) for part in numbers),
        by_direction={
            (y * width + x, direction): cell.solution.along(direction)
            for (x, y), cell in grid.playable.items()
            for direction, _ in cell.solution.by_direction
        },
    )
    return replace(key, clues=keys, solution=solution)


def _segment(grid: CellGrid, part: EntryPart) -> Segment:
    is_directed = any(grid.playable[point].solution.by_direction for point in part.points)
    return Segment.of([y * grid.size.width + x for x, y in part.points], part.direction if is_directed else "")


def _clue_key(clue: GridClue, entry: tuple[int, ...]) -> ClueKey:
    return ClueKey(
        id=clue.public[CLUE_ID],
        answer=clue.answer or None,
        entry=entry,
        explanation=clue.secret.get("explanation") or None,
        hints=tuple(clue.secret.get("hints", ())),
    )
