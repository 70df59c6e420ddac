"""Makes the files that authors import, and imports them."""

import io
import json

import puz
from openpyxl import Workbook

from worker.importing.document import Options, convert


def workbook(rows, change=None):
    """Returns the bytes of an .xlsx file with these rows. `change` is given the sheet before it is saved."""
    book = Workbook()
    for row in rows:
        book.active.append(row)
    if change:
        change(book.active)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def puz_file(grid=("CAT", "A.O", "BOW"), clues=("Pet", "Taxi", "Haul", "Knot"), change=None, version="1.3", **fields):
    """Returns the bytes of a .puz file. Clues go by number, across before down: CAT, CAB, TOW and BOW by default.

    `fields` are attributes of puzpy's puzzle, such as `title`. `change` is given that puzzle before it is saved.
    """
    puzzle = puz.Puzzle(version)
    puzzle.width, puzzle.height, puzzle.solution, puzzle.clues = len(grid[0]), len(grid), "".join(grid), list(clues)
    puzzle.fill = "".join("." if letter == "." else "-" for letter in puzzle.solution)
    vars(puzzle).update(fields)
    if change:
        change(puzzle)
    return puzzle.tobytes()


def imported(data, suffix=".csv", earlier=None, *, enumerations=None, encoding=None, **texts):
    data = data.encode() if isinstance(data, str) else data
    return convert(data, suffix, Options(texts, enumerations, encoding), earlier and earlier.text)


def clues_in(result):
    """Returns an imported list's clues without their ids."""
    clues = json.loads(result.text)["clues"]["Clues"]
    return [{name: value for name, value in clue.items() if name != "us.puzzling:id"} for clue in clues]
