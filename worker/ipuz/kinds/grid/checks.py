"""Warns of what an editor would query in a grid. Nothing here makes a puzzle invalid."""

from collections.abc import Iterator
from itertools import pairwise

from worker.ipuz.answer_key import AnswerKey
from worker.ipuz.enumerations import fits_loosely
from worker.ipuz.fields import Context
from worker.ipuz.folding import Fold
from worker.ipuz.kinds.final_answers import warn_of_final_giveaways
from worker.ipuz.kinds.giveaways import holds_as_words
from worker.ipuz.kinds.grid.cells import CellGrid
from worker.ipuz.kinds.grid.clues import GridClue
from worker.ipuz.kinds.grid.directions import STEPS
from worker.ipuz.kinds.grid.entries import Entry
from worker.ipuz.limits import MAX_GUESS_LENGTH
from worker.ipuz.markup import plain_text
from worker.ipuz.patterns import spells
from worker.ipuz.reading import JsonObject
from worker.ipuz.solutions import Point, Values

# A grid of three cells may well spell a word of one letter.
_FEWEST_CELLS_OF_A_TEMPLATE = 4
_MOST_ENTRIES_NAMED = 5


def check_solution(context: Context, grid: CellGrid) -> None:
    """Warns of a solution that looks like what a tool writes before the grid is filled."""
    solutions = {point: cell.solution.values for point, cell in grid.playable.items()}
    if unknown := [point for point, values in solutions.items() if "?" in values]:
        x, y = unknown[0]
        others = f", and so do {len(unknown) - 1:,} more" if unknown[1:] else ""
        message = (
            f"The cell in row {y + 1}, column {x + 1} holds a placeholder{others}. Fill it in unless that is meant."
        )
        context.problems.warn("placeholder-solution", ("solution", y, x), message)
    elif len(solutions) >= _FEWEST_CELLS_OF_A_TEMPLATE and len(set(solutions.values())) == 1:
        message = "Every cell has the same solution, as in a template. Export the puzzle with its real solution."
        context.problems.warn("placeholder-solution", ("solution",), message)


def check_clues(context: Context, key: AnswerKey, grid: CellGrid, clues: list[GridClue], entries: list[Entry]) -> None:
    """Checks each clue against its entry."""
    for clue, entry in zip(clues, entries, strict=True):
        cells = [grid.playable[point].solution.along(part.direction) for part in entry for point in part.points]
        if not plain_text(clue.public.get("clue", "")) and "image" not in clue.public:
            context.problems.warn("empty-clue", clue.path, "Solvers will see no text for this clue. Write some.")
        _check_tie(context, grid, clue, entry)
        _check_answer(context, clue, cells, key.fold)


def check_coverage(
    context: Context, grid: CellGrid, clues: list[GridClue], entries: list[Entry], directions: tuple[str, ...]
) -> None:
    """Warns of entries in these directions that no clue fills."""
    # A variety puzzle has no list in these directions, and a jigsaw leaves its solver to place the clues.
    is_jigsaw = any(not clue.name and not entry for clue, entry in zip(clues, entries, strict=True))
    if is_jigsaw or not any(clue.direction in directions for clue in clues):
        return
    parts = {part for entry in entries for part in entry}
    joined = {frozenset(pair) for part in parts for pair in pairwise(part.points)}
    named = {(clue.direction, clue.name) for clue in clues}
    for direction in directions:
        starts = [
            points[0]
            for points in _entries_of_grid(grid, direction)
            if (direction, grid.playable[points[0]].label or None) not in named
            and joined.isdisjoint(map(frozenset, pairwise(points)))
        ]
        if starts:
            x, y = starts[0]
            message = f"No clue is given for {_describe(grid, starts, direction)}. Add what is missing."
            context.problems.warn("entry-without-clue", ("puzzle", y, x), message)


def check_final_answer(context: Context, key: AnswerKey, public: JsonObject, clues: list[GridClue]) -> None:
    texts = [(clue.path, {"clue": clue.public.get("clue")}) for clue in clues]
    warn_of_final_giveaways(context, key, [((), public), *texts])
    if len(key.final_answers) == 1 and not fits_loosely(public.get("enumeration", ""), key.final_answers[0]):
        message = "These lengths are not those of the final answer. Count them again."
        context.problems.warn("enumeration-disagrees", ("enumeration",), message)


def _entries_of_grid(grid: CellGrid, direction: str) -> Iterator[list[Point]]:
    """Yields each run of cells that a solver takes for an entry. In a numbered grid, that needs a number."""
    for point, cell in grid.playable.items():
        if (cell.label or not grid.labelled) and grid.starts_entry(point, STEPS[direction]):
            yield grid.walk(point, STEPS[direction])


def _describe(grid: CellGrid, starts: list[Point], direction: str) -> str:
    def name(point: Point) -> str:
        label = grid.playable[point].label
        # Any other label might be a letter of the solution.
        if label.isdecimal() and len(label) < 6:
            return f"{label} {direction.title()}"
        return f"the entry {direction} from row {point[1] + 1}, column {point[0] + 1}"

    more = len(starts) - _MOST_ENTRIES_NAMED
    return "; ".join(map(name, starts[:_MOST_ENTRIES_NAMED])) + (f"; and {more:,} more" if more > 0 else "")


def _check_tie(context: Context, grid: CellGrid, clue: GridClue, entry: Entry) -> None:
    if not entry and not clue.answer:
        message = 'This clue is not tied to the grid, so no guess solves it. Give it "cells" or the number of a cell.'
        context.problems.warn("clue-without-entry", clue.path, message)
    elif entry and not clue.public.get("cells") and clue.direction in ("across", "down"):
        start = entry[0].points[0]
        if grid.labelled.get(clue.name) == start and not grid.starts_entry(start, STEPS[clue.direction]):
            message = f'No entry starts {clue.direction} from the cell with this number. Mend it, or give "cells".'
            context.problems.warn("clue-without-entry", clue.path, message)


def _check_answer(context: Context, clue: GridClue, cells: list[Values], fold: Fold) -> None:
    warn = context.problems.warn
    spelt = "".join(values[0] for values in cells)
    answer = clue.answer or spelt
    if len(answer) > MAX_GUESS_LENGTH:
        message = f"This entry is over {MAX_GUESS_LENGTH:,} characters, too long to guess. Only the grid solves it."
        warn("entry-too-long", clue.path, message)
        return
    letters = fold(answer)
    if clue.answer and cells and not spells(letters, cells, fold) and (letters or fold(spelt)):
        message = "This is not what the entry's cells spell, so both solve the clue. Check that this is meant."
        warn("answer-differs-from-grid", (*clue.path, "answer"), message)
    if answer and not fits_loosely(clue.public.get("enumeration", ""), answer, len(cells)):
        message = "These lengths are not those of the entry. Count them again, or link the clue to its other entries."
        warn("enumeration-disagrees", (*clue.path, "enumeration"), message)
    if holds_as_words(plain_text(clue.public.get("clue", "")), letters, fold):
        warn("answer-given-away", clue.path, "This clue holds its own answer. Reword it unless that is meant.")
