"""Whether a list's answers can be told apart, and whether solvers can type them."""

import re
import unicodedata

from worker.ipuz.fields import Context
from worker.ipuz.folding import fold_character
from worker.ipuz.kinds.clue_list.clues import ALTERNATES, MATCH, ListClue, Spelling
from worker.ipuz.misses import matching_values
from worker.ipuz.patterns import FoldedGuess, Pattern, PatternIndex

# A minus that starts a number, as in -40, and a sharp that ends a name, as in C#.
_SIGNS = re.compile(r"(?<!\w)[-–](?=\d)|(?<=\w)#")
_APOSTROPHES = {"'": "’", "’": "'"}


def index_answers(context: Context, clues: list[ListClue]) -> PatternIndex[str]:
    """Checks the answers, and returns an index from them to the names of their clues."""
    spellings = [(_name(clue), spelling) for clue in clues for spelling in clue.spellings]
    patterns = [(name, spelling.pattern) for name, spelling in spellings]
    # A match takes the place of `answer` for guesses, but two clues may still not share an `answer`.
    plain_answers = [(_name(clue), Pattern(clue.main.pattern.letters)) for clue in clues if clue.main]
    _check_collisions(context, spellings, _index(patterns + plain_answers))
    for clue in clues:
        if clue.main is not None:
            _warn_of_typing(context, clue, clue.main)
    return _index(patterns)


def _name(clue: ListClue) -> str:
    return f"clue {clue.number}"


def _index(patterns: list[tuple[str, Pattern]]) -> PatternIndex[str]:
    index: PatternIndex[str] = PatternIndex()
    for name, pattern in dict.fromkeys(patterns):
        index.add(pattern, name)
    return index


def _check_collisions(context: Context, spellings: list[tuple[str, Spelling]], index: PatternIndex[str]) -> None:
    reported: set[frozenset[str]] = set()
    # Backwards, so that a collision is reported once, at the later clue where it can be.
    for name, spelling in reversed(spellings):
        others = [other for other in matching_values(context, index, spelling.typed, spelling.path) if other != name]
        if others and (pair := frozenset((name, others[0]))) not in reported:
            reported.add(pair)
            message = f"This also matches an answer of {others[0]}. Change one of the two."
            context.problems.error("answers-collide", spelling.path, message)


def _warn_of_typing(context: Context, clue: ListClue, main: Spelling) -> None:
    warn = context.problems.warn
    if all(map(_has_stubborn_letter, clue.spellings)):
        message = (
            "A letter here is not an accented form of a plain one, so typing the plain one fails. "
            f'Add a plain spelling to "{ALTERNATES}".'
        )
        warn("letter-does-not-fold", main.path, message)
    if _meaningful_symbols(main.typed.text) - main.pattern.required:
        message = (
            "A sign or symbol here is ignored, so a guess without it is correct too. "
            f'If it matters, put a backslash before it in "{MATCH}".'
        )
        warn("symbol-ignored", main.path, message)
    for apostrophe, other in _APOSTROPHES.items():
        # One warning is enough, and trying every alternate against every other would be quadratic.
        strict = next((spelling for spelling in clue.spellings if apostrophe in spelling.pattern.required), None)
        if strict is None:
            continue
        retyped = FoldedGuess(strict.typed.text.replace(apostrophe, other))
        if not any(spelling.pattern.matches(retyped) for spelling in clue.spellings):
            message = (
                "One form of apostrophe is required, but phones type it curly and keyboards straight. "
                f'Remove its escape, or add the other form to "{ALTERNATES}".'
            )
            warn("apostrophe-required", strict.path, message)


def _has_stubborn_letter(spelling: Spelling) -> bool:
    """A Latin letter with no plain form, such as Ł, unless the author asked for exactly that letter."""
    letters = spelling.pattern.letters
    if letters.isascii():
        return False
    unplain = {letter for letter in letters if not letter.isascii()} - spelling.pattern.required
    return any(unicodedata.name(letter, "").startswith("LATIN") for letter in unplain)


def _meaningful_symbols(text: str) -> set[str]:
    symbols = {character for character in text if not fold_character(character)}
    return {symbol for symbol in symbols if unicodedata.category(symbol) in ("Sm", "Sc", "So")} | set(
        _SIGNS.findall(text)
    )
