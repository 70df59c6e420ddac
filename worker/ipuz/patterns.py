"""Matches guesses against patterns. A pattern is a folded answer, with the characters that its escapes require."""

import re
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from worker.ipuz.folding import DASHES, Fold, caseless, compose, fold, fold_character

T = TypeVar("T")

ESCAPES = re.compile(r"[\\`]")
_ESCAPED = re.compile(r"[\\`](.?)", re.DOTALL)

# A character without its case, and how many folded letters stand before it.
Placed = tuple[int, str]


def unescape(written: str) -> str:
    return _ESCAPED.sub(r"\1", written) if ESCAPES.search(written) else written


def final_pattern(written: str) -> str:
    """Returns the pattern for a final answer. One that is all symbols needs no escapes to require them."""
    if fold(written) or ESCAPES.search(written):
        return written
    return "".join("\\" + symbol for symbol in written if not symbol.isspace())


def _identity(character: str) -> str:
    return " " if character.isspace() else caseless(character)


class Layout(NamedTuple):
    """Where each character of a text stands."""

    letters: frozenset[Placed]
    symbols: tuple[Placed, ...]
    characters: frozenset[str]
    length: int

    @classmethod
    def of(cls, text: str) -> "Layout":
        letters: list[Placed] = []
        symbols: list[Placed] = []
        length = 0
        for character in compose(text):
            folded = fold_character(character)
            (letters if folded else symbols).append((length, _identity(character)))
            length += len(folded)
        characters = frozenset(character for _, character in letters + symbols)
        return cls(frozenset(letters), tuple(symbols), characters, length)

    def symbols_among(self, required: frozenset[str]) -> tuple[Placed, ...]:
        """Returns the required symbols in order. Whitespace collapses last, once the other symbols are gone."""
        kept: list[Placed] = []
        for symbol in self.symbols:
            offset, character = symbol
            if character not in required:
                continue
            is_spare_space = character == " " and (kept[-1] == symbol if kept else offset == 0)
            if not is_spare_space:
                kept.append(symbol)
        if kept and kept[-1] == (self.length, " "):
            kept.pop()
        return tuple(kept)


class FoldedGuess:
    """A text to match. Most patterns need only its letters, so the rest is worked out on demand."""

    __slots__ = ("_layout", "letters", "text")

    def __init__(self, text: str, fold: Fold = fold) -> None:
        self.text = text
        self.letters = fold(text)
        self._layout: Layout | None = None

    @property
    def layout(self) -> Layout:
        if self._layout is None:
            self._layout = Layout.of(self.text)
        return self._layout


class Pattern(NamedTuple):
    letters: str
    required: frozenset[str] = frozenset()
    required_letters: frozenset[Placed] = frozenset()
    required_symbols: tuple[Placed, ...] = ()

    @classmethod
    def parse(cls, written: str, fold: Fold = fold) -> "Pattern":
        if not ESCAPES.search(written):
            return cls(fold(written))
        text = unescape(written)
        layout = Layout.of(text)
        escaped = frozenset(_identity(character) for character in _ESCAPED.findall(compose(written)) if character)
        required, folded = escaped & layout.characters, fold(text)
        if folded.count("-") == sum(map(text.count, DASHES)):
            # Each dash is a minus sign that this fold counts already, and in all its forms.
            required = required.difference(DASHES)
        letters = frozenset(letter for letter in layout.letters if letter[1] in required)
        return cls(folded, required, letters, layout.symbols_among(required))

    @property
    def is_matchable(self) -> bool:
        return bool(self.letters or self.required_symbols)

    @property
    def anchor(self) -> str:
        """A character, other than a space, that every matching guess holds; or "" if there is none."""
        return min(self.required - {" "}, default="") if self.required else ""

    def matches(self, guess: FoldedGuess) -> bool:
        if guess.letters != self.letters or not self.is_matchable:
            return False
        if not self.required:
            return True
        layout = guess.layout
        return self.required_letters <= layout.letters and self.required_symbols == layout.symbols_among(self.required)


class Indexed(NamedTuple, Generic[T]):
    rank: int
    pattern: Pattern
    value: T


class PatternIndex(Generic[T]):
    """Finds the patterns that a guess may match by hashing: on its letters, then on a required character.

    The second step is for answers that are all symbols, such as emoji, whose letters are all alike.
    """

    __slots__ = ("_by_letters", "_size")

    def __init__(self, patterns: Iterable[tuple[Pattern, T]] = ()) -> None:
        self._by_letters: dict[str, dict[str, list[Indexed[T]]]] = {}
        self._size = 0
        for pattern, value in patterns:
            self.add(pattern, value)

    def add(self, pattern: Pattern, value: T) -> None:
        if pattern.is_matchable:
            by_anchor = self._by_letters.setdefault(pattern.letters, {})
            by_anchor.setdefault(pattern.anchor, []).append(Indexed(self._size, pattern, value))
            self._size += 1

    def candidates(self, guess: FoldedGuess) -> Iterator[Indexed[T]]:
        for group in self._groups(guess):
            yield from group

    def first_match(self, guess: FoldedGuess) -> T | None:
        """Returns the value of the earliest pattern added that matches."""
        best: Indexed[T] | None = None
        for group in self._groups(guess):
            for candidate in group:
                if candidate.pattern.matches(guess):
                    if best is None or candidate.rank < best.rank:
                        best = candidate
                    break
        return None if best is None else best.value

    def _groups(self, guess: FoldedGuess) -> list[list[Indexed[T]]]:
        by_anchor = self._by_letters.get(guess.letters)
        if by_anchor is None:
            return []
        if len(by_anchor) == 1 and "" in by_anchor:
            return [by_anchor[""]]
        return [by_anchor[anchor] for anchor in ("", *sorted(guess.layout.characters)) if anchor in by_anchor]
