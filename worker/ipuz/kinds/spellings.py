"""Checks answers that are guessed in any order: that they can be told apart, and that solvers can type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from worker.ipuz import values
from worker.ipuz.alphabets import has_essential_marks
from worker.ipuz.fields import Context
from worker.ipuz.folding import DASHES, caseless, compose, fold_character
from worker.ipuz.kinds.slips import warn_of_slips
from worker.ipuz.misses import matching_values
from worker.ipuz.patterns import FoldedGuess, Pattern, PatternIndex, unescape
from worker.ipuz.positions import Path
from worker.ipuz.problems import WarningCode

MATCH = "us.puzzling:match"
ALTERNATES = "us.puzzling:alternates"

# A minus that starts a number (-40), a sharp that ends a name (C#), a point or slash in a number (3.5), a fraction.
_SIGNS = re.compile(r"(?<!\w)[-–](?=\d)|(?<=\w)#|(?<=\d)[./](?=\d)|[¼-¾⅐-⅞]")
_APOSTROPHE = "One form of apostrophe is required, but phones type it curly and keyboards straight."
_DASH = "One form of dash is required, but phones and keyboards type others that look the same."
# A required character, the look-alike that a solver may type for it, and the warning.
_LOOKALIKES: tuple[tuple[str, str, WarningCode, str], ...] = (
    ("'", "’", "apostrophe-required", _APOSTROPHE),
    ("’", "'", "apostrophe-required", _APOSTROPHE),
    ("-", "–", "dash-required", _DASH),
    *((dash, "-", "dash-required", _DASH) for dash in "‐‑‒–—―−"),
)


@dataclass(frozen=True, slots=True, repr=False)
class Spelling:
    """One text that solves a clue: its answer or match, or an alternate."""

    path: Path
    written: str
    pattern: Pattern
    # The text as a solver would type it.
    typed: FoldedGuess


@dataclass(frozen=True, slots=True, repr=False)
class Spellings:
    """All the texts that solve one clue."""

    # What a message calls the clue, such as "clue 3".
    name: str
    # None if the clue has no usable answer, which has been reported.
    main: Spelling | None
    alternates: tuple[Spelling, ...] = ()

    @property
    def all(self) -> tuple[Spelling, ...]:
        return (self.main, *self.alternates) if self.main else self.alternates


def read_spelling(context: Context, value: Any, path: Path) -> Spelling | None:
    written = values.text(context, value, path)
    if written is None or not values.fits_a_guess(context, typed := unescape(written), path):
        return None
    pattern = Pattern.parse(written, context.fold)
    if not pattern.is_matchable:
        place = _for_lists(context, f', in "{MATCH}" or in the alternate')
        message = (
            "No guess can match this, as it has no letter or digit. Add one, or make its symbols count: "
            f"put a backslash before each{place}."
        )
        context.problems.error("unmatchable-answer", path, message)
        return None
    return Spelling(path, written, pattern, FoldedGuess(typed, context.fold))


def index_answers(context: Context, clues: list[Spellings], offered: Container[str] = ()) -> PatternIndex[str]:
    """Checks the answers, and returns an index from them to the names of their clues.

    `offered` names the clues that have a choice of their own, which a solver picks and need not type.
    """
    spellings = [(clue.name, spelling) for clue in clues for spelling in clue.all]
    _check_collisions(context, clues, spellings, offered)
    for clue in clues:
        if clue.main is not None:
            has_slip = warn_of_slips(context, clue.main.path, [each.typed.text for each in clue.all])
            if not has_slip and clue.name not in offered:
                _warn_of_folding(context, clue, clue.main)
                _warn_of_lookalikes(context, clue)
    return PatternIndex(dict.fromkeys((spelling.pattern, name) for name, spelling in spellings))


def warn_of_ignored_symbols(context: Context, path: Path, typed: str, pattern: Pattern) -> None:
    if typed.isascii() and typed.isalnum():
        return
    counted = pattern.required.union(DASHES if "-" in pattern.letters else "")
    if _meaningful_symbols(typed) - counted:
        message = f"A sign or symbol here is ignored, so a guess without it is correct too. {_escape_it(context)}."
        context.problems.warn("symbol-ignored", path, message)


def _escape_it(context: Context) -> str:
    return "If it matters, put a backslash before it" + _for_lists(context, f' in "{MATCH}"')


def _for_lists(context: Context, advice: str) -> str:
    """Returns advice about a match or alternates only for a list, as no other kind has those fields."""
    return advice if context.kind == "list" else ""


def _check_collisions(
    context: Context, clues: list[Spellings], spellings: list[tuple[str, Spelling]], offered: Container[str]
) -> None:
    # Only spellings with the same letters can collide.
    uses = Counter(spelling.pattern.letters for _, spelling in spellings)
    alike = [(name, spelling) for name, spelling in spellings if uses[spelling.pattern.letters] > 1]
    if not alike:
        return
    patterns = [(spelling.pattern, name) for name, spelling in alike]
    # A list's match takes the place of `answer` for guesses, but two clues may still not share an `answer`.
    plain_answers = [(Pattern(clue.main.pattern.letters), clue.name) for clue in clues if clue.main]
    index = PatternIndex(dict.fromkeys(patterns + plain_answers))
    reported: set[frozenset[str]] = set()
    # Backwards, so that a collision is reported once, at the later clue where it can be.
    for name, spelling in reversed(alike):
        matched = matching_values(context, index, spelling.typed, spelling.path)
        others = [other for other in matched if other != name and not (name in offered and other in offered)]
        if others and (pair := frozenset((name, others[0]))) not in reported:
            reported.add(pair)
            message = f"A guess of this also solves {others[0]}. Change one of the two."
            context.problems.error("answers-collide", spelling.path, message)


def _warn_of_folding(context: Context, clue: Spellings, main: Spelling) -> None:
    warn = context.problems.warn
    if all(map(_has_unfoldable_letter, clue.all)):
        advice = _for_lists(context, f'Add a plain spelling to "{ALTERNATES}".') or "Check that solvers can type it."
        message = f"A letter here is not an accented form of a plain one, so typing the plain one fails. {advice}"
        warn("letter-does-not-fold", main.path, message)
    warn_of_ignored_symbols(context, main.path, main.typed.text, main.pattern)
    if context.kind == "list" and _has_ignored_mark(main):
        message = "A vowel sign or other mark here is ignored, so a different word may be correct too."
        warn("mark-ignored", main.path, f"{message} {_escape_it(context)}.")


def _warn_of_lookalikes(context: Context, clue: Spellings) -> None:
    if not any(spelling.pattern.required for spelling in clue.all):
        return
    for required, lookalike, code, cause in _LOOKALIKES:
        # One warning is enough, and trying every alternate against every other would be quadratic.
        strict = next((spelling for spelling in clue.all if required in spelling.pattern.required), None)
        if strict is None:
            continue
        retyped = FoldedGuess(strict.typed.text.replace(required, lookalike), context.fold)
        if not any(spelling.pattern.matches(retyped) for spelling in clue.all):
            other = _for_lists(context, f', or add the form with {lookalike} to "{ALTERNATES}"')
            context.problems.warn(code, strict.path, f"{cause} Remove its escape{other}.")


def _has_unfoldable_letter(spelling: Spelling) -> bool:
    """Looks for a Latin letter with no plain form, such as Ł, unless the author asked for exactly that letter."""
    letters = spelling.pattern.letters
    if letters.isascii():
        return False
    unplain = {letter for letter in letters if not letter.isascii()} - spelling.pattern.required
    return any(unicodedata.name(letter, "").startswith("LATIN") for letter in unplain)


def _has_ignored_mark(spelling: Spelling) -> bool:
    text, required = spelling.typed.text, spelling.pattern.required
    if text.isascii():
        return False
    return has_essential_marks("".join(each for each in compose(text) if caseless(each) not in required))


def _meaningful_symbols(text: str) -> set[str]:
    ignored = {character for character in text if not fold_character(character)}
    symbols = {character for character in ignored if unicodedata.category(character) in ("Sm", "Sc", "So")}
    return symbols | set(_SIGNS.findall(text))
