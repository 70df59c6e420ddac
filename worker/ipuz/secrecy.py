"""Decides which fields are secret, and which of an author's keys a problem may name."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, groupby
from typing import Any

from worker.ipuz.folding import fold
from worker.ipuz.problems import is_showable
from worker.ipuz.reading import JsonObject
from worker.ipuz.readings import main_readings
from worker.ipuz.solutions import Values

_SECRET_NAMES = frozenset(
    {"answer", "answers", "checksum", "guesses", "misses", "saved", "solution"}
    | {"us.puzzling:alternates", "us.puzzling:match", "org.libipuz:quote", "org.libipuz:source"}
)
# A bare word with a capital, or several words, may be an answer that the document has nowhere else.
_LIKE_A_FIELD_NAME = re.compile(r"[a-z_$@][\w.:/-]*|[A-Z][\w.-]*[:_][\w.:-]+", re.ASCII)
_MOST_WORDS = 10
_LONGEST_NAME = 100
_COORDINATE = re.compile("[0-9]{1,3}")
# A shorter word is somewhere in most large grids, so it counts only if it is a whole run of cells.
_FEWEST_IN_PART_OF_A_RUN = 4
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")


def is_secret_name(name: str) -> bool:
    """Tells whether a field is one that no setting makes public, wherever it stands."""
    return name.lower() in _SECRET_NAMES


class Secrets:
    """What a document's secret fields hold. They are read raw, as an invalid document has secrets too."""

    def __init__(self, document: JsonObject) -> None:
        self._document = document

    def may_name(self, key: str, *, is_near_a_field: bool = False) -> bool:
        """Tells whether a problem may show an unknown key, which could be an answer or a miss in the wrong place."""
        if not is_showable(key) or len(_WORD.findall(key)) > _MOST_WORDS:
            return False
        if not (_LIKE_A_FIELD_NAME.fullmatch(key) or (is_near_a_field and key.isascii())):
            return False
        if not self._texts.isdisjoint(_phrases(key)):
            return False
        name = key.rpartition(":")[2]
        return not any(self._may_be_an_entry(phrase, is_whole=phrase == fold(name)) for phrase in _phrases(name))

    def _may_be_an_entry(self, phrase: str, *, is_whole: bool) -> bool:
        # A bar may end an entry within a run.
        if (is_whole or len(phrase) >= _FEWEST_IN_PART_OF_A_RUN) and phrase in self._all_runs:
            return True
        # A linked clue joins runs.
        ends = [0]
        for end in range(1, len(phrase) + 1):
            if any(phrase[start:end] in self._runs for start in ends):
                ends.append(end)
        return ends[-1] == len(phrase)

    @cached_property
    def _texts(self) -> set[str]:
        return set(map(fold, _secret_texts(self._document)))

    @cached_property
    def _runs(self) -> set[str]:
        """What the solution spells between blocks: along each line in both senses, and along each clue's cells."""
        runs: set[str] = set()
        for name, rows in self._document.items():
            if name.lower() in ("solution", "saved") and isinstance(rows, list):
                for line in _lines(rows, self._document.get("clues")):
                    for is_run, group in groupby(line, bool):
                        if is_run and len(cells := list(group)) > 1:
                            runs.update(main_readings(cells) + main_readings(cells[::-1]))
        return runs

    @cached_property
    def _all_runs(self) -> str:
        return " ".join(self._runs)


def _lines(rows: list[Any], clues: Any) -> Iterator[list[Values]]:
    """Yields the folded cells of each row, column and diagonal, and those of each clue, counted from 0 and from 1."""
    cells = {
        (x, y): tuple(filter(None, map(fold, _texts_in(cell, with_keys=False))))
        for y, row in enumerate(rows)
        for x, cell in enumerate(row if isinstance(row, list | str) else ())
    }
    has_diagonals = isinstance(clues, dict) and any("diagonal" in name.lower() for name in clues)
    lines: dict[tuple[int, int], list[Values]] = {}
    for (x, y), values in cells.items():
        for line in enumerate((y, x, x - y, x + y) if has_diagonals else (y, x)):
            lines.setdefault(line, []).append(values)
    yield from lines.values()
    for listed in _cell_lists(clues):
        numbers = [int(text) for text in _texts_in(listed, with_keys=False) if _COORDINATE.fullmatch(text)]
        for origin in (0, 1):
            found = (cells.get((x - origin, y - origin)) for x, y in zip(numbers[::2], numbers[1::2], strict=False))
            # A long value, listed again and again, would make this quadratic.
            yield [(each[0][:_LONGEST_NAME], each[-1][:_LONGEST_NAME]) for each in found if each]


def _cell_lists(value: Any) -> Iterator[Any]:
    if isinstance(value, dict):
        yield value.get("cells")
        value = [inner for name, inner in value.items() if name != "cells"]
    if isinstance(value, list):
        for item in value:
            yield from _cell_lists(item)


def _phrases(key: str) -> Iterator[str]:
    """Yields each run of a key's words, folded. A lone letter or digit among other words tells nothing."""
    words = [word.lower() for word in _WORD.findall(key)]
    runs = ("".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
    return (run for run in runs if len(run) > 1 or len(words) == 1)


def _secret_texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _texts_in(inner, with_keys=True) if is_secret_name(name) else _secret_texts(inner)
    elif isinstance(value, list):
        for item in value:
            yield from _secret_texts(item)


def _texts_in(value: Any, *, with_keys: bool) -> Iterator[str]:
    if isinstance(value, dict):
        value = [*value, *value.values()] if with_keys else list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _texts_in(item, with_keys=with_keys)
    elif type(value) in (str, int):
        yield str(value)
