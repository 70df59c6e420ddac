"""Finds answers that stand, as whole words, in public text."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import accumulate

from worker.ipuz.enumerations import fits_loosely
from worker.ipuz.fields import Context
from worker.ipuz.folding import Fold, fold, words_of
from worker.ipuz.markup import links_in, plain_text
from worker.ipuz.positions import Path
from worker.ipuz.reading import JsonObject

# Every other public text is searched. An explanation is meant to tell, and the rest are fixed words or figures.
_EXEMPT = ("version", "date", "us.puzzling:enumerationstyle", "enumeration", "explanation", "clueplacement")
# This much of a long answer gives it away, and the bound keeps the search linear in the text.
_TELLING_WORDS = 8
# An id or an enumeration may well be a shorter answer by chance.
_FEWEST_SPELT = 3
_WORD_STARTS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])")
# Such an id holds short words and numbers by chance.
_RANDOM_ID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){2,}+", re.IGNORECASE)
_MORE_THAN_LENGTHS = re.compile(r"[^\W\d]|`\d")

Phrase = tuple[str, ...]


def warn_of_giveaways(
    context: Context, answers: Iterable[tuple[str, str]], holders: Iterable[tuple[Path, JsonObject]], fold: Fold = fold
) -> None:
    """Searches the public fields of each holder. An answer comes with the words that a message names it by."""
    # Each answer's words with its name, and every shorter beginning of them with None.
    phrases: dict[Phrase, str | None] = {}
    for answer, name in answers:
        # A single letter or digit is in almost any text, and tells nothing.
        if len(fold(answer)) > 1:
            words = tuple(words_of(answer, fold)[:_TELLING_WORDS])
            phrases[words] = name
            for length in range(1, len(words)):
                phrases.setdefault(words[:length], None)
    first_words = {word for phrase in phrases for word in phrase[:1]}

    for path, text in _public_texts(holders) if phrases else ():
        words = tuple(words_of(" ".join([plain_text(text), *links_in(text)]), fold))
        if first_words.isdisjoint(words):
            continue
        for name in dict.fromkeys(_answers_in(words, phrases)):
            message = f"This is public, and holds {name}. Reword it unless that is meant."
            context.problems.warn("answer-given-away", path, message)


def holds_as_words(text: str, letters: str, fold: Fold) -> bool:
    """Tells whether some whole words of a text spell these folded letters. A grid's entry has no spaces of its own."""
    words = words_of(text, fold)
    joined, letters = "".join(words), letters.replace("-", "")
    if len(letters) < 2 or letters not in joined:
        return False
    breaks = {0, *accumulate(map(len, words))}
    return any(start + len(letters) in breaks and joined.startswith(letters, start) for start in breaks)


def entries_in(text: str, entries: Container[str], fold: Fold) -> set[str]:
    """Returns those of many folded entries that some whole words of a text spell."""
    words = words_of(text, fold)
    runs = (run for start in range(len(words)) for run in accumulate(words[start : start + _TELLING_WORDS]))
    return {run for run in runs if run in entries}


def spelt_by(name: str, answers: Iterable[str], fold: Fold = fold) -> set[str]:
    """Returns the answers of three or more characters, folded, that a name such as `newYork` or `q1-new-york` holds."""
    spaced = _WORD_STARTS.sub(" ", _RANDOM_ID.sub(" ", name))
    whole = "".join(words_of(spaced, fold))
    if len(whole) < _FEWEST_SPELT:
        return set()
    folded = (fold(answer).replace("-", "") for answer in answers)
    wanted = {letters for letters in folded if _FEWEST_SPELT <= len(letters) <= len(whole)}
    return entries_in(spaced, wanted, fold) | wanted & {whole} if wanted else set()


def enumeration_spells(enumeration: str, answer: str, fold: Fold = fold) -> bool:
    """Tells whether an enumeration holds an answer. The true lengths of `1 1 1` do not count."""
    if not spelt_by(enumeration.replace("`", ""), [answer], fold):
        return False
    return bool(_MORE_THAN_LENGTHS.search(enumeration)) or not fits_loosely(enumeration, answer)


def reject_enumeration_that_spells(context: Context, path: Path, enumeration: str, answer: str) -> bool:
    """Returns whether it was rejected."""
    if is_spelt := enumeration_spells(enumeration, answer):
        message = 'This enumeration is public, and spells its answer. Write only the lengths, as in "4 5".'
        context.problems.reject("answer-given-away", path, message)
    return is_spelt


def reject_ids_that_spell(context: Context, clues: Sequence[tuple[Path, str, Sequence[str]]]) -> set[Path]:
    """Checks each id, which comes after its path, against its clue's answers. Returns the paths of those rejected."""
    spelt = [(path, clue_id, found) for path, clue_id, answers in clues if (found := spelt_by(clue_id, answers))]
    if not spelt:
        return set()
    # A word that several ids share, as in `down-1` and `down-2`, tells nothing of one clue.
    uses = Counter(word for _, clue_id, _ in clues for word in set(words_of(_WORD_STARTS.sub(" ", clue_id))))
    rejected = set()
    for path, clue_id, found in spelt:
        if any(uses[letters] < 2 or letters == fold(clue_id) for letters in found):
            message = "This is the clue's public id, and spells its answer. Use one that tells nothing, such as a UUID."
            context.problems.reject("answer-given-away", path, message)
            rejected.add(path)
    return rejected


def _public_texts(holders: Iterable[tuple[Path, JsonObject]]) -> Iterator[tuple[Path, str]]:
    for path, fields in holders:
        for name, value in fields.items():
            if isinstance(value, str) and name not in _EXEMPT:
                yield (*path, name), value


def _answers_in(words: Phrase, phrases: dict[Phrase, str | None]) -> Iterator[str]:
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            if (phrase := words[start:end]) not in phrases:
                break
            if name := phrases[phrase]:
                yield name
