"""Makes a crossword's fields from an Across Lite .puz file. Nothing that a solver saved in it is read."""

import struct
from contextlib import suppress
from typing import Any

import puz

from worker.importing.formats import CannotImport
from worker.importing.text import as_html
from worker.ipuz.folding import tidy
from worker.ipuz.reading import JsonObject

_EXPORT_AGAIN = "Export it again from the program that made it"


def read_crossword(data: bytes, encoding: str | None) -> JsonObject:
    if puz.ACROSSDOWN not in data:
        raise CannotImport(f"This is not an Across Lite .puz file. {_EXPORT_AGAIN}.")
    try:
        puzzle = puz.load(data)
        _check_usable(puzzle)
        if encoding is None and puzzle.encoding == puz.ENCODING:
            _refuse_utf_8(puzzle)
        # The format names ISO-8859-1 before version 2, but programs write Windows' curly quotes and dashes too.
        return _fields(puzzle, (encoding or "windows-1252") if puzzle.encoding == puz.ENCODING else puzzle.encoding)
    except UnicodeError:
        raise CannotImport(
            f"The file's text is not in the expected encoding. {_EXPORT_AGAIN}, or name one, as in --encoding utf-8."
        ) from None
    except (puz.PuzzleFormatError, ValueError, LookupError, struct.error) as error:
        cause = "its checksums are wrong" if "checksum" in str(error) else "parts of it are missing"
        raise CannotImport(f"The file is damaged or cut short: {cause}. {_EXPORT_AGAIN}.") from None


def _check_usable(puzzle: puz.Puzzle) -> None:
    if puzzle.puzzletype == puz.PuzzleType.Diagramless:
        raise CannotImport(
            "This is a diagramless crossword, whose blocks the site would show. To publish it with them, export it as "
            "an ordinary crossword."
        )
    if puzzle.solution_state == puz.SolutionState.NotProvided:
        raise CannotImport(f"The file has no solution. {_EXPORT_AGAIN}, with its solution.")
    if puzzle.solution_state != puz.SolutionState.Unlocked:
        raise CannotImport(f"The file is locked, so its solution is scrambled. {_EXPORT_AGAIN}, without a lock.")
    if puzzle.postscript[:1].isupper():
        raise ValueError("the file ends in the name of a section")
    entries = sum(map(len, puz.get_grid_numbering(puzzle.solution, puzzle.width, puzzle.height)))
    if entries != len(puzzle.clues):
        raise CannotImport(
            f"The grid has {entries} entries, but the file has {len(puzzle.clues)} clues, so they cannot be paired. "
            "Export the puzzle as ipuz from the program that made it."
        )


def _refuse_utf_8(puzzle: puz.Puzzle) -> None:
    """Some programs write UTF-8 in a version that has none. Its bytes can be read either way."""
    data = "\n".join((puzzle.title, puzzle.author, puzzle.notes, *puzzle.clues)).encode(puzzle.encoding)
    with suppress(UnicodeDecodeError):
        if not data.decode().isascii():
            raise CannotImport(
                "The file's text looks like UTF-8, which its version of the format does not allow. Give --encoding "
                "utf-8, or else --encoding windows-1252."
            )


def _fields(puzzle: puz.Puzzle, encoding: str) -> JsonObject:
    def decoded(text: str) -> str:
        return text.encode(puzzle.encoding).decode(encoding)

    puzzle.extensions.pop(puz.Extensions.RebusFill, None)
    numbering, rebus = puzzle.clue_numbering(), puzzle.rebus()
    numbers = {entry.cell: entry.number for entry in (*numbering.across, *numbering.down)}
    circled = set(puzzle.markup().get_markup_squares(puz.GridMarkup.Circled))
    letters = {
        index: decoded(rebus.get_rebus_solution(index) or puzzle.solution[index])
        for index in range(puzzle.width * puzzle.height)
        if not puz.is_blacksquare(puzzle.solution[index])
    }
    # A solution may hold ipuz's usual markers, but not those of .puz.
    block = "." if "#" in letters.values() else "#"
    empty = ":" if "0" in letters.values() else 0

    def cell(index: int) -> Any:
        label = numbers.get(index, empty)
        return {"cell": label, "style": {"shapebg": "circle"}} if index in circled else label

    def in_rows(values: dict[int, Any]) -> list[list[Any]]:
        return [[values.get(y * puzzle.width + x, block) for x in range(puzzle.width)] for y in range(puzzle.height)]

    texts = {
        "title": as_html(decoded(puzzle.title)),
        "author": as_html(decoded(puzzle.author)),
        "copyright": tidy(decoded(puzzle.copyright)),
        "notes": as_html(decoded(puzzle.notes)),
    }
    return {
        "kind": ["http://ipuz.org/crossword#1"],
        **{name: text for name, text in texts.items() if text},
        "dimensions": {"width": puzzle.width, "height": puzzle.height},
        "block": block,
        "empty": empty,
        "puzzle": in_rows({index: cell(index) for index in letters}),
        "solution": in_rows(letters),
        "clues": {
            direction: [[entry.number, as_html(decoded(entry.text))] for entry in entries]
            for direction, entries in (("Across", numbering.across), ("Down", numbering.down))
        },
    }
