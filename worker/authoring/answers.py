"""Tells one puzzle from another by its answers, and finds the answers that a name spells. It does no I/O."""

import re
from collections.abc import Iterable, Iterator
from typing import Protocol

from worker.ipuz import CLUE_ID, AnswerKey, ValidPuzzle, fold
from worker.ipuz.folding import fold_or_symbols
from worker.ipuz.kinds.giveaways import holds_as_words
from worker.ipuz.markup import plain_text

_SHARED_BY_MANY = re.compile(r"true|false|yes|no|.|\d\d", re.IGNORECASE)
_UNMARKED_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)")  # as in MondayHarp2
# Shorter answers turn up in a name by chance, as 14 does in march-14, or "ink" in "drinks".
_SHORTEST_AS_NAME, _SHORTEST_AS_WORDS, _SHORTEST_INSIDE_A_WORD = 2, 3, 5


class EarlierAnswers(Protocol):
    """What `answers_of` gave for a record's puzzle. They can be counted and looked up, but not always listed."""

    def __len__(self) -> int: ...

    def __contains__(self, answer: str, /) -> bool: ...


def answers_of(puzzle: ValidPuzzle) -> frozenset[str]:
    """Returns a puzzle's answers, folded. Where no clue has an answer, as in a nonogram, each row counts as one.

    Many puzzles share an answer such as True or B. If there are only such answers, each also counts once for every word
    of its question, so that another question makes another puzzle and a mended word does not.
    """
    key = puzzle.key
    by_clue = {clue.id: fold_or_symbols(answer) for clue in key.clues if (answer := key.answer_to(clue))}
    answers = {*(by_clue.values() or map(fold_or_symbols, _rows_of(key))), *map(fold_or_symbols, key.final_answers)}
    if key.open_clues and all(map(_SHARED_BY_MANY.fullmatch, answers)):
        clues = (clue for listed in puzzle.public_fields.get("clues", {}).values() for clue in listed)
        questions = {clue[CLUE_ID]: clue.get("clue", "") for clue in clues}
        for name, answer in by_clue.items():
            answers |= {
                f"{answer} {fold(word)}" for word in plain_text(questions.get(name, puzzle.intro or "")).split()
            }
    return frozenset(answers)


def mostly_differ(earlier: EarlierAnswers, answers: Iterable[str]) -> bool:
    """Says whether over half of the earlier answers are gone. Adding answers loses none."""
    return 2 * sum(answer in earlier for answer in answers) < len(earlier)


def answers_spelt_by(name: str, key: AnswerKey) -> set[str]:
    """Returns those of `answers_of` that a record key or a path spells, in any of the spellings that solve them."""
    spellings: list[tuple[str, tuple[str, ...]]] = [(answer, (answer,)) for answer in key.final_answers]
    for clue in key.clues:
        if answer := key.answer_to(clue):
            spellings.append((answer, (answer, clue.pattern, *clue.alternates)))
    words, whole = _UNMARKED_BREAK.sub(" ", name), fold(name)

    def is_spelt(letters: str) -> bool:
        if letters == whole:
            return len(letters) >= _SHORTEST_AS_NAME
        # A grid has so many everyday words that one, such as SWORD, would often be inside a word such as "crossword".
        if key.solution is None and len(letters) >= _SHORTEST_INSIDE_A_WORD:
            return letters in whole
        return len(letters) >= _SHORTEST_AS_WORDS and holds_as_words(words, letters, fold)

    return {fold_or_symbols(answer) for answer, texts in spellings if any(is_spelt(fold(text)) for text in texts)}


def _rows_of(key: AnswerKey) -> Iterator[str]:
    if key.solution is None:
        return
    width, height = key.solution.size
    for y in range(height):
        cells = [(x, value) for x in range(width) if (value := key.solution.value_at((x, y)))]
        # Folding would drop a picture's symbols, so each is written as its bytes.
        if cells:
            yield f"row{y}" + "".join(f"x{x}v{value.casefold().encode().hex()}" for x, value in cells)
