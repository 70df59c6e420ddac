"""Finds an acrostic's quote, which is the clue that fills the whole quotation."""

from worker.ipuz.kinds.grid.cells import CellGrid
from worker.ipuz.kinds.grid.clues import ClueLists, GridClue
from worker.ipuz.limits import MAX_GUESS_LENGTH
from worker.ipuz.solutions import Point

_QUOTE = "[QUOTE]"
_QUOTE_LIST = "Clues:Quote"


def complete_quote(grid: CellGrid, lists: ClueLists) -> GridClue:
    """Finds the quote clue or adds one. Without cells of its own, it takes every playable cell in reading order."""
    quote = next((clue for name, clues in lists.items() for clue in clues if _is_quote(name, clue)), None)
    if quote is None:
        own_list = lists.setdefault(_QUOTE_LIST, [])
        quote = GridClue(("puzzle",), "Clues", "clues", len(own_list) + 1, "", {"clue": _QUOTE}, {})
        own_list.append(quote)
    if not quote.public.get("cells"):
        quote.public["cells"] = list(grid.playable)
    if not quote.secret.get("answer") and (words := _words(grid, quote.public["cells"])):
        quote.secret["answer"] = words
    return quote


def _is_quote(list_name: str, clue: GridClue) -> bool:
    text = clue.public.get("clue", "").strip().upper()
    # Forkyz leaves the brackets out, but "Quote" elsewhere may be an ordinary clue.
    return text == _QUOTE or (text == "QUOTE" and list_name.upper().endswith("QUOTE"))


def _words(grid: CellGrid, points: list[Point]) -> str | None:
    """Spells the quote, with a space wherever it skips a cell. A word may run on from one row to the next."""
    text = ""
    expected = None
    for x, y in points:
        cell = grid.playable.get((x, y))
        if cell is None or not cell.solution.values:
            continue
        index = y * grid.size.width + x
        text += ("" if expected in (None, index) else " ") + cell.solution.values[0]
        expected = index + 1
        if len(text) > MAX_GUESS_LENGTH:
            return None
    return text
