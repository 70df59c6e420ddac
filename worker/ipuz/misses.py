"""Reads `misses`, the wrong guesses that have messages. Each is secret, so a problem gives only its number."""

from collections.abc import Container
from itertools import islice
from typing import Any, TypeVar

from worker.ipuz.answer_key import loosely
from worker.ipuz.fields import Context
from worker.ipuz.folding import Fold
from worker.ipuz.limits import MAX_GUESS_LENGTH, MAX_LOOKALIKES
from worker.ipuz.patterns import FoldedGuess, Pattern, PatternIndex, unescape
from worker.ipuz.positions import Path

T = TypeVar("T")

_PATH = ("misses",)


def matching_values(context: Context, index: PatternIndex[T], guess: FoldedGuess, path: Path) -> list[T]:
    """Returns the values of the patterns that a text matches. The limit checked here also keeps guesses quick."""
    candidates = list(islice(index.candidates(guess), MAX_LOOKALIKES + 1))
    if len(candidates) > MAX_LOOKALIKES:
        message = (
            f"This is one of over {MAX_LOOKALIKES} answers or misses with the same letters and digits, "
            "which is the limit. Remove some."
        )
        context.problems.error("too-many-lookalikes", path, message)
        return []
    return [candidate.value for candidate in candidates if candidate.pattern.matches(guess)]


def read_misses(
    context: Context, written: Any, answers: PatternIndex[str], fold: Fold, wrong_choices: Container[str] = ()
) -> tuple[tuple[str, str], ...]:
    """Returns each miss with its message. `answers` has what is tried before them, named as a problem names it.

    A miss among `wrong_choices`, which are written `loosely`, is shown for its choice whatever else that matches.
    """
    if written is None:
        return ()
    if not isinstance(written, dict):
        context.wrong_type(_PATH, "an object that gives each wrong guess its message")
        return ()
    misses: list[tuple[str, str]] = []
    earlier: PatternIndex[int] = PatternIndex()
    for number, (key, message) in enumerate(written.items(), 1):
        if message is None:
            continue
        if not isinstance(message, str):
            context.wrong_type(_PATH, f"an object of strings; the message of miss {number} is not one")
            continue
        guess = FoldedGuess(unescape(key), fold)
        if len(guess.text) > MAX_GUESS_LENGTH:
            _never_matches(context, key, number, f"it is over {MAX_GUESS_LENGTH:,} characters. Shorten it")
            continue
        pattern = Pattern.parse(key, fold)
        if not pattern.is_matchable:
            _never_matches(context, key, number, "it has no letter or digit. Put a backslash before each symbol")
            continue
        is_choice = loosely(guess.text) in wrong_choices
        if not is_choice and (solved := matching_values(context, answers, guess, _PATH)):
            advice = f"Miss {number} solves {solved[0]}, so that guess never shows its message. Remove or change it."
            context.problems.warn("miss-solves", _PATH, advice, at=(*_PATH, key))
        if (shadows := matching_values(context, earlier, guess, _PATH)) and not is_choice:
            _never_matches(context, key, number, f"miss {shadows[0]} takes that guess first. Remove or reorder one")
        earlier.add(pattern, number)
        misses.append((key, message))
    return tuple(misses)


def _never_matches(context: Context, key: str, number: int, reason: str) -> None:
    context.problems.warn("miss-never-matches", _PATH, f"Miss {number} cannot match: {reason}.", at=(*_PATH, key))
