"""A puzzle as a terminal shows it. Every kind describes itself in these terms, as plain text."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Square:
    shape: Literal["open", "filled", "omitted"]
    text: str = ""
    label: str = ""
    # Six hex digits.
    colour: str | None = None
    # The sides that have a bar, among T, R, B and L.
    bars: str = ""
    is_marked: bool = False


@dataclass(frozen=True, slots=True)
class Picture:
    """The solved grid. Where there are notes, each row and each column has its own."""

    rows: tuple[tuple[Square, ...], ...]
    row_notes: tuple[tuple[str, ...], ...] = ()
    column_notes: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class ShownClue:
    id: str
    label: str
    text: str
    enumeration: str
    # Other names that `--clue` takes, folded, such as "1a".
    short_names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Preview:
    clues: tuple[ShownClue, ...] = ()
    picture: Picture | None = None
    choices: tuple[str, ...] = ()
