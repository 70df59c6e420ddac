"""Matches a guess against the cells of an entry. A cell may hold several values, so an entry may read several ways."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from worker.ipuz.folding import Fold, plain_symbols

Cells = Sequence[Sequence[str]]


def entry_fold(values: Iterable[str], fold: Fold) -> Fold:
    """Returns the fold for an entry with these values. It also keeps each symbol that fills a cell by itself."""
    symbols: set[str] = set()
    for value in set(values):
        if not (folded := fold(value)):
            symbols.update(each for each in plain_symbols(value) if unicodedata.category(each)[0] in "PS")
        elif "-" in folded:
            # After another cell's digits, a minus sign would be taken for a hyphen.
            symbols.add("-")
    if not symbols:
        return fold
    at_symbols = re.compile(f"([{re.escape(''.join(sorted(symbols)))}])")
    return lambda text: "".join(
        part if part in symbols else fold(part) for part in at_symbols.split(plain_symbols(text))
    )


def reading(letters: str, cells: Cells, fold: Fold) -> str | None:
    """Returns one value from each cell, joined, that folds to these letters; or None if no choice of values does.

    There can be too many choices to list, so all are followed at once: bit n of an item of `reached` is set if the
    cells up to there can spell the first n letters.
    """
    if not letters or not cells:
        return None
    places: dict[str, int] = {}
    for offset, letter in enumerate(letters):
        places[letter] = places.get(letter, 0) | 1 << offset
    # A linked clue can pass through the same cell many times.
    folded: dict[str, str] = {}
    reached = [1]
    for values in cells:
        ends = 0
        for value in values:
            if value not in folded:
                folded[value] = fold(value)
            spelt = reached[-1]
            for letter in folded[value]:
                if not (spelt := (spelt & places.get(letter, 0)) << 1):
                    break
            ends |= spelt
        if not ends:
            return None
        reached.append(ends)
    end = len(letters)
    if not reached.pop() >> end:
        return None
    chosen = []
    for values, starts in zip(reversed(cells), reversed(reached), strict=True):
        fitting = (value for value in values if letters.endswith(folded[value], 0, end))
        chosen.append(next(value for value in fitting if starts >> (end - len(folded[value])) & 1))
        end -= len(folded[chosen[-1]])
    return "".join(reversed(chosen))


def main_readings(cells: Cells) -> tuple[str, str]:
    """Returns what the cells spell with the first value of each, and with the last."""
    return "".join(values[0] for values in cells), "".join(values[-1] for values in cells)
