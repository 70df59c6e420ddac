"""Numbers a grid that has numbered clues but no numbers of its own."""

from worker.ipuz.fields import Context
from worker.ipuz.kinds.grid.cells import CellGrid
from worker.ipuz.kinds.grid.clues import GridClue
from worker.ipuz.kinds.grid.directions import ACROSS_AND_DOWN, STEPS


def number_if_standard(context: Context, grid: CellGrid, clues: list[GridClue]) -> None:
    """Numbers the starts of entries in reading order, if each clue across or down then has an entry."""
    wanted = {
        (clue.direction, clue.numbers[0])
        for clue in clues
        if clue.direction in ACROSS_AND_DOWN and clue.numbers and clue.public.keys().isdisjoint(("cells", "location"))
    }
    if grid.labelled or not wanted:
        return
    starts = {
        point: directions
        for point in grid.playable
        if (directions := [name for name in ACROSS_AND_DOWN if grid.starts_entry(point, STEPS[name])])
    }
    if wanted <= {(name, str(number)) for number, names in enumerate(starts.values(), 1) for name in names}:
        for number, point in enumerate(starts, 1):
            grid.playable[point].show(number)
            grid.labelled[str(number)] = point
        message = "The grid has no numbers, so it is published with the standard ones, which fit the clues. Add them."
        context.problems.warn("numbers-inferred", ("puzzle",), message)
