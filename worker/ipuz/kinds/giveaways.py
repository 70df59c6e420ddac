"""Finds answers that stand, as whole words, in public text."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from worker.ipuz.fields import Context
from worker.ipuz.folding import Fold, fold, words_of
from worker.ipuz.markup import links_in, plain_text
from worker.ipuz.positions import Path
from worker.ipuz.reading import JsonObject

# Every other public text is searched. An explanation is meant to tell, and the rest are fixed words or figures.
_EXEMPT = ("version", "date", "us.puzzling:enumerationstyle", "enumeration", "explanation", "clueplacement")
# This much of a long answer gives it away, and the bound keeps the search linear in the text.
_TELLING_WORDS = 8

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

    for path, text in _public_texts(holders) if phrases else ():
        words = tuple(words_of(" ".join([plain_text(text), *links_in(text)]), fold))
        for name in dict.fromkeys(_answers_in(words, phrases)):
            message = f"This is public, and holds {name}. Reword it unless that is meant."
            context.problems.warn("answer-given-away", path, message)


def holds_as_words(text: str, letters: str, fold: Fold) -> bool:
    """Tells whether some whole words of a text spell these folded letters. A grid's entry has no spaces of its own."""
    words = words_of(text, fold)
    joined = "".join(words)
    if len(letters) < 2 or letters not in joined:
        return False
    breaks = {0, *accumulate(map(len, words))}
    return any(start + len(letters) in breaks and joined.startswith(letters, start) for start in breaks)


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
