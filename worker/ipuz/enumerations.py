"""Reads enumerations such as `5 1'5 6`, checks them against answers, and shows them."""

import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from worker.ipuz.folding import compose, is_mark
from worker.ipuz.limits import MAX_GUESS_LENGTH

_PART = re.compile(r"(?P<length>[0-9]+)|`(?P<escaped>.)|(?P<marker>[*^+])|(?P<other>.)", re.DOTALL)
_WORD_COUNT = re.compile(r"(?<!`);([0-9]{1,4})\Z")


class BadEnumeration(ValueError):
    """An enumeration cannot be read. The message says how to mend it, without quoting it."""


@dataclass(frozen=True, slots=True)
class Enumeration:
    # Runs of letters, as their lengths (0 if unstated), and the characters between them.
    parts: tuple[int | str, ...]
    word_count: int | None

    @classmethod
    def parse(cls, text: str) -> Self:
        text = text.strip()
        if len(text) > MAX_GUESS_LENGTH:
            raise BadEnumeration(f"The enumeration is over the limit of {MAX_GUESS_LENGTH:,} characters. Shorten it.")
        if text.startswith(("(", "[", "（")):
            raise BadEnumeration("Write the enumeration without parentheses; the site adds them.")
        count = _WORD_COUNT.search(text)
        parts: list[int | str] = []
        for match in _PART.finditer(text[: count.start()] if count else text):
            if match["length"]:
                parts.append(int(match["length"]))
            elif match["escaped"]:
                parts.append(match["escaped"])
            elif match["other"]:
                parts.append(_punctuation(match["other"], text))
        if not count and not any(isinstance(part, int) for part in parts):
            raise BadEnumeration('The enumeration has no lengths. Write one for each word, as in "4 5".')
        return cls(tuple(parts), int(count[1]) if count else None)

    def fits(self, answer: str) -> bool:
        """Tells whether the lengths add up and words break in the same places. Punctuation may go unmentioned."""
        lengths = [part for part in self.parts if isinstance(part, int)]
        if not lengths or 0 in lengths or any(isinstance(part, str) and part.isalnum() for part in self.parts):
            return True
        total = 0
        spaces: set[int] = set()
        gaps: set[int] = set()
        for character in compose(answer):
            if character.isalnum():
                total += 1
            elif not is_mark(character):
                (spaces if character.isspace() else gaps).add(total)
        breaks = set(accumulate(lengths)) | {0}
        # A word count stands in for the breaks that it does not give.
        shows_spaces = self.word_count is not None or spaces <= breaks
        return sum(lengths) == total and shows_spaces and breaks <= spaces | gaps | {0, total}

    def shown(self, style: str) -> str:
        if style == "blanks":
            text = "".join(_blanks(part) for part in self.parts).strip()
        else:
            text = "".join(", " if part == " " else str(part or "?") for part in self.parts).replace(",,", ",")
        if self.word_count is not None:
            text = f"{text}; {self.word_count} words".removeprefix("; ")
        return text if style == "blanks" else f"({text})"


def fits_loosely(text: str, answer: str, cell_count: int = 0) -> bool:
    """Checks an enumeration as other tools write it. One that cannot be read is taken to fit.

    It may have parentheses, and commas between its words. It may count cells, which can hold several letters each.
    """
    try:
        enumeration = Enumeration.parse(text.strip("()[] ").replace(",", " "))
    except BadEnumeration:
        return True
    if enumeration.fits(answer):
        return True
    total = sum(part for part in enumeration.parts if isinstance(part, int))
    letters = sum(map(str.isalnum, compose(answer)))
    # An answer that shows its words has been checked against them. One without spaces tells only its length.
    shows_words = len(answer.split()) > 1
    return (total == letters and not shows_words) or total == cell_count != letters


def show_enumeration(text: str | None, style: str = "count") -> str:
    if not text:
        return ""
    try:
        return Enumeration.parse(text).shown(style)
    except BadEnumeration:
        # Grid kinds let any enumeration through.
        return text


def _punctuation(character: str, text: str) -> str:
    if character.isalnum() or character == "=":
        if "=" in text:
            raise BadEnumeration("A list takes no cue in an enumeration. Move the text before = into the clue.")
        raise BadEnumeration('Write only lengths and punctuation in the enumeration, as in "4 5", and no words.')
    return " " if character.isspace() else character


def _blanks(part: int | str) -> str:
    if isinstance(part, str):
        return "  " if part == " " else part + " "
    return "_ " * part if 0 < part <= MAX_GUESS_LENGTH else "… "
