"""Checks what a clue's text says, in any kind."""

import re

from worker.ipuz.enumerations import fits_loosely
from worker.ipuz.fields import Context
from worker.ipuz.markup import plain_text
from worker.ipuz.positions import Path

# Longer numbers are years and the like.
_STATED_LENGTHS = re.compile(r"\(([1-9][0-9]?(?:(?:, ?|[ .'’-])[1-9][0-9]?){0,30})\)")


def check_not_empty(context: Context, path: Path, cleaned: str, *, lost_picture: bool) -> None:
    if plain_text(cleaned):
        return
    if lost_picture:
        message = "Nothing is left of this once its picture is removed. Say in words what the picture shows."
        context.problems.reject("empty-clue", path, message)
    else:
        context.problems.warn("empty-clue", path, "Solvers will see no text here. Write some.")


def check_stated_lengths(context: Context, path: Path, text: str, answer: str, cell_count: int = 0) -> None:
    """Checks lengths at the end of a clue's plain text, as in `Night hunter (3)`."""
    stated = list(_STATED_LENGTHS.finditer(text))
    if not stated or text[stated[-1].end() :] not in ("", "."):
        return
    # One entry may hold several words that each have a clue, as in `Pet (3) / Bird (4)`.
    readings = (stated[-1][1], " ".join(lengths[1] for lengths in stated))
    if not any(fits_loosely(lengths, answer, cell_count) for lengths in readings):
        message = "The lengths at the end of this clue's text are not those of its answer. Count them again."
        context.problems.warn("enumeration-disagrees", path, message)


def warn_of_missing_clue(context: Context, path: Path, name: str) -> None:
    message = f"This clue refers to {name}, which the puzzle does not have. Mend the reference."
    context.problems.warn("missing-reference", path, message)
