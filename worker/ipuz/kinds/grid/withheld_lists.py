"""Recognises a clue list that holds secrets, by its name. Writers make names up, so no allow-list can do this."""

from worker.ipuz.folding import words_of
from worker.ipuz.secrecy import is_secret_name

_OTHER_SECRET_FIELDS = ("annotation", "explanation", "hints", "type", "tags")
_SOLUTION_WORDS = frozenset({"answer", "answers", "answerkey", "solution", "solutions", "spoiler", "spoilers"})
_FILLER_WORDS = frozenset({"across", "down", "the", "full", "key", "list", "to", "for"})


def is_named_like_a_field(name: str) -> bool:
    """Tells whether a list is a secret field that was written a level too deep."""
    return is_secret_name(name) or name in _OTHER_SECRET_FIELDS


def is_named_like_the_solution(name: str) -> bool:
    """Tells "Solutions" and "Across: Answer key" from a list of clues such as "Answers in alphabetical order"."""
    words = {word for word in words_of(name) if not word.isdecimal()} - _FILLER_WORDS
    return bool(words) and words <= _SOLUTION_WORDS
