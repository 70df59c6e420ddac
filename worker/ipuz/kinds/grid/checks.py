"""Reports what an editor would query in a grid: an unfinished solution, and clues that do not fit their entries."""

from itertools import pairwise

from worker.ipuz.answer_key import AnswerKey
from worker.ipuz.enumerations import fits_loosely
from worker.ipuz.fields import Context
from worker.ipuz.folding import Fold
from worker.ipuz.kinds.clue_text import check_not_empty, check_stated_lengths
from worker.ipuz.kinds.final_answers import warn_of_final_giveaways
from worker.ipuz.kinds.grid.cells import CellGrid
from worker.ipuz.kinds.grid.clues import GridClue
from worker.ipuz.kinds.grid.directions import ACROSS_AND_DOWN, STEPS
from worker.ipuz.kinds.grid.entries import Entry, values_of
from worker.ipuz.kinds.slips import warn_of_slips
from worker.ipuz.limits import MAX_GUESS_LENGTH
from worker.ipuz.markup import plain_text
from worker.ipuz.patterns import unescape
from worker.ipuz.reading import JsonObject
from worker.ipuz.readings import entry_fold, main_readings, reading
from worker.ipuz.solutions import Point, Values

# A grid of three cells may well spell a word of one letter.
_FEWEST_CELLS_OF_A_TEMPLATE = 4
_MOST_ENTRIES_NAMED = 5


def check_solution(context: Context, public: JsonObject, grid: CellGrid) -> None:
    """Rejects a solution that looks like what a tool writes before the grid is filled, and warns of slips in it."""
    solutions = {point: cell.solution.values for point, cell in grid.playable.items()}
    is_listed = "?" in public.get("charset", "") or "?" in public.get("org.libipuz:charset", ())
    unknown = [point for point, values in solutions.items() if values == ("?",) and grid.playable[point].given != "?"]
    if unknown and not is_listed:
        x, y = unknown[0]
        others = f", and so do {len(unknown) - 1:,} more" if unknown[1:] else ""
        message = (
            f"The cell in row {y + 1}, column {x + 1} holds a placeholder{others}. Fill it in. "
            'If that character is meant, list it in "charset".'
        )
        context.problems.reject("placeholder-solution", ("solution", y, x), message)
    elif len(solutions) >= _FEWEST_CELLS_OF_A_TEMPLATE and len(set(solutions.values())) == 1:
        message = "Every cell has the same solution, as in a template. Export the puzzle with its real solution."
        context.problems.reject("placeholder-solution", ("solution",), message)
    for (x, y), values in solutions.items():
        # Only the first is placed, since all the places of one letter would tell much of the solution.
        if warn_of_slips(context, ("solution", y, x), values):
            break


def check_clue(
    context: Context, key: AnswerKey, grid: CellGrid, clue: GridClue, entry: Entry, *, is_fake: bool
) -> None:
    if "image" not in clue.public:
        check_not_empty(context, clue.path, clue.public.get("clue", ""), lost_picture=clue.had_picture)
    if not is_fake:
        _check_tie(context, grid, clue, entry)
    _check_answer(context, clue, values_of(grid, entry), key.fold)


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
            for points in grid.runs(direction)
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
    if len(key.final_answers) == 1 and not fits_loosely(public.get("enumeration", ""), unescape(key.final_answers[0])):
        message = "These lengths are not those of the final answer. Count them again."
        context.problems.warn("enumeration-disagrees", ("enumeration",), message)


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
    is_numbered = not clue.public.get("cells") and clue.direction in ACROSS_AND_DOWN
    start = grid.labelled.get(clue.name) if is_numbered else None
    if start and not (grid.starts_entry(start, STEPS[clue.direction]) or grid.stands_alone(start)):
        message = f'No entry starts {clue.direction} from the cell with this number. Mend it, or give "cells".'
        context.problems.warn("clue-without-entry", clue.path, message)
    elif not entry and not clue.answer:
        message = 'This clue is not tied to the grid, so no guess solves it. Give it "cells" or the number of a cell.'
        context.problems.warn("clue-without-entry", clue.path, message)


def _check_answer(context: Context, clue: GridClue, cells: list[Values], fold: Fold) -> None:
    warn = context.problems.warn
    answer = clue.answer or main_readings(cells)[0]
    if len(answer) > MAX_GUESS_LENGTH:
        message = f"This entry is over {MAX_GUESS_LENGTH:,} characters, too long to guess. Only the grid solves it."
        warn("entry-too-long", clue.path, message)
        return
    if clue.answer:
        warn_of_slips(context, (*clue.path, "answer"), [clue.answer])
        fold = entry_fold((value for values in cells for value in values), fold)
    if clue.answer and cells and reading(fold(answer), cells, fold) is None:
        message = "This is not what the entry's cells spell, so both solve the clue. Check that this is meant."
        warn("answer-differs-from-grid", (*clue.path, "answer"), message)
    if answer and not fits_loosely(clue.public.get("enumeration", ""), answer, len(cells)):
        message = "These lengths are not those of the entry. Count them again, or link the clue to its other entries."
        warn("enumeration-disagrees", (*clue.path, "enumeration"), message)
    if answer:
        check_stated_lengths(context, clue.path, plain_text(clue.public.get("clue", "")), answer, len(cells))
