"""Folds text for every kind but the list. A marked letter, such as a grid's Ñ, may be a letter of its own."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from worker.ipuz.folding import fold_character, fold_signed, is_mark

# In these scripts, writers and solvers often leave marks out. In others, a mark is part of the spelling.
_SCRIPTS_WITH_OPTIONAL_MARKS = ("LATIN", "GREEK", "CYRILLIC", "HEBREW", "ARABIC")
_INVISIBLE_MARKS = ("VARIATION SELECTOR", "COMBINING GRAPHEME JOINER")
# The small letter of İ is a plain i, so its dot cannot be required of a guess.
_DOTTED_I = "i\u0307"
# Real text has a few marks on a letter, and putting a long run of them in order is quadratic.
_MOST_MARKS = 30


@dataclass(frozen=True, slots=True)
class Alphabet:
    """Says which marks count: those of the listed letters, and all of a script that needs its marks."""

    # Each is a folded letter followed by its marks.
    marked_letters: frozenset[str] = frozenset()

    @classmethod
    def listing(cls, charset: Iterable[str]) -> Self:
        """Makes the alphabet of a puzzle from the texts of its charset."""
        letters = (base + marks for text in charset for base, marks in _clusters(text) if base and marks)
        return cls(frozenset(letters) - {_DOTTED_I})

    def fold(self, text: str) -> str:
        """Returns the letters and digits of a text without case, each followed by those of its marks that count.

        A minus sign counts too.
        """
        return fold_signed(text) if text.isascii() else fold_signed(text, self._letters)

    def _letters(self, text: str) -> str:
        return "".join(base + (marks and self._counted(base, marks)) for base, marks in _clusters(text))

    def _counted(self, base: str, marks: str) -> str:
        if _needs_marks(base):
            return marks
        # Where the charset lists Â, the letter Ấ keeps its circumflex and loses its tone.
        listed = (choice for choice in (marks, *marks) if base + choice in self.marked_letters)
        return next(listed, "") or "".join(filter(_needs_marks, marks))


def has_essential_marks(text: str) -> bool:
    """Tells whether plain folding would drop a mark that is part of a word's spelling, as in Hindi or kana."""
    return Alphabet().fold(text) != fold_signed(text)


def _clusters(text: str) -> Iterator[tuple[str, str]]:
    """Yields each character, folded, with the marks that follow it in their canonical order."""
    base = marks = ""
    for character in text:
        for part in unicodedata.normalize("NFKD", character):
            if not is_mark(part):
                yield base, unicodedata.normalize("NFD", marks)
                base, marks = fold_character(part), ""
            elif len(marks) < _MOST_MARKS and not _is_invisible(part):
                marks += part
    yield base, unicodedata.normalize("NFD", marks)


@lru_cache(maxsize=1024)
def _is_invisible(mark: str) -> bool:
    return any(words in unicodedata.name(mark, "") for words in _INVISIBLE_MARKS)


@lru_cache(maxsize=8192)
def _needs_marks(folded: str) -> bool:
    """Tells whether a letter or a mark belongs to a script whose marks count."""
    if not folded or unicodedata.category(folded[-1])[0] not in "LM":
        return False
    name = unicodedata.name(folded[-1], "")
    # A mark named COMBINING serves any script, so its letter decides.
    return "KATAKANA" in name or not name.startswith(("COMBINING", "MODIFIER", *_SCRIPTS_WITH_OPTIONAL_MARKS))
