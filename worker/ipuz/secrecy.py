"""Decides which fields are secret, and which of an author's keys a problem may name."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from typing import Any

from worker.ipuz.folding import fold
from worker.ipuz.problems import is_showable
from worker.ipuz.reading import JsonObject

_SECRET_NAMES = frozenset(
    {"answer", "answers", "checksum", "guesses", "misses", "saved", "solution"}
    | {"us.puzzling:alternates", "us.puzzling:match", "org.libipuz:quote", "org.libipuz:source"}
)
_LIKE_A_FIELD_NAME = re.compile(r"[a-z_$][a-zA-Z0-9_.:-]*")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")


def is_secret_name(name: str) -> bool:
    """Tells whether a field is one that no setting makes public, wherever it stands."""
    return name.lower() in _SECRET_NAMES


class Secrets:
    """What a document's secret fields hold. They are read raw, as an invalid document has secrets too."""

    def __init__(self, document: JsonObject) -> None:
        self._document = document

    def may_name(self, key: str) -> bool:
        """Tells whether a problem may show an unknown key, which could be an answer or a miss in the wrong place."""
        if not is_showable(key) or not _LIKE_A_FIELD_NAME.fullmatch(key):
            return False
        if not self._texts.isdisjoint(_phrases(key)):
            return False
        # An entry can take any path through a grid, so whatever its letters can spell may be an answer.
        return not any(map(self._grid_letters.issuperset, _phrases(key.rpartition(":")[2])))

    @cached_property
    def _texts(self) -> set[str]:
        return set(map(fold, _secret_texts(self._document)))

    @cached_property
    def _grid_letters(self) -> set[str]:
        grids = [value for name, value in self._document.items() if name.lower() in ("solution", "saved")]
        return {letter for text in _texts_in(grids, with_keys=False) for letter in fold(text)}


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
