"""Guesses against an answer key."""

from collections.abc import Sequence
from typing import Literal

from worker.ipuz.answer_key import AnswerKey, ClueKey
from worker.ipuz.folding import fold
from worker.ipuz.limits import MAX_GUESS_LENGTH
from worker.ipuz.patterns import FoldedGuess, Pattern, PatternIndex, literal
from worker.ipuz.solutions import Rows, Values

Reply = dict[str, str]

_INCORRECT: Reply = {"result": "incorrect"}


class BadGuess(ValueError):
    """The request cannot be judged. The message never quotes a guess."""

    def __init__(self, field: Literal["guess", "clueId", "grid"], message: str) -> None:
        super().__init__(message)
        self.field = field


class Matcher:
    def __init__(self, key: AnswerKey) -> None:
        self._key = key
        self._clues = {clue.id: _ClueMatcher(clue) for clue in key.clues}
        self._misses: PatternIndex[Reply] = PatternIndex()
        for written, message in key.misses:
            self._misses.add(Pattern.parse(written), {"result": "miss", "message": message})

        # Order is precedence: every clue's own answer comes before any clue's alternate.
        self._answers: PatternIndex[Reply] = PatternIndex()
        open_clues = self._clues.values() if key.open_clues else ()
        for clue in open_clues:
            self._answers.add(clue.pattern, clue.reply)
        for clue in open_clues:
            for alternate in clue.alternates:
                self._answers.add(alternate, clue.reply)
        for answer in key.final_answers:
            reply = {"result": "correct", "answer": answer, **_explained(key.explanation)}
            self._answers.add(Pattern.parse(literal(answer)), reply)

    def guess(self, text: str, clue_id: str | None = None) -> dict[str, str]:
        if len(text) > MAX_GUESS_LENGTH:
            raise BadGuess("guess", f"guess is over the limit of {MAX_GUESS_LENGTH:,} characters")
        guess = FoldedGuess(text)
        if clue_id is None:
            reply = self._answers.first_match(guess) or self._misses.first_match(guess)
        elif (clue := self._clues.get(clue_id)) is None:
            raise BadGuess("clueId", "clueId names no clue of this puzzle")
        elif clue.is_solved_by(guess):
            reply = clue.reply
        else:
            # Where clues are not open, misses are near misses of the final answer and say nothing of an entry.
            reply = self._misses.first_match(guess) if self._key.open_clues else None
        return dict(reply or _INCORRECT)

    def check_solution(self, grid: Rows) -> dict[str, object]:
        solution = self._key.solution
        if solution is None:
            raise BadGuess("grid", "grid cannot be checked, as this kind of puzzle has none")
        width, height = solution.size
        if len(grid) != height or any(len(row) != width for row in grid):
            raise BadGuess("grid", f"grid must have {height} rows of {width} cells")
        if any(len(text) > MAX_GUESS_LENGTH for row in grid for text in row):
            raise BadGuess("grid", f"grid has a cell over the limit of {MAX_GUESS_LENGTH:,} characters")
        if solution.accepts(grid):
            return {"solved": True, **_explained(self._key.explanation)}
        return {"solved": False}

    def solved(self, clue_ids: Sequence[str]) -> dict[str, object]:
        recorded = set(clue_ids)
        solvable = [clue for clue in self._key.clues if clue.answer is not None]
        clues = [_solution_of(clue) for clue in solvable if clue.id in recorded]
        remaining = len(solvable) - len(clues)
        # A puzzle without clues has none remaining from the start, which must not give its explanation away.
        is_finished = bool(clues) and not remaining
        return {"clues": clues, "remaining": remaining, **_explained(self._key.explanation if is_finished else None)}


class _ClueMatcher:
    __slots__ = ("_cells", "_others", "alternates", "pattern", "reply")

    def __init__(self, clue: ClueKey) -> None:
        self.reply = {"result": "correct", **_solution_of(clue)}
        self.pattern = Pattern.parse(clue.pattern)
        self.alternates = tuple(map(Pattern.parse, clue.alternates))
        self._cells = [tuple(map(fold, values)) for values in clue.cells]
        self._others: PatternIndex[bool] = PatternIndex()
        for alternate in self.alternates:
            self._others.add(alternate, True)

    def is_solved_by(self, guess: FoldedGuess) -> bool:
        return (
            self.pattern.matches(guess) or bool(self._others.first_match(guess)) or spells(guess.letters, self._cells)
        )


def spells(letters: str, cells: Sequence[Values]) -> bool:
    """Whether some choice of one value from each cell gives these letters.

    There can be too many spellings to list, so all are followed at once: bit n of `reached` is set while some
    choice spells the first n letters.
    """
    if not letters or not cells:
        return False
    places: dict[str, int] = {}
    for offset, letter in enumerate(letters):
        places[letter] = places.get(letter, 0) | 1 << offset
    reached = 1
    for values in cells:
        before, reached = reached, 0
        for value in values:
            spelt = before
            for letter in value:
                spelt = (spelt & places.get(letter, 0)) << 1
            reached |= spelt
        if not reached:
            return False
    return bool(reached >> len(letters))


def _solution_of(clue: ClueKey) -> Reply:
    return {"clueId": clue.id, "answer": clue.answer or "", **_explained(clue.explanation)}


def _explained(explanation: str | None) -> Reply:
    return {"explanation": explanation} if explanation else {}
