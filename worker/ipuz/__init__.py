"""Reads ipuz puzzles, makes their public forms and matches guesses. Nothing here does I/O.

text ─▶ reading ─▶ kinds (one reader each, built from fields) ─▶ ValidPuzzle ─▶ public form
                                                                         └─▶ AnswerKey ─▶ Matcher
"""

from worker.ipuz.answer_key import AnswerKey
from worker.ipuz.folding import fold
from worker.ipuz.limits import MAX_CLUES, MAX_DOCUMENT_BYTES, MAX_GUESS_LENGTH
from worker.ipuz.matching import BadGuess, Matcher, OutdatedKey
from worker.ipuz.problems import Problem, with_positions
from worker.ipuz.puzzle import CLUE_ID, IdSource, PublicOptions, TrackedClue, ValidPuzzle
from worker.ipuz.validation import Report, validate

__all__ = [
    "CLUE_ID",
    "MAX_CLUES",
    "MAX_DOCUMENT_BYTES",
    "MAX_GUESS_LENGTH",
    "AnswerKey",
    "BadGuess",
    "IdSource",
    "Matcher",
    "OutdatedKey",
    "Problem",
    "PublicOptions",
    "Report",
    "TrackedClue",
    "ValidPuzzle",
    "fold",
    "validate",
    "with_positions",
]
