"""Warns of what an editor would query in a grid. Nothing here makes a puzzle invalid."""

from worker.ipuz.answer_key import AnswerKey
from worker.ipuz.fields import Context
from worker.ipuz.kinds.grid.clues import GridClue
from worker.ipuz.limits import MAX_GUESS_LENGTH
from worker.ipuz.patterns import spells
from worker.ipuz.solutions import LetterSolution


def check_entries(context: Context, key: AnswerKey, clues: list[GridClue]) -> None:
    assert isinstance(key.solution, LetterSolution)
    warn = context.problems.warn
    for clue, secret in zip(clues, key.clues, strict=True):
        cells = list(key.solution.values_of(secret.entry))
        if not secret.is_solvable:
            message = (
                'This clue is not tied to the grid, so no guess solves it. Give it "cells" or the number of a cell.'
            )
            warn("clue-without-entry", clue.path, message)
        elif not secret.answer and sum(len(values[0]) for values in cells) > MAX_GUESS_LENGTH:
            message = f"This entry is over {MAX_GUESS_LENGTH:,} characters, too long to guess. Only the grid solves it."
            warn("entry-too-long", clue.path, message)
        elif secret.answer and cells:
            letters = key.fold(secret.answer)
            if letters != key.fold(key.solution.text_of(secret.entry)) and not spells(letters, cells, key.fold):
                message = "This is not what the entry's cells spell, so both solve the clue. Check that this is meant."
                warn("answer-differs-from-grid", (*clue.path, "answer"), message)
