"""Finds answers that stand, as whole words, in a list's public text."""

from collections.abc import Iterator

from worker.ipuz.fields import Context
from worker.ipuz.folding import folded_words
from worker.ipuz.kinds.clue_list.clues import ListClue
from worker.ipuz.markup import links_in, plain_text
from worker.ipuz.positions import Path
from worker.ipuz.reading import JsonObject

# Every other public text is searched. An explanation is meant to tell, and the rest are fixed words or figures.
_EXEMPT = ("version", "date", "us.puzzling:enumerationstyle", "enumeration", "explanation")
# This much of a long answer gives it away, and the bound keeps the search linear in the text.
_TELLING_WORDS = 8

Phrase = tuple[str, ...]


def warn_of_giveaways(context: Context, public: JsonObject, clues: list[ListClue]) -> None:
    # Each answer's words with its clue's number, and every shorter beginning of them with None.
    phrases: dict[Phrase, int | None] = {}
    for clue in clues:
        for spelling in clue.spellings:
            # A single letter or digit is in almost any text, and tells nothing.
            if len(spelling.pattern.letters) > 1:
                words = tuple(folded_words(spelling.typed.text)[:_TELLING_WORDS])
                phrases[words] = clue.number
                for length in range(1, len(words)):
                    phrases.setdefault(words[:length], None)

    for path, text in _public_texts(public, clues):
        words = tuple(folded_words(" ".join([plain_text(text), *links_in(text)])))
        for number in dict.fromkeys(_clues_told(words, phrases)):
            message = f"This is public, and holds an answer to clue {number}. Reword it unless that is meant."
            context.problems.warn("answer-given-away", path, message)


def _public_texts(public: JsonObject, clues: list[ListClue]) -> Iterator[tuple[Path, str]]:
    holders: list[tuple[Path, JsonObject]] = [((), public), *((clue.path, clue.public) for clue in clues)]
    for path, fields in holders:
        for name, value in fields.items():
            if isinstance(value, str) and name not in _EXEMPT:
                yield (*path, name), value


def _clues_told(words: Phrase, phrases: dict[Phrase, int | None]) -> Iterator[int]:
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            if (phrase := words[start:end]) not in phrases:
                break
            if number := phrases[phrase]:
                yield number
